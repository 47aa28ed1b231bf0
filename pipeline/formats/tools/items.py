"""A text as annotation tools know it: spans and links, with no notion of events."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

Fields = dict[str, Any]
# Why an item is not trained on.
REJECTED = "that the annotator rejected"
SKIPPED = "that the annotator skipped"
UNFINISHED = "that nobody has finished"
# The metadata in which igi keeps what a tool has no place for. All three give it back in their exports.
DOC_ID, EVENT_TYPES, LAYOUT, ATTRIBUTES, FINISHED = OWN_METADATA = (
    "doc_id",
    "igi_events",
    "igi_layout",
    "igi_attributes",
    "igi_finished",
)
SAME = "Same as"  # the link between two mentions of one entity or event
# After a label that would otherwise be taken for an event type's or a role's.
AS_MENTION, AS_RELATION = " (mention)", " (relation)"


class Span(NamedTuple):
    id: object
    start: int  # as the tool counts, when it is read; in characters, when it is written
    end: int
    label: str
    text: str | None = None  # if the tool states it
    confidence: float | None = None
    attributes: Mapping[str, str] = {}


class Link(NamedTuple):
    source: object  # a span's id
    target: object
    label: str
    confidence: float | None = None


@dataclass
class Item:
    """One annotator's work on one text, or a model's suggestions for it."""

    text: str
    metadata: Fields
    spans: list[Span] = field(default_factory=list)
    links: list[Link] = field(default_factory=list)
    id: object = None  # the tool's own
    annotator: object = None  # where a file holds the work of several
    is_final: bool = False  # a reviewer's, or marked as the truth: it overrules all others
    time: str = ""  # sorts as the times do
    left_out: str = ""  # the reason
    is_suggestion: bool = False


class Labels(NamedTuple):
    """What a project in a tool must offer."""

    events: list[str]
    mentions: list[str]
    links: list[str]
    attributes: dict[str, list[str]]


class Tool(NamedTuple):
    """The mapping for one format."""

    items_of: Callable[[Fields], Iterable[Item]]
    record_of: Callable[[Item], Fields]
    configuration: dict[str, Callable[[Labels], str]]  # each file's content, by what follows the output's stem
    counts_utf_16: bool = False
    is_one_array: bool = False  # or else JSON Lines
    shows_attributes: bool = False


def without(fields: Mapping[str, Any], *names: str) -> Fields:
    return {name: value for name, value in fields.items() if name not in names}


def scored(confidence: float | None, name: str = "score") -> Fields:
    return {} if confidence is None else {name: confidence}
