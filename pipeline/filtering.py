"""Keeping the predictions that are confident enough, and the events with the wanted attributes."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace

from pipeline.documents import TRIGGER, Annotation, Document
from pipeline.errors import IgiError, unknown


@dataclass(frozen=True)
class Filter:
    min_confidence: float = 0.0
    conditions: tuple[tuple[str, bool, frozenset[str]], ...] = ()  # attribute, whether it must be among, the values

    @classmethod
    def parse(cls, min_confidence: float, where: Iterable[str], attributes: Mapping[str, list[str]]) -> "Filter":
        """Each of `where` is `name=value` or `name!=value`, with commas between several values."""
        if not 0 <= min_confidence <= 1:
            raise IgiError(f"the minimum confidence must be from 0 to 1, not {min_confidence}")
        conditions = []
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
        """An arc goes with either of its ends."""
        passing = [row for row in document.annotations if self._passes(row)]
        nodes = {row.id for row in passing if row.is_node}
        return replace(
            document, annotations=[row for row in passing if row.is_node or {row.parent_id, row.filler_id} <= nodes]
        )

    def _passes(self, row: Annotation) -> bool:
        conditions = self.conditions if row.kind == TRIGGER else ()
        return (row.confidence or 0) >= self.min_confidence and all(
            (row.attributes.get(name, "") in values) == is_wanted for name, is_wanted, values in conditions
        )
