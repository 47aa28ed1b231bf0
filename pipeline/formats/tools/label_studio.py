"""Label Studio's tasks in JSON, with `Labels`, `Relations` and `Choices` for each region."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from statistics import mean
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from pipeline.formats.offsets import without_spaces
from pipeline.formats.standoff import escape_letter, unescape_name
from pipeline.formats.tools import items
from pipeline.formats.tools.items import SKIPPED, UNFINISHED, Fields, Item, Labels, Link, Span, Tool, scored, without

_TEXT, _LABELS = "text", "label"  # the names of the tags in the configuration
_CHOICES = "attribute_"  # before an attribute's name, as its tag's
_UNNAMED = "Related"  # for a relation that the annotator gave no label
_NOT_IN_XML = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]|_(?=x[0-9A-F]{2})")
_ADDRESS = re.compile(r"(/data/|/storage-data/|/tasks/\d+/|upload/|[a-z][a-z0-9-]*://)\S+")
_ONLY_AN_ADDRESS = "that hold a file's address in place of its text (import the texts themselves, as JSON or CSV)"


def _items_of(task: Fields) -> Iterator[Item]:
    """Yield an item for each annotation, still without its text. Drafts and predictions are nobody's finished work."""
    if "data" not in task and "annotation_id" in task:
        raise ValueError("JSON-MIN lacks relations and skipped tasks: export as JSON")
    data, annotations = dict(task["data"]), task.get("annotations") or task.get("completions") or []
    for annotation in annotations:
        _check_regions(annotation["result"])
    if not any(isinstance(value, str) for value in data.values()):
        raise ValueError("no field of its data is a text")
    if not annotations:
        yield Item("", data, id=task.get("id"), left_out=UNFINISHED)
    for annotation in annotations:
        who, results = annotation.get("completed_by"), annotation["result"]
        yield Item(
            "", data, list(_spans(results)), list(_links(results)), task.get("id"),
            annotator=who.get("id") if isinstance(who, dict) else who, is_final=bool(annotation.get("ground_truth")),
            time=str(annotation.get("updated_at") or annotation.get("created_at") or ""),
            left_out=SKIPPED if annotation.get("was_cancelled") or annotation.get("skipped") else "",
        )  # fmt: skip


def _check_regions(results: list[Fields]) -> None:
    """Refuse spans that cannot be read, or their text would train as one with nothing to find."""
    regions = [result for result in results if "start" in result.get("value", ())]
    labelled = {region.get("id") for region in regions if region.get("type") == "labels"}
    for region in regions:
        if "startOffset" in region["value"]:
            raise ValueError("its spans lie in HyperText (HTML) or Paragraphs, and only those of a Text tag are read")
        if region.get("id") not in labelled:
            raise ValueError(f"a span has the type {region.get('type')}, and only those of a Labels tag are read")
    if len(tags := {str(region.get("to_name")) for region in regions}) > 1:
        raise ValueError(f"its spans lie in several texts, {' and '.join(sorted(tags))}, and a task may have only one")


def _find_texts(tasks: list[Item]) -> None:
    """Take each item's text from its data. An export does not name the field, so the words of the spans tell."""
    fits = [
        {name: _fit(item.spans, value) for name, value in item.metadata.items() if isinstance(value, str)}
        for item in tasks
    ]
    in_all_tasks: Counter[str] = Counter()
    for fit in fits:
        in_all_tasks.update(fit)
    for item, fit in zip(tasks, fits):
        data = item.metadata
        is_own = items.EVENT_TYPES in data and _TEXT in fit
        ranks = {
            name: (fit[name], in_all_tasks[name], name == _TEXT, not _ADDRESS.fullmatch(data[name]), len(data[name]))
            for name in fit
        }
        field = _TEXT if is_own else max(ranks, key=ranks.__getitem__)
        item.text, item.metadata = data[field], without(data, field)
        # A title beside an address is not the text either, if the spans lie beyond it or state other words.
        misses_spans = any(span.text or span.end > len(item.text) for span in item.spans if isinstance(span.end, int))
        suspects = fit if misses_spans and field != _TEXT else [field]
        if not (is_own or fit[field]) and any(_ADDRESS.fullmatch(data[name]) for name in suspects):
            item.spans, item.links, item.left_out = [], [], _ONLY_AN_ADDRESS


def _fit(spans: list[Span], text: str) -> int:
    """Return how well a text holds the spans' stated words: a point if it has them, and another if at their offsets."""
    letters = without_spaces(text)
    return sum(
        2
        if isinstance(span.start, int) and text.startswith(span.text, span.start)
        else without_spaces(span.text) in letters
        for span in spans
        if span.text
    )


def _escaped(name: str) -> str:
    """Return a label that XML can hold. The tasks must spell it as the configuration does."""
    return _NOT_IN_XML.sub(lambda match: escape_letter(match[0]), name)


def _unescaped(label: str) -> str:
    return unescape_name(label) if isinstance(label, str) else label  # a number is refused later, with the cause


def _spans(results: list[Fields]) -> Iterator[Span]:
    attributes: dict[object, dict[str, str]] = defaultdict(dict)
    for result in results:
        if result.get("type") == "choices" and result["value"]["choices"]:
            attribute = unescape_name(result["from_name"].removeprefix(_CHOICES))
            attributes[result.get("id")][attribute] = unescape_name("|".join(result["value"]["choices"]))
    for number, result in enumerate(results):
        value, name = result.get("value", {}), result.get("id", number)
        for rank, label in enumerate(value.get("labels", ()) if result.get("type") == "labels" else ()):
            # A region may have several labels. Its relations are those of the first.
            span_id, text = (name, rank) if rank else name, value.get("text")
            yield Span(span_id, value["start"], value["end"], _unescaped(label), text, attributes=attributes[name])


def _links(results: list[Fields]) -> Iterator[Link]:
    for result in (result for result in results if result.get("type") == "relation"):
        ends = (result["from_id"], result["to_id"])[:: -1 if result.get("direction") == "left" else 1]
        yield from (Link(ends[0], ends[1], _unescaped(label)) for label in result.get("labels") or [_UNNAMED])


def _record_of(item: Item) -> Fields:
    results = []
    for span in item.spans:
        region, place = {"id": span.id, "to_name": _TEXT}, {"start": span.start, "end": span.end, "text": span.text}
        value = place | {"labels": [_escaped(span.label)]}
        results.append(region | {"from_name": _LABELS, "type": "labels", "value": value} | scored(span.confidence))
        for name, choice in span.attributes.items():
            value = place | {"choices": [_escaped(choice)]}
            results.append(region | {"from_name": _CHOICES + _escaped(name), "type": "choices", "value": value})
    between: dict[tuple, Fields] = {}  # two regions have one relation, with all its labels
    for link in item.links:
        relation = {"type": "relation", "from_id": link.source, "to_id": link.target, "direction": "right"}
        between.setdefault((link.source, link.target), relation | {"labels": []} | scored(link.confidence))
        between[link.source, link.target]["labels"].append(_escaped(link.label))
    work: Fields = {"result": [*results, *between.values()]}
    if item.is_suggestion:
        confidences = [span.confidence for span in item.spans if span.confidence is not None]
        work |= {"model_version": "igi"} | scored(round(mean(confidences), 4) if confidences else None)
    return {"data": item.metadata | {_TEXT: item.text}, "predictions" if item.is_suggestion else "annotations": [work]}


def _configuration(labels: Labels) -> str:
    view = Element("View")
    if labels.links:
        relations = SubElement(view, "Relations", choice="multiple")
        relations.extend([Element("Relation", value=_escaped(name)) for name in labels.links])
    spans = SubElement(view, "Labels", name=_LABELS, toName=_TEXT)
    spans.extend([Element("Label", value=_escaped(name)) for name in (*labels.events, *labels.mentions)])
    SubElement(view, "Text", name=_TEXT, value=f"${_TEXT}")
    for name, values in labels.attributes.items():
        tag_name = _CHOICES + _escaped(name)
        choices = SubElement(view, "Choices", name=tag_name, toName=_TEXT, perRegion="true", showInline="true")
        choices.extend([Element("Choice", value=_escaped(value)) for value in values])
    indent(view)
    return tostring(view, "unicode") + "\n"


_FILES = {"config.xml": _configuration}
TOOL = Tool(_items_of, _record_of, _FILES, is_one_array=True, shows_attributes=True, find_texts=_find_texts)
