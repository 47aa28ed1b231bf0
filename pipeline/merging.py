"""One record for each real event, from all its mentions."""

from collections import Counter, defaultdict
from collections.abc import Hashable
from dataclasses import dataclass, field
from typing import Any

from pipeline.documents import TRIGGER, Annotation, Document
from pipeline.english.names import fuller_name, is_pronoun, without_determiner
from pipeline.events import Event, Span, events_of
from pipeline.text.readable import wording
from pipeline.values.combining import shared_values


@dataclass(frozen=True)
class Filler:
    """An entity or an event that fills a role in any of an event's mentions."""

    role: str
    name: str  # its own words, or a fuller name of the same thing
    type: str
    id: str  # its cluster
    is_event: bool
    confidence: float | None  # the highest of its sources'
    sources: list[Span] = field(hash=False)  # where it fills the role


@dataclass(frozen=True)
class MergedEvent:
    """A real event. Its type and each attribute are those that most of its mentions have, or else the first one's."""

    id: str  # its cluster
    type: str
    confidence: float | None  # the highest of its mentions'
    attributes: dict[str, str] = field(hash=False)
    fillers: list[Filler] = field(hash=False)
    mentions: list[Event] = field(hash=False)  # in text order
    values: dict[str, Any] = field(hash=False)  # its date and place


def merged_events_of(document: Document) -> list[MergedEvent]:
    """Return one merged event for each cluster of coreferent triggers or lone trigger, in order of first mention."""
    nodes = {row.id: row for row in document.annotations if row.is_node}
    names = mention_names(document)
    clusters: dict[Hashable, list[Event]] = defaultdict(list)
    for event in sorted(events_of(document), key=lambda event: event.trigger.start):
        clusters[_identity(nodes[event.id])].append(event)
    return [_merged(mentions, nodes, names) for mentions in clusters.values()]


def mention_names(document: Document) -> dict[str | None, str]:
    """Return the words to show for each node, by its id: its own, or a fuller name of the same thing."""
    members: dict[Hashable, list[Annotation]] = defaultdict(list)
    for row in sorted((row for row in document.annotations if row.is_node), key=lambda row: row.start):
        members[_identity(row)].append(row)
    return {name: text for rows in members.values() for name, text in _names(document, rows).items()}


def _identity(node: Annotation) -> Hashable:
    """Return a key that the nodes of one cluster share. It cannot clash with a lone node's, whatever its id."""
    return node.kind, node.cluster, None if node.cluster else node.id


def _names(document: Document, mentions: list[Annotation]) -> dict[str | None, str]:
    """Return the words to show for each mention of one entity or event, by id. The mentions are in text order."""
    texts: dict[str | None, str] = {}
    latest_noun = None
    for row in mentions:
        text = wording(document, row.start, row.end) or row.text
        if row.antecedent or is_pronoun(text):
            texts[row.id] = row.antecedent or latest_noun or text
        else:
            texts[row.id] = latest_noun = text
    if mentions[0].kind == TRIGGER or len(mentions) == 1:
        return texts
    distinct = list(dict.fromkeys(texts.values()))
    fuller = {text: fuller_name(text, distinct) for text in distinct}
    return {name: fuller[text] for name, text in texts.items()}


def _merged(mentions: list[Event], nodes: dict[str | None, Annotation], names: dict[str | None, str]) -> MergedEvent:
    by_filler = defaultdict(list)
    for argument in (argument for mention in mentions for argument in mention.arguments):
        node = nodes[argument.filler_id]
        name = names[node.id]
        # "the bank" and "Bank" are one filler of a role. Two events with the same words need not be.
        same = _identity(node) if argument.is_event else " ".join(without_determiner(name)).casefold()
        by_filler[argument.role, same].append((argument, node, name))
    fillers = []
    for (role, _), uses in by_filler.items():
        first, node, name = uses[0]
        confidence = _highest([argument.confidence for argument, *_ in uses])
        spans = list(dict.fromkeys(Span(argument.start, argument.end, argument.text) for argument, *_ in uses))
        fillers.append(Filler(role, name, node.label, node.cluster or node.id or "", first.is_event, confidence, spans))
    attributes = {
        name: value
        for name in dict.fromkeys(name for mention in mentions for name in mention.attributes)
        if (value := _commonest([mention.attributes.get(name, "") for mention in mentions]))
    }
    return MergedEvent(
        mentions[0].cluster or mentions[0].id, _commonest([mention.type for mention in mentions]),
        _highest([mention.confidence for mention in mentions]), attributes, fillers, mentions,
        shared_values([mention.values for mention in mentions]),
    )  # fmt: skip


def _commonest(values: list[str]) -> str:
    return Counter(values).most_common(1)[0][0]


def _highest(confidences: list[float | None]) -> float | None:
    return max((confidence for confidence in confidences if confidence is not None), default=None)
