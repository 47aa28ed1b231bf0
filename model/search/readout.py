"""Reading a finished search: the best hypothesis's decisions, or the difference between two hypotheses' features."""

import numpy as np

from features import firing
from features.jit import NONE, entry, kernel, mix
from features.records import CHILD, END, HEAD, IDENTITY, LABEL, NULL, PARENT, PREVIOUS, ROOT, START
from model.search.scores import fire_decision
from model.search.state import Scorer, Search

MOST_DIFFERENCES = 1 << 17


@entry
def read_decisions(search: Search, first: int, count: int, decisions: np.ndarray, strengths: np.ndarray) -> int:
    """The best hypothesis, last decision first. Returns the number of rows.

    `decisions` gets (record, label, start, end, head, parent record, child record). `strengths` gets (what the decision
    adds to the score, over null nodes in its place; its lead over the best hypothesis without it; whether one exists).
    """
    records, scores, final = search.records, search.scores, search.beams[count]
    record, rows = final[1], 0
    while record != ROOT:
        row = records[record]
        if row[PARENT] != NONE or row[LABEL] != NULL:
            for column, value in enumerate(
                (record, row[LABEL], row[START], row[END], row[HEAD], row[PARENT], row[CHILD])
            ):
                decisions[rows, column] = value
            gain = scores[record] - scores[row[PREVIOUS]]
            if row[PARENT] == NONE:
                for token in range(row[START], row[END]):
                    gain -= search.segments[token - first, 0, NULL]
            rival = 1
            while rival < final[0] and _holds(records, final[rival], row[IDENTITY]):
                rival += 1
            strengths[rows, 0], strengths[rows, 1] = gain, scores[final[1]] - scores[final[rival]]
            strengths[rows, 2] = not _holds(records, final[rival], row[IDENTITY])
            rows += 1
        record = row[PREVIOUS]
    return rows


@kernel
def _holds(records: np.ndarray, record: int, identity: int) -> bool:
    while record != ROOT and records[record, IDENTITY] != identity:
        record = records[record, PREVIOUS]
    return record != ROOT


@entry
def feature_difference(
    scorer: Scorer, records: np.ndarray, right: int, wrong: int, table: np.ndarray, found: np.ndarray
) -> int:
    """How much more often each weight counts in one hypothesis than in another.

    `table` [2 * MOST_DIFFERENCES] is scratch, and stays zeroed. `found` [(key, column, count, slot), MOST_DIFFERENCES]
    gets the counts that are not zero. Returns their number.
    """
    fired, used, mask = scorer.fired, 0, len(table) - 1
    while right != wrong:  # what the two share cancels
        record, sign = (right, 1) if right > wrong else (wrong, -1)
        right, wrong = (records[record, PREVIOUS], wrong) if sign > 0 else (right, records[record, PREVIOUS])
        fire_decision(scorer, records, record)
        for feature in range(1, fired[0, firing.END]):
            for field in (firing.COLUMN, firing.SHARED_COLUMN):
                key, column = fired[feature, firing.KEY], fired[feature, field]
                if column == NONE or used == found.shape[1]:
                    continue
                slot = (mix(key, column) >> 20) & mask
                while table[slot] and (found[0, table[slot] - 1] != key or found[1, table[slot] - 1] != column):
                    slot = (slot + 1) & mask
                if not table[slot]:
                    found[0, used], found[1, used], found[2, used], found[3, used] = key, column, 0, slot
                    used += 1
                    table[slot] = used
                found[2, table[slot] - 1] += sign
    kept = 0
    for index in range(used):
        table[found[3, index]] = 0
        if found[2, index]:
            found[0, kept], found[1, kept], found[2, kept] = found[0, index], found[1, index], found[2, index]
            kept += 1
    return kept
