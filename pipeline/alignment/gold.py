"""Annotation in tokens, and the limits within which the search can make it."""

from dataclasses import dataclass, field
from typing import NamedTuple

GIVEN_LEVEL = -1  # the spans that the search is given lie below all that it finds


class Label(NamedTuple):
    """A type or a role. It needs its kind, since one name may be both."""

    kind: str
    name: str
    also: tuple[str, ...] = ()  # an arc stands for all roles that its filler has in its event, and these are the others

    @property
    def names(self) -> tuple[str, ...]:
        """All the types or roles that the label stands for."""
        return self.name, *self.also

    @property
    def title(self) -> str:
        """The label's names as one phrase, for display."""
        return " and ".join(self.names)

    @classmethod
    def stored(cls, kind: str, name: str, also: list[str]) -> "Label":
        """Build a label from its fields as JSON stores them."""
        return cls(kind, name, tuple(also))


class GoldNode(NamedTuple):
    """An annotated entity mention or trigger, in tokens."""

    start: int  # in tokens
    end: int
    label: Label
    level: int = 0  # see `levels.py`

    @property
    def span(self) -> tuple[int, int]:
        """The node's first token, and the one after its last."""
        return self.start, self.end

    @property
    def length(self) -> int:
        """The number of the node's tokens."""
        return self.end - self.start

    def overlaps(self, other: "GoldNode") -> bool:
        """Tell whether the two nodes share a token."""
        return self.start < other.end and other.start < self.end


class GoldArc(NamedTuple):
    """An annotated argument or relation."""

    parent: int  # an index into the nodes
    child: int
    label: Label


@dataclass
class Alignment:
    """The part of a document's gold that the search can reach, and why it cannot reach the rest."""

    nodes: list[GoldNode] = field(default_factory=list)  # level by level, each in text order
    arcs: list[GoldArc] = field(default_factory=list)
    losses: dict[int, str] = field(default_factory=dict)  # for each unreachable annotation's index, the reason


class Learned(NamedTuple):
    """The limits that a model takes from its training set."""

    longest: dict[Label, int]
    links: set[tuple[Label, Label, Label]]  # parent, child and arc
    doubles: set[tuple[Label, Label]]


@dataclass(frozen=True)
class Reach:
    """What a recipe's search can produce. `levels` narrows that to one corpus, and `learned` to one trained model."""

    longest_segment: int  # 0 until it is chosen from the corpus
    nested_events: bool
    double_triggers: bool
    barred_triggers: tuple[str, ...]
    overlaps: bool
    given: tuple[str, ...]
    across_sentences: bool  # such arcs are not the search's, but a later step makes them
    levels: dict[Label, range] | None = None  # in which each type may lie
    learned: Learned | None = None
