"""The training set, and what is collected from it before the perceptron starts."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import compress

from features.decisions import DecisionMap
from features.labels import Labels
from features.local.tables import TrainingTables, learn_tables
from model.prepared import Prepared
from pipeline.alignment.gold import Alignment
from pipeline.documents import Document, collapse


def document_numbers(documents: Iterable[Document]) -> list[int]:
    """A number from 1 for each training document. Copies share theirs, or each would vouch for the other."""
    numbers: dict[str, int] = {}
    return [numbers.setdefault(collapse(document.text), len(numbers) + 1) for document in documents]


@dataclass
class TrainingSet:
    """The training documents with their reachable gold."""

    documents: list[Prepared]
    alignments: Sequence[Alignment]
    labels: Labels

    @cached_property
    def numbers(self) -> list[int]:
        """See `document_numbers`."""
        return document_numbers(found.document for found in self.documents)

    @cached_property
    def golds(self) -> list[DecisionMap]:
        """The decisions that the search should make about each document."""
        return [self.labels.encode(gold, found.tokens) for found, gold in zip(self.documents, self.alignments)]

    def subset(self, is_kept: Sequence[bool]) -> "TrainingSet":
        """Some of its documents, with the labels of all."""
        return TrainingSet(
            list(compress(self.documents, is_kept)), list(compress(self.alignments, is_kept)), self.labels
        )

    @cached_property
    def tables(self) -> TrainingTables:
        """The hidden units and the known graphs."""
        columns = zip(self.numbers, self.documents, self.golds)
        return learn_tables(((number, found.parse, found.tokens, gold) for number, found, gold in columns), self.labels)
