"""Regular inflection, by spelling alone. It serves rare words, to which the parser gives wrong lemmas."""

import re
from collections.abc import Iterator
from functools import lru_cache

_INFLECTED = re.compile(r"(.*[aeiouy].*?)(ed|ing)")
_MUST_DOUBLE = re.compile(r"[^aeiou]*[aeiou][^aeiouwxy]")  # one syllable: "hop" gives "hopped", and never "hoped"
_TAKES_ES = ("s", "x", "z", "ch", "sh", "o")
_SHORTEST = 3


@lru_cache(maxsize=50_000)
def base_forms(word: str) -> frozenset[str]:
    """Return the word in small letters, and each spelling of which it could be the plural, past or participle.

    Two words are forms of one if these overlap. Some of the spellings are no words, and then match nothing.
    """
    word = word.lower()
    return frozenset({word, *(base for base in _without_ending(word) if len(base) >= _SHORTEST)})


def stem(word: str) -> str:
    """Return one key for all regular forms of a word, to count them by. Like words, as "file" and "fill", share it."""
    return re.sub(r"(.)\1$", r"\1", min(sorted(base_forms(word)), key=len).rstrip("eiy"))


def _without_ending(word: str) -> Iterator[str]:
    if word.endswith(("ies", "ied")):
        yield f"{word[:-3]}y"
    if word.endswith("s") and not word.endswith("ss"):
        yield word[:-1]
        if word.endswith("es") and word[:-2].endswith(_TAKES_ES):
            yield word[:-2]
    elif match := _INFLECTED.fullmatch(word):
        rest = match[1]
        if not _MUST_DOUBLE.fullmatch(rest):
            yield rest
        if len(rest) > 2 or not rest.endswith("e"):  # "feed" and "seed" have no ending
            yield f"{rest}e"
        if rest[-2:] in (2 * rest[-1], "ck"):  # "banned", "trafficked"
            yield rest[:-1]
