"""A text as annotation tools know it: spans and links, with no notion of events."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple

Fields = dict[str, Any]
# Why an item is not trained on.
REJECTED = "that the annotator rejected"
SKIPPED = "that the annotator skipped"
UNFINISHED = "that nobody has finished"
# The metadata in which igi keeps what a tool has no place for. All three give it back in their exports.
DOC_ID, LAYOUT, ATTRIBUTES, FINISHED = "doc_id", "igi_layout", "igi_attributes", "igi_finished"
EVENT_TYPES, MENTION_TYPES, RELATION_TYPES = "igi_events", "igi_mentions", "igi_relations"
CHECKSUMS = "igi_checksums"  # of the spans and links as igi wrote them
OWN_METADATA = (DOC_ID, LAYOUT, ATTRIBUTES, FINISHED, EVENT_TYPES, MENTION_TYPES, RELATION_TYPES, CHECKSUMS)
SAME = "Same as"  # the link between two mentions of one entity or event
# After a label that would otherwise be taken for an event type's or a role's.
AS_MENTION, AS_RELATION = " (mention)", " (relation)"


class Span(NamedTuple):
    """A labelled span in an annotation tool."""

    id: object
    start: int  # as the tool counts, when it is read; in characters, when it is written
    end: int
    label: str
    text: str | None = None  # if the tool states it
    confidence: float | None = None
    attributes: Mapping[str, str] = {}


class Link(NamedTuple):
    """A labelled, directed link between two spans in an annotation tool."""

    source: object  # a span's id
    target: object
    label: str
    confidence: float | None = None
    id: object = None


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
    is_confirmed: bool = False  # a person has said that it is finished, in a tool whose export lists all texts
    can_have_links: bool = True  # false if its project has no relations
    columns: Sequence[str] = ()  # when it is written: the names in the metadata of all items of its file


Files = dict[Path, list[Item]]


class Labels(NamedTuple):
    """What a project in a tool must offer."""

    events: list[str]
    mentions: list[str]
    links: list[str]
    attributes: dict[str, list[str]]


class Tool(NamedTuple):
    """The functions and options with which one annotation tool's format is read and written."""

    items_of: Callable[[Fields], Iterable[Item]]
    record_of: Callable[[Item], Fields]
    configuration: Mapping[str, Callable[[Labels], str]]  # each file's content, by what follows the output's stem
    counts_utf_16: bool = False
    is_one_array: bool = False  # or else JSON Lines
    shows_attributes: bool = False
    takes_overlaps: bool = True
    advice: str = ""  # for whoever imports the file
    find_texts: Callable[[list[Item]], None] = lambda items: None  # of one file, where a record does not name its text
    review: Callable[[Files], None] = lambda files: None  # leaves out what only the whole export shows to be unfinished


def without(fields: Mapping[str, Any], *names: str) -> Fields:
    """Return a copy of the fields without the named ones."""
    return {name: value for name, value in fields.items() if name not in names}


def scored(confidence: float | None, name: str = "score") -> Fields:
    """Return a confidence as a JSON field of this name, or no field if it is None."""
    return {} if confidence is None else {name: confidence}
