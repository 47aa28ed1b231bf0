"""A pass's decision map as a Parquet table, which users inspect and the next pass reads.

It is the annotation table, with further columns for what the search knew of each decision. Those are empty in the
rows that a later step added.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

import pyarrow as pa
import pyarrow.parquet as pq

from features.decisions import Arc, Configuration, DecisionMap, Node, Strength
from features.labels import Labels
from model.annotate import Decoded
from model.prepared import Prepared
from pipeline.alignment.nodes import given_node
from pipeline.documents import Annotation
from pipeline.tables import from_table

# `order` is a decision's place among its sentence's nodes and then its arcs. The last three are its `Strength`.
_COLUMNS = pa.schema(
    {"order": pa.int32(), "level": pa.int32(), "gain": pa.float64(), "lead": pa.float64(), "has_rival": pa.bool_()}
)
_PREFIX = "search_"  # of their names, which an attribute might otherwise have
SearchFields = dict[str, Any]


def search_fields(result: Decoded, decisions: DecisionMap) -> list[SearchFields]:
    """Return the values of the `search_` columns for each of a document's predicted rows."""
    order = {made: place for nodes, arcs, _ in decisions for place, made in enumerate([*nodes, *arcs])}
    return [
        {"order": order[decision], "level": getattr(decision, "level", None), **strength._asdict()} if decision else {}
        for _, decision, strength in result.predictions
    ]


def add_search_columns(path: Path, fields: list[SearchFields]) -> None:
    """Add the `search_` columns to the annotation table in a Parquet file. `fields` has an entry for each row."""
    with pq.ParquetFile(path) as file:
        table, metadata = file.read(use_threads=False), {"igi": file.metadata.metadata[b"igi"]}
    for name, column in zip(_COLUMNS.names, pa.Table.from_pylist(fields, _COLUMNS).columns):
        table = table.append_column(f"{_PREFIX}{name}", column)
    pq.write_table(table.replace_schema_metadata(metadata), path)


def read_decision_maps(path: Path, documents: Sequence[Prepared], labels: Labels) -> Iterator[DecisionMap]:
    """Yield each document's decision map, just as the search made it."""
    table = pq.ParquetFile(path).read(use_threads=False)
    rows = from_table(table, str(path))
    fields = iter(table.select([_PREFIX + name for name in _COLUMNS.names]).rename_columns(_COLUMNS.names).to_pylist())
    for prepared in documents:
        yield _decision_map(list(zip(rows.get(prepared.document.doc_id, ()), fields)), prepared, labels)


def _decision_map(rows: list[tuple[Annotation, SearchFields]], prepared: Prepared, labels: Labels) -> DecisionMap:
    # A decision has several rows where a trigger has several events, or a filler several roles.
    by_decision: dict[tuple, list[tuple[Annotation, SearchFields]]] = defaultdict(list)
    for row, fields in rows:
        if fields["order"] is not None:
            by_decision[row.sentence, fields["order"]].append((row, fields))
    decisions = [Configuration([], [], []) for _ in range(prepared.tokens.sentence_count)]
    arc_labels = {(label.kind, frozenset(label.names)): number for label, number in labels.arc_index.items()}
    nodes: dict[str | None, Node] = {}
    for (sentence, _), decision_rows in sorted(by_decision.items()):
        row, fields = decision_rows[0]
        if row.is_node:
            node = labels.node(given_node(row, prepared.parse)._replace(level=fields["level"]), prepared.tokens)
            nodes |= {member.id: node for member, _ in decision_rows}
            decisions[sentence].nodes.append(node)
        else:
            label = arc_labels[row.kind, frozenset(member.label for member, _ in decision_rows)]
            decisions[sentence].arcs.append(Arc(nodes[row.parent_id], nodes[row.filler_id], label))
        decisions[sentence].strengths.append(Strength(fields["gain"], fields["lead"], fields["has_rival"]))
    return decisions
