"""Types, roles and the restrictions on arcs, all collected from the training data."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise, product

from features.records import Decision
from features.tokens import table as atoms
from features.tokens.table import Atoms
from pipeline.alignment import Alignment
from pipeline.documents import ARGUMENT, ENTITY, RELATION, TRIGGER
from pipeline.schema import Schema, grouped

Label = tuple[str, str]  # kind and name, since one name may be both a type and a role


@dataclass(frozen=True)
class Labels:
    nodes: list[Label]  # the null label, then entities, then triggers
    arcs: list[Label]
    longest: list[int]  # in tokens, for each node label
    links: list[tuple[int, int, int]]  # the allowed parent label, child label and arc label
    doubles: list[tuple[int, int]]  # pairs of event types that one span may trigger
    person_labels: list[int]  # entity types whose mentions are mostly people

    @cached_property
    def first_trigger(self) -> int:
        return 1 + sum(kind == ENTITY for kind, _ in self.nodes)

    @cached_property
    def node_index(self) -> dict[Label, int]:
        return {(kind, name): index for index, (kind, name) in enumerate(self.nodes)}

    @cached_property
    def arc_index(self) -> dict[Label, int]:
        return {(kind, name): index for index, (kind, name) in enumerate(self.arcs)}

    def schema(self, attributes: Mapping[str, list[str]]) -> Schema:
        """These labels by name, with the values of each predicted attribute."""

        def named(labels: list[Label], wanted: str) -> list[str]:
            return [name for kind, name in labels if kind == wanted]

        roles = [
            (self.nodes[parent][1], self.arcs[arc][1]) for parent, _, arc in self.links if self.arcs[arc][0] == ARGUMENT
        ]
        events = grouped(roles, named(self.nodes, TRIGGER))
        values = {name: [value for value in found if value] for name, found in attributes.items()}
        return Schema(named(self.nodes, ENTITY), events, named(self.arcs, RELATION), values)

    def encode(self, gold: Alignment, text: Atoms) -> tuple[list[Decision], list[tuple[Decision, Decision, int]]]:
        nodes = [
            Decision(start, end, head_of(text, start, end), self.node_index[kind, name])
            for start, end, kind, name in gold.nodes
        ]
        return nodes, [(nodes[arc.parent], nodes[arc.child], self.arc_index[arc.kind, arc.label]) for arc in gold.arcs]


def head_of(text: Atoms, start: int, end: int) -> int:
    """Equals the kernel `paths.head_of`."""
    return end - 1 - int(text.tokens[start:end, atoms.DEPTH][::-1].argmin())


def collect_labels(documents: Iterable[tuple[Alignment, Atoms]]) -> Labels:
    longest: dict[Label, int] = {("null", "null"): 1}
    links: set[tuple[Label, Label, Label]] = set()
    doubles: set[tuple[Label, Label]] = set()
    people: Counter[Label] = Counter()
    for gold, text in documents:
        names = [(node.kind, node.label) for node in gold.nodes]
        for name, node in zip(names, gold.nodes):
            longest[name] = max(longest.get(name, 0), node.end - node.start)
            people[name] += 2 if (text.tokens[node.start : node.end, atoms.FLAGS] & atoms.PERSON).any() else -1
        links |= {(names[arc.parent], names[arc.child], (arc.kind, arc.label)) for arc in gold.arcs}
        doubles |= {(one[2:], two[2:]) for one, two in pairwise(gold.nodes) if one.end == two.end}
    nodes = sorted(longest, key=lambda name: (("null", ENTITY, TRIGGER).index(name[0]), name[1]))
    arcs = sorted({arc for _, _, arc in links})
    # A role must suit the event type and the filler's type, but the three need not have been seen together.
    for role in (arc for arc in arcs if arc[0] == ARGUMENT):
        ends = [(parent, child) for parent, child, arc in links if arc == role]
        links |= set(product({parent for parent, _ in ends}, {child for _, child in ends}, [role]))
    index = {name: number for numbered in (nodes, arcs) for number, name in enumerate(numbered)}
    return Labels(
        nodes,
        arcs,
        [longest[name] for name in nodes],
        sorted((index[parent], index[child], index[arc]) for parent, child, arc in links),
        sorted((index[one], index[two]) for one, two in doubles),
        [index[name] for name in nodes if name[0] == ENTITY and people[name] > 0],
    )
