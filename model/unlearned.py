"""The labels that a model cannot learn, or only in part, from its training set."""

from collections import Counter, defaultdict
from collections.abc import Container, Iterable
from typing import NamedTuple

from pipeline.alignment.gold import Alignment
from pipeline.documents import TRIGGER, Annotation, Document, collapse
from pipeline.report.table import Table

_WORTH_A_WARNING = 0.25  # of a label's annotations. Any real corpus loses a few of every label.


class Unlearned(NamedTuple):
    """A label with lost annotations. It only points at an example, since a saved model holds no training text."""

    kind: str
    label: str
    lost: int
    total: int
    reason: str  # the commonest
    doc_id: str
    start: int
    end: int


def find_unlearned(documents: Iterable[tuple[Document, Alignment]], attributes: Container[str]) -> list[Unlearned]:
    """Return the labels that lose training annotations, the largest share first. `attributes` are those predicted."""
    totals: Counter[tuple[str, str]] = Counter()
    losses: dict[tuple[str, str], list[tuple[str, str, Annotation]]] = defaultdict(list)
    for document, alignment in documents:
        for index, row in enumerate(document.annotations):
            reasons = {(row.kind, row.label): alignment.losses.get(index)}
            for name in row.attributes:
                reasons[f"{row.kind} attribute", name] = _why_no_attribute(row, name in attributes)
            for label, reason in reasons.items():
                totals[label] += 1
                if reason:
                    losses[label].append((reason, document.doc_id, row))
    unlearned = []
    for label, lost in losses.items():
        counts = Counter(reason for reason, _, _ in lost)
        reason, doc_id, row = max(lost, key=lambda loss: counts[loss[0]])
        unlearned.append(Unlearned(*label, len(lost), totals[label], reason, doc_id, row.start, row.end))
    return sorted(unlearned, key=lambda label: (-label.lost / label.total, label))


def _why_no_attribute(row: Annotation, is_predicted: bool) -> str | None:
    if row.kind != TRIGGER:
        return "only events' attributes are predicted"
    return None if is_predicted else "it has too many values, or the attributes setting is off"


def unlearned_table(labels: list[Unlearned], documents: Iterable[Document]) -> Table:
    """Return a table of the labels that lose annotations, each with an example from the training documents."""
    by_id = {document.doc_id: document for document in documents}
    rows = []
    for label in labels:
        example = f"{collapse(by_id[label.doc_id].span_text(label.start, label.end))[:60]!r} in {label.doc_id}"
        rows.append([label.kind, label.label, f"{label.lost} of {label.total}", label.reason, example])
    note = "These training annotations are left out, so the model will miss their like in new text."
    return Table("What the model cannot learn", ["Kind", "Label", "Lost", "Commonest reason", "Example"], rows, note)


def unlearned_warnings(labels: list[Unlearned]) -> list[str]:
    """Return a warning for each label that the model will often or always miss."""
    return [
        f"The model {'never predicts' if label.lost == label.total else 'often misses'} the {label.kind} "
        f"{label.label}: {label.lost} of {label.total} in its training set could not be learned "
        f"({label.reason}, as in {label.doc_id} at {label.start}:{label.end})."
        for label in labels
        if label.lost >= _WORTH_A_WARNING * label.total
    ]
