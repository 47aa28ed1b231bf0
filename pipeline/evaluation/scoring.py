"""Micro precision, recall and F1 over sets of keys, so that a repeated annotation counts once."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from pipeline.documents import ARGUMENT, ENTITY, RELATION, TRIGGER, Annotation, Document
from pipeline.evaluation.overlap import moved_onto_gold
from pipeline.parsing.parse import Parse

Annotations = Mapping[str, list[Annotation]]  # by document id


class Counts(NamedTuple):
    """The numbers of correct, predicted and gold items. Precision, recall and F1 are percentages."""

    correct: int = 0
    predicted: int = 0
    gold: int = 0

    @classmethod
    def of(cls, gold: set, predicted: set) -> "Counts":
        """Count the predicted items against the gold ones."""
        return cls(len(gold & predicted), len(predicted), len(gold))

    @property
    def precision(self) -> float:
        """The percentage of the predictions that are correct."""
        return 100 * self.correct / self.predicted if self.predicted else 0.0

    @property
    def recall(self) -> float:
        """The percentage of the gold that was predicted."""
        return 100 * self.correct / self.gold if self.gold else 0.0

    @property
    def f1(self) -> float:
        """The harmonic mean of precision and recall."""
        return 200 * self.correct / (self.predicted + self.gold) if self.correct else 0.0

    def to_json(self) -> dict[str, float]:
        """Return the scores and the counts as plain data."""
        return {"precision": self.precision, "recall": self.recall, "f1": self.f1, **self._asdict()}


def total(counts: Iterable[Counts]) -> Counts:
    """Add up counts, field by field."""
    return Counts(*map(sum, zip(*counts)))


EVENT_ARGUMENT, TRIGGER_RELATION = "event_argument", "trigger_relation"
RELATION_FROM_TRIGGER = "relation_from_trigger"  # those of TRIGGER_RELATION that have a bias of their own


def scored_kind(annotation: Annotation) -> str:
    """Return the kind under which a row is scored. Arcs that published figures leave out have kinds of their own."""
    if annotation.kind == ARGUMENT and annotation.filler_kind == TRIGGER:
        return EVENT_ARGUMENT
    if annotation.kind == RELATION and TRIGGER in (annotation.parent_kind, annotation.filler_kind):
        return TRIGGER_RELATION
    return annotation.kind


class Metric(NamedTuple):
    """What a score counts: the rows of one kind, which match when their keys are equal."""

    title: str
    kind: str
    key: Callable[[Annotation], Hashable]
    by_type: bool = True
    with_arguments: bool = False  # whether a trigger's key also holds all its arguments
    across_sentences: bool = False  # whether it counts only the arcs whose ends are in different sentences
    by_overlap: bool = False  # whether a predicted span need only overlap the gold one


def _relation_key(arc: Annotation) -> Hashable:
    return arc.parent_start, arc.parent_end, arc.start, arc.end, arc.label


def _argument_key(arc: Annotation) -> Hashable:
    return arc.start, arc.end, arc.parent_label, arc.label


METRICS = {
    "entity": Metric("Entities", ENTITY, lambda a: (a.start, a.end, a.label)),
    "relation": Metric("Relations", RELATION, _relation_key),
    "trigger_identification": Metric("Trigger identification", TRIGGER, lambda a: (a.start, a.end), False),
    "trigger_classification": Metric("Trigger classification", TRIGGER, lambda a: (a.start, a.end, a.label)),
    "argument_identification": Metric("Argument identification", ARGUMENT, lambda a: (a.start, a.end), False),
    "argument_classification": Metric("Argument classification", ARGUMENT, _argument_key),
    "argument_across": Metric("Arguments across sentences", ARGUMENT, _argument_key, False, across_sentences=True),
    "relation_across": Metric("Relations across sentences", RELATION, _relation_key, False, across_sentences=True),
    "whole_event": Metric("Whole events", TRIGGER, lambda a: (a.start, a.end, a.label), with_arguments=True),
    EVENT_ARGUMENT: Metric("Arguments that are events", EVENT_ARGUMENT, _argument_key),
    TRIGGER_RELATION: Metric("Relations that touch a trigger", TRIGGER_RELATION, _relation_key),
}
TEXTEE_METRICS = {
    "TI": METRICS["trigger_identification"]._replace(title="TextEE TI"),
    "TC": METRICS["trigger_classification"]._replace(title="TextEE TC", by_type=False),
    "AI": Metric("TextEE AI", ARGUMENT, lambda a: (a.start, a.end, a.parent_label), False),
    "AC": Metric("TextEE AC", ARGUMENT, _argument_key, False),
    "AI+": Metric(
        "TextEE AI+", ARGUMENT, lambda a: (a.start, a.end, a.parent_label, a.parent_start, a.parent_end), False
    ),
    "AC+": Metric("TextEE AC+", ARGUMENT, lambda a: (_argument_key(a), a.parent_start, a.parent_end), False),
}
OVERLAP_METRICS = {
    "trigger_overlap": TEXTEE_METRICS["TC"]._replace(title="Triggers, by overlap", by_overlap=True),
    "argument_overlap": TEXTEE_METRICS["AC+"]._replace(title="Arguments of those, by overlap", by_overlap=True),
}
# The score that stands for each kind when models and biases are chosen.
KIND_METRICS = {
    ENTITY: "entity",
    TRIGGER: "trigger_classification",
    ARGUMENT: "argument_classification",
    RELATION: "relation",
    EVENT_ARGUMENT: EVENT_ARGUMENT,
    TRIGGER_RELATION: TRIGGER_RELATION,
}


def attribute_metrics(gold: Annotations, predicted: Annotations) -> dict[str, Metric]:
    """Return a metric for each event attribute on both sides. It compares a trigger's span, type and that value."""

    def names(table: Annotations) -> set[str]:
        return {name for rows in table.values() for node in rows if node.kind == TRIGGER for name in node.attributes}

    def metric(name: str) -> Metric:
        def key(node: Annotation) -> Hashable:
            return (node.start, node.end, node.label, node.attributes[name]) if name in node.attributes else None

        return Metric(f"Triggers with {name}", TRIGGER, key, False)

    return {f"attribute_{name}": metric(name) for name in sorted(names(gold) & names(predicted))}


def keyed(annotations: Sequence[Annotation], metric: Metric) -> Iterator[tuple[Annotation, Hashable]]:
    """Yield the rows of one document that the metric counts, each with its key."""
    # A table with only the fixed columns has no ids, so a trigger's span and type must name its event.
    arguments: dict[Hashable, set[Hashable]] = defaultdict(set)
    for arc in annotations if metric.with_arguments else ():
        if arc.kind == ARGUMENT:
            event = arc.parent_id or (arc.parent_start, arc.parent_end, arc.parent_label)
            arguments[event].add((arc.label, arc.start, arc.end))
    sentences = {row.id: row.sentence for row in annotations if row.is_node} if metric.across_sentences else {}
    for row in annotations:
        if metric.across_sentences and sentences.get(row.parent_id) == sentences.get(row.filler_id):
            continue
        if scored_kind(row) == metric.kind and (key := metric.key(row)) is not None:
            fillers = arguments.get(row.id) or arguments.get((row.start, row.end, row.label), set())
            yield row, (key, frozenset(fillers)) if metric.with_arguments else key


def keys_of(annotations: Sequence[Annotation], metric: Metric) -> set[Hashable]:
    """Return the distinct keys of the rows of one document that the metric counts."""
    return {key for _, key in keyed(annotations, metric)}


def count(gold: Sequence[Annotation], predicted: Sequence[Annotation], metric: Metric) -> Counts:
    """Count one document's correct, predicted and gold keys."""
    predicted = moved_onto_gold(gold, predicted) if metric.by_overlap else predicted
    return Counts.of(keys_of(gold, metric), keys_of(predicted, metric))


def with_sentences(document: Document, parse: Parse) -> Document:
    """Return a copy of a gold document whose rows have their sentence's number, as predictions do."""
    rows = [replace(row, sentence=parse.sentence_at(row.start) if len(parse) else 0) for row in document.annotations]
    return replace(document, annotations=rows)


def score(gold: Annotations, predicted: Annotations, metrics: Mapping[str, Metric] = METRICS) -> dict[str, Counts]:
    """Count each metric for which either side has anything. Those across sentences need gold `with_sentences`."""
    if any(row.is_node and row.sentence is None for rows in gold.values() for row in rows):
        metrics = {name: metric for name, metric in metrics.items() if not metric.across_sentences}
    documents = [(gold.get(doc_id, ()), predicted.get(doc_id, ())) for doc_id in {*gold, *predicted}]
    totals = {name: total(count(*sides, metric) for sides in documents) for name, metric in metrics.items()}
    return {name: counts for name, counts in totals.items() if counts.gold or counts.predicted}


def score_by_type(gold: Annotations, predicted: Annotations, metric: Metric) -> dict[str, Counts]:
    """Return one metric's counts for each label, the most frequent in the gold first."""
    keys: dict[str, tuple[set, set]] = defaultdict(lambda: (set(), set()))
    for side, table in enumerate((gold, predicted)):
        for doc_id, annotations in table.items():
            for annotation, key in keyed(annotations, metric):
                keys[annotation.label][side].add((doc_id, key))
    counts = {label: Counts.of(*sides) for label, sides in keys.items()}
    return dict(sorted(counts.items(), key=lambda item: (-item[1].gold, item[0])))


def selection_score(scores: Mapping[str, Counts]) -> float:
    """Return the mean F1 of triggers and arguments, or of entities and relations where the gold has no events."""
    for kinds in ((TRIGGER, ARGUMENT), (ENTITY, RELATION)):
        by_kind = [scores.get(KIND_METRICS[kind], Counts()) for kind in kinds]
        if present := [counts.f1 for counts in by_kind if counts.gold]:
            return sum(present) / len(present)
    return 0.0
