"""From what a user asks about, in characters and names, to the decision that answers it."""

from itertools import product
from typing import NamedTuple

from features.decisions import Arc, Decision, Node
from features.tokens.paths import head_of
from model.explanation.explainer import Explainer
from model.explanation.result import Explanation
from pipeline.alignment import Label
from pipeline.documents import ENTITY, TRIGGER
from pipeline.errors import IgiError, unknown


class AskedNode(NamedTuple):
    """A span in characters. An empty kind or label stands for the one that was chosen, or else for the best."""

    start: int
    end: int
    kind: str = ""
    label: str = ""


class AskedArc(NamedTuple):
    """An argument or a relation. Its label may be empty in the same way."""

    kind: str
    parent: AskedNode
    child: AskedNode
    label: str = ""


def answer(explainer: Explainer, asked: AskedNode | AskedArc) -> list[Explanation]:
    """The explanations of all chosen decisions that fit the question, or else of the best that was not chosen."""
    candidates: list[Decision] = [
        *(_nodes(explainer, asked) if isinstance(asked, AskedNode) else _arcs(explainer, asked))
    ]
    chosen = list(filter(explainer.is_chosen, candidates))
    return list(map(explainer.explain, chosen or [max(candidates, key=explainer.margin)]))


def why_unreachable(explainer: Explainer, asked: AskedNode | AskedArc) -> str:
    """Why the search can make no decision at all on these spans, if it cannot."""
    parse = explainer.prepared.parse
    if isinstance(asked, AskedNode):
        span = parse.tokens_at(asked.start, asked.end)
        if span and parse.sentence[span[0]] == parse.sentence[span[1] - 1]:
            return ""
        text = explainer.prepared.document.span_text(asked.start, asked.end)
        return f"{text!r} is not whole tokens of one sentence, so the search cannot reach it"
    if cause := why_unreachable(explainer, asked.parent) or why_unreachable(explainer, asked.child):
        return cause
    one, other = sorted((asked.parent, asked.child))
    sentences = {parse.sentence[parse.tokens_around(end.start, end.end)[0]] for end in (one, other)}
    if len(sentences) > 1 or one.end > other.start:
        return "the two ends are not separate spans of one sentence, so the search never links them"
    return ""


def _nodes(explainer: Explainer, asked: AskedNode) -> list[Node]:
    start, end = explainer.prepared.parse.tokens_around(asked.start, asked.end)
    kinds = (asked.kind,) if asked.kind else (ENTITY, TRIGGER)
    head = head_of(explainer.prepared.tokens.atoms, start, end)
    return [Node(start, end, head, label) for label in _numbers(explainer.labels.nodes, kinds, asked.label)]


def _arcs(explainer: Explainer, asked: AskedArc) -> list[Arc]:
    """An end keeps the label that was chosen for it, unless the question names another."""
    parents, children = (
        list(filter(explainer.is_chosen, nodes)) or nodes
        for nodes in (_nodes(explainer, asked.parent), _nodes(explainer, asked.child))
    )
    return [
        Arc(*arc) for arc in product(parents, children, _numbers(explainer.labels.arcs, (asked.kind,), asked.label))
    ]


def _numbers(labels: list[Label], kinds: tuple[str, ...], name: str) -> list[int]:
    known = {number: label.name for number, label in enumerate(labels) if label.kind in kinds}
    if not known:
        raise IgiError(f"this model has no {kinds[0]} labels")
    if name and name not in known.values():
        raise unknown(f"{' or '.join(kinds)} label", name, known.values())
    return [number for number, found in known.items() if name in ("", found)]
