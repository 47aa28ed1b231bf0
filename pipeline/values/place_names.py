"""Finding the gazetteer's names in a phrase or a text."""

import re
from collections.abc import Callable, Iterator
from typing import NamedTuple

from pipeline.english.spellings import FUNCTION_WORDS, is_common_word
from pipeline.values.gazetteer import ABBREVIATION, ADJECTIVE, AREA_WORDS, Place, begins_a_name, name_key, places_named

_WORD = re.compile(r"(?:[^\W\d_]\.){2,}|(?!(?<=\w['’])s\b)[^\W\d_](?:[^\W\d_]|[\u0300-\u036f]|['’‘](?!s\b)(?=\w))*|&")
_JOINS_WORDS = re.compile(r"\.?[ \xa0]|-|['’]s ")
_SHORTEST_FULL_WORD = 5  # letters. A stop after a word this long ends a sentence.
# Beside a name, these say which part of it is meant, or what it is.
_QUALIFIERS = {
    *(side + ending for side in ("north", "south", "east", "west") for ending in ("", "ern")),
    *(half + side + ending for half in ("north", "south") for side in ("east", "west") for ending in ("", "ern")),
    "central", "greater", "downtown", "city", "town", "township", "village", "island", "islands", "peninsula", "area",
    "the", *AREA_WORDS, *FUNCTION_WORDS,
}  # fmt: skip
_FEATURES = {"street", "road", "avenue", "highway", "park", "beach", "river", "lake", "hill", "airport", "university"}


class Name(NamedTuple):
    """A name of the gazetteer where it stands in a text."""

    start: int
    end: int
    places: tuple[tuple[Place, str], ...]  # that it may mean, each with the kind of this name
    is_part: bool  # it begins a longer name, as in "Belmont University"
    is_area: bool  # it stands beside a word such as "province"


def names_in(text: str, is_a_place: bool = False) -> Iterator[Name]:
    """Yield the longest names that begin with a capital, from left to right.

    Unless the text `is_a_place`, ordinary words such as "Police" are passed over, though towns have those names.
    """
    words, at = list(_WORD.finditer(text)), 0

    def are_joined(second: int) -> bool:
        """Tell whether a word may belong to one name with the word before it."""
        if not 0 < second < len(words):
            return False
        gap = _JOINS_WORDS.fullmatch(text, words[second - 1].end(), words[second].start())
        return bool(gap) and not (
            text[words[second - 1].end()] == "." and len(words[second - 1][0]) >= _SHORTEST_FULL_WORD
        )

    def extends_name(word: int) -> bool:
        return words[word][0][0].isupper() and words[word][0].lower() not in _QUALIFIERS

    while at < len(words):
        stop, places = _longest_name(text, words, at, are_joined) if _may_begin(text, words[at]) else (0, ())
        start, end = words[at].start(), words[stop - 1].end()
        may_be_short = text[max(start - 2, 0) : start] == ", " or (is_a_place and len(words) == 1)
        if places and not (may_be_short and words[at][0] != "Mount"):
            places = tuple(place for place in places if place[1] != ABBREVIATION)
        is_abbreviation = any(kind == ABBREVIATION for _, kind in places) and (
            text[start:end].isupper() or text[end : end + 1] == "."
        )
        is_ordinary = stop == at + 1 and not is_abbreviation and _is_ordinary(words[at][0], is_a_place, len(words))
        if not places or is_ordinary:
            at += 1
            continue
        has_space_before = are_joined(at) and text[words[at - 1].end()] == " "
        has_space_after = are_joined(stop) and text[end] == " "
        is_end_of_name = has_space_before and extends_name(at - 1) and not _is_adjective(words[at - 1][0])
        is_part = has_space_after and extends_name(stop)
        before = words[at - 2][0] if at > 1 and words[at - 1][0] == "of" else ""
        beside = (before, words[stop][0].removesuffix("s") if has_space_after else "")
        if not is_end_of_name:  # "Mount Bolton" and "Michael Jordan" are not where those places are
            yield Name(start, end, places, is_part, any(word.lower() in AREA_WORDS for word in beside))
        at = stop


def _is_adjective(word: str) -> bool:
    return any(kind == ADJECTIVE for _, kind in places_named(name_key(word)))


def _may_begin(text: str, word: re.Match[str]) -> bool:
    return (word[0][0].isupper() and word[0].lower() != "the") or (
        word[0] in ("al", "el") and text.startswith("-", word.end())
    )


def _is_ordinary(word: str, is_a_place: bool, words: int) -> bool:
    if word.isupper() and len(word.replace(".", "")) <= 3:  # `US` is no pronoun
        return word.lower() in FUNCTION_WORDS
    return (words > 1 and (word.lower() in _QUALIFIERS or word.lower() in _FEATURES)) or (
        not is_a_place and is_common_word(word)
    )


def _longest_name(
    text: str, words: list[re.Match[str]], first: int, are_joined: Callable[[int], bool]
) -> tuple[int, tuple[tuple[Place, str], ...]]:
    """Return the end, in words, of the longest name from this word on, and its places."""
    longest: tuple[int, tuple[tuple[Place, str], ...]] = (0, ())
    for last in range(first, len(words)):
        key = name_key(text[words[first].start() : words[last].end()])
        if (last == first or not words[last][0].islower() or text[words[last].start() - 1] == "-") and (
            places := places_named(key)
        ):
            longest = (last + 1, places)
        if not (are_joined(last + 1) and (text[words[last].end()] in "'’" or begins_a_name(key))):
            break
    return longest
