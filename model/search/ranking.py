"""Short lists of the best items so far. Of equal scores, the one offered first ranks higher."""

from typing import NamedTuple

import numpy as np

from pipeline.accelerated.jit import constants, inline, record_type

# What each list holds is described in `beam.py`.
OPTIONS, SHORTLIST, SURVIVORS, ARC_OPTIONS = _LISTS = constants(4)
# A hypothesis, a choice of what to add to one, or both.
_ITEM = record_type(score=np.float64, record=np.int64, choice=np.int64)


class Rankings(NamedTuple):
    """All the lists of one search."""

    items: np.ndarray  # [lists, room], best first
    sizes: np.ndarray  # int64 [lists]


def new_rankings(capacity: int) -> Rankings:
    """Allocate the search's top-k lists, each empty and with room for `capacity` items."""
    return Rankings(np.zeros((len(_LISTS), capacity), _ITEM), np.zeros(len(_LISTS), np.int64))


@inline
def offer(rankings: Rankings, which: int, limit: int, score: float, record: int, choice: int) -> None:
    """Insert an item by its score into the top-k list number `which`, unless that has `limit` items that are as good.

    An item is a hypothesis's `record`, a `choice` (a node or an arc to add, packed into a number), or both.
    """
    items, place = rankings.items, rankings.sizes[which]
    if place < limit:
        rankings.sizes[which] += 1
    elif score > items[which, place - 1].score:
        place -= 1
    else:
        return
    while place and score > items[which, place - 1].score:
        items[which, place] = items[which, place - 1]
        place -= 1
    item = items[which, place]
    item.score, item.record, item.choice = score, record, choice
