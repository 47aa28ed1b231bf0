"""Documents with events, written without a model."""

import re
from datetime import date

from pipeline.documents import ARGUMENT, ENTITY, TRIGGER, Document, link
from pipeline.schema import Schema
from pipeline.values.step import AddValues
from pipeline.values.types import ValueTypes


def event(kind, trigger, cluster=None, attributes=None, **roles):
    return kind, trigger, cluster, attributes or {}, roles


def document(text, *events, day="2021-03-06", doc_id="d", values=""):
    """Return a document with values. Each trigger is looked for after the one before, and fillers in its sentence."""
    result, at = Document(doc_id, text, date=day and date.fromisoformat(day)), 0
    for kind, word, cluster, attributes, roles in events:
        at = text.index(word, at)
        start, end = next(match.span() for match in re.finditer(r"\S.*?(?:\.(?= [A-Z])|$)", text) if match.end() > at)
        span = {"sentence_start": start, "sentence_end": end}
        name = f"E{len(result.annotations)}"
        trigger = result.add_node(
            TRIGGER, kind, at, at + len(word), id=name, cluster=cluster or name, attributes=attributes, **span
        )
        for role, phrases in roles.items():
            for phrase in phrases.split("|"):
                first = text.index(phrase, start)
                filler = result.add_node(
                    ENTITY, "Thing", first, first + len(phrase), id=f"T{len(result.annotations)}", **span
                )
                result.annotations.append(link(ARGUMENT, role, trigger, filler))
        at += 1
    types = ValueTypes.parse(values)
    return AddValues(types, types.roles(Schema.of([result]), ()))(result)
