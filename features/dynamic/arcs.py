"""Dynamic arc features of Table 1: what an arc has to do with the other arcs and nodes of its hypothesis."""

import numpy as np

from features.firing import declare, fire2, fire3, fire4
from features.jit import NONE, ZERO, kernel
from features.records import CHILD, END, HEAD, LABEL, PARENT, START, arc_before, node_before
from features.tokens import paths
from features.tokens.table import COORDINATION, WORD

_ARCS_BACK = 24  # keeps a sentence's cost from growing with the cube of its nodes

SAME_ROLE_PATH = declare("role_sharing", "path between fillers of one role", "role", "path")
SAME_ROLE_WORD = declare("role_sharing", "word between fillers of one role", "role", "word")
ROLE_PAIR = declare("role_sharing", "two roles of one event", "trigger.type", "role", "other.role")
COORDINATED_FILLERS = declare("role_sharing", "coordinated fillers", "same_role?")
FILLER_COUNT = declare("role_sharing", "fillers that the role has", "trigger.type", "role", "count")
ARGUMENT_COUNT = declare("role_sharing", "arguments that the event has", "trigger.type", "count")
SHARED_ROLES = declare(
    "mention_sharing", "one mention in two events", "trigger.type", "role", "other.type", "other.role"
)
SHARED_PATH = declare("mention_sharing", "path between triggers that share a mention", "same_role?", "path")
EVENT_COUNT = declare("mention_sharing", "events that the mention has", "mention.type", "count")
TRIGGERS_BETWEEN = declare("mention_sharing", "triggers in between", "role", "count", "follows?")
RIVALS_BETWEEN = declare("role_sharing", "nearer mentions of the type", "role", "count", "follows?")
TRIANGLE = declare("triangles", "three mentions all related", "role", "other.role", "third.role")
SHARED_END = declare("triangles", "two relations of one mention", "role", "other.role", "ends")
PARALLEL = declare("parallel_relations", "coordinated mentions related to a third", "same_role?", "role")
RELATED_ARGUMENT = declare("joint", "relation that touches an argument", "role", "other.role", "ends")
RELATED_ARGUMENTS = declare("joint", "relation between two arguments", "role", "other.role", "third.role")


@kernel
def fire_dynamic_arc(
    fired: np.ndarray, tokens: np.ndarray, cache: np.ndarray, records: np.ndarray, record: int, first_trigger: int
) -> None:
    arc = records[record]
    parent, child, label = arc[PARENT], arc[CHILD], arc[LABEL]
    is_argument = records[parent, LABEL] >= first_trigger
    same_role = siblings = other_parents = ZERO
    earlier = arc_before(records, record)
    for _ in range(_ARCS_BACK):
        if earlier == NONE:
            break
        other = records[earlier]
        # Which ends the arcs share: parent with parent, parent with child, child with parent, child with child.
        ends = (other[PARENT] == parent) + 2 * (other[CHILD] == parent)
        ends += 4 * (other[PARENT] == child) + 8 * (other[CHILD] == child)
        if ends:
            own_end = child if ends < 4 else parent
            other_end = other[CHILD] if ends == 1 or ends == 4 else other[PARENT]
            one, two = records[own_end], records[other_end]
            agrees = np.int64(other[LABEL] == label)
            coordinated = tokens[one[HEAD], COORDINATION] == tokens[two[HEAD], COORDINATION]
            other_is_argument = records[other[PARENT], LABEL] >= first_trigger
            if not (is_argument and other_is_argument):
                is_joint = is_argument or other_is_argument
                fire3(fired, RELATED_ARGUMENT if is_joint else SHARED_END, label, other[LABEL], np.int64(ends))
                if coordinated and not is_joint:
                    fire2(fired, PARALLEL, agrees, label)
            elif ends == 1:
                siblings += 1
                same_role += agrees
                fire3(fired, ROLE_PAIR, records[parent, LABEL], label, other[LABEL])
                if coordinated:
                    fire2(fired, COORDINATED_FILLERS, agrees, ZERO)
                if agrees:
                    _fire_same_role(fired, tokens, cache, one, two, label)
            elif ends == 8:
                other_parents += 1
                fire4(fired, SHARED_ROLES, one[LABEL], label, two[LABEL], other[LABEL])
                fire2(fired, SHARED_PATH, agrees, _short_path(cache, tokens, one[HEAD], two[HEAD]))
            third = _arc_between(records, earlier, own_end, other_end)
            if third != NONE:
                is_joint = is_argument or max(one[LABEL], two[LABEL], records[child, LABEL]) >= first_trigger
                fire3(fired, RELATED_ARGUMENTS if is_joint else TRIANGLE, label, other[LABEL], records[third, LABEL])
        earlier = arc_before(records, earlier)
    if is_argument:
        fire3(fired, FILLER_COUNT, records[parent, LABEL], label, min(same_role, 3))
        fire2(fired, ARGUMENT_COUNT, records[parent, LABEL], min(siblings, 4))
        fire2(fired, EVENT_COUNT, records[child, LABEL], min(other_parents, 2))
    _fire_competition(fired, records, parent, child, label, first_trigger)


@kernel
def _short_path(cache: np.ndarray, tokens: np.ndarray, source: int, target: int) -> int:
    path = cache[paths.find_path(cache, tokens, source, target)]
    return path[paths.LABELS] if path[paths.LENGTH] <= 3 else ZERO


@kernel
def _fire_same_role(
    fired: np.ndarray, tokens: np.ndarray, cache: np.ndarray, one: np.ndarray, two: np.ndarray, role: int
) -> None:
    left, right = (one, two) if one[START] < two[START] else (two, one)
    fire2(fired, SAME_ROLE_PATH, role, _short_path(cache, tokens, left[HEAD], right[HEAD]))
    if right[START] - left[END] <= 2:
        for token in range(left[END], right[START]):
            fire2(fired, SAME_ROLE_WORD, role, np.int64(tokens[token, WORD]))


@kernel
def _arc_between(records: np.ndarray, after: int, one: int, other: int) -> int:
    """The arc that joins two nodes, among those before the arc `after`."""
    arc = arc_before(records, after)
    for _ in range(_ARCS_BACK):
        if arc < max(one, other):  # arcs are recorded after both of their nodes
            break
        if min(records[arc, PARENT], records[arc, CHILD]) == min(one, other) and (
            max(records[arc, PARENT], records[arc, CHILD]) == max(one, other)
        ):
            return arc
        arc = arc_before(records, arc)
    return NONE


@kernel
def _fire_competition(
    fired: np.ndarray, records: np.ndarray, parent: int, child: int, label: int, first_trigger: int
) -> None:
    triggers = rivals = ZERO
    between = node_before(records, max(parent, child))
    while between > min(parent, child):
        triggers += records[between, LABEL] >= first_trigger and records[between, END] != records[parent, END]
        rivals += records[between, LABEL] == records[child, LABEL]
        between = node_before(records, between)
    fire3(fired, TRIGGERS_BETWEEN, label, min(triggers, 2), np.int64(parent < child))
    fire3(fired, RIVALS_BETWEEN, label, min(rivals, 2), np.int64(parent < child))
