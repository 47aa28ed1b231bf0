"""How many people a phrase names."""

import re
from typing import NamedTuple

from pipeline.english.spellings import is_common_word
from pipeline.values.numbers import numbers_of

_MOST_PEOPLE = 10**12
_NOBODY = re.compile(r"(?:nobody|none|no(?! (?:fewer|less|more) than))\b(?!\.)", re.IGNORECASE)
_ONE_PERSON = {
    "he",
    "him",
    "his",
    "she",
    "her",
    "himself",
    "herself",
    "i",
    "me",
    "my",
    "another",
    "someone",
    "somebody",
}
# After a number, these make it an age, a share, a rank or a part of a name.
_NO_COUNT = re.compile(
    r"[ -]{0,3}(?:year|month|week|day)s?\b|-(?!member|strong|man\b|person)|\w|\s?%| per ?cent| (?:third|quarter)s?\b"
)
_VAGUE = re.compile(
    r"(?i)\b(?:several|few|many|some|multiple|tens|dozens|scores|hundreds|thousands|millions|any|all|most|each|every)\b"
)
_AFTER_HEAD = re.compile(r",| \(| (?:of|from|in|at|with|on|aged|for|who) ")
_SEVERAL = {
    "people", "men", "women", "children", "police", "personnel", "staff", "crew", "family", "couple", "group", "crowd",
    "number", "population", "team", "public", "youth", "clergy", "community", "majority", "rest", "half", "pair",
    "dead", "injured", "wounded", "missing", "elderly", "other", "life", "toll", "gang", "unit", "force", "army",
    "military", "workforce", "handful", "total", "lot", "score", "cattle", "livestock", "convoy", "patrol", "squad",
    "band", "trio", "board", "government", "cabinet", "side", "they", "them", "their", "we", "us", "our", "you", "it",
    "its", "those", "these", "both", "more", "anyone", "anybody", "everyone", "everybody", "who", "that", "this",
    "which",
}  # fmt: skip


class Count(NamedTuple):
    """A number of people."""

    people: int
    qualifier: str | None = None


def count_of(phrase: str, may_be_one_person: bool = True) -> Count | None:
    """Return the number that a phrase states, or 1 if it is a person's name or a singular. None if it has none."""
    return stated_count(phrase) or (Count(1) if may_be_one_person and _is_singular(phrase) else None)


def stated_count(phrase: str) -> Count | None:
    """Return the number of people that a phrase gives in figures or in words, "nobody" included."""
    if _NOBODY.match(phrase):
        return Count(0)
    for number in numbers_of(phrase):
        before, after = phrase[: number.start], phrase[number.end :]
        # "Flight 17", "Anna Berg, 34", and "the 2019 winner"
        is_label = (
            re.search(r"(?:[A-Za-z]-?|,? aged?|(?i:father|mother|dad|m[ou]m) of |, |(?<= )[A-Z]\w+ |\()$", before)
            and not number.qualifier
        )
        is_year = re.fullmatch(r"(?:19|20)\d\d", phrase[number.start : number.end]) and before.lower() == "the "
        if (
            isinstance(number.value, int)
            and number.value <= _MOST_PEOPLE
            and not (is_label or is_year or _NO_COUNT.match(after))
        ):
            is_vague = _VAGUE.search(before) and (not number.qualifier and before.lower() != "all ")
            return None if is_vague else Count(number.value, number.qualifier)
    return None


def _is_singular(phrase: str) -> bool:
    words = re.findall(r"[^\W_][\w'’-]*", _AFTER_HEAD.split(phrase, maxsplit=1)[0])
    if (
        not words
        or _VAGUE.search(phrase)
        or re.search(r"%|\band (?!(?:[A-Z]+ )?[a-z]+ [A-Z])|per ?cent", phrase)
        or words[-1].isdigit()
    ):
        return False
    *earlier, head = words
    head = re.sub(r"['’]s?$", "", head)
    if head.lower() in _ONE_PERSON:
        return True
    if head.lower() in _SEVERAL or (head.islower() and head.endswith(("men", "people"))) or head.endswith("ese"):
        return words[0].lower() in ("a", "an") and head.endswith("ese")
    if not head.endswith("s") or head.endswith("ss") or words[0].lower() in ("a", "an"):
        return True
    # "Tom Phillips" is one person, and "Alawite Muslims" are several.
    is_after_name = bool(earlier) and earlier[-1].istitle() and not is_common_word(earlier[-1])
    return (
        head.istitle()
        and is_after_name
        and not head.endswith(("ans", "ims", "ists", "ites", "Kurds", "Jews"))
        and not is_common_word(head)
    )
