"""Label Studio's tasks in JSON, with `Labels`, `Relations` and `Choices` for each region."""

from collections import defaultdict
from collections.abc import Iterator
from statistics import mean
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from pipeline.formats.tools.items import SKIPPED, UNFINISHED, Fields, Item, Labels, Link, Span, Tool, scored, without

_TEXT, _LABELS = "text", "label"  # the names of the tags in the configuration
_CHOICES = "attribute_"  # before an attribute's name, as its tag's
_UNNAMED = "Related"  # for a relation that the annotator gave no label


def _items_of(task: Fields) -> Iterator[Item]:
    """Drafts and predictions are nobody's finished work."""
    if "data" not in task and "annotation_id" in task:
        raise ValueError("JSON-MIN lacks relations and skipped tasks: export as JSON")
    data, annotations = task["data"], task.get("annotations") or task.get("completions") or []
    targets = (result.get("to_name") for found in annotations for result in found.get("result", ()))
    texts = [name for name, value in data.items() if isinstance(value, str)]
    field = next((name for name in (_TEXT, *targets) if name in texts), texts[0] if len(texts) == 1 else _TEXT)
    text, metadata = data[field], without(data, field)
    if not annotations:
        yield Item(text, metadata, id=task.get("id"), left_out=UNFINISHED)
    for found in annotations:
        who = found.get("completed_by")
        yield Item(
            text, metadata, list(_spans(found["result"])), list(_links(found["result"])), task.get("id"),
            annotator=who.get("id") if isinstance(who, dict) else who, is_final=bool(found.get("ground_truth")),
            time=str(found.get("updated_at") or found.get("created_at") or ""),
            left_out=SKIPPED * bool(found.get("was_cancelled") or found.get("skipped")),
        )  # fmt: skip


def _spans(results: list[Fields]) -> Iterator[Span]:
    attributes: dict[object, dict[str, str]] = defaultdict(dict)
    for result in results:
        if result.get("type") == "choices" and result["value"]["choices"]:
            attributes[result.get("id")][result["from_name"].removeprefix(_CHOICES)] = "|".join(
                result["value"]["choices"]
            )
    for number, result in enumerate(results):
        value, name = result.get("value", {}), result.get("id", number)
        for rank, label in enumerate(value.get("labels", ()) if result.get("type") == "labels" else ()):
            # A region may have several labels. Its relations are those of the first.
            yield Span(
                (name, rank) if rank else name,
                value["start"],
                value["end"],
                label,
                value.get("text"),
                None,
                attributes[name],
            )


def _links(results: list[Fields]) -> Iterator[Link]:
    for result in (result for result in results if result.get("type") == "relation"):
        ends = (result["from_id"], result["to_id"])[:: -1 if result.get("direction") == "left" else 1]
        yield from (Link(ends[0], ends[1], label) for label in result.get("labels") or [_UNNAMED])


def _record_of(item: Item) -> Fields:
    results = []
    for span in item.spans:
        region, place = {"id": span.id, "to_name": _TEXT}, {"start": span.start, "end": span.end, "text": span.text}
        results.append(
            region
            | {"from_name": _LABELS, "type": "labels", "value": place | {"labels": [span.label]}}
            | scored(span.confidence)
        )
        results += [
            region | {"from_name": _CHOICES + name, "type": "choices", "value": place | {"choices": [value]}}
            for name, value in span.attributes.items()
        ]
    between: dict[tuple, Fields] = {}  # two regions have one relation, with all its labels
    for link in item.links:
        relation = {
            "type": "relation",
            "from_id": link.source,
            "to_id": link.target,
            "direction": "right",
            "labels": [],
        }
        between.setdefault((link.source, link.target), relation | scored(link.confidence))["labels"].append(link.label)
    work: Fields = {"result": [*results, *between.values()]}
    if item.is_suggestion:
        confidences = [span.confidence for span in item.spans if span.confidence is not None]
        work |= {"model_version": "igi"} | scored(round(mean(confidences), 4) if confidences else None)
    return {"data": item.metadata | {_TEXT: item.text}, "predictions" if item.is_suggestion else "annotations": [work]}


def _configuration(labels: Labels) -> str:
    view = Element("View")
    if labels.links:
        relations = SubElement(view, "Relations", choice="multiple")
        relations.extend([Element("Relation", value=name) for name in labels.links])
    spans = SubElement(view, "Labels", name=_LABELS, toName=_TEXT)
    spans.extend([Element("Label", value=name) for name in (*labels.events, *labels.mentions)])
    SubElement(view, "Text", name=_TEXT, value=f"${_TEXT}")
    for name, values in labels.attributes.items():
        choices = SubElement(view, "Choices", name=_CHOICES + name, toName=_TEXT, perRegion="true", showInline="true")
        choices.extend([Element("Choice", value=value) for value in values])
    indent(view)
    return tostring(view, "unicode") + "\n"


TOOL = Tool(_items_of, _record_of, {"config.xml": _configuration}, is_one_array=True, shows_attributes=True)
