"""Which span types of an annotation tool's project are events."""

import json
from collections import Counter, defaultdict

from pipeline.formats.tools import items
from pipeline.formats.tools.items import Item


def event_types(project: list[Item], notes: Counter[str]) -> set[str]:
    """Return the event types that igi gave the project, and the types added in the tool that have arguments."""
    exported = [item for item in project if item.metadata.get(items.EVENT_TYPES)]
    events, mentions, relations = (
        {label for listed in {item.metadata.get(name) or "[]" for item in exported} for label in json.loads(listed)}
        for name in (items.EVENT_TYPES, items.MENTION_TYPES, items.RELATION_TYPES)
    )
    roles, fillers = _roles_and_fillers(exported, relations)
    added = {span.label for item in exported for span in item.spans if not span.label.endswith(items.AS_MENTION)}
    added -= events | mentions
    if not any(items.MENTION_TYPES in item.metadata for item in exported):
        # Earlier releases listed only the events. A type that fills roles is a mention, unless it has an event's role.
        known_roles = {role for name in events for role in roles[name]}
        added = {name for name in added if name not in fillers or roles[name] & known_roles}
    new_events = {name for name in added if events and roles[name]}
    advice = "read as mentions unless --set triggers= names them"
    for names, outcome in ((new_events, "read as events"), (added - new_events, advice)):
        notes[f"span types that igi did not list ({', '.join(sorted(names))}), {outcome}"] = len(names)
    return events | new_events


def _roles_and_fillers(project: list[Item], relations: set[str]) -> tuple[dict[str, set[str]], set[str]]:
    """Return, for each span type, the labels of its links that may be roles; and the types at which links end."""
    roles, fillers = defaultdict(set), set()
    for item in project:
        types = {span.id: span.label for span in item.spans}
        for link in item.links:
            if link.label != items.SAME and link.label not in relations and not link.label.endswith(items.AS_RELATION):
                roles[types[link.source]].add(link.label)
                fillers.add(types[link.target])
    return roles, fillers
