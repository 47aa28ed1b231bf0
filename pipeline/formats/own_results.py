"""Recognising igi's own results in a folder of texts, where reading them would double every event."""

from collections.abc import Iterable
from enum import Enum, auto
from pathlib import Path
from typing import Any

from pipeline.errors import IgiError
from pipeline.export.flat import is_flat_header
from pipeline.export.tools import configuration_names
from pipeline.formats.pages import HTML, MAX_MARKUP_BYTES
from pipeline.formats.rows import DELIMITED, WORKBOOKS, first_rows
from pipeline.formats.tools import TOOLS
from pipeline.formats.tools.items import EVENT_TYPES
from pipeline.runtime.files import JSON, file_digest, read_bytes, read_json_records, suffix_of
from pipeline.runtime.outputs import CONVERSION, Output, ledgers_of_files

_OWN_PAGE = b'<div id="text"></div>', b'<script id="data" type="application/json">'  # in each report and viewer
_LABEL_FIELDS = {"text", "background_color", "text_color"}  # of the label files that are written for doccano


class Written(Enum):
    """The kind of output that a file of igi's is."""

    RESULT = auto()  # never input
    CORPUS = auto()  # input only where the folder holds nothing else


def is_own_record(fields: dict[str, Any]) -> bool:
    """Tell whether a JSON object is a document in igi's own JSON Lines format."""
    return fields.keys() >= {"doc_id", "events", "entities", "relations"}


def written_by_igi(root: Path, files: Iterable[Path]) -> dict[Path, Written]:
    """Return those files below a folder that igi wrote, going by their ledgers or else by their content."""
    searched = set(files)
    folders = {path.parent for path in searched}
    kinds = {
        folder: {checksum: ledger.kind for ledger in ledgers_of_files(folder) for checksum in ledger.checksums}
        for folder in folders
    }
    written: dict[Path, Written] = {}
    for path in searched:
        kind = kinds[path.parent].get(file_digest(path)) if kinds[path.parent] else None
        if what := _by_content(path) if kind is None else _by_kind(kind):
            written[path] = what
    tools = TOOLS.values()
    labels = (path.with_name(name) for path in written for tool in tools for name in configuration_names(path, tool))
    written |= dict.fromkeys(searched.intersection(labels), Written.RESULT)
    below_root = {above for folder in folders for above in (folder, *folder.parents) if above.is_relative_to(root)}
    for output in (Output(folder, "") for folder in below_root):
        what = _by_kind(output.ledger().kind)
        if output.path != root:
            written |= dict.fromkeys(searched.intersection(output.intact_files()), what)
        elif what is Written.RESULT:  # the user has named this very output, but it may lie among its own sources
            written |= dict.fromkeys(searched.intersection(output.intact_files()), Written.CORPUS)
    return written


def _by_kind(kind: str) -> Written:
    return Written.CORPUS if kind.startswith(CONVERSION) else Written.RESULT


def _by_content(path: Path) -> Written | None:
    """Recognise a result that was copied, moved or saved again."""
    try:
        if suffix_of(path) in HTML:
            page = read_bytes(path, MAX_MARKUP_BYTES)
            return Written.RESULT if all(mark in page for mark in _OWN_PAGE) else None
        if suffix_of(path) in JSON:
            return _by_records(path)
        if suffix_of(path) in (*DELIMITED, *WORKBOOKS, ".txt") and any(map(is_flat_header, first_rows(path))):
            return Written.RESULT
    except IgiError:  # the file's own reader will say what is wrong with it
        pass
    return None


def _by_records(path: Path) -> Written | None:
    what = None
    for record in read_json_records(path):
        fields = record.fields
        holders = (fields, fields.get("data"), fields.get("meta"))  # where each annotation tool has its metadata
        if fields.keys() == _LABEL_FIELDS or any(isinstance(held, dict) and EVENT_TYPES in held for held in holders):
            return Written.RESULT
        if not is_own_record(fields):
            return None
        if _has_predictions(fields):
            return Written.RESULT
        what = Written.CORPUS
    return what


def _has_predictions(fields: dict[str, Any]) -> bool:
    """Tell whether a record holds igi's predictions. Earlier releases marked those by their scores alone."""
    if isinstance(layout := fields.get("layout"), dict) and "predictions" in layout:
        return True
    lists = (fields[name] for name in ("events", "entities") if isinstance(fields[name], list))
    return any(isinstance(row, dict) and row.get("score") is not None for rows in lists for row in rows)
