"""From a decision map to the rows of the annotation table."""

from typing import NamedTuple

from features.decisions import Decision, DecisionMap, Node, Strength
from features.labels import Labels
from model.prepared import Prepared
from pipeline.documents import Annotation, link


class Prediction(NamedTuple):
    """A row of the table, with the decision that it came from."""

    row: Annotation
    decision: Decision
    strength: Strength


class Decoded(NamedTuple):
    """A document and what the search found in it. Its gold, if any, stays in `prepared.document`."""

    prepared: Prepared
    labels: Labels
    predictions: list[Prediction]

    @property
    def rows(self) -> list[Annotation]:
        """The predicted annotations."""
        return [prediction.row for prediction in self.predictions]


def decoded(prepared: Prepared, labels: Labels, decisions: DecisionMap) -> Decoded:
    """Sentence by sentence, the nodes and then the arcs. Ids number the nodes through the document."""
    document, parse, edges = prepared.document, prepared.parse, prepared.tokens.sentence_edges.tolist()
    predictions: list[Prediction] = []
    count = 0
    for sentence, (nodes, arcs, strengths) in enumerate(decisions):
        rows: dict[Node, Annotation] = {}
        for node in nodes:
            count += 1
            span, name = parse.characters_of(node.start, node.end), f"{'E' if labels.is_trigger(node) else 'T'}{count}"
            rows[node] = Annotation(*labels.nodes[node.label], *span, document.span_text(*span), id=name)
        arc_rows = [link(*labels.arcs[arc.label], rows[arc.parent], rows[arc.child]) for arc in arcs]
        for row, decision, strength in zip([*rows.values(), *arc_rows], [*nodes, *arcs], strengths, strict=True):
            row.sentence, row.score = sentence, round(strength.gain, 4)
            row.sentence_start, row.sentence_end = parse.characters_of(edges[sentence], edges[sentence + 1])
            predictions.append(Prediction(row, decision, strength))  # type: ignore[arg-type]
    return Decoded(prepared, labels, predictions)
