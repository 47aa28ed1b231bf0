"""RAMS: five sentences a line, with one marked event whose arguments may be in any of them."""

import re
from pathlib import Path

from pipeline.documents import Corpus
from pipeline.formats.records import expecting
from pipeline.formats.token_records import Fields, joined, window_of
from pipeline.runtime.files import read_json_records
from pipeline.runtime.folders import find_files

_ROLE_PREFIX = re.compile(r"^evt\d+arg\d+")  # the event type's number, and the role's


def read(root: Path, encoding: str) -> Corpus:
    corpus = Corpus()
    for path in [root] if root.is_file() else find_files(root, ".jsonlines", ".jsonl"):
        for record in read_json_records(path, encoding):
            with expecting("a RAMS window", record.place):
                window = window_of(record.place, _as_token_record(record.fields), corpus.notes)
                document = joined(str(record.fields["doc_key"]), [window], path, corpus.notes)
                document.cut_from = record.fields.get("source_url", "")
            corpus.documents.append(document)
    return corpus


def _as_token_record(window: Fields) -> Fields:
    """Its mentions have no types, and its spans include their last token."""

    def span(first: int, last: int) -> Fields:
        return {"start": first, "end": last + 1}

    events = [
        {
            "event_type": types[0][0],
            "trigger": span(first, last),
            "arguments": [
                span(*filler) | {"role": _ROLE_PREFIX.sub("", role)}
                for trigger, filler, role in window["gold_evt_links"]
                if trigger == [first, last]
            ],
        }
        for first, last, types in window["evt_triggers"]
    ]
    sentences = window["sentences"]
    return {
        "text": "\n\n".join(map(" ".join, sentences)),
        "tokens": [token for sentence in sentences for token in sentence],
        "event_mentions": events,
    }
