"""Mending the words that typesetting or wrapping broke at the end of a line."""

import re
import unicodedata
from functools import cache
from pathlib import Path

import pyarrow.parquet as pq

SOFT_HYPHEN = "\xad"
WORDS_FILE = Path(__file__).parent / "data" / "words.parquet"  # the compact parser's vocabulary, commonest first
_COMMON_WORDS = 10_000
_LIGATURES = {code: unicodedata.normalize("NFKC", chr(code)) for code in range(0xFB00, 0xFB07)}
_BROKEN = re.compile(r"(?<![^\W_])([^\W_]+)([-\u2010\xad])([^\S\r\n]*(?:\r*\n|\r)[^\S\r\n]*)(?=([^\W_]+))")


def without_ligatures(text: str) -> str:
    """Replace each typographic ligature, such as that of "fi", by its letters."""
    return text.translate(_LIGATURES)


def mark_breaks(text: str) -> str:
    """Return the text at the same length, with a soft hyphen in place of each character that only breaks a word."""
    return _BROKEN.sub(_marked, text)


def mended(text: str) -> str:
    """Return the text on one line, without ligatures and with its broken words joined: "kil-\\nled" is "killed"."""
    return " ".join(without_ligatures(mark_breaks(text)).replace(SOFT_HYPHEN, "").split())


def _marked(match: re.Match[str]) -> str:
    first, hyphen, gap, second = match.groups()
    start, rest = without_ligatures(first).lower(), without_ligatures(second).lower()
    is_one_word = hyphen == SOFT_HYPHEN or start + rest in word_ranks()
    if not is_one_word and rest in ("and", "or"):  # as in "pre- and post-war"
        return match[0]
    may_be_one_word = first.isalpha() and second.isalpha() and second[0].islower()
    is_compound = not may_be_one_word or (_is_common(start) and _is_common(rest))
    return first + (hyphen if is_compound and not is_one_word else SOFT_HYPHEN) + SOFT_HYPHEN * len(gap)


def _is_common(word: str) -> bool:
    return len(word) > 2 and word_ranks().get(word, _COMMON_WORDS) < _COMMON_WORDS


@cache
def word_ranks() -> dict[str, int]:
    """Return each English word's rank by frequency, from 0."""
    words = pq.ParquetFile(WORDS_FILE).read(use_threads=False)["word"].to_pylist()
    return {word: rank for rank, word in enumerate(words) if word.isalpha()}
