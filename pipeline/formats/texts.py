"""Texts to extract from: files, folders, tables, JSON and pages. Documents are yielded one by one."""

import logging
import math
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple

from pipeline.carried import refuse_surrogates, with_times
from pipeline.corpora.adaptation import Adaptation
from pipeline.documents import MAX_DOCUMENT_CHARACTERS, Document
from pipeline.errors import IgiError, some
from pipeline.formats import ace, read_corpus, rows, tac
from pipeline.formats.brat import ANNOTATION_SUFFIXES
from pipeline.formats.json_texts import has_column, read_json_texts
from pipeline.formats.layout import absolute, distinct_ids
from pipeline.formats.own_results import Written, is_own_record, written_by_igi
from pipeline.formats.pages import HTML, PAGES, NoTextError, Page, read_page, with_headline
from pipeline.formats.rows import DELIMITED, WORKBOOKS, column_named, distinct_names
from pipeline.given import as_input, missing_kinds
from pipeline.runtime.files import JSON, UTF8, Record, read_text, suffix_of, uncompressed
from pipeline.runtime.folders import find_files, list_folder
from pipeline.values.publication import Dating

log = logging.getLogger("igi")

ID_COLUMNS = ("doc_id", "id")
_IN_FOLDERS = (".txt", ".text", ".md", ".sgm", ".csv", ".tsv", *JSON, *WORKBOOKS, *PAGES)
_ADVICE_BY_SUFFIXES = {
    "save it as .txt, .html, .docx or .pdf": ".mhtml .xml .doc .odt .rtf .pptx .epub .eml .msg .ipynb",
    "save it as .xlsx or .csv": ".xls .xlsb .ods .numbers .feather .pkl .pickle .db .sqlite",
    "save it as .csv, or for an annotation table add --format parquet": ".parquet",
    "unpack it, or for a corpus name its --format": ".zip .tar .tgz .7z .rar .zst",
    "name its .txt file, or add --format brat": " ".join(ANNOTATION_SUFFIXES),
    "igi reads only text": ".png .jpg .jpeg .gif .tif .tiff .mp3 .wav .mp4",
}
_NOT_TEXT = {suffix: advice for advice, suffixes in _ADVICE_BY_SUFFIXES.items() for suffix in suffixes.split()}


def _has_standoff(path: Path) -> bool:
    return path.is_file() and any(path.with_suffix(suffix).exists() for suffix in ANNOTATION_SUFFIXES)


def _is_duplicate_page(path: Path) -> bool:
    """Tell whether a page's text lies beside it as `.txt`, or the page is a frame that a browser saved with another."""
    stem = path.parent.name.removesuffix("_files")
    is_frame = stem != path.parent.name and any(path.parent.with_name(stem + suffix).exists() for suffix in HTML)
    return is_frame or path.with_suffix(".txt").exists()


class _Listing(NamedTuple):
    files: dict[Path, Path]  # to read, by their absolute paths
    skipped: list[str]
    own_results: list[Path]


class _Survey(NamedTuple):
    renamed: dict[tuple[str, Path], str]  # the ids that must change to be distinct
    skipped: list[str]
    dated: Callable[[Document], Document]


@dataclass(frozen=True)
class TextSource:
    """The documents in the paths that the user named. `check` or the first iteration reads everything once."""

    paths: tuple[str, ...]
    format: str = ""  # of an annotated corpus, whose annotation is ignored but for what is given
    text_column: str = "text"
    id_column: str = ""
    title_column: str = ""
    encoding: str = UTF8
    not_input: frozenset[Path] = frozenset()  # igi's own files, resolved: a folder's search passes over them
    given: tuple[str, ...] = ()
    adaptation: Adaptation = field(default_factory=Adaptation)  # which may decide what is a trigger
    dating: Dating = field(default_factory=Dating)

    def check(self) -> None:
        """Find bad input before any work, and name what is skipped."""
        skipped = self._survey.skipped
        if results := self._listing.own_results:
            log.warning("Skipping %d that igi wrote itself. To read one, name it: %s", len(results), some(results, 20))
        if skipped:
            names = some(skipped, 20)
            log.warning("Skipping %d that are hidden or hold no text that igi reads: %s", len(skipped), names)
        texts = () if self.given else (path for path in self._listing.files.values() if path.suffix == ".txt")
        if ignored := [path.with_suffix(".a1") for path in texts if path.with_suffix(".a1").exists()]:
            log.warning("Not reading %s. To give the model the mentions in them, add --given entities.", some(ignored))

    def __iter__(self) -> Iterator[Document]:
        renamed, _, dated = self._survey
        for holder, document in self._read([]):
            yield replace(dated(document), doc_id=renamed.get((document.doc_id, holder), document.doc_id))

    @cached_property
    def _survey(self) -> _Survey:
        skipped: list[str] = []
        entries: list[tuple[str, Path, str]] = []

        def documents() -> Iterator[Document]:
            for holder, document in self._read(skipped):
                entries.append((document.doc_id, holder, document.origin))
                yield document

        dated = self.dating.survey(documents())
        if not entries:
            hint = f" (folders are searched for {' '.join(_IN_FOLDERS)}; skipped: {some(skipped)})" if skipped else ""
            if results := self._listing.own_results:
                hint += f". To read what igi wrote itself, name it: {some(results)}"
            raise IgiError(f"{some(self.paths)}: no documents found{hint}")
        renamed = distinct_ids((doc_id, holder) for doc_id, holder, _ in entries)
        origins: dict[str, str] = {}
        for doc_id, holder, origin in entries:
            if (first := origins.setdefault(renamed.get((doc_id, holder), doc_id), origin)) != origin:
                raise IgiError(f"{origin}: duplicate document id {doc_id!r}, also in {first}")
        return _Survey(renamed, skipped, dated)

    @property
    def _is_corpus(self) -> bool:
        return bool(self.given) or self.format not in ("", "tac")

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
        results = set(map(absolute, self._listing.own_results))
        corpus = read_corpus(map(Path, self.paths), format, self.encoding, as_input=True, passed_over=results)
        inputs = [as_input(document, self.given, self.adaptation) for document in corpus.documents]
        if missing := missing_kinds(inputs, self.given):
            log.warning("The model is to be given %s, and %s has none.", " and ".join(missing), some(self.paths))
        return inputs

    def _read(self, skipped: list[str]) -> Iterator[tuple[Path, Document]]:
        """Yield each document after the path of its file or sheet, and add what is skipped to `skipped`."""
        if self._is_corpus:
            yield from ((Path(), document) for document in self._corpus)
            return
        files, passed_over, _ = self._listing
        skipped += passed_over
        for holder, path in files.items():
            suffix, stem = suffix_of(path), uncompressed(path).stem
            if self.format == "tac":
                yield holder, tac.read_source(path, self.encoding)
            elif suffix in _NOT_TEXT:
                raise IgiError(f"{path}: a {suffix} file is not plain text: {_NOT_TEXT[suffix]}")
            elif suffix == ".sgm":
                yield holder, replace(ace.read_source(path, self.encoding), doc_id=stem)
            elif suffix in PAGES:
                if page := self._page(path):
                    yield holder, Document(stem, page.text, metadata=page.metadata, origin=str(path), path=path)
                else:
                    skipped.append(str(path))
            elif self._is_table(path):
                for record in self._records(path, skipped):
                    default_id = "-".join(filter(None, (stem, record.sheet, str(record.number))))
                    place = holder.with_suffix("") / f"{record.sheet}{suffix}" if record.sheet else holder
                    document = record_document(record, default_id, self.text_column, self.id_column, self.title_column)
                    document.path = path
                    yield place, document
            else:
                text = read_text(path, self.encoding, at_most=MAX_DOCUMENT_CHARACTERS + 1)
                yield holder, Document(stem, text, origin=str(path), path=path)

    def _page(self, path: Path) -> Page | None:
        """Return a page's text, which is slow to extract and so is kept. None if a folder's page has none."""
        if path not in self._pages:
            try:
                self._pages[path] = read_page(path, self.encoding)
            except NoTextError:
                if path in map(Path, self.paths) or len(self._listing.files) == 1:
                    raise
                self._pages[path] = None
        return self._pages[path]

    @cached_property
    def _pages(self) -> dict[Path, Page | None]:
        return {}

    @cached_property
    def _listing(self) -> _Listing:
        """The files to read and those that are skipped. Later additions are not seen."""
        listing = _Listing({}, [], [])
        for root in map(Path, self.paths):
            if not root.is_dir():
                listing.files.update({absolute(path): path for path in find_files(root)})
                continue
            files, hidden = list_folder(root)
            listing.skipped.extend(map(str, hidden))
            results = self._own_results(root, files)
            for path in files:
                if path in results:
                    listing.own_results.append(path)
                elif path.resolve() in self.not_input:
                    continue
                elif self._holds_text(path):
                    listing.files[absolute(path)] = path
                elif path.suffix not in (*ANNOTATION_SUFFIXES, ".conf"):
                    listing.skipped.append(str(path))
        unnamed = [path for path in listing.own_results if absolute(path) not in listing.files]
        return listing._replace(own_results=unnamed)

    def _own_results(self, root: Path, files: list[Path]) -> set[Path]:
        """Return the files of a folder that are not read because igi wrote them."""
        written = written_by_igi(root, (path for path in files if suffix_of(path) in _IN_FOLDERS))
        if self._is_corpus:  # predictions are a corpus too, unless they lie below the one that they were made from
            below = {path for path, what in written.items() if what is Written.RESULT and path.parent != root}
            return below if any(suffix_of(path) in _IN_FOLDERS and path not in below for path in files) else set()
        others = (path for path in files if path not in written and path.resolve() not in self.not_input)
        if any(map(self._holds_text, others)):
            return set(written)
        return {path for path, what in written.items() if what is Written.RESULT}

    def _is_table(self, path: Path) -> bool:
        if suffix_of(path) == ".txt":
            return rows.is_tab_delimited(path, self.text_column, self.encoding)
        return suffix_of(path) in (*DELIMITED, *JSON, *WORKBOOKS)

    def _holds_text(self, path: Path) -> bool:
        """Tell whether a folder's file is to be read. A `.json` needs the text column, since many hold settings."""
        if suffix_of(path) in PAGES and not self.format:
            return not _is_duplicate_page(path)
        if suffix_of(path) != ".json" or self.format:
            return suffix_of(path) in ((".txt",) if self.format else _IN_FOLDERS)
        try:
            first = next(read_json_texts(path, self.text_column, self.encoding), None)
        except IgiError:
            return False
        return first is not None and has_column(first.fields, self.text_column)

    def _records(self, path: Path, skipped: list[str]) -> Iterable[Record]:
        if suffix_of(path) in WORKBOOKS:
            records = rows.read_workbook(path, self.text_column, skipped)
            return (with_text_as_text(record, self.text_column) for record in records)
        if suffix_of(path) in JSON:
            return read_json_texts(path, self.text_column, self.encoding)
        return rows.read_delimited(path, self.text_column, self.encoding)


def with_text_as_text(record: Record, text_column: str) -> Record:
    """Return a spreadsheet's row, in which a text such as `2024` may have been taken for a number or a date."""
    name = column_named(record.fields, text_column)
    if name is None or record.fields[name] is None:
        return record
    return record._replace(fields=record.fields | {name: str(record.fields[name])})


def record_document(
    record: Record, default_id: object, text_column: str = "text", id_column: str = "", title_column: str = ""
) -> Document:
    """Return the document in a table's row or a JSON object, with the other columns as its metadata."""
    place, fields = record.place, record.fields
    for option, name in (("--text-column", text_column), ("--id-column", id_column), ("--title-column", title_column)):
        if name and column_named(fields, name) is None:
            raise IgiError(f"{place}: no {name!r} among {some(fields, 12)}. Name the right one with {option}.")
    text_name = column_named(fields, text_column) or ""
    text = "" if _is_missing(fields[text_name]) else fields[text_name]
    if not isinstance(text, str):
        raise IgiError(f"{place}: {text_column!r} is not text")
    if title_column and not _is_missing(title := fields[column_named(fields, title_column) or ""]):
        if isinstance(title, list | dict):
            raise IgiError(f"{place}: {title_column!r} is not text")
        text = with_headline(text, str(title))
    id_names = (column_named(fields, name) for name in ((id_column,) if id_column else ID_COLUMNS))
    id_name = next(filter(None, id_names), None)
    key = default_id if id_name is None else fields[id_name]
    if _is_missing(key) or not str(key).strip():
        raise IgiError(f"{place}: the document id is empty")
    metadata = _metadata(record, {text_name, id_name})
    refuse_surrogates(metadata, place)
    return Document(str(key).strip(), text, metadata=metadata, origin=place, key=key)


def _is_missing(value: object) -> bool:
    return value is None or (isinstance(value, float) and math.isnan(value))


def _metadata(record: Record, used: set[str | None]) -> dict[str, Any]:
    """Return a row's other columns. Of igi's own JSON Lines, those are not its earlier results."""
    fields = record.fields
    if is_own_record(fields):
        return with_times(fields.get("metadata") or {}, (fields.get("layout") or {}).get("time_types", {}))
    others = {name: value for name, value in fields.items() if name not in used and name.strip()}
    return dict(zip(distinct_names(others), others.values()))
