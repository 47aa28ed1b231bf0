"""Types, roles and the restrictions on arcs (the paper's section 4.2), all collected from the training data."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import pairwise, product
from typing import Any

from features.decisions import Arc, Configuration, DecisionMap, Node
from features.tokens.paths import head_of
from features.tokens.table import FLAGS, PERSON, SENTENCE, TokenTable
from pipeline.alignment.gold import GIVEN_LEVEL, Alignment, GoldNode, Label, Learned, Reach
from pipeline.alignment.levels import MOST_LEVELS
from pipeline.documents import ARGUMENT, ENTITY, RELATION, TRIGGER
from pipeline.errors import IgiError
from pipeline.schema import Schema, grouped

NULL_LABEL = Label("null", "null")
_NODE_KINDS = (NULL_LABEL.kind, ENTITY, TRIGGER)  # in the order of their labels' numbers
_MOST_LABELS = 1000
_MOST_TOKENS = 150


@dataclass(frozen=True)
class Labels:
    """What a model can predict. Everywhere else, a label is its index in `nodes` or `arcs`."""

    nodes: list[Label]  # the null label, then entities, then triggers
    arcs: list[Label]
    longest: list[int]  # in tokens, for each node label
    levels: list[tuple[int, int]]  # each node label's home level, and the end of its levels; (0, 0) if it is only given
    links: list[tuple[int, int, int]]  # the allowed parent label, child label and arc label
    doubles: list[tuple[int, int]]  # pairs of event types that one span may trigger
    person_labels: list[int]  # entity types whose mentions are mostly people
    share_pushed_up: float  # of the training set's nodes, those above their home level

    @classmethod
    def from_json(cls, stored: Mapping[str, Any]) -> "Labels":
        """Build labels from their stored form. The kernels check no bounds, so every number is checked here."""
        rows = {name: list(map(tuple, stored[name])) for name in ("levels", "links", "doubles")}
        named = {name: [Label.stored(*label) for label in stored[name]] for name in ("nodes", "arcs")}
        labels = cls(**{**stored, **rows, **named})
        nodes, arcs = range(1, len(labels.nodes)), range(len(labels.arcs))
        kinds = [label.kind for label in labels.nodes]
        checks = (
            kinds == sorted(kinds, key=_NODE_KINDS.index) and kinds.count(NULL_LABEL.kind) == 1,
            all(label.kind in (ARGUMENT, RELATION) for label in labels.arcs),
            max(len(nodes), len(arcs)) <= _MOST_LABELS,
            len(labels.longest) == len(kinds) and all(1 <= length <= _MOST_TOKENS for length in labels.longest),
            len(labels.levels) == len(kinds) and all(0 <= home <= end <= MOST_LEVELS for home, end in labels.levels),
            all(parent in nodes and child in nodes and arc in arcs for parent, child, arc in labels.links),
            all(first in nodes and second in nodes for first, second in labels.doubles),
        )
        if not all(checks):
            raise ValueError("the labels contradict each other")
        return labels

    @cached_property
    def first_trigger(self) -> int:
        """The lowest label that is an event type."""
        return 1 + sum(label.kind == ENTITY for label in self.nodes)

    @cached_property
    def node_index(self) -> dict[Label, int]:
        """Each node label's number."""
        return {label: index for index, label in enumerate(self.nodes)}

    @cached_property
    def arc_index(self) -> dict[Label, int]:
        """Each arc label's number."""
        return {label: index for index, label in enumerate(self.arcs)}

    def is_trigger(self, node: Node) -> bool:
        """Tell whether the node is a trigger, and not an entity mention."""
        return node.label >= self.first_trigger

    def schema(self) -> Schema:
        """Return the entity types, the event types with their roles, and the relation types, by name."""

        def named(labels: list[Label], kind: str) -> list[str]:
            return sorted({name for label in labels if label.kind == kind for name in label.names})

        links = ((self.nodes[parent], self.arcs[arc]) for parent, _, arc in self.links)
        roles = [(event.name, role) for event, arc in links if arc.kind == ARGUMENT for role in arc.names]
        events = grouped(roles, named(self.nodes, TRIGGER))
        return Schema(named(self.nodes, ENTITY), events, named(self.arcs, RELATION))

    def filler_types(self) -> set[tuple[str, str]]:
        """Return each role, paired with each type that may fill it."""
        links = ((self.nodes[child], self.arcs[arc]) for _, child, arc in self.links)
        return {(role, filler.name) for filler, arc in links if arc.kind == ARGUMENT for role in arc.names}

    def narrowed(self, reach: Reach) -> Reach:
        """Narrow what a recipe's search can produce to what a model with these labels can."""
        nodes = self.nodes
        links = {(nodes[parent], nodes[child], self.arcs[arc]) for parent, child, arc in self.links}
        doubles = {(nodes[first], nodes[second]) for first, second in self.doubles}
        levels = {label: range(*bounds) for label, bounds in zip(nodes, self.levels)}
        return replace(reach, levels=levels, learned=Learned(dict(zip(nodes, self.longest)), links, doubles))

    def node(self, gold: GoldNode, tokens: TokenTable) -> Node:
        """Convert a gold node to the search's form, with its head token and its label as a number."""
        head = head_of(tokens.atoms, gold.start, gold.end)
        return Node(gold.start, gold.end, head, self.node_index[gold.label], gold.level)

    def encode(self, gold: Alignment, tokens: TokenTable) -> DecisionMap:
        """Convert a document's gold to the decision map that the search should produce."""
        decisions = [Configuration([], [], []) for _ in range(tokens.sentence_count)]
        nodes = [self.node(node, tokens) for node in gold.nodes]
        for node in nodes:
            decisions[tokens.atoms[node.start, SENTENCE]].nodes.append(node)
        for parent, child, label in gold.arcs:
            arc = Arc(nodes[parent], nodes[child], self.arc_index[label])
            decisions[tokens.atoms[arc.parent.start, SENTENCE]].arcs.append(arc)
        return decisions


def collect_labels(documents: Iterable[tuple[Alignment, TokenTable]]) -> Labels:
    """Collect the labels, and the restrictions on them, from the reachable gold of the training set."""
    longest = {NULL_LABEL: 1}
    levels: dict[Label, list[int]] = defaultdict(list)  # of each of its nodes
    links: set[tuple[Label, Label, Label]] = set()
    doubles: set[tuple[Label, Label]] = set()
    personhood: Counter[Label] = Counter()  # above zero where over a third of a type's mentions are people
    for gold, tokens in documents:
        for node in gold.nodes:
            is_given = node.level == GIVEN_LEVEL  # then the search never makes it, however long it is
            longest[node.label] = max(longest.get(node.label, 1), 1 if is_given else node.length)
            levels[node.label] += [] if is_given else [node.level]
            personhood[node.label] += 2 if (tokens.atoms[node.start : node.end, FLAGS] & PERSON).any() else -1
        links |= {(gold.nodes[arc.parent].label, gold.nodes[arc.child].label, arc.label) for arc in gold.arcs}
        doubles |= {
            (first.label, second.label)
            for first, second in pairwise(gold.nodes)
            if first.end == second.end and first.level == second.level != GIVEN_LEVEL
        }
    nodes = sorted(longest, key=lambda label: (_NODE_KINDS.index(label.kind), label.name))
    arcs = sorted({arc for _, _, arc in links})
    if len(nodes) == 1:
        raise IgiError("no training annotation starts and ends on token edges within one sentence: nothing to learn")
    if (count := max(len(nodes) - 1, len(arcs))) > _MOST_LABELS:
        raise IgiError(f"the training set has {count} types or roles, and the limit is {_MOST_LABELS}")
    # A role must suit the event type and the filler's type, but the three need not have been seen together.
    for role in (arc for arc in arcs if arc.kind == ARGUMENT):
        ends = [(parent, child) for parent, child, arc in links if arc == role]
        links |= set(product({parent for parent, _ in ends}, {child for _, child in ends}, [role]))
    index = {label: number for numbered in (nodes, arcs) for number, label in enumerate(numbered)}
    at_home = sum(used.count(min(used)) for used in levels.values() if used)
    return Labels(
        nodes,
        arcs,
        [longest[label] for label in nodes],
        [(min(levels[label], default=0), max(levels[label], default=-1) + 1) for label in nodes],
        sorted((index[parent], index[child], index[arc]) for parent, child, arc in links),
        sorted((index[first], index[second]) for first, second in doubles),
        [index[label] for label in nodes if label.kind == ENTITY and personhood[label] > 0],
        1 - at_home / sum(map(len, levels.values())) if at_home else 0.0,
    )
