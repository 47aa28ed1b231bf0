"""Documents and annotations. Gold, decision maps and predictions all have this shape."""

import datetime
import html
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from itertools import count
from pathlib import Path
from typing import Any, NamedTuple

from pipeline.carried import SURROGATE, as_json, time_types, with_times
from pipeline.errors import IgiError
from pipeline.runtime.files import digest

ENTITY, TRIGGER, ARGUMENT, RELATION = KINDS = ("entity", "trigger", "argument", "relation")
# The fields of an annotation that only some corpora fill.
DETAILS = ("category", "supertype", "subtype", "mention_type", "region", "extent_start", "extent_end", "times")
# What a mention states, or an event's date and place, each with its type.
VALUES = {
    "event_date": str, "event_country": str, "event_place": str, "latitude": float, "longitude": float,
    "place_precision": str, "people_count": int, "money_amount": float, "money_currency": str, "number_qualifier": str,
}  # fmt: skip
ANSWER = "answer"  # the category of a mention that a shared task asks for, where it gives the others
MAX_DOCUMENT_CHARACTERS = 2_000_000
CHARACTER_REFERENCE = re.compile(r"&(?:[A-Za-z]{2,8}|#\d{1,7}|#[xX][0-9A-Fa-f]{1,6});")


@dataclass(slots=True)
class Annotation:
    """A node (entity or trigger) or an arc (argument or relation). An arc's span is its filler's."""

    kind: str
    label: str
    start: int
    end: int
    text: str = ""
    parent_label: str | None = None
    parent_start: int | None = None
    parent_end: int | None = None
    id: str | None = None
    parent_id: str | None = None
    parent_kind: str | None = None
    filler_id: str | None = None
    filler_kind: str | None = None
    sentence: int | None = None
    sentence_start: int | None = None
    sentence_end: int | None = None
    score: float | None = None
    confidence: float | None = None
    cluster: str | None = None
    antecedent: str | None = None
    category: str | None = None
    supertype: str | None = None
    subtype: str | None = None
    mention_type: str | None = None
    region: str | None = None
    extent_start: int | None = None
    extent_end: int | None = None
    times: str | None = None
    attributes: dict[str, str] = field(default_factory=dict)
    values: dict[str, Any] = field(default_factory=dict)  # those of `VALUES` that it has

    @property
    def is_node(self) -> bool:
        """Whether it is an entity mention or a trigger, and not an arc."""
        return self.kind in (ENTITY, TRIGGER)

    @property
    def details(self) -> dict[str, Any]:
        """The optional fields (`DETAILS`) that are set, by name."""
        return {name: value for name in DETAILS if (value := getattr(self, name)) is not None}


def link(kind: str, label: str, parent: Annotation, filler: Annotation, **details: Any) -> Annotation:
    """Return the arc from a trigger to its filler, or from a relation's Arg-1 to its Arg-2."""
    return Annotation(
        kind, label, filler.start, filler.end, filler.text, parent.label, parent.start, parent.end,
        parent_id=parent.id, parent_kind=parent.kind, filler_id=filler.id, filler_kind=filler.kind, **details,
    )  # fmt: skip


def without_nodes(rows: Iterable[Annotation], ids: set[str | None]) -> list[Annotation]:
    """Return the annotations without the nodes that have these ids, and without their arcs."""
    return [row for row in rows if ids.isdisjoint([row.id] if row.is_node else [row.parent_id, row.filler_id])]


def clusters_of(rows: Iterable[Annotation]) -> list[list[Annotation]]:
    """Return the members of each cluster that has more than one, in the order of the rows."""
    clusters = defaultdict(list)
    for row in rows:
        clusters[row.cluster].append(row)
    return [members for name, members in clusters.items() if name and len(members) > 1]


def free_ids(taken: Iterable[str | None]) -> Iterator[int]:
    """Return an endless count of numbers for new nodes, starting above those of ids such as `T3` and `E7`."""
    numbers = (int(match[1]) for name in taken if (match := re.fullmatch(r"[TE]([0-9]{1,18})", name or "")))
    return count(max(numbers, default=0) + 1)


class Region(NamedTuple):
    """A marked-up part of a document, such as a headline. No sentence crosses its edges."""

    name: str
    start: int
    end: int


@dataclass
class Document:
    """A text with its annotations, its markup regions and its metadata."""

    doc_id: str
    text: str
    annotations: list[Annotation] = field(default_factory=list)
    regions: list[Region] = field(default_factory=list)
    hidden: list[tuple[int, int]] = field(default_factory=list)  # markup and headers: counted, never read
    escaped: bool = False  # the text spells some characters as `&amp;`
    genre: str = ""
    part: str = ""  # train, dev or test, where the corpus says so
    metadata: dict[str, Any] = field(default_factory=dict)  # the other columns of its row: JSON values, dates or times
    is_model_labelled: bool = False  # its annotations are igi's predictions, and nobody has edited or confirmed them
    was_trained_on: bool = False  # the model that is scored on it, or that made its predictions, has learned from it
    date: datetime.date | None = None  # on which it was published
    cut_from: str = field(default="", compare=False, repr=False)  # a longer text, whose pieces must share a part
    origin: str = field(default="", compare=False, repr=False)  # the file and the row, for messages
    path: Path | None = field(default=None, compare=False, repr=False)  # the file that it was read from
    key: Any = field(default=None, compare=False, repr=False)  # its id as the caller has it, such as an integer

    def __post_init__(self) -> None:
        where = self.origin or self.doc_id
        if len(self.text) > MAX_DOCUMENT_CHARACTERS:
            raise IgiError(
                f"{where}: past the limit of {MAX_DOCUMENT_CHARACTERS:,} characters for one document. Split it up."
            )
        if half := SURROGATE.search(self.text + self.doc_id):
            raise IgiError(f"{where}: character {half.start()} is half of a surrogate pair, not text")

    def span_text(self, start: int, end: int) -> str:
        """Return a span's text. In an escaped document, decode `&amp;` and the like, and collapse whitespace."""
        text = self.text[start:end]
        return collapse(unescape(text)) if self.escaped else text

    def add_node(self, kind: str, label: str, start: int, end: int, **details: Any) -> Annotation:
        """Add and return an entity mention or a trigger on a span, less any whitespace at its edges."""
        text = self.text[start:end]
        start, end = start + len(text) - len(text.lstrip()), start + len(text.rstrip())
        if start >= end:
            raise IgiError(f"{self.origin or self.doc_id}: {kind} {details.get('id')} ({label}) covers no text")
        node = Annotation(kind, label, start, end, self.span_text(start, end), **details)
        self.annotations.append(node)
        return node

    @property
    def can_be_scored(self) -> bool:
        """Whether a score against its annotations says anything about new text."""
        return not (self.is_model_labelled or self.was_trained_on)

    @property
    def layout(self) -> dict[str, Any]:
        """Its regions, genre, part, date and metadata as JSON, with a checksum that reveals edited predictions."""
        stored = {name: getattr(self, name) for name in ("regions", "hidden", "escaped", "genre", "part")}
        stored |= {"metadata": as_json(self.metadata)} if self.metadata else {}
        optional: dict[str, Any] = {"time_types": time_types(self.metadata), "was_trained_on": self.was_trained_on}
        optional["date"] = self.date and self.date.isoformat()
        stored |= {name: value for name, value in optional.items() if value}
        if self.is_model_labelled or self._has_scores:
            stored["predictions"] = annotations_digest(self) if self.is_model_labelled else "edited"
        return stored

    def with_layout(self, stored: dict[str, Any]) -> "Document":
        """Return a copy with the regions, genre, part and metadata of a stored `layout`. Add all annotations first."""
        stored = dict(stored)
        checksum = stored.pop("predictions", None)
        is_unedited = checksum == annotations_digest(self) if checksum else self._has_scores
        stored["metadata"] = with_times(stored.get("metadata", self.metadata), stored.pop("time_types", {}))
        return replace(
            replace(self, **stored),
            regions=[Region(*region) for region in stored.get("regions", ())],
            hidden=[(start, end) for start, end in stored.get("hidden", ())],
            date=datetime.date.fromisoformat(stored["date"]) if stored.get("date") else None,
            is_model_labelled=is_unedited,
            was_trained_on=is_unedited and stored.get("was_trained_on", False),
        )

    @property
    def _has_scores(self) -> bool:
        return any(row.score is not None for row in self.annotations)

    def of_kind(self, kind: str) -> list[Annotation]:
        """Return the annotations of one kind: entities, triggers, arguments or relations."""
        return [annotation for annotation in self.annotations if annotation.kind == kind]


@dataclass
class Corpus:
    """The documents that a reader returns, with counts of what it repaired or left out."""

    documents: list[Document] = field(default_factory=list)
    notes: Counter[str] = field(default_factory=Counter)


def text_digest(document: Document) -> str:
    """Return a checksum of the text, whatever its spacing. A model recognises its training texts by it."""
    return digest(collapse(document.text))[:12]


def annotations_digest(document: Document) -> str:
    """Return a checksum of the annotations' labels and spans, which every annotation format keeps."""
    rows = {(row.label, row.start, row.end, row.parent_start or 0, row.parent_end or 0) for row in document.annotations}
    return digest(sorted(rows))[:12]


def collapse(text: str) -> str:
    """Return the text with single spaces between its words, and none at its ends."""
    return " ".join(text.split())


def unescape(text: str) -> str:
    """Decode complete character references only: `html.unescape` alone also rewrites `&copy` inside a URL."""
    return CHARACTER_REFERENCE.sub(lambda match: html.unescape(match[0]), text)
