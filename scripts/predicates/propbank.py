"""PropBank on the English Web Treebank, as documents whose arguments are whole phrases."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from model.predicates.labels import OTHER
from pipeline.corpora.splits import PARTS
from pipeline.documents import ARGUMENT, ENTITY, TRIGGER, Document, link
from pipeline.runtime.files import read_text
from scripts.conllu import Word, read_conllu

_ROLES = {f"ARG{number}": f"ARG{number}" for number in range(5)} | {"ARGM-TMP": "Time", "ARGM-LOC": "Place"}
_AUXILIARIES = ("be.03", "have.01", "do.01", "get.03")
_SENSE_COLUMN, _FIRST_ROLE_COLUMN = 7, 8
_LEADING = ("case", "mark", "cc", "punct")


class Annotated(NamedTuple):
    """A document with its gold trees. A trigger's label is its sense."""

    document: Document
    sentences: list[list[Word]]  # only those that PropBank's rows fit


def read_propbank(root: Path) -> dict[str, list[Annotated]]:
    """Read each part of PropBank's split. `root` holds the repositories `propbank-release` and `UD_English-EWT`."""
    skeletons = {path.stem: path for path in (root / "propbank-release/data/google/ewt").rglob("*.gold_skel")}
    trees = {path.stem: path for path in (root / "UD_English-EWT/not-to-release/sources").rglob("*.conllu")}
    parts = {}
    for part in PARTS:
        listed = read_text(root / f"propbank-release/docs/evaluation/ewt.{part}.txt", "utf-8").split()
        names = sorted({Path(name).name.removesuffix(".conllu") for name in listed} & skeletons.keys() & trees.keys())
        documents = (_annotated(name, part, trees[name], skeletons[name]) for name in names)
        parts[part] = [annotated for annotated in documents if annotated.sentences]
    return parts


def _annotated(name: str, part: str, tree: Path, skeleton: Path) -> Annotated:
    """Join one document's trees and PropBank rows. A sentence that they tokenize differently is blanked out."""
    text, sentences = read_conllu(tree)
    paragraphs = re.split(r"\n\s*\n", read_text(skeleton, "utf-8").strip())
    blocks = [list(map(str.split, paragraph.splitlines())) for paragraph in paragraphs]
    pairs = list(zip(sentences, blocks)) if len(sentences) == len(blocks) else []
    for words, rows in pairs:
        if len(words) != len(rows):  # left in, its predicates would be learned as none
            text = text[: words[0].start] + " " * (words[-1].end - words[0].start) + text[words[-1].end :]
    document, fitting = Document(name, text, part=part), [pair for pair in pairs if len(pair[0]) == len(pair[1])]
    for words, rows in fitting:
        _add_sentence(document, words, rows)
    return Annotated(document, [words for words, _ in fitting])


def _add_sentence(document: Document, words: list[Word], rows: list[list[str]]) -> None:
    predicates = [(word, row[_SENSE_COLUMN]) for word, row in zip(words, rows) if row[_SENSE_COLUMN] != "-"]
    for column, (word, sense) in enumerate(predicates, _FIRST_ROLE_COLUMN):
        if sense in _AUXILIARIES:
            continue
        trigger = document.add_node(TRIGGER, sense, word.start, word.end, id=f"E{len(document.annotations)}")
        for role, first, last in _spans([row[column] for row in rows]):
            while first < last and words[first].deprel in _LEADING:
                first += 1
            span = words[first].start, words[last].end
            filler = document.add_node(ENTITY, OTHER, *span, id=f"T{len(document.annotations)}")
            document.annotations.append(link(ARGUMENT, role, trigger, filler))


def _spans(brackets: list[str]) -> Iterator[tuple[str, int, int]]:
    """Yield each kept role with its first and last word. Continuations and relative pronouns are left out."""
    name, first = "", 0
    for at, bracket in enumerate(brackets):
        if opened := re.match(r"\(([^(*]+)", bracket):
            name, first = opened[1], at
        if bracket.endswith(")") and name in _ROLES:
            yield _ROLES[name], first, at
