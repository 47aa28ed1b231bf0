"""DyGIE++'s records, as those of OneIE. Their spans count the whole document's tokens, and include their ends."""

from typing import Any

from pipeline.formats.token_records import Fields


def is_dygie(record: Fields) -> bool:
    return "doc_key" in record and "sentences" in record


def from_dygie(record: Fields) -> Fields:
    def listed(name: str) -> list[Any]:
        return [item for sentence in record.get(name) or () for item in sentence]

    def span(start: int, end: int) -> Fields:
        return {"start": start, "end": end + 1}

    clusters = {
        (start, end): f"C{number}"
        for number, members in enumerate(record.get("clusters") or ())
        for start, end in members
    }
    converted = {
        "doc_id": record["doc_key"],
        "text": "\n\n".join(map(" ".join, record["sentences"])),
        "tokens": listed("sentences"),
        "relation_mentions": [
            {"relation_type": relation[4], "arguments": [span(*relation[:2]), span(*relation[2:4])]}
            for relation in listed("relations")
        ],
    }
    if not record.keys() & {"ner", "events", "relations"}:
        return converted
    return converted | {
        "entity_mentions": [
            span(start, end) | {"entity_type": label, "cluster": clusters.get((start, end))}
            for start, end, label, *_ in listed("ner")
        ],
        "event_mentions": [
            {
                "event_type": trigger[-1],
                "trigger": span(trigger[0], trigger[-2]),  # one token, or two as the ends of a span
                "arguments": [span(start, end) | {"role": role} for start, end, role, *_ in arguments],
            }
            for trigger, *arguments in listed("events")
        ],
    }
