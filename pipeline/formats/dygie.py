"""DyGIE++'s records, as those of OneIE. Their spans count the whole document's tokens, and include their ends."""

from typing import Any

from pipeline.formats.token_records import Fields, sentence_fields
from pipeline.formats.token_records import inclusive_span as span


def is_dygie(record: Fields) -> bool:
    """Tell whether a JSON record is in DyGIE++'s format."""
    return "doc_key" in record and "sentences" in record


def from_dygie(record: Fields) -> Fields:
    """Return a DyGIE++ record in OneIE's format."""

    def listed(name: str) -> list[Any]:
        return [item for sentence in record.get(name) or () for item in sentence]

    chains = enumerate(record.get("clusters") or ())
    clusters = {(start, end): f"C{number}" for number, members in chains for start, end in members}
    converted = {"doc_id": record["doc_key"], **sentence_fields(record["sentences"])}
    converted["relation_mentions"] = [
        {"relation_type": relation[4], "arguments": [span(*relation[:2]), span(*relation[2:4])]}
        for relation in listed("relations")
    ]
    if not record.keys() & {"ner", "events", "relations"}:
        return converted
    converted["entity_mentions"] = [
        span(start, end) | {"entity_type": label, "cluster": clusters.get((start, end))}
        for start, end, label, *_ in listed("ner")
    ]
    events = []
    for trigger, *fillers in listed("events"):  # a trigger is one token, or two as the ends of a span
        arguments = [span(start, end) | {"role": role} for start, end, role, *_ in fillers]
        events.append({"event_type": trigger[-1], "trigger": span(trigger[0], trigger[-2]), "arguments": arguments})
    return converted | {"event_mentions": events}
