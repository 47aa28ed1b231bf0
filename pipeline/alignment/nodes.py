"""Mentions and triggers as the search's nodes. What is left out is added to `losses`, by the row's index."""

from collections import Counter
from functools import partial

from pipeline.alignment.gold import GIVEN_LEVEL, GoldNode, Label, Reach
from pipeline.alignment.levels import arrange
from pipeline.documents import ENTITY, TRIGGER, Annotation, Document
from pipeline.given import is_given
from pipeline.parsing.parse import Parse

_OVERLAP, _SECOND_TYPE = "overlaps another node", "a second type on one span"


def align_nodes(document: Document, parse: Parse, reach: Reach, losses: dict[int, str]) -> dict[int, GoldNode]:
    """Return the node for each mention or trigger that is given or that the search can reach, by its row's index.

    Add to `losses`, by row index, why the search cannot reach each of the others.
    """
    segments = segments_of(document, parse, reach, losses)
    if reach.overlaps and reach.levels is not None:
        levels = arrange(set(segments.values()), reach.levels, partial(may_share_a_span, reach))
        losses |= {index: _OVERLAP for index, node in segments.items() if node not in levels}
        kept = {index: node._replace(level=levels[node]) for index, node in segments.items() if node in levels}
    else:
        kept = _in_one_level(document, segments, reach, losses)
    rows = enumerate(document.annotations if len(parse) else ())
    return kept | {index: given_node(row, parse) for index, row in rows if is_given(row, reach.given)}


def given_node(row: Annotation, parse: Parse) -> GoldNode:
    """Return the node for a given span: the tokens that it touches, in the sentence where it starts."""
    start, end = parse.tokens_around(row.start, row.end)
    while parse.sentence[end - 1] != parse.sentence[start]:
        end -= 1
    return GoldNode(start, end, Label(row.kind, row.label), GIVEN_LEVEL)


def segments_of(document: Document, parse: Parse, reach: Reach, losses: dict[int, str]) -> dict[int, GoldNode]:
    """Return, by row index, the node of each span that is not given and that the search can reach, overlaps aside.

    Add to `losses`, by row index, why it cannot reach each of the others.
    """
    segments = {}
    for index, row in enumerate(document.annotations):
        if not row.is_node or is_given(row, reach.given):
            continue
        if not (span := parse.tokens_at(row.start, row.end)):
            losses[index] = "off token edges"
        elif reason := _why_no_segment(node := GoldNode(*span, Label(row.kind, row.label)), parse, reach):
            losses[index] = reason
        else:
            segments[index] = node
    return segments


def _why_no_segment(node: GoldNode, parse: Parse, reach: Reach) -> str | None:
    if parse.sentence[node.start] != parse.sentence[node.end - 1]:
        return "crosses a sentence boundary"
    if node.length > reach.longest_segment > 0:
        return "longer than the longest segment"
    if node.label.kind == TRIGGER and node.length == 1 and parse.lemma[node.start].lower() in reach.barred_triggers:
        return "barred trigger"
    if reach.learned and node.label not in reach.learned.longest:
        return "a type that training lacks"
    if reach.learned and node.length > reach.learned.longest[node.label]:
        return "longer than any of its type in training"
    return None


def may_share_a_span(reach: Reach, node: GoldNode, other: GoldNode) -> bool:
    """Tell whether two nodes can be a trigger and a second event on its span."""
    is_learned = not reach.learned or (min(node, other).label, max(node, other).label) in reach.learned.doubles
    are_twins = node.span == other.span and node.label.kind == other.label.kind == TRIGGER
    return are_twins and reach.double_triggers and is_learned


def _in_one_level(
    document: Document, segments: dict[int, GoldNode], reach: Reach, losses: dict[int, str]
) -> dict[int, GoldNode]:
    """Choose the nodes that fit on one level. Triggers win an overlap, then nodes with more arcs, then longer ones."""
    degree = Counter(end for arc in document.annotations if not arc.is_node for end in (arc.parent_id, arc.filler_id))

    def priority(index: int) -> tuple:
        node = segments[index]
        return node.label.kind != TRIGGER, -degree[document.annotations[index].id], -node.length, node

    kept: dict[int, GoldNode] = {}
    nodes_on: dict[int, list[GoldNode]] = {}  # by token
    for index in sorted(segments, key=priority):
        node = segments[index]
        rivals = {rival for token in range(node.start, node.end) for rival in nodes_on.get(token, ())}
        twin = next((rival for rival in rivals if (rival.span, rival.label.kind) == (node.span, node.label.kind)), None)
        if node in rivals:
            kept[index] = node
            if node.label.kind == TRIGGER:
                losses[index] = "two events on one trigger become one"
        elif not rivals or (twin and len(rivals) == 1 and may_share_a_span(reach, twin, node)):
            kept[index] = node
            for token in range(node.start, node.end):
                nodes_on.setdefault(token, []).append(node)
        else:
            losses[index] = _SECOND_TYPE if twin else _OVERLAP
            if twin and node.label.kind == ENTITY:  # its arcs are still right on the mention that was kept
                kept[index] = twin
    return kept
