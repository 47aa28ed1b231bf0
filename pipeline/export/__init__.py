"""Writing annotated documents where, and in the format that, the user asked."""

from collections.abc import Iterable
from dataclasses import asdict, replace
from pathlib import Path
from typing import Any

from pipeline.carried import as_json, refuse_surrogates
from pipeline.documents import Document
from pipeline.errors import IgiError, unknown
from pipeline.export.brat import brat_stem, write_brat
from pipeline.export.brat_configuration import configuration_files
from pipeline.export.flat import flat_columns, flat_header, flat_rows
from pipeline.export.parquet_rows import write_parquet_rows
from pipeline.export.renamed import keep_needed_texts
from pipeline.export.spreadsheets import check_cells, check_header, write_csv, write_workbook
from pipeline.export.tools import configuration_names, write_items
from pipeline.export.writers import write_json_lines, write_tbf
from pipeline.formats.prediction_notes import LEDGER_NOTES
from pipeline.formats.tools import TOOLS
from pipeline.runtime.outputs import CONVERSION, EXTRACTION, Output
from pipeline.schema import Schema
from pipeline.tables import texts_path, write_documents

__all__ = ["CONVERSION", "EXTRACTION", "FORMATS", "Export"]
BRAT, SHARED_TASK, PARQUET, TBF, XLSX = "brat", "a2", "parquet", "tbf", "xlsx"
_STANDOFF_SUFFIXES = {BRAT: (".txt", ".ann"), SHARED_TASK: (".txt", ".a1", ".a2")}
EVENT_ROWS, JSONL = "event-rows", "jsonl"
_TABLE_WRITERS = {"csv": write_csv, XLSX: write_workbook, EVENT_ROWS: write_parquet_rows}
FORMATS = (PARQUET, JSONL, *_TABLE_WRITERS, TBF, *_STANDOFF_SUFFIXES, *TOOLS)


class Export:
    """A file or folder to which annotated documents are written in one format."""

    def __init__(self, path: Path, kind: str, format: str = "", merge: bool = False) -> None:
        """Check the options. With no format, the suffix names it; a folder or a path with no suffix means brat.

        `kind` tells the ledger what is written, such as a conversion. `merge` joins each event's coreferent mentions.
        """
        self.path, self.format = path, format or (path.suffix.lower()[1:] if not path.is_dir() else "") or BRAT
        if self.format not in FORMATS:
            raise IgiError(f"{path}: {unknown('output format', self.format, FORMATS)}")
        if self.format == SHARED_TASK and not format:
            raise IgiError(f"{path}: a shared task has files for each document. Name a folder, with --to a2.")
        if self.format == EVENT_ROWS and path.suffix.lower() != ".parquet":
            raise IgiError(
                f"{path}: --to {EVENT_ROWS} is for a .parquet file. A .csv or an .xlsx has those rows anyway."
            )
        if merge and self.format not in (JSONL, *_TABLE_WRITERS):
            reason = f"In {self.format}, the clusters stay as they are."
            raise IgiError(f"{path}: --merge is for .csv, .xlsx, .jsonl and --to {EVENT_ROWS}. {reason}")
        self.merge = merge
        self._is_standoff = is_folder = self.format in _STANDOFF_SUFFIXES
        self.output = Output(path, f"{kind} in {self.format} format", is_folder=is_folder, accumulates=is_folder)
        self._keeps_parts = kind == CONVERSION  # or the converted corpus would train on its test set

    def check(self, documents: Iterable[Document], reads: Iterable[Path] = (), schema: Schema | None = None) -> None:
        """Refuse early what `write` would refuse at the end, and an output that is among the inputs.

        `schema` holds the labels that will be written, whose columns count towards a workbook's limit.
        """
        names = [self.path.name, texts_path(self.path).name] if self.format == PARQUET else [self.path.name]
        names += configuration_names(self.path, TOOLS[self.format]) if self.format in TOOLS else []
        stems, files, clashes = [], set(), []
        columns: dict[str, None] = {}
        for document in documents:
            files.add(document.path)
            columns |= dict.fromkeys(document.metadata)
            refuse_surrogates(document.metadata, document.origin or document.doc_id)
            if self.format == XLSX:
                check_cells(self.path, document.doc_id, [("the id", document.doc_id), *document.metadata.items()])
            if self._is_standoff:
                stems.append(brat_stem(document, self._keeps_parts))
                text = self.path / f"{stems[-1]}.txt"
                clashes += [text] if text.is_file() and not self.has_earlier(document) else []
        if self.format == XLSX:
            check_header(self.path, flat_header((schema or Schema()) | Schema(columns=list(columns)), self.merge))
        if self._is_standoff:
            names = [stem + suffix for stem in stems for suffix in _STANDOFF_SUFFIXES[self.format]]
        self.output.check(names, [*reads, *filter(None, files)])
        if clashes:
            raise IgiError(
                f"{clashes[0]}: an earlier batch has another text under this id, and it will not be overwritten. "
                "Choose another --out, or give the new documents ids of their own."
            )

    def has_earlier(self, document: Document) -> bool:
        """Tell whether an earlier batch of a brat folder holds this document."""
        text = self._is_standoff and self.path / f"{brat_stem(document, self._keeps_parts)}.txt"
        return bool(text and text.is_file() and text.read_bytes() == document.text.encode())

    def write(
        self, documents: Iterable[Document], schema: Schema, key: str = "", facts: dict[str, Any] | None = None
    ) -> None:
        """Write the documents in place of the earlier result, or for a standoff folder beside the earlier batches.

        The ledger keeps `key`, which identifies this result, and `facts`, which say how the documents were made. A
        table keeps the facts `newlines` and `given` too.
        """
        facts = dict(facts or {})
        with self.output.replace(key, facts) as draft:
            if self._is_standoff:
                self._write_standoff(draft, documents, schema, facts)
            elif self.format == PARQUET:
                settings = {name: facts.get(name, "") for name in ("newlines", "given")} | {"schema": asdict(schema)}
                write_documents(draft / self.path.name, documents, list(schema.attributes), schema.columns, **settings)
                keep_needed_texts(self.path, texts_path(draft / self.path.name))
            elif self.format in TOOLS:
                documents = (replace(document, metadata=as_json(document.metadata)) for document in documents)
                write_items(draft / self.path.name, documents, schema, TOOLS[self.format], not self._keeps_parts)
            elif self.format == TBF:
                write_tbf(draft / self.path.name, documents)
            elif self.format == JSONL:
                write_json_lines(draft / self.path.name, documents, self.merge)
            else:
                rows = (row for document in documents for row in flat_rows(document, schema, self.merge))
                _TABLE_WRITERS[self.format](draft / self.path.name, flat_columns(schema, self.merge), rows)

    def _write_standoff(
        self, draft: Path, documents: Iterable[Document], schema: Schema, facts: dict[str, Any]
    ) -> None:
        """Write a batch of a folder that grows, and add to `facts` what the next batch needs."""
        earlier = self.output.ledger().facts
        if self.format == BRAT:
            schema |= Schema(**earlier.get("schema", {}))  # the earlier batches must still open
            facts["schema"] = asdict(schema)
            for name, content in configuration_files(schema).items():
                if not (self.path / name).exists() or self.output.is_intact(name):  # or else it is the user's own
                    (draft / name).write_bytes(content.encode())
        notes = write_brat(draft, documents, schema, self._keeps_parts, is_shared_task=self.format == SHARED_TASK)
        facts[LEDGER_NOTES] = earlier.get(LEDGER_NOTES, {}) | notes
