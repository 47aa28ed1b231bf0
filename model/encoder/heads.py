"""Small BiLSTMs over an encoder's vectors, which score every span's labels and the arcs between two head tokens."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn.utils.rnn import pad_sequence

from features.labels import Labels
from features.tokens.table import COLUMNS
from model.encoder.precision import DEVICE

_WIDTH, _HIDDEN = 192, 128
_ATOM_COLUMNS = [COLUMNS.index(name) for name in ("pos", "shape", "deprel")]  # what an uncased encoder lacks
_ATOM_BUCKETS = 1021
_FARTHEST = 24
_DROPOUT, _TOKEN_DROPOUT = 0.3, 0.1


class Sentence(NamedTuple):
    """A head's input: one sentence's encoder vectors and atoms."""

    vectors: Tensor  # [tokens, width]
    atoms: np.ndarray  # its rows of `TokenTable.atoms`
    given: Sequence[tuple[int, int]] = ()  # spans that are scored however long they are


class SpanHead(nn.Module):
    """Scores the spans of a batch of sentences. Label 0 is null."""

    def __init__(self, width: int, label_count: int, longest: int) -> None:
        super().__init__()
        self.longest = longest
        self.project = nn.Linear(width, _WIDTH)
        self.atoms = nn.Embedding(_ATOM_BUCKETS * len(_ATOM_COLUMNS), _WIDTH)
        # One bidirectional LSTM would need packed sequences, which are several times slower on a CPU.
        self.rightwards = nn.LSTM(_WIDTH, _HIDDEN, batch_first=True)
        self.leftwards = nn.LSTM(_WIDTH, _HIDDEN, batch_first=True)
        self.span_parts = nn.Linear(2 * _HIDDEN + _WIDTH, 3 * _HIDDEN)
        self.length = nn.Embedding(self.longest, _HIDDEN)
        self.span_labels = nn.Linear(_HIDDEN, label_count)
        for embedding in (self.atoms, self.length):
            nn.init.normal_(embedding.weight, std=0.1)
        with torch.no_grad():
            self.span_labels.bias[0] = 6 + np.log(label_count)  # nearly every span is null

    def forward(self, sentences: Sequence[Sentence]) -> Tensor:
        """Return each token's BiLSTM state and input: [sentences, tokens, features]."""
        vectors = pad_sequence([sentence.vectors for sentence in sentences], batch_first=True)
        buckets = [torch.from_numpy(sentence.atoms[:, _ATOM_COLUMNS] % _ATOM_BUCKETS) for sentence in sentences]
        ids = (pad_sequence(buckets, batch_first=True) + _ATOM_BUCKETS * torch.arange(len(_ATOM_COLUMNS))).to(DEVICE)
        projected = self.project(self._drop(nn.functional.layer_norm(vectors.float(), vectors.shape[-1:])))
        if self.training:
            projected = projected * nn.functional.dropout(torch.ones_like(projected[..., :1]), _TOKEN_DROPOUT)
        words = self._drop(projected + self.atoms(ids).sum(2))
        lengths = torch.tensor([len(sentence.vectors) for sentence in sentences], device=DEVICE)
        mirror = _mirror(lengths, words.shape[1])
        rightwards, leftwards = self.rightwards(words)[0], self.leftwards(_reordered(words, mirror))[0]
        both = torch.cat([rightwards, _reordered(leftwards, mirror)], -1)
        return torch.cat([self._drop(both), words], -1)

    def _drop(self, values: Tensor) -> Tensor:
        """Apply dropout with one mask for all tokens of a sentence, which is also far cheaper to draw."""
        return values * nn.functional.dropout(torch.ones_like(values[:, :1]), _DROPOUT) if self.training else values

    def score_spans(self, states: Tensor, spans: Tensor) -> Tensor:
        """Return logits [spans, node labels], for `spans` [(sentence, start, end), spans]."""
        sentence, start, end = spans
        first, last, inside = self.span_parts(states).chunk(3, -1)
        sums = nn.functional.pad(inside.cumsum(1), (0, 0, 1, 0))
        mean = (_pick(sums, sentence, end) - _pick(sums, sentence, start)) / (end - start)[:, None]
        length = self.length((end - start).clamp(max=self.longest) - 1)
        return self.span_labels((_pick(first, sentence, start) + _pick(last, sentence, end - 1) + mean + length).relu())

    def candidates(self, sentences: Sequence[Sentence]) -> np.ndarray:
        """Return the spans to score, which are the short and the given ones: [(sentence, start, end), spans]."""
        sizes = np.array([len(sentence.vectors) for sentence in sentences])
        ends = np.arange(sizes.max())[:, None] + np.arange(1, self.longest + 1)
        numbers, start, length = np.nonzero(ends <= sizes[:, None, None])
        given = {(number, *span) for number, sentence in enumerate(sentences) for span in sentence.given}
        longer = np.array([span for span in sorted(given) if span[2] - span[1] > self.longest], np.int64)
        return np.hstack([np.stack([numbers, start, start + length + 1]), longer.reshape(-1, 3).T])


class Head(SpanHead):
    """Scores the spans as nodes, and pairs of their head tokens as arcs. Arc label 0 is no arc."""

    def __init__(self, width: int, labels: Labels) -> None:
        super().__init__(width, len(labels.nodes), max(labels.longest))
        self.pair_parts = nn.Linear(2 * _HIDDEN + _WIDTH, 2 * _HIDDEN)
        self.distance = nn.Embedding(2 * _FARTHEST + 1, _HIDDEN)
        self.pair_labels = nn.Sequential(
            nn.Linear(3 * _HIDDEN, 2 * _HIDDEN), nn.ReLU(), nn.Linear(2 * _HIDDEN, len(labels.arcs) + 1)
        )
        nn.init.normal_(self.distance.weight, std=0.1)

    def score_pairs(self, states: Tensor, pairs: Tensor) -> Tensor:
        """Return logits [pairs, arc labels + 1], for `pairs` [(sentence, parent's head, child's head), pairs]."""
        sentence, parent, child = pairs
        parents, children = self.pair_parts(states).chunk(2, -1)
        of_parent, of_child = _pick(parents, sentence, parent), _pick(children, sentence, child)
        distance = self.distance((child - parent).clamp(-_FARTHEST, _FARTHEST) + _FARTHEST)
        return self.pair_labels(torch.cat([of_parent + distance, of_child, of_parent * of_child], -1))


class AttributeHead(nn.Module):
    """Scores the values of a trigger's attributes, from the state of its head token."""

    def __init__(self, attributes: Sequence[Sequence[str]]) -> None:
        super().__init__()
        self.values = nn.Sequential(
            nn.Linear(2 * _HIDDEN + _WIDTH, _HIDDEN), nn.ReLU(), nn.Linear(_HIDDEN, len(attributes))
        )
        self._are_rivals = torch.tensor([[name == other for other, _ in attributes] for name, _ in attributes])

    def forward(self, states: Tensor) -> Tensor:
        """Return the logits [..., values] of all attributes' values."""
        return self.values(states)

    def loss(self, states: Tensor, answers: Tensor) -> Tensor:
        """Return the summed cross-entropy of `answers` [(sentence, token, value), answers], each among its rivals."""
        sentence, token, value = answers
        logits = self(_pick(states, sentence, token)).masked_fill(~self._are_rivals.to(DEVICE)[value], -torch.inf)
        return nn.functional.cross_entropy(logits, value, reduction="sum")


def _pick(values: Tensor, sentence: Tensor, token: Tensor) -> Tensor:
    return values.reshape(-1, values.shape[-1]).index_select(0, sentence * values.shape[1] + token)


def _mirror(lengths: Tensor, tokens: int) -> Tensor:
    """Return the order of a padded batch's tokens that reverses each sentence, and leaves its padding last."""
    sentence, token = torch.arange(len(lengths), device=DEVICE), torch.arange(tokens, device=DEVICE)
    return (sentence[:, None] * tokens + (lengths[:, None] - 1 - token) % tokens).flatten()


def _reordered(values: Tensor, order: Tensor) -> Tensor:
    return values.flatten(0, 1).index_select(0, order).view_as(values)
