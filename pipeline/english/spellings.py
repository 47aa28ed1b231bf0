"""How words are usually capitalised."""

from functools import cache
from pathlib import Path

import pyarrow.parquet as pq

SPELLINGS_FILE = Path(__file__).parent / "data" / "spellings.parquet"
# Title case leaves these small, and no sentence ends in one.
FUNCTION_WORDS = frozenset({
    "a", "about", "across", "after", "against", "amid", "among", "an", "and", "as", "at", "before", "between", "but",
    "by", "during", "for", "from", "in", "into", "its", "near", "nor", "of", "on", "onto", "or", "over", "per", "since",
    "than", "that", "the", "their", "through", "to", "under", "until", "upon", "v", "via", "vs", "with", "without",
})  # fmt: skip


def usual_spelling(word: str) -> str | None:
    """Return a word as it is mostly written inside a sentence: `police`, `Kabul`, `NATO`. None if it is unknown."""
    return _spellings().get(word.lower())


def is_common_word(word: str) -> bool:
    """Tell whether a word is mostly written in small letters, and so is no name."""
    return (usual_spelling(word) or "").islower()


@cache
def _spellings() -> dict[str, str]:
    words = pq.ParquetFile(SPELLINGS_FILE).read(use_threads=False)["word"].to_pylist()
    return dict(zip(map(str.lower, words), words))
