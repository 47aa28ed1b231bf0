"""A merged row holds only its own mentions' fillers, and two events are one only on real evidence."""

import json
import re
import shutil

import pytest
from hypothesis import given
from hypothesis import strategies as st

import igi
from model.bundled import open_model
from pipeline.documents import Document
from pipeline.english.names import fuller_name
from pipeline.merging import merged_events_of
from tests.running import DATA
from tests.toy import annotated


@pytest.fixture(scope="module")
def general():
    return igi.load()


@pytest.mark.parametrize(
    ("text", "role", "names"),
    [
        (
            "Acme bought Bolt for $3 million. Zeta bought Keld for $450 million.",
            "Price",
            ["$3 million", "$450 million"],
        ),
        (
            "Rebels killed three soldiers. Gunmen killed twelve soldiers.",
            "Victim",
            ["three soldiers", "twelve soldiers"],
        ),
        ("The mayor of Tarvin resigned. The mayor of Ostrel died on Friday.", "Victim", ["The mayor of Ostrel"]),
        (
            "Acme laid off 200 workers in March. Bolt laid off 5,000 workers.",
            "Person",
            ["200 workers", "5,000 workers"],
        ),
        ("Bank of America bought Bolt. The Bank of England fined Acme.", "Adjudicator", ["The Bank of England"]),
        ("Anna Berg resigned. Anna Smith died.", "Victim", ["Anna Smith"]),
        ("Smith and Jones were arrested. Smith died in jail.", "Victim", ["Smith"]),
        ("Anna Berg resigned. Berg died on Friday.", "Victim", ["Anna Berg"]),
        ("Anna Berg met Tom Berg. Berg died on Friday.", "Victim", ["Berg"]),
    ],
)
def test_a_filler_is_replaced_only_by_a_fuller_name_of_the_same_thing(general, text, role, names):
    fillers = [filler for event in general(text).merged_events for filler in event.fillers]
    assert [filler.name for filler in fillers if filler.role == role] == names


@pytest.mark.parametrize(
    ("text", "antecedent"),
    [
        ("Twelve men robbed a bank. They were arrested on Monday.", "Twelve men"),
        ("The mayor of Tarvin spoke. The mayor of Ostrel left. It rained. Then he resigned.", "The mayor of Ostrel"),
        ("The mayor of Tarvin spoke. He resigned on Monday.", "The mayor of Tarvin"),
        ("Soldiers chased two men. They were arrested.", None),
        ("Smith and Jones fled. They were arrested.", None),
        ("Acme grew fast. It bought Bolt.", "Acme"),
    ],
)
def test_a_pronoun_is_followed_by_what_it_points_to_or_by_nothing(general, text, antecedent):
    assert general(text).events[-1].arguments[0].antecedent == antecedent


def test_a_stored_model_no_longer_takes_the_police_for_a_man():
    text = "Police arrested Marek Dunn in Lyset after a long search. He was charged with arson."
    found = open_model(DATA / "stored/format-1/model").predict(Document("d", text))
    assert [row.antecedent for row in found.of_kind("entity") if row.text == "He"] == ["Marek Dunn"]


@pytest.mark.parametrize(
    ("text", "mentions"),
    [
        ("Rebels attacked Tarvin. A week later, rebels attacked again.", [1, 1]),
        ("Rebels attacked Tarvin. Rebels attacked Tarvin again.", [1, 1]),
        ("Rebels attacked Tarvin. Rebels attacked Tarvin in 2019.", [1, 1]),
        pytest.param(
            "Police arrested Ann. In Peru, police made arrests.",
            [1, 1],
            marks=pytest.mark.xfail(reason="the learned coreference joins these", strict=True),
        ),
        ("Police arrested a man. Police arrested a man in Leeds.", [1, 1]),
        ("Police arrested Ann Lee in Rome. Police arrested Ann Lee in Lima. Police arrested Ann Lee.", [1, 1, 1]),
        ("Police arrested Maria Lopez in Madrid. The arrest came on Friday.", [2]),
    ],
)
def test_two_events_are_one_only_on_real_evidence(general, text, mentions):
    assert [len(event.mentions) for event in general(text).merged_events] == mentions


@pytest.mark.parametrize(
    ("text", "others", "name"),
    [
        ("Berg", ["Anna Berg", "President Anna Berg"], "President Anna Berg"),
        ("Berg", ["Anna Berg", "Tom Berg"], "Berg"),
        ("the bank", ["Acme", "the old lender"], "Acme"),
        ("Acme", ["Borex Limited"], "Acme"),
        ("Paris", ["Paris, Texas"], "Paris"),
        ("Flight 17", ["Malaysia Airlines Flight 370"], "Flight 17"),
        ("IL-2", ["interleukin 2"], "interleukin 2"),
    ],
)
def test_fuller_names(text, others, name):
    assert fuller_name(text, others) == name


# Each list has the names of one thing. No model's clusters, however wrong, may turn one thing into another.
THINGS = [
    ["Anna Berg", "Berg"], ["Tom Lind", "Lind"], ["Anna Lund"], ["the European Central Bank", "ECB"],
    ["Bank of America"], ["the Bank of England"], ["three soldiers"], ["twelve soldiers"], ["5,000 workers"],
    ["200 workers"], ["$3 million"], ["$450 million"], ["the mayor of Tarvin"], ["the mayor of Ostrel"], ["March 3"],
    ["March 30"], ["Lind and Berg"],
]  # fmt: skip
THING_OF = {name: number for number, names in enumerate(THINGS) for name in names}
MENTIONS = st.lists(st.tuples(st.sampled_from(sorted(THING_OF)), st.integers(0, 2), st.integers(0, 3)), max_size=8)


def assert_fillers_are_their_mentions_own(events):
    for event in events:
        own = {(argument.role, argument.start) for mention in event.mentions for argument in mention.arguments}
        assert {(filler.role, source.start) for filler in event.fillers for source in filler.sources} == own
        for filler, source in ((each, source) for each in event.fillers for source in each.sources):
            thing = THING_OF.get(source.text)
            is_its_name = thing is not None and any(name in filler.name for name in THINGS[thing])
            assert filler.name.casefold() == source.text.casefold() or is_its_name
            assert re.findall(r"\d+", filler.name) == re.findall(r"\d+", source.text)


@given(MENTIONS)
def test_whatever_the_clusters_each_filler_is_a_name_of_one_of_the_rows_own(mentions):
    document = annotated(" ".join(f"[Hit|!Hit] [{text}|X|Target<{2 * at}]." for at, (text, *_) in enumerate(mentions)))
    for trigger, filler, (_, event, entity) in zip(document.of_kind("trigger"), document.of_kind("entity"), mentions):
        trigger.cluster, filler.cluster = f"event {event}", f"entity {entity}"
    assert_fillers_are_their_mentions_own(merged_events_of(document))


@given(st.lists(st.tuples(st.sampled_from(["attacked", "fined"]), st.sampled_from(sorted(THING_OF))), max_size=5))
def test_the_same_holds_for_the_general_models_rows(general, clauses):
    text = " ".join(f"Officials {verb} {filler}." for verb, filler in clauses)
    assert_fillers_are_their_mentions_own(general(text).merged_events)


def test_a_stored_model_never_joins_what_is_likelier_apart(tmp_path):
    path = shutil.copytree(DATA / "stored/format-2/steps/model", tmp_path / "model") / "model.json"
    description = json.loads(path.read_text())
    description["steps"]["event_coreference"]["threshold"] = 0.01
    path.write_text(json.dumps(description))
    text = "Acme is a bank in Oslo. Hackers stole data on Monday. The theft took emails. Any theft would be costly."
    assert [len(event.mentions) for event in igi.load(path.parent)(text).merged_events] == [2, 1]
