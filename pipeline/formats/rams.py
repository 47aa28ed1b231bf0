"""RAMS: five sentences a line, with one marked event whose arguments may be in any of them."""

import re
from pathlib import Path

from pipeline.documents import Corpus
from pipeline.formats.token_records import Fields, inclusive_span, read_records, sentence_fields
from pipeline.runtime.folders import find_files

_ROLE_PREFIX = re.compile(r"^evt\d+arg\d+")  # the event type's number, and the role's


def read(root: Path, encoding: str) -> Corpus:
    """Read RAMS's JSON Lines, with a document for each line."""
    paths = [root] if root.is_file() else find_files(root, ".jsonlines", ".jsonl")
    return read_records(paths, encoding, "a RAMS window", _as_token_record)


def _as_token_record(window: Fields) -> Fields:
    """Return a RAMS record in OneIE's format. Its mentions have no types."""
    events = []
    for first, last, types in window["evt_triggers"]:
        links = [(filler, role) for trigger, filler, role in window["gold_evt_links"] if trigger == [first, last]]
        arguments = [inclusive_span(*filler) | {"role": _ROLE_PREFIX.sub("", role)} for filler, role in links]
        events.append({"event_type": types[0][0], "trigger": inclusive_span(first, last), "arguments": arguments})
    fields = sentence_fields(window["sentences"]) | {"event_mentions": events}
    return fields | {"doc_id": window["doc_key"], "cut_from": window.get("source_url", "")}
