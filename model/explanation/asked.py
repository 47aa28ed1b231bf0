"""What a user asks about, in characters and names."""

from typing import NamedTuple


class AskedNode(NamedTuple):
    """A span in characters. An empty kind or label stands for the one that was chosen, or else for the best."""

    start: int
    end: int
    kind: str = ""
    label: str = ""


class AskedArc(NamedTuple):
    """An argument or a relation. An empty label stands for the one that was chosen, or else for the best."""

    kind: str
    parent: AskedNode
    child: AskedNode
    label: str = ""


Asked = AskedNode | AskedArc
