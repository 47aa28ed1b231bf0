"""Which arcs the linker may make, as the training set shows."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import Any, NamedTuple, Self

from model.prepared import Prepared
from pipeline.documents import ARGUMENT, ENTITY, RELATION, Annotation
from pipeline.evaluation.scoring import scored_kind
from pipeline.given import is_given
from pipeline.schema import Schema, grouped

_LEAST_SHARE_ACROSS = 0.005  # of the arguments, or of the relations. Fewer are slips of annotators or of the parser.
_LEAST_SHARE_FILLING = 0.9  # of a type's mentions, for it to count as marked only where it is an arc's end


class Role(NamedTuple):
    """An argument's role or a relation's type."""

    kind: str
    name: str
    parents: list[str]  # the types that have it
    fillers: list[str]  # the types that fill it
    phrase_type: str  # what a noun phrase becomes by filling it, or "" if none may


class LinkRules(NamedTuple):
    """The roles that the linker may fill. A role's place in `roles` is its column of weights."""

    roles: list[Role]
    fillers_only: list[str]  # entity types that are marked only where they are an arc's end

    @classmethod
    def of(cls, documents: Sequence[Prepared], nested_events: bool) -> Self:
        """Collect from gold the roles that may be linked, which are none if too few arcs cross a sentence boundary.

        With `nested_events`, arguments that are events, and relations with a trigger at an end, count too.
        """
        arcs: Counter[tuple[str, bool]] = Counter()  # by kind, and whether they cross
        mentions: Counter[tuple[str, bool]] = Counter()  # by type, and whether they are an arc's end
        parents: dict[tuple[str, str], set[str]] = defaultdict(set)  # by an arc's kind and name
        fillers: dict[tuple[str, str], Counter[str]] = defaultdict(Counter)
        for prepared in documents:
            nodes = {row.id: row for row in prepared.document.annotations if row.is_node}
            links = [row for row in prepared.document.annotations if not row.is_node]
            for arc in (arc for arc in links if nested_events or scored_kind(arc) == arc.kind):
                arcs[arc.kind, crosses(arc, prepared)] += 1
                parents[arc.kind, arc.label].add(nodes[arc.parent_id].label)
                fillers[arc.kind, arc.label][nodes[arc.filler_id].label] += 1
            ends = {end for arc in links for end in (arc.parent_id, arc.filler_id)}
            entities = [row for row in prepared.document.of_kind(ENTITY) if not is_given(row, prepared.given)]
            mentions.update((row.label, row.id in ends) for row in entities)
        kinds = [
            kind
            for kind in (ARGUMENT, RELATION)
            if arcs[kind, True] > _LEAST_SHARE_ACROSS * (arcs[kind, True] + arcs[kind, False])
        ]
        fillers_only = sorted(
            name for name, is_end in mentions
            if is_end and mentions[name, True] >= _LEAST_SHARE_FILLING * (mentions[name, True] + mentions[name, False])
        )  # fmt: skip
        roles = []
        for (kind, name), types in sorted(fillers.items()):
            if kind in kinds:
                commonest = max(sorted(types), key=types.__getitem__)
                phrase_type = commonest if commonest in fillers_only else ""
                roles.append(Role(kind, name, sorted(parents[kind, name]), sorted(types), phrase_type))
        return cls(roles, fillers_only)

    @classmethod
    def from_json(cls, stored: list[Any]) -> Self:
        """Rebuild the rules from their entry in `model.json`."""
        roles, fillers_only = stored
        return cls([Role(*role) for role in roles], fillers_only)

    def of_parent(self, parent: Annotation) -> list[int]:
        """Return the numbers of the roles that a node may have."""
        return [
            number
            for number, role in enumerate(self.roles)
            if parent.label in role.parents and not (role.kind == ARGUMENT and parent.kind == ENTITY)
        ]

    def without_loose_mentions(self, rows: Sequence[Annotation], given: tuple[str, ...]) -> list[Annotation]:
        """Drop the unlinked mentions of the `fillers_only` types, which in training would leak gold links."""
        ends = {end for row in rows for end in (row.parent_id, row.filler_id)}
        return [
            row
            for row in rows
            if row.kind != ENTITY or row.label not in self.fillers_only or row.id in ends or is_given(row, given)
        ]

    @property
    def schema(self) -> Schema:
        """The entity types, roles and relations that the linker may add."""
        arguments = [(event, role.name) for role in self.roles if role.kind == ARGUMENT for event in role.parents]
        entities = sorted({role.phrase_type for role in self.roles} - {""})
        return Schema(entities, grouped(arguments), [role.name for role in self.roles if role.kind == RELATION])


def crosses(arc: Annotation, prepared: Prepared) -> bool:
    """Tell whether the arc's two ends are in different sentences."""
    return prepared.parse.sentence_at(arc.start) != prepared.parse.sentence_at(arc.parent_start or 0)
