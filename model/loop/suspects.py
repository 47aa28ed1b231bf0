"""Finding likely annotation mistakes: where a model that never saw a document confidently disagrees with it."""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from model.annotate import Decoded
from model.loop.quick import out_of_fold
from model.recipes import Settings
from model.steps.confidence import Confidence
from model.steps.step import TrainingData
from model.training.data import TrainingSet, folds_of
from pipeline.documents import Annotation
from pipeline.runtime.progress import Progress

# A model that disagrees about a label is right more often than one that disagrees about edges, or about a bare span.
OTHER_LABEL, OTHER_EDGES, NOT_ANNOTATED = "another label", "other edges", "not annotated"
_WEIGHTS = {OTHER_LABEL: 1.0, OTHER_EDGES: 0.6, NOT_ANNOTATED: 0.6}


class Suspect(NamedTuple):
    """A prediction that the annotation contradicts."""

    doc_id: str
    doubt: str  # one of the three above
    annotated: Annotation | None
    predicted: Annotation


def find_suspects(training: TrainingSet, settings: Settings, progress: Progress) -> list[Suspect]:
    """Return the out-of-fold predictions that contradict the annotation, the likeliest mistakes first."""
    documents = out_of_fold(folds_of(training), settings, progress)
    confidence = Confidence.fit(TrainingData(settings, training.labels, [], documents))
    for document in documents:
        confidence.annotate(document)
    suspects = (suspect for document in documents for suspect in _suspects_in(document))
    return sorted(suspects, key=lambda suspect: -_WEIGHTS[suspect.doubt] * (suspect.predicted.confidence or 0))


def _place(row: Annotation) -> tuple:
    return row.kind, row.start, row.end, row.parent_start, row.parent_end


def _suspects_in(document: Decoded) -> Iterator[Suspect]:
    gold, parse = document.prepared.document, document.prepared.parse
    made = {(_place(row), row.label) for row in document.rows}
    at_place, unmatched = defaultdict(list), defaultdict(list)
    for row in gold.annotations:
        at_place[_place(row)].append(row)
        if (_place(row), row.label) not in made:
            unmatched[parse.sentence_at(row.start) if len(parse) else 0].append(row)
    spans = {(row.start, row.end) for row in gold.annotations if row.is_node}
    for row in document.rows:
        if row.score is None or any(other.label == row.label for other in at_place[_place(row)]):
            continue
        rivals = unmatched[row.sentence or 0]
        if rival := next((other for other in rivals if _place(other) == _place(row)), None):
            yield Suspect(gold.doc_id, OTHER_LABEL, rival, row)
        elif row.is_node:
            overlapping = (other for other in rivals if other.start < row.end and row.start < other.end)
            rival = next((other for other in overlapping if other.kind == row.kind), None)
            yield Suspect(gold.doc_id, OTHER_EDGES if rival else NOT_ANNOTATED, rival, row)
        elif {(row.start, row.end), (row.parent_start, row.parent_end)} <= spans:  # or else its end is the suspect
            yield Suspect(gold.doc_id, NOT_ANNOTATED, None, row)
