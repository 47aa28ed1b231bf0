"""When one mention's words may stand for another's in a table: only as a fuller name of the very same thing."""

import re
from collections.abc import Iterable
from itertools import islice

from pipeline.english.abbreviations import is_short_for

_DETERMINERS = ("a", "an", "the", "this", "that", "these", "those")
_PRONOUNS = {
    "i", "me", "my", "we", "us", "our", "you", "your", "he", "him", "his", "she", "her", "it", "its", "they", "them",
    "their", "himself", "herself", "itself", "themselves", "who", "whom", "whose", "which", "this", "that", "these",
    "those",
}  # fmt: skip
_NUMBER_WORDS = {
    "no", "zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve",
    "thirteen", "fourteen", "fifteen", "sixteen", "seventeen", "eighteen", "nineteen", "twenty", "thirty", "forty",
    "fifty", "sixty", "seventy", "eighty", "ninety", "hundred", "thousand", "million", "billion", "trillion", "dozen",
    "half", "both", "several", "many", "few",
}  # fmt: skip
_MOST_NAMES = 30  # of one entity. Later ones are not considered, so that a huge cluster costs linear time.
_NAME_PARTICLES = ("of", "for", "the", "&", "al", "bin", "da", "de", "del", "der", "la", "van", "von")
_NUMBER_OR_WORD = re.compile(r"\d+(?:[.,]\d+)*|[^\W\d]+")


def is_pronoun(text: str) -> bool:
    """Tell whether the text is one pronoun. `US` and `WHO` are names."""
    return text.lower() in _PRONOUNS and not (text.isupper() and len(text) > 1)


def without_determiner(text: str) -> list[str]:
    """Return the text's words, without an article or a demonstrative at its start."""
    first, *rest = text.split() or [text]
    return rest if rest and first.lower() in _DETERMINERS else [first, *rest]


def numbers_in(text: str) -> list[str]:
    """Return the text's numbers, in figures or in words, and its words of quantity."""
    pieces = (piece for piece in _NUMBER_OR_WORD.findall(text) if piece != "NO")
    return [piece for piece in map(str.lower, pieces) if piece[0].isdigit() or piece.removesuffix("s") in _NUMBER_WORDS]


def fuller_name(text: str, coreferent: Iterable[str]) -> str:
    """Return the fullest of the coreferent texts that names the very same thing as `text`, or else `text` itself.

    "Berg" becomes "Anna Berg", "the bank" becomes "Acme", and "NO" becomes "nitric oxide". Clusters can be wrong, so
    no number or name may change, and two names that contradict each other are both passed over.
    """
    numbers = numbers_in(text)
    others = [other for other in islice(coreferent, _MOST_NAMES) if numbers_in(other) == numbers]
    names = [other for other in others if _is_name(other) and _adds_to(other, text)]
    agreed = [name for name in names if all(_holds(name, other) or _holds(other, name) for other in names)]
    name = max(agreed, key=lambda name: len(without_determiner(name)), default=text)
    return next((other for other in others if is_short_for(name, other)), name)


def _is_name(text: str) -> bool:
    """Tell whether the text is one proper name and nothing more, unlike "Smith and Jones" or "Paris, Texas"."""
    words = without_determiner(text)
    is_capitalised = all(word[:1].isupper() or word in _NAME_PARTICLES for word in words)
    return is_capitalised and not is_pronoun(text) and not re.search(r"[,;(]|['’]s\b", text)


def _adds_to(name: str, text: str) -> bool:
    words = without_determiner(text)
    is_description = not any(letter.isupper() for word in words for letter in word)
    return not _holds(text, name) and (is_description or _holds(name, text))


def _holds(name: str, part: str) -> bool:
    return set(without_determiner(part.casefold())) <= set(without_determiner(name.casefold()))
