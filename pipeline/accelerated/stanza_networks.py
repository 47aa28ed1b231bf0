"""All that reaches inside Stanza: its networks, fed directly. A test holds the result equal to plain Stanza's.

Stanza's own processors spend more time on building objects, and on results that igi never reads, than on the networks.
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
from stanza.models.common.vocab import PAD_ID, ROOT_ID, VOCAB_PREFIX_SIZE, CompositeVocab
from stanza.models.depparse.model import GraphParser
from stanza.models.lemma.edit import EDIT_TO_ID
from stanza.models.tokenization import utils as tokenizing
from stanza.models.tokenization.data import (
    NEWLINE_WHITESPACE_RE,
    PER_CHAR_FEAT_FUNCS,
    WHITESPACE_RE,
    TokenizationDataset,
)
from torch.nn.utils.rnn import pack_sequence

from pipeline.accelerated.quick_layers import quicken
from pipeline.runtime.parallel import shards

Sentence = Sequence[str]
_PARAGRAPHS_PER_BATCH = 32
_TAGGED_PER_BATCH, _PARSED_PER_BATCH = 1000, 300  # in words. Attaching scores every pair, padding included
_REMEMBERED_WORDS = 100_000
_CLEAR_LEAD = 1e-3  # of the best score over the next. Rounding moves a score by under a hundredth of that.
_WINDOW_CHARACTERS = 1000  # Stanza's own
_LARGE_PARTS = ("charlm", "bert_model")  # that several networks share
_ENDS_SENTENCE, _HAS_SEVERAL_WORDS = (2, 4), (3, 4)  # the tokenizer's classes for a token's last character


class Token(NamedTuple):
    start: int
    end: int
    words: Sequence[str]  # such as `did` and `n't`


class Tags(NamedTuple):
    upos: list[str]
    xpos: list[str]
    is_close_call: bool


class Tree(NamedTuple):
    arcs: list[tuple[int, str]]  # each word's head, counted from 1, and its relation
    is_close_call: bool


class Networks:
    """Only the lemmas of unknown words are remembered.

    The rounding of a matrix product depends on its shape, and so on the other sentences of a batch. A result that could
    depend on that is a close call.
    """

    def __init__(self, pipeline: stanza.Pipeline) -> None:
        steps = pipeline.processors
        self._tokenizer, self._expander = steps["tokenize"], steps.get("mwt")
        self._tagger, self._lemmatiser, self._dependency_parser = steps["pos"], steps["lemma"], steps["depparse"]
        for step in (self._tokenizer, self._tagger, self._lemmatiser, self._dependency_parser):
            if (network := step.trainer.model) is None:  # a lemmatiser may be only a dictionary
                continue
            network.eval = partial(bool, network.eval())  # Stanza would visit every layer again for each batch
            if not any(map(step.config.get, _LARGE_PARTS)):
                quicken(network)
        tagger = self._tagger.trainer.model
        tagger.tag_names = ["upos", "xpos"]  # nothing reads the morphological features, not even the tree's network
        tagger.eval_order = tagger.eval_order[: tagger.eval_order.index("xpos") + 1]
        if (speller := self._lemmatiser.trainer.model) and speller.edit:
            speller.predict = partial(_spell_only_irregular_lemmas, speller, speller.predict)
        self._labeller = None
        parser = self._dependency_parser.trainer.model
        if type(parser) is GraphParser and hasattr(parser, "deprel") and not self._repairs_trees:
            self._labeller = parser.deprel = _HeadLabeller(parser.deprel)
        self._tag_scores: list[torch.Tensor] = []  # of the last batch
        for scorer in (tagger.upos_clf, *_parts(tagger.tag_clf["xpos"])):
            scorer.register_forward_hook(lambda _, __, scores: self._tag_scores.append(scores))
        self._expanded = lru_cache(_REMEMBERED_WORDS)(self._expand)
        self._tagger_ids = lru_cache(_REMEMBERED_WORDS)(partial(_word_ids, self._tagger))
        self._parser_ids = lru_cache(_REMEMBERED_WORDS)(partial(_word_ids, self._dependency_parser))

    @property
    def _repairs_trees(self) -> bool:
        return self._dependency_parser.config.get("resolve_head_constraints", True)

    @property
    def finds_close_calls(self) -> bool:
        """Not where a package has further networks, whose scores we do not see."""
        is_large = any(
            step.config.get(name) for step in (self._tagger, self._dependency_parser) for name in _LARGE_PARTS
        )
        return bool(self._labeller) and not is_large and not self._lemmatiser.trainer.contextual_lemmatizers

    def tokens(self, text: str) -> Iterator[list[Token]]:
        """Sentence by sentence."""
        paragraphs = _Paragraphs(self._tokenizer, text)
        trainer = self._tokenizer.trainer
        with _replaced(tokenizing, "TorchDataLoader", _plain_batches):
            all_classes, _ = tokenizing.predict(trainer, paragraphs, _PARAGRAPHS_PER_BATCH, _WINDOW_CHARACTERS, True, 0)
        for offsets, classes in zip(paragraphs.offsets, all_classes):
            sentence, start = [], offsets[0]
            for last, kind in zip(np.flatnonzero(classes).tolist(), classes[classes > 0].tolist()):
                spelling, start = text[start : offsets[last] + 1].lstrip(), offsets[last] + 1
                if not spelling:
                    continue
                words = self._expanded(spelling) if kind in _HAS_SEVERAL_WORDS and self._expander else [spelling]
                sentence.append(Token(start - len(spelling), start, words))
                if kind in _ENDS_SENTENCE:
                    yield sentence
                    sentence = []
            yield from filter(None, [sentence])

    def _expand(self, token: str) -> list[str]:
        if self._expander.config.get("ensemble_dict") and (listed := self._expander.trainer.dict_expansion(token)):
            return listed.split()
        document = self._expander.process(stanza.Document([[{"id": (1,), "text": token, "misc": "MWT=Yes"}]]))
        return [word.text for word in document.iter_words()]

    def tags(self, sentences: Sequence[Sentence]) -> list[Tags]:
        found, vocabulary = {}, self._tagger.vocab
        for batch in _longest_first(sentences, _TAGGED_PER_BATCH):
            words = _Words.of([list(map(self._tagger_ids, sentences[at])) for at in batch], has_root=False)
            self._tag_scores.clear()
            _, (upos, xpos) = self._tagger.trainer.model(
                words.own, words.is_padding, words.letters, None, None, words.pretrained, *words.layout
            )
            owners = pack_sequence([torch.full((len(sentences[at]),), at) for at in batch]).data
            close = {at for scores in self._tag_scores for at in owners[_is_close(scores)].tolist()}
            for at, own_upos, own_xpos in zip(batch, upos.tolist(), xpos.tolist()):
                words_only = slice(len(sentences[at]))
                found[at] = Tags(
                    vocabulary["upos"].unmap(own_upos[words_only]),
                    vocabulary["xpos"].unmap(own_xpos[words_only]),
                    at in close,
                )
        return [found[at] for at in range(len(sentences))]

    def lemmas(self, sentences: Sequence[Sentence], tags: Sequence[Tags]) -> list[list[str]]:
        trainer = self._lemmatiser.trainer
        tagged = [list(zip(words, own.upos)) for words, own in zip(sentences, tags)]
        distinct = list(dict.fromkeys(pair for pairs in tagged for pair in pairs))
        lemmas = dict(zip(distinct, trainer.predict_dict(distinct)))
        is_listed = trainer.skip_seq2seq(distinct) if trainer.args.get("ensemble_dict") else [False] * len(distinct)
        lemmas |= {pair: self._lemmatiser._recall(*pair) for pair, listed in zip(distinct, is_listed) if not listed}
        if unknown := [pair for pair, lemma in lemmas.items() if lemma is None]:
            words = [{"id": at, "text": word, "upos": tag} for at, (word, tag) in enumerate(unknown, 1)]
            lemmas |= zip(unknown, self._lemmatiser.process(stanza.Document([words])).get("lemma"))
        found = [[lemmas[pair] or "_" for pair in pairs] for pairs in tagged]
        return trainer.predict_contextual(sentences, [own.upos for own in tags], found)

    def trees(
        self,
        sentences: Sequence[Sentence],
        tags: Sequence[Tags],
        lemmas: Sequence[list[str]],
        judge: bool,
    ) -> list[Tree]:
        """Finding the close calls takes a second search, so without `judge` each counts as one."""
        found: dict[int, Tree] = {}
        trainer, vocabulary = self._dependency_parser.trainer, self._dependency_parser.vocab
        direction = -1 if trainer.args.get("reversed") else 1

        def column(name: str, rows: list[list[str]]) -> torch.Tensor:
            root = [ROOT_ID] * len(vocabulary[name]) if isinstance(vocabulary[name], CompositeVocab) else ROOT_ID
            return _padded([[root, *vocabulary[name].map(row[::direction])] for row in rows])

        for batch in _longest_first(sentences, _PARSED_PER_BATCH):
            words = _Words.of([list(map(self._parser_ids, sentences[at][::direction])) for at in batch], True)
            upos, xpos = (
                column("upos", [tags[at].upos for at in batch]),
                column("xpos", [tags[at].xpos for at in batch]),
            )
            no_features, no_gold = upos.new_zeros(*upos.shape, len(vocabulary["feats"])), upos[:, 1:]
            inputs: tuple = (
                words.own,
                words.is_padding,
                words.letters,
                None,
                upos,
                xpos,
                no_features,
                words.pretrained,
            )
            inputs += (column("lemma", [lemmas[at] for at in batch]), no_gold, no_gold, *words.layout)
            for at, tree in zip(batch, self._attach(inputs, words.layout.sentence_lengths, judge)):
                found[at] = tree if direction > 0 else tree._replace(arcs=trainer.reverse_predictions([tree.arcs])[0])
        return [found[at] for at in range(len(sentences))]

    def _attach(self, inputs: tuple, lengths: list[int], judge: bool) -> list[Tree]:
        network = self._dependency_parser.trainer.model
        with quick_cycle_search():
            if self._labeller is None:
                found = network.predict(*inputs, resolve_head_constraints=self._repairs_trees)
                return [Tree(arcs, is_close_call=True) for arcs in found]
            padded, states, *_ = network.forward_scores(*inputs)
            scores = [own[:length, :length] for own, length in zip(padded.log_softmax(2).numpy(), lengths)]
            heads = list(map(best_tree, scores))
            has_rival = [not judge or _has_a_close_rival(tree, own) for tree, own in zip(heads, scores)]
        dependents = torch.cat([own[1:length] for own, length in zip(states, lengths)])
        governors = torch.cat([own[tree[1:]] for own, tree in zip(states, heads)])
        of_relations = self._labeller.scores(dependents, governors)
        is_close = _is_close(of_relations).split([length - 1 for length in lengths])
        relations = iter(
            self._dependency_parser.vocab["deprel"].unmap((of_relations.argmax(1) + VOCAB_PREFIX_SIZE).tolist())
        )
        return [
            Tree(list(zip(tree[1:].tolist(), relations)), of_tree or bool(of_words.any()))
            for tree, of_tree, of_words in zip(heads, has_rival, is_close)
        ]


def _parts(scorer: torch.nn.Module) -> list[torch.nn.Module]:
    """A tag may be put together from several."""
    return list(scorer) if isinstance(scorer, torch.nn.ModuleList) else [scorer]


def _is_close(scores: torch.Tensor) -> torch.Tensor:
    """For each row of [words, labels]."""
    best, second = scores.topk(2).values.T
    return best - second < _CLEAR_LEAD


def _has_a_close_rival(tree: np.ndarray, scores: np.ndarray) -> bool:
    """Whether another tree wins once each of this one's arcs is handicapped."""
    handicapped = scores.copy()
    handicapped[np.arange(len(tree)), tree] -= _CLEAR_LEAD
    if (handicapped.argmax(1) == tree)[1:].all():
        return False
    return not np.array_equal(best_tree(handicapped)[1:], tree[1:])


class _Paragraphs(TokenizationDataset):
    """Stanza's input for its tokenizer, with each distinct character described once."""

    def __init__(self, step: Any, text: str) -> None:
        super().__init__(
            step.config, input_text="", vocab=step.vocab, evaluation=True, dictionary=step.trainer.dictionary
        )
        self.offsets: list[list[int]] = []  # in the text, of each character of each paragraph
        edges = [0, *(edge for gap in NEWLINE_WHITESPACE_RE.finditer(text) for edge in gap.span()), len(text)]
        for start, end in zip(edges[::2], edges[1::2]):
            if paragraph := WHITESPACE_RE.sub(" ", text[start:end].rstrip()):
                kept = [at for at in range(len(paragraph)) if not (at and paragraph.startswith("  ", at - 1))]
                self.data.append([paragraph[at] for at in kept])
                self.offsets.append([start + at for at in kept])

    def para_to_sentences(self, characters: list[str]) -> list[tuple]:
        *names, is_last, is_first = self.args["feat_funcs"]
        if (
            (is_last, is_first) != ("end_of_para", "start_of_para")
            or self.dictionary
            or {*names} - {*PER_CHAR_FEAT_FUNCS}
        ):
            return super().para_to_sentences([(character, 0) for character in characters])
        distinct, which = np.unique(characters, return_inverse=True)
        distinct = distinct.tolist()
        features = np.array([[*(PER_CHAR_FEAT_FUNCS[name](each) for name in names), 0, 0] for each in distinct])[which]
        features[-1, -2] = features[0, -1] = 1
        return [(np.array(self.vocab.map(distinct))[which], np.zeros_like(which), features, characters)]


class _HeadLabeller(torch.nn.Module):
    """Stanza scores every relation for every pair of words. This waits for the tree, and scores only its arcs."""

    def __init__(self, scorer: Any) -> None:
        super().__init__()
        self.scorer, pairs = scorer, scorer.scorer.W_bilin
        self.spread = torch.nn.Linear(len(pairs.weight), pairs.weight[0].numel(), bias=False)
        self.spread.load_state_dict({"weight": pairs.weight.flatten(1).T})
        quicken(self)

    def forward(self, states: torch.Tensor, _: torch.Tensor) -> torch.Tensor:
        return states

    def scores(self, dependents: torch.Tensor, governors: torch.Tensor) -> torch.Tensor:
        own, heads = (
            torch.nn.functional.pad(self.scorer.hidden_func(layer(states)), (0, 1), value=1)
            for layer, states in ((self.scorer.W1, dependents), (self.scorer.W2, governors))
        )
        scores = heads[:, None] @ self.spread(own).view(*heads.shape, -1) + self.scorer.scorer.W_bilin.bias
        return scores.flatten(1)


class _WordIds(NamedTuple):
    """A word in one network's vocabularies."""

    text: str
    own: int
    pretrained: int
    letters: list[int]  # none where the network has no use for them


def _word_ids(step: Any, word: str) -> _WordIds:
    word = EXCLAM_RE.sub("!", QUESTION_RE.sub("?", word))
    has_vectors = step.pretrain is not None and step.config["pretrain"]
    pretrained = step.pretrain.vocab.unit2id(word.lower()) if has_vectors else PAD_ID
    letters = step.vocab["char"].map(word) if step.config["char"] and not step.config.get("charlm") else []
    return _WordIds(word, step.vocab["word"].unit2id(word), pretrained, letters)


class _Layout(NamedTuple):
    letter_order: list[int]  # the word that each row of letters belongs to
    sentence_lengths: list[int]
    word_lengths: list[int]
    text: list[list[str]]


class _Words(NamedTuple):
    """A batch of sentences, as both the tagger and the tree's network take it."""

    own: torch.Tensor
    is_padding: torch.Tensor
    pretrained: torch.Tensor
    letters: torch.Tensor  # of all words, the longest first
    layout: _Layout

    @classmethod
    def of(cls, sentences: list[list[_WordIds]], has_root: bool) -> "_Words":
        root = [_WordIds("", ROOT_ID, ROOT_ID, [ROOT_ID])] * has_root
        rows = [root + words for words in sentences]
        own = _padded([[word.own for word in words] for words in rows])
        spellings = [word.letters for words in rows for word in words]
        order = sorted(range(len(spellings)), key=lambda at: -len(spellings[at])) if spellings[-1] else [0]
        letters = [spellings[at] for at in order]
        text = [[word.text for word in words] for words in sentences]
        pretrained = _padded([[word.pretrained for word in words] for words in rows])
        layout = _Layout(order, list(map(len, rows)), list(map(len, letters)), text)
        return cls(own, own == PAD_ID, pretrained, _padded(letters), layout)


def _longest_first(sentences: Sequence[Sentence], words: int) -> Iterator[list[int]]:
    """Batches of the sentences' numbers."""
    order = sorted(range(len(sentences)), key=lambda at: -len(sentences[at]))
    return shards(order, lambda at: len(sentences[at]), words)


def _padded(rows: Sequence[Sequence]) -> torch.Tensor:
    """The first row is the longest."""
    table = np.full((len(rows), *np.shape(rows[0])), PAD_ID, np.int64)
    for line, row in zip(table, rows):
        line[: len(row)] = row
    return torch.from_numpy(table)


def _spell_only_irregular_lemmas(
    speller: Any, predict: Any, letters: torch.Tensor, mask: torch.Tensor, pos: torch.Tensor, beam_size: int, raw: list
) -> tuple[list[list[int]], torch.Tensor]:
    """Stanza spells out every unknown word's lemma, and then mostly prefers the word itself or its lower case."""
    embedded, _, lengths, _ = speller.embed(letters, mask, pos, raw)
    _, (summary, _) = speller.encode(embedded, lengths)
    edits, spelled = speller.edit_clf(summary), {}
    if rows := torch.where(edits.argmax(1) == EDIT_TO_ID["none"])[0].tolist():
        width = int((~mask[rows]).sum(1).max())
        chosen = (letters[rows, :width], mask[rows, :width], pos[rows], beam_size, [raw[row] for row in rows])
        spelled = dict(zip(rows, predict(*chosen)[0]))
    return [spelled.get(row, []) for row in range(len(letters))], edits


def best_tree(scores: np.ndarray) -> np.ndarray:
    """Stanza's own tree, sooner.

    Stanza penalises every root arc to force a single root, which makes its search contract nearly every word. If the
    best unconstrained tree has one root already, it is the answer.
    """
    tree = tree_search.chuliu_edmonds(scores.astype(np.float64))
    return tree if np.count_nonzero(tree[1:] == 0) == 1 else tree_search.chuliu_edmonds_one_root(scores)


def quick_loading() -> AbstractContextManager[None]:
    """Stanza makes optimisers even to predict, and torch would then import its compiler, which takes a second."""
    return _replaced(torch.optim.Optimizer, "add_param_group", unwrap(torch.optim.Optimizer.add_param_group))


def quick_cycle_search() -> AbstractContextManager[None]:
    """Stanza finds all cycles, with Tarjan's algorithm, each time that it needs one."""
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
    """Starting torch's data loader takes as long as tokenizing a short text."""
    return map(collate_fn, shards((paragraphs[at] for at in range(len(paragraphs))), lambda _: 1, batch_size))


def _one_cycle(heads: np.ndarray) -> list[np.ndarray]:
    """As a mask of its words; or none. The root is its own head, and no cycle."""
    ancestors = heads
    for _ in range(len(heads).bit_length()):
        ancestors = ancestors[ancestors]
    cycle, word = np.zeros(len(heads), bool), ancestors.max()
    while word and not cycle[word]:
        cycle[word], word = True, heads[word]
    return [cycle] if word else []
