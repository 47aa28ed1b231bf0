"""CoNLL's columns: a token on each line, with its tag last. IOB1, IOB2, BIOES and BILOU are read alike."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from pipeline.documents import ENTITY, Corpus, Document
from pipeline.errors import IgiError
from pipeline.formats.token_records import UNTYPED
from pipeline.runtime.files import read_text, suffix_of, uncompressed
from pipeline.runtime.folders import find_files

_SUFFIXES = (".conll", ".bio", ".iob", ".iob2", ".bioes", ".tsv", ".txt", ".train", ".dev", ".test", ".testa", ".testb")
_TAG = re.compile(r"O|([BIESLU])(?:[-_](.+))?")
_DOCUMENT_MARK = re.compile(r"-DOCSTART-(\s|$)|#\s*newdoc\b")


class _Token(NamedTuple):
    text: str
    position: str  # the tag's letter, or "" outside all spans
    label: str
    line: int


Sentence = list[_Token]


def read(root: Path, encoding: str) -> Corpus:
    """Read a file, or a folder's files. Where a file marks no documents, each sentence is one."""
    corpus = Corpus()
    for path in [root] if root.is_file() else filter(_has_columns, find_files(root)):
        for number, sentences in enumerate(_documents(path, encoding), 1):
            corpus.documents.append(_document(f"{uncompressed(path).stem}-{number:05}", sentences, path))
    return corpus


def _has_columns(path: Path) -> bool:
    is_about_the_corpus = path.name.lower().startswith(("readme", "license", "licence", "labels."))
    return suffix_of(path) in _SUFFIXES and not is_about_the_corpus


def _documents(path: Path, encoding: str) -> list[list[Sentence]]:
    documents: list[list[Sentence]] = [[[]]]
    for number, line in enumerate(re.split(r"\r\n|\r|\n", read_text(path, encoding)), 1):
        columns = [column.strip() for column in line.strip().split("\t" if "\t" in line.strip() else None)]
        tag = _TAG.fullmatch(columns[-1]) if columns[1:] else None
        is_comment = line.startswith("#") and (not tag or re.match(r"# \S+ = ", line))  # `#` may be a token too
        if _DOCUMENT_MARK.match(line):
            documents.append([[]])
        elif not columns:
            documents[-1].append([])
        elif is_comment:
            continue
        elif tag:
            documents[-1][-1].append(_Token(columns[0], tag[1] or "", tag[2] or UNTYPED, number))
        else:
            raise IgiError(
                f"{path}, line {number}: expected a token first and a tag such as O or B-PER last, not {line[:60]!r}"
            )
    if len(documents) == 1:
        documents = [[sentence] for sentence in documents[0]]
    return [list(filter(None, sentences)) for sentences in documents if any(sentences)]


def _document(doc_id: str, sentences: list[Sentence], path: Path) -> Document:
    """Return the tokens joined by spaces, with a blank line between sentences so that the parser keeps them apart."""
    text = "\n\n".join(" ".join(token.text for token in sentence) for sentence in sentences)
    document, offset = Document(doc_id, text, origin=f"{path}, line {sentences[0][0].line}", path=path), 0
    for sentence in sentences:
        for label, start, end in _spans(sentence, offset):
            document.add_node(ENTITY, label, start, end, id=f"T{len(document.annotations) + 1}")
        offset += sum(len(token.text) + 1 for token in sentence) + 1
    return document


def _spans(sentence: Sentence, offset: int) -> Iterator[tuple[str, int, int]]:
    """Yield each span's label and offsets, in a sentence that starts at character `offset`.

    As in conlleval, an inside tag that continues no span starts one.
    """
    start = offset
    for token, following in zip(sentence, [*sentence[1:], None]):
        offset += len(token.text) + 1
        may_go_on = token.position in ("B", "I")
        if not (may_go_on and following and following.position in ("I", "E", "L") and following.label == token.label):
            if token.position:
                yield token.label, start, offset - 1
            start = offset
