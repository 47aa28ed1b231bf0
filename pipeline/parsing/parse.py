"""One document's tokens, tags and trees."""

from bisect import bisect_left, bisect_right
from dataclasses import dataclass, field, fields, replace

import pyarrow as pa

from pipeline.parsing.readable import Readable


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
        """The first token of each sentence, then the number of tokens."""
        firsts = [token for token in range(len(self)) if not token or self.sentence[token] != self.sentence[token - 1]]
        return [*firsts, len(self)]

    def tokens_at(self, start: int, end: int) -> tuple[int, int] | None:
        """The tokens whose edges are exactly these characters, as a start and an end."""
        first, stop = bisect_right(self.start, start) - 1, bisect_right(self.end, end)
        return (first, stop) if 0 <= first < stop and (self.start[first], self.end[stop - 1]) == (start, end) else None

    def tokens_around(self, start: int, end: int) -> tuple[int, int]:
        """The fewest tokens that cover these characters, and at least one. The parse must have a token."""
        first = min(bisect_right(self.end, start), len(self) - 1)
        return first, max(bisect_left(self.start, end), first + 1)

    def sentence_at(self, character: int) -> int:
        """The sentence of the token at or after a character. The parse must have a token."""
        return self.sentence[self.tokens_around(character, character)[0]]

    def characters_of(self, start: int, end: int) -> tuple[int, int]:
        """The span in the document's text of the tokens from `start` up to `end`."""
        return self.start[start], self.end[end - 1]

    def in_source_offsets(self, view: Readable) -> "Parse":
        return replace(self, start=[view.starts[at] for at in self.start], end=[view.ends[at - 1] for at in self.end])

    def to_table(self) -> pa.Table:
        return pa.table(vars(self), schema=SCHEMA)

    @classmethod
    def from_table(cls, table: pa.Table) -> "Parse":
        return cls(**table.select(SCHEMA.names).to_pydict())


SCHEMA = pa.schema((column.name, pa.int32() if column.type == list[int] else pa.string()) for column in fields(Parse))
