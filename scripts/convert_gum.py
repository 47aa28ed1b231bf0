"""GUM's entity mentions as JSON Lines that igi reads: `python -m scripts.convert_gum DEP_FOLDER OUT.jsonl`."""

import re
import sys
from collections import defaultdict
from pathlib import Path

from pipeline.documents import ENTITY, Document
from pipeline.export import CONVERSION, Export
from pipeline.runtime.files import read_text
from pipeline.schema import Schema
from scripts.conllu import read_conllu

# In `Entity=`, `(7-person-...` opens a mention of entity 7, `7)` closes it, and `(7-person-...)` does both.
_BRACKET = re.compile(r"\((?P<opened>\d+)-(?P<type>\w+)[^()]*(?P<at_once>\))?|(?P<closed>\d+)\)")
_LISTED = re.compile(r"\* (GUM_([a-z]+)_\w+)")
_OPEN_GENRES = ("academic", "bio", "court", "interview", "news", "voyage")


def read_document(path: Path) -> Document:
    """Read one of GUM's CoNLL-U files as a document with its entity mentions and their clusters."""
    text, sentences = read_conllu(path)
    opened: dict[str, list[tuple[str, int]]] = defaultdict(list)
    mentions: list[tuple[str, str, int, int]] = []
    for word in (word for words in sentences for word in words):
        for match in _BRACKET.finditer(next((field for field in word.misc if field.startswith("Entity=")), "")):
            if entity := match["opened"]:
                opened[entity].append((match["type"], word.start))
            if (entity := entity if match["at_once"] else match["closed"]) and opened[entity]:
                mentions.append((entity, *opened[entity].pop(), word.end))
    document = Document(path.stem, text)
    for count, (entity, label, start, end) in enumerate(mentions, 1):
        document.add_node(ENTITY, label, start, end, id=f"T{count}", cluster=entity)
    return document


def read_gum(root: Path) -> dict[str, list[Document]]:
    """Read each part of GUM's split, keeping the documents whose licences allow any use."""
    parts = {}
    for section in read_text(root / "splits.md", "utf-8").split("\n## ")[1:]:
        paths = (root / "dep" / f"{name}.conllu" for name, genre in _LISTED.findall(section) if genre in _OPEN_GENRES)
        parts[section.split()[0]] = list(map(read_document, paths))
    return parts


if __name__ == "__main__":
    documents = list(map(read_document, sorted(Path(sys.argv[1]).glob("*.conllu"))))
    Export(Path(sys.argv[2]).absolute(), CONVERSION).write(documents, Schema.of(documents))
