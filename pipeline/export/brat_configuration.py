"""brat's `annotation.conf` and `visual.conf`. Without the first, brat flags every annotation as undefined."""

import re

from pipeline.export.brat import BINARY, CLUSTER_RELATION, attribute_values, role_names, role_stem
from pipeline.formats.standoff import escape_name
from pipeline.schema import Schema

_ANY_SPAN = "<ENTITY>|<EVENT>"


def configuration_files(schema: Schema) -> dict[str, str]:
    """Return brat's two configuration files by name. Any role may repeat and take any filler, to allow any edit."""
    roles = role_names(schema)
    relations = [f"{escape_name(name)}\tArg1:{_ANY_SPAN}, Arg2:{_ANY_SPAN}" for name in schema.relations]
    relations += [
        f"{CLUSTER_RELATION}\tArg1:{_ANY_SPAN}, Arg2:{_ANY_SPAN}, <REL-TYPE>:symmetric-transitive",
        "<OVERLAP>\tArg1:<ANY>, Arg2:<ANY>, <OVL-TYPE>:<ANY>",
    ]
    sections = {
        "entities": list(map(escape_name, schema.entities)),
        "relations": relations,
        "events": [_event(name, [roles[role] for role in event_roles]) for name, event_roles in schema.events.items()],
        "attributes": [_attribute(name, values) for name, values in schema.attributes.items()],
    }
    names = {name: escape_name(name) for name in (*schema.entities, *schema.events, *schema.relations)} | roles
    labels = [f"{escaped} | {_shown(name)}" for name, escaped in names.items() if escaped != name and _shown(name)]
    return {"annotation.conf": _sections(sections), "visual.conf": _sections({"labels": labels, "drawing": []})}


def _event(name: str, roles: list[str]) -> str:
    """Return an event type's line. brat checks a role that ends in a digit under its stem, and never repeats it."""
    stems = dict.fromkeys(filter(None, map(role_stem, roles)))
    arguments = [f"{stem}*:{_ANY_SPAN}" for stem in stems]
    arguments += [f"{role}?:{_ANY_SPAN}" for role in roles if role not in stems]
    return f"{escape_name(name)}\t{', '.join(arguments)}".rstrip()


def _attribute(name: str, values: list[str]) -> str:
    choices = sorted({escape_name(value) for joined in values for value in attribute_values(joined)})
    return f"{escape_name(name)}\tArg:<ANY>" + (f", Value:{'|'.join(choices)}" if choices and values != BINARY else "")


def _shown(name: str) -> str:
    return " ".join(re.sub(r"[|<>]", " ", name).split())


def _sections(sections: dict[str, list[str]]) -> str:
    return "\n".join("".join(f"{line}\n" for line in (f"[{name}]", *lines)) for name, lines in sections.items())
