"""Turning the steps' features into the keys of their weights, and the atoms that describe spans.

A key mixes the atom of a template's name with the atoms of its values. Stored models depend on how they are mixed.
"""

from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np

from features.tokens import table
from features.tokens.paths import find_path, head_of, text_key
from features.tokens.table import COLUMNS, TokenTable, atom

Atoms = dict[str, Any]  # by name: one int64 for each span or pair, or one number for all. Zero is absent.
_OF_HEAD = (
    "word", "lemma", "base", "pos", "upos", "deprel", "voice", "supersense", "vector100", "vector500", "gazetteer",
)  # fmt: skip
_MULTIPLIER = np.uint64(0x9E3779B97F4A7C15)


def _conjunction_keys(names: np.ndarray, parts: Iterable[np.ndarray]) -> np.ndarray:
    """Mix the atoms of each part in turn into the templates' `names`. All are uint64 arrays, and are broadcast."""
    keys = names
    for atoms in parts:
        mixed = (keys ^ atoms) * _MULTIPLIER
        keys = mixed ^ (mixed >> np.uint64(29))
    return (keys | np.uint64(1)).view(np.int64)


def string_keys(features: Iterable[str], labels: Iterable[str] = ("",)) -> np.ndarray:
    """Return the keys, int64 [labels, features], of features that are strings. Each label serves as a template."""
    names = [[atom(label) << 32] for label in labels]  # clear of the features' atoms, so that no two pairs collide
    return _conjunction_keys(np.array(names, np.uint64), [np.array(list(map(atom, features)), np.uint64)])


class PairTemplates:
    """Feature templates: conjunctions of atoms, such as `parent.type & filler.lemma`. A model stores their texts."""

    def __init__(self, conjunctions: Sequence[str]) -> None:
        self.conjunctions = list(conjunctions)
        parts = [text.split(" & ") for text in conjunctions]
        self._names = sorted({name for names in parts for name in names})
        self._template_atoms = np.array([[atom(text)] for text in conjunctions], np.uint64)
        self._groups = []  # templates with equally many parts: their numbers, and their atoms' [parts, templates]
        for length in set(map(len, parts)):
            numbers = [number for number, names in enumerate(parts) if len(names) == length]
            self._groups.append((numbers, np.array([list(map(self._names.index, parts[at])) for at in numbers]).T))

    def keys(self, atoms: Atoms, pair_count: int) -> np.ndarray:
        """Return the feature keys, int64 [pairs, templates]. A template with an absent atom has the key zero."""
        values = np.empty((len(self._names), pair_count), np.int64)
        keys = np.empty((pair_count, len(self.conjunctions)), np.int64)
        for row, name in enumerate(self._names):
            values[row] = atoms[name]
        for numbers, rows in self._groups:
            parts = values[rows].view(np.uint64)
            keys[:, numbers] = (_conjunction_keys(self._template_atoms[numbers], parts) * parts.all(axis=0)).T
        return keys


def number(values: Any) -> Any:
    """Return counts or truth values as atoms. Numbers are even, and so cannot be taken for checksums."""
    return 2 * np.asarray(values, np.int64) + 2


def magnitude(values: Any) -> Any:
    """Return counts as atoms, rounded down to a power of two from 4 on."""
    values = np.asarray(values)
    return number(np.where(values < 4, values, 1 << np.log2(np.maximum(values, 1)).astype(np.int64)))


class Spans:
    """Some spans of one document. `atoms` describes each by its head, its edges and its neighbours."""

    def __init__(self, tokens: TokenTable, spans: Sequence[tuple[int, int]], types: Iterable[str]) -> None:
        rows = tokens.atoms
        self.start, self.end = np.array(spans, np.int64).reshape(-1, 2).T
        self.head = np.array([head_of(rows, *span) for span in spans], np.int64)
        self.sentence = rows[self.head, table.SENTENCE].astype(np.int64)
        governor, flags = rows[self.head, table.GOVERNOR], rows[self.head, table.FLAGS]

        def beside(token: np.ndarray, column: int) -> np.ndarray:
            inside = token.clip(0, len(rows) - 1)
            is_there = (token == inside) & (rows[inside, table.SENTENCE] == self.sentence)
            return np.where(is_there, rows[inside, column], atom("nothing"))

        self.atoms: Atoms = {name: rows[self.head, COLUMNS.index(name)] for name in _OF_HEAD} | {
            "type": np.array([atom(name) for name in types], np.int64),
            "text": np.array([text_key(rows, *span) for span in spans], np.int64),
            "length": magnitude(self.end - self.start),
            "first_word": rows[self.start, table.WORD],
            "first_tag": rows[self.start, table.POS],
            "word_before": beside(self.start - 1, table.WORD),
            "tag_before": beside(self.start - 1, table.POS),
            "tag_after": beside(self.end, table.POS),
            "governor": beside(governor, COLUMNS.index("base")),
            "sentence": magnitude(self.sentence),
            "is_person": number(flags & table.PERSON != 0),
            "is_plural": number(flags & table.PLURAL != 0),
        }

    def __len__(self) -> int:
        return len(self.start)

    def named(self, prefix: str, indices: int | np.ndarray) -> Atoms:
        """Return the atoms of one span or of several, under names such as `filler.lemma`."""
        return {f"{prefix}.{name}": values[indices] for name, values in self.atoms.items()}


def paths_from(tokens: TokenTable, path_cache: np.ndarray, source: int, targets: np.ndarray) -> np.ndarray:
    """Return the atom of the dependency path to each target token, or zero if it is in another sentence."""
    rows, keys = tokens.atoms, np.zeros(len(targets), np.int64)
    labels = path_cache["labels"]
    for index in np.flatnonzero(rows[targets, table.SENTENCE] == rows[source, table.SENTENCE]).tolist():
        keys[index] = labels[find_path(path_cache, rows, source, int(targets[index]))] or atom("a long path")
    return keys
