"""HTML's tags and character references in a text."""

import html
import re
from collections.abc import Iterable, Iterator
from html.parser import HTMLParser

from lxml.html import defs

from pipeline.documents import CHARACTER_REFERENCE
from pipeline.english.spellings import FUNCTION_WORDS
from pipeline.text.edits import BREAK, Edit, replacing

BLOCKS = defs.block_tags - {"del", "ins"} | {
    "article", "aside", "body", "details", "figcaption", "figure", "footer", "head", "header", "html", "main", "nav",
    "section", "summary", "title",
}  # fmt: skip
_NEVER_SHOWN = ("script", "style", "noscript")
_TAG_NAME = r"[A-Za-z][\w:-]{0,40}"
_OPENING_BRACKET = re.compile(rf"<(?:/?({_TAG_NAME})(?=[\s/>])|(!--|!(?i:doctype)|\?xml))?")
_END_TAG = re.compile(rf"</({_TAG_NAME})>")
_SMALL_WORD = re.compile(r"\s*[a-z]+\b")
_QUOTED_ATTRIBUTE = re.compile(r' [\w:-]{1,40}="')
_WRAPPER = re.compile(
    r"""  <!\[ (?: CDATA\[ | if[ ][^\]<]{1,40}\]> | endif\]> ) | \]\]>(?=\s*+(?:<|\Z))       # of feeds and of Word
        | <(?:a|img|div|span|p)[ ][\w-]{1,40}="[^<>]{0,500}\Z                            # a tag that a feed cut short
        | \[caption[ ]\w{1,20}=[^\[\]]{1,300}\] | \[/caption\]                          # WordPress
    """,
    re.VERBOSE,
)
_SOURCE_LINE_END = re.compile(r"(?<=[\w,>]) ?\r?\n(?:[ \t]++(?=[^\W\d])|[ \t]*+(?=<(?:a|b|i|em|span|strong)[ >]))")


def wrapper_edits(text: str) -> Iterator[Edit]:
    """Yield the edits that remove what feeds and editors put around HTML, such as CDATA."""
    return (Edit(*match.span(), BREAK * ("caption" in match[0][:9])) for match in _WRAPPER.finditer(text))


def indentation_edits(text: str) -> Iterable[Edit]:
    """Return the edits that join the lines of HTML's source which were broken only to indent it."""
    return replacing(_SOURCE_LINE_END, text, " ") if "</p>" in text else ()


def tag_edits(text: str) -> list[Edit]:
    """Return the edits that remove tags, comments and scripts. Paragraphs and other blocks end sentences."""
    if "<" not in text:
        return []
    names = defs.tags | BLOCKS | {name.lower() for name in _END_TAG.findall(text)}

    def kept_if_markup(bracket: re.Match[str]) -> str:
        """Hide a bracket that opens no tag, as in `p<0.05` and `<name>`, from the parser."""
        is_tag = bracket[1] and (bracket[1].lower() in names or _QUOTED_ATTRIBUTE.match(text, bracket.end()))
        return bracket[0] if bracket[2] or is_tag else " " + bracket[0][1:]

    finder = _TagFinder(_OPENING_BRACKET.sub(kept_if_markup, text))
    finder.feed(finder.text)  # it is not closed, so a tag that never ends stays text
    return finder.edits


def reference_edits(text: str) -> Iterator[Edit]:
    """Yield the edits that decode character references such as `&amp;`."""
    return (Edit(*match.span(), html.unescape(match[0])) for match in CHARACTER_REFERENCE.finditer(text))


def is_inside_sentence(before: str, after: str) -> bool:
    """Tell whether a sentence plainly goes on across a line break."""
    last_word = before.rstrip().rpartition(" ")[2]
    return last_word in FUNCTION_WORDS or bool(_SMALL_WORD.match(after))


class _TagFinder(HTMLParser):
    """Collects an edit for each piece of markup."""

    def __init__(self, text: str) -> None:
        super().__init__()
        self.text = text
        self.edits: list[Edit] = []
        self._line_starts = [0, *(match.end() for match in re.finditer("\n", text))]
        self._open_script = False

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        words = [name for name, value in attrs if value is None]
        if (
            len(tag) == 1 and len(words) == len(attrs) and (len(words) > 1 or FUNCTION_WORDS & set(words))
        ):  # "a<b or c>d"
            return
        end = self._start + len(self.get_starttag_text() or "")
        self._open_script = tag in _NEVER_SHOWN
        if tag == "br":
            self.edits.append(self._line_break(end))
        else:
            self.edits.append(Edit(self._start, end, BREAK if tag in BLOCKS else " " * (tag == "img")))

    def handle_startendtag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self.handle_starttag(tag, attrs)
        self._open_script = False

    def handle_endtag(self, tag: str) -> None:
        if tag == "br":
            self.edits.append(self._line_break(self._end_of(">")))
            return
        start = self.edits.pop().start if self._open_script else self._start
        self._open_script = False
        self.edits.append(Edit(start, self._end_of(">"), BREAK if tag in BLOCKS else ""))

    def handle_comment(self, data: str) -> None:
        self.edits.append(Edit(self._start, self._end_of(">", skipped=len(data) + 2), ""))

    def handle_decl(self, decl: str) -> None:
        self.edits.append(Edit(self._start, self._end_of(">"), ""))

    def handle_pi(self, data: str) -> None:
        self.handle_decl(data)

    def _line_break(self, end: int) -> Edit:
        """Return the edit for a `<br>`, which is hard wrapping in the middle of a sentence."""
        before = self.text[max(self._start - 20, 0) : self._start]
        return Edit(self._start, end, " " if is_inside_sentence(before, self.text[end : end + 200]) else BREAK)

    @property
    def _start(self) -> int:
        line, column = self.getpos()
        return self._line_starts[line - 1] + column

    def _end_of(self, closing: str, skipped: int = 0) -> int:
        return self.text.index(closing, self._start + skipped) + len(closing)
