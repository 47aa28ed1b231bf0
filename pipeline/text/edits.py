"""A text that has been edited, and the way back to the offsets of its source."""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

BREAK = "\n\n"  # ends a sentence


class Edit(NamedTuple):
    """Put `text` in place of the characters from `start` up to `end`."""

    start: int
    end: int
    text: str


class EditedText(NamedTuple):
    """A text with, for each of its characters, the span of the source that it stands for."""

    text: str
    starts: Sequence[int]
    ends: Sequence[int]

    @classmethod
    def of(cls, source: str) -> "EditedText":
        """Return the source, with no edit yet."""
        return cls(source, range(len(source)), range(1, len(source) + 1))

    def edited(self, edits: Iterable[Edit]) -> "EditedText":
        """Apply edits that do not overlap. Each new character stands for all that its edit replaces."""
        if not self.text or not (in_order := sorted(edits)):
            return self
        pieces: list[str] = []
        starts: list[int] = []
        ends: list[int] = []
        done = 0
        for start, end, text in in_order:
            source_start = self.starts[start] if start < len(self.text) else self.ends[-1]
            source_end = self.ends[end - 1] if start < end else source_start
            pieces += (self.text[done:start], text)
            starts += self.starts[done:start]
            starts += [source_start] * len(text)
            ends += self.ends[done:start]
            ends += [source_end] * len(text)
            done = end
        starts += self.starts[done:]
        ends += self.ends[done:]
        return EditedText("".join(pieces) + self.text[done:], starts, ends)


def replacing(pattern: re.Pattern[str], text: str, replacement: str) -> Iterator[Edit]:
    """Yield an edit for each match of a pattern."""
    return (Edit(*match.span(), replacement) for match in pattern.finditer(text))
