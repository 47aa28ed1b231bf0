"""The annotations behind each score: which are wrong, missed, confused or in a band of confidence."""

from collections import defaultdict
from collections.abc import Hashable
from typing import NamedTuple

from pipeline.documents import TRIGGER, Annotation
from pipeline.evaluation.scoring import METRICS, Annotations, Metric, attribute_metrics, keyed, scored_kind

NOTHING = "(none)"
_BANDS = 5


class Counted(NamedTuple):
    """One thing that a score counts, as the row that stands for it."""

    doc_id: str
    row: Annotation


class Sides(NamedTuple):
    """What a score counts in the gold and in the predictions, each under the key by which the two are matched."""

    gold: dict[Hashable, Counted]
    predicted: dict[Hashable, Counted]

    @property
    def wrong(self) -> list[Counted]:
        """The predictions that the gold lacks."""
        return [item for key, item in self.predicted.items() if key not in self.gold]

    @property
    def missed(self) -> list[Counted]:
        """The gold that was not predicted."""
        return [item for key, item in self.gold.items() if key not in self.predicted]


def sides_of(gold: Annotations, predicted: Annotations, metric: Metric, label: str | None = None) -> Sides:
    """Return what a metric counts, or with `label` what it counts of one type or role."""

    def counted(table: Annotations) -> dict[Hashable, Counted]:
        return {
            (doc_id, key): Counted(doc_id, row)
            for doc_id, rows in table.items()
            for row, key in keyed(rows, metric)
            if label in (None, row.label)
        }

    return Sides(counted(gold), counted(predicted))


def confusions(gold: Annotations, predicted: Annotations, kind: str) -> dict[tuple[str, str], list[Counted]]:
    """Return the spans whose labels differ, by the gold and the predicted label. The commonest pair comes first."""
    spans: dict[tuple, tuple[dict[str, Counted], dict[str, Counted]]] = defaultdict(lambda: ({}, {}))
    for side, table in enumerate((gold, predicted)):
        for doc_id, rows in table.items():
            for row in (row for row in rows if scored_kind(row) == kind):
                spans[doc_id, row.start, row.end, row.parent_label][side][row.label] = Counted(doc_id, row)
    pairs = defaultdict(list)
    for wanted, made in (sides for sides in spans.values() if sides[0].keys() != sides[1].keys()):
        missed, extra = (
            min(wanted.keys() - made.keys(), default=NOTHING),
            min(made.keys() - wanted.keys(), default=NOTHING),
        )
        pairs[missed, extra].append(wanted.get(missed) or made[extra])
    return dict(sorted(pairs.items(), key=lambda item: -len(item[1])))


def attribute_values(gold: Annotations, predicted: Annotations) -> dict[str, Sides]:
    """Return, for each value of each attribute, the correctly predicted triggers that have it on either side."""
    names = [name.removeprefix("attribute_") for name in attribute_metrics(gold, predicted)]
    values: dict[str, Sides] = defaultdict(lambda: Sides({}, {}))
    for doc_id, rows in predicted.items():
        wanted = {(row.start, row.end, row.label): row for row in gold.get(doc_id, ()) if row.kind == TRIGGER}
        for number, row in enumerate(rows):
            if row.kind == TRIGGER and (match := wanted.get((row.start, row.end, row.label))):
                for name, (side, own) in ((name, pair) for name in names for pair in enumerate((match, row))):
                    if value := own.attributes.get(name):
                        values[f"{name} = {value}"][side][doc_id, number] = Counted(doc_id, row)
    return dict(sorted(values.items()))


def confidence_bands(
    gold: Annotations, predicted: Annotations
) -> dict[tuple[float, float], list[tuple[Counted, bool]]]:
    """Return the triggers and arguments in each of five bands of confidence, and whether each is right."""
    bands = defaultdict(list)
    for metric in (METRICS["trigger_classification"], METRICS["argument_classification"]):
        for doc_id, rows in predicted.items():
            right = {key for _, key in keyed(gold.get(doc_id, ()), metric)}
            for row, key in keyed(rows, metric):
                if row.confidence is not None:
                    number = min(int(_BANDS * row.confidence), _BANDS - 1)
                    bands[number / _BANDS, (number + 1) / _BANDS].append((Counted(doc_id, row), key in right))
    return dict(sorted(bands.items()))
