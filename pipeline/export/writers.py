"""JSON Lines and TBF. Each streams its documents into one file."""

import json
from collections.abc import Iterable
from dataclasses import asdict
from pathlib import Path

from pipeline.carried import as_json
from pipeline.documents import TRIGGER, Annotation, Document, collapse
from pipeline.events import events_of, mentions_of, relations_of
from pipeline.merging import merged_events_of
from pipeline.schema import grouped


def write_json_lines(path: Path, documents: Iterable[Document], merge: bool = False) -> None:
    """Write a JSON line for each document: its text, events, entities, relations and, with `merge`, merged events."""
    with path.open("w", encoding="utf-8", newline="\n") as file:
        for document in documents:
            record: dict[str, object] = {
                "doc_id": document.doc_id,
                "text": document.text,
                "events": events_of(document),
                "entities": mentions_of(document),
                "relations": relations_of(document),
            }
            if merge:  # their mentions are among the events, so their ids are enough
                record["merged_events"] = [
                    vars(event) | {"mentions": [mention.id for mention in event.mentions]}
                    for event in merged_events_of(document)
                ]
            if document.metadata:
                record["metadata"] = as_json(document.metadata)
            if layout := {name: value for name, value in document.layout.items() if value and name != "metadata"}:
                record["layout"] = layout
            file.write(json.dumps(record, default=asdict) + "\n")


def write_tbf(path: Path, documents: Iterable[Document]) -> None:
    """Write triggers and their clusters as TBF, with character offsets. Its scorer needs a realis: Other if none."""
    with path.open("w", encoding="utf-8", newline="\n") as file:
        for document in documents:
            doc_id = collapse(document.doc_id)
            file.write(f"#BeginOfDocument {doc_id}\n")
            for row in document.of_kind(TRIGGER):
                realis = row.attributes.get("realis", "other").title()
                span = f"{row.start},{row.end}"
                fields = ("igi", doc_id, _tbf_id(row), span, row.text, row.label, realis, row.confidence)
                file.write("\t".join(collapse(str(field)) for field in fields if field is not None) + "\n")
            clusters = grouped((row.cluster, _tbf_id(row)) for row in document.of_kind(TRIGGER) if row.cluster)
            for number, members in enumerate((members for members in clusters.values() if members[1:]), 1):
                file.write(f"@Coreference\tC{number}\t{','.join(members)}\n")
            file.write("#EndOfDocument\n")


def _tbf_id(trigger: Annotation) -> str:
    return collapse(trigger.id or "").replace(",", "%2C")
