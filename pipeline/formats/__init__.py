"""Readers of annotated corpora. Each turns files and folders into one `Corpus`."""

from collections.abc import Callable, Container, Iterable
from functools import partial
from itertools import pairwise
from pathlib import Path
from tempfile import TemporaryDirectory

from pipeline.documents import Corpus, Document
from pipeline.errors import IgiError, some, unknown
from pipeline.formats import ace, brat, casie, conll, jsonl, m2e2, news, parquet, phee, rams, tac
from pipeline.formats.layout import Place, absolute, distinct_ids, parts_of
from pipeline.formats.tools import TOOLS
from pipeline.formats.tools.reading import read_tool
from pipeline.runtime.archives import as_folder
from pipeline.runtime.files import UTF8

_HELD_OUT = ("", "train", "dev", "test")  # where a file and its folder disagree on the part, the later one holds
Reader = Callable[[list[Path], str], Corpus]  # from the paths and their encoding


def _path_by_path(read: Callable[[Path, str], Corpus]) -> Reader:
    def read_all(roots: list[Path], encoding: str) -> Corpus:
        corpus = Corpus()
        for root in roots:
            of_root = read(root, encoding)
            if not of_root.documents:
                raise IgiError(f"{root}: no annotated documents in this format")
            corpus.documents += of_root.documents
            corpus.notes += of_root.notes
        return corpus

    return read_all


READERS: dict[str, Reader] = {
    "ace": _path_by_path(ace.read),
    "tac": _path_by_path(tac.read),
    "brat": brat.read,
    "casie": _path_by_path(casie.read),
    "conll": _path_by_path(conll.read),
    "jsonl": _path_by_path(jsonl.read),
    "m2e2": _path_by_path(m2e2.read),
    "news": _path_by_path(news.read),
    "phee": _path_by_path(phee.read),
    "rams": _path_by_path(rams.read),
    "parquet": _path_by_path(parquet.read),
    **{name: partial(read_tool, name) for name in TOOLS},
    "doccano-approved": partial(read_tool, "doccano", is_approved=True),
}
_INPUT_READERS = READERS | {"brat": partial(brat.read, skip_unannotated=False)}
_INPUT_READERS |= {name: partial(read_tool, name, skip_unannotated=False) for name in TOOLS}


def read_corpus(
    paths: Iterable[Path],
    format: str,
    encoding: str = UTF8,
    locate: Callable[[Path], Path] | None = None,
    as_input: bool = False,
    passed_over: Container[Path] = (),
) -> Corpus:
    """Read files, folders and archives into a corpus sorted by id, with each document's part where names give it.

    `locate` finds the folder to read for each path. By default, archives are unpacked into a temporary one. A corpus
    that is read `as_input` to a model keeps the texts that have no answers. The documents of the files that are
    `passed_over`, named by their absolute paths, are left out.
    """
    if format not in READERS:
        raise unknown("format", format, READERS)
    paths = list(paths)
    with TemporaryDirectory() as scratch:
        roots = [locate(path) if locate else as_folder(path, Path(scratch)) for path in paths]
        corpus = (_INPUT_READERS if as_input else READERS)[format](list(dict.fromkeys(roots)), encoding)
    corpus.documents = [doc for doc in corpus.documents if absolute(doc.path or Path()) not in passed_over]
    if not corpus.documents:
        raise IgiError(f"{some(paths)}: no annotated documents in {format} format")
    sources = {absolute(root): absolute(path) for root, path in zip(roots, paths)}
    documents = _without_repeats(corpus.documents)
    places = [_place(document, sources) for document in documents]
    renamed = distinct_ids((place.doc_id, place.path) for place in places)
    for document, place, part in zip(documents, places, parts_of(places)):
        document.doc_id = renamed.get((place.doc_id, place.path), place.doc_id)
        document.part = max(part, document.part, key=_HELD_OUT.index)
        if place.source.is_file() and place.source in place.path.parents:
            document.path = place.source  # an archive is the file that the user has
    corpus.notes["documents whose id gained its folder or file, to tell it from another"] = len(renamed)
    corpus.documents = sorted(documents, key=lambda document: document.doc_id)
    for first, second in pairwise(corpus.documents):
        if first.doc_id == second.doc_id:
            raise _duplicate(first, second)
    corpus.notes = +corpus.notes  # without the counts of zero
    return corpus


def _place(document: Document, sources: dict[Path, Path]) -> Place:
    path = absolute(document.path or Path())
    root = next((above for above in (path, *path.parents) if above in sources), None)
    if root is None:  # the user named its annotation file
        return Place(document.doc_id, path, path)
    return Place(document.doc_id, sources[root] / path.relative_to(root), sources[root])


def _without_repeats(documents: list[Document]) -> list[Document]:
    """Drop the repeats of a file that was named twice. Refuse a copy in another file: it might leak into test."""
    seen: dict[tuple[str, str], Document] = {}
    for document in documents:
        first = seen.setdefault((document.doc_id, document.text), document)
        if absolute(first.path or Path()) != absolute(document.path or Path()):
            raise _duplicate(first, document)
    return list(seen.values())


def _duplicate(first: Document, second: Document) -> IgiError:
    return IgiError(f"{second.origin}: duplicate document id {second.doc_id!r}, also in {first.origin}")
