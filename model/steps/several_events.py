"""Several events on one trigger: "X sold a mill and Y a farm" is two sales.

The search gives a trigger all the arguments of its events. A ranker then says which two of them occur in one event,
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
from model.steps.links.rules import crosses
from model.steps.ranker import Example, Ranker
from model.steps.step import Step, TrainingData
from pipeline.documents import ARGUMENT, TRIGGER, Annotation, free_ids
from pipeline.runtime.arrays import Arrays

_APART, _TOGETHER = _COLUMNS = (0, 1)  # of the ranker, for which apart is none
_PENALTY = 2.0
_MOST_EVENTS = 32  # on one trigger. Their number can grow exponentially with its arguments.


@dataclass
class SeveralEvents(Step):
    """Divides a trigger's arguments among its events, each of which gets a row and an id."""

    NAME = "several_events"
    ranker: Ranker

    @classmethod
    def fit(cls, data: TrainingData) -> Self | None:
        """Learn which arguments go together, if the training set ever divides a trigger's arguments."""
        documents = [prepared for prepared in data.train if len(prepared.parse) and data.settings.overlaps]
        if not any(_shares_a_trigger(prepared) for prepared in documents):
            return None
        pairs = [pair for prepared in documents for pair in _gold_pairs(prepared)]
        if all(answer == _TOGETHER for _, answer in pairs):
            return None
        examples = [Example.of_classes(keys, [_TOGETHER], answer) for keys, answer in pairs]
        return cls(Ranker.fit(examples, len(_COLUMNS), _PENALTY))

    def annotate(self, document: Decoded) -> None:
        """Divide each trigger's arguments. A given trigger gains no events, so they go to the rows that it has."""
        _Divider(document, self.ranker).divide_all()

    def save(self) -> tuple[Any, Arrays]:
        return {}, self.ranker.to_arrays(self.NAME)

    @classmethod
    def load(cls, description: Any, arrays: Arrays) -> Self:
        return cls(Ranker.from_arrays(arrays, cls.NAME, len(_COLUMNS)))


def _shares_a_trigger(prepared: Prepared) -> bool:
    triggers = prepared.document.of_kind(TRIGGER)
    return len({(row.start, row.end, row.label) for row in triggers}) < len(triggers)


def _gold_pairs(prepared: Prepared) -> Iterator[tuple[np.ndarray, int]]:
    document, pairs = prepared.document, ArgumentPairs(prepared.parse, prepared.tokens)
    triggers = {row.id: row for row in document.of_kind(TRIGGER)}
    by_trigger: dict[tuple, dict[tuple, list[Annotation]]] = defaultdict(lambda: defaultdict(list))
    for arc in document.of_kind(ARGUMENT):
        if not crosses(arc, prepared):
            by_trigger[arc.parent_start, arc.parent_end, arc.parent_label][arc.label, arc.filler_id].append(arc)
    for by_filler in by_trigger.values():
        arguments = [repeats[0] for repeats in by_filler.values()]
        for first, second in combinations(by_filler.values(), 2):
            is_together = {arc.parent_id for arc in first} & {arc.parent_id for arc in second}
            keys = pairs.keys(triggers[first[0].parent_id], (first[0], second[0]), arguments)
            yield keys, _TOGETHER if is_together else _APART


class _Divider:
    """Divides one document's triggers. An event that fills a role is divided before the event whose role it fills."""

    def __init__(self, document: Decoded, ranker: Ranker) -> None:
        self._document, self._ranker = document, ranker
        self._pairs = ArgumentPairs(document.prepared.parse, document.prepared.tokens)
        self._numbers = free_ids(row.id for row in document.rows)
        self._arguments: dict[str | None, list[Prediction]] = defaultdict(list)
        self._triggers: dict[str | None, list[Prediction]] = {}  # the rows of one node, under the id of the first
        first_ids: dict[object, str | None] = {}
        for prediction in document.predictions:
            row, decision, _ = prediction
            if row.kind == ARGUMENT:
                self._arguments[row.parent_id].append(prediction)
            elif row.kind == TRIGGER and decision:
                self._triggers.setdefault(first_ids.setdefault(decision, row.id), []).append(prediction)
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
            if surplus := groups[len(rows) - 1 :]:  # the last row takes all that are left
                groups[len(rows) - 1 :] = [sorted({member for group in surplus for member in group})]
        else:
            rows = [first, *(first._replace(row=replace(first.row, id=f"E{next(self._numbers)}")) for _ in groups[1:])]
            self._replacements[id(first.row)] = rows
        for event, group in zip(rows, groups):
            for arc, filler in map(origins.__getitem__, group):
                row = replace(arc.row, parent_id=event.row.id, filler_id=filler)
                self._replacements[id(arc.row)].append(arc._replace(row=row))
        return [event.row.id for event in rows]

    def _groups(self, trigger: Annotation, arguments: list[Annotation]) -> list[list[int]]:
        """Return each event's arguments, as indices into the list."""
        everything = list(range(len(arguments)))
        if len(arguments) > 2 * _MOST_EVENTS:
            return [everything]
        pairs = list(combinations(everything, 2))
        keys = (self._pairs.keys(trigger, pair, arguments) for pair in combinations(arguments, 2))
        together = [pair for pair, features in zip(pairs, keys) if self._ranker.classify(features) == _TOGETHER]
        if len(together) == len(pairs):
            return [everything]
        import networkx

        graph = networkx.Graph(together)
        graph.add_nodes_from(everything)
        groups = list(map(sorted, islice(networkx.find_cliques(graph), _MOST_EVENTS + 1)))
        if len(groups) > _MOST_EVENTS:
            return [everything]
        return sorted(groups, key=lambda group: sorted((arguments[member].start, member) for member in group))
