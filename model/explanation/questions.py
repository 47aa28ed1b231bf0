"""From what a user asks about, in characters and names, to the decision that answers it."""

from itertools import product

from features.decisions import Arc, Decision, Node
from features.tokens.paths import head_of
from model.explanation.asked import Asked, AskedArc, AskedNode
from model.explanation.explainer import Explainer
from model.explanation.links import LinkExplainer, linker_of
from model.explanation.result import Explanation
from pipeline.alignment.gold import GoldNode, Label
from pipeline.documents import ENTITY, TRIGGER
from pipeline.errors import IgiError, unknown


def answer(explainer: Explainer, asked: Asked) -> list[Explanation]:
    """Explain all chosen decisions that fit the question, or else the best one that was not chosen."""
    if isinstance(asked, AskedArc) and _is_across(explainer, asked) and (linker := linker_of(explainer)):
        return LinkExplainer(explainer, linker).answer(asked)
    candidates: list[Decision] = []
    candidates += _nodes(explainer, asked) if isinstance(asked, AskedNode) else _arcs(explainer, asked)
    chosen = list(filter(explainer.is_chosen, candidates))
    if not chosen and isinstance(asked, AskedNode) and asked.kind == ENTITY and (linker := linker_of(explainer)):
        links = LinkExplainer(explainer, linker).links_to(asked)
        if links:
            return links
    return list(map(explainer.explain, chosen or [max(candidates, key=explainer.margin)]))


def why_unreachable(explainer: Explainer, asked: Asked) -> str:
    """Return the reason why the search can make no decision at all on these spans, or "" if it can."""
    parse = explainer.prepared.parse
    if isinstance(asked, AskedNode):
        span = parse.tokens_at(asked.start, asked.end)
        if _given_node(explainer, asked) or (span and parse.sentence[span[0]] == parse.sentence[span[1] - 1]):
            return ""
        text = explainer.prepared.document.span_text(asked.start, asked.end)
        return f"{text!r} is not whole tokens of one sentence, so the search cannot reach it"
    if cause := why_unreachable(explainer, asked.parent) or why_unreachable(explainer, asked.child):
        return cause
    left, right = sorted((asked.parent, asked.child))
    if _is_across(explainer, asked) and not linker_of(explainer):
        return "the two ends are not in one sentence, and this model links nothing across sentences"
    if left.end > right.start and not explainer.decoder.settings.overlaps:
        return "the two ends overlap, and this model links only separate spans"
    return ""


def _is_across(explainer: Explainer, asked: AskedArc) -> bool:
    sentence_at = explainer.prepared.parse.sentence_at
    return sentence_at(asked.parent.start) != sentence_at(asked.child.start)


def _given_node(explainer: Explainer, asked: AskedNode) -> GoldNode | None:
    spans = explainer.prepared.given_spans()
    return next((node for row, node in spans if (row.start, row.end) == (asked.start, asked.end)), None)


def _nodes(explainer: Explainer, asked: AskedNode) -> list[Node]:
    given = _given_node(explainer, asked)
    start, end = given.span if given else explainer.prepared.parse.tokens_around(asked.start, asked.end)
    kinds = (asked.kind,) if asked.kind else (ENTITY, TRIGGER)
    head = head_of(explainer.prepared.tokens.atoms, start, end)
    return [Node(start, end, head, label) for label in _label_numbers(explainer.labels.nodes, kinds, asked.label)]


def _arcs(explainer: Explainer, asked: AskedArc) -> list[Arc]:
    """Return the arcs that fit a question. An end keeps its chosen label, unless the question names another."""
    parents, children = (
        list(filter(explainer.is_chosen, nodes)) or nodes
        for nodes in (_nodes(explainer, asked.parent), _nodes(explainer, asked.child))
    )
    labels = _label_numbers(explainer.labels.arcs, (asked.kind,), asked.label)
    arcs = [Arc(parent, child, label) for parent, child, label in product(parents, children, labels) if parent != child]
    if not arcs:
        raise IgiError("both ends are the same span with the same type, and nothing is linked to itself")
    return arcs


def _label_numbers(labels: list[Label], kinds: tuple[str, ...], name: str) -> list[int]:
    known = {number: label.names for number, label in enumerate(labels) if label.kind in kinds}
    if not known:
        raise IgiError(f"this model has no {kinds[0]} labels")
    if not (numbers := [number for number, names in known.items() if name in ("", *names)]):
        raise unknown(f"{' or '.join(kinds)} label", name, set().union(*known.values()))
    return numbers
