"""Texts to extract from: files, folders, tables and JSON. Documents are yielded one by one."""

import logging
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path
from typing import Any

from pipeline.corpora.adaptation import Adaptation
from pipeline.documents import MAX_DOCUMENT_CHARACTERS, Document
from pipeline.errors import IgiError, some
from pipeline.formats import ace, read_corpus, tac
from pipeline.formats.brat import ANNOTATION_SUFFIXES
from pipeline.formats.layout import absolute, distinct_ids
from pipeline.formats.rows import plain_name, read_delimited, read_workbook
from pipeline.given import as_input, missing_layers
from pipeline.runtime.files import UTF8, Record, read_json_records, read_text, suffix_of, uncompressed
from pipeline.runtime.folders import find_files, list_folder

log = logging.getLogger("igi")

_ID_COLUMNS = ("doc_id", "id")
_DELIMITED, _JSON, _WORKBOOKS = (".csv", ".tsv", ".tab"), (".jsonl", ".ndjson", ".json"), (".xlsx", ".xlsm")
_IN_FOLDERS = (".txt", ".text", ".md", ".sgm", ".csv", ".tsv", *_JSON, *_WORKBOOKS)
_ADVICE_BY_SUFFIXES = {
    "save its text as .txt": ".html .htm .xhtml .mhtml .xml .pdf .doc .docx .odt .rtf .pptx .epub .eml .msg .ipynb",
    "save it as .xlsx or .csv": ".xls .xlsb .ods .numbers .feather .pkl .pickle .db .sqlite",
    "save it as .csv, or for an annotation table add --format parquet": ".parquet",
    "unpack it, or for a corpus name its --format": ".zip .tar .tgz .7z .rar .zst",
    "name its .txt file, or add --format brat": " ".join(ANNOTATION_SUFFIXES),
    "igi reads only text": ".png .jpg .jpeg .gif .tif .tiff .mp3 .wav .mp4",
}
_NOT_TEXT = {suffix: advice for advice, suffixes in _ADVICE_BY_SUFFIXES.items() for suffix in suffixes.split()}


def _has_standoff(path: Path) -> bool:
    return path.is_file() and any(path.with_suffix(suffix).exists() for suffix in ANNOTATION_SUFFIXES)


@dataclass(frozen=True)
class TextSource:
    """Creating one reads nothing. `check` or the first iteration reads everything once."""

    paths: tuple[str, ...]
    format: str = ""  # of an annotated corpus, whose annotation is ignored but for what is given
    text_column: str = "text"
    id_column: str = ""
    encoding: str = UTF8
    not_input: frozenset[Path] = frozenset()  # igi's own files, resolved: a folder's search passes over them
    given: tuple[str, ...] = ()
    adaptation: Adaptation = field(default_factory=Adaptation)  # which may decide what is a trigger

    def check(self) -> None:
        """Find bad input before any work, and name what is skipped."""
        _, skipped = self._survey
        if skipped:
            log.warning(
                "Skipping %d that are hidden or hold no text that igi reads: %s", len(skipped), some(skipped, 20)
            )

        if not self.given and (ignored := self._files_of_given_spans()):
            log.warning("Not reading %s. To give the model the mentions in them, add --given entities.", some(ignored))

    def _files_of_given_spans(self) -> list[Path]:
        files, _ = self._listing
        return [
            found for path in files.values() if path.suffix == ".txt" and (found := path.with_suffix(".a1")).exists()
        ]

    def __iter__(self) -> Iterator[Document]:
        renamed, _ = self._survey
        for holder, document in self._read([]):
            yield replace(document, doc_id=renamed.get((document.doc_id, holder), document.doc_id))

    @cached_property
    def _survey(self) -> tuple[dict[tuple[str, Path], str], list[str]]:
        """The ids that must change to be distinct, and what is skipped."""
        skipped: list[str] = []
        found = [(document.doc_id, holder, document.origin) for holder, document in self._read(skipped)]
        if not found:
            hint = f" (folders are searched for {' '.join(_IN_FOLDERS)}; skipped: {some(skipped)})" if skipped else ""
            raise IgiError(f"{some(self.paths)}: no documents found{hint}")
        renamed = distinct_ids((doc_id, holder) for doc_id, holder, _ in found)
        origins: dict[str, str] = {}
        for doc_id, holder, origin in found:
            if (first := origins.setdefault(renamed.get((doc_id, holder), doc_id), origin)) != origin:
                raise IgiError(f"{origin}: duplicate document id {doc_id!r}, also in {first}")
        return renamed, skipped

    @cached_property
    def _corpus(self) -> list[Document]:
        format = self.format or "brat"
        if not self.format and not any(
            find_files(Path(path), *ANNOTATION_SUFFIXES) or _has_standoff(Path(path)) for path in self.paths
        ):
            raise IgiError(
                f"{some(self.paths)}: the model is to be given {' and '.join(self.given)}, and there are no brat files "
                "here to take them from. For annotations of another kind, name their --format."
            )
        documents = read_corpus(map(Path, self.paths), format, self.encoding, as_input=True).documents
        inputs = [as_input(document, self.given, self.adaptation) for document in documents]
        if missing := missing_layers(inputs, self.given):
            log.warning("The model is to be given %s, and %s has none.", " and ".join(missing), some(self.paths))
        return inputs

    def _read(self, skipped: list[str]) -> Iterator[tuple[Path, Document]]:
        """Each document, after the file or the sheet that holds it."""
        if self.given or self.format not in ("", "tac"):
            yield from ((Path(), document) for document in self._corpus)
            return
        files, passed_over = self._listing
        skipped += passed_over
        for holder, path in files.items():
            suffix, stem = suffix_of(path), uncompressed(path).stem
            if self.format == "tac":
                yield holder, tac.read_source(path, self.encoding)
            elif suffix in _NOT_TEXT:
                raise IgiError(f"{path}: a {suffix} file is not plain text: {_NOT_TEXT[suffix]}")
            elif suffix == ".sgm":
                yield holder, replace(ace.read_source(path, self.encoding), doc_id=stem)
            elif suffix in (*_DELIMITED, *_JSON, *_WORKBOOKS):
                for record in self._records(path, skipped):
                    default_id = "-".join(filter(None, (stem, record.sheet, str(record.number))))
                    place = holder.with_suffix("") / f"{record.sheet}{suffix}" if record.sheet else holder
                    yield place, self._from_record(record, default_id, path)
            else:
                text = read_text(path, self.encoding, at_most=MAX_DOCUMENT_CHARACTERS + 1)
                yield holder, Document(stem, text, origin=str(path), path=path)

    @cached_property
    def _listing(self) -> tuple[dict[Path, Path], list[str]]:
        """The files to read, by their absolute paths, and those that are skipped. Later additions are not seen."""
        chosen: dict[Path, Path] = {}
        skipped: list[str] = []
        for root in map(Path, self.paths):
            files, hidden = list_folder(root)
            skipped += map(str, hidden)
            for path in files:
                if path != root and path.resolve() in self.not_input:
                    continue
                if path == root or self._holds_text(path):
                    chosen[absolute(path)] = path
                elif path.suffix not in (*ANNOTATION_SUFFIXES, ".conf"):
                    skipped.append(str(path))
        return chosen, skipped

    def _holds_text(self, path: Path) -> bool:
        """For a file in a folder. JSON there is as often settings or metadata as text."""
        if suffix_of(path) != ".json" or self.format:
            return suffix_of(path) in ((".txt",) if self.format else _IN_FOLDERS)
        try:
            first = next(read_json_records(path, self.encoding), None)
        except IgiError:
            return False
        return first is not None and plain_name(self.text_column) in map(plain_name, first.fields)

    def _records(self, path: Path, skipped: list[str]) -> Iterable[Record]:
        if suffix_of(path) in _WORKBOOKS:
            return read_workbook(path, self.text_column, skipped)
        if suffix_of(path) in _DELIMITED:
            return read_delimited(path, self.text_column, self.encoding)
        return read_json_records(path, self.encoding)

    def _from_record(self, record: Record, default_id: str, path: Path) -> Document:
        place = record.place
        fields = {plain_name(name): value for name, value in record.fields.items()} | record.fields
        for option, name in (("--text-column", self.text_column), ("--id-column", self.id_column)):
            if name and name not in fields and plain_name(name) not in fields:
                raise IgiError(
                    f"{place}: no {name!r} among {some(record.fields, 12)}. Name the right one with {option}."
                )
        text = fields.get(self.text_column, fields.get(plain_name(self.text_column)))
        if not isinstance(text, str | None):
            raise IgiError(f"{place}: {self.text_column!r} is not text")
        names = (self.id_column, plain_name(self.id_column)) if self.id_column else _ID_COLUMNS
        id_name = next((name for name in names if name in fields), None)
        doc_id = default_id if id_name is None else fields[id_name]
        if doc_id is None or not str(doc_id).strip():
            raise IgiError(f"{place}: the document id is empty")
        used = {plain_name(self.text_column), plain_name(id_name or ""), ""}
        return Document(str(doc_id).strip(), text or "", metadata=_metadata(record, used), origin=place, path=path)


def _metadata(record: Record, used: set[str]) -> dict[str, Any]:
    """A row's other columns. Of igi's own JSON Lines, those are not its earlier results."""
    if record.fields.keys() >= {"doc_id", "events", "entities", "relations"}:
        return dict(record.fields.get("metadata") or {})
    return {name.strip(): value for name, value in record.fields.items() if plain_name(name) not in used}
