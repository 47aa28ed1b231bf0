"""PropBank's senses, with the words that have them and what their arguments stand for."""

from collections import defaultdict
from functools import cache
from pathlib import Path
from typing import NamedTuple

import pyarrow.parquet as pq

ROLESETS_FILE = Path(__file__).parent / "data" / "rolesets.parquet"


class Roleset(NamedTuple):
    """One of PropBank's senses."""

    sense: str  # such as `kill.01`
    gloss: str
    words: str  # separated by spaces, and each with underscores for its own
    roles: str  # such as `ARG0 killer; ARG1 corpse`

    def __str__(self) -> str:
        return f"{self.sense} ({self.gloss}): {self.roles or 'no arguments'}"


@cache
def rolesets() -> dict[str, Roleset]:
    """Return every PropBank sense, by its name."""
    columns = pq.ParquetFile(ROLESETS_FILE).read(use_threads=False).to_pydict()
    return {row[0]: Roleset(*row) for row in zip(*columns.values())}


def canonical_sense(sense: str) -> str:
    """Return the sense, or its word's first sense if the corpus uses a number that PropBank's frames have dropped."""
    word, _, number = sense.rpartition(".")
    if sense in rolesets() or not number.isdigit():
        return sense
    senses = senses_by_word().get(word.replace("_", " "), ())
    return next((known for known in senses if known.startswith(f"{word}.")), sense)


@cache
def senses_by_word() -> dict[str, list[str]]:
    """Return the names of each word's PropBank senses."""
    senses = defaultdict(list)
    for roleset in rolesets().values():
        for word in roleset.words.split():
            senses[word.replace("_", " ")].append(roleset.sense)
    return dict(senses)
