"""Annotations as nested events: what the Python API returns and the exports write."""

from collections import defaultdict
from dataclasses import dataclass, field
from typing import Any

from pipeline.documents import ARGUMENT, ENTITY, RELATION, TRIGGER, Annotation, Document

NEGATED = "negated"
# Values of any attribute, and attributes with the value `true`, which say that an event has not happened.
_UNREAL = {
    "negative": NEGATED, "negation": NEGATED, "negated": NEGATED, "possible": "possible", "speculation": "possible",
    "hypothetical": "possible", "other": "possible", "planned": "planned", "future": "planned", "generic": "generic",
}  # fmt: skip


@dataclass(frozen=True)
class Span:
    """A stretch of a document, for which `text == document.text[start:end]`."""

    start: int
    end: int
    text: str


@dataclass(frozen=True, kw_only=True)
class _CommonFields:
    """The fields that mentions, arguments, events and relations share."""

    score: float | None
    confidence: float | None
    attributes: dict[str, str] = field(hash=False)
    values: dict[str, Any] = field(hash=False, default_factory=dict)  # dates, places and numbers, as in the table
    details: dict[str, Any] = field(hash=False)  # what only some corpora have, such as ACE's subtypes


@dataclass(frozen=True)
class Mention(_CommonFields, Span):
    """A mention of an entity."""

    id: str
    type: str
    cluster: str | None  # shared by the mentions of one entity
    antecedent: str | None  # for a pronoun, the name it refers to


@dataclass(frozen=True)
class Argument(_CommonFields, Span):
    """A filler of one of an event's roles."""

    role: str
    filler_id: str  # a mention's id, or an event's
    filler_type: str
    is_event: bool
    antecedent: str | None


@dataclass(frozen=True)
class Event(_CommonFields):
    """One mention of an event."""

    id: str
    type: str
    trigger: Span
    arguments: list[Argument]
    cluster: str | None
    sentence: str


@dataclass(frozen=True)
class Relation(_CommonFields):
    """A directed link between two mentions."""

    id: str | None
    type: str
    arg1: Mention
    arg2: Mention


def _common(row: Annotation) -> dict[str, Any]:
    return {name: getattr(row, name) for name in ("score", "confidence", "attributes", "values", "details")}


def mentions_of(document: Document, kinds: tuple[str, ...] = (ENTITY,)) -> list[Mention]:
    """Return a document's entity mentions, or its nodes of the given kinds, as `Mention` objects."""
    return [
        Mention(row.start, row.end, row.text, row.id or "", row.label, row.cluster, row.antecedent, **_common(row))
        for row in document.annotations
        if row.kind in kinds
    ]


def events_of(document: Document) -> list[Event]:
    """Return an `Event` for each of a document's triggers, with its arguments in text order."""
    nodes = {row.id: row for row in document.annotations if row.is_node}
    arguments: dict[str | None, list[Argument]] = defaultdict(list)
    for arc in sorted(document.of_kind(ARGUMENT), key=lambda arc: arc.start):
        filler = nodes[arc.filler_id]
        about = (filler.id or "", filler.label, filler.kind == TRIGGER, filler.antecedent)
        arguments[arc.parent_id].append(Argument(arc.start, arc.end, arc.text, arc.label, *about, **_common(arc)))
    events = []
    for row in document.of_kind(TRIGGER):
        trigger, sentence = Span(row.start, row.end, row.text), sentence_of(document, row)
        events.append(Event(row.id or "", row.label, trigger, arguments[row.id], row.cluster, sentence, **_common(row)))
    return events


def relations_of(document: Document) -> list[Relation]:
    """Return a document's relations, each with the mentions at its two ends."""
    nodes = {mention.id: mention for mention in mentions_of(document, (ENTITY, TRIGGER))}
    return [
        Relation(arc.id, arc.label, nodes[arc.parent_id or ""], nodes[arc.filler_id or ""], **_common(arc))
        for arc in document.of_kind(RELATION)
    ]


def sentence_of(document: Document, row: Annotation) -> str:
    """Return the text of the sentence that holds an annotation, or "" for gold, which has no sentences."""
    return document.span_text(row.sentence_start or 0, row.sentence_end or 0)


def unreal_marks(attributes: dict[str, str]) -> list[str]:
    """Return which of negated, possible, planned and generic an event with these attributes is."""
    marks = ((name if value == "true" else value).casefold() for name, value in attributes.items())
    return sorted({_UNREAL[mark] for mark in marks if mark in _UNREAL})
