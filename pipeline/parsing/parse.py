"""One document's tokens, tags and trees."""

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

    def in_source_offsets(self, view: Readable) -> "Parse":
        return replace(self, start=[view.starts[at] for at in self.start], end=[view.ends[at - 1] for at in self.end])

    def to_table(self) -> pa.Table:
        return pa.table(vars(self), schema=SCHEMA)

    @classmethod
    def from_table(cls, table: pa.Table) -> "Parse":
        return cls(**table.select(SCHEMA.names).to_pydict())


SCHEMA = pa.schema((column.name, pa.int32() if column.type == list[int] else pa.string()) for column in fields(Parse))
