"""doccano's JSON Lines for sequence labelling, with or without relations. Each annotator has a file."""

import json
from collections.abc import Iterator

from pipeline.formats.offsets import utf_16_offsets
from pipeline.formats.tools import items
from pipeline.formats.tools.doccano_review import checksums, leave_out_unreviewed
from pipeline.formats.tools.items import Fields, Item, Labels, Link, Span, Tool, scored, without

_SPAN_FIELDS = ("entities", "label", "labels", "annotations")  # by the kind of project, and the version
_OWN_FIELDS = ("id", "text", "data", "relations", "Comments", "meta", "metadata", "annotation_approver", *_SPAN_FIELDS)
_RESERVED = (*_OWN_FIELDS, "filename", "upload_name", "example_uuid", "#line_number")  # an import overwrites these
_BLANKS = "igi_blanks"  # the metadata that a record lacks, and that is null: both are written as ""
_EVENT_COLOUR, _MENTION_COLOUR = "#b45309", "#1d4ed8"


def _items_of(record: Fields) -> Iterator[Item]:
    nested: Fields = next((record[name] for name in ("meta", "metadata") if isinstance(record.get(name), dict)), {})
    metadata = without(record, *_OWN_FIELDS) | nested
    absent, null = json.loads(metadata.pop(_BLANKS, "") or "[[], []]")
    text = record["data"] if "data" in record and "text" not in record else record["text"]
    item = Item(text, without(metadata, *absent) | dict.fromkeys(null), id=record.get("id"))
    if items.EVENT_TYPES in record and "label" in record:
        # A project without relations takes igi's spans and relations for metadata, which nobody sees.
        record, item.can_have_links = without(record, "entities", "relations"), False
        if not record["label"]:  # so nobody has deleted them
            item.metadata = without(item.metadata, items.CHECKSUMS, items.FINISHED)
    for number, span in enumerate(next((record[name] for name in _SPAN_FIELDS if record.get(name)), ())):
        if isinstance(span, dict):
            item.spans.append(Span(span.get("id", number), span["start_offset"], span["end_offset"], span["label"]))
        else:
            start, end, label = span
            item.spans.append(Span(number, start, end, label))
    for link in record.get("relations") or ():
        item.links.append(Link(link["from_id"], link["to_id"], link["type"], id=link.get("id")))
    comments = (note["comment"] if isinstance(note, dict) else note for note in record.get("Comments") or ())
    is_done = any(comment.strip().lower() == "done" for comment in comments)
    item.is_confirmed = is_done or bool(record.get("annotation_approver"))
    yield item


def _record_of(item: Item) -> Fields:
    offsets, numbers = utf_16_offsets(item.text), {span.id: number for number, span in enumerate(item.spans)}
    entities = []
    for span in item.spans:
        place = {"start_offset": offsets[span.start], "end_offset": offsets[span.end]}
        entities.append({"id": numbers[span.id], "label": span.label} | place | scored(span.confidence, "confidence"))
    relations = [
        {"id": number, "from_id": numbers[link.source], "to_id": numbers[link.target], "type": link.label}
        | scored(link.confidence, "confidence")
        for number, link in enumerate(item.links)
    ]
    state = {items.FINISHED: not item.is_suggestion, items.CHECKSUMS: checksums(item.spans, item.links)}
    return {"text": item.text, "entities": entities, "relations": relations} | _metadata(item) | state


def _metadata(item: Item) -> Fields:
    """Return a value for every column. doccano imports nothing if a record lacks a key, or has null among numbers."""
    names = {name: f"{name}_" if name in _RESERVED else name for name in (*item.columns, *item.metadata)}
    absent = [key for name, key in names.items() if name not in item.metadata]
    null = [names[name] for name, value in item.metadata.items() if value is None]
    values = {key: item.metadata.get(name) for name, key in names.items()}
    return values | dict.fromkeys(absent + null, "") | {_BLANKS: json.dumps([absent, null])}


def _label_file(colours: dict[str, str]) -> str:
    labels = [{"text": name, "background_color": colour, "text_color": "#ffffff"} for name, colour in colours.items()]
    return json.dumps(labels, indent=1)


def _span_labels(labels: Labels) -> str:
    return _label_file(dict.fromkeys(labels.events, _EVENT_COLOUR) | dict.fromkeys(labels.mentions, _MENTION_COLOUR))


def _relation_labels(labels: Labels) -> str:
    return _label_file(dict.fromkeys(labels.links, _MENTION_COLOUR))


_FILES = {"span-labels.json": _span_labels, "relation-labels.json": _relation_labels}
_ADVICE = (
    'In doccano, import the file into a Sequence Labeling project that has "Allow overlapping spans", '
    '"Use relation labeling" and "Share annotations across all users" ticked. '
    'Afterwards "Export only approved documents", and read them with --format doccano-approved.'
)
TOOL = Tool(_items_of, _record_of, _FILES, counts_utf_16=True, advice=_ADVICE, review=leave_out_unreviewed)
