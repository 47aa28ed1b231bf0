"""Encoding a sentence again with one trigger marked in it, to find that trigger's fillers."""

from bisect import bisect_left
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor, nn

from features.decisions import Node
from features.labels import Labels
from features.tokens.table import DEPENDENCY_HEAD, DEPTH, SENTENCE, TokenTable
from model.encoder.heads import Sentence, SpanHead
from model.encoder.precision import DEVICE

_DISTANCES = np.array([1, 2, 3, 4, 5, 7, 10, 15, 22, 33, 50])  # at which a new mark begins, on either side
_STEPS = 5  # in the tree, up from the trigger and then down to a word. More count as this many, less one.
_PLACES = 2 * len(_DISTANCES) + 1
SHARED_MARKS = _PLACES + _STEPS**2 + 1  # of the distance and the path. Those of the event types follow.


class Prompt(NamedTuple):
    """A trigger, as marks on the tokens that are encoded again for it."""

    tokens: range
    marks: np.ndarray  # int64 [tokens, 3]: the distance, the path through the tree, and the event type
    atoms: np.ndarray  # its rows of `TokenTable.atoms`
    given: list[tuple[int, int]]  # counted from its first token


class Rereader(nn.Module):
    """Scores each span as a filler of a marked trigger. Label 0 is none, and the others are the arc labels."""

    def __init__(self, top: nn.Module, labels: Labels, neighbours: int, most_tokens: int) -> None:
        super().__init__()
        self.top, self._neighbours, self._most_tokens = top, neighbours, most_tokens
        self.marks = nn.EmbeddingBag(SHARED_MARKS + 2 * len(labels.nodes), 2 * top.width, mode="sum")
        self.head = SpanHead(top.width, len(labels.arcs) + 1, max(labels.longest))
        nn.init.normal_(self.marks.weight, std=0.05)

    def prompt(self, trigger: Node, tokens: TokenTable, given: Sequence[tuple[int, int]], within: range) -> Prompt:
        """Mark the tokens of the trigger's sentence and its neighbours, cut to `within`. `given` is sorted."""
        sentence, edges, reach = tokens.atoms[trigger.head, SENTENCE], tokens.sentence_edges, self._most_tokens // 2
        first = max(edges[max(sentence - self._neighbours, 0)], within.start, trigger.head - reach + 1)
        end = min(edges[min(sentence + self._neighbours + 1, len(edges) - 1)], within.stop, trigger.head + reach)
        at = np.arange(first, end)
        before, after = trigger.start - at, at - trigger.end + 1
        side = np.searchsorted(_DISTANCES, after, "right") - np.searchsorted(_DISTANCES, before, "right")
        paths = _tree_paths_from(trigger.head, tokens.atoms, range(first, end))
        types = SHARED_MARKS + 2 * trigger.label + (side == 0)
        marks = np.column_stack([side + len(_DISTANCES), _PLACES + paths, types])
        nearby = given[bisect_left(given, (first, 0)) : bisect_left(given, (end, 0))]
        inside = [(start - first, stop - first) for start, stop in nearby if stop <= end]
        return Prompt(range(first, end), marks, tokens.atoms[first:end], inside)

    def forward(self, prompts: Sequence[Prompt], states: Sequence[Tensor]) -> list[Sentence]:
        """Encode each prompt, and return the head's input. `states` has their rows of `States.for_rereading`."""
        marks = self.marks(torch.tensor(np.concatenate([prompt.marks for prompt in prompts]), device=DEVICE))
        below, above = (half.split([len(rows) for rows in states]) for half in marks.chunk(2, -1))
        vectors = self.top([rows + marked for rows, marked in zip(states, below)])
        return [
            Sentence(rows + marked, prompt.atoms, prompt.given) for rows, marked, prompt in zip(vectors, above, prompts)
        ]


def _tree_paths_from(origin: int, atoms: np.ndarray, tokens: range) -> np.ndarray:
    """Return for each token the steps up and down the tree from `origin` to it, as one number."""
    above, token = set(), origin
    while token >= 0:
        above.add(token)
        token = int(atoms[token, DEPENDENCY_HEAD])
    paths = np.full(len(tokens), _STEPS**2)  # which stands for another sentence
    for place, token in enumerate(tokens):
        top = token
        while top >= 0 and top not in above:
            top = int(atoms[top, DEPENDENCY_HEAD])
        if top >= 0:
            up, down = (min(atoms[end, DEPTH] - atoms[top, DEPTH], _STEPS - 1) for end in (origin, token))
            paths[place] = up * _STEPS + down
    return paths
