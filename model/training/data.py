"""The training set, its folds, and what is collected from it before the perceptron starts."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import compress
from typing import NamedTuple

from features.decisions import DecisionMap
from features.labels import Labels
from features.local.tables import TrainingTables, learn_tables
from model.prepared import Prepared
from pipeline.alignment.gold import Alignment
from pipeline.corpora.splits import fold_of, scorable_if_any
from pipeline.documents import collapse


@dataclass
class TrainingSet:
    """The training documents with their reachable gold."""

    documents: list[Prepared]
    alignments: Sequence[Alignment]
    labels: Labels

    @cached_property
    def numbers(self) -> list[int]:
        """Each document's number, from 1. Duplicates share a number, so that leave-one-out hides both."""
        numbers: dict[str, int] = {}
        return [numbers.setdefault(collapse(prepared.document.text), len(numbers) + 1) for prepared in self.documents]

    @cached_property
    def golds(self) -> list[DecisionMap]:
        """The decisions that the search should make about each document."""
        return [self.labels.encode(gold, prepared.tokens) for prepared, gold in zip(self.documents, self.alignments)]

    @property
    def sentence_count(self) -> int:
        """How many sentences all documents have."""
        return sum(prepared.tokens.sentence_count for prepared in self.documents)

    def subset(self, is_kept: Sequence[bool]) -> "TrainingSet":
        """Return the training set of the documents that `is_kept` marks. It keeps all the labels."""
        documents, alignments = compress(self.documents, is_kept), compress(self.alignments, is_kept)
        return TrainingSet(list(documents), list(alignments), self.labels)

    @cached_property
    def tables(self) -> TrainingTables:
        """The hidden units and the known graphs."""
        columns = zip(self.numbers, self.documents, self.golds)
        return learn_tables(((number, doc.parse, doc.tokens, gold) for number, doc, gold in columns), self.labels)


class Split(NamedTuple):
    """What one perceptron learns from, and what it is judged on."""

    training: TrainingSet
    held_out: Sequence[Prepared]


def folds_of(training: TrainingSet) -> list[Split]:
    """Return a split for each fold that has a document to score."""
    folds = [fold_of(prepared.document) for prepared in training.documents]
    scorable = set(map(id, scorable_if_any([prepared.document for prepared in training.documents])))
    splits = []
    for fold in sorted(set(folds)):
        inside = training.subset([number == fold for number in folds]).documents
        if held_out := [prepared for prepared in inside if id(prepared.document) in scorable]:
            splits.append(Split(training.subset([number != fold for number in folds]), held_out))
    return splits
