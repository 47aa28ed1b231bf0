"""The text that the parser sees, and the way back to the user's own offsets.

Files that differ only in wrapping, hyphenation, line ends, ligatures, quote style or invisible characters give the same
readable text, and so the same parse and the same events.
"""

import re
import unicodedata
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from pipeline.documents import CHARACTER_REFERENCE, Document, unescape
from pipeline.english.hyphenation import SOFT_HYPHEN, mark_breaks, without_ligatures

MAX_WORD_CHARACTERS = 100  # the tokenizer slows down on longer runs and loses their offsets

_INVISIBLE = [*range(9), *range(14, 32), *range(0x7F, 0xA0), *range(0x200B, 0x2010), 0x2060, 0xFEFF]
_PLAIN = {
    **dict.fromkeys(_INVISIBLE, " "),
    # U+0091 to U+0097 are Windows punctuation that was decoded as Latin-1.
    **dict.fromkeys(map(ord, "‘’‚\x91\x92"), "'"),
    **dict.fromkeys(map(ord, "“”„\x93\x94"), '"'),
    **dict.fromkeys(map(ord, "‐‑\x96\x97"), "-"),
}
_WORD = re.compile(r"\S+")
_LINE_END = re.compile(r"\r*\n|\r|\u2028")
_LETTER = re.compile(r".[\u0300-\u036f\ufe0f]*")
_LETTER_OR_REFERENCE = re.compile(f"{CHARACTER_REFERENCE.pattern}|{_LETTER.pattern}")


class Readable(NamedTuple):
    """A document's normalised text, with the source offsets of each character."""

    text: str
    starts: list[int]  # for each character, where its source starts in the document
    ends: list[int]


def readable(document: Document, newline_ends_sentence: bool) -> Readable:
    """Normalise a document's text: one space between words, or a blank line where a sentence must end."""
    source = _without_hidden(document).translate(_PLAIN)
    if not newline_ends_sentence:
        source = mark_breaks(source)
    edges = sorted({0, len(source), *(edge for region in document.regions for edge in (region.start, region.end))})
    line_ends_needed = 1 if newline_ends_sentence else 2
    pieces: list[str] = []
    starts: list[int] = []
    ends: list[int] = []
    for block_start, block_end in pairwise(edges):
        previous = None
        for match in _WORD.finditer(source, block_start, block_end):
            start, end = match.span()
            if pieces:
                breaks = previous is None or len(_LINE_END.findall(source, previous, start)) >= line_ends_needed
                pieces.append("\n\n" if breaks else " ")
                starts += [start] * len(pieces[-1])
                ends += [start] * len(pieces[-1])
            previous = end
            word = match[0]
            if word.isascii() and "&" not in word and len(word) <= MAX_WORD_CHARACTERS:
                pieces.append(word)
                starts += range(start, end)
                ends += range(start + 1, end + 1)
                continue
            for letter, letter_start, letter_end in _letters(word, document.escaped):
                pieces.append(letter)
                starts += [start + letter_start] * len(letter)
                ends += [start + letter_end] * len(letter)
    return Readable("".join(pieces), starts, ends)


def _without_hidden(document: Document) -> str:
    characters = list(document.text)
    for start, end in document.hidden:
        characters[start:end] = " " * (end - start)
    return "".join(characters)


def _letters(word: str, escaped: bool) -> Iterator[tuple[str, int, int]]:
    for count, match in enumerate((_LETTER_OR_REFERENCE if escaped else _LETTER).finditer(word)):
        letter = unicodedata.normalize("NFC", without_ligatures(unescape(match[0]).translate(_PLAIN)))
        if letter == SOFT_HYPHEN:
            continue
        if letter >= "\u2600" and unicodedata.category(letter[0]) == "So":  # an emoji would stick to its word
            letter = f" {letter} "
        if count and count % MAX_WORD_CHARACTERS == 0:
            letter = " " + letter
        yield letter, match.start(), match.end()
