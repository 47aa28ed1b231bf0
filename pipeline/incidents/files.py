"""From extracted tables to the table of incidents, and from that to the file that the user asked for."""

import json
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import replace
from datetime import date
from pathlib import Path

import pyarrow.parquet as pq

from pipeline.documents import Document, text_digest
from pipeline.errors import IgiError, unknown
from pipeline.export.parquet_rows import read_parquet_rows, write_parquet_rows
from pipeline.export.spreadsheets import write_csv, write_workbook
from pipeline.export.value_columns import Cells, Column
from pipeline.filtering import EVENT_TYPE, Filter
from pipeline.formats import jsonl
from pipeline.incidents.incident import find_incidents
from pipeline.incidents.rows import incident_columns, incident_rows, schema_of
from pipeline.runtime.files import UTF8, suffix_of
from pipeline.runtime.outputs import LATEST_ONLY, Output
from pipeline.schema import PLACE, Schema
from pipeline.tables import TEXTS_SUFFIX, find_texts, stream_documents

_ADVICE = "`igi extract TEXTS --out events.parquet` writes one"


def input_files(paths: Iterable[Path]) -> list[Path]:
    """Return the annotation tables among the paths, which may come from a pattern that matches their texts too."""
    tables = [path for path in dict.fromkeys(paths) if not path.name.endswith(TEXTS_SUFFIX)]
    if not tables:
        raise IgiError(f"name one or more annotation tables. {_ADVICE}.")
    for path in tables:
        if not path.exists():
            raise IgiError(f"{path}: no such file")
        if suffix_of(path) not in (".parquet", ".jsonl") or path.is_dir():
            raise IgiError(f"{path}: incidents are found in an annotation table, in .parquet or .jsonl. {_ADVICE}.")
    return tables


def with_texts(tables: Iterable[Path]) -> list[Path]:
    """Return the tables, and the files that hold their texts."""
    return [path for table in tables for path in (table, suffix_of(table) == ".parquet" and find_texts(table)) if path]


def _documents(tables: Sequence[Path]) -> Iterator[tuple[int, Document]]:
    """Yield each document once, after its table's number. Another text with the same id gains its file's name."""
    texts: dict[str, str] = {}
    for number, path in enumerate(tables):
        for document in stream_documents(path) if suffix_of(path) == ".parquet" else jsonl.read(path, UTF8).documents:
            checksum, names = (
                text_digest(document),
                (document.doc_id, f"{path.stem}/{document.doc_id}", f"{path}/{document.doc_id}"),
            )
            doc_id = next(name for name in names if texts.get(name, checksum) == checksum)
            if doc_id not in texts:
                texts[doc_id] = checksum
                yield number, replace(document, doc_id=doc_id)


def write_incidents(path: Path, tables: Sequence[Path], min_confidence: float, earlier_ids: Collection[str]) -> None:
    """Find the incidents in annotation tables, and write them as Parquet."""
    confident = Filter(min_confidence) if min_confidence else lambda document: document
    incidents = find_incidents(((number, confident(document)) for number, document in _documents(tables)), earlier_ids)
    schema = schema_of(incidents)
    write_parquet_rows(path, incident_columns(schema), incident_rows(incidents, schema))


def _records(columns: Sequence[Column], rows: Iterable[Cells]) -> Iterator[dict[str, object]]:
    return ({column.name: cell for column, cell in zip(columns, row)} for row in rows)


def _write_json_lines(path: Path, columns: Sequence[Column], rows: Iterable[Cells]) -> None:
    with path.open("w", encoding=UTF8, newline="\n") as file:
        file.writelines(json.dumps(record, default=date.isoformat) + "\n" for record in _records(columns, rows))


def _write_geojson(path: Path, columns: Sequence[Column], rows: Iterable[Cells]) -> None:
    """Write a point for each incident. One with no place has no geometry, as RFC 7946 allows."""
    with path.open("w", encoding=UTF8, newline="\n") as file:
        file.write('{"type": "FeatureCollection", "features": [')
        for number, record in enumerate(_records(columns, rows)):
            point = {"type": "Point", "coordinates": [record["longitude"], record["latitude"]]}
            geometry = None if record["latitude"] is None else point
            feature = {"type": "Feature", "id": record["incident_id"], "geometry": geometry, "properties": record}
            file.write(("," if number else "") + "\n" + json.dumps(feature, default=date.isoformat))
        file.write("\n]}\n")


_WRITERS = {
    ".csv": write_csv,
    ".xlsx": write_workbook,
    ".parquet": write_parquet_rows,
    ".jsonl": _write_json_lines,
    ".geojson": _write_geojson,
}


class IncidentsFile:
    """The file to which incidents are written, in the format of its suffix."""

    def __init__(self, path: Path) -> None:
        if path.suffix.lower() not in _WRITERS:
            raise IgiError(f"{path}: {unknown('output format', path.suffix, _WRITERS)}")
        self.path, self.output = path, Output(path, "a table of incidents", is_folder=False)

    def earlier_ids(self) -> list[str]:
        """Return the ids of all the incidents that the last run for this file found."""
        return self.output.ledger().facts.get(LATEST_ONLY, "").split()

    def write(self, incidents: Path, where: Iterable[str], usual_types: Iterable[str], key: str) -> int:
        """Write the incidents of a Parquet file that meet the conditions, and return how many those are.

        A condition may name the types that occur, and `usual_types`. Any other is taken for a slip.
        """
        types = {*usual_types, *pq.read_table(incidents, columns=[EVENT_TYPE])[EVENT_TYPE].to_pylist()}
        keep = Filter.parse(0, where, Schema(events={name: [] for name in types}, value_roles={PLACE: []}))
        (columns, rows), ids, kept = read_parquet_rows(incidents), [], []

        def wanted() -> Iterator[Cells]:
            for row in rows:
                ids.append(row[0])
                if keep.admits({column.name: cell for column, cell in zip(columns, row)} if keep.conditions else {}):
                    kept.append(row[0])
                    yield row

        facts: dict[str, str] = {}
        with self.output.replace(key, facts) as draft:
            _WRITERS[self.path.suffix.lower()](draft / self.path.name, columns, wanted())
            facts[LATEST_ONLY] = " ".join(map(str, ids))
        return len(kept)
