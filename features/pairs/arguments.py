"""Features that tell whether two arguments of one trigger belong to the same event."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from features.pairs.templates import string_keys
from features.tokens.paths import find_path, head_of, new_path_cache
from features.tokens.table import COORDINATION, TokenTable
from pipeline.alignment.nodes import given_node
from pipeline.documents import Annotation
from pipeline.parsing.parse import Parse

_LONGEST_GAP = 3  # in tokens. The words of a longer one say little.


class _Place(NamedTuple):
    start: int
    end: int
    head: int


class ArgumentPairs:
    """Computes the features of a document's pairs of arguments, which must be in their trigger's sentence."""

    def __init__(self, parse: Parse, tokens: TokenTable) -> None:
        self._parse, self._atoms, self._paths = parse, tokens.atoms, new_path_cache()

    def keys(self, trigger: Annotation, pair: Sequence[Annotation], arguments: Sequence[Annotation]) -> np.ndarray:
        """Return the feature keys, int64 [features], of a `pair` among the trigger's `arguments`."""
        first, second = sorted(pair, key=lambda arc: (arc.start, arc.end, arc.label))
        at, left, right = map(self._place, (trigger, first, second))
        roles = " ".join(sorted((first.label, second.label)))
        between = [arc.label for arc in arguments if first.end <= arc.start < second.start]
        gap = [word.lower() for word in self._parse.word[left.end : right.start]]
        rivals = [min(sum(arc.label == end.label for arc in arguments), 3) for end in (first, second)]
        features = {
            "always": "",
            "lemma": self._parse.lemma[at.head].lower(),
            "order": (first.label, left.head < at.head, right.head < at.head),
            "one span": left == right,
            "fillers": (first.filler_kind, second.filler_kind),
            "coordinated": self._atoms[left.head, COORDINATION] == self._atoms[right.head, COORDINATION],
            "gap": gap if len(gap) <= _LONGEST_GAP else len(gap).bit_length(),
            "joined by": sorted({"and", "or", ",", "/", ";", "but", "while", "("} & set(gap)),
            "roles between": (first.label in between, second.label in between, first.label, rivals),
            "path": self._path(left, right),
            "paths from the trigger": (self._path(at, left), self._path(at, right)),
            "same path from the trigger": self._path(at, left) == self._path(at, right),
            "word before": self._parse.word[left.start - 1].lower() if left.start else "",
        }
        contexts = (f"same role {first.label == second.label}", roles, f"{roles} of {trigger.label}")
        strings = (f"{context}|{name}|{value}" for context in contexts for name, value in features.items())
        return np.unique(string_keys(strings))

    def _place(self, row: Annotation) -> _Place:
        start, end = given_node(row, self._parse).span
        return _Place(start, end, head_of(self._atoms, start, end))

    def _path(self, source: _Place, target: _Place) -> int:
        return int(self._paths[find_path(self._paths, self._atoms, source.head, target.head)]["labels"])
