"""PHEE's `eeqa` files: a sentence a line, with its events as lists of token spans."""

from pathlib import Path
from typing import Any

from pipeline.documents import Corpus
from pipeline.formats.records import expecting
from pipeline.formats.token_records import Fields, joined, window_of
from pipeline.runtime.files import read_json_records
from pipeline.runtime.folders import find_files


def read(root: Path, encoding: str) -> Corpus:
    corpus = Corpus()
    files = [root] if root.is_file() else find_files(root, ".json", ".jsonl")
    for path in [path for path in files if path.parent.name == "eeqa"] or files:  # the repository has other forms too
        for record in read_json_records(path, encoding):
            with expecting("a PHEE sentence", record.place):
                window = window_of(record.place, _as_token_record(record.fields), corpus.notes)
                corpus.documents.append(joined(str(record.fields["id"]), [window], path, corpus.notes))
    return corpus


def _as_token_record(sentence: Fields) -> Fields:
    """PHEE has no entity types, so a filler's type is its role. Its spans include their last token."""
    mentions: dict[str, Fields] = {}

    def argument(first: int, last: int, role: str) -> Fields:
        name = f"{role}-{first}-{last}"
        mentions[name] = {"id": name, "entity_type": role, "start": first, "end": last + 1}
        return {"entity_id": name, "role": role}

    def event(trigger: list[Any], *arguments: list[Any]) -> Fields:
        first, last, label = trigger
        fillers = [argument(*found) for found in dict.fromkeys(map(tuple, arguments))]
        return {"event_type": label, "trigger": {"start": first, "end": last + 1}, "arguments": fillers}

    events = [event(*found) for found in sentence["event"]]
    return {"tokens": sentence["sentence"], "entity_mentions": list(mentions.values()), "event_mentions": events}
