"""PHEE's `eeqa` files: a sentence a line, with its events as lists of token spans."""

from pathlib import Path

from pipeline.documents import Corpus
from pipeline.formats.token_records import Fields, inclusive_span, read_records
from pipeline.runtime.folders import find_files


def read(root: Path, encoding: str) -> Corpus:
    """Read PHEE's JSON Lines, with a document for each sentence."""
    files = [root] if root.is_file() else find_files(root, ".json", ".jsonl")
    paths = [path for path in files if path.parent.name == "eeqa"] or files  # the repository has other forms too
    return read_records(paths, encoding, "a PHEE sentence", _as_token_record)


def _as_token_record(sentence: Fields) -> Fields:
    """Return a PHEE record in OneIE's format. PHEE has no entity types, so a filler's type is its role."""
    mentions, events = {}, []
    for (start, end, label), *fillers in sentence["event"]:
        arguments = []
        for first, last, role in dict.fromkeys(map(tuple, fillers)):
            name = f"{role}-{first}-{last}"
            mentions[name] = {"id": name, "entity_type": role} | inclusive_span(first, last)
            arguments.append({"entity_id": name, "role": role})
        events.append({"event_type": label, "trigger": inclusive_span(start, end), "arguments": arguments})
    fields = {"tokens": sentence["sentence"], "entity_mentions": list(mentions.values()), "event_mentions": events}
    return fields | {"doc_id": sentence["id"]}
