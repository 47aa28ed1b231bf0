"""A result table, in Markdown, CSV and LaTeX. Labels come from users' data, so every format escapes them."""

import csv
import io
import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from pipeline.evaluation.errors import Counted

_LATEX = {
    "\\": r"\textbackslash{}", "~": r"\textasciitilde{}", "^": r"\textasciicircum{}", "<": r"\textless{}",
    ">": r"\textgreater{}", "|": r"\textbar{}", "[": "{[}", "]": "{]}", "±": r"$\pm$",
    **{special: "\\" + special for special in "&%$#_{}"},
}  # fmt: skip
_SIGNED_NUMBER = re.compile(r"[-+][$€£]?[.,]?\d[\d., ]*(?:[eE][-+]?\d+)?%?")
_SIGNED_WORDS = re.compile(r"[-+@][\w -]*")
_OPERAND = re.compile(r"\d+(?:e\d*)?|[a-z]{1,3}\d{1,7}|r\d*c\d*|true|false", re.IGNORECASE)  # a number or a cell


def as_cell(value: object) -> object:
    """Return a value for a CSV file, with an apostrophe before text that a spreadsheet would run as a formula."""
    return f"'{value}" if isinstance(value, str) and _is_formula(value.strip()) else value


def _is_formula(text: str) -> bool:
    """Tell whether a spreadsheet would compute this text. Signed numbers and words such as `-Xk3_a` are safe."""
    if not text.startswith(("=", "+", "-", "@")) or _SIGNED_NUMBER.fullmatch(text):
        return False
    if not _SIGNED_WORDS.fullmatch(text):
        return True
    words = re.findall(r"\w+", text)
    return bool(words) and all(map(_OPERAND.fullmatch, words))


def _text(value: object) -> str:
    return "" if value is None else f"{value:.1f}" if isinstance(value, float) else " ".join(str(value).split())


def _markdown(value: object) -> str:
    return re.sub(r"[\\|*`<>]|\](?=[(\[:])|(?<!\w)_|&(?=#?\w+;)", lambda match: "\\" + match[0], _text(value))


def _latex(value: object) -> str:
    return "".join(_LATEX.get(character, character) for character in _text(value))


class Behind(NamedTuple):
    """The annotations that a figure counts, as the scorer has them."""

    counted: Sequence[Counted]
    summary: str  # such as "3 of 41 predicted are wrong"
    reading: str  # the system or the pass in which to show them


class Linked(NamedTuple):
    """A cell that leads to the sentences behind it."""

    value: object
    behind: Behind


@dataclass
class Table:
    """A titled table of results, whose cells may link to the viewer."""

    title: str
    header: Sequence[str]
    rows: Sequence[Sequence[object]]
    note: str = ""
    links: dict[tuple[int, int], Behind] = field(default_factory=dict)  # by row and column

    @classmethod
    def of_cells(cls, title: str, header: Sequence[str], rows: Sequence[Sequence[object]], note: str = "") -> "Table":
        """Return a table from rows in which some cells are `Linked`, with what is behind them moved into `links`."""
        links = {
            (row, column): cell.behind
            for row, cells in enumerate(rows)
            for column, cell in enumerate(cells)
            if isinstance(cell, Linked)
        }
        values = [[cell.value if isinstance(cell, Linked) else cell for cell in row] for row in rows]
        return cls(title, header, values, note, links)

    def cells(self) -> list[list[str]]:
        """Return the rows as text, with floats to one decimal."""
        return [list(map(_text, row)) for row in self.rows]

    def markdown(self) -> str:
        """Return the table as Markdown, with its title above and its note below."""
        rows = [list(map(_markdown, row)) for row in (self.header, *self.rows)]
        widths = [max(3, *map(len, column)) for column in zip(*rows)]
        is_text = [all(isinstance(row[at], str) for row in self.rows) for at in range(len(widths))]
        rows.insert(1, ["-" * (width - 1) + ("-" if left else ":") for width, left in zip(widths, is_text)])
        pads = [str.ljust if left else str.rjust for left in is_text]
        lines = [f"| {' | '.join(pad(cell, width) for pad, cell, width in zip(pads, row, widths))} |" for row in rows]
        parts = (f"### {_markdown(self.title)}", "\n".join(lines), _markdown(self.note))
        return "\n\n".join(filter(None, parts)) + "\n"

    def csv(self) -> str:
        """Return the table as CSV. The note is a column, so that it stays with the figures."""
        output = io.StringIO()
        rows: list[list[object]] = [[*self.header, "Note"], *([*row, self.note] for row in self.rows)]
        csv.writer(output, lineterminator="\n").writerows(
            [_text(cell) if isinstance(cell, float) else as_cell(cell) for cell in row] for row in rows
        )
        return output.getvalue()

    def latex(self) -> str:
        """Return the table as a LaTeX `table*`, with its title and note as the caption."""
        header, *rows = (" & ".join(map(_latex, row)) + r" \\" for row in (self.header, *self.rows))
        return "\n".join([
            r"\begin{table*}", r"\centering", rf"\begin{{tabular}}{{l{'r' * (len(self.header) - 1)}}}", r"\hline",
            header, r"\hline", *rows, r"\hline", r"\end{tabular}",
            rf"\caption{{{_latex(self.title)}. {_latex(self.note)}}}", r"\end{table*}", "",
        ])  # fmt: skip
