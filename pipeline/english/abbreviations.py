"""Names that a text declares to be the same, as in "nitric oxide (NO)" or "NO (nitric oxide)"."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence

from pipeline.documents import collapse

# These stand before a name, so no sentence ends after their stop.
TITLES = (
    "Adm", "Amb", "Atty", "Brig", "Capt", "Cmdr", "Col", "Cpl", "Det", "Dr", "Fr", "Gen", "Gov", "Hon", "Insp", "Lt",
    "Maj", "Messrs", "Mr", "Mrs", "Ms", "Pres", "Prof", "Pvt", "Rep", "Reps", "Rev", "Sen", "Sens", "Sgt", "Supt",
)  # fmt: skip
_IN_BRACKETS = re.compile(r"\s*\(\s*([^(),;]{2,100})[),;]")
_MOST_LETTERS = 10


def declared_pairs(text: str, spans: Sequence[tuple[int, int]]) -> Iterator[tuple[int, int]]:
    """Yield pairs of indices into `spans`: one that has its other name in brackets, and each that is that name."""
    named = defaultdict(list)
    for index, (start, end) in enumerate(spans):
        named[_bare(text[start:end])].append(index)
    for index, (start, end) in enumerate(spans):
        if text.endswith(")", start, end) and (opening := text.rfind("(", start, end)) > start:
            end = opening
        if brackets := _IN_BRACKETS.match(text, end):
            name, other_name = _bare(text[start:end]), _bare(brackets[1])
            if is_short_for(name, other_name) or is_short_for(other_name, name):
                yield from ((index, other) for other in named.pop(other_name, ()))


def is_short_for(short: str, long: str) -> bool:
    """Tell whether `short` abbreviates `long`: same first letter, all letters in order (Schwartz and Hearst 2003)."""
    short, long = _bare(short), _bare(long).lower()
    letters = [letter for letter in short if letter.isalnum()]
    is_a_plain_word = all(letter.islower() for letter in letters[1:])
    if is_a_plain_word or len(letters) > _MOST_LETTERS or len(long) <= len(short):
        return False
    rest = iter(long)
    return long.startswith(letters[0].lower()) and all(letter.lower() in rest for letter in letters)


def _bare(name: str) -> str:
    return collapse(name).removeprefix("the ").removeprefix("The ")
