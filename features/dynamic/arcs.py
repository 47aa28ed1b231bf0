"""Dynamic arc features of Table 1: an arc against the other arcs and nodes of its hypothesis."""

import numpy as np

from features.firing import Fired, declare, fire2, fire3, fire4
from features.records import GIVEN, arc_before, node_before
from features.tokens.paths import short_path
from features.tokens.table import COORDINATION, WORD
from pipeline.accelerated.jit import NONE, ZERO, Row, constant, kernel

_ARCS_BACK = 24  # keeps a sentence's cost from growing with the cube of its nodes
# Which end a new arc shares with an earlier one: the values of the atom `ends`.
SAME_PARENT, PARENT_IS_ITS_CHILD, CHILD_IS_ITS_PARENT, SAME_CHILD = map(constant, (1, 2, 4, 8))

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
    fired: Fired, atoms: np.ndarray, path_cache: np.ndarray, records: np.ndarray, record: int, first_event_type: int
) -> None:
    """Add to `fired` the features of the arc in `record`, against earlier arcs and the nodes between its ends."""
    arc = records[record]
    parent, child, label = arc.parent, arc.child, arc.label
    is_argument = records[parent].label >= first_event_type
    same_role = siblings = other_parents = ZERO
    earlier = arc_before(records, record)
    for _ in range(_ARCS_BACK):
        if earlier == NONE:
            break
        other = records[earlier]
        ends = SAME_PARENT * (other.parent == parent) + PARENT_IS_ITS_CHILD * (other.child == parent)
        ends += CHILD_IS_ITS_PARENT * (other.parent == child) + SAME_CHILD * (other.child == child)
        if ends:
            # The two ends that the arcs do not share.
            new_end = child if ends in (SAME_PARENT, PARENT_IS_ITS_CHILD) else parent
            other_end = other.child if ends in (SAME_PARENT, CHILD_IS_ITS_PARENT) else other.parent
            new_node, other_node = records[new_end], records[other_end]
            agrees = np.int64(other.label == label)
            coordinated = atoms[new_node.head, COORDINATION] == atoms[other_node.head, COORDINATION]
            other_is_argument = records[other.parent].label >= first_event_type
            if not (is_argument and other_is_argument):
                is_joint = is_argument or other_is_argument
                fire3(fired, RELATED_ARGUMENT if is_joint else SHARED_END, label, other.label, np.int64(ends))
                if coordinated and not is_joint:
                    fire2(fired, PARALLEL, agrees, label)
            elif ends == SAME_PARENT:
                siblings += 1
                same_role += agrees
                fire3(fired, ROLE_PAIR, records[parent].label, label, other.label)
                if coordinated:
                    fire2(fired, COORDINATED_FILLERS, agrees, ZERO)
                if agrees:
                    _fire_same_role(fired, atoms, path_cache, new_node, other_node, label)
            elif ends == SAME_CHILD:
                other_parents += 1
                fire4(fired, SHARED_ROLES, new_node.label, label, other_node.label, other.label)
                fire2(fired, SHARED_PATH, agrees, short_path(path_cache, atoms, new_node.head, other_node.head))
            third = _arc_between(records, earlier, new_end, other_end)
            if third != NONE:
                is_joint = (
                    is_argument or max(new_node.label, other_node.label, records[child].label) >= first_event_type
                )
                fire3(fired, RELATED_ARGUMENTS if is_joint else TRIANGLE, label, other.label, records[third].label)
        earlier = arc_before(records, earlier)
    if is_argument:
        fire3(fired, FILLER_COUNT, records[parent].label, label, min(same_role, 3))
        fire2(fired, ARGUMENT_COUNT, records[parent].label, min(siblings, 4))
        fire2(fired, EVENT_COUNT, records[child].label, min(other_parents, 2))
    _fire_competition(fired, records, arc, first_event_type)


@kernel
def _fire_same_role(
    fired: Fired, atoms: np.ndarray, path_cache: np.ndarray, filler: Row, sibling: Row, role: int
) -> None:
    """Add to `fired` the features of the path and the words between two fillers of one role."""
    left = filler if filler.start < sibling.start else sibling
    right = sibling if filler.start < sibling.start else filler
    fire2(fired, SAME_ROLE_PATH, role, short_path(path_cache, atoms, left.head, right.head))
    if right.start - left.end <= 2:
        for token in range(left.end, right.start):
            fire2(fired, SAME_ROLE_WORD, role, np.int64(atoms[token, WORD]))


@kernel
def _arc_between(records: np.ndarray, after: int, node: int, other_node: int) -> int:
    """Return the arc that joins two nodes, among those before the arc `after`, or NONE."""
    arc = arc_before(records, after)
    for _ in range(_ARCS_BACK):
        if arc < max(node, other_node):  # arcs are recorded after both of their nodes
            break
        parent, child = records[arc].parent, records[arc].child
        if min(parent, child) == min(node, other_node) and max(parent, child) == max(node, other_node):
            return arc
        arc = arc_before(records, arc)
    return NONE


@kernel
def _fire_competition(fired: Fired, records: np.ndarray, arc: Row, first_event_type: int) -> None:
    """Add to `fired` the features that count the triggers, and the nodes of the child's type, between an arc's ends."""
    parent, child = records[arc.parent], records[arc.child]
    ends = (parent.end, parent.position), (child.end, child.position)  # in text order, whatever the level
    follows = ends[0] < ends[1]
    left, right = ends if follows else (ends[1], ends[0])
    triggers = rivals = ZERO
    between = arc.last_node
    while between != NONE:
        node = records[between]
        if left < (node.end, node.position) < right:
            triggers += node.label >= first_event_type and node.end != parent.end
            rivals += node.label == child.label
        is_past = node.end < left[0] and node.level != GIVEN  # then so is the rest of its level
        between = node.node_below if is_past else node_before(records, between)
    fire3(fired, TRIGGERS_BETWEEN, arc.label, min(triggers, 2), np.int64(follows))
    fire3(fired, RIVALS_BETWEEN, arc.label, min(rivals, 2), np.int64(follows))
