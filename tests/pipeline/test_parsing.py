import gc
import re
import textwrap
from dataclasses import replace

import numpy as np
import pytest
import stanza
import torch
from hypothesis import given
from hypothesis import strategies as st
from stanza.models.common.chuliu_edmonds import chuliu_edmonds_one_root
from stanza.models.constituency.tree_reader import read_trees

from pipeline.accelerated import stanza_networks
from pipeline.accelerated.stanza_networks import CompactNetworks, best_tree, quick_cycle_search
from pipeline.corpora.catalogue import SAMPLE_FOLDER
from pipeline.documents import Document
from pipeline.errors import IgiError
from pipeline.formats import read_corpus
from pipeline.parsing.packages import COMPACT_FOLDER, find_parser
from pipeline.parsing.stanza_calls import StanzaCalls, brackets
from pipeline.parsing.stanza_parser import MAX_SENTENCE_TOKENS, StanzaParser
from pipeline.parsing.syntax import Syntax
from pipeline.text.readable import readable
from tests.toy import PARSER

TEXT = 'Zoë said: "The rebels didn\'t attack the old town on Monday."\n\nTwo people died in the strikes.'


def parse(text, parser=PARSER):
    return parser.parse(Document("d", text))


ODD = "Zoë's co-founders can't've emailed a@b.org ?!? See www.example.com/x , glorping Zhivagos' 3rd 😀 ramparts…"


@pytest.fixture(scope="module")
def stories():
    return read_corpus([SAMPLE_FOLDER], "ace").documents[:12]


@pytest.fixture(scope="module")
def accelerated():
    return StanzaParser(PARSER.package)


@pytest.fixture(scope="module")
def public():
    return StanzaParser(find_parser(str(COMPACT_FOLDER)))


def test_only_the_bundled_package_is_accelerated(accelerated, public):
    assert (type(accelerated.backend), type(public.backend)) == (CompactNetworks, StanzaCalls)


@pytest.mark.parametrize("fine_tokens", [False, True])
def test_the_accelerated_path_equals_stanzas_public_calls(accelerated, public, stories, fine_tokens):
    odd = Document("odd", f"{ODD}\n\n😀\n\n_ 😀 😀 (_) a|b=c")
    texts = [readable(document, False).text for document in [*stories, odd]]
    # The networks are unsure of shuffled words, so that any slip in their input shows.
    shuffled = " ".join(np.random.default_rng(0).permutation(" ".join(texts).split()))
    texts = ["\n\n".join(texts[:-1]), texts[-1], "", shuffled, " ".join(texts[:8]).replace("\n\n", " ")]
    parses = accelerated.parse(texts, fine_tokens)
    assert parses == public.parse(texts, fine_tokens)
    assert len(parses[0]) > 300 and len(texts[-1]) > 1000  # longer than the tokenizer's window


def test_compact_falls_back_to_public_calls_with_another_stanza(monkeypatch):
    monkeypatch.setattr(stanza, "__version__", "99.0")
    parser = StanzaParser(PARSER.package)
    assert type(parser.backend) is StanzaCalls
    assert parser.parse([TEXT], True) == [parse(TEXT)]


def test_a_packages_constituency_model_gives_the_brackets(public, monkeypatch):
    class FlatTrees:
        def process(self, document):
            for sentence in document.sentences:
                leaves = " ".join(f"({word.xpos} {word.text})" for word in sentence.words)
                (sentence.constituency,) = read_trees(f"(ROOT (S {leaves}))")
            return document

    monkeypatch.setitem(public.backend._pipeline.processors, "constituency", FlatTrees())
    assert public.parse(["Tom left.\n\nStop"], True)[0].brackets == ["(ROOT(S*", "*", "*))", "(ROOT(S*))"]


def test_parsing_leaves_the_callers_threads_and_garbage_collector_as_they_were():
    threads = torch.get_num_threads()
    parse(TEXT)
    assert (torch.get_num_threads(), gc.isenabled()) == (threads, True)


@given(st.integers(2, 12), st.integers(0, 10_000))
def test_the_quick_tree_search_equals_stanzas(size, seed):
    scores = np.random.default_rng(seed).normal(size=(size, size))
    with quick_cycle_search():
        ours = best_tree(scores.copy())
    assert ours[1:].tolist() == chuliu_edmonds_one_root(scores.copy())[1:].tolist()


@pytest.mark.parametrize(
    "text",
    [
        TEXT.replace("\n", "\r\n"),
        "\n\n \ufeff" + TEXT.replace("\n\n", "\n \n\n\n") + "\n",
        TEXT.replace(" ", "\xa0"),
        TEXT.replace(" ", " \u200b\t"),
        "\r\n\r\n".join("\r\n".join(textwrap.wrap(part, 20)) for part in TEXT.split("\n\n")),
        TEXT.replace('"The', "“The").replace('."', ".”").replace("'", "’").replace("ë", "e\u0308"),
    ],
)
def test_text_as_people_save_it_parses_like_the_clean_text(text):
    assert replace(parse(text), start=[], end=[]) == replace(parse(TEXT), start=[], end=[])


@given(
    st.lists(st.sampled_from(["Tom", "isn't", "😀", "é", "&amp;", "3.5", ".", "-", " ", "\n", "\r\n", "\xa0", "\0"]))
)
def test_offsets_index_the_users_own_text(pieces):
    text = "".join(pieces)
    parsed = parse(text, replace(PARSER, clean_text=False))
    assert ["".join(text[start:end].split()) for start, end in zip(parsed.start, parsed.end)] == parsed.word
    assert "".join(parsed.word) == "".join(text.replace("\0", " ").split())


@given(st.text(max_size=60), st.booleans())
def test_every_readable_character_comes_from_the_text_in_order(text, newlines):
    view = readable(Document("d", text), newlines)
    assert len(view.text) == len(view.starts) == len(view.ends)
    assert list(view.starts) == sorted(view.starts)
    assert all(0 <= start <= end <= len(text) for start, end in zip(view.starts, view.ends))


def test_a_setting_says_whether_a_newline_ends_a_sentence():
    text = "add the buffer to\nthe tube"
    assert set(parse(text).sentence) == {0}
    assert set(parse(text, replace(PARSER, newline_ends_sentence=True)).sentence) == {0, 1}


def test_a_sentence_with_no_end_is_cut_into_pieces_and_loses_no_word():
    parsed = parse("and then we went there " * 100)
    assert len(parsed) == 500
    assert max(np.diff(parsed.sentence_edges())) <= MAX_SENTENCE_TOKENS


def test_parses_are_cached_by_text_whatever_its_wrapping(tmp_path):
    parser = replace(PARSER, workdir=tmp_path)
    parse("Tom left the town.", parser)
    assert parser.cached_files([Document("other", " Tom left\r\nthe town.")])[0].exists()
    assert not parser.cached_files([Document("d", "Tom left the towns.")])[0].exists()
    assert parse(" Tom left\r\nthe town.", parser) == parse(" Tom left\r\nthe town.")


@pytest.mark.parametrize(("network", "lead"), [("tags", 6), ("heads", 2), ("relations", 2)])
def test_companions_cannot_tip_a_close_call(network, lead, accelerated, stories, monkeypatch, request):
    """Rounding is exaggerated: in a shared batch, every score is off by up to half of what counts as a clear lead."""
    texts = [text for story in stories for text in re.findall(r"[A-Z][^.\n]{40,}\.", story.text)]
    alone = [accelerated.parse([text], True)[0] for text in texts]
    tagger, parser = accelerated.backend._tagger.trainer.model, accelerated.backend._parser.trainer.model

    def shaken(scores):
        is_shared = len(scores) > (1 if network == "heads" else 70)
        return scores + is_shared * lead * (torch.rand(scores.shape, generator=torch.Generator().manual_seed(0)) - 0.5)

    if network == "relations":
        exact = parser.deprel.scores
        monkeypatch.setattr(parser.deprel, "scores", lambda *states: shaken(exact(*states)))
    else:
        scorer = tagger.upos_clf if network == "tags" else parser.unlabeled
        request.addfinalizer(scorer.register_forward_hook(lambda _, __, scores: shaken(scores), prepend=True).remove)
    assert accelerated.parse(texts, True) != alone
    monkeypatch.setattr(stanza_networks, "_CLEAR_LEAD", lead)
    assert accelerated.parse(texts, True) == alone


def test_short_texts_of_a_shard_share_a_file_and_parse_as_they_do_alone(tmp_path):
    shard = [Document("d", text) for text in ("Tom left.", "", TEXT * 20, " Tom left.", ODD)]
    parser, alone = replace(PARSER, workdir=tmp_path), list(map(PARSER.parse, shard))
    assert parser.parse_shard(shard) == alone
    assert sorted(tmp_path.rglob("*.parquet")) == sorted(parser.cached_files(shard))
    assert len(parser.cached_files(shard)) == 2
    assert parser.parse_shard(shard) == alone


def test_phrases_come_from_a_constituency_tree_where_there_is_one():
    (tree,) = read_trees("(ROOT (S (NP (DT The) (NN man)) (VP (VBD left))))")
    labels = []
    rows, lowest = Syntax(replace(parse("The man left"), brackets=brackets(tree))).phrases(labels.append)
    assert [(label, row.start, row.end) for label, row in zip(labels, rows)] == [
        ("ROOT", 0, 3), ("S", 0, 3), ("NP", 0, 2), ("VP", 2, 3),
    ]  # fmt: skip
    assert lowest == [2, 2, 3]


def test_an_unknown_parser_is_never_replaced(tmp_path):
    with pytest.raises(IgiError, match="is neither compact"):
        find_parser(str(tmp_path))


@pytest.mark.parametrize(
    ("broken", "clean"),
    [
        ("were kil-\nled", "were killed"),
        ("an out- \r\n break in Tar-\nvin", "an outbreak in Tarvin"),
        ("a car-\nbomb, IL-\n2 and anti-\nSoviet", "a car-bomb, IL-2 and anti-Soviet"),
        ("a thous-\nand pre-\nand post-war oﬃ\xad\ncers", "a thousand pre- and post-war officers"),
        ("ends in a dash-\n\nnext", "ends in a dash-\n\nnext"),
    ],
)
def test_words_that_a_line_end_broke_are_mended(broken, clean):
    assert readable(Document("d", broken), False).text == clean
