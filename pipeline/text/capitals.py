"""Reading title case and capitals as sentence case, which is what the parser and the models know."""

import re
from collections.abc import Iterator

from pipeline.english.spellings import FUNCTION_WORDS, is_common_word, usual_spelling

_SENTENCE_END = re.compile(r"(\n+|(?<=\w\w\w\w[.!?]) )")
_WORD = re.compile(r"[^\W\d_]+(?:'[^\W\d_]+)?")
_SMALL_WORD = re.compile(r"(?<!\S)[a-z][\w']*")
_INNER_CAPITAL = re.compile(r"(?<=[a-z,] )[A-Z][a-z]+")
_MAY_STAY_SMALL = FUNCTION_WORDS | {"is", "are", "be", "up", "off", "out", "if", "so", "de", "al", "bin", "van", "von"}
# After a name, these are mostly its last word.
NAME_ENDINGS = {
    "airlines", "airways", "bank", "bay", "city", "college", "corp", "corporation", "county", "energy", "foods",
    "group", "holdings", "inc", "industries", "institute", "island", "islands", "motors", "nations", "party", "river",
    "states", "street", "systems", "technologies", "times", "union", "university", "valley",
}  # fmt: skip
_NAME_STARTS = {"new", "north", "south", "east", "west", "united", "mount", "lake", "port", "fort", "saint", "prince"}
_BEFORE_MONTH = re.compile(r"(?:\d|\b(?:in|on|of|by|last|next|since|until|early|late)) $", re.IGNORECASE)
_DAY = re.compile(r" \d")
_KEEPS_CAPITAL = re.compile(r"(?<=\w\w[.!?] )|\w\.\w|\w\. |(?<=\w\.)\w\b")  # it starts a sentence, or is an initial
_FEWEST_WORDS = 2


def in_sentence_case(text: str) -> str:
    """Return the text, at the same length, with each sentence that is in title case or capitals in sentence case."""
    sentences = _SENTENCE_END.split(text)
    if not (recased := {number for number, sentence in enumerate(sentences) if _is_capitalised(sentence)}):
        return text
    prose = "\n".join(sentence for number, sentence in enumerate(sentences) if number not in recased)
    names = set(map(str.lower, _INNER_CAPITAL.findall(prose))) - set(_SMALL_WORD.findall(prose)) - FUNCTION_WORDS
    return "".join(
        "".join(_recased(sentence, names)) if number in recased else sentence
        for number, sentence in enumerate(sentences)
    )


def _is_capitalised(sentence: str) -> bool:
    """Tell whether every word that title case would capitalise has a capital."""
    if any(word[0] not in _MAY_STAY_SMALL and word[0].islower() for word in _SMALL_WORD.finditer(sentence)):
        return False
    return sum(len(word) > 1 and word[0].isupper() for word in _WORD.findall(sentence)) >= _FEWEST_WORDS


def _recased(sentence: str, names: set[str]) -> Iterator[str]:
    """Yield a sentence's pieces in sentence case. `names` are words that the rest of the text capitalises."""
    words = list(_WORD.finditer(sentence))
    is_in_capitals = sum(word[0].isupper() for word in words) > 0.8 * len(words)
    stems = [word[0].partition("'")[0].lower() for word in words]
    done, follows_name = 0, False
    for word, stem, following in zip(words, stems, [*stems[1:], "the"]):
        start, end = word.span()
        is_name = (
            stem in names
            or (stem in NAME_ENDINGS and follows_name)
            or (stem in _NAME_STARTS and (following in NAME_ENDINGS or not is_common_word(following)))
        )
        spelling = _spelling(word[0], is_name, is_in_capitals)
        if stem in ("may", "march"):
            is_month = _BEFORE_MONTH.search(sentence[max(start - 9, 0) : start]) or _DAY.match(sentence, end)
            spelling = stem.capitalize() if is_month else stem
        elif sentence[start - 1 : start].isdigit() and stem in ("st", "nd", "rd", "th", "s"):
            spelling = stem
        follows_name = spelling[0].isupper()
        if not done or _KEEPS_CAPITAL.match(sentence, start):
            spelling = word[0][0] + spelling[1:]
        yield sentence[done:start] + (spelling if len(spelling) == end - start else word[0])
        done = end
    yield sentence[done:]


def _spelling(word: str, is_name: bool, is_in_capitals: bool) -> str:
    """Return one word of a capitalised sentence as sentence case would spell it."""
    stem, apostrophe, ending = word.partition("'")
    usual = usual_spelling(stem)
    is_acronym = stem.isupper() and 1 < len(stem) <= 4 and not is_in_capitals
    if word.islower() or is_acronym or stem == "I":
        return word
    if ending.lower() == "t" or (usual and usual.islower() and not is_name):
        return word.lower()
    if not stem.isupper():
        return word
    spelling = usual if usual and not usual.islower() else stem.capitalize() if is_in_capitals or usual else stem
    return spelling + apostrophe + (ending.lower() if len(ending) <= 2 else ending.capitalize())
