"""brat standoff: a `.txt` and an `.ann` for each document."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from pathlib import Path

from pipeline.documents import ARGUMENT, RELATION, TRIGGER, Document
from pipeline.errors import IgiError
from pipeline.export.writers import Columns

_UNSAFE = re.compile(r'[/\\:*?"<>|%\x00-\x1f]|^\.')


def file_stem(doc_id: str) -> str:
    """The id, with whatever could leave the folder or hide the file written as %XX."""
    stem = _UNSAFE.sub(lambda match: f"%{ord(match[0]):02X}", doc_id)
    if len(stem.encode()) > 250:
        raise IgiError(f"the document id {doc_id[:40]!r}... is too long to be a file name")
    return stem


def write_brat(folder: Path, documents: Iterable[Document], columns: Columns) -> None:
    for document in documents:
        stem = file_stem(document.doc_id)
        with (folder / f"{stem}.txt").open("xb") as file:  # fails where the file system takes two ids for one name
            file.write(document.text.encode())
        (folder / f"{stem}.ann").write_bytes("".join(f"{line}\n" for line in _lines(document)).encode())


def _name(label: str) -> str:
    return "_".join(label.split())


def _lines(document: Document) -> Iterator[str]:
    nodes = [row for row in document.annotations if row.is_node]
    ids = {row.id: f"{'E' if row.kind == TRIGGER else 'T'}{number}" for number, row in enumerate(nodes, 1)}
    arguments: dict[str | None, list[str]] = {row.id: [] for row in nodes}
    fillers: Counter[tuple[str | None, str]] = Counter()
    for arc in document.of_kind(ARGUMENT):
        fillers[arc.parent_id, arc.label] += 1
        repeat = fillers[arc.parent_id, arc.label]
        arguments[arc.parent_id].append(f"{_name(arc.label)}{repeat if repeat > 1 else ''}:{ids[arc.filler_id]}")
    for number, row in enumerate(nodes, 1):
        # A brat annotation has one line, so a span across a line break is written as fragments.
        pieces = list(re.compile(r"\S(?:[^\r\n]*\S)?").finditer(document.text, row.start, row.end))
        offsets = ";".join(f"{piece.start()} {piece.end()}" for piece in pieces)
        yield f"T{number}\t{_name(row.label)} {offsets}\t{' '.join(piece[0] for piece in pieces)}"
        if row.kind == TRIGGER:
            yield f"E{number}\t" + " ".join([f"{_name(row.label)}:T{number}", *arguments[row.id]])
    for number, arc in enumerate(document.of_kind(RELATION), 1):
        yield f"R{number}\t{_name(arc.label)} Arg1:{ids[arc.parent_id]} Arg2:{ids[arc.filler_id]}"
    attributes = [(row.id, *attribute) for row in nodes for attribute in row.attributes.items()]
    for number, (node_id, name, value) in enumerate(attributes, 1):
        yield f"A{number}\t{_name(name)} {ids[node_id]}" + ("" if value == "true" else f" {value}")
