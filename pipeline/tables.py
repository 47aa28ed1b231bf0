"""The annotation table in Parquet, and the table of texts that lies beside it."""

import hashlib
import json
import pickle
import tempfile
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import fields
from operator import attrgetter
from pathlib import Path
from typing import IO, Any

import pyarrow as pa
import pyarrow.parquet as pq

from pipeline.carried import column_namer
from pipeline.carried_types import column_array, column_type, value_type, with_integer_hint
from pipeline.documents import ENTITY, KINDS, TRIGGER, VALUES, Annotation, Document
from pipeline.errors import IgiError, some
from pipeline.runtime.parallel import shards

FORMAT_VERSION = 1
TEXTS_SUFFIX = ".texts.parquet"
_TYPES: dict[object, pa.DataType] = {int: pa.int64(), int | None: pa.int64(), float | None: pa.float64()}
_FIELDS = {field.name: _TYPES.get(field.type, pa.string()) for field in fields(Annotation)}
del _FIELDS["attributes"], _FIELDS["values"]  # each of those has a column of its own
_VALUES = {name: pa.from_numpy_dtype(kind) for name, kind in VALUES.items()}
_REQUIRED = ("doc_id", "kind", "label", "start", "end", "text", "parent_label", "parent_start", "parent_end")
_CLASH = "attribute_"  # before an attribute's name where another column has it, in any case
_ATTRIBUTE = b"attribute"  # in a column's metadata, the name of an attribute that its title does not show
_TEXT_FIELDS = [("doc_id", pa.string()), ("text", pa.large_string()), ("layout", pa.string())]
_ROW_GROUP_CHARACTERS, _BATCH_DOCUMENTS = 200_000, 256


def texts_path(path: Path) -> Path:
    """Return the path under which a table's texts are written. `find_texts` also serves a renamed table."""
    return path.with_name(f"{path.name.removesuffix('.parquet')}{TEXTS_SUFFIX}")


def find_texts(path: Path) -> Path | None:
    """Return the file with a table's texts: its namesake, or another in its folder or in the folder above."""
    metadata, namesake = table_metadata(path), texts_path(path)
    if namesake.exists():
        # Tables that other programs or earlier releases wrote have no mark to compare.
        marks = (metadata.get("pair"), table_metadata(namesake).get("pair"))
        if None in marks or marks[0] == marks[1]:
            return namesake
    folder = path.absolute().parent
    others = [other for place in (folder, folder.parent) for other in sorted(place.glob(f"*{TEXTS_SUFFIX}"))]
    others.sort(key=lambda other: other.with_name(other.name.replace(TEXTS_SUFFIX, ".parquet")).exists())
    return next((other for other in others if _holds_texts(other, metadata)), None)


def _holds_texts(path: Path, metadata: dict[str, Any]) -> bool:
    """Tell whether a file holds the texts of the table with this metadata."""
    with suppress(IgiError, KeyError):  # the file is not igi's
        if table_metadata(path).get("pair") != metadata.get("pair"):
            return False
        if "pair" in metadata:
            return True
        with open_parquet(path) as file:
            rows = (row for batch in file.iter_batches(64) for row in batch.to_pylist())
            return metadata["texts"] == f"{_fingerprint(rows):x}"
    return False


def _fingerprint(rows: Iterable[dict[str, str]]) -> int:
    """Return a checksum of ids and texts that does not depend on their order."""
    fingerprint = 0
    for row in rows:
        fingerprint ^= int.from_bytes(hashlib.sha256(f"{row['doc_id']}\0{row['text']}".encode()).digest())
    return fingerprint


def attribute_names(documents: Iterable[Document], known: Iterable[str] = ()) -> list[str]:
    """Return the sorted names of the attributes in these documents, together with the `known` ones."""
    rows = (row for document in documents for row in document.annotations)
    return sorted({*known, *(name for row in rows for name in row.attributes)})


def to_table(documents: Iterable[Document], attributes: Iterable[str]) -> pa.Table:
    """Return the annotation table: a row for each annotation, and a further column for each attribute."""
    rows = [(document.doc_id, row) for document in documents for row in document.annotations]
    annotations = [row for _, row in rows]
    columns = {"doc_id": pa.array([doc_id for doc_id, _ in rows], pa.string())}
    columns |= {name: pa.array(map(attrgetter(name), annotations), kind) for name, kind in _FIELDS.items()}
    columns |= {name: pa.array([row.values.get(name) for row in annotations], kind) for name, kind in _VALUES.items()}
    schema = pa.table(columns).schema
    free_name = column_namer(columns)
    for name in attributes:
        clashes = name.casefold() in map(str.casefold, columns) or name.startswith(_CLASH)
        title = free_name(_CLASH * clashes + name, "attribute")
        columns[title] = pa.array([row.attributes.get(name) for row in annotations], pa.string())
        is_plain = title.removeprefix(_CLASH) == name
        schema = schema.append(pa.field(title, pa.string(), metadata=None if is_plain else {_ATTRIBUTE: name}))
    return pa.table(columns, schema)


def write_documents(
    path: Path, documents: Iterable[Document], attributes: list[str], columns: Sequence[str] = (), **settings: object
) -> None:
    """Stream the annotations into the Parquet file `path`, and the texts into a second one beside it.

    `settings` go into the metadata. `columns` name the documents' own metadata, which becomes columns of the texts.
    """
    fingerprint, pair = 0, hashlib.sha256()
    types: dict[str, set[pa.DataType]] = {name: set() for name in columns}
    # A column's type is known only after its last value, so the texts wait in a temporary file.
    with (
        pq.ParquetWriter(path, to_table([], attributes).schema) as table,
        tempfile.TemporaryFile(dir=path.parent) as waiting,
    ):
        for batch in shards(documents, lambda document: len(document.text), _ROW_GROUP_CHARACTERS):
            table.write_table(to_table(batch, attributes))
            rows = [{"doc_id": doc.doc_id, "text": doc.text, "layout": json.dumps(doc.layout)} for doc in batch]
            carried = {name: [document.metadata.get(name) for document in batch] for name in columns}
            for name, values in carried.items():
                types[name].update(map(value_type, values))
            pickle.dump((rows, carried), waiting)
            fingerprint ^= _fingerprint(rows)
            pair.update(json.dumps(rows).encode())
        shared = {"format": FORMAT_VERSION, "texts": f"{fingerprint:x}", "pair": pair.hexdigest()[:20]}
        settings = {name: value for name, value in settings.items() if value}
        table.add_key_value_metadata({"igi": json.dumps(shared | settings)})
        with pq.ParquetWriter(texts_path(path), _texts_schema(types)) as texts:
            _write_texts(texts, waiting)
            texts.add_key_value_metadata({"igi": json.dumps(shared)})


def _texts_schema(types: dict[str, set[pa.DataType]]) -> pa.Schema:
    free_name = column_namer(dict(_TEXT_FIELDS))
    carried = [pa.field(free_name(name, "column"), column_type(kinds)) for name, kinds in types.items()]
    schema = pa.schema([*_TEXT_FIELDS, *carried])
    with_gaps = [
        field.name for field, kinds in zip(carried, types.values()) if field.type == pa.int64() and pa.null() in kinds
    ]
    return with_integer_hint(schema, with_gaps)


def _write_texts(writer: pq.ParquetWriter, waiting: IO[bytes]) -> None:
    end, carried_types = waiting.tell(), writer.schema.types[len(_TEXT_FIELDS) :]
    waiting.seek(0)
    while waiting.tell() < end:
        rows, carried = pickle.load(waiting)
        fixed = pa.Table.from_pylist(rows, pa.schema(_TEXT_FIELDS)).columns
        further = map(column_array, carried.values(), carried_types)
        writer.write_table(pa.Table.from_arrays([*fixed, *further], schema=writer.schema))


@contextmanager
def open_parquet(path: Path) -> Iterator[pq.ParquetFile]:
    """Open a Parquet file for a `with` block, and raise `IgiError` if it is missing or unreadable."""
    if path.is_dir():
        advice = "`igi convert` makes one of a corpus."
        raise IgiError(f"{path}: this is a folder, and a .parquet table is needed. {advice}")
    if not path.is_file():
        raise IgiError(f"{path}: no such file")
    try:
        with pq.ParquetFile(path) as file:
            yield file
    except (pa.ArrowException, OSError) as error:
        if path.suffix != ".parquet":
            advice = "`igi extract` and `igi convert` write one with --out NAME.parquet."
            raise IgiError(f"{path}: an annotation table is needed, and this is no Parquet file. {advice}") from error
        raise IgiError(f"{path}: not a readable Parquet file ({error})") from error


def table_metadata(path: Path) -> dict[str, Any]:
    """Return the metadata that igi stored in a table, which is empty if another program wrote it."""
    with open_parquet(path) as file:
        metadata = json.loads((file.metadata.metadata or {}).get(b"igi", "{}"))
    if metadata.get("format", FORMAT_VERSION) > FORMAT_VERSION:
        raise IgiError(f"{path}: table format {metadata['format']} is newer than this igi reads. Upgrade igi.")
    return metadata


def _read_table(path: Path) -> pa.Table:
    table_metadata(path)
    with open_parquet(path) as file:
        table = file.read(use_threads=False)
    if missing := [name for name in _REQUIRED if name not in table.column_names]:
        raise IgiError(f"{path}: not an annotation table, since it lacks the columns {some(missing, 9)}")
    return table


def read_annotations(path: Path) -> dict[str, list[Annotation]]:
    """Read an annotation table, and return its annotations by document id."""
    return from_table(_read_table(path), str(path))


def from_table(table: pa.Table, origin: str, numbers: Sequence[int] = ()) -> dict[str, list[Annotation]]:
    """Return an Arrow table's annotations by document id. `origin` and the rows' `numbers` there are for errors."""

    def column(name: str, kind: pa.DataType) -> list:
        try:
            return table[name].cast(kind).to_pylist() if name in table.column_names else [None] * len(table)
        except pa.ArrowException as error:
            raise IgiError(f"{origin}: the column {name} does not hold values of type {kind}") from error

    rows = [Annotation(*values) for values in zip(*(column(name, kind) for name, kind in _FIELDS.items()))]
    # In an older table, a column with one of these names is an attribute.
    values = _VALUES if _VALUES.keys() <= {*table.column_names} else {}
    for name, kind in values.items():
        for row, value in zip(rows, column(name, kind)):
            if value is not None:
                row.values[name] = int(value) if name == "money_amount" and value.is_integer() else value
    for field in table.schema:
        is_text = pa.types.is_string(field.type) or pa.types.is_large_string(field.type)
        if is_text and field.name not in {*_FIELDS, *values, "doc_id"}:
            name = (field.metadata or {}).get(_ATTRIBUTE, b"").decode() or field.name.removeprefix(_CLASH)
            for row, value in zip(rows, table[field.name].to_pylist()):
                if value is not None:
                    row.attributes[name] = value
    by_document: dict[str, list[Annotation]] = defaultdict(list)
    for number, doc_id, row in zip(numbers or range(len(rows)), column("doc_id", pa.string()), rows):
        needed = (doc_id, row.label, row.start, row.end, *(() if row.is_node else (row.parent_start, row.parent_end)))
        if row.kind not in KINDS or None in needed:
            raise IgiError(f"{origin}, row {number}: a row needs a doc_id, a label, its spans and one of {KINDS}")
        by_document[doc_id].append(row)
    for annotations in by_document.values():
        _infer_kinds_of_ends(annotations)
    return dict(by_document)


def _infer_kinds_of_ends(annotations: list[Annotation]) -> None:
    """Fill in whether each arc's ends are triggers or entities, which the fixed columns alone do not say."""
    spans = {kind: {(row.start, row.end) for row in annotations if row.kind == kind} for kind in (ENTITY, TRIGGER)}
    triggers = spans[TRIGGER] - spans[ENTITY]
    for arc in annotations:
        if not arc.is_node:
            arc.filler_kind = arc.filler_kind or (TRIGGER if (arc.start, arc.end) in triggers else ENTITY)
            arc.parent_kind = arc.parent_kind or (TRIGGER if (arc.parent_start, arc.parent_end) in triggers else ENTITY)


def read_documents(path: Path) -> list[Document]:
    """Read the documents of an annotation table, with the texts from its companion file."""
    return list(stream_documents(path))


def stream_documents(path: Path) -> Iterator[Document]:
    """Yield the documents of an annotation table. Only a batch of them is in memory as Python objects."""
    table, numbers = _read_table(path), defaultdict(list)
    if not (texts := find_texts(path)):
        cause = "are those of another table" if texts_path(path).exists() else "are not beside it"
        raise IgiError(
            f"{path}: its texts, {texts_path(path).name}, {cause}. "
            f"If you moved the table, move the {TEXTS_SUFFIX} file that was written with it too."
        )
    for number, doc_id in enumerate(table["doc_id"].to_pylist()):
        numbers[str(doc_id)].append(number)
    table = table.combine_chunks()  # or each `take` would do it
    with open_parquet(texts) as file:
        for batch in file.iter_batches(_BATCH_DOCUMENTS, columns=list(dict(_TEXT_FIELDS)), use_threads=False):
            rows = batch.to_pylist()
            own = [number for row in rows for number in numbers[row["doc_id"]]]
            annotations = from_table(table.take(pa.array(own, pa.int64())), str(path), own)
            for row in rows:
                document = Document(row["doc_id"], row["text"], annotations.get(row["doc_id"], []), path=path)
                yield document.with_layout(json.loads(row["layout"]))


def by_id(documents: Iterable[Document]) -> dict[str, list[Annotation]]:
    """Return each document's annotations under its id."""
    return {document.doc_id: document.annotations for document in documents}
