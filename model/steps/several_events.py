"""Several events on one trigger: "X sold a mill and Y a farm" is two sales.

The search gives a trigger all the arguments of its events. A classifier then says which two of them occur in one event,
and each largest set that all go together is an event. An argument may be in several, as X is in "X sold A and B".
"""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import combinations, islice
from typing import Any, Self

import numpy as np

from features.pairs.arguments import ArgumentPairs
from model.annotate import Decoded, Prediction
from model.prepared import Prepared
from model.steps.classifier import Classifier
from model.steps.links.rules import crosses
from model.steps.step import Step, TrainingData
from pipeline.documents import ARGUMENT, TRIGGER, Annotation, free_ids
from pipeline.runtime.arrays import Arrays

_APART, _TOGETHER = "apart", "together"
_INVERSE_PENALTY = 0.5
_MOST_EVENTS = 32  # on one trigger. Their number can grow exponentially with its arguments.


@dataclass
class SeveralEvents(Step):
    """Divides a trigger's arguments among its events, each of which gets a row and an id."""

    NAME = "several_events"
    classifier: Classifier

    @classmethod
    def fit(cls, data: TrainingData) -> Self | None:
        """From the training set's gold, if it ever divides a trigger's arguments."""
        documents = [found for found in data.train if len(found.parse) and data.settings.overlaps]
        if not any(_shares_a_trigger(found) for found in documents):
            return None
        pairs = [pair for found in documents for pair in _gold_pairs(found)]
        if _APART not in (answers := [answer for _, answer in pairs]):
            return None
        return cls(Classifier.fit([keys for keys, _ in pairs], answers, _INVERSE_PENALTY))

    def annotate(self, document: Decoded) -> None:
        """A trigger that was given gains no events: its arguments are divided among the rows that it came with."""
        _Divider(document, self.classifier).divide_all()

    def save(self) -> tuple[Any, Arrays]:
        """The classifier's values, and its arrays."""
        return self.classifier.values, self.classifier.arrays(self.NAME)

    @classmethod
    def load(cls, description: Any, arrays: Arrays) -> Self:
        """The inverse of `save`."""
        return cls(Classifier.load(description, arrays, cls.NAME))


def _shares_a_trigger(prepared: Prepared) -> bool:
    triggers = prepared.document.of_kind(TRIGGER)
    return len({(row.start, row.end, row.label) for row in triggers}) < len(triggers)


def _gold_pairs(prepared: Prepared) -> Iterator[tuple[np.ndarray, str]]:
    document, pairs = prepared.document, ArgumentPairs(prepared.parse, prepared.tokens)
    triggers = {row.id: row for row in document.of_kind(TRIGGER)}
    by_trigger: dict[tuple, dict[tuple, list[Annotation]]] = defaultdict(lambda: defaultdict(list))
    for arc in document.of_kind(ARGUMENT):
        if not crosses(arc, prepared):
            by_trigger[arc.parent_start, arc.parent_end, arc.parent_label][arc.label, arc.filler_id].append(arc)
    for by_filler in by_trigger.values():
        arguments = [repeats[0] for repeats in by_filler.values()]
        for one, other in combinations(by_filler.values(), 2):
            is_together = {arc.parent_id for arc in one} & {arc.parent_id for arc in other}
            keys = pairs.keys(triggers[one[0].parent_id], (one[0], other[0]), arguments)
            yield keys, _TOGETHER if is_together else _APART


class _Divider:
    """Works from the inside out, since an event that fills a role must be divided before the one that it fills."""

    def __init__(self, document: Decoded, classifier: Classifier) -> None:
        self._document, self._classifier = document, classifier
        self._pairs = ArgumentPairs(document.prepared.parse, document.prepared.tokens)
        self._numbers = free_ids(row.id for row in document.rows)
        self._arguments: dict[str | None, list[Prediction]] = defaultdict(list)
        self._triggers: dict[str | None, list[Prediction]] = {}  # the rows of one node, under the id of the first
        first_ids: dict[object, str | None] = {}
        for found in document.predictions:
            if found.row.kind == ARGUMENT:
                self._arguments[found.row.parent_id].append(found)
            elif found.row.kind == TRIGGER and found.decision:
                self._triggers.setdefault(first_ids.setdefault(found.decision, found.row.id), []).append(found)
        self._events: dict[str | None, list[str | None]] = {}  # the ids of a trigger's events, once it is divided
        self._replacements: dict[int, list[Prediction]] = defaultdict(list)  # by the identity of a row

    def divide_all(self) -> None:
        for trigger in self._triggers:
            self._events_of(trigger)
        predictions = self._document.predictions
        predictions[:] = [new for old in predictions for new in self._replacements.get(id(old.row), [old])]

    def _events_of(self, trigger: str | None) -> list[str | None]:
        if trigger in self._triggers and trigger not in self._events:
            self._events[trigger] = [trigger]  # for a filler that leads back here
            self._events[trigger] = self._divide(self._triggers[trigger], self._arguments[trigger])
        return self._events.get(trigger, [trigger])

    def _divide(self, rows: list[Prediction], arcs: list[Prediction]) -> list[str | None]:
        first = rows[0]
        origins = [(arc, filler) for arc in arcs for filler in self._events_of(arc.row.filler_id)]
        groups = self._groups(first.row, [replace(arc.row, filler_id=filler) for arc, filler in origins])
        if first.is_given:
            surplus = groups[len(rows) - 1 :]
            groups[len(rows) - 1 :] = [sorted({member for group in surplus for member in group})] * bool(surplus)
        else:
            rows = [first, *(first._replace(row=replace(first.row, id=f"E{next(self._numbers)}")) for _ in groups[1:])]
            self._replacements[id(first.row)] = rows
        for event, group in zip(rows, groups):
            for arc, filler in map(origins.__getitem__, group):
                row = replace(arc.row, parent_id=event.row.id, filler_id=filler)
                self._replacements[id(arc.row)].append(arc._replace(row=row))
        return [event.row.id for event in rows]

    def _groups(self, trigger: Annotation, arguments: list[Annotation]) -> list[list[int]]:
        """The arguments of each event, by their places in the list."""
        everything = list(range(len(arguments)))
        if len(arguments) > 2 * _MOST_EVENTS:
            return [everything]
        pairs = list(combinations(everything, 2))
        together = [
            (one, other)
            for one, other in pairs
            if self._classifier.predict(self._pairs.keys(trigger, (arguments[one], arguments[other]), arguments))
            == _TOGETHER
        ]
        if len(together) == len(pairs):
            return [everything]
        import networkx

        graph = networkx.Graph(together)
        graph.add_nodes_from(everything)
        groups = list(map(sorted, islice(networkx.find_cliques(graph), _MOST_EVENTS + 1)))
        if len(groups) > _MOST_EVENTS:
            return [everything]
        return sorted(groups, key=lambda group: sorted((arguments[member].start, member) for member in group))
