"""The lines of a standoff file, and the ways in which their offsets may count the text."""

import re
from pathlib import Path
from typing import NamedTuple

from pipeline.documents import collapse
from pipeline.errors import IgiError
from pipeline.formats.offsets import Locate, conventions, without_spaces
from pipeline.formats.records import TEXT_CHANGED
from pipeline.runtime.files import read_text

_LINE = re.compile(r"([TERAMN#]\S*|\*)\t([^\t]*)(?:\t(.*))?")
_SPANS = re.compile(r"(\S+)\s+(\d+\s+\d+(?:;\s*\d+\s+\d+)*)\s*")
_ESCAPE = re.compile(r"_x([0-9A-F]{2,5})_")


def escape_name(name: str) -> str:
    """Return a label in the ASCII letters, digits, `_` and `-` that brat allows: `A:B` becomes `A_x3A_B`."""
    return re.sub(r"[^A-Za-z0-9_-]|^-|_(?=x[0-9A-F]{2})", lambda match: escape_letter(match[0]), name)


def escape_letter(letter: str) -> str:
    """Return a character's escape, such as `_x3A_` for a colon."""
    return f"_x{ord(letter):02X}_"


def unescape_name(name: str) -> str:
    """Return a label with escapes such as `_x3A_` turned back into their characters."""
    return _ESCAPE.sub(lambda match: chr(int(match[1], 16)), name)


class Line(NamedTuple):
    """One line of a standoff file: an id, an annotation and, for a span, its text."""

    path: Path
    number: int
    id: str
    body: str
    text: str
    overflow: str = ""  # brat writes text that holds a newline over several lines

    def error(self, cause: str) -> IgiError:
        """Return an error that names this line and its file."""
        return IgiError(f"{self.path}, line {self.number}: {cause}")

    def says(self, text: str) -> bool:
        """Tell whether the line states this text, or none. As in brat, a tab may start further fields."""
        fields = self.text.split("\t")
        stated = [self.text + self.overflow, *("".join(fields[:count]) for count in range(1, len(fields) + 1))]
        return not fields[0].strip() or without_spaces(text) in map(without_spaces, stated)

    def spans(self) -> list[tuple[int, int]]:
        """Return the start and the end of each fragment of a `T` line's span."""
        if not (match := _SPANS.fullmatch(self.body)):
            raise self.error(f"expected a type, a start and an end, not {self.body!r}")
        offsets = [int(number) for number in re.findall(r"\d+", match[2])]
        return list(zip(offsets[::2], offsets[1::2]))

    def pairs(self, skip: int = 0) -> list[tuple[str, str]]:
        """Return the line's `NAME:ID` pairs, after its first `skip` words."""
        pairs = [item.rpartition(":")[::2] for item in self.body.split()[skip:]]
        if not pairs or not all(name and target for name, target in pairs):
            raise self.error(f"expected NAME:ID pairs, not {self.body!r}")
        return [(name, target) for name, target in pairs]


def read_lines(path: Path, encoding: str, text: str) -> list[Line]:
    """Read a standoff file's lines. `text` is the document's, by which a span's continuation lines are known."""
    lines: list[Line] = []
    for number, line in enumerate(re.split(r"\r\n|\r|\n", read_text(path, encoding)), 1):
        if match := _LINE.fullmatch(line):
            lines.append(Line(path, number, match[1], match[2], match[3] or ""))
        elif line.strip() and lines and lines[-1].id[0] == "T" and line.strip() in text:
            lines[-1] = lines[-1]._replace(overflow=lines[-1].overflow + line)
        elif line.strip():
            raise IgiError(f"{path}, line {number}: expected an id, a tab and an annotation, not {line[:60]!r}")
    return lines


def offset_convention(spans: list[Line], text: str) -> tuple[str, Locate]:
    """Return what the offsets of these `T` lines count ("" for characters), and their conversion to characters."""

    def covered(line: Line, locate: Locate) -> str:
        return " ".join(text[locate(start) : locate(end)] for start, end in line.spans())

    # Offsets that merely take in a space also match, so the convention with the fewest inexact spans wins.
    best: tuple[int, str, Locate] | None = None
    for counted, locate in conventions(text):
        if all(line.says(covered(line, locate)) for line in spans):
            inexact = sum(covered(line, locate) != line.text.split("\t")[0] for line in spans if line.text)
            if best is None or inexact < best[0]:
                best = inexact, counted, locate
            if not inexact:
                break
    if best is None:
        line = next(line for line in spans if not line.says(covered(line, int)))
        actual = collapse(covered(line, int))
        raise line.error(f"{line.id} says {line.text!r}, but the text at those offsets is {actual!r}. {TEXT_CHANGED}")
    return best[1:]
