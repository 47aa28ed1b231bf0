"""The text that the parser sees, and the way back to the user's own offsets.

Texts that differ only in markup, wrapping, hyphenation, line ends, ligatures, quote style or invisible characters give
the same readable text, and so the same parse and the same events.
"""

import re
import unicodedata
from bisect import bisect_left
from collections.abc import Iterator
from functools import lru_cache

from pipeline.documents import Document
from pipeline.english.hyphenation import SOFT_HYPHEN, mark_breaks, mended, without_ligatures
from pipeline.text.capitals import in_sentence_case
from pipeline.text.characters import apostrophe_edits, invisible_edits, mojibake_edits, negation_edits
from pipeline.text.edits import BREAK, Edit, EditedText
from pipeline.text.html_tags import indentation_edits, reference_edits, tag_edits, wrapper_edits
from pipeline.text.markdown import footnote_edits, loose_bold_edits, markdown_edits
from pipeline.text.shape import LINE_END, edge_edits, hash_edits, line_edits, title_edits

MAX_WORD_CHARACTERS = 100  # the tokenizer slows down on longer runs and loses their offsets

_INVISIBLE = [*range(9), *range(14, 32), *range(0x7F, 0xA0), *range(0x200B, 0x2010), 0x2060, 0xFEFF]
_PLAIN = {
    **dict.fromkeys(_INVISIBLE, " "),
    # U+0091 to U+0097 are Windows punctuation that was decoded as Latin-1.
    **dict.fromkeys(map(ord, "‘’‚\x91\x92"), "'"),
    **dict.fromkeys(map(ord, "“”„\x93\x94"), '"'),
    **dict.fromkeys(map(ord, "‐‑\x96\x97"), "-"),
}
_ODD_SPACING = re.compile(r"\s{2,}|[^\S ]|^ | \Z")
_ODD_WORD = re.compile(rf"(?<!\S)(?:[!-~]*+[^\s!-~]|\S{{{MAX_WORD_CHARACTERS + 1}}})\S*")
_LETTER = re.compile(r".[\u0300-\u036f\ufe0f]*")
# Feeds often escape their HTML, so tags and references come twice.
_MARKUP_STEPS = (
    wrapper_edits, indentation_edits, tag_edits, reference_edits, tag_edits, reference_edits, mojibake_edits,
    invisible_edits, apostrophe_edits, footnote_edits, loose_bold_edits, markdown_edits,
)  # fmt: skip


def readable(document: Document, newline_ends_sentence: bool = False, clean_text: bool = True) -> EditedText:
    """Return the document's words with one space between them, or a blank line where a sentence must end.

    With `clean_text`, markup is removed, the text's shape ends sentences, and headlines are put in sentence case.
    """
    view = _without_hidden(document)
    view = view.edited(_region_edits(document))
    if clean_text:
        view = _without_markup(view)
    elif document.escaped:
        view = view.edited(reference_edits(view.text))
    view = view._replace(text=view.text.translate(_PLAIN))
    if clean_text:
        view = view.edited(line_edits(view))
    if not newline_ends_sentence:
        view = view._replace(text=mark_breaks(view.text))
    view = view.edited(_spacing_edits(view.text, line_ends_needed=1 if newline_ends_sentence else 2))
    view = view.edited(_letter_edits(view.text))
    if clean_text:
        for step in (edge_edits, hash_edits, negation_edits):
            view = view.edited(step(view.text))
        view = view._replace(text=in_sentence_case(view.text))
        view = view.edited(title_edits(view.text))
    return view


def wording(document: Document, start: int, end: int) -> str:
    """Return a span's words as tables show them: on one line, without markup, and spelt as the user spelt them."""
    view = _unmarked(document.text)
    words = view.text[bisect_left(view.starts, start) : bisect_left(view.starts, end)]
    return mended(words) or mended(document.text[start:end])


@lru_cache(maxsize=4)
def _unmarked(text: str) -> EditedText:
    return _without_markup(EditedText.of(text))


def _without_markup(view: EditedText) -> EditedText:
    for step in _MARKUP_STEPS:
        view = view.edited(step(view.text))
    return view


def _without_hidden(document: Document) -> EditedText:
    characters = list(document.text)
    for start, end in document.hidden:
        characters[start:end] = " " * (end - start)
    return EditedText.of("".join(characters))


def _region_edits(document: Document) -> set[Edit]:
    return {Edit(edge, edge, BREAK) for region in document.regions for edge in (region.start, region.end)}


def _spacing_edits(text: str, line_ends_needed: int) -> Iterator[Edit]:
    """Yield the edits that leave one space or one break between words."""
    for gap in _ODD_SPACING.finditer(text):
        is_between_words = gap.start() > 0 and gap.end() < len(text)
        ends_sentence = len(LINE_END.findall(gap[0])) >= line_ends_needed
        yield Edit(*gap.span(), (BREAK if ends_sentence else " ") * is_between_words)


def _letter_edits(text: str) -> Iterator[Edit]:
    """Yield the edits that compose accents, undo ligatures, set emoji apart and cut endless words."""
    for word in _ODD_WORD.finditer(text):
        for count, match in enumerate(_LETTER.finditer(text, *word.span())):
            letter = unicodedata.normalize("NFC", without_ligatures(match[0]))
            if letter >= "\u2600" and unicodedata.category(letter[0]) == "So":  # an emoji would stick to its word
                letter = f" {letter} "
            if count and count % MAX_WORD_CHARACTERS == 0:
                letter = " " + letter
            if match[0] == SOFT_HYPHEN or letter != match[0] or len(letter) > 1:
                yield Edit(*match.span(), "" if match[0] == SOFT_HYPHEN else letter)
