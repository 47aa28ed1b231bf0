"""The settings that change a corpus's annotation before it is learned or scored: `leave_out`, `drop` and `triggers`."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from pipeline.documents import ARGUMENT, RELATION, TRIGGER, Annotation, Document, link
from pipeline.errors import unknown

_CATEGORIES = {"values": ("value",), "times": ("time",)}
_REGIONS = {"headlines": ("HEADLINE",), "speakers": ("SPEAKER", "POSTER", "POSTDATE"), "quotes": ("QUOTE",)}
LEAVE_OUT_CHOICES = (*_CATEGORIES, *_REGIONS)


@dataclass(frozen=True)
class Adaptation:
    """What to leave out of a corpus, and which span types become triggers. Applying it twice changes no more."""

    leave_out: tuple[str, ...] = ()  # kinds of mention, and regions of text
    drop: tuple[str, ...] = ()  # types, roles, relations and attributes
    triggers: tuple[str, ...] = ()  # span types

    def check(self, documents: Iterable[Document]) -> None:
        """Raise an error if `drop` or `triggers` names a label that no document has, which is likely a typo."""
        rows = [row for document in documents for row in document.annotations]
        known = {
            "label to drop": (self.drop, {name for row in rows for name in (row.label, *row.attributes)}),
            "span type to make a trigger": (self.triggers, {row.label for row in rows if row.is_node}),
        }
        for what, (named, labels) in known.items():
            if wrong := [name for name in named if name not in labels]:
                raise unknown(what, wrong[0], labels)

    def __call__(self, document: Document) -> Document:
        """Return a copy of the document with its annotations adapted, and the left-out regions hidden."""
        categories = {category for choice in self.leave_out for category in _CATEGORIES.get(choice, ())}
        names = {name for choice in self.leave_out for name in _REGIONS.get(choice, ())}
        spans = [(region.start, region.end) for region in document.regions if region.name in names]

        def is_dropped(row: Annotation) -> bool:
            is_left_out = row.category in categories or any(start <= row.start < end for start, end in spans)
            return row.label in self.drop or (row.is_node and is_left_out)

        gone = {row.id for row in document.annotations if row.is_node and is_dropped(row)} - {None}
        kept = [row for row in document.annotations if not (is_dropped(row) or gone & {row.parent_id, row.filler_id})]
        if self.drop:
            kept = list(map(self._without_dropped_attributes, kept))
        hidden = document.hidden + [span for span in spans if span not in document.hidden]
        return replace(document, annotations=self._with_triggers(kept) if self.triggers else kept, hidden=hidden)

    def _without_dropped_attributes(self, row: Annotation) -> Annotation:
        return replace(row, attributes={name: value for name, value in row.attributes.items() if name not in self.drop})

    def _with_triggers(self, rows: list[Annotation]) -> list[Annotation]:
        """Turn mentions of the named types into triggers, and their relations into arguments (of Arg-1 if both)."""
        nodes = {row.id: row for row in rows if row.is_node}
        nodes |= {name: replace(row, kind=TRIGGER) for name, row in nodes.items() if row.label in self.triggers}

        def adapted(arc: Annotation) -> Annotation:
            kind, ends = arc.kind, [nodes[arc.parent_id], nodes[arc.filler_id]]
            if kind == RELATION and any(end.label in self.triggers for end in ends):
                kind, ends = ARGUMENT, ends if ends[0].label in self.triggers else ends[::-1]
            return link(kind, arc.label, *ends, id=arc.id, attributes=arc.attributes, **arc.details)

        return [nodes[row.id] if row.is_node else adapted(row) for row in rows]
