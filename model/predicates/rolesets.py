"""PropBank's senses, with the words that have them and what their arguments stand for."""

from collections import defaultdict
from functools import cache
from pathlib import Path
from typing import NamedTuple

import pyarrow.parquet as pq

ROLESETS_FILE = Path(__file__).parent / "data" / "rolesets.parquet"


class Roleset(NamedTuple):
    sense: str  # such as `kill.01`
    gloss: str
    words: str  # separated by spaces, and each with underscores for its own
    roles: str  # such as `ARG0 killer; ARG1 corpse`

    def __str__(self) -> str:
        return f"{self.sense} ({self.gloss}): {self.roles or 'no arguments'}"


@cache
def rolesets() -> dict[str, Roleset]:
    columns = pq.ParquetFile(ROLESETS_FILE).read(use_threads=False).to_pydict()
    return {row[0]: Roleset(*row) for row in zip(*columns.values())}


def in_the_frames(sense: str) -> str:
    """The corpus has a few senses under numbers that the frames have given up. Each stands for its word's first."""
    word, _, number = sense.rpartition(".")
    if sense in rolesets() or not number.isdigit():
        return sense
    return next(
        (found for found in senses_by_word().get(word.replace("_", " "), ()) if found.startswith(f"{word}.")), sense
    )


@cache
def senses_by_word() -> dict[str, list[str]]:
    found = defaultdict(list)
    for roleset in rolesets().values():
        for word in roleset.words.split():
            found[word.replace("_", " ")].append(roleset.sense)
    return dict(found)
