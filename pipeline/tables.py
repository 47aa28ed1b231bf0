"""The annotation table in Parquet, and the table of texts that lies beside it."""

import hashlib
import json
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import fields
from operator import attrgetter
from pathlib import Path
from typing import Any

import pyarrow as pa
import pyarrow.parquet as pq

from pipeline.documents import ENTITY, KINDS, TRIGGER, Annotation, Document
from pipeline.errors import IgiError, some
from pipeline.runtime.parallel import shards

FORMAT_VERSION = 1
_TYPES: dict[object, pa.DataType] = {int: pa.int64(), int | None: pa.int64(), float | None: pa.float64()}
_FIELDS = {
    field.name: _TYPES.get(field.type, pa.string()) for field in fields(Annotation) if field.name != "attributes"
}
_REQUIRED = ("doc_id", "kind", "label", "start", "end", "text", "parent_label", "parent_start", "parent_end")
_CLASH = "attribute_"  # before an attribute's name where a fixed column has it
_TEXT_FIELDS = [("doc_id", pa.string()), ("text", pa.large_string()), ("layout", pa.string())]
_ROW_GROUP_CHARACTERS = 200_000


def texts_path(path: Path) -> Path:
    return path.with_name(f"{path.name.removesuffix('.parquet')}.texts.parquet")


def attribute_names(documents: Iterable[Document], known: Iterable[str] = ()) -> list[str]:
    return sorted(
        {*known, *(name for document in documents for row in document.annotations for name in row.attributes)}
    )


def to_table(documents: Iterable[Document], attributes: Iterable[str]) -> pa.Table:
    """One row for each annotation, and one further column for each attribute."""
    rows = [(document.doc_id, row) for document in documents for row in document.annotations]
    annotations = [row for _, row in rows]
    columns = {"doc_id": pa.array([doc_id for doc_id, _ in rows], pa.string())}
    columns |= {name: pa.array(map(attrgetter(name), annotations), kind) for name, kind in _FIELDS.items()}
    for name in attributes:
        clashes = name in columns or name.startswith(_CLASH)
        columns[_CLASH * clashes + name] = pa.array([row.attributes.get(name) for row in annotations], pa.string())
    return pa.table(columns)


def write_documents(
    path: Path, documents: Iterable[Document], attributes: list[str], columns: Sequence[str] = (), **settings: str
) -> None:
    """Stream the annotations into `path`, and the texts into its companion. `settings` go into the metadata.

    `columns` are those of the documents' own metadata, which the companion repeats for whoever joins it in pandas.
    """
    further = {name: f"{name} (column)" if name in dict(_TEXT_FIELDS) else name for name in columns}
    text_schema = pa.schema([*_TEXT_FIELDS, *((title, pa.string()) for title in further.values())])
    fingerprint = 0
    with ExitStack() as stack:
        rows = stack.enter_context(pq.ParquetWriter(path, to_table([], attributes).schema))
        texts = stack.enter_context(pq.ParquetWriter(texts_path(path), text_schema))
        for batch in shards(documents, lambda document: len(document.text), _ROW_GROUP_CHARACTERS):
            rows.write_table(to_table(batch, attributes))
            texts.write_table(pa.Table.from_pylist([_text_row(found, further) for found in batch], texts.schema))
            for document in batch:
                fingerprint ^= int.from_bytes(hashlib.sha256(f"{document.doc_id}\0{document.text}".encode()).digest())
        metadata = {"format": FORMAT_VERSION, "texts": f"{fingerprint:x}"} | {
            name: value for name, value in settings.items() if value
        }
        rows.add_key_value_metadata({"igi": json.dumps(metadata)})


def _text_row(document: Document, further: dict[str, str]) -> dict[str, str | None]:
    values = {title: document.metadata.get(name) for name, title in further.items()}
    cells = {title: value if isinstance(value, str | None) else json.dumps(value) for title, value in values.items()}
    return {"doc_id": document.doc_id, "text": document.text, "layout": json.dumps(document.layout), **cells}


@contextmanager
def open_parquet(path: Path) -> Iterator[pq.ParquetFile]:
    if path.is_dir():
        raise IgiError(
            f"{path}: this is a folder, and a .parquet table is needed. `igi convert` makes one of a corpus."
        )
    if not path.is_file():
        raise IgiError(f"{path}: no such file")
    try:
        with pq.ParquetFile(path) as file:
            yield file
    except (pa.ArrowException, OSError) as error:
        raise IgiError(f"{path}: not a readable Parquet file ({error})") from error


def is_whole_parquet(path: Path) -> bool:
    """For a cached file: its footer is written last, so one that was cut short has none."""
    try:
        pq.read_metadata(path)
    except (pa.ArrowException, OSError):
        return False
    return True


def table_metadata(path: Path) -> dict[str, Any]:
    """Empty for a table that another program wrote."""
    with open_parquet(path) as file:
        metadata = json.loads((file.metadata.metadata or {}).get(b"igi", "{}"))
    if metadata.get("format", FORMAT_VERSION) > FORMAT_VERSION:
        raise IgiError(f"{path}: table format {metadata['format']} is newer than this igi reads. Upgrade igi.")
    return metadata


def read_annotations(path: Path) -> dict[str, list[Annotation]]:
    table_metadata(path)
    with open_parquet(path) as file:
        table = file.read(use_threads=False)
    if missing := [name for name in _REQUIRED if name not in table.column_names]:
        raise IgiError(f"{path}: not an annotation table, since it lacks the columns {some(missing, 9)}")
    return from_table(table, str(path))


def from_table(table: pa.Table, origin: str) -> dict[str, list[Annotation]]:
    def column(name: str, kind: pa.DataType) -> list:
        try:
            return table[name].cast(kind).to_pylist() if name in table.column_names else [None] * len(table)
        except pa.ArrowException as error:
            raise IgiError(f"{origin}: the column {name} does not hold values of type {kind}") from error

    rows = [Annotation(*values) for values in zip(*(column(name, kind) for name, kind in _FIELDS.items()))]
    for field in table.schema:
        is_text = pa.types.is_string(field.type) or pa.types.is_large_string(field.type)
        if is_text and field.name not in _FIELDS and field.name != "doc_id":
            for row, value in zip(rows, table[field.name].to_pylist()):
                if value is not None:
                    row.attributes[field.name.removeprefix(_CLASH)] = value
    by_document: dict[str, list[Annotation]] = defaultdict(list)
    for number, (doc_id, row) in enumerate(zip(column("doc_id", pa.string()), rows)):
        needed = (doc_id, row.label, row.start, row.end, *(() if row.is_node else (row.parent_start, row.parent_end)))
        if row.kind not in KINDS or None in needed:
            raise IgiError(f"{origin}, row {number}: a row needs a doc_id, a label, its spans and one of {KINDS}")
        by_document[doc_id].append(row)
    for annotations in by_document.values():
        _infer_kinds_of_ends(annotations)
    return dict(by_document)


def _infer_kinds_of_ends(annotations: list[Annotation]) -> None:
    """A table with only the fixed columns does not say whether an arc ends at a trigger."""
    spans = {kind: {(row.start, row.end) for row in annotations if row.kind == kind} for kind in (ENTITY, TRIGGER)}
    triggers = spans[TRIGGER] - spans[ENTITY]
    for arc in annotations:
        if not arc.is_node:
            arc.filler_kind = arc.filler_kind or (TRIGGER if (arc.start, arc.end) in triggers else ENTITY)
            arc.parent_kind = arc.parent_kind or (TRIGGER if (arc.parent_start, arc.parent_end) in triggers else ENTITY)


def read_documents(path: Path) -> list[Document]:
    """An annotation table together with its texts."""
    annotations = read_annotations(path)
    if not texts_path(path).exists():
        raise IgiError(f"{path}: its texts, {texts_path(path).name}, are not beside it")
    with open_parquet(texts_path(path)) as file:
        rows = file.read(use_threads=False).to_pylist()
    documents = (Document(row["doc_id"], row["text"], annotations.get(row["doc_id"], []), path=path) for row in rows)
    return [document.with_layout(json.loads(row["layout"])) for document, row in zip(documents, rows)]


def by_id(documents: Iterable[Document]) -> dict[str, list[Annotation]]:
    return {document.doc_id: document.annotations for document in documents}
