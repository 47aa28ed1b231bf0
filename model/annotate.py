"""From a decision map to the rows of the annotation table."""

from collections import defaultdict
from dataclasses import replace
from typing import NamedTuple

from features.decisions import Decision, DecisionMap, Node, Strength
from features.labels import Labels
from model.prepared import Prepared
from pipeline.documents import Annotation, Document, free_ids, link


class Prediction(NamedTuple):
    """A row of the table, with the decision that it came from."""

    row: Annotation
    decision: Decision | None  # none for what the search had no part in
    strength: Strength

    @property
    def is_given(self) -> bool:
        """Whether the user gave this span, so that there was nothing to decide."""
        return self.row.score is None


class Decoded(NamedTuple):
    """A document and what the search found in it. Its gold, if any, stays in `prepared.document`."""

    prepared: Prepared
    labels: Labels
    predictions: list[Prediction]

    @property
    def rows(self) -> list[Annotation]:
        """The predicted annotations."""
        return [prediction.row for prediction in self.predictions]

    def as_document(self) -> Document:
        """Return the document with the predictions in place of its gold."""
        return replace(self.prepared.document, annotations=self.rows, is_model_labelled=True)


def decoded(prepared: Prepared, labels: Labels, decisions: DecisionMap) -> Decoded:
    """Convert a decision map to annotation rows: for each sentence, its nodes in text order and then its arcs.

    A given span comes back as it was given.
    """
    document, parse, edges = prepared.document, prepared.parse, prepared.tokens.sentence_edges.tolist()
    given: dict[Node | None, list[Annotation]] = defaultdict(list)
    for row, span in prepared.given_spans():
        row.confidence = 1.0
        given[labels.node(span, prepared.tokens) if span and span.label in labels.node_index else None].append(row)
    numbers = free_ids(row.id for rows in given.values() for row in rows)

    def rows_for(node: Node) -> list[Annotation]:
        if node in given:
            return given[node]
        span, label = parse.characters_of(node.start, node.end), labels.nodes[node.label]
        name = f"{'E' if labels.is_trigger(node) else 'T'}{next(numbers)}"
        return [Annotation(label.kind, label.name, *span, document.span_text(*span), id=name)]

    predictions: list[Prediction] = []
    for sentence, (nodes, arcs, strengths) in enumerate(decisions):
        rows: dict[Decision, list[Annotation]] = {
            node: rows_for(node) for node in sorted(nodes, key=lambda node: (node.start, -node.end))
        }
        for arc in arcs:
            label, ends = labels.arcs[arc.label], (rows[arc.parent][0], rows[arc.child][0])
            rows[arc] = [link(label.kind, name, *ends) for name in label.names]
        strength_of = dict(zip([*nodes, *arcs], strengths, strict=True))
        for decision, decision_rows in rows.items():
            for row in decision_rows:
                row.sentence, row.score = sentence, None if decision in given else round(strength_of[decision].gain, 4)
                row.sentence_start, row.sentence_end = parse.characters_of(edges[sentence], edges[sentence + 1])
                predictions.append(Prediction(row, decision, strength_of[decision]))
    predictions += (Prediction(row, None, Strength(0.0, 0.0, False)) for row in given.get(None, ()))
    return Decoded(prepared, labels, predictions)
