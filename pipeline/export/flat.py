"""The analyst's table: a row for each event or, where the schema has no events, for each mention and relation."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from datetime import date

from pipeline.carried import column_namer
from pipeline.documents import RELATION, Annotation, Document
from pipeline.events import Event, Span, events_of
from pipeline.export.value_columns import (
    DATE_COLUMNS,
    PLACE_COLUMNS,
    Cells,
    Column,
    date_cells,
    number_cells,
    number_columns,
    place_cells,
)
from pipeline.merging import MergedEvent, merged_events_of
from pipeline.schema import PLACE, TIME, Schema
from pipeline.text.readable import wording
from pipeline.values.combining import Values

_EVENT_COLUMNS = ("doc_id", "event_id", "event_type", "trigger", "start", "end", "confidence")
_MERGED_COLUMNS = ("mentions", "sources")
# A relation's row has its first end in the mention's columns, and its second in the `to_` ones.
_MENTION_COLUMNS = (
    "doc_id", "kind", "type", "id", "text", "start", "end", "to_id", "to_text", "to_start", "to_end", "confidence",
)  # fmt: skip
_INTEGERS = ("start", "end", "to_start", "to_end", "mentions")
_INCIDENT_COLUMNS = ("incident_id", "event_type", "first_reported", "mentions", "doc_ids")


def flat_columns(schema: Schema, merge: bool = False) -> list[Column]:
    """Return the columns of the table of events, with the input's own columns last.

    `merge` adds the columns of a table that has one row for all coreferent mentions of an event.
    """
    names = [
        *(_EVENT_COLUMNS if schema.events else _MENTION_COLUMNS),
        *_MERGED_COLUMNS * (merge and bool(schema.events)),
    ]
    fixed = [Column(name, int if name in _INTEGERS else float if name == "confidence" else str) for name in names]
    values = [Column("doc_date", date), *DATE_COLUMNS] * (TIME in schema.value_roles) + [*PLACE_COLUMNS] * (
        PLACE in schema.value_roles
    )
    free_name = column_namer([*names, *(column.name for column in values), "sentence"])
    further = [*(Column(free_name(name, "attribute")) for name in schema.attributes), *values]
    for role in schema.roles:
        further.append(Column(free_name(role, "role")))
        further += (Column(free_name(name, "value"), kind) for name, kind in number_columns(role, schema))
    further += (Column(free_name(name, "relation")) for name in schema.relations if schema.events)
    return [*fixed, *further, Column("sentence"), *(Column(free_name(name, "column"), None) for name in schema.columns)]


def flat_header(schema: Schema, merge: bool = False) -> list[str]:
    """Return the names of `flat_columns`."""
    return [column.name for column in flat_columns(schema, merge)]


def is_flat_header(names: Iterable[str]) -> bool:
    """Tell whether a table with these columns is one that igi wrote."""
    present = set(names)
    return any(present >= {*fixed, "sentence"} for fixed in (_EVENT_COLUMNS, _MENTION_COLUMNS, _INCIDENT_COLUMNS))


def flat_rows(document: Document, schema: Schema, merge: bool = False) -> Iterator[Cells]:
    """Yield a document's rows under `flat_header`: one for each event, or with `merge` for each cluster of events."""
    carried = [document.metadata.get(name) for name in schema.columns]
    return ([document.doc_id, *cells, *carried] for cells in _Rows(document, schema).cells(merge))


class _Rows:
    def __init__(self, document: Document, schema: Schema) -> None:
        self._document, self._schema, self._roles = document, schema, schema.roles
        self._nodes = {row.id: row for row in document.annotations if row.is_node}
        self._relations: dict[str | None, list[Annotation]] = defaultdict(list)  # by each of their ends
        for arc in document.of_kind(RELATION):
            for end in {arc.parent_id, arc.filler_id}:
                self._relations[end].append(arc)

    def cells(self, merge: bool) -> Iterator[Cells]:
        """Yield each row's cells, without the document's id and the carried columns."""
        if not self._schema.events:
            return map(self._of_mention, self._document.annotations)
        if merge:
            return map(self._of_merged, merged_events_of(self._document))
        return map(self._of_event, events_of(self._document))

    def _of_event(self, event: Event) -> Cells:
        fillers: dict[str, list[str]] = {role: [] for role in self._roles}
        for argument in event.arguments:
            antecedent = f" ({argument.antecedent})" if argument.antecedent else ""
            fillers[argument.role].append(self._words(argument) + antecedent)
        trigger = event.trigger
        fixed = [event.id, event.type, self._words(trigger), trigger.start, trigger.end, event.confidence]
        roles = self._values_and_roles(event.values, [event], fillers)
        return [
            *fixed,
            *self._attributes(event.attributes),
            *roles,
            *self._attached([event]),
            self._sentence(self._nodes[event.id]),
        ]

    def _of_merged(self, event: MergedEvent) -> Cells:
        """Return the cells of a merged event. The trigger and its offsets are the first mention's."""
        first = event.mentions[0].trigger
        spans = [("trigger", mention.trigger) for mention in event.mentions]
        spans += [(filler.role, span) for filler in event.fillers for span in filler.sources]
        sources = "; ".join(f"{name} {span.start}:{span.end}" for name, span in spans)
        fixed = [event.id, event.type, self._words(first), first.start, first.end, event.confidence]
        names = {role: [filler.name for filler in event.fillers if filler.role == role] for role in self._roles}
        roles = self._values_and_roles(event.values, event.mentions, names)
        sentences = " ".join(dict.fromkeys(self._sentence(self._nodes[mention.id]) for mention in event.mentions))
        further = [*self._attributes(event.attributes), *roles, *self._attached(event.mentions)]
        return [*fixed, len(event.mentions), sources, *further, sentences]

    def _values_and_roles(self, values: Values, mentions: list[Event], fillers: dict[str, list[str]]) -> Cells:
        """Return the cells of an event's date and place, and of each role with its numbers."""
        cells = [self._document.date, *date_cells(values)] if TIME in self._schema.value_roles else []
        cells += place_cells(values) if PLACE in self._schema.value_roles else []
        for role, names in fillers.items():
            of_role = ([arg.values for arg in mention.arguments if arg.role == role] for mention in mentions)
            cells += ["; ".join(names), *number_cells(role, self._schema, of_role)]
        return cells

    def _attributes(self, values: dict[str, str]) -> list[str]:
        return [values.get(name, "") for name in self._schema.attributes]

    def _attached(self, mentions: list[Event]) -> list[str]:
        """Return, for each relation type, what it attaches to the event or, as in `water: 5 ml`, to a filler."""
        cells: dict[str, dict[int, str]] = {name: {} for name in self._schema.relations}
        arguments = (argument for event in mentions for argument in event.arguments if not argument.is_event)
        fillers = {argument.filler_id: f"{self._words(argument)}: " for argument in arguments}
        for node_id, prefix in ({event.id: "" for event in mentions} | fillers).items():
            for arc in self._relations.get(node_id, ()):
                other_end = self._nodes[arc.filler_id if arc.parent_id == node_id else arc.parent_id]
                cells[arc.label].setdefault(id(arc), prefix + self._words(other_end))
        return ["; ".join(dict.fromkeys(texts.values())) for texts in cells.values()]

    def _of_mention(self, row: Annotation) -> Cells:
        def cells(node: Annotation | None) -> Cells:
            return [node.id, self._words(node), node.start, node.end] if node else [None] * 4

        first, second = (row, None) if row.is_node else (self._nodes[row.parent_id], self._nodes[row.filler_id])
        fixed = [row.kind, row.label, *cells(first), *cells(second), row.confidence]
        return [*fixed, *self._attributes(row.attributes), self._sentence(row)]

    def _words(self, span: Span | Annotation) -> str:
        return wording(self._document, span.start, span.end)

    def _sentence(self, row: Annotation) -> str:
        return wording(self._document, row.sentence_start or 0, row.sentence_end or 0)
