"""The news corpus: igi's own model-labelled events, joined with the texts that they were made for."""

from dataclasses import replace
from pathlib import Path
from typing import Any

from pipeline.documents import ARGUMENT, ENTITY, TRIGGER, Annotation, Corpus, Document, link
from pipeline.formats.news_texts import NewsTexts
from pipeline.runtime.files import read_json_records

LABELS_FOLDER = Path(__file__).parents[1] / "corpora" / "data" / "news"
_MODALITIES = {"plan": "Planned", "poss": "Possible", "gen": "Generic"}
# The labels give a filler no type, so it has that of its role. A filler of several roles has the earliest of theirs.
FILLER_TYPES = {
    "Time": ("Time",),
    "Amount": ("Money", "Price", "Change", "Level"),
    "Location": ("Place", "Origin", "Destination"),
    "Phrase": ("Crime", "Topic", "Cause", "Sentence"),
}
ANY_FILLER = "Entity"


def read(root: Path, encoding: str) -> Corpus:
    """Read the labelled documents, with their texts from below `root`."""
    texts, paths = NewsTexts(root), sorted(LABELS_FOLDER.glob("*-*.jsonl.gz"))
    return Corpus([replace(document, path=root) for path in paths for document in read_file(path, texts)])


def read_file(path: Path, texts: NewsTexts) -> list[Document]:
    """Read one file of labels, whose name gives its part and its genre. Only an invented text is in the file."""
    part, _, genre = path.name.removesuffix(".jsonl.gz").partition("-")
    documents = []
    for _, place, record, _ in read_json_records(path):
        text = record.get("text") or texts.text(record["id"], record["length"], record["checksum"])
        metadata = {"date": record.get("date")}
        documents.append(Document(record["id"], text, genre=genre, part=part, metadata=metadata, origin=place))
        _add_events(documents[-1], record.get("events", []))
    return documents


def _add_events(document: Document, events: list[dict[str, Any]]) -> None:
    roles: dict[tuple[int, int], set[str]] = {}
    for role, start, end in (argument for event in events for argument in event["arguments"]):
        roles.setdefault((start, end), set()).add(role)
    fillers: dict[tuple[int, int], Annotation] = {}
    for number, span in enumerate(sorted(roles), 1):
        label = next((name for name, own in FILLER_TYPES.items() if roles[span].intersection(own)), ANY_FILLER)
        fillers[span] = document.add_node(ENTITY, label, *span, id=f"T{number}")
    clusters: dict[tuple[str, object], str] = {}
    for number, event in enumerate(events, len(fillers) + 1):
        name, marks = f"E{number}", event["marks"]
        attributes = {
            "modality": next((_MODALITIES[mark] for mark in marks if mark in _MODALITIES), "Actual"),
            "polarity": "Negative" if "neg" in marks else "Positive",
        }
        cluster = name if event["cluster"] is None else clusters.setdefault((event["type"], event["cluster"]), name)
        span = event["start"], event["end"]
        trigger = document.add_node(TRIGGER, event["type"], *span, id=name, cluster=cluster, attributes=attributes)
        arguments = dict.fromkeys(map(tuple, event["arguments"]))
        document.annotations += (link(ARGUMENT, role, trigger, fillers[start, end]) for role, start, end in arguments)
