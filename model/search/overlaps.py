"""Where a node may lie, given the levels below it. `pipeline.alignment.levels` arranges gold by the same rule."""

import numpy as np

from features.records import GIVEN, node_before, precedes
from model.search.state import Search
from pipeline.accelerated.jit import NONE, kernel


@kernel
def fits(
    records: np.ndarray, label_levels: np.ndarray, hypothesis: int, start: int, end: int, label: int, level: int
) -> bool:
    """Tell whether a hypothesis may take a node on this level: it is new, and at home or pushed up by a node below."""
    below = records[hypothesis].last_node
    if below != NONE and records[below].level == level:
        below = records[below].node_below
    has_a_place = label_levels[label].home == level
    while below != NONE:
        other = records[below]
        if other.start < end and start < other.end:
            # A given node occupies its type's home level, if the model was trained to predict that type.
            takes = other.level if other.level != GIVEN else label_levels[other.label].taken_if_given
            if takes == level or (other.start, other.end, other.label) == (start, end, label):
                return False
            has_a_place |= takes == level - 1 and (other.level == GIVEN or precedes(other, start, end, label))
        below = node_before(records, below)
    return has_a_place


@kernel
def mark_cover(search: Search, first_token: int, token_count: int) -> None:
    """Set `search.cover`, for each token of a sentence, to the length of the longest lower-level node on that token.

    No longer span can be pushed up there. The nodes are those of all hypotheses with which this level starts. A given
    node counts as long as the sentence, which has `token_count` tokens from the document's `first_token`.
    """
    search.cover[:token_count] = 0
    for rank in range(search.beam_sizes[0]):
        below = search.records[search.beams[0, rank]].last_node
        while below != NONE:
            node = search.records[below]
            for token in range(node.start - first_token, node.end - first_token):
                search.cover[token] = max(
                    search.cover[token], token_count if node.level == GIVEN else node.end - node.start
                )
            below = node_before(search.records, below)
