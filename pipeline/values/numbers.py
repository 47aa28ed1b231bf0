"""Numbers in figures or in words, with the words that say how exact they are."""

import re
from collections.abc import Iterator
from decimal import Decimal
from typing import NamedTuple

from text_to_num import text2num

AT_LEAST, MORE_THAN, ABOUT, AT_MOST = "at least", "more than", "about", "at most"
_QUALIFIERS = {
    AT_LEAST: "at least|no (?:fewer|less) than|upwards? of|a minimum of",
    AT_MOST: "at most|no more than|up to|as (?:many|much) as|(?:fewer|less) than|under",
    MORE_THAN: "more than|over|in excess of|above",
    ABOUT: "about|around|nearly|almost|approximately|roughly|some|an estimated|close to|~",
}
_SCALES = {
    "dozen": 12, "hundred": 100, "k": 10**3, "thousand": 10**3, "lakh": 10**5, "m": 10**6, "mn": 10**6, "mln": 10**6,
    "million": 10**6, "crore": 10**7, "b": 10**9, "bn": 10**9, "bln": 10**9, "billion": 10**9, "tn": 10**12,
    "trn": 10**12, "trillion": 10**12,
}  # fmt: skip
_SMALL = (
    "zero|one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|(?:thir|four|fif|six|seven|eigh|nine)teen"
    "|(?:twen|thir|for|fif|six|seven|eigh|nine)ty"
)
_LARGE = "hundred|thousand|million|billion"
_SCALE = "|".join(sorted(_SCALES, key=len, reverse=True))
_NUMBER = re.compile(
    rf"""(?: (?<![\d.,]) (?P<figures> (?: \d{{1,3}} (?:[, ]\d{{3}}(?!\d)|,\d\d(?=,\d)){{1,5}} | \d{{1,15}} )
                                      (?:\.\d{{1,6}})? ) (?![.,]?\d)
           | \b(?P<words> (?:{_SMALL}) (?:(?:[ -]|(?<=hundred)[ ]and[ ])(?:{_SMALL}|{_LARGE})){{0,12}} )\b
           | \b(?P<half> half[ ] )? (?:an?|another) (?=[ ](?:dozen|{_LARGE})\b) )
         (?P<scales> (?:[ -]?(?:{_SCALE})\b){{0,2}} )""",
    re.VERBOSE | re.IGNORECASE,
)
_RANGE = re.compile(r" ?(?:to|and|or|[-–]) ?[^\s\d]{0,4}")


class Number(NamedTuple):
    """A number where it stands in a text. Of a range it is the lower end."""

    start: int
    end: int
    value: int | float
    qualifier: str | None


def numbers_of(text: str) -> Iterator[Number]:
    """Yield a text's numbers, from left to right."""
    matches = [match for match in _NUMBER.finditer(text) if _value(match) is not None]
    while matches:
        match = matches.pop(0)
        value, end, qualifier = _value(match) or Decimal(0), match.end(), _qualifier(text[: match.start()])
        scale = _scale(match)
        if matches and _RANGE.fullmatch(text, end, matches[0].start()) and _is_range(text, match, matches[0]):
            upper = matches.pop(0)
            scale, end, qualifier = scale if match["scales"] else _scale(upper), upper.end(), AT_LEAST
        value *= scale
        yield Number(match.start(), end, int(value) if value == int(value) else float(value), qualifier)


def _is_range(text: str, lower: re.Match[str], upper: re.Match[str]) -> bool:
    return "and" not in text[lower.end() : upper.start()] or "between" in text[: lower.start()].lower()


def _value(match: re.Match[str]) -> Decimal | None:
    if match["figures"]:
        return Decimal(re.sub("[, ]", "", match["figures"]))
    if not match["words"]:
        return Decimal("0.5" if match["half"] else 1)
    try:
        return Decimal(text2num(match["words"].lower(), "en"))
    except ValueError:  # such as "two three"
        return None


def _scale(match: re.Match[str]) -> int:
    scale = 1
    for word in re.findall(r"[a-z]+", match["scales"].lower()):
        scale *= _SCALES.get(word, 1)
    return scale


def _qualifier(before: str) -> str | None:
    """Return the qualifier that ends the text before a number. A currency or "another" may lie in between."""
    pattern = r"(?<!\w)(?:{}) ?(?:another |\S{{1,5}} ?)?$"
    return next(
        (name for name, words in _QUALIFIERS.items() if re.search(pattern.format(words), before[-40:].lower())), None
    )
