"""Which of a model's roles and mention types are times, places, people and sums of money."""

import re
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field

from pipeline.errors import IgiError, unknown
from pipeline.schema import MONEY, PEOPLE, PLACE, TIME, VALUE_KINDS, Schema

_USUAL_NAMES = {
    TIME: ("time", "date", "time-within", "timex", "timex2", "timex3"),
    PLACE: ("place", "location", "loc", "gpe"),
    PEOPLE: ("victim", "person"),
    MONEY: ("money", "price"),
}


@dataclass(frozen=True)
class ValueTypes:
    """For each kind of value, the names of the roles and mention types that have it, in small letters."""

    names: Mapping[str, tuple[str, ...]] = field(default_factory=lambda: _USUAL_NAMES)

    @classmethod
    def parse(cls, typed: str, schema: Schema | None = None) -> "ValueTypes":
        """Read a setting such as `time=When place=Site,Venue`. A kind that it leaves out keeps the usual names."""
        names = dict(_USUAL_NAMES)
        for item in filter(None, re.split(r"[\s,]+(?=[^\s,=]+=)", typed.strip())):
            kind, equals, listed = item.partition("=")
            if not equals:
                raise IgiError(f"expected --values such as time=When or place=Site,Venue, not {item!r}")
            if kind not in VALUE_KINDS:
                raise unknown("kind of value", kind, VALUE_KINDS)
            own = list(filter(None, map(str.strip, listed.split(","))))
            known = [*schema.roles, *schema.entities] if schema else own
            if wrong := [name for name in own if name.casefold() not in map(str.casefold, known)]:
                raise unknown("role or mention type", wrong[0], known)
            names[kind] = tuple(map(str.casefold, own))
        return cls(names)

    def has(self, kind: str, name: str) -> bool:
        """Tell whether a role or a mention type has this kind of value."""
        return name.casefold() in self.names[kind]

    def roles(self, schema: Schema, fillers: Collection[tuple[str, str]]) -> dict[str, list[str]]:
        """Return the roles that give events each kind of value. `fillers` pairs roles with their mention types.

        Those are the roles that are named or, if the model has none, those that a named type fills. People fill most
        roles, so their types count only if the user has named them.
        """
        roles = {kind: [role for role in schema.roles if self.has(kind, role)] for kind in VALUE_KINDS}
        for kind in (kind for kind in VALUE_KINDS if kind != PEOPLE or self.names[kind] != _USUAL_NAMES[kind]):
            filled = {role for role, label in fillers if self.has(kind, label)}
            roles[kind] = roles[kind] or [role for role in schema.roles if role in filled]
        return {kind: own for kind, own in roles.items() if own}
