"""The annotation table as a corpus: `NAME.parquet`, with `NAME.texts.parquet` beside it."""

from pathlib import Path

from pipeline.documents import Corpus, Document
from pipeline.errors import IgiError
from pipeline.runtime.folders import find_files
from pipeline.tables import TEXTS_SUFFIX, read_documents


def read(root: Path, encoding: str) -> Corpus:
    """Read an annotation table, or all those in a folder, with their texts."""
    corpus = Corpus()
    for path in find_files(root, ".parquet"):
        if not path.name.endswith(TEXTS_SUFFIX):
            corpus.documents += [_linked(document, path) for document in read_documents(path)]
    return corpus


def _linked(document: Document, path: Path) -> Document:
    """Return the document with the ids filled in that a table with only the fixed columns lacks, going by spans."""
    document.origin = f"{path}, {document.doc_id}"
    nodes = [row for row in document.annotations if row.is_node]
    for number, node in enumerate(nodes):
        node.id = node.id or f"row-{number}"
    ids = {node.id for node in nodes}
    parents = {(node.start, node.end, node.label): node.id for node in reversed(nodes)}
    fillers = {(node.start, node.end, node.kind): node.id for node in reversed(nodes)}
    for arc in (row for row in document.annotations if not row.is_node):
        parent = (arc.parent_start or 0, arc.parent_end or 0, arc.parent_label or "")
        arc.parent_id = arc.parent_id or parents.get(parent)
        arc.filler_id = arc.filler_id or fillers.get((arc.start, arc.end, arc.filler_kind or ""))
        if not {arc.parent_id, arc.filler_id} <= ids:
            cause = f"an end of the {arc.kind} at {arc.start}:{arc.end} has no row of its own"
            raise IgiError(f"{document.origin}: {cause}")
    return document
