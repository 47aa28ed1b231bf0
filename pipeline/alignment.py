"""Gold annotation on the parser's tokens, reduced to what the search can reach.

What is left out here is left out of training only. It is counted, and it stays in the gold that is scored.
"""

from collections import Counter
from dataclasses import dataclass, field
from typing import NamedTuple

from pipeline.documents import ENTITY, TRIGGER, Annotation, Document
from pipeline.evaluation.scoring import layer_of
from pipeline.parsing.parse import Parse


class Node(NamedTuple):
    start: int  # in tokens
    end: int
    kind: str
    label: str


class Arc(NamedTuple):
    parent: int  # an index into the nodes
    child: int
    kind: str
    label: str


@dataclass(frozen=True)
class Reach:
    """What a recipe's search can produce."""

    longest_segment: int
    nested_events: bool
    double_triggers: bool
    barred_triggers: tuple[str, ...]


@dataclass
class Alignment:
    nodes: list[Node] = field(default_factory=list)  # in text order
    arcs: list[Arc] = field(default_factory=list)
    losses: dict[int, str] = field(default_factory=dict)  # for each unreachable annotation's index, the reason


def align(document: Document, parse: Parse, reach: Reach) -> Alignment:
    losses: dict[int, str] = {}
    starts = {offset: token for token, offset in enumerate(parse.start)}
    ends = {offset: token + 1 for token, offset in enumerate(parse.end)}
    candidates: dict[int, Node] = {}
    for index, annotation in enumerate(document.annotations):
        if not annotation.is_node:
            continue
        node = Node(starts.get(annotation.start, -1), ends.get(annotation.end, -1), annotation.kind, annotation.label)
        if reason := _why_no_segment(node, parse, reach):
            losses[index] = reason
        else:
            candidates[index] = node
    kept = _without_overlaps(document, candidates, reach, losses)
    nodes = sorted(set(kept.values()))
    position = {node: number for number, node in enumerate(nodes)}
    by_id = {document.annotations[index].id: position[node] for index, node in kept.items()}
    arcs: dict[frozenset[int], Arc] = {}
    for index, annotation in enumerate(document.annotations):
        if annotation.is_node:
            continue
        arc = Arc(
            by_id.get(annotation.parent_id, -1), by_id.get(annotation.filler_id, -1), annotation.kind, annotation.label
        )
        if reason := _why_no_arc(annotation, arc, nodes, parse, reach):
            losses[index] = reason
        elif arcs.setdefault(frozenset(arc[:2]), arc) != arc:
            losses[index] = "a second arc between the same nodes"
    return Alignment(nodes, sorted(arcs.values()), losses)


def _why_no_segment(node: Node, parse: Parse, reach: Reach) -> str | None:
    if not 0 <= node.start < node.end:
        return "off token edges"
    if parse.sentence[node.start] != parse.sentence[node.end - 1]:
        return "crosses a sentence boundary"
    if node.end - node.start > reach.longest_segment:
        return "longer than the longest segment"
    if node.kind == TRIGGER and node.end - node.start == 1 and parse.lemma[node.start].lower() in reach.barred_triggers:
        return "barred trigger"
    return None


def _without_overlaps(
    document: Document, candidates: dict[int, Node], reach: Reach, losses: dict[int, str]
) -> dict[int, Node]:
    """The node for each annotation. Triggers win an overlap, then nodes with more arcs, then longer ones."""
    degree = Counter(end for arc in document.annotations if not arc.is_node for end in (arc.parent_id, arc.filler_id))

    def priority(index: int) -> tuple:
        node = candidates[index]
        return node.kind != TRIGGER, -degree[document.annotations[index].id], node.start - node.end, node

    kept: dict[int, Node] = {}
    owners: dict[int, list[Node]] = {}
    for index in sorted(candidates, key=priority):
        node = candidates[index]
        rivals = {rival for token in range(node.start, node.end) for rival in owners.get(token, ())}
        twin = next((rival for rival in rivals if rival[:3] == node[:3]), None)
        if node in rivals:
            kept[index] = node
        elif not rivals or (twin and len(rivals) == 1 and node.kind == TRIGGER and reach.double_triggers):
            kept[index] = node
            for token in range(node.start, node.end):
                owners.setdefault(token, []).append(node)
        else:
            losses[index] = "a second type on one span" if twin else "overlaps another node"
            if twin and node.kind == ENTITY:  # its arcs are still right on the mention that was kept
                kept[index] = twin
    return kept


def _why_no_arc(annotation: Annotation, arc: Arc, nodes: list[Node], parse: Parse, reach: Reach) -> str | None:
    if layer_of(annotation) != annotation.kind and not reach.nested_events:
        return "nested_events is off"
    if arc.parent < 0 or arc.child < 0:
        return "an end is unreachable"
    parent, child = nodes[arc.parent], nodes[arc.child]
    if parent.start == child.start:
        return "both ends on one span"
    if parse.sentence[parent.start] != parse.sentence[child.start]:
        return "crosses a sentence boundary"
    return None
