"""Gold annotation on the parser's tokens, reduced to what the search can reach.

What is left out here is left out of training only. It is counted, and it stays in the gold that is scored.
"""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from pipeline.alignment.arcs import align_arcs
from pipeline.alignment.gold import Alignment, GoldNode, Reach
from pipeline.alignment.levels import levels_for, longest_segment_for
from pipeline.alignment.nodes import align_nodes, may_share_a_span, segments_of
from pipeline.documents import Document
from pipeline.parsing.parse import Parse


def align_corpus(documents: Sequence[Document], parses: Sequence[Parse], reach: Reach) -> list[Alignment]:
    """Align a training set's gold with its tokens, after choosing the longest segment and the levels from it."""

    def segments() -> list[set[GoldNode]]:
        return [set(segments_of(document, parse, reach, {}).values()) for document, parse in zip(documents, parses)]

    if not reach.longest_segment:
        reach = replace(reach, longest_segment=longest_segment_for(node for nodes in segments() for node in nodes))
    if reach.overlaps:
        reach = replace(reach, levels=levels_for(segments(), partial(may_share_a_span, reach)))
    return [align(document, parse, reach) for document, parse in zip(documents, parses)]


def align(document: Document, parse: Parse, reach: Reach) -> Alignment:
    """Align a document's gold with its tokens, and note what the search cannot reach. No `reach.levels` means one."""
    losses: dict[int, str] = {}
    kept = align_nodes(document, parse, reach, losses)
    nodes = sorted(set(kept.values()), key=lambda node: (node.level, node))
    position = {node: number for number, node in enumerate(nodes)}
    by_id = {document.annotations[index].id: position[node] for index, node in kept.items()}
    return Alignment(nodes, align_arcs(document, parse, reach, nodes, by_id, losses), losses)
