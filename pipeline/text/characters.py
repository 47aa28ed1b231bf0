"""Characters that were garbled on their way, or that nobody sees."""

import re
from collections.abc import Iterator

from pipeline.english.hyphenation import word_ranks
from pipeline.text.edits import Edit, replacing

# UTF-8 that was decoded as Windows-1252, Latin-1 or Mac Roman begins like this.
_MAY_BE_MOJIBAKE = re.compile(r"(?:[Â-Äâ-ãïð√¬]|Å(?![²³])|‚(?=Ä))[^\x00-\x7f]{1,30}|(?<![A-Z])Â(?= )")
# The last byte of these is no letter in Windows-1252, and is often lost.
_CUT_SHORT = {"â€": "”", "â€\ufffd": "”", "Â": " "}
_INVISIBLE = re.compile(
    "[\u034f\u061c\u180e\u200b-\u200f\u202a-\u202e\u2060-\u206f\ufe00-\ufe0e\ufeff\U000e0000-\U000e007f]+"
)
_WORD_END, _WORD_START = re.compile(r"[^\W_]*$"), re.compile(r"[^\W_]*")
_AUXILIARY = "did|does|do|is|are|was|were|has|have|had|would|could|should|must|need|ai|ca|wo"
_ODD_NEGATION = re.compile(
    rf"\b(?:{_AUXILIARY})(n(?:[^\w\s',.;:/-]{{0,3}}|''| '|' | )t)\b(?<!wont(?= to\b))(?![.-]\w)", re.I
)
_ODD_APOSTROPHE = re.compile(r"[´`ʼʻ′＇‛\ufffd](?<=\w.)(?=(?i:s|t|re|ve|ll|d|m)(?![^\W_]))")


def mojibake_edits(text: str) -> Iterator[Edit]:
    """Yield the edits that restore characters which were decoded with a wrong encoding, as in `didnâ€™t`."""
    for match in _MAY_BE_MOJIBAKE.finditer(text):
        import ftfy  # few texts need it

        yield Edit(*match.span(), _CUT_SHORT.get(match[0]) or ftfy.fix_encoding(match[0]))


def invisible_edits(text: str) -> Iterator[Edit]:
    """Yield the edits that remove direction marks, joiners and the like. Between two words they become a space."""
    for match in _INVISIBLE.finditer(text):
        start, end = match.span()
        before = _WORD_END.findall(text[max(start - 30, 0) : start])[0].lower()
        after = _WORD_START.findall(text[end : end + 30])[0].lower()
        words = word_ranks() if before and after else {}
        is_space = before in words and after in words and before + after not in words
        yield Edit(start, end, " " * is_space)


def apostrophe_edits(text: str) -> Iterator[Edit]:
    """Yield the edits that turn the accents and other marks that stand for an apostrophe into one."""
    return replacing(_ODD_APOSTROPHE, text, "'")


def negation_edits(text: str) -> Iterator[Edit]:
    """Yield the edits that spell a negation whose apostrophe is missing or misplaced as `n't`."""
    for match in _ODD_NEGATION.finditer(text):
        start, end = match.span(1)
        yield Edit(start, start + 1, text[start] + "'")
        yield Edit(start + 1, end - 1, "")
