"""doccano's JSON Lines for sequence labelling, with or without relations. Each annotator has a file."""

import json
from collections.abc import Iterator

from pipeline.formats.offsets import utf_16_offsets
from pipeline.formats.tools.items import FINISHED, UNFINISHED, Fields, Item, Labels, Link, Span, Tool, scored, without

_SPAN_FIELDS = ("entities", "label", "labels", "annotations")  # by the kind of project, and the version
_OWN_FIELDS = ("id", "text", "data", "relations", "Comments", "meta", "metadata", "annotation_approver", *_SPAN_FIELDS)
_EVENT_COLOUR, _MENTION_COLOUR = "#b45309", "#1d4ed8"


def _items_of(record: Fields) -> Iterator[Item]:
    """An export does not say what is finished, so an item with no span needs some other sign of that."""
    nested: Fields = next((record[name] for name in ("meta", "metadata") if isinstance(record.get(name), dict)), {})
    item = Item(
        record["data"] if "data" in record and "text" not in record else record["text"],
        without(record, *_OWN_FIELDS) | nested,
        id=record.get("id"),
    )
    for number, span in enumerate(next((record[name] for name in _SPAN_FIELDS if record.get(name)), ())):
        if isinstance(span, dict):
            item.spans.append(Span(span.get("id", number), span["start_offset"], span["end_offset"], span["label"]))
        else:
            start, end, label = span
            item.spans.append(Span(number, start, end, label))
    item.links = [Link(link["from_id"], link["to_id"], link["type"]) for link in record.get("relations") or ()]
    comments = (found["comment"] if isinstance(found, dict) else found for found in record.get("Comments") or ())
    is_finished = (
        item.metadata.get(FINISHED)
        or record.get("annotation_approver")
        or "done" in map(str.lower, map(str.strip, comments))
    )
    item.left_out = "" if item.spans or is_finished else f'{UNFINISHED}, or that have no span and no comment "done"'
    yield item


def _record_of(item: Item) -> Fields:
    offsets, numbers = utf_16_offsets(item.text), {span.id: number for number, span in enumerate(item.spans)}
    entities = [
        {
            "id": numbers[span.id],
            "label": span.label,
            "start_offset": offsets[span.start],
            "end_offset": offsets[span.end],
        }
        | scored(span.confidence, "confidence")
        for span in item.spans
    ]
    relations = [
        {"id": number, "from_id": numbers[link.source], "to_id": numbers[link.target], "type": link.label}
        | scored(link.confidence, "confidence")
        for number, link in enumerate(item.links)
    ]
    metadata = {f"{name}_" if name in _OWN_FIELDS else name: value for name, value in item.metadata.items()}
    return {"text": item.text, "entities": entities, "relations": relations, **metadata} | (
        {} if item.is_suggestion else {FINISHED: True}
    )


def _label_file(colours: dict[str, str]) -> str:
    return json.dumps(
        [{"text": name, "background_color": colour, "text_color": "#ffffff"} for name, colour in colours.items()],
        indent=1,
    )


def _span_labels(labels: Labels) -> str:
    return _label_file(dict.fromkeys(labels.events, _EVENT_COLOUR) | dict.fromkeys(labels.mentions, _MENTION_COLOUR))


TOOL = Tool(
    _items_of,
    _record_of,
    {
        "span-labels.json": _span_labels,
        "relation-labels.json": lambda labels: _label_file(dict.fromkeys(labels.links, _MENTION_COLOUR)),
    },
    counts_utf_16=True,
)
