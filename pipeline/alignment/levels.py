"""Overlapping spans as levels, each of which is flat. The search makes one level after the other.

A type has a *home* level, which is the first in which it seldom collides with other types. A span lies at home unless a
span that precedes it is in the way, and then it moves up. So each set of spans has one arrangement.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from statistics import mean

import numpy as np

from pipeline.alignment.gold import GoldNode, Label
from pipeline.documents import TRIGGER

MOST_LEVELS = 12
_SHORTEST_LIMIT, _LONGEST_LIMIT = 10, 100  # of `longest_segment`
_SHARE_WITHIN_LIMIT = 0.995  # of all spans. Decoding time grows with the limit, so a few outliers do not set it.
_MOST_COLLISIONS_AT_HOME = 0.5  # of a type's spans
_SHARE_WITHIN_LEVELS = 0.99  # of a type's spans
# A type stays at home if this many of its spans do. Looking for so few others costs time, and more spans than it finds.
_SHARE_AT_HOME = 0.95

MayShare = Callable[[GoldNode, GoldNode], bool]  # whether two nodes may lie on the same span of one level


def longest_segment_for(nodes: Iterable[GoldNode]) -> int:
    """Choose the longest segment to search, in tokens, so that nearly all of these nodes fit."""
    lengths = [node.length for node in nodes] or [0]
    return int(np.clip(np.quantile(lengths, _SHARE_WITHIN_LIMIT, method="higher"), _SHORTEST_LIMIT, _LONGEST_LIMIT))


def precedence(node: GoldNode) -> tuple:
    """Return a sort key that puts first the node that takes the lower level, like `features.records.precedes`."""
    return -node.length, node.start, node.label


def levels_for(documents: Sequence[set[GoldNode]], may_share: MayShare) -> dict[Label, range]:
    """Return the range of levels that each type needs for nearly all of its spans."""
    homes = _homes(documents, may_share)
    unlimited = {label: range(home, MOST_LEVELS) for label, home in homes.items()}
    used = defaultdict(list)
    for nodes in documents:
        for node, level in arrange(nodes, unlimited, may_share).items():
            used[node.label].append(level)

    def top(label: Label) -> int:
        levels = used.get(label, [homes[label]])
        if levels.count(homes[label]) >= _SHARE_AT_HOME * len(levels):
            return homes[label]
        return int(np.quantile(levels, _SHARE_WITHIN_LEVELS, method="inverted_cdf"))

    return {label: range(home, top(label) + 1) for label, home in homes.items()}


def _homes(documents: Sequence[set[GoldNode]], may_share: MayShare) -> dict[Label, int]:
    """Assign each type its home level. Event types go first, and then the types with longer spans."""
    lengths: dict[Label, list[int]] = defaultdict(list)
    collisions: dict[Label, Counter[frozenset[Label]]] = defaultdict(Counter)  # spans, by the types that they overlap
    for nodes in documents:
        on_token = defaultdict(list)
        for node in nodes:
            for token in range(*node.span):
                on_token[token].append(node)
        for node in nodes:
            lengths[node.label].append(node.length)
            rivals = {other for token in range(*node.span) for other in on_token[token] if not may_share(node, other)}
            collisions[node.label][frozenset(other.label for other in rivals)] += 1
    homes: dict[Label, int] = {}

    def is_free(label: Label, level: int) -> bool:
        colliding = (count for rivals, count in collisions[label].items() if level in map(homes.get, rivals))
        return sum(colliding) <= _MOST_COLLISIONS_AT_HOME * len(lengths[label])

    for label in sorted(lengths, key=lambda label: (label.kind != TRIGGER, -mean(lengths[label]), label)):
        homes[label] = next((level for level in range(MOST_LEVELS) if is_free(label, level)), 0)
    return homes


def arrange(nodes: set[GoldNode], levels: Mapping[Label, range], may_share: MayShare) -> dict[GoldNode, int]:
    """Return, for each node, the lowest of its type's levels that has room for it. Omit those that fit none."""
    arranged: dict[GoldNode, int] = {}
    occupants: dict[tuple[int, int], list[GoldNode]] = defaultdict(list)  # by level and token
    for node in sorted(nodes, key=precedence):
        for level in levels[node.label]:
            rivals = {other for token in range(*node.span) for other in occupants.get((level, token), ())}
            if not rivals or (len(rivals) == 1 and may_share(rivals.pop(), node)):
                arranged[node] = level
                for token in range(*node.span):
                    occupants[level, token].append(node)
                break
    return arranged
