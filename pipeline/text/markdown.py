"""Markdown's marks in a text. Any text may have them, so what plain prose also uses is left alone."""

import re
from collections.abc import Iterator
from typing import Any

import pyromark

from pipeline.text.edits import BREAK, Edit, replacing

_MAY_HAVE_MARKS = re.compile(r"[*_`|\\#>~]|\][(\[:]|--|==")
_NOT_ASCII = re.compile(r"[^\x00-\x7f]|\0")
# These would start a list or an indented block of code. `shape` judges lists, since it knows about hard wrapping.
_LINE_START = re.compile(r"^([ \t]*)(?:([-+*]|\d{1,9}[.)])(?=[ \t](?![ \t*-]*$)))?", re.MULTILINE)
_PLAIN_USE = re.compile(
    r"""  (?<=[^\W_]) \* (?=[^\W_])                       # 5*10, CYP2D6*4
        | (?<=\b\w) \* (?=\*{1,3}[a-z]) | (?<=\b\w\*) \* (?=\*{0,2}[a-z])   # d**n
        | (?: (?<=[\d+]\]) | (?<=\d[A-Z]\]) ) \( (?=[\w+-]{1,30}\))   # [3H](thymidine)
        | ` (?= `?[^`\s] [^`]{0,300}? '(?!\w) ) (?!`?[^`\s]*`[^`\w])   # ``old quotes''
        | (?<!~) ~ (?!~) | ^[>#] (?=[ ]?\d)                # ~5, > 5, # 5
        | < (?!https?:)                                    # tags are gone by now
    """,
    re.VERBOSE | re.MULTILINE,
)
_OPTIONS = (
    pyromark.Options.ENABLE_TABLES
    | pyromark.Options.ENABLE_STRIKETHROUGH
    | pyromark.Options.ENABLE_YAML_STYLE_METADATA_BLOCKS
)
_BLOCKS = ("Heading", "TableCell", "CodeBlock", "Paragraph")
_UNREAD = ("Image", "MetadataBlock")
_FIELD_LINE = re.compile(r"---\s+[\w-]+:")
_FOOTNOTE_MARK = re.compile(r"\[\^\w{1,20}\]:?|(?<=[a-z)\"”][.,;])(?:\[(?:\d{1,3}|citation needed)\])+(?![(\w])")
_LOOSE_BOLD = re.compile(r"(?<![^\s>])\*\*(?=[A-Z][a-z])[^*\n]{1,200}?(?:: ?|\w )(\*\*)(?=[^\W\d]{2}|[AI] )")


def footnote_edits(text: str) -> Iterator[Edit]:
    """Yield the edits that remove footnote marks: Markdown's `[^1]`, and a `[1]` that sticks to a stop."""
    return replacing(_FOOTNOTE_MARK, text, "")


def loose_bold_edits(text: str) -> Iterator[Edit]:
    """Yield the edits that remove bold marks which a parser would leave, as in `**Update:**Police left`."""
    for match in _LOOSE_BOLD.finditer(text):
        yield Edit(match.start(), match.start() + len("**"), "")
        yield Edit(*match.span(1), " ")


def markdown_edits(text: str) -> Iterator[Edit]:
    """Yield the edits that remove all that lies between the pieces of text which a Markdown parser finds."""
    if not _MAY_HAVE_MARKS.search(text):
        return
    done = 0
    for start, end, starts_block in [*_pieces(_for_parser(text)), (len(text), len(text), False)]:
        gap = text[done:start]
        if gap.strip():
            spacing = "\n" if "\n" in gap else " " * any(map(str.isspace, gap[:1] + gap[-1:]))
            yield Edit(done, start, BREAK if starts_block else spacing)
        done = max(done, end)


def _for_parser(text: str) -> str:
    """Return ASCII of the same length, since the parser counts bytes, with no mark that is not meant as one."""

    def like(match: re.Match[str]) -> str:
        return "x" if match[0].isalnum() else " " if match[0].isspace() else ","

    def unmarked(match: re.Match[str]) -> str:
        if match[2]:
            return "," * len(match[0])
        return "," * (len(match[0]) - 1) + " " if len(match[1].expandtabs(4)) > 3 else match[0]

    plain = _PLAIN_USE.sub(",", _NOT_ASCII.sub(like, text))
    return _LINE_START.sub(unmarked, plain)


def _pieces(text: str) -> Iterator[tuple[int, int, bool]]:
    """Yield the start and the end of each piece of text, and whether it is the first of a block."""
    starts_block, unread_until = False, 0
    options = _OPTIONS if _FIELD_LINE.match(text) else _OPTIONS & ~pyromark.Options.ENABLE_YAML_STYLE_METADATA_BLOCKS
    for event, span in pyromark.events_with_range(text, options=options):
        (kind, content), start, end = _named(event), span["start"], span["end"]
        if kind == "Start" and (name := _named(content)[0]) in (*_BLOCKS, *_UNREAD):
            starts_block |= name in _BLOCKS
            unread_until = max(unread_until, end) if name in _UNREAD else unread_until
        elif kind in ("Text", "Code") and start >= unread_until:
            ticks = end - start - len(text[start:end].lstrip("`")) if kind == "Code" else 0
            yield start + ticks, end - ticks, starts_block
            starts_block = False


def _named(event: Any) -> tuple[str, Any]:
    """Return the name and the content of a parser's event or tag, which is a bare name if it has no content."""
    return (event, None) if isinstance(event, str) else next(iter(event.items()))
