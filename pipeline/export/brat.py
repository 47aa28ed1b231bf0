"""brat standoff: a `.txt` and an `.ann` for each document, or for a BioNLP shared task an `.a1` and an `.a2`."""

import logging
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import chain, count
from pathlib import Path

from pipeline.documents import ARGUMENT, RELATION, TRIGGER, Annotation, Document, clusters_of, free_ids
from pipeline.errors import IgiError
from pipeline.export.shared_task import Answers
from pipeline.formats.brat import VALUE_SEPARATOR, role_number
from pipeline.formats.prediction_notes import note_for
from pipeline.formats.standoff import escape_letter, escape_name
from pipeline.given import is_given
from pipeline.schema import Schema

log = logging.getLogger("igi")

CLUSTER_RELATION = "Equiv"
BINARY = ["true"]  # the values of an attribute that is either there or not
_UNSAFE = re.compile(r'[/\\:*?"<>|%\x00-\x1f]|^[.~]')
# A run of text with nothing in it that brat takes for the end of a line.
_FRAGMENT = re.compile(r"\S(?:[^\n\r\v\f\x1c-\x1e\x85\u2028\u2029]*\S)?")


def brat_stem(document: Document, keeps_parts: bool) -> str:
    """Return the stem of a document's files: its id, with what could leave the folder or hide the file as %XX.

    With `keeps_parts`, it starts with the folder of the document's part of the split, such as `dev/`.
    """
    stem = _UNSAFE.sub(lambda match: f"%{ord(match[0]):02X}", document.doc_id)
    if len(stem.encode()) > 250:
        raise IgiError(f"the document id {document.doc_id[:40]!r}... is too long to be a file name")
    return f"{document.part}/{stem}" if keeps_parts and document.part else stem


def write_brat(
    folder: Path, documents: Iterable[Document], schema: Schema, keeps_parts: bool, is_shared_task: bool
) -> dict[str, str]:
    """Write each document's `.txt` and `.ann`, or for a shared task its `.txt`, `.a1` and `.a2`.

    `keeps_parts` puts train, dev and test into subfolders. Return, by file stem, the "Predicted by igi" comments that
    the files have no place for.
    """
    roles, unwritten_notes = role_names(schema), {}
    for document in _as_answers(list(documents), schema, keeps_parts) if is_shared_task else documents:
        stem = brat_stem(document, keeps_parts)
        (folder / stem).parent.mkdir(exist_ok=True)
        with (folder / f"{stem}.txt").open("xb") as file:  # fails where the file system takes two ids for one name
            # Readers drop one byte-order mark, so a text that really starts with one needs two.
            file.write(document.text.encode("utf-8-sig" if document.text.startswith("\ufeff") else "utf-8"))
        ids = _ids(document)
        lines = list(_lines(document, ids, schema, roles))
        if (note := note_for(document)) and lines and not is_shared_task:
            first_span = lines[0].partition("\t")[0]
            lines.append(f"#1\tAnnotatorNotes {first_span}\t{note}")
        elif note:
            unwritten_notes[stem] = note
        lines += () if is_shared_task else _value_notes(document, ids)
        files = _for_shared_task(document, ids, lines) if is_shared_task else {".ann": lines}
        for suffix, file_lines in files.items():
            (folder / (stem + suffix)).write_bytes("".join(f"{line}\n" for line in file_lines).encode())
    return unwritten_notes


def _value_notes(document: Document, ids: dict[str | None, str]) -> Iterator[str]:
    """Yield a comment for each node with values, which brat shows under the pointer."""
    for number, row in enumerate((row for row in document.annotations if row.is_node and row.values), 2):
        yield f"#{number}\tValues {ids[row.id]}\t" + ", ".join(f"{name} {value}" for name, value in row.values.items())


def _as_answers(documents: list[Document], schema: Schema, may_be_gold: bool) -> Iterator[Document]:
    """Yield gold as it is, and of predictions only what a shared task's scorer takes.

    Unless `may_be_gold`, every document counts as a prediction.
    """

    def is_predicted(document: Document) -> bool:
        return document.is_model_labelled or not may_be_gold

    answers = Answers(list(filter(is_predicted, documents)), schema)
    yield from (answers.of(document) if is_predicted(document) else document for document in documents)
    for loss, number in (+answers.losses).items():
        log.warning("Left out of the shared task's answers, %s: %d", loss, number)


def _for_shared_task(document: Document, ids: dict[str | None, str], lines: list[str]) -> dict[str, list[str]]:
    """Divide the lines into `.a1` (given mentions) and `.a2`, where events' binary attributes are `M` lines."""
    given = {ids[row.id] for row in document.annotations if is_given(row, ("entities",)) and row.score is None}
    answers = [line for line in lines if line.partition("\t")[0] not in given]
    return {
        ".a1": [line for line in lines if line.partition("\t")[0] in given],
        ".a2": [re.sub(r"^A(?=\d+\t\S+ E\d+$)", "M", line) for line in answers],
    }


def _ids(document: Document) -> dict[str | None, str]:
    """Return each node's id in the file, by its own id. It keeps that one if brat allows it."""
    letters = {row.id: "E" if row.kind == TRIGGER else "T" for row in document.annotations if row.is_node}
    numbers = free_ids(letters)
    return {
        name: name if name and re.fullmatch(f"{letter}[0-9]{{1,18}}", name) else f"{letter}{next(numbers)}"
        for name, letter in letters.items()
    }


def role_names(schema: Schema) -> dict[str, str]:
    """Return each role's name in brat. `Site2` has its digit escaped if it could be read as a second `Site`."""
    names = {role: escape_name(role) for role in schema.roles}
    written = set(names.values())
    return {
        role: name[:-1] + escape_letter(name[-1]) if name[-1].isdigit() and role_stem(name) in written else name
        for role, name in names.items()
    }


def role_stem(name: str) -> str:
    """Return a role's name without the digits at its end."""
    return name.rstrip("0123456789")


def attribute_values(value: str) -> list[str]:
    """Split an attribute's joined value into its values, one for each `A` line."""
    values = value.split(VALUE_SEPARATOR)
    return values if all(values) and len(set(values)) == len(values) else [value] if value else []


def _lines(document: Document, ids: dict[str | None, str], schema: Schema, roles: dict[str, str]) -> Iterator[str]:
    nodes, relations = [row for row in document.annotations if row.is_node], document.of_kind(RELATION)
    arguments = _arguments(document, ids, roles)
    taken, numbers = set(ids.values()), free_ids(ids.values())
    triggers: dict[tuple[int, int, str], str] = {}  # events of one type on one span share their `T` line
    for row in nodes:
        label, span = escape_name(row.label), f"T{ids[row.id][1:]}"
        is_written = row.kind == TRIGGER and (row.start, row.end, label) in triggers
        if row.kind == TRIGGER and not is_written:
            span = triggers[row.start, row.end, label] = f"T{next(numbers)}" if span in taken else span
        if not is_written:
            pieces = list(_FRAGMENT.finditer(document.text, row.start, row.end))
            offsets = ";".join(f"{piece.start()} {piece.end()}" for piece in pieces)
            yield f"{span}\t{label} {offsets}\t{' '.join(piece[0] for piece in pieces)}"
        if row.kind == TRIGGER:
            yield f"{ids[row.id]}\t" + " ".join([f"{label}:{triggers[row.start, row.end, label]}", *arguments[row.id]])
    for number, arc in enumerate(relations, 1):
        yield f"R{number}\t{escape_name(arc.label)} Arg1:{ids[arc.parent_id]} Arg2:{ids[arc.filler_id]}"
    for members in clusters_of(nodes):
        yield f"*\t{CLUSTER_RELATION} {' '.join(ids[row.id] for row in members)}"
    owners = [(ids[row.id], row) for row in nodes] + [(f"R{number}", arc) for number, arc in enumerate(relations, 1)]
    attributes = (body for name, row in owners for body in _attributes(name, row, schema))
    yield from (f"A{number}\t{body}" for number, body in enumerate(attributes, 1))


def _arguments(document: Document, ids: dict[str | None, str], roles: dict[str, str]) -> dict[str | None, list[str]]:
    """Return each event's `Role:id` pairs.

    brat numbers a repeated role: `Theme`, `Theme2`. A number that was read is kept, since it pairs `Site2` with
    `Theme2`. A role that ends in a digit, such as `Arg0`, is just repeated.
    """
    arcs = document.of_kind(ARGUMENT)
    taken = {(arc.parent_id, arc.label, role_number(arc)) for arc in arcs if role_number(arc)}
    suffixes: dict[tuple[str | None, str], Iterator[str]] = defaultdict(lambda: chain([""], map(str, count(2))))
    arguments: dict[str | None, list[str]] = defaultdict(list)
    for arc in arcs:
        role, key = roles[arc.label], (arc.parent_id, arc.label)
        number = role_number(arc) or next(suffix for suffix in suffixes[key] if (*key, suffix) not in taken)
        arguments[arc.parent_id].append(f"{role}{'' if role[-1].isdigit() else number}:{ids[arc.filler_id]}")
    return arguments


def _attributes(target: str, row: Annotation, schema: Schema) -> Iterator[str]:
    for name, joined in row.attributes.items():
        for value in attribute_values(joined):
            is_binary = schema.attributes[name] == BINARY
            yield " ".join([escape_name(name), target] + ([] if is_binary else [escape_name(value)]))
