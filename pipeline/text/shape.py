"""Where the shape of a text ends a sentence: headlines, bylines, list items, datelines and what trails a title."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise
from statistics import median
from typing import NamedTuple

from pipeline.english.abbreviations import TITLES
from pipeline.english.spellings import FUNCTION_WORDS, is_common_word
from pipeline.text.edits import BREAK, Edit, EditedText

LINE_END = re.compile(r"\r*\n|\r|\u2028")
_WIDEST_WRAPPING = 135  # characters
_FULL_SHARE = 0.85  # of the usual width. Proportional type and wrapping by hand are ragged.
_BULLET = re.compile(r"\s*[•◦▪▫‣⁃●○■□►▶➢➤✓✔·\uf0b7\uf0a7]\s*")
_MARKER = re.compile(r"\s*(?:[-–—+*]|\(?\d{1,2}[.)]|\(?[a-z]\))\s+(?=\S)")  # prose may wrap just before these
_FIRST_WORDS = re.compile(r"([^\W_]*)\S*(?:\s+(\S))?")  # a line's first word, and the first letter of its second
_OPENERS = FUNCTION_WORDS | {"he", "she", "it", "they", "we", "this", "there", "these", "his", "her", "when"}
_ABBREVIATION = re.compile(rf"\b(?:{'|'.join(TITLES)}|[A-Z])\.$")
_TITLE = re.compile(rf"\b(?:{'|'.join(TITLES)})\.(?= [A-Z])")

_NAME = r"(?:[A-ZÀ-Þ\d][\w.'&/-]{0,30}+|of|de|del|al|el|la|es|and|the)"
_AGENCY = r"\([A-Z][^()\n]{1,40}\)"
_DATE = rf"{_NAME}(?:,?[ ]{_NAME}){{0,3}}"
_DATELINE = re.compile(
    rf"""(?P<place> {_AGENCY} | (?!(?:The|An?)[ ](?!Hague)) (?=[A-ZÀ-Þ]) {_NAME} (?:,?[ ]{_NAME}){{0,9}}
                    (?:[ ]?{_AGENCY} (?:,[ ]{_DATE})? )? )
         (?P<mark> [ ]?(?:—|--)[-–—]?[ ]? | [ ][-–][ ]? | –[ ] | :[ ](?!\d) | (?<=\))[-–]?[ ]? )
         (?=["']?[A-Z\d])""",
    re.VERBOSE,
)
_SECOND_DASH = re.compile(r"[^.!?]{1,150}?(?:[–—]|--| - )")
_PUBLISHER = rf"(?:{_NAME}(?: {_NAME}| &){{0,6}}|[a-z][\w-]{{1,30}}(?:\.[a-z]{{2,6}}){{1,2}})"
_SUFFIX = re.compile(rf"( (?:[-–—|·»]|--|::) )(?!\d+$){_PUBLISHER}(?<!\.)$")
_LONGEST_TITLE = 300  # characters
_TAG_OR_LINK = re.compile(r"#\w*[^\W\d]\w*|https?://\S+|pic\.twitter\.com/\S+")
_HASH = re.compile(r"#(?<!\S#)(?=[^\W\d])")


class _Line(NamedTuple):
    start: int
    end: int
    text: str  # without the spaces at its edges
    width: int  # in the source, whose markup was wrapped with it


def line_edits(view: EditedText) -> Iterator[Edit]:
    """Yield the edits that end a sentence at each line end that is not hard wrapping, and remove lists' markers."""
    paragraphs = [list(lines) for has_text, lines in groupby(_lines(view), lambda line: bool(line.text)) if has_text]
    wrapped = [width for lines in paragraphs for width in _wrapped_widths(lines)]
    for lines in paragraphs:
        width = median(wrapped) if wrapped else max(line.width for line in lines)
        markers = _markers(lines, view.text)
        yield from (Edit(*marker.span(), BREAK) for marker in markers if marker)
        for number, ((line, after), marker) in enumerate(zip(pairwise(lines), markers[1:])):
            if not marker and _ends_sentence(line, after, width, may_be_headline=number == 0 and not wrapped):
                yield Edit(line.end, after.start, BREAK)


def _lines(view: EditedText) -> Iterator[_Line]:
    text, start, source_start = view.text, 0, 0
    for end, following in [*(match.span() for match in LINE_END.finditer(text)), (len(text), len(text))]:
        if start < len(text):
            source_end = view.starts[end] if end < len(text) else view.ends[-1]
            line = text[start:end]
            yield _Line(start, end, line.strip(), source_end - source_start - (len(line) - len(line.rstrip())))
            start, source_start = following, view.ends[following - 1]


def _markers(lines: Sequence[_Line], text: str) -> list[re.Match[str] | None]:
    """Return each line's list marker. A dash or a number in the middle of a sentence is one only among others."""
    doubtful = [_MARKER.match(text, line.start, line.end) for line in lines]
    is_list = sum(map(bool, doubtful)) > max(1, len(lines) // 4)
    may_start = [True, *(line.text.endswith((":", ".")) for line in lines)]
    return [
        _BULLET.match(text, line.start, line.end) or (marker if is_list or follows_stop else None)
        for line, marker, follows_stop in zip(lines, doubtful, may_start)
    ]


def _wrapped_widths(lines: Sequence[_Line]) -> list[int]:
    """Return the widths of a paragraph's lines that were plainly broken by hard wrapping."""
    longest = max(line.width for line in lines)
    return [
        line.width
        for line, after in pairwise(lines)
        if line.width > longest / 2 and (_starts_small(after) or _is_unfinished(line))
    ]


def _starts_small(line: _Line) -> bool:
    return line.text.split(maxsplit=1)[0].islower() and not _MARKER.match(line.text)


def _is_unfinished(line: _Line) -> bool:
    last = line.text.rsplit(maxsplit=1)[-1]
    return last in FUNCTION_WORDS or last in ("The", "An") or last.endswith((",", "-", "\xad", "&"))


def _ends_sentence(line: _Line, after: _Line, width: float, may_be_headline: bool) -> bool:
    """Tell whether a line end is the writer's. It is if the next word would have fitted, or must start a sentence."""
    if _starts_small(after) or _ABBREVIATION.search(line.text[-12:]):
        return False
    if width > _WIDEST_WRAPPING:
        return not (_is_unfinished(line) and line.width > _WIDEST_WRAPPING)
    if _is_unfinished(line):
        return False
    if line.width + 1 + len(after.text.split(maxsplit=1)[0]) <= _FULL_SHARE * width:
        return True
    if line.text.endswith(".") and after.text[0] + after.text[-1] in ("()", "[]"):  # a caption or a credit
        return True
    first, second = _FIRST_WORDS.findall(after.text[:100])[0]
    if not (line.text[-1].isalnum() and first.istitle()):
        return False
    if first.lower() in _OPENERS:
        return may_be_headline or (len(first) > 1 and second.islower())
    return may_be_headline and second.islower() and is_common_word(first)


def edge_edits(text: str) -> Iterator[Edit]:
    """Yield the edits that set a dateline and a publisher's suffix apart, and remove trailing hashtags and links.

    The text has single spaces, and a break between its blocks.
    """
    for block in re.finditer(r"[^\n]+", text):
        start, end = block.span()
        edits = []
        if (tail := _tail_start(text, start, end)) < end:
            edits.append(Edit(tail, end, ""))
            end = tail
        if (dateline := _DATELINE.match(text, start, end)) and _is_dateline(dateline):
            edits.append(Edit(*dateline.span("mark"), BREAK))
            start = dateline.end()
        while end - start <= _LONGEST_TITLE and (suffix := _SUFFIX.search(text, start, end)):
            edits.append(Edit(*suffix.span(1), BREAK))
            end = suffix.start()
        yield from edits


def title_edits(text: str) -> Iterator[Edit]:
    """Yield the edits that drop the stop of `Mr.` or `Gen.`, at which the tokenizer may end a sentence."""
    return (Edit(match.end() - 2, match.end(), match[0][-2]) for match in _TITLE.finditer(text))


def hash_edits(text: str) -> Iterator[Edit]:
    """Yield the edits that make a word of a hashtag inside a sentence."""
    return (Edit(*match.span(), "") for match in _HASH.finditer(text))


def _is_dateline(match: re.Match[str]) -> bool:
    """Tell a dateline from a name with an aside or a bracket after it."""
    place, mark = match["place"], match["mark"].strip()
    is_in_capitals = len(first := re.split(r"[ ,]", place)[0]) > 1 and first.isupper()
    if not mark:  # "London (CNN)Police said", but not "Acme (ACM) Chairman said"
        return not match["mark"] or place[0] == "(" or (is_in_capitals and len(first) > 4)
    return place[-1] == ")" or (is_in_capitals and "," in place) or not _SECOND_DASH.match(match.string, match.end())


def _tail_start(text: str, start: int, end: int) -> int:
    """Return where the hashtags and links at the end of a block start. One that follows `in` or `the` is a word."""
    while (space := text.rfind(" ", start, end)) > 0 and _TAG_OR_LINK.fullmatch(text, space + 1, end):
        if text[max(text.rfind(" ", start, space) + 1, start) : space].lower() in FUNCTION_WORDS:
            break
        end = space
    return end
