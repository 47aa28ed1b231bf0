"""Dividing a corpus into train, dev and test."""

import csv
from collections import defaultdict
from dataclasses import replace
from pathlib import Path

from pipeline.documents import Document, collapse, text_digest
from pipeline.errors import IgiError, some
from pipeline.runtime.files import digest, read_text

TRAIN, DEV, TEST = PARTS = ("train", "dev", "test")
Parts = dict[str, list[Document]]
FOLDS = 4
_FEW_DOCUMENTS, _FEW_CHARACTERS = 100, 600_000  # below both, a dev set would be unreliable, and costly to spare
_VERY_FEW_CHARACTERS = 60_000  # and below this, however many sentences they are cut into


def split_by_lists(documents: list[Document], folder: Path, required_parts: tuple[str, ...], encoding: str) -> Parts:
    """Split documents by a folder's lists of ids. An id may have a file suffix, or name all sections of a paper."""
    named: dict[str, list[Document]] = defaultdict(list)
    for document in documents:
        named["-".join(document.doc_id.split("-")[:2])].append(document)
    for suffix in (".txt", ".sgm", ".json", ""):
        named |= {document.doc_id + suffix: [document] for document in documents}
    part_of: dict[str, str] = {}
    for part, (path, ids) in _read_lists(folder, required_parts, encoding).items():
        if missing := [name for name in ids if name not in named]:
            raise IgiError(f"{path}: the corpus lacks {len(missing)} of the documents listed: {some(missing)}")
        if not ids and part in required_parts:
            raise IgiError(f"{path}: the list is empty")
        for document in (document for name in ids for document in named[name]):
            if part_of.setdefault(document.doc_id, part) != part:
                raise IgiError(f"{path}: {document.doc_id} is in both {part_of[document.doc_id]} and {part}")
    return {part: [document for document in documents if part_of.get(document.doc_id) == part] for part in PARTS}


def _read_lists(folder: Path, needed: tuple[str, ...], encoding: str) -> dict[str, tuple[Path, list[str]]]:
    if not folder.is_dir():
        raise IgiError(f"{folder}: no such folder of split lists")
    if (table := folder / "data_list.csv").exists():
        rows = [row for row in csv.reader(read_text(table, encoding).splitlines()) if len(row) > 1]
        return {part: (table, [row[1].strip().rsplit("/")[-1] for row in rows if row[0] == part]) for part in PARTS}
    lists = {}
    for part in PARTS:
        paths = [path for path in (folder / part, folder / f"{part}.txt") if path.is_file()]
        if len(paths) == 1:
            lines = map(str.strip, read_text(paths[0], encoding).splitlines())
            lists[part] = paths[0], [line for line in lines if line]
        elif paths or part in needed:
            raise IgiError(f"{folder}: expected one list named {part} or {part}.txt, and found {len(paths)}")
    if not lists:
        raise IgiError(f"{folder}: no list there is named {', '.join(PARTS)}")
    return lists


def fold_of(document: Document) -> int:
    """Return a document's cross-validation fold. Its text alone decides, so copies share one and it never moves."""
    return int(digest(document.cut_from or collapse(document.text)), 16) % FOLDS


def scorable_if_any(documents: list[Document]) -> list[Document]:
    """Return the documents that can be scored. If none has an annotation, return all: some must choose the epoch."""
    scorable = [document for document in documents if document.can_be_scored]
    return scorable if any(document.annotations for document in scorable) else documents


def _suits_folds(documents: list[Document]) -> bool:
    scorable = scorable_if_any(documents)
    characters = sum(len(document.text) for document in documents)
    is_small = characters < (_FEW_CHARACTERS if len(scorable) < _FEW_DOCUMENTS else _VERY_FEW_CHARACTERS)
    return is_small and len({fold_of(document) for document in scorable if document.annotations}) > 1


def own_split(documents: list[Document], parts: tuple[str, ...], dev_share: float, may_fold: bool = False) -> Parts:
    """Split documents by their `part`, and cut any missing part from train, in an order fixed by their ids.

    With `may_fold`, a small corpus gets no dev documents, which calls for cross-validation. Unedited predictions are
    not held out, unless there is nothing else.
    """
    split = {part: [document for document in documents if (document.part or TRAIN) == part] for part in parts}
    scorable = set(map(id, scorable_if_any([document for part in parts for document in split[part]])))
    only_to_train = [document for document in split[TRAIN] if id(document) not in scorable]
    split |= {part: [document for document in split[part] if id(document) in scorable] for part in parts[1:]}
    if may_fold and not split[DEV] and _suits_folds(split[TRAIN]):
        return {part: sorted(members, key=lambda document: document.doc_id) for part, members in split.items()}
    pool = [document for document in split[TRAIN] if id(document) in scorable]
    pool.sort(key=lambda document: digest(document.cut_from or document.doc_id))
    size = max(1, round(dev_share * len(pool)))
    for part in reversed(parts):
        if not split[part] and part != TRAIN:
            # A held-out part with nothing to find could not tell one model from another.
            annotated = [document for document in pool[:size] if document.annotations]
            pool.sort(key=lambda document: not annotated and not document.annotations)
            end = size
            while 0 < end < len(pool) and pool[end].cut_from and pool[end].cut_from == pool[end - 1].cut_from:
                end += 1
            split[part], pool = pool[:end], pool[end:]
    split[TRAIN] = pool + only_to_train
    if not all(split.values()):
        raise IgiError(f"too few documents ({len(documents)}) to make the parts {', '.join(parts)}")
    return {part: sorted(split[part], key=lambda document: document.doc_id) for part in parts}


def without_leaks(parts: Parts) -> Parts:
    """Leave unedited predictions, and copies of the texts of earlier parts, out of dev and test."""
    kept, seen = {TRAIN: parts[TRAIN]}, set(map(text_digest, parts[TRAIN]))
    for part in (part for part in (DEV, TEST) if part in parts):
        marked = [replace(document, was_trained_on=text_digest(document) in seen) for document in parts[part]]
        kept[part] = scorable_if_any(marked)
        seen |= set(map(text_digest, kept[part]))
    return kept
