"""Short lists of the best items so far. Of equal scores, the one offered first ranks higher."""

import numpy as np

from features.jit import constants, kernel

OPTIONS, SHORTLIST, SURVIVORS, ARC_LABELS = LISTS = constants(4)


@kernel
def size(items: np.ndarray, which: int) -> int:
    return items[which, -1]


@kernel
def empty(items: np.ndarray, which: int) -> None:
    items[which, -1] = 0


@kernel
def offer(ranks: np.ndarray, items: np.ndarray, which: int, limit: int, score: float, item: int) -> None:
    place = items[which, -1]
    if place < limit:
        items[which, -1] += 1
    elif score > ranks[which, place - 1]:
        place -= 1
    else:
        return
    while place and score > ranks[which, place - 1]:
        ranks[which, place], items[which, place] = ranks[which, place - 1], items[which, place - 1]
        place -= 1
    ranks[which, place], items[which, place] = score, item
