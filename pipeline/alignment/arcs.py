"""Arguments and relations as the search's arcs, of which two nodes have at most one."""

from collections import defaultdict

from pipeline.alignment.gold import GoldArc, GoldNode, Label, Reach
from pipeline.documents import Annotation, Document
from pipeline.evaluation.scoring import scored_kind
from pipeline.parsing.parse import Parse

_SECOND_ARC, _UNSEEN_LINK = "a second arc between the same nodes", "training never links these types so"


def align_arcs(
    document: Document,
    parse: Parse,
    reach: Reach,
    nodes: list[GoldNode],
    by_id: dict[str | None, int],
    losses: dict[int, str],
) -> list[GoldArc]:
    """Return the gold arcs that the search can make, and add why each other is left out to `losses`, by row index.

    `by_id` maps an annotation's id to its index in `nodes`.
    """
    between: dict[frozenset[int], dict[int, GoldArc]] = defaultdict(dict)
    for index, row in enumerate(document.annotations):
        if not row.is_node:
            arc = GoldArc(by_id.get(row.parent_id, -1), by_id.get(row.filler_id, -1), Label(row.kind, row.label))
            if reason := _why_no_arc(row, arc, nodes, parse, reach):
                losses[index] = reason
            elif _in_one_sentence(nodes[arc.parent], nodes[arc.child], parse):
                between[frozenset((arc.parent, arc.child))][index] = arc

    def is_learned(arc: GoldArc) -> bool:
        return not reach.learned or (nodes[arc.parent].label, nodes[arc.child].label, arc.label) in reach.learned.links

    arcs = []
    for rows in between.values():
        singles = list(rows.values())
        chosen = next(filter(is_learned, [_merged(singles), *singles] if reach.overlaps else singles), None)
        if chosen:
            arcs.append(chosen)
        for index, arc in rows.items():
            if not (chosen and _stands_for(chosen, arc)):
                losses[index] = _SECOND_ARC if chosen and is_learned(arc) else _UNSEEN_LINK
    return sorted(arcs)


def _in_one_sentence(node: GoldNode, other: GoldNode, parse: Parse) -> bool:
    return parse.sentence[node.start] == parse.sentence[other.start]


def _merged(arcs: list[GoldArc]) -> GoldArc:
    """Merge the first arc with all others of its kind and direction, into one arc whose label has all their names."""
    first = arcs[0]
    alike = [arc for arc in arcs if (arc.parent, arc.label.kind) == (first.parent, first.label.kind)]
    name, *also = sorted({arc.label.name for arc in alike})
    return first._replace(label=Label(first.label.kind, name, tuple(also)))


def _stands_for(chosen: GoldArc, arc: GoldArc) -> bool:
    return (chosen.parent, chosen.label.kind) == (arc.parent, arc.label.kind) and arc.label.name in chosen.label.names


def _why_no_arc(row: Annotation, arc: GoldArc, nodes: list[GoldNode], parse: Parse, reach: Reach) -> str | None:
    if scored_kind(row) != row.kind and not reach.nested_events:
        return "nested_events is off"
    if arc.parent < 0 or arc.child < 0:
        return "an end is unreachable"
    parent, child = nodes[arc.parent], nodes[arc.child]
    if parent == child or (parent.overlaps(child) and not reach.overlaps):
        return "both ends on one span"
    if not (reach.across_sentences or _in_one_sentence(parent, child, parse)):
        return "crosses a sentence boundary"
    return None
