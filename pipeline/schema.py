"""The labels of a corpus or a model. Every output of one model has the same columns and the same configuration."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from pipeline.documents import ARGUMENT, ENTITY, RELATION, TRIGGER, Annotation, Document

ABSENT = ""  # the value of an attribute that a trigger lacks
TIME, PLACE, PEOPLE, MONEY = VALUE_KINDS = ("time", "place", "people", "money")
_KIND_OF_VALUE = {"event_date": TIME, "event_country": PLACE, "people_count": PEOPLE, "money_amount": MONEY}
_MOST_VALUES = 20  # an attribute with more is an identifier or free text


@dataclass(frozen=True)
class Schema:
    """The types, roles, relations, attributes and carried columns of a corpus or a model. Labels are sorted."""

    entities: list[str] = field(default_factory=list)
    events: dict[str, list[str]] = field(default_factory=dict)  # each type's roles
    relations: list[str] = field(default_factory=list)
    attributes: dict[str, list[str]] = field(default_factory=dict)  # each one's values
    columns: list[str] = field(default_factory=list)  # of the documents' metadata, in the order of their tables
    required_roles: dict[str, list[str]] = field(default_factory=dict)  # that every training event of a type has
    value_roles: dict[str, list[str]] = field(default_factory=dict)  # that give times, places, people or money

    @property
    def roles(self) -> list[str]:
        """The roles of all event types, sorted."""
        return sorted({role for roles in self.events.values() for role in roles})

    @classmethod
    def of(cls, documents: Iterable[Document]) -> "Schema":
        """Return the schema of the labels and the carried columns that occur in these documents."""
        rows: list[Annotation] = []
        columns: dict[str, None] = {}
        for document in documents:
            rows += document.annotations
            columns |= dict.fromkeys(document.metadata)
        roles = {(row.parent_label or "", row.label) for row in rows if row.kind == ARGUMENT}
        return cls(
            sorted({row.label for row in rows if row.kind == ENTITY}),
            grouped(roles, {row.label for row in rows if row.kind == TRIGGER}),
            sorted({row.label for row in rows if row.kind == RELATION}),
            grouped(attribute for row in rows for attribute in row.attributes.items()),
            list(columns),
            value_roles=grouped(
                (_KIND_OF_VALUE[name], row.label)
                for row in rows
                if row.values and row.kind == ARGUMENT
                for name in row.values.keys() & _KIND_OF_VALUE
            ),
        )

    def __or__(self, other: "Schema") -> "Schema":
        def merged(first: dict[str, list[str]], second: dict[str, list[str]]) -> dict[str, list[str]]:
            return {name: sorted({*first.get(name, ()), *second.get(name, ())}) for name in sorted(first | second)}

        return Schema(
            sorted({*self.entities, *other.entities}),
            merged(self.events, other.events),
            sorted({*self.relations, *other.relations}),
            merged(self.attributes, other.attributes),
            list(dict.fromkeys(self.columns + other.columns)),
            self.required_roles | other.required_roles,
            merged(self.value_roles, other.value_roles),
        )


def grouped(pairs: Iterable[tuple[str, str]], names: Iterable[str] = ()) -> dict[str, list[str]]:
    """Group (name, value) pairs into each name's sorted, distinct values. `names` are listed even with none."""
    groups: dict[str, set[str]] = {name: set() for name in names}
    for name, value in pairs:
        groups.setdefault(name, set()).add(value)
    return {name: sorted(groups[name]) for name in sorted(groups)}


def required_roles(documents: Iterable[Document]) -> dict[str, list[str]]:
    """Return, for each event type, the roles that all its events have. Types that have none are left out."""
    shared: dict[str, set[str]] = {}
    for document in documents:
        roles = grouped((arc.parent_id or "", arc.label) for arc in document.of_kind(ARGUMENT))
        for trigger in document.of_kind(TRIGGER):
            present = set(roles.get(trigger.id or "", ()))
            shared[trigger.label] = shared.get(trigger.label, present) & present
    return {name: sorted(shared[name]) for name in sorted(shared) if shared[name]}


def learnable_attributes(documents: Iterable[Document]) -> dict[str, list[str]]:
    """Return the sorted values of each attribute that the triggers have, ABSENT included, if they are few enough."""
    triggers = [trigger for document in documents for trigger in document.of_kind(TRIGGER)]
    names = {name for trigger in triggers for name, value in trigger.attributes.items() if value}
    values = grouped((name, trigger.attributes.get(name, ABSENT)) for trigger in triggers for name in names)
    return {name: own for name, own in values.items() if len(own) <= _MOST_VALUES}
