"""Mentions that are plainly of one event, for a model that had no coreference to learn from."""

from collections import defaultdict

from pipeline.documents import ARGUMENT, TRIGGER, Annotation, Document
from pipeline.event_types import CIRCUMSTANCES

_EVENTS_BACK = 20  # of a type. It keeps the cost linear in the document's length.
_Roles = dict[str, set[str]]


def cluster_repeats(document: Document) -> Document:
    """In place. An event repeats one of its type and attributes if they share a participant and differ in no role."""
    names = {row.id: (row.antecedent or row.text).casefold() for row in document.annotations if row.is_node}
    roles: dict[str | None, _Roles] = defaultdict(lambda: defaultdict(set))
    for arc in document.of_kind(ARGUMENT):
        roles[arc.parent_id][arc.label].add(names[arc.filler_id])
    earlier: dict[tuple, list[tuple[Annotation, _Roles]]] = defaultdict(list)
    for trigger in document.of_kind(TRIGGER):
        own, rivals = roles[trigger.id], earlier[trigger.label, *sorted(trigger.attributes.items())]
        for first, known in reversed(rivals[-_EVENTS_BACK:]):
            shared = own.keys() & known.keys()
            if shared - set(CIRCUMSTANCES) and all(own[role] == known[role] for role in shared):
                trigger.cluster = first.cluster
                known |= own
                break
        else:
            rivals.append((trigger, dict(own)))
    return document
