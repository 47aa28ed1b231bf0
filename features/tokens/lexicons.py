"""The bundled tables of Brown clusters, word-vector clusters, WordNet, FrameNet, PropBank and names."""

from collections.abc import Iterator, Mapping
from functools import cache
from pathlib import Path
from typing import Any

import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

FOLDER = Path(__file__).parent / "data"
TOKEN_LEXICONS = ("brown", "vectors", "senses", "frames", "gazetteer", "predicates")  # only training reads `relations`
LEXICON_FILES = tuple(f"features/tokens/data/{name}.parquet" for name in TOKEN_LEXICONS)  # for the keys of the cache
EVENT_NOUN = "event noun"  # the kind of predicate that nearly always names an event
WORDNET_POS = {"NOUN": "n", "PROPN": "n", "VERB": "v", "AUX": "v", "ADJ": "a", "ADV": "r"}
_ENDINGS = {"n": ("s", "es"), "v": ("s", "es", "ed", "ing")}


def _read(name: str) -> pa.Table:
    return pq.ParquetFile(FOLDER / f"{name}.parquet").read(use_threads=False)


class _Lexicon(Mapping[str, Any]):
    """A table by its first column. A text needs few of its rows, so each becomes Python's objects only on demand."""

    def __init__(self, table: pa.Table) -> None:
        keys, *self._columns = table.columns
        self._rows = dict(zip(keys.to_pylist(), range(len(keys))))

    def __getitem__(self, key: str) -> Any:
        values = tuple(column[self._rows[key]].as_py() for column in self._columns)
        return values if len(values) > 1 else values[0]

    def __contains__(self, key: object) -> bool:
        return key in self._rows

    def __iter__(self) -> Iterator[str]:
        return iter(self._rows)

    def __len__(self) -> int:
        return len(self._rows)


@cache
def lexicon(name: str) -> Mapping[str, Any]:
    """Load a bundled table by its first column. A value is the second column, or a tuple of several."""
    return _Lexicon(_read(name))


def related_to(lemmas: list[str]) -> list[dict[str, str]]:
    """Return the WordNet rows that lead to these lemmas: a `key` (lemma.pos), its `relation`, and the `other` lemma."""
    table = _read("relations")  # of each key's predominant sense
    return table.filter(pc.is_in(table["other"], pa.array(lemmas, pa.string()))).to_pylist()


def lexicon_relations(lemmas: list[str]) -> set[str]:
    """Return the names of the lemmas' WordNet relations, and the lemmas that those lead to."""
    table = _read("relations")
    keys = pa.array([f"{lemma.lower()}.{pos}" for lemma in set(lemmas) for pos in "nvar"], pa.string())
    rows = table.filter(pc.is_in(table["key"], keys))
    return {*rows["relation"].to_pylist(), *rows["other"].to_pylist()}


def predicate_key(word: str, lemma: str, pos: str) -> str:
    """Return a word's key in the `predicates` lexicon, or "". Stems are tried too, as rare words get wrong lemmas."""
    stems = [word.removesuffix(ending) for ending in _ENDINGS.get(pos, ()) if word.endswith(ending)]
    undoubled = [stem[:-1] for stem in stems if stem[-2:] == stem[-1:] * 2]
    forms = (lemma, word, *stems, *(f"{stem}e" for stem in stems), *undoubled)
    return next((key for form in forms if (key := f"{form}.{pos}") in lexicon("predicates")), "")
