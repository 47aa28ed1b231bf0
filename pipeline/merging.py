"""One record for each real event, from all its mentions."""

from collections import Counter, defaultdict
from collections.abc import Hashable
from dataclasses import dataclass, field

from pipeline.abbreviations import is_short_for
from pipeline.documents import Annotation, Document
from pipeline.events import Event, Span, events_of
from pipeline.parsing.hyphenation import mended

_DETERMINERS = ("a", "an", "the", "this", "that", "these", "those")
_PRONOUNS = {
    "i", "me", "my", "we", "us", "our", "you", "your", "he", "him", "his", "she", "her", "it", "its", "they", "them",
    "their", "who", "whom", "whose", "which", "this", "that", "these", "those",
}  # fmt: skip


@dataclass(frozen=True)
class Filler:
    """An entity or an event that fills a role in any of an event's mentions."""

    role: str
    name: str  # the most informative of all its mentions in the document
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


def merged_events_of(document: Document) -> list[MergedEvent]:
    """In the order of their first mentions. A trigger with no cluster is an event of its own."""
    nodes = {row.id: row for row in document.annotations if row.is_node}
    members: dict[Hashable, list[Annotation]] = defaultdict(list)
    for row in sorted(nodes.values(), key=lambda row: row.start):
        members[_identity(row)].append(row)
    names = {identity: _name(rows) for identity, rows in members.items()}
    clusters: dict[Hashable, list[Event]] = defaultdict(list)
    for event in sorted(events_of(document), key=lambda event: event.trigger.start):
        clusters[_identity(nodes[event.id])].append(event)
    return [_merged(mentions, nodes, names) for mentions in clusters.values()]


def _identity(node: Annotation) -> Hashable:
    """A corpus may name a cluster like the id of a node that is not in it."""
    return node.kind, node.cluster, None if node.cluster else node.id


def _name(mentions: list[Annotation]) -> str:
    """Not a pronoun; then a proper name, then the longest, then the first. An abbreviation yields to its long form."""

    def informativeness(text: str) -> tuple[bool, bool, int]:
        words = _without_determiner(text)
        is_name = any(word[0].isupper() for word in words[1:]) or (words[0][0].isupper() and len(words) == 1)
        return text.lower() not in _PRONOUNS or text == "US", is_name, len(words)

    texts = [mended(row.antecedent or row.text) or row.text for row in mentions]
    best = max(texts, key=informativeness)
    return max((text for text in texts if is_short_for(best, text)), key=informativeness, default=best)


def _without_determiner(text: str) -> list[str]:
    first, *rest = text.split() or [text]
    return rest if rest and first.lower() in _DETERMINERS else [first, *rest]


def _merged(mentions: list[Event], nodes: dict[str | None, Annotation], names: dict[Hashable, str]) -> MergedEvent:
    by_filler = defaultdict(list)
    for argument in (argument for mention in mentions for argument in mention.arguments):
        node = nodes[argument.filler_id]
        name = names[_identity(node)]
        # "the bank" and "Bank" are one filler of a role. Two events with the same words need not be.
        same = _identity(node) if argument.is_event else " ".join(_without_determiner(name)).casefold()
        by_filler[argument.role, same].append((argument, node, name))
    fillers = [
        Filler(
            first.role, name, node.label, node.cluster or node.id or "", first.is_event,
            _highest([argument.confidence for argument, *_ in found]),
            list(dict.fromkeys(Span(argument.start, argument.end, argument.text) for argument, *_ in found)),
        )
        for found in by_filler.values()
        for first, node, name in found[:1]
    ]  # fmt: skip
    attributes = {
        name: value
        for name in dict.fromkeys(name for mention in mentions for name in mention.attributes)
        if (value := _commonest([mention.attributes.get(name, "") for mention in mentions]))
    }
    return MergedEvent(
        mentions[0].cluster or mentions[0].id, _commonest([mention.type for mention in mentions]),
        _highest([mention.confidence for mention in mentions]), attributes, fillers, mentions,
    )  # fmt: skip


def _commonest(values: list[str]) -> str:
    return Counter(values).most_common(1)[0][0]


def _highest(confidences: list[float | None]) -> float | None:
    return max((found for found in confidences if found is not None), default=None)
