"""Texts to extract from: files, folders, JSON Lines and CSV. Documents are yielded one by one."""

import csv
import logging
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

from pipeline.documents import MAX_DOCUMENT_CHARACTERS, Document
from pipeline.errors import IgiError, some
from pipeline.files import UTF8, codec, find_files, read_json_lines, read_text, reading
from pipeline.formats import ace, read_corpus, tac

log = logging.getLogger("igi")

_TABLES, _JSON_LINES = (".csv", ".tsv"), (".jsonl", ".ndjson", ".json")
_IN_FOLDERS = (".txt", ".text", ".md", ".sgm", ".jsonl", ".ndjson", *_TABLES)
_ANNOTATION_FILES = (".ann", ".a1", ".a2", ".rel", ".conf", ".xml", ".tab")
_ID_COLUMNS = ("doc_id", "id")
_ROWS_ABOVE_HEADER = 20


@dataclass(frozen=True)
class TextSource:
    paths: tuple[str, ...]
    format: str = ""  # of an annotated corpus, whose annotation is then ignored
    text_column: str = "text"
    id_column: str = ""
    encoding: str = UTF8
    not_input: tuple[Path, ...] = ()  # files and folders that the command itself writes

    def check(self) -> int:
        """Read everything once, so that bad input is found before any work. Returns the number of documents."""
        seen: set[str] = set()
        for document in self:
            if document.doc_id in seen:
                first = next(other.origin for other in self if other.doc_id == document.doc_id)
                raise IgiError(f"{document.origin}: duplicate document id {document.doc_id!r}, also in {first}")
            seen.add(document.doc_id)
        folders = [Path(path) for path in self.paths if Path(path).is_dir() and not self.format]
        others = [path.name for folder in folders for path in self._below(folder, ())]
        if skipped := [name for name in others if not name.lower().endswith(_IN_FOLDERS + _ANNOTATION_FILES)]:
            log.warning("Skipping %d files of other kinds: %s", len(skipped), some(skipped))
        if not seen:
            hint = f" (folders are searched for {' '.join(_IN_FOLDERS)})" if folders else ""
            raise IgiError(f"{some(self.paths)}: no documents found{hint}")
        return len(seen)

    def files(self) -> Iterator[Path]:
        for root in map(Path, self.paths):
            yield from (
                [root] if root.is_file() else self._below(root, (".txt",) if self.format == "tac" else _IN_FOLDERS)
            )

    def _below(self, folder: Path, suffixes: tuple[str, ...]) -> list[Path]:
        ours = [path for path in map(Path.resolve, self.not_input) if not folder.resolve().is_relative_to(path)]
        found = find_files(folder, *suffixes)
        if ours := [
            folder / path.relative_to(folder.resolve()) for path in ours if path.is_relative_to(folder.resolve())
        ]:
            return [path for path in found if not any(map(path.is_relative_to, ours))]
        return found

    def __iter__(self) -> Iterator[Document]:
        if self.format not in ("", "tac"):
            for document in read_corpus(map(Path, self.paths), self.format, self.encoding).documents:
                document.annotations = []
                yield document
            return
        for path in self.files():
            suffix = path.suffix.lower()
            if self.format == "tac":
                yield tac.read_source(path, self.encoding)
            elif suffix == ".sgm":
                yield ace.read_source(path, self.encoding)
            elif suffix in _JSON_LINES or suffix in _TABLES:
                records = self._rows(path) if suffix in _TABLES else read_json_lines(path, self.encoding)
                for number, (place, record) in enumerate(records, 1):
                    yield self._from_record(place, record, f"{path.stem}-{number}")
            else:
                yield Document(path.stem, read_text(path, self.encoding), origin=str(path))

    def _from_record(self, place: str, record: dict, default_id: str) -> Document:
        fields = {_plain(name): value for name, value in record.items()} | record
        for option, name in (("--text-column", self.text_column), ("--id-column", self.id_column)):
            if name and name not in fields and _plain(name) not in fields:
                raise IgiError(f"{place}: no {name!r} among {some(record, 12)}. Name the right one with {option}.")
        text = fields.get(self.text_column, fields.get(_plain(self.text_column)))
        if not isinstance(text, str | None):
            raise IgiError(f"{place}: {self.text_column!r} is not text")
        names = (self.id_column, _plain(self.id_column)) if self.id_column else _ID_COLUMNS
        doc_id = next((fields[name] for name in names if name in fields), default_id)
        if doc_id is None or not str(doc_id).strip():
            raise IgiError(f"{place}: the document id is empty")
        return Document(str(doc_id).strip(), text or "", origin=place)

    def _rows(self, path: Path) -> Iterator[tuple[str, dict]]:
        csv.field_size_limit(2 * MAX_DOCUMENT_CHARACTERS)
        with reading(path, self.encoding), path.open(encoding=codec(self.encoding), newline="") as file:
            top = list(islice(file, _ROWS_ABOVE_HEADER))
            skipped, delimiter, header = self._header(path, top)
            file.seek(0)
            rows = csv.reader(islice(file, skipped, None), delimiter=delimiter, strict=True)
            line = skipped + 1
            try:
                for row in rows:
                    place, line = f"{path}, line {line}", skipped + rows.line_num + 1
                    if not any(cell.strip() for cell in row) or row == header:
                        continue
                    if any(row[len(header) :]) or len(row) < len([name for name in header if name.strip()]):
                        raise IgiError(
                            f"{place}: {len(row)} cells under a header of {len(header)}. "
                            f"A text that holds {delimiter!r} or a line break must be in quotes."
                        )
                    yield place, dict(zip(header, row))
            except csv.Error as error:
                raise IgiError(f"{path}, line {line}: broken CSV ({error}); check its quotes") from error

    def _header(self, path: Path, lines: list[str]) -> tuple[int, str, list[str]]:
        """The header is the first line that names the text column, and it shows the delimiter."""
        wanted = _plain(self.text_column)
        for number, line in enumerate(lines, 1):
            for delimiter in "\t,;|" if path.suffix.lower() == ".tsv" else ",;\t|":
                header = next(csv.reader([line], delimiter=delimiter), [])
                if (count := list(map(_plain, header)).count(wanted)) > 1:
                    raise IgiError(f"{path}, line {number}: {count} columns are named {self.text_column!r}")
                if count:
                    return number, delimiter, header
        first = next((line.strip()[:100] for line in lines if line.strip()), "")
        raise IgiError(f"{path}: no column {self.text_column!r} in {first!r}. Name the right one with --text-column.")


def _plain(name: str) -> str:
    return name.strip().casefold()
