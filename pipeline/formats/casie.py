"""CASIE: one JSON file for each article, with character offsets."""

import re
from pathlib import Path
from typing import Any

from pipeline.documents import ARGUMENT, ENTITY, TRIGGER, Annotation, Corpus, Document, collapse, link
from pipeline.errors import IgiError
from pipeline.formats.records import expecting
from pipeline.runtime.files import read_json, read_text
from pipeline.runtime.folders import find_files


def read(root: Path, encoding: str) -> Corpus:
    """Read CASIE's articles from their JSON files, preferring those in a folder named `annotation`."""
    paths = find_files(root, ".json")
    corpus = Corpus()
    for path in [path for path in paths if path.parent.name == "annotation"] or paths:
        with expecting("a CASIE article", path):
            corpus.documents.append(_article(path, encoding, corpus))
    return corpus


def _article(path: Path, encoding: str, corpus: Corpus) -> Document:
    record = read_json(path, encoding)
    document = Document(path.stem, record["content"], origin=str(path), path=path)
    hoppers = record.get("cyberevent", {}).get("hopper", [])
    events = [(f"H{number}", event) for number, hopper in enumerate(hoppers) for event in hopper["events"]]
    spans = [span for _, event in events for span in (event["nugget"], *event.get("argument", []))]
    shift = 0 if all(_matches(document, span, 0) for span in spans) else _stripped_whitespace(path, encoding)
    for span in spans:
        if not _matches(document, span, shift):
            raise IgiError(f"{path}: {span.get('index')} says {span['text']!r}, which is not the text at its offsets")
    if shift:
        corpus.notes["articles whose offsets counted stripped whitespace, repaired"] += 1

    def add(kind: str, label: str, span: dict[str, Any], **details: Any) -> Annotation:
        start, end = span["startOffset"] - shift, span["endOffset"] - shift
        if end > len(document.text):
            corpus.notes["spans past the end of the text, clipped"] += 1
        return document.add_node(kind, label, start, end, **details)

    mentions: dict[tuple[int, int, str], Annotation] = {}
    for number, (hopper, event) in enumerate(events, 1):
        realis = event.get("realis")
        if realis == "General":
            realis = "Generic"
            corpus.notes["realis General, read as Generic"] += 1
        trigger = add(
            TRIGGER, event["subtype"], event["nugget"], id=f"E{number}", supertype=event.get("type"), cluster=hopper,
            attributes={"realis": realis} if realis else {},
        )  # fmt: skip
        for argument in event.get("argument", []):
            key = argument["startOffset"], argument["endOffset"], argument["type"]
            if key not in mentions:
                mentions[key] = add(ENTITY, argument["type"], argument, id=f"T{len(mentions) + 1}")
            document.annotations.append(link(ARGUMENT, argument["role"]["type"], trigger, mentions[key]))
    return document


def _matches(document: Document, span: dict[str, Any], shift: int) -> bool:
    start, end = span["startOffset"] - shift, span["endOffset"] - shift
    stated = span["text"][: len(document.text) - start] if end == len(document.text) + 1 else span["text"]
    return collapse(document.text[start:end]) == collapse(stated)


def _stripped_whitespace(path: Path, encoding: str) -> int:
    """Return how far offsets are shifted by leading whitespace that the source file has and `content` has lost."""
    source = path.absolute().parent.parent / "source" / f"{path.stem}.txt"
    leading = re.search(r"<text>(\s+)", read_text(source, encoding)) if source.exists() else None
    return len(leading[1]) - 1 if leading else 0
