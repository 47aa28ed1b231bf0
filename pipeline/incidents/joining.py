"""Joining the reports of many documents into incidents, at a cost that is nearly linear in their number."""

import heapq
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Iterator
from datetime import date
from itertools import chain, islice

from pipeline.incidents.groups import Group, likeness

_THRESHOLD = 0.7  # of `likeness`
_KEY_WORDS = 8  # of each vector
_BLOCK_SIZE = 30  # of the reports with one key, the latest that are candidates
_CANDIDATES = 8  # that a report is compared with
_STALE = 0.05  # by which a pair's likeness may have fallen before it loses its place in the queue


def joined(reports: Iterable[Group]) -> list[Group]:
    """Return the incidents. The likest two groups are joined, again and again, while any two are alike enough."""
    groups = sorted(reports, key=_order)
    queue, absorbed_by = list(_alike_pairs(groups)), list(range(len(groups)))
    heapq.heapify(queue)

    def holder(number: int) -> int:
        while absorbed_by[number] != number:
            absorbed_by[number] = absorbed_by[absorbed_by[number]]
            number = absorbed_by[number]
        return number

    while queue:
        cost, *pair = heapq.heappop(queue)
        earlier, later = sorted(map(holder, pair))
        if earlier == later or (score := likeness(groups[earlier], groups[later])) < _THRESHOLD:
            continue
        if score < -cost - _STALE:
            heapq.heappush(queue, (-score, earlier, later))
        else:
            groups[earlier].absorb(groups[later])
            absorbed_by[later] = earlier
    return [group for number, group in enumerate(groups) if absorbed_by[number] == number]


def _order(report: Group) -> tuple[date, str, str]:
    """Sort by publication, and then in a way that does not depend on the order of the input."""
    source = report.mentions[0].source
    return source.date or date.min, source.checksum, source.doc_id


def _alike_pairs(reports: list[Group]) -> Iterator[tuple[float, int, int]]:
    """Yield the negated likeness and the numbers of each pair that is alike, among those that share the most keys."""
    blocks: dict[Hashable, list[int]] = defaultdict(list)
    for later, report in enumerate(reports):
        own_blocks = [blocks[key] for key in _keys(report)]
        shared_keys = Counter(chain.from_iterable(block[: -_BLOCK_SIZE - 1 : -1] for block in own_blocks))
        for earlier, _ in shared_keys.most_common(_CANDIDATES):
            if (score := likeness(reports[earlier], report)) >= _THRESHOLD:
                yield -score, earlier, later
        for block in own_blocks:
            block.append(later)


def _keys(report: Group) -> Iterator[Hashable]:
    """Yield a report's family with each of its rarest words, its day, its place, and those two together."""
    family, place, day = (
        report.mentions[0].family,
        report.facts.place,
        report.facts.date or str(report.first_reported or ""),
    )
    words = {*islice(report.sentences, _KEY_WORDS), *islice(report.documents, _KEY_WORDS * report.is_main)}
    together = [(day, place), (day, place.country)] if day and place else []
    return ((family, key) for key in (*sorted(words), day, place, *together) if key)
