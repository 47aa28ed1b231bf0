"""Finer words and surer sentences than Stanza's tokenizer gives, from the text alone.

People annotate `tumour` in `anti-tumour`, and `88` in `Pulse:88`. The pieces are made before tagging, so that each gets
its own lemma and its own place in the tree.
"""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

# Abbreviations that do not end a sentence, and those that do not if a number or a small letter follows.
_NEVER_LAST = {
    "approx", "appr", "ca", "cf", "dr", "e.g", "gen", "gov", "i.e", "incl", "lt", "mr", "mrs", "ms", "mt", "prof",
    "rep", "rev", "sen", "sgt", "viz", "vs",
}  # fmt: skip
_SELDOM_LAST = {
    "al", "aq", "art", "avg", "cat", "conc", "eq", "est", "etc", "fig", "figs", "hr", "hrs", "max", "min", "mins", "no",
    "nos", "pp", "ref", "resp", "sec", "secs", "sp", "spp", "tab", "temp", "vol", "wt", "jan", "feb", "apr", "aug",
    "sep", "sept", "oct", "nov", "dec", "co", "corp", "inc", "ltd", "jr", "sr", "st",
}  # fmt: skip
_ADDRESS = re.compile(r"\w+://|www\.|\S+@\S+\.\w")
_INITIALS = re.compile(r"(?:[^\W\d]\.){2,}|[A-Z]\.")
_CUT = re.compile(
    r"""
      ( [-–—]+ | [/\\+*=×;|()\[\]{}<>~] | (?<!\d)[:,] | [:,](?!\d) )  # a mark of its own, but not in 10:30 or 1,000
    | (?<=[^\W\d]{2}) (\.) (?=[A-Z])                                  # a stop that lacks its space
    | (?<=[a-z]{4}) (?=\d)                                            # a word that has run into a number
    """,
    re.VERBOSE,
)
_NUMBER_WITH_UNIT = re.compile(r"([\d.,]*\d)(?!(?:st|nd|rd|th|s)$)([a-zµμ][^\W\d]*)")
_CONTINUING_MARKS = frozenset("+/,(&=")


class Word(NamedTuple):
    """A word, and its offsets in the readable text."""

    text: str
    start: int
    end: int


def refined(sentences: Iterable[list[Word]], text: str) -> Iterator[list[Word]]:
    """Join the tokenizer's sentences across false breaks, and cut their words into finer pieces."""
    for words in _joined(sentences, text):
        yield [piece for word in words for piece in _pieces(word, is_last=word is words[-1])]


def _joined(sentences: Iterable[list[Word]], text: str) -> Iterator[list[Word]]:
    current: list[Word] = []
    for words in filter(None, sentences):
        if current and not _runs_on(current[-1], words[0], text):
            yield current
            current = []
        current += words
    if current:
        yield current


def _runs_on(last: Word, following: Word, text: str) -> bool:
    gap = text[last.end : following.start]
    if "\n" in gap:
        return False
    if not last.text.endswith("."):
        is_mid_phrase = last.text[-1].isalnum() and (not gap or following.text.islower())
        return is_mid_phrase or last.text in _CONTINUING_MARKS
    before = re.search(r"([^\W\d]+(?:\.[^\W\d]+)*) ?\.$", text[max(0, last.end - 12) : last.end])
    stem, first = before[1] if before else "", following.text[0]
    if stem.lower() in _NEVER_LAST and not stem.isupper() and stem != "ms":  # CA is a state, and ms a unit
        return True
    if stem.lower() in _SELDOM_LAST:
        return first.isdigit() or first.islower()
    return (len(stem) == 1 and first.islower()) or (not gap and first.isdigit())


def _pieces(word: Word, is_last: bool) -> Iterator[Word]:
    body = word.text
    if _ADDRESS.match(body) or not any(map(str.isalnum, body)):
        yield word
        return
    stem = body.lower().removesuffix(".")
    # A unit, as in "5 min. at", is usually annotated without its stop, and a name, as in "Acme Inc.", with it.
    is_abbreviation = _INITIALS.fullmatch(body) or stem in _NEVER_LAST or (stem in _SELDOM_LAST and body[0].isupper())
    if body.endswith(".") and (is_last or not is_abbreviation):
        body = body.rstrip(".")
    start = word.start
    for part in filter(None, [*_CUT.split(body), word.text[len(body) :]]):
        with_unit = _NUMBER_WITH_UNIT.fullmatch(part)
        for piece in with_unit.groups() if with_unit else (part,):
            yield Word(piece, start, start + len(piece))
            start += len(piece)
