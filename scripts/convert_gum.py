"""GUM's entity mentions as JSON Lines that igi reads: `python -m scripts.convert_gum DEP_FOLDER OUT.jsonl`."""

import re
import sys
from collections import defaultdict
from pathlib import Path

from pipeline.documents import ENTITY, Document
from pipeline.export import CONVERSION, Export
from pipeline.runtime.files import read_text
from pipeline.schema import Schema

# In `Entity=`, `(7-person-...` opens a mention of entity 7, `7)` closes it, and `(7-person-...)` does both.
_BRACKET = re.compile(r"\((?P<opened>\d+)-(?P<type>\w+)[^()]*(?P<at_once>\))?|(?P<closed>\d+)\)")


def read_document(path: Path) -> Document:
    """One CoNLL-U file. Its text is rebuilt from the words, with a blank line before each paragraph."""
    text, gap, joined_up_to, space_after = "", "", 0, True
    opened: dict[str, list[tuple[str, int]]] = defaultdict(list)
    mentions: list[tuple[str, str, int, int]] = []
    for line in read_text(path, "utf-8").splitlines():
        if line == "# newpar" and text:
            gap = "\n\n"
        if not line[:1].isdigit():
            joined_up_to = 0
            continue
        number, word, *_, misc = line.split("\t")
        if "." in number:  # an elided word
            continue
        if "-" in number:  # the words that follow are written as one
            joined_up_to, space_after = int(number.split("-")[1]), "SpaceAfter=No" not in misc
            continue
        start, text = len(text + gap), text + gap + word
        space_after = space_after if int(number) <= joined_up_to else "SpaceAfter=No" not in misc
        gap = " " * (space_after and int(number) >= joined_up_to)
        brackets = next((field for field in misc.split("|") if field.startswith("Entity=")), "")
        for match in _BRACKET.finditer(brackets):
            if entity := match["opened"]:
                opened[entity].append((match["type"], start))
            if (entity := entity if match["at_once"] else match["closed"]) and opened[entity]:
                mentions.append((entity, *opened[entity].pop(), len(text)))
    document = Document(path.stem, text)
    for count, (entity, label, start, end) in enumerate(mentions, 1):
        document.add_node(ENTITY, label, start, end, id=f"T{count}", cluster=entity)
    return document


if __name__ == "__main__":
    documents = list(map(read_document, sorted(Path(sys.argv[1]).glob("*.conllu"))))
    Export(Path(sys.argv[2]).absolute(), CONVERSION).write(documents, Schema.of(documents))
