"""The Parquet files of the intermediate stages. Each has a `doc_id` column, and keeps its documents in order."""

from collections.abc import Iterable, Iterator, Mapping
from itertools import pairwise
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq

from pipeline.alignment import Alignment, Arc, Node
from pipeline.parsing.parse import SCHEMA, Parse


def write_parses(path: Path, doc_ids: list[str], parses: Iterable[Parse]) -> None:
    """One row for each token."""
    tables = [
        parse.to_table().add_column(0, "doc_id", pa.array([doc_id] * len(parse), pa.string()))
        for doc_id, parse in zip(doc_ids, parses, strict=True)
    ]
    pq.write_table(pa.concat_tables(tables), path)


def read_parses(path: Path, doc_ids: list[str]) -> list[Parse]:
    table = pq.ParquetFile(path).read(use_threads=False)
    sizes = {row["values"]: row["counts"] for row in table["doc_id"].value_counts().to_pylist()}
    edges = np.cumsum([0, *(sizes.get(doc_id, 0) for doc_id in doc_ids)]).tolist()
    columns = {name: table[name].to_pylist() for name in SCHEMA.names}
    return [Parse(**{name: values[start:end] for name, values in columns.items()}) for start, end in pairwise(edges)]


def write_alignments(path: Path, doc_ids: list[str], alignments: list[Alignment]) -> None:
    rows = [
        {
            "doc_id": doc_id,
            "nodes": [node._asdict() for node in alignment.nodes],
            "arcs": [arc._asdict() for arc in alignment.arcs],
            "losses": [{"row": row, "reason": reason} for row, reason in alignment.losses.items()],
        }
        for doc_id, alignment in zip(doc_ids, alignments, strict=True)
    ]
    pq.write_table(pa.Table.from_pylist(rows), path)


def read_alignments(path: Path) -> list[Alignment]:
    return [
        Alignment(
            [Node(**node) for node in row["nodes"]],
            [Arc(**arc) for arc in row["arcs"]],
            {loss["row"]: loss["reason"] for loss in row["losses"]},
        )
        for row in pq.ParquetFile(path).read(use_threads=False).to_pylist()
    ]


def write_arrays(path: Path, doc_ids: list[str], documents: Iterable[Mapping[str, np.ndarray]]) -> None:
    """One row for each document, with each array as a flat list and its shape."""
    writer = None
    for doc_id, arrays in zip(doc_ids, documents, strict=True):
        columns = {"doc_id": pa.array([doc_id])}
        for name, array in arrays.items():
            columns[name] = pa.LargeListArray.from_arrays([0, array.size], array.ravel())
            columns[f"{name}_shape"] = pa.array([array.shape])
        table = pa.table(columns)
        writer = writer or pq.ParquetWriter(path, table.schema, use_dictionary=False, write_statistics=False)
        writer.write_table(table)
    if writer:
        writer.close()


def read_arrays(path: Path) -> Iterator[dict[str, np.ndarray]]:
    with pq.ParquetFile(path) as file:
        for group in range(file.num_row_groups):
            row = file.read_row_group(group, use_threads=False)
            # Copies, because the kernels are compiled for writable arrays.
            yield {
                name: row[name][0].values.to_numpy().reshape(row[f"{name}_shape"][0].as_py()).copy()
                for name in row.column_names[1::2]
            }
