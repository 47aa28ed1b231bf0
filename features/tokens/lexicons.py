"""The bundled tables of Brown clusters, word-vector clusters, WordNet, FrameNet and names."""

from functools import cache
from pathlib import Path
from typing import Any

import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

FOLDER = Path(__file__).parent / "data"
TOKEN_LEXICONS = ("brown", "vectors", "senses", "frames", "gazetteer")  # `relations` is read only in training
WORDNET_POS = {"NOUN": "n", "PROPN": "n", "VERB": "v", "AUX": "v", "ADJ": "a", "ADV": "r"}


def _read(name: str) -> pa.Table:
    return pq.ParquetFile(FOLDER / f"{name}.parquet").read(use_threads=False)


@cache
def lexicon(name: str) -> dict[str, Any]:
    """A table by its first column. The value is the second column, or a tuple where there are more."""
    keys, *columns = _read(name).to_pydict().values()
    return dict(zip(keys, columns[0] if len(columns) == 1 else zip(*columns)))


def related_to(lemmas: list[str]) -> list[dict[str, str]]:
    """Each `key` (lemma.pos) whose predominant sense has a WordNet `relation` to an `other` among the lemmas."""
    table = _read("relations")
    return table.filter(pc.is_in(table["other"], pa.array(lemmas, pa.string()))).to_pylist()


def lexicon_relations(lemmas: list[str]) -> set[str]:
    """The names of the lemmas' WordNet relations, and of the lemmas that those lead to."""
    table = _read("relations")
    keys = pa.array([f"{lemma.lower()}.{pos}" for lemma in set(lemmas) for pos in "nvar"], pa.string())
    found = table.filter(pc.is_in(table["key"], keys))
    return {*found["relation"].to_pylist(), *found["other"].to_pylist()}
