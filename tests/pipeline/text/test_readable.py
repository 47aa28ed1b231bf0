"""Text as it arrives reads as the clean text does."""

import html
import textwrap

import pytest
from hypothesis import given
from hypothesis import strategies as st

import igi
from pipeline.documents import Document
from pipeline.text.readable import readable, wording

SENTENCES = [
    "Police didn't arrest the driver on Friday.",
    "Harbel & Sons acquired Belmar Foods for $40 million.",
    "Rebels attacked Zoë's café in Dorvel, killing four soldiers.",
    "The union never sued Gen. Ana Ruiz.",
]
WORD_MARKUP = [
    "<b>{}</b>", '<a href="/?a=1&b=2" title="x > y">{}</a>', "<SPAN\nclass=w>{}</SPAN>", "{}<!-- no -->",
    "&lt;i&gt;{}&lt;/i&gt;", "**{}**", "_{}_", "`{}`", "[{}](https://example.org/a_(b))", "\u2066{}\u2069", "\u200e{}",
]  # fmt: skip
SPELLINGS = [
    str,
    html.escape,
    lambda word: html.escape(html.escape(word)),
    lambda word: word.encode("ascii", "xmlcharrefreplace").decode(),
    lambda word: word.replace("'", "’").encode().decode("cp1252"),
    lambda word: word.replace("'", "´"),
    lambda word: word.replace("n't", "nt"),
    lambda word: word[:4] + "\u200c" + word[4:],
]
PARAGRAPH_MARKUP = [
    "{}\n\n",
    "<p>{}</p>",
    "<li>{}",
    "{}<br>",
    "## {}\n",
    "> {}\n\n",
    "• {}\n",
    "<div>{}</div><script>a<b</script>",
]


def read(text, **options):
    return readable(Document("d", text), **options).text.replace("\n\n", " ¶ ")


@st.composite
def marked_up(draw):
    """Some clean sentences, the same in markup, and where each of their words stands in the markup."""
    sentences = draw(st.lists(st.sampled_from(SENTENCES), min_size=1, max_size=3))
    before, after = draw(st.sampled_from(PARAGRAPH_MARKUP)).split("{}")
    spell = draw(st.sampled_from(SPELLINGS))
    text = ""
    for sentence in sentences:
        words = [draw(st.sampled_from(["{}"] * 10 + WORD_MARKUP)).format(spell(word)) for word in sentence.split()]
        text += before + " ".join(words) + after
    return "\n\n".join(sentences), text


@pytest.fixture(scope="module")
def general():
    return igi.load()


def events(model, text):
    """Each event, with the words that its spans cut out of the text."""

    def words(span):
        assert span.text == text[span.start : span.end]
        return wording(Document("d", text), span.start, span.end).replace("’", "'")

    return [
        (event.type, words(event.trigger), event.attributes, [(each.role, words(each)) for each in event.arguments])
        for event in model(text).events
    ]


@given(marked_up())
def test_markup_changes_no_event_and_spans_cut_the_users_own_text(general, texts):
    clean, marked = texts
    assert read(marked) == read(clean)
    assert events(general, marked) == events(general, clean) != []


@given(
    st.lists(
        st.sampled_from(
            [
                *"<>/*_`[]()!&;#|-\n\r '\\\u200bâ€™Éa1",
                "<p>",
                "<script>",
                "</script>",
                "<!--",
                "-->",
                "&amp;",
                "Mr.",
                "dont",
                "US",
            ]
        )
    )
)
def test_any_jumble_of_marks_keeps_its_order_and_its_offsets(pieces):
    text = "".join(pieces)
    view = readable(Document("d", text))
    assert len(view.text) == len(view.starts) == len(view.ends)
    assert list(view.starts) == sorted(view.starts)
    assert all(0 <= start < end <= len(text) for letter, start, end in zip(*view) if not letter.isspace())


@pytest.mark.parametrize(
    "text",
    [
        "The level was <5 mg (p<0.05) if a<b and c>d, said <name>.",
        "Carriers of CYP2D6*4 and CYP2D6*10 got 5*10 units from my_own_file.",
        "It costs ~$150 (~£100) at AT&T, see https://example.org/?a=1&copy=2 for more.",
        "He said ``no'' and she said ``yes'' today.",
        "The Cassini–Huygens probe landed. A 68–31 vote followed.",
        "Norvex — Ostria's largest firm — acquired Belmar Foods.",
        "Acme (ACM) Chairman Tom Berg resigned, as he is wont to do.",
        "Police met the World Health Organization in New York.",
        "An unclosed <script tag is text.",
        "Add 5 - 10 ml of buffer.",
        "From 1990 – 1995 he led the army.",
        "Incubate for 5 min at 20 - 25C",
        "Interleukin (IL)-6 induced growth.",
        "Activator Protein (AP)-1 rose.",
        "HUVEC (Lonza) Cells were grown.",
        "Australian Federal Police (AFP) Commissioner Berg left.",
        "Norvex — Acme Inc. of Ohio's rival — acquired it.",
        "Norvex (NYSE: NVX) - Ostria's largest firm - acquired it.",
        "[3H](thymidine) was added over 5 Å².",
        "He said d**n and d**k.",
        "Cells <i and >j died.",
        "He lives on Oak Dr. The police came.",
        "Police arrested @berg",
    ],
)
def test_prose_that_looks_like_markup_is_left_alone(text):
    assert read(text) == text


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (
            "Tension in the north\nGunmen attacked a checkpoint on Tuesday.",
            "Tension in the north ¶ Gunmen attacked a checkpoint on Tuesday.",
        ),
        (
            "Rebels attack a depot in Dorvel\nPolice said two died.",
            "Rebels attack a depot in Dorvel ¶ Police said two died.",
        ),
        ("By Ann Berg\r\nPolice arrested two smugglers.", "By Ann Berg ¶ Police arrested two smugglers."),
        (
            "Two died in the fire on Monday.\n(Photo: AP)\nPolice arrested two men there.",
            "Two died in the fire on Monday. ¶ (Photo: AP) ¶ Police arrested two men there.",
        ),
        (
            "After talks with its lenders, Norvex acquired\nBelmar Foods on Monday.",
            "After talks with its lenders, Norvex acquired Belmar Foods on Monday.",
        ),
        ("This week:\n- two men held\n- a depot attacked", "This week: ¶ two men held ¶ a depot attacked"),
        ("1. Police held two men\n2) Rebels fled", "Police held two men ¶ Rebels fled"),
        ("Police held the two men\n- who had fled - today.", "Police held the two men - who had fled - today."),
        ("| Who | What |\n|---|---|\n| Police | arrested him |", "Who ¶ What ¶ Police ¶ arrested him"),
        ("---\ntitle: A raid\n---\nA raid\n======\n![A depot](a.png) Two died.", "A raid ¶ Two died."),
        ("DORVEL, March 3 (Newswire) - Police left.", "DORVEL, March 3 (Newswire) ¶ Police left."),
        ("A raid\n\nKESSANY, Ostria (NW) — Gunmen left.", "A raid ¶ KESSANY, Ostria (NW) ¶ Gunmen left."),
        ("London (NW)Police left.", "London (NW) ¶ Police left."),
        ("DORVEL -- 12 miners died.", "DORVEL ¶ 12 miners died."),
        ("Dorvel: Police left.", "Dorvel ¶ Police left."),
        ("Police arrest two | World | example.org", "Police arrest two ¶ World ¶ example.org"),
        (
            "Police arrest two - The Kessany Times\nThey had fled to the north of the country in May.",
            "Police arrest two ¶ The Kessany Times ¶ They had fled to the north of the country in May.",
        ),
        ("Rebels shelled the market #Dorvel #War https://t.example/a", "Rebels shelled the market"),
        ("#Rebels shelled the market in #Dorvel #War", "Rebels shelled the market in Dorvel"),
        ("They met Col. Berg and Mr. Ruiz.", "They met Col Berg and Mr Ruiz."),
        ("Farmers Sue Water Company", "Farmers sue water company"),
        ("Norvex Acquires Belmar Foods in May", "Norvex acquires Belmar Foods in May"),
        (
            "Thousands March in New York After U.S. Ousts WHO Envoy",
            "Thousands march in New York after U.S. ousts WHO envoy",
        ),
        ("NATO DIDN'T BOMB KABUL'S BRIDGE. US MAY SUE.", "NATO didn't bomb Kabul's bridge. US may sue."),
        ("Police Arrest Hope\n\nThey arrested Hope today.", "Police arrest Hope ¶ They arrested Hope today."),
        (
            "Police\u200barrested him, and DIDNT or did n't or didn?t go.",
            "Police arrested him, and DIDN'T or did n't or didn't go.",
        ),
    ],
)
def test_the_shape_of_a_text_decides_its_sentences(text, expected):
    assert read(text) == expected


@pytest.mark.parametrize(
    "dateline",
    [
        "NEW YORK, March 3, 2021 /PRNewswire/ -- ",
        "BOSTON--(BUSINESS WIRE)--Mar. 3, 2021-- ",
        "MOSCOW, March 3. /TASS/. ",
        "New Delhi, Mar 3 (PTI) ",
        "Washington (CNN) ",
        "ROME (AP) _ ",
        "Berlin (dpa) - ",
        "KABUL- ",
        "RT @ledger: ",
    ],
)
@pytest.mark.parametrize("lead", ["Police left.", "eBay left.", "Émile Berg left."])
def test_an_agencys_dateline_is_set_apart(dateline, lead):
    assert read(dateline + lead).split(" ¶ ")[1:] == [lead]


@pytest.mark.parametrize("markers", ["a. b.", "A) B)", "(ii) (iii)", "i. ii.", "→ →", "◆ ▸", "✅ 🔹", "- -", "* *"])
def test_a_list_loses_its_markers_even_beside_emphasis(markers):
    assert read("{} **police** held him\n{} troops left".format(*markers.split())) == "police held him ¶ troops left"


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("<![CDATA[<p>Police left.</p>]]>", "Police left."),
        ("<p><![if !supportLists]>·&nbsp; <![endif]>Police left.</p>", "Police left."),
        ('[caption id="a"]<img src="a.jpg"> A depot[/caption] Police left.', "A depot ¶ Police left."),
        ('Police left <a href="https://exa', "Police left"),
        ('<video controls autoplay><path d="M0"/></video><noscript>Enable it</noscript>Police left.', "Police left."),
        ("Police held the<br>Mayor.</br>Troops came.", "Police held the Mayor. ¶ Troops came."),
        ("<p>Police held\n  Tom Berg on Monday in the north.</p>", "Police held Tom Berg on Monday in the north."),
        ("Police left.[1][2] Troops came.[^a]", "Police left. Troops came."),
        ("**Police **held him.", "Police held him."),
        ("Police left.Â Troops came.", "Police left. Troops came."),
        ("- [x] Police left\n- [ ] Troops came", "Police left ¶ Troops came"),
        ("-Police left\n-Troops came", "Police left ¶ Troops came"),
        ("Police left.\n\n* * *\n\nTroops came.", "Police left. ¶ Troops came."),
        ("Police arrest two #news, #war#raid www.example.org via @ledger", "Police arrest two"),
        ("Police left. @ledger", "Police left."),
        ("Police arrest two | World news | Yahoo! Ledger", "Police arrest two ¶ World news ¶ Yahoo! Ledger"),
        ("KABUL — Police left — again — today.", "KABUL ¶ Police left — again — today."),
        ("They met MR. BERG and Mr. al-Amin.", "They met MR BERG and Mr al-Amin."),
        ("Rebels move in\nGunmen killed four men on Monday.", "Rebels move in ¶ Gunmen killed four men on Monday."),
        ("Rebels attack a depot today\nKabul (AP) - Two died.", "Rebels attack a depot today ¶ Kabul (AP) ¶ Two died."),
        ("Two men held\nRebels flee\nKabul is hit", "Two men held ¶ Rebels flee ¶ Kabul is hit"),
    ],
)
def test_what_feeds_and_editors_add_is_not_read(text, expected):
    assert read(text) == expected


@pytest.mark.parametrize(
    "text",
    [
        "We tested in rats (n = 12) whether Akt binds DNA, and whether 5 - 10 mg + 2 mg of CYP2D6*4 suffices, as in "
        "Fig. 2. Western blots showed that it does.",
        "Norvex said Monday it had acquired Apple supplier Belmar Foods, and police later arrested Tom Berg.",
        "The talks, which Ann Berg opened on Monday, ended when Tom Ruiz walked out. He told The Kessany Times that "
        "the police of the northern town had arrested 12 Ostrian workers and Tom Berg at the plant in 2019.",
    ],
)
def test_wrapping_at_any_width_neither_cuts_prose_nor_drops_its_numbers(text):
    assert {read(textwrap.fill(text, width)).replace(". ¶", ".") for width in range(30, 200)} == {text}


@given(st.lists(st.sampled_from(SENTENCES), min_size=3, max_size=6), st.integers(25, 100))
def test_hard_wrapping_ends_no_sentence(sentences, width):
    text = " ".join(sentences)
    assert read("A raid\n" + textwrap.fill(text, width)).replace(". ¶", ".") == f"A raid ¶ {read(text)}"


def test_without_clean_text_markup_and_shape_are_read_as_they_stand():
    text = "Police Arrest Two\n<b>They</b> didnt **go** &amp; stay."
    assert read(text, clean_text=False) == text.replace("\n", " ")


def test_tables_show_a_span_without_markup_and_in_its_own_capitals():
    text = "<p>[HARBEL &amp; SONS](https://example.org) **SUE** Zo&euml;</p>"
    assert wording(Document("d", text), text.index("HARBEL"), text.index("</p>")) == "HARBEL & SONS SUE Zoë"
