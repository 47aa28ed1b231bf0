"""Readers of annotated corpora. Each turns a file or a folder into a `Corpus`."""

from collections.abc import Callable, Iterable
from pathlib import Path

from pipeline.documents import Corpus, Document
from pipeline.errors import IgiError, unknown
from pipeline.files import UTF8
from pipeline.formats import ace, brat, casie, jsonl, m2e2, tac

READERS: dict[str, Callable[[Path, str], Corpus]] = {
    "ace": ace.read,
    "tac": tac.read,
    "brat": brat.read,
    "casie": casie.read,
    "jsonl": jsonl.read,
    "m2e2": m2e2.read,
}


def read_corpus(paths: Iterable[Path], format: str, encoding: str = UTF8) -> Corpus:
    if format not in READERS:
        raise unknown("format", format, READERS)
    corpus = Corpus()
    for path in paths:
        found = READERS[format](path, encoding)
        if not found.documents:
            raise IgiError(f"{path}: no annotated documents in {format} format")
        corpus.documents += found.documents
        corpus.notes += found.notes
    seen: dict[str, Document] = {}
    for document in corpus.documents:
        if (first := seen.setdefault(document.doc_id, document)) is not document:
            raise IgiError(f"{document.origin}: duplicate document id {document.doc_id!r}, also in {first.origin}")
    corpus.documents.sort(key=lambda document: document.doc_id)
    return corpus
