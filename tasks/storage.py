"""The files of the intermediate stages. Each keeps its documents in order, and those in Parquet have a `doc_id`."""

from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq

from pipeline.alignment.gold import Alignment, GoldArc, GoldNode, Label
from pipeline.documents import Document
from pipeline.parsing.parse import Parse, parses_from_table, parses_to_table


def write_parses(path: Path, documents: list[Document], parses: list[Parse]) -> None:
    """Write a row for each token, with its document's id."""
    ids = [document.doc_id for document, parse in zip(documents, parses, strict=True) for _ in parse.word]
    pq.write_table(parses_to_table(parses).add_column(0, "doc_id", pa.array(ids, pa.string())), path)


def read_parses(path: Path) -> list[Parse]:
    """Read the parses that `write_parses` wrote."""
    return parses_from_table(pq.ParquetFile(path).read(use_threads=False))


def write_alignments(path: Path, documents: list[Document], alignments: list[Alignment]) -> None:
    """Write a row for each document, with its gold nodes and arcs and the reasons why other gold is unreachable."""

    def fields(item: GoldNode | GoldArc) -> dict:
        return item._asdict() | {"label": item.label.name, "kind": item.label.kind, "also": item.label.also}

    rows = [
        {
            "doc_id": document.doc_id,
            "nodes": list(map(fields, alignment.nodes)),
            "arcs": list(map(fields, alignment.arcs)),
            "losses": [{"row": row, "reason": reason} for row, reason in alignment.losses.items()],
        }
        for document, alignment in zip(documents, alignments, strict=True)
    ]
    pq.write_table(pa.Table.from_pylist(rows), path)


def read_alignments(path: Path) -> list[Alignment]:
    """Read the alignments that `write_alignments` wrote."""

    def fields(item: dict) -> dict:
        label = Label.stored(item.pop("kind"), item["label"], item.pop("also"))
        return item | {"label": label}

    return [
        Alignment(
            [GoldNode(**fields(node)) for node in row["nodes"]],
            [GoldArc(**fields(arc)) for arc in row["arcs"]],
            {loss["row"]: loss["reason"] for loss in row["losses"]},
        )
        for row in pq.ParquetFile(path).read(use_threads=False).to_pylist()
    ]


def write_arrays(path: Path, documents: list[Document], values: Iterable[Mapping[str, np.ndarray]]) -> None:
    """Write a row for each document, with each of its arrays as a flat list and a shape."""
    writer = None
    for document, arrays in zip(documents, values, strict=True):
        columns = {"doc_id": pa.array([document.doc_id])}
        for name, array in arrays.items():
            columns[name] = pa.LargeListArray.from_arrays([0, array.size], array.ravel())
            columns[f"{name}_shape"] = pa.array([array.shape])
        table = pa.table(columns)
        writer = writer or pq.ParquetWriter(path, table.schema, use_dictionary=False, write_statistics=False)
        writer.write_table(table)
    if writer:
        writer.close()


def read_arrays(path: Path) -> Iterator[dict[str, np.ndarray]]:
    """Yield each document's arrays from a file that `write_arrays` wrote."""
    with pq.ParquetFile(path) as file:
        for group in range(file.num_row_groups):
            row = file.read_row_group(group, use_threads=False)
            # Copies, because the kernels are compiled for writable arrays.
            yield {
                name: row[name][0].values.to_numpy().reshape(row[f"{name}_shape"][0].as_py()).copy()
                for name in row.column_names[1::2]
            }
