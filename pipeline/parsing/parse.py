"""One document's tokens, tags and trees."""

import json
from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from dataclasses import dataclass, field, fields, replace
from itertools import accumulate, pairwise

import pyarrow as pa

from pipeline.text.edits import EditedText


@dataclass
class Parse:
    """Parallel lists, one entry for each token of the document."""

    sentence: list[int] = field(default_factory=list)
    start: list[int] = field(default_factory=list)
    end: list[int] = field(default_factory=list)
    word: list[str] = field(default_factory=list)
    lemma: list[str] = field(default_factory=list)
    upos: list[str] = field(default_factory=list)
    xpos: list[str] = field(default_factory=list)
    head: list[int] = field(default_factory=list)  # a token index in the document, or -1 for a root
    deprel: list[str] = field(default_factory=list)
    brackets: list[str] = field(default_factory=list)  # such as `(S(NP*)`; empty without a constituency model

    def __len__(self) -> int:
        return len(self.word)

    def sentence_edges(self) -> list[int]:
        """Return the first token of each sentence, then the number of tokens."""
        firsts = [token for token in range(len(self)) if not token or self.sentence[token] != self.sentence[token - 1]]
        return [*firsts, len(self)]

    def tokens_at(self, start: int, end: int) -> tuple[int, int] | None:
        """Return the start and end of the tokens that span exactly these characters, or None."""
        first, stop = bisect_right(self.start, start) - 1, bisect_right(self.end, end)
        return (first, stop) if 0 <= first < stop and (self.start[first], self.end[stop - 1]) == (start, end) else None

    def tokens_around(self, start: int, end: int) -> tuple[int, int]:
        """Return the fewest tokens that cover these characters, and at least one. The parse must have a token."""
        first = min(bisect_right(self.end, start), len(self) - 1)
        return first, max(bisect_left(self.start, end), first + 1)

    def sentence_at(self, character: int) -> int:
        """Return the sentence of the token at or after a character. The parse must have a token."""
        return self.sentence[self.tokens_around(character, character)[0]]

    def characters_of(self, start: int, end: int) -> tuple[int, int]:
        """Return the character offsets of the tokens from `start` up to `end`."""
        return self.start[start], self.end[end - 1]

    def in_source_offsets(self, view: EditedText) -> "Parse":
        """Return the parse with its offsets mapped from the readable text to the document's own."""
        return replace(self, start=[view.starts[at] for at in self.start], end=[view.ends[at - 1] for at in self.end])


_SCHEMA = pa.schema((column.name, pa.int32() if column.type == list[int] else pa.string()) for column in fields(Parse))


def parses_to_table(parses: Sequence[Parse]) -> pa.Table:
    """Return one table with a row for each token. Its metadata has each parse's length, since one may be empty."""
    columns = {name: [value for parse in parses for value in getattr(parse, name)] for name in _SCHEMA.names}
    return pa.table(columns, schema=_SCHEMA.with_metadata({"lengths": json.dumps(list(map(len, parses)))}))


def parses_from_table(table: pa.Table) -> list[Parse]:
    """Return the parses of a table that `parses_to_table` made."""
    edges = accumulate(json.loads(table.schema.metadata[b"lengths"]), initial=0)
    columns = table.select(_SCHEMA.names).to_pydict()
    return [Parse(**{name: values[start:end] for name, values in columns.items()}) for start, end in pairwise(edges)]
