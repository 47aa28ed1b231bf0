"""Where the shape of a text ends a sentence: headlines, bylines, list items, datelines and what trails a title."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise
from statistics import median
from typing import NamedTuple

from pipeline.english.abbreviations import TITLES
from pipeline.english.spellings import FUNCTION_WORDS, is_common_word, usual_spelling
from pipeline.text.capitals import NAME_ENDINGS
from pipeline.text.edits import BREAK, Edit, EditedText

LINE_END = re.compile(r"\r*\n|\r|\u2028")
_WIDEST_WRAPPING = 135  # characters
_LONGEST_WORD = 20  # characters, by which wrapped lines may differ
_FULL_SHARE = 0.85  # of the usual width. Proportional type and wrapping by hand are ragged.
_SHORT_SHARE = 0.7  # of the usual width. No wrapping is that ragged.
_BULLET = re.compile(r"\s*[•◦▪▫‣⁃●○■□◆◇❖►▶▸➢➤➔✓✔✅★🔹🔸👉·\uf0b7\uf0a7]\ufe0f?\s*")
# Prose may wrap just before these. Each group is one kind of list.
_MARKER = re.compile(
    r"""\s* (?: (?P<dash> [-–—*∙→] (?:[ ]\[[ x]\])? | -(?=[A-Z][a-z]) ) | (?P<plus> \+ ) | (?P<number> \(?\d{1,2}[.)] )
              | (?P<letter> \(?(?:[a-z]|[ivx]{2,4})\) | [A-H]\) | (?:[a-h]|i{1,3}|iv)\. ) )
        (?: \s+ | (?<=-)(?=[A-Z][a-z]) ) (?=\S)""",
    re.VERBOSE,
)
_BEFORE_ITEM = re.compile(r"(?<!\bFig)(?<!\bFigs)(?<!\bNo)(?<!\bvs)[.:]$")
_INNER_STOP = re.compile(r"[a-z]{3}\. [A-Z]")
_FIRST_WORDS = re.compile(r"([^\W_]*)\S*(?:\s+(\S))?")  # a line's first word, and the first letter of its second
_OPENERS = FUNCTION_WORDS | {"he", "she", "it", "they", "we", "this", "there", "these", "his", "her", "when"}
_HEADLINE_ENDINGS = (" in", " on", " over", " U.S.", " U.K.", " U.N.")  # elsewhere, a sentence goes on after these
_ABBREVIATION = re.compile(rf"\b(?:{'|'.join(TITLES)}|[A-Z])\.$")
_TITLE = re.compile(
    rf"\b(?:{'|'.join(TITLES)}|MRS?|DR)\.(?= (?:[A-ZÀ-Þ]|[ae]l-|(?:bin|de|van|von) [A-Z]))(?! (?:The|They|This|It) )"
)

_NAME = r"(?:[A-ZÀ-Þİ\d](?:[\w.'&/]|-(?=\w)){0,30}+|of|de|del|al|el|la|es|and|the)"
_AGENCY = r"(?:\((?:[A-Z][^():\n]{1,40}|dpa)\)|/[A-Z][\w -]{2,30}/)"
_KNOWN_AGENCY = re.compile(r"[(/](?:AAP|AFP|ANI|AP|CNN|IANS|PTI|Reuters|TASS|UPI|Xinhua)[)/]")
_DATE = rf"{_NAME}(?:,?[ ]{_NAME}){{0,3}}"
_DATELINE = re.compile(
    rf"""(?P<place> {_AGENCY} | RT[ ]@\w+ | (?!(?:The|An?)[ ](?!Hague)) (?=[A-ZÀ-Þİ]) {_NAME} (?:,?[ ]{_NAME}){{0,9}}
                    (?:(?:[ ]|--)?{_AGENCY} (?:,[ ]{_DATE} | --{_DATE}(?=--))? )? )
         (?P<mark> [ ]?(?:[—―]|--)[-–—]?[ ]? | [ ][-–][ ]? | [-–][ ] | :[ ](?!\d) | (?<=\))(?:[ ]_|[-–])?[ ]?
                 | (?<=/)\.[ ] )
         (?=["']?(?:[A-ZÀ-Þ\d$£€]|[ei][A-Z]))""",
    re.VERBOSE,
)
_SECOND_DASH = re.compile(r"(?:(?![a-z\d]{2}[.!?](?<![A-Z]..\.) [A-Z]).){1,150}?(?:[–—]|--| - )")
_PUBLISHER = rf"(?:{_NAME}(?:!? {_NAME}| &| news){{0,6}}|[a-z][\w-]{{1,30}}(?:\.[a-z]{{2,6}}){{1,2}})"
_SUFFIX = re.compile(rf"( (?:[-–—|·»]|--|::) )(?![\d.]+(?: |[A-Z]?$)){_PUBLISHER}(?<!\.)$")
_LONGEST_TITLE = 300  # characters
_TAG_OR_LINK = re.compile(r"(?:#\d*+\w++)+,?|@\w+|(?:https?://|www\.|pic\.twitter\.com/)\S+")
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
        markers = _markers(lines, view.text, width)
        yield from (Edit(*marker.span(), BREAK) for marker in markers if marker)
        are_headlines = not wrapped and _are_headlines(lines)
        for number, ((line, after), marker) in enumerate(zip(pairwise(lines), markers[1:])):
            may_be_headline = number == 0 and not wrapped and not _INNER_STOP.search(line.text)
            if not marker and (are_headlines or _ends_sentence(line, after, width, may_be_headline)):
                yield Edit(line.end, after.start, BREAK)


def _lines(view: EditedText) -> Iterator[_Line]:
    text, start, source_start = view.text, 0, 0
    for end, following in [*(match.span() for match in LINE_END.finditer(text)), (len(text), len(text))]:
        if start < len(text):
            source_end = view.starts[end] if end < len(text) else view.ends[-1]
            line = text[start:end]
            yield _Line(start, end, line.strip(), source_end - source_start - (len(line) - len(line.rstrip())))
            start, source_start = following, view.ends[following - 1]


def _markers(lines: Sequence[_Line], text: str, width: float) -> list[re.Match[str] | None]:
    """Return each line's list marker. A dash or a number in the middle of a sentence is one only among its kind."""
    doubtful = [_MARKER.match(text, line.start, line.end) for line in lines]
    kinds = Counter(marker.lastgroup for marker in doubtful if marker)
    listed = {kind for kind, count in kinds.items() if count > max(1, len(lines) // 4)}
    may_start = [True, *(_BEFORE_ITEM.search(line.text[-8:]) or line.width < _SHORT_SHARE * width for line in lines)]
    return [
        _BULLET.match(text, line.start, line.end)
        or (marker if marker and (starts or marker.lastgroup in listed) else None)
        for line, marker, starts in zip(lines, doubtful, may_start)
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


def _are_headlines(lines: Sequence[_Line]) -> bool:
    """Tell whether a paragraph is a list of headlines, which start with capitals and have no stops."""
    return (
        len(lines) > 2
        and all(
            line.text[0].isupper() and line.text[-1].isalnum() and not _INNER_STOP.search(line.text) for line in lines
        )
        and any(_may_open(_first_word(line.text)) for line in lines[1:])
    )


def _is_unfinished(line: _Line) -> bool:
    last = line.text.rsplit(maxsplit=1)[-1]
    return last in FUNCTION_WORDS or last in ("The", "An") or last.endswith((",", "-", "\xad", "&"))


def _ends_sentence(line: _Line, after: _Line, width: float, may_be_headline: bool) -> bool:
    """Tell whether a line end is the writer's. It is if the next word would have fitted, or must start a sentence."""
    first, second = _FIRST_WORDS.findall(after.text[:100])[0]
    if may_be_headline and line.width < width / 2 and line.text.endswith(_HEADLINE_ENDINGS):
        return first.istitle() and _may_open(first)
    if _starts_small(after) or _ABBREVIATION.search(line.text[-12:]):
        return False
    if width > _WIDEST_WRAPPING:  # mostly a paragraph on each line, so only a full line before a name goes on
        is_full = abs(line.width - width) < _LONGEST_WORD and line.text[-1].isalnum() and first
        goes_on = _is_unfinished(line) or (is_full and not (first.istitle() and _may_open(first)))
        return not (goes_on and line.width > _WIDEST_WRAPPING)
    if _is_unfinished(line):
        return False
    if line.width + 1 + len(after.text.split(maxsplit=1)[0]) <= _FULL_SHARE * width:
        return True
    if line.text.endswith(".") and after.text[0] + after.text[-1] in ("()", "[]"):  # a caption or a credit
        return True
    if (dateline := _DATELINE.match(after.text)) and dateline["mark"].strip() and _has_agency(dateline["place"]):
        return True
    if not (line.text[-1].isalnum() and first.istitle()):
        return False
    if first.lower() in _OPENERS:
        return may_be_headline or (len(first) > 1 and second.islower())
    return may_be_headline and second.islower() and _may_open(first)


def _may_open(word: str) -> bool:
    """Tell whether a word's capital is more likely that of a sentence's start than of a name."""
    return is_common_word(word) and word.lower() not in NAME_ENDINGS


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
    """Tell a dateline from a range of numbers, and from a name with an aside or a bracket after it."""
    place, mark, following = match["place"], match["mark"], match.string[match.end()]
    first = _first_word(place)
    if place[-1] == ")" and mark in ("", " ", "-", "–"):  # "London (CNN)Police said", but not "Interleukin (IL)-6"
        is_place = "," in place or _is_name_in_capitals(first) or (place.count(" ") <= 2 and "Press" not in place)
        return place[0] == "(" or (following.isalpha() and (not mark or (is_place and _has_agency(place))))
    is_in_capitals = len(first) > 1 and first.isupper()
    if (
        place[-1] in ")/"
        or (is_in_capitals and "," in place)
        or (usual_spelling(first) and _is_name_in_capitals(first))
    ):
        return True
    is_range = following.isdigit() and (place[-1].isdigit() or len(place) <= 3)
    is_compound = mark == "- " and not is_in_capitals
    return not (is_range or is_compound or _SECOND_DASH.match(match.string, match.end()))


def _first_word(text: str) -> str:
    return re.split(r"[ ,]", text, maxsplit=1)[0]


def _has_agency(place: str) -> bool:
    """Tell whether a dateline names a well-known agency, or has a bracket after a place in capitals."""
    return bool(_KNOWN_AGENCY.search(place)) or (place[-1] == ")" and _is_name_in_capitals(_first_word(place)))


def _is_name_in_capitals(word: str) -> bool:
    """Tell whether a word is in capitals, as `KABUL` is in a dateline, without being an acronym."""
    usual = usual_spelling(word)
    return word.isalpha() and word.isupper() and len(word) > (3 if usual else 5) and not (usual or "").isupper()


def _tail_start(text: str, start: int, end: int) -> int:
    """Return where the hashtags, handles and links at the end of a block start. One after `in` or `the` is a word."""
    while (space := text.rfind(" ", start, end)) > 0 and _TAG_OR_LINK.fullmatch(text, space + 1, end):
        before = text[max(text.rfind(" ", start, space) + 1, start) : space]
        is_handle = text[space + 1] == "@"
        if is_handle and before == "via" and space - len(" via") > start:
            space -= len(" via")
        elif before.lower() in FUNCTION_WORDS or (is_handle and before[-1] not in ".!?" and before[0] != "#"):
            break
        end = space
    return end
