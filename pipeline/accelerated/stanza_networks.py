"""Running the bundled `compact` package by feeding its networks directly. A test holds this equal to `StanzaCalls`.

Stanza's own processors spend more time on building objects, and on results that igi never reads, than on the networks.
This knows only compact's architecture, and only one version of Stanza.
"""

from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from functools import lru_cache, partial
from inspect import unwrap
from typing import Any, NamedTuple

import numpy as np
import stanza
import torch
from stanza.models.common import chuliu_edmonds as tree_search
from stanza.models.common.utils import EXCLAM_RE, QUESTION_RE
from stanza.models.common.vocab import PAD_ID, ROOT_ID, VOCAB_PREFIX_SIZE
from stanza.models.lemma.edit import EDIT_TO_ID
from stanza.models.tokenization import utils as tokenizing
from stanza.models.tokenization.data import (
    NEWLINE_WHITESPACE_RE,
    PER_CHAR_FEAT_FUNCS,
    WHITESPACE_RE,
    TokenizationDataset,
)
from torch.nn.utils.rnn import pack_sequence

from pipeline.accelerated.quick_layers import QuickBilinear, quicken
from pipeline.parsing.stanza_calls import Analysis, Sentence, StanzaCalls, Token
from pipeline.runtime.parallel import shards

_PARAGRAPHS_PER_BATCH = 32
_TAGGED_PER_BATCH, _PARSED_PER_BATCH = 1000, 300  # in words. The dependency parser scores every pair, padding included
_REMEMBERED_WORDS = 100_000
_CLEAR_LEAD = 1e-3  # of the best score over the next. Rounding moves a score by under a hundredth of that.
_WINDOW_CHARACTERS = 1000  # Stanza's own
_ENDS_SENTENCE, _HAS_SEVERAL_WORDS = (2, 4), (3, 4)  # the tokenizer's classes for a token's last character


class _Tags(NamedTuple):
    upos: list[str]
    xpos: list[str]
    is_close_call: bool


class _Tree(NamedTuple):
    arcs: list[tuple[int, str]]
    is_close_call: bool


class CompactNetworks(StanzaCalls):
    """A quicker `StanzaCalls` for the compact package. It changes the pipeline, whose own calls then no longer work.

    The rounding of a matrix product depends on its shape, and so on the other sentences of a batch. A result that could
    depend on that is a close call.
    """

    finds_close_calls = True

    def __init__(self, pipeline: stanza.Pipeline) -> None:
        steps = pipeline.processors
        self._tokenizer, self._expander = steps["tokenize"], steps["mwt"]
        self._tagger, self._lemmatiser, self._parser = steps["pos"], steps["lemma"], steps["depparse"]
        tagger, lemmatiser, parser = (step.trainer.model for step in (self._tagger, self._lemmatiser, self._parser))
        for network in (self._tokenizer.trainer.model, tagger, lemmatiser, parser):
            network.eval = partial(bool, network.eval())  # Stanza would visit every layer again for each batch
            quicken(network)
        tagger.tag_names, tagger.eval_order = ["upos", "xpos"], ["xpos"]  # nothing reads the morphological features
        lemmatiser.predict = partial(_spell_only_irregular_lemmas, lemmatiser, lemmatiser.predict)
        self._labeller = parser.deprel = _ArcLabeller(parser.deprel)
        self._tag_scores: list[torch.Tensor] = []  # of the last batch
        for scorer in (tagger.upos_clf, tagger.tag_clf["xpos"]):
            scorer.register_forward_hook(lambda _, __, scores: self._tag_scores.append(scores))
        self._expanded = lru_cache(_REMEMBERED_WORDS)(self._expand)
        self._tagger_ids = lru_cache(_REMEMBERED_WORDS)(partial(_word_ids, self._tagger))
        self._parser_ids = lru_cache(_REMEMBERED_WORDS)(partial(_word_ids, self._parser))

    def tokens(self, text: str) -> Iterator[list[Token]]:
        step, spaced, all_offsets = self._tokenizer, WHITESPACE_RE.sub(" ", text), list(_paragraph_offsets(text))
        paragraphs = _Paragraphs(step.config, input_text="", vocab=step.vocab, evaluation=True)
        paragraphs.data = [[spaced[at] for at in offsets] for offsets in all_offsets]
        with _replaced(tokenizing, "TorchDataLoader", _plain_batches):
            predicted, _ = tokenizing.predict(
                step.trainer, paragraphs, _PARAGRAPHS_PER_BATCH, _WINDOW_CHARACTERS, True, 0
            )
        for offsets, classes in zip(all_offsets, predicted):
            sentence, start = [], offsets[0]
            for last, kind in zip(np.flatnonzero(classes).tolist(), classes[classes > 0].tolist()):
                spelling, start = text[start : offsets[last] + 1].lstrip(), offsets[last] + 1
                if not spelling:
                    continue
                words = self._expanded(spelling) if kind in _HAS_SEVERAL_WORDS else [spelling]
                sentence.append(Token(start - len(spelling), start, words))
                if kind in _ENDS_SENTENCE:
                    yield sentence
                    sentence = []
            if sentence:
                yield sentence

    def analyse(self, sentences: Sequence[Sentence], find_close_calls: bool) -> list[Analysis]:
        all_tags = self._tag(sentences)
        all_lemmas = self._lemmatise(sentences, all_tags)
        trees = self._parse(sentences, all_tags, all_lemmas, find_close_calls)
        return [
            Analysis(upos, xpos, lemmas, tree.arcs, [""] * len(upos), has_close_tag or tree.is_close_call)
            for (upos, xpos, has_close_tag), lemmas, tree in zip(all_tags, all_lemmas, trees)
        ]

    def _expand(self, token: str) -> list[str]:
        if listed := self._expander.trainer.dict_expansion(token):
            return listed.split()
        document = self._expander.process(stanza.Document([[{"id": (1,), "text": token, "misc": "MWT=Yes"}]]))
        return [word.text for word in document.iter_words()]

    def _tag(self, sentences: Sequence[Sentence]) -> list[_Tags]:
        tags, vocabulary = {}, self._tagger.vocab
        for batch in _longest_first(sentences, _TAGGED_PER_BATCH):
            rows = [list(map(self._tagger_ids, sentences[at])) for at in batch]
            words, pretrained = _word_tensors(rows)
            spellings = [word.letters for row in rows for word in row]
            order = sorted(range(len(spellings)), key=lambda at: -len(spellings[at]))
            letters = [spellings[at] for at in order]
            lengths = list(map(len, rows))
            self._tag_scores.clear()
            _, (upos, xpos) = self._tagger.trainer.model(
                words, None, _padded(letters), None, None, pretrained, order, lengths, list(map(len, letters)), None
            )
            owners = pack_sequence([torch.full((length,), at) for at, length in zip(batch, lengths)]).data
            close = {at for scores in self._tag_scores for at in owners[_is_close(scores)].tolist()}
            for at, length, upos_ids, xpos_ids in zip(batch, lengths, upos.tolist(), xpos.tolist()):
                names = vocabulary["upos"].unmap(upos_ids[:length]), vocabulary["xpos"].unmap(xpos_ids[:length])
                tags[at] = _Tags(*names, at in close)
        return [tags[at] for at in range(len(sentences))]

    def _lemmatise(self, sentences: Sequence[Sentence], all_tags: list[_Tags]) -> list[list[str]]:
        """Look each word up in the dictionary, then among Stanza's remembered lemmas, and only then ask the network."""
        trainer = self._lemmatiser.trainer
        tagged = [list(zip(words, tags.upos)) for words, tags in zip(sentences, all_tags)]
        distinct = list(dict.fromkeys(pair for pairs in tagged for pair in pairs))
        lemmas = dict(zip(distinct, trainer.predict_dict(distinct)))
        is_listed = trainer.skip_seq2seq(distinct)
        lemmas |= {pair: self._lemmatiser._recall(*pair) for pair, listed in zip(distinct, is_listed) if not listed}
        if unknown := [pair for pair, lemma in lemmas.items() if lemma is None]:
            words = [{"id": at, "text": word, "upos": tag} for at, (word, tag) in enumerate(unknown, 1)]
            lemmas |= zip(unknown, self._lemmatiser.process(stanza.Document([words])).get("lemma"))
        return [[lemmas[pair] or "_" for pair in pairs] for pairs in tagged]

    def _parse(
        self, sentences: Sequence[Sentence], tags: list[_Tags], lemmas: list[list[str]], find_close_calls: bool
    ) -> list[_Tree]:
        trees: dict[int, _Tree] = {}
        columns = {"upos": [row.upos for row in tags], "xpos": [row.xpos for row in tags], "lemma": lemmas}
        for batch in _longest_first(sentences, _PARSED_PER_BATCH):
            words, pretrained = _word_tensors([[_ROOT, *map(self._parser_ids, sentences[at])] for at in batch])
            upos, xpos, lemma = (
                _padded([[ROOT_ID, *self._parser.vocab[name].map(column[at])] for at in batch])
                for name, column in columns.items()
            )
            lengths, no_gold = [len(sentences[at]) + 1 for at in batch], words[:, 1:]
            arc_scores, states, *_ = self._parser.trainer.model.forward_scores(
                words, None, None, None, upos, xpos, None, pretrained, lemma, no_gold, None, None, lengths, None, None
            )
            trees |= zip(batch, self._decode(arc_scores, states, lengths, find_close_calls))
        return [trees[at] for at in range(len(sentences))]

    def _decode(
        self, arc_scores: torch.Tensor, states: torch.Tensor, lengths: list[int], find_close_calls: bool
    ) -> list[_Tree]:
        """Find and label the best tree of each sentence in a batch, from its arcs' scores and its words' `states`.

        `find_close_calls` searches again for a rival so close that rounding could decide. Otherwise one is assumed.
        """
        all_scores = [padded[:length, :length] for padded, length in zip(arc_scores.log_softmax(2).numpy(), lengths)]
        with quick_cycle_search():
            trees = list(map(best_tree, all_scores))
            has_rival = [not find_close_calls or _has_a_close_rival(*pair) for pair in zip(trees, all_scores)]
        dependents = torch.cat([rows[1:length] for rows, length in zip(states, lengths)])
        governors = torch.cat([rows[tree[1:]] for rows, tree in zip(states, trees)])
        relation_scores = self._labeller.scores(dependents, governors)
        is_close = _is_close(relation_scores).split([length - 1 for length in lengths])
        relations = iter(self._parser.vocab["deprel"].unmap((relation_scores.argmax(1) + VOCAB_PREFIX_SIZE).tolist()))
        return [
            _Tree(list(zip(tree[1:].tolist(), relations)), of_tree or bool(of_words.any()))
            for tree, of_tree, of_words in zip(trees, has_rival, is_close)
        ]


def _is_close(scores: torch.Tensor) -> torch.Tensor:
    """Tell, for each row of [words, labels], whether the best score lacks a clear lead."""
    best, second = scores.topk(2).values.T
    return best - second < _CLEAR_LEAD


def _has_a_close_rival(tree: np.ndarray, scores: np.ndarray) -> bool:
    """Tell whether another tree wins once each arc of `tree` (each word's head) loses _CLEAR_LEAD of its score."""
    handicapped = scores.copy()
    handicapped[np.arange(len(tree)), tree] -= _CLEAR_LEAD
    if (handicapped.argmax(1) == tree)[1:].all():
        return False
    return not np.array_equal(best_tree(handicapped)[1:], tree[1:])


def _paragraph_offsets(text: str) -> Iterator[list[int]]:
    """Yield, for each paragraph, the offsets of the characters that Stanza's tokenizer sees: it merges spaces."""
    edges = [0, *(edge for gap in NEWLINE_WHITESPACE_RE.finditer(text) for edge in gap.span()), len(text)]
    for start, end in zip(edges[::2], edges[1::2]):
        if paragraph := WHITESPACE_RE.sub(" ", text[start:end].rstrip()):
            yield [start + at for at in range(len(paragraph)) if not (at and paragraph.startswith("  ", at - 1))]


class _Paragraphs(TokenizationDataset):
    """Stanza's input for its tokenizer, which computes the features of each distinct character only once."""

    def para_to_sentences(self, characters: list[str]) -> list[tuple]:
        *names, _, _ = self.args["feat_funcs"]  # the last two mark the paragraph's end and its start
        distinct, which = np.unique(characters, return_inverse=True)
        letters = distinct.tolist()
        features = np.array([[*(PER_CHAR_FEAT_FUNCS[name](each) for name in names), 0, 0] for each in letters])[which]
        features[-1, -2] = features[0, -1] = 1
        return [(np.array(self.vocab.map(letters))[which], np.zeros_like(which), features, characters)]


class _ArcLabeller(torch.nn.Module):
    """Scores the relations of a tree's arcs only, where Stanza's scorer does so for every pair of words."""

    def __init__(self, scorer: Any) -> None:
        super().__init__()
        self.scorer, pairs = scorer, scorer.scorer.W_bilin
        self.of_pairs = QuickBilinear(pairs.weight, pairs.bias)

    def forward(self, states: torch.Tensor, _: torch.Tensor) -> torch.Tensor:
        """Hand the states back, so that `scores` can take them once the tree is known."""
        return states

    def scores(self, dependents: torch.Tensor, governors: torch.Tensor) -> torch.Tensor:
        """Return the scores [arcs, relations], from the states of each arc's two words."""
        children, heads = (
            torch.nn.functional.pad(self.scorer.hidden_func(layer(states)), (0, 1), value=1)
            for layer, states in ((self.scorer.W1, dependents), (self.scorer.W2, governors))
        )
        return self.of_pairs(children, heads)


class _WordIds(NamedTuple):
    """A word in one network's vocabularies."""

    word: int
    pretrained: int
    letters: list[int]


_ROOT = _WordIds(ROOT_ID, ROOT_ID, [])


def _word_ids(step: Any, word: str) -> _WordIds:
    word = EXCLAM_RE.sub("!", QUESTION_RE.sub("?", word))
    pretrained = step.pretrain.vocab.unit2id(word.lower())
    return _WordIds(step.vocab["word"].unit2id(word), pretrained, step.vocab["char"].map(word))


def _word_tensors(rows: list[list[_WordIds]]) -> tuple[torch.Tensor, torch.Tensor]:
    """Return a batch's ids in the network's vocabulary, and in that of the pretrained vectors."""
    words = _padded([[ids.word for ids in row] for row in rows])
    return words, _padded([[ids.pretrained for ids in row] for row in rows])


def _longest_first(sentences: Sequence[Sentence], batch_words: int) -> Iterator[list[int]]:
    """Yield batches of about `batch_words` words, as the indices of their sentences, the longest sentence first."""
    order = sorted(range(len(sentences)), key=lambda at: -len(sentences[at]))
    return shards(order, lambda at: len(sentences[at]), batch_words)


def _padded(rows: Sequence[Sequence[int]]) -> torch.Tensor:
    """Pad the rows to the length of the first, which must be the longest."""
    table = np.full((len(rows), len(rows[0])), PAD_ID, np.int64)
    for line, row in zip(table, rows):
        line[: len(row)] = row
    return torch.from_numpy(table)


def _spell_only_irregular_lemmas(
    network: Any, predict: Any, letters: torch.Tensor, mask: torch.Tensor, pos: torch.Tensor, beam_size: int, raw: list
) -> tuple[list[list[int]], torch.Tensor]:
    """Predict as Stanza's lemmatiser does, but decode no lemma that will be the word itself or its lower case."""
    embedded, _, lengths, _ = network.embed(letters, mask, pos, raw)
    _, (summary, _) = network.encode(embedded, lengths)
    edits, spelled = network.edit_clf(summary), {}
    if rows := torch.where(edits.argmax(1) == EDIT_TO_ID["none"])[0].tolist():
        width = int((~mask[rows]).sum(1).max())
        chosen = (letters[rows, :width], mask[rows, :width], pos[rows], beam_size, [raw[row] for row in rows])
        spelled = dict(zip(rows, predict(*chosen)[0]))
    return [spelled.get(row, []) for row in range(len(letters))], edits


def best_tree(scores: np.ndarray) -> np.ndarray:
    """Return each word's head in the best tree with one root, as Stanza's search does.

    Stanza penalises every root arc to force a single root, which makes its search contract nearly every word. If the
    best unconstrained tree has one root already, it is the answer.
    """
    tree = tree_search.chuliu_edmonds(scores.astype(np.float64))
    return tree if np.count_nonzero(tree[1:] == 0) == 1 else tree_search.chuliu_edmonds_one_root(scores)


def quick_loading() -> AbstractContextManager[None]:
    """Keep torch from importing its compiler, which takes a second, when Stanza makes its needless optimisers."""
    return _replaced(torch.optim.Optimizer, "add_param_group", unwrap(torch.optim.Optimizer.add_param_group))


def quick_cycle_search() -> AbstractContextManager[None]:
    """Make Stanza's tree search look for one cycle at a time. It would find all, each time that it needs one."""
    return _replaced(tree_search, "tarjan", _one_cycle)


@contextmanager
def _replaced(owner: object, name: str, stand_in: object) -> Iterator[None]:
    original = getattr(owner, name)
    setattr(owner, name, stand_in)
    try:
        yield
    finally:
        setattr(owner, name, original)


def _plain_batches(paragraphs: Any, batch_size: int, collate_fn: Any, num_workers: int) -> Iterator[Any]:
    """Yield the batches that torch's data loader would. Starting that takes as long as tokenizing a short text."""
    return map(collate_fn, shards((paragraphs[at] for at in range(len(paragraphs))), lambda _: 1, batch_size))


def _one_cycle(heads: np.ndarray) -> list[np.ndarray]:
    """Return a list with one cycle, as a mask of its words, or with none. The root's loop does not count."""
    ancestors = heads
    for _ in range(len(heads).bit_length()):
        ancestors = ancestors[ancestors]
    cycle, word = np.zeros(len(heads), bool), ancestors.max()
    while word and not cycle[word]:
        cycle[word], word = True, heads[word]
    return [cycle] if word else []
