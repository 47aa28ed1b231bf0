import copy
import gc
import re
import shutil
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
from pipeline.accelerated.quick_layers import quicken
from pipeline.accelerated.stanza_networks import best_tree, quick_cycle_search
from pipeline.corpora.catalogue import SAMPLE_FOLDER
from pipeline.documents import Document
from pipeline.errors import IgiError
from pipeline.formats import read_corpus
from pipeline.parsing.packages import find_parser
from pipeline.parsing.readable import readable
from pipeline.parsing.stanza_parser import MAX_SENTENCE_TOKENS, StanzaParser, brackets
from pipeline.parsing.syntax import Syntax
from tests.toy import PARSER

TEXT = 'Zoë said: "The rebels didn\'t attack the old town on Monday."\n\nTwo people died in the strikes.'


def parse(text, parser=PARSER):
    return parser.parse(Document("d", text))


ODD = "Zoë's co-founders can't've emailed a@b.org ?!? See www.example.com/x , glorping Zhivagos' 3rd 😀 ramparts…"


@pytest.mark.parametrize(
    "changes",
    [
        {},
        {"depparse": {"resolve_head_constraints": True}, "lemma": {"ensemble_dict": False}},
        {"depparse": {"reversed": True}, "tokenize": {"feat_funcs": ["numeric", *["capitalized"] * 4]}},
    ],
    ids=["compact", "repaired trees", "reversed"],
)
def test_our_shortcuts_give_stanzas_own_tokens_and_trees(changes, tmp_path):
    """The changes are options that other packages' models may have."""
    package, folder = PARSER.package, str(shutil.copytree(PARSER.package.folder, tmp_path / "parser"))
    for step, options in changes.items():
        stored = torch.load(path := f"{folder}/en/{step}/compact.pt")
        torch.save(stored | {"config": stored["config"] | options}, path)
    plain = stanza.Pipeline(
        "en", dir=folder, package=package.package, processors=",".join(package.processors), download_method=None
    )
    stories = [readable(found, False).text for found in read_corpus([SAMPLE_FOLDER], "ace").documents[:20]]
    text = "\n\n".join(
        [*stories, readable(Document("odd", ODD), False).text, " ".join(stories[:8]).replace("\n\n", " ")]
    )
    (ours,) = StanzaParser(folder, package.package, list(package.processors)).parse([text], fine_tokens=False)
    firsts = ours.sentence_edges()
    heads = [head + 1 - firsts[sentence] if head >= 0 else 0 for head, sentence in zip(ours.head, ours.sentence)]
    theirs = [(word.text, word.lemma, word.xpos, word.head, word.deprel) for word in plain(text).iter_words()]
    assert list(zip(ours.word, ours.lemma, ours.xpos, heads, ours.deprel)) == theirs
    assert len(theirs) > 500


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


@given(st.lists(st.integers(1, 9), min_size=1, max_size=5), st.booleans(), st.sampled_from([0.1, 30]))
def test_the_quick_layers_equal_torchs(lengths, is_bidirectional, scale):
    torch.manual_seed(len(lengths))
    plain = torch.nn.Sequential(
        torch.nn.LSTM(5, 16, bidirectional=is_bidirectional), torch.nn.Linear(5, 7000), torch.nn.Bilinear(5, 5, 3)
    )
    quicken(quick := copy.deepcopy(plain))
    packed = torch.nn.utils.rnn.pack_sequence([scale * torch.randn(length, 5) for length in sorted(lengths)[::-1]])
    start = tuple(torch.randn(2, 1 + is_bidirectional, len(lengths), 16))

    def results(lstm, linear, bilinear):
        outputs, state = lstm(packed, start)
        return outputs.data, *state, linear(packed.data) / scale, bilinear(packed.data, packed.data + 1) / scale**2

    with torch.inference_mode():
        torch.testing.assert_close(results(*quick), results(*plain), atol=2e-5, rtol=1e-4)
    assert not isinstance(quick[0], torch.nn.LSTM)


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
    found = parse(text)
    assert ["".join(text[start:end].split()) for start, end in zip(found.start, found.end)] == found.word
    assert "".join(found.word) == "".join(text.replace("\0", " ").split())


@given(st.text(max_size=60), st.booleans())
def test_every_readable_character_comes_from_the_text_in_order(text, newlines):
    view = readable(Document("d", text), newlines)
    assert len(view.text) == len(view.starts) == len(view.ends)
    assert view.starts == sorted(view.starts)
    assert all(0 <= start <= end <= len(text) for start, end in zip(view.starts, view.ends))


def test_a_setting_says_whether_a_newline_ends_a_sentence():
    text = "add the buffer to\nthe tube"
    assert set(parse(text).sentence) == {0}
    assert set(parse(text, replace(PARSER, newline_ends_sentence=True)).sentence) == {0, 1}


def test_a_sentence_with_no_end_is_cut_into_pieces_and_loses_no_word():
    found = parse("and then we went there " * 100)
    assert len(found) == 500
    assert max(np.diff(found.sentence_edges())) <= MAX_SENTENCE_TOKENS


def test_parses_are_cached_by_text_whatever_its_wrapping(tmp_path):
    parser = replace(PARSER, workdir=tmp_path)
    parse("Tom left the town.", parser)
    assert parser.cached_files([Document("other", " Tom left\r\nthe town.")])[0].exists()
    assert not parser.cached_files([Document("d", "Tom left the towns.")])[0].exists()
    assert parse(" Tom left\r\nthe town.", parser) == parse(" Tom left\r\nthe town.")


@pytest.mark.parametrize(("network", "lead"), [("tags", 6), ("heads", 2), ("relations", 2)])
def test_companions_cannot_tip_a_close_call(network, lead, monkeypatch):
    """Rounding is exaggerated: in a shared batch, every score is off by up to half of what counts as a clear lead."""
    package = PARSER.package
    parser = StanzaParser(package.folder, package.package, list(package.processors))
    stories = read_corpus([SAMPLE_FOLDER], "ace").documents[:12]
    texts = [text for story in stories for text in re.findall(r"[A-Z][^.\n]{40,}\.", story.text)]
    alone = [parser.parse([text], True)[0] for text in texts]
    tagger, parser = (parser._pipeline.processors[step].trainer.model for step in ("pos", "depparse"))

    def shaken(scores):
        is_shared = len(scores) > (1 if network == "heads" else 70)
        return scores + is_shared * lead * (torch.rand(scores.shape, generator=torch.Generator().manual_seed(0)) - 0.5)

    if network == "relations":
        exact = parser.deprel.scores
        parser.deprel.scores = lambda *states: shaken(exact(*states))
    else:
        scorer = tagger.upos_clf if network == "tags" else parser.unlabeled
        scorer.register_forward_hook(lambda _, __, scores: shaken(scores), prepend=True)
    assert parser.parse(texts, True) != alone
    monkeypatch.setattr(stanza_networks, "_CLEAR_LEAD", lead)
    assert parser.parse(texts, True) == alone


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
