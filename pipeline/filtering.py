"""Keeping the predictions that are confident enough, and the events with the wanted attributes."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace

from pipeline.documents import TRIGGER, Annotation, Document
from pipeline.errors import IgiError, unknown
from pipeline.schema import PLACE, Schema
from pipeline.values.gazetteer import countries

EVENT_TYPE, EVENT_COUNTRY = "event_type", "event_country"


@dataclass(frozen=True)
class Filter:
    """A minimum confidence for all predictions, and conditions on events' types, countries and attributes."""

    min_confidence: float = 0.0
    conditions: tuple[tuple[str, bool, frozenset[str]], ...] = ()  # attribute, whether it must be among, the values

    @classmethod
    def parse(cls, min_confidence: float, where: Iterable[str], schema: Schema) -> "Filter":
        """Return the filter for conditions such as `name=value` or `name!=value`, with commas between values."""
        if not 0 <= min_confidence <= 1:
            raise IgiError(f"the minimum confidence must be from 0 to 1, not {min_confidence}")
        conditions, attributes = [], {EVENT_TYPE: list(schema.events)} | schema.attributes
        if PLACE in schema.value_roles:
            attributes.setdefault(EVENT_COUNTRY, list(countries()))
        for condition in where:
            name, equals, listed = condition.partition("=")
            if not equals:
                raise IgiError(f"expected a condition such as realis=Actual, not {condition!r}")
            name, is_wanted = name.removesuffix("!").strip(), not name.endswith("!")
            if name not in attributes:
                raise unknown("event attribute", name, attributes)
            known = {value.casefold(): value for value in attributes[name]}
            values = [value.strip() for value in listed.split(",")]
            if wrong := [value for value in values if value.casefold() not in known]:
                raise unknown(f"value of {name}", wrong[0], attributes[name])
            conditions.append((name, is_wanted, frozenset(known[value.casefold()] for value in values)))
        return cls(min_confidence, tuple(conditions))

    def __call__(self, document: Document) -> Document:
        """Return the document with only the annotations that pass. An arc is dropped with either of its ends."""
        passing = [row for row in document.annotations if self._passes(row)]
        nodes = {row.id for row in passing if row.is_node}
        kept = [row for row in passing if row.is_node or {row.parent_id, row.filler_id} <= nodes]
        return replace(document, annotations=kept)

    def _passes(self, row: Annotation) -> bool:
        is_confident = (row.confidence or 0) >= self.min_confidence
        return is_confident and (
            row.kind != TRIGGER or self.admits({EVENT_TYPE: row.label} | row.values | row.attributes)
        )

    def admits(self, fields: Mapping[str, object]) -> bool:
        """Tell whether an event with this type, country and attributes meets the conditions."""
        return all((fields.get(name, "") in values) == is_wanted for name, is_wanted, values in self.conditions)
