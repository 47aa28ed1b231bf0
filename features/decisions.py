"""What the model decides, in tokens and label numbers (the paper's section 4.1)."""

from collections.abc import Iterator
from typing import NamedTuple


class Node(NamedTuple):
    """An entity mention or a trigger, on the tokens from `start` up to `end`."""

    start: int
    end: int
    head: int
    label: int  # an index into `Labels.nodes`
    level: int = 0  # see `pipeline.alignment.levels`. GIVEN_LEVEL for a span that the user gave.

    def overlaps(self, other: "Node") -> bool:
        """Tell whether the two nodes share a token."""
        return self.start < other.end and other.start < self.end

    def at_level(self, level: int) -> "Node":
        """Return this node on another level. Only the search needs levels, so explanations compare nodes on level 0."""
        return self._replace(level=level)


class Arc(NamedTuple):
    """An argument, from a trigger to its filler, or a relation, from its first end to its second."""

    parent: Node
    child: Node
    label: int  # an index into `Labels.arcs`

    def at_level(self, level: int) -> "Arc":
        """Return this arc with both of its ends on the given level."""
        return Arc(self.parent.at_level(level), self.child.at_level(level), self.label)


Decision = Node | Arc


class Strength(NamedTuple):
    """How sure the search was of a decision."""

    gain: float  # what it adds to its sentence's score, over leaving its tokens out of all nodes
    lead: float  # of the best hypothesis over the best one without it, or over the beam's last
    has_rival: bool  # whether the final beam held any hypothesis without it


class Configuration(NamedTuple):
    """One sentence's decisions. Nodes are in the order in which the search makes them."""

    nodes: list[Node]
    arcs: list[Arc]
    strengths: list[Strength]  # of the nodes and then of the arcs; empty for gold

    def decides_as(self, other: "Configuration") -> bool:
        """Tell whether two configurations have the same nodes and arcs, whatever their strengths."""
        return self.nodes == other.nodes and self.arcs == other.arcs

    def in_search_order(self) -> Iterator[Decision]:
        """Yield each node, followed by its arcs to earlier nodes, the nearest first."""
        between = {frozenset((arc.parent, arc.child)): arc for arc in self.arcs}
        for position, node in enumerate(self.nodes):
            yield node
            pairs = (frozenset((earlier, node)) for earlier in reversed(self.nodes[:position]))
            yield from (between[pair] for pair in pairs if pair in between)


DecisionMap = list[Configuration]  # one pass's decisions about a document, with an entry for each sentence
