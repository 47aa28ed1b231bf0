"""Between decision maps and the rows of the annotation table."""

from features.labels import Labels, head_of
from features.records import Decision
from features.tokens.table import Atoms
from model.inference import DecisionMap
from model.search.decoder import Configuration
from pipeline.documents import Annotation, Document, link
from pipeline.parsing.parse import Parse


def to_annotations(decisions: DecisionMap, labels: Labels, document: Document, parse: Parse) -> list[Annotation]:
    """Sentence by sentence, the nodes and then the arcs: the order of each configuration's strengths."""
    annotations: list[Annotation] = []
    count, edges = 0, parse.sentence_edges()
    for sentence, (nodes, arcs, strengths) in enumerate(decisions):
        rows: dict[Decision, Annotation] = {}
        for node in nodes:
            count += 1
            (kind, name), start, end = labels.nodes[node.label], parse.start[node.start], parse.end[node.end - 1]
            node_id = f"{'T' if node.label < labels.first_trigger else 'E'}{count}"
            rows[node] = Annotation(kind, name, start, end, document.span_text(start, end), id=node_id)
        found = [
            *rows.values(),
            *(link(*labels.arcs[label], rows[parent], rows[child]) for parent, child, label in arcs),
        ]
        for annotation, strength in zip(found, strengths):
            annotation.sentence, annotation.score = sentence, round(strength[0], 4)
            annotation.sentence_start = parse.start[edges[sentence]]
            annotation.sentence_end = parse.end[edges[sentence + 1] - 1]
        annotations += found
    return annotations


def to_decisions(annotations: list[Annotation], labels: Labels, parse: Parse, text: Atoms) -> DecisionMap:
    """The decision map that `to_annotations` wrote, without its strengths."""
    decisions = [Configuration([], [], []) for _ in text.sentence_edges[1:]]
    starts = {offset: token for token, offset in reversed(list(enumerate(parse.start)))}
    ends = {offset: token + 1 for token, offset in enumerate(parse.end)}
    nodes: dict[str | None, Decision] = {}
    for row in annotations:
        configuration = decisions[parse.sentence[starts[row.start]]]
        if row.is_node:
            start, end = starts[row.start], ends[row.end]
            nodes[row.id] = Decision(start, end, head_of(text, start, end), labels.node_index[row.kind, row.label])
            configuration.nodes.append(nodes[row.id])
        else:
            configuration.arcs.append(
                (nodes[row.parent_id], nodes[row.filler_id], labels.arc_index[row.kind, row.label])
            )
    return decisions
