"""HTML's tags and character references in a text."""

import html
import re
from collections.abc import Iterator
from html.parser import HTMLParser

from lxml.html import defs

from pipeline.documents import CHARACTER_REFERENCE
from pipeline.text.edits import BREAK, Edit

_BLOCKS = defs.block_tags - {"del", "ins"} | {
    "article", "aside", "body", "details", "figcaption", "figure", "footer", "head", "header", "html", "main", "nav",
    "section", "summary", "title",
}  # fmt: skip
_NEVER_SHOWN = ("script", "style")
_TAG_NAME = r"[A-Za-z][\w:-]{0,40}"
_OPENING_BRACKET = re.compile(rf"<(?:/?({_TAG_NAME})(?=[\s/>])|(!--|!(?i:doctype)|\?xml))?")
_END_TAG = re.compile(rf"</({_TAG_NAME})>")
_SMALL_LETTER_NEXT = re.compile(r"\s{0,200}[a-z]")


def tag_edits(text: str) -> list[Edit]:
    """Return the edits that remove tags, comments and scripts. Paragraphs and other blocks end sentences."""
    if "<" not in text:
        return []
    names = defs.tags | _BLOCKS | {name.lower() for name in _END_TAG.findall(text)}

    def kept_if_markup(bracket: re.Match[str]) -> str:
        """Hide a bracket that opens no tag, as in `p<0.05` and `<name>`, from the parser."""
        return bracket[0] if bracket[2] or (bracket[1] or "").lower() in names else " " + bracket[0][1:]

    finder = _TagFinder(_OPENING_BRACKET.sub(kept_if_markup, text))
    finder.feed(finder.text)  # it is not closed, so a tag that never ends stays text
    return finder.edits


def reference_edits(text: str) -> Iterator[Edit]:
    """Yield the edits that decode character references such as `&amp;`."""
    return (Edit(*match.span(), html.unescape(match[0])) for match in CHARACTER_REFERENCE.finditer(text))


class _TagFinder(HTMLParser):
    """Collects an edit for each piece of markup."""

    def __init__(self, text: str) -> None:
        super().__init__()
        self.text = text
        self.edits: list[Edit] = []
        self._line_starts = [0, *(match.end() for match in re.finditer("\n", text))]
        self._open_script = False

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        if len(attrs) > 1 and all(value is None for _, value in attrs):  # "a<b and c>d"
            return
        end = self._start + len(self.get_starttag_text() or "")
        self._open_script = tag in _NEVER_SHOWN
        if tag == "br":  # in the middle of a sentence it is hard wrapping
            self.edits.append(Edit(self._start, end, " " if _SMALL_LETTER_NEXT.match(self.text, end) else BREAK))
        else:
            self.edits.append(Edit(self._start, end, BREAK if tag in _BLOCKS else " " * (tag == "img")))

    def handle_startendtag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self.handle_starttag(tag, attrs)
        self._open_script = False

    def handle_endtag(self, tag: str) -> None:
        start = self.edits.pop().start if self._open_script else self._start
        self._open_script = False
        self.edits.append(Edit(start, self._end_of(">"), BREAK if tag in _BLOCKS else ""))

    def handle_comment(self, data: str) -> None:
        self.edits.append(Edit(self._start, self._end_of(">", skipped=len(data) + 2), ""))

    def handle_decl(self, decl: str) -> None:
        self.edits.append(Edit(self._start, self._end_of(">"), ""))

    def handle_pi(self, data: str) -> None:
        self.handle_decl(data)

    @property
    def _start(self) -> int:
        line, column = self.getpos()
        return self._line_starts[line - 1] + column

    def _end_of(self, closing: str, skipped: int = 0) -> int:
        return self.text.index(closing, self._start + skipped) + len(closing)
