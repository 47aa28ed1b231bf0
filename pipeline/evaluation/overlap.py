"""Matching predictions to gold by overlap, for users to whom a span's exact edges matter less."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Sequence
from dataclasses import replace

from pipeline.documents import ARGUMENT, TRIGGER, Annotation


def moved_onto_gold(gold: Sequence[Annotation], predicted: Sequence[Annotation]) -> list[Annotation]:
    """Return one document's predicted triggers and arguments, each with the span of the gold row that it matches.

    A trigger matches an overlapping one of its type. An argument matches an overlapping one of that trigger, with its
    role. A gold span is matched by one predicted span at most, and by an equal one before any other.
    """
    triggers = _moved(gold, predicted, TRIGGER, lambda row: row.label)
    spans = {(old.start, old.end, old.label): new for old, new in triggers}
    arcs = [
        replace(arc, parent_start=parent.start, parent_end=parent.end)
        for arc in predicted
        if arc.kind == ARGUMENT
        and (parent := spans.get((arc.parent_start or 0, arc.parent_end or 0, arc.parent_label or "")))
    ]
    arguments = _moved(
        gold, arcs, ARGUMENT, lambda arc: (arc.parent_start, arc.parent_end, arc.parent_label, arc.label)
    )
    return [new for _, new in (*triggers, *arguments)]


def _moved(
    gold: Sequence[Annotation], predicted: Sequence[Annotation], kind: str, group: Callable[[Annotation], Hashable]
) -> list[tuple[Annotation, Annotation]]:
    """Return each predicted row of a kind with its moved copy. Rows match only within a group."""
    sides: dict[Hashable, tuple[set[tuple[int, int]], set[tuple[int, int]]]] = defaultdict(lambda: (set(), set()))
    for side, rows in enumerate((gold, predicted)):
        for row in rows:
            if row.kind == kind:
                sides[group(row)][side].add((row.start, row.end))
    matches = {name: _matches(sorted(wanted - made), sorted(made - wanted)) for name, (wanted, made) in sides.items()}
    pairs = []
    for row in predicted:
        if row.kind == kind:
            start, end = matches[group(row)].get((row.start, row.end), (row.start, row.end))
            pairs.append((row, replace(row, start=start, end=end)))
    return pairs


def _matches(gold: list[tuple[int, int]], predicted: list[tuple[int, int]]) -> dict[tuple[int, int], tuple[int, int]]:
    """Pair overlapping spans from left to right. Both lists are sorted."""
    matches, at = {}, 0
    for start, end in predicted:
        while at < len(gold) and gold[at][1] <= start:
            at += 1
        if at < len(gold) and gold[at][0] < end:
            matches[start, end] = gold[at]
            at += 1
    return matches
