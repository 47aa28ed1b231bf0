"""Gold annotation on the parser's tokens, reduced to what the search can reach.

What is left out here is left out of training only. It is counted, and it stays in the gold that is scored.
"""

from collections import Counter
from dataclasses import dataclass, field
from typing import NamedTuple

from pipeline.documents import ENTITY, TRIGGER, Annotation, Document
from pipeline.evaluation.scoring import layer_of
from pipeline.parsing.parse import Parse


class Label(NamedTuple):
    """A type or a role. It needs its kind, since one name may be both."""

    kind: str
    name: str


class GoldNode(NamedTuple):
    start: int  # in tokens
    end: int
    label: Label

    @property
    def span(self) -> tuple[int, int]:
        return self.start, self.end


class GoldArc(NamedTuple):
    parent: int  # an index into the nodes
    child: int
    label: Label


class Learned(NamedTuple):
    """The limits that a model takes from its training set."""

    longest: dict[Label, int]
    links: set[tuple[Label, Label, Label]]  # parent, child and arc
    doubles: set[tuple[Label, Label]]


@dataclass(frozen=True)
class Reach:
    """What a recipe's search can produce, and with `learned` what one trained model's can."""

    longest_segment: int
    nested_events: bool
    double_triggers: bool
    barred_triggers: tuple[str, ...]
    learned: Learned | None = None


@dataclass
class Alignment:
    nodes: list[GoldNode] = field(default_factory=list)  # in text order
    arcs: list[GoldArc] = field(default_factory=list)
    losses: dict[int, str] = field(default_factory=dict)  # for each unreachable annotation's index, the reason


def align(document: Document, parse: Parse, reach: Reach) -> Alignment:
    losses: dict[int, str] = {}
    candidates: dict[int, GoldNode] = {}
    for index, row in enumerate(document.annotations):
        if not row.is_node:
            continue
        if not (span := parse.tokens_at(row.start, row.end)):
            losses[index] = "off token edges"
        elif reason := _why_no_segment(node := GoldNode(*span, Label(row.kind, row.label)), parse, reach):
            losses[index] = reason
        else:
            candidates[index] = node
    kept = _without_overlaps(document, candidates, reach, losses)
    nodes = sorted(set(kept.values()))
    position = {node: number for number, node in enumerate(nodes)}
    by_id = {document.annotations[index].id: position[node] for index, node in kept.items()}
    arcs: dict[frozenset[int], GoldArc] = {}
    for index, row in enumerate(document.annotations):
        if row.is_node:
            continue
        arc = GoldArc(by_id.get(row.parent_id, -1), by_id.get(row.filler_id, -1), Label(row.kind, row.label))
        if reason := _why_no_arc(row, arc, nodes, parse, reach):
            losses[index] = reason
        elif arcs.setdefault(frozenset((arc.parent, arc.child)), arc) != arc:
            losses[index] = "a second arc between the same nodes"
    return Alignment(nodes, sorted(arcs.values()), losses)


def _why_no_segment(node: GoldNode, parse: Parse, reach: Reach) -> str | None:
    length = node.end - node.start
    if parse.sentence[node.start] != parse.sentence[node.end - 1]:
        return "crosses a sentence boundary"
    if length > reach.longest_segment:
        return "longer than the longest segment"
    if node.label.kind == TRIGGER and length == 1 and parse.lemma[node.start].lower() in reach.barred_triggers:
        return "barred trigger"
    if reach.learned and node.label not in reach.learned.longest:
        return "a type that training lacks"
    if reach.learned and length > reach.learned.longest[node.label]:
        return "longer than any of its type in training"
    return None


def _without_overlaps(
    document: Document, candidates: dict[int, GoldNode], reach: Reach, losses: dict[int, str]
) -> dict[int, GoldNode]:
    """The node for each annotation. Triggers win an overlap, then nodes with more arcs, then longer ones."""
    degree = Counter(end for arc in document.annotations if not arc.is_node for end in (arc.parent_id, arc.filler_id))

    def priority(index: int) -> tuple:
        node = candidates[index]
        return node.label.kind != TRIGGER, -degree[document.annotations[index].id], node.start - node.end, node

    kept: dict[int, GoldNode] = {}
    nodes_on: dict[int, list[GoldNode]] = {}  # by token
    for index in sorted(candidates, key=priority):
        node = candidates[index]
        rivals = {rival for token in range(node.start, node.end) for rival in nodes_on.get(token, ())}
        twin = next((rival for rival in rivals if (rival.span, rival.label.kind) == (node.span, node.label.kind)), None)
        if node in rivals:
            kept[index] = node
        elif not rivals or (twin and len(rivals) == 1 and _may_share_a_span(twin, node, reach)):
            kept[index] = node
            for token in range(node.start, node.end):
                nodes_on.setdefault(token, []).append(node)
        else:
            losses[index] = "a second type on one span" if twin else "overlaps another node"
            if twin and node.label.kind == ENTITY:  # its arcs are still right on the mention that was kept
                kept[index] = twin
    return kept


def _may_share_a_span(one: GoldNode, other: GoldNode, reach: Reach) -> bool:
    is_learned = not reach.learned or (min(one, other).label, max(one, other).label) in reach.learned.doubles
    return one.label.kind == TRIGGER and reach.double_triggers and is_learned


def _why_no_arc(row: Annotation, arc: GoldArc, nodes: list[GoldNode], parse: Parse, reach: Reach) -> str | None:
    if layer_of(row) != row.kind and not reach.nested_events:
        return "nested_events is off"
    if arc.parent < 0 or arc.child < 0:
        return "an end is unreachable"
    parent, child = nodes[arc.parent], nodes[arc.child]
    if parent.start == child.start:
        return "both ends on one span"
    if parse.sentence[parent.start] != parse.sentence[child.start]:
        return "crosses a sentence boundary"
    if reach.learned and (parent.label, child.label, arc.label) not in reach.learned.links:
        return "training never links these types so"
    return None
