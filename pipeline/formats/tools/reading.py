"""From an annotation tool's export to documents."""

import json
from collections import Counter, defaultdict
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from pipeline.documents import ARGUMENT, ENTITY, RELATION, TRIGGER, Annotation, Corpus, Document, link
from pipeline.errors import IgiError, some
from pipeline.formats.clusters import join_clusters
from pipeline.formats.offsets import CHARACTERS, UTF_16, Locate, conventions, without_spaces
from pipeline.formats.records import TEXT_CHANGED, expecting, whole_offset
from pipeline.formats.tools import TOOLS, items
from pipeline.formats.tools.agreement import majority_vote
from pipeline.formats.tools.event_types import event_types
from pipeline.formats.tools.items import Item, Span, Tool, without
from pipeline.runtime.files import digest, read_json_records, suffix_of
from pipeline.runtime.folders import find_files


class _SourcedItem(NamedTuple):
    """An item, with its place for messages and its file."""

    item: Item
    place: str
    path: Path


def read_tool(
    tool_name: str, roots: list[Path], encoding: str, skip_unannotated: bool = True, is_approved: bool = False
) -> Corpus:
    """Read the exports of an annotation tool, such as doccano, as a corpus.

    Items with one id and one text, in whichever files, are several annotators' work, and are merged by majority vote.
    `skip_unannotated` leaves out the texts that nobody has finished. `is_approved` says that the exports hold only
    texts that a person has confirmed, so that unchanged predictions count as finished.
    """
    corpus, by_document = Corpus(), defaultdict(list)
    paths = [path for root in roots for path in _files(root, TOOLS[tool_name])]
    files = {path: _items(tool_name, path, encoding, corpus.notes) for path in paths}
    if not is_approved:
        TOOLS[tool_name].review({path: [read.item for read in reads] for path, reads in files.items()})
    all_reads = [read for reads in files.values() for read in reads]
    for read in all_reads:
        given = (read.item.metadata.get(items.DOC_ID), read.item.id, digest(read.item.text)[:12])
        by_document[str(next(key for key in given if key not in (None, ""))), read.item.text].append(read)
    with expecting(f"an export of {tool_name}", some(roots)):
        events = event_types([read.item for read in all_reads], corpus.notes)
    for (doc_id, _), versions in by_document.items():
        item = majority_vote([version.item for version in versions])
        corpus.notes["texts with several answers, merged"] += sum(not version.item.left_out for version in versions) > 1
        if item.left_out and skip_unannotated:
            corpus.notes[f"items {item.left_out}, left out"] += 1
        else:
            with expecting(f"an item of {tool_name}", versions[-1].place):
                corpus.documents.append(_document(doc_id, versions[-1]._replace(item=item), events, corpus.notes))
    if by_document and not corpus.documents:
        causes = "; ".join(f"{note}: {count}" for note, count in (+corpus.notes).items())
        raise IgiError(f"{some(roots)}: no item is annotated ({causes})")
    return corpus


def _files(root: Path, tool: Tool) -> list[Path]:
    if root.is_file():
        return [root]
    files = (path for path in find_files(root) if suffix_of(path) in (".json", ".jsonl"))
    return [path for path in files if not path.name.endswith(tuple(tool.configuration))]


def _items(name: str, path: Path, encoding: str, notes: Counter[str]) -> list[_SourcedItem]:
    tool, shape = TOOLS[name], f"an item of {name}"
    reads = []
    for record in read_json_records(path, encoding):
        with expecting(shape, record.place):
            reads += [_SourcedItem(item, record.place, path) for item in tool.items_of(record.fields)]
    with expecting(f"an export of {name}", path):
        tool.find_texts([read.item for read in reads])
    for number, (item, place, _) in enumerate(reads):
        with expecting(shape, place):
            item = _in_characters(item, tool, place, notes)
        reads[number] = _SourcedItem(replace(item, annotator=item.annotator or path), place, path)
    return reads


def _in_characters(item: Item, tool: Tool, place: str, notes: Counter[str]) -> Item:
    """Return the item with offsets in characters. Infer their unit from the spans' text, or from word boundaries."""
    if not isinstance(item.text, str):
        raise IgiError(f"{place}: the text is {item.text!r}, and no string")
    labels = [span.label for span in item.spans] + [arc.label for arc in item.links]
    if unnamed := [label for label in labels if not isinstance(label, str)]:
        advice = "Export the labels as text, not by their numbers."
        raise IgiError(f"{place}: the label {unnamed[0]!r} is no name. {advice}")
    item = _with_offsets(item, lambda offset: whole_offset(offset, place))
    text, known = item.text, {span.id for span in item.spans}
    if dangling := [end for arc in item.links for end in (arc.source, arc.target) if end not in known]:
        raise IgiError(f"{place}: a relation refers to the span {dangling[0]}, which is not defined")
    if len(known) < len(item.spans):
        raise IgiError(f"{place}: two spans have the same id")

    def fits(span: Span, locate: Locate) -> bool:
        start, end = locate(span.start), locate(span.end)
        said = (span.text or "").replace("\\n", "\n")  # Label Studio spells a line end out
        is_as_stated = span.text is None or without_spaces(text[start:end]) in (
            without_spaces(said),
            without_spaces(span.text),
        )
        return 0 <= span.start < span.end and end <= len(text) and is_as_stated

    def rough_edges(locate: Locate) -> int:
        spans = [(locate(span.start), locate(span.end)) for span in item.spans]
        edges = [at for span in spans for at in span]
        in_words = sum(text[max(at - 1, 0) : at].isalnum() and text[at : at + 1].isalnum() for at in edges)
        return in_words + sum(text[start].isspace() + text[end - 1].isspace() for start, end in spans)

    usual = UTF_16 if tool.counts_utf_16 else CHARACTERS
    ways = dict(conventions(text)) if item.spans else {usual: int}
    is_stated = all(span.text is not None for span in item.spans)
    candidates = (usual, *(ways if is_stated else (UTF_16, CHARACTERS, "other line ends")))
    if not (fitting := [way for way in candidates if all(fits(span, ways[way]) for span in item.spans)]):
        span = next(span for span in item.spans if not fits(span, ways[usual]))
        said = f" says {span.text!r}, and" if span.text else ""
        raise IgiError(f"{place}: the span {span.start}:{span.end}{said} does not fit the text. {TEXT_CHANGED}")
    way = min(fitting, key=lambda way: rough_edges(ways[way]))
    notes[f"items whose offsets count {way or 'characters'}, repaired"] += way != usual
    return _with_offsets(item, ways[way])


def _with_offsets(item: Item, locate: Locate) -> Item:
    return replace(item, spans=[span._replace(start=locate(span.start), end=locate(span.end)) for span in item.spans])


def _document(doc_id: str, read: _SourcedItem, events: set[str], notes: Counter[str]) -> Document:
    item, stored = read.item, read.item.metadata
    layout, metadata = json.loads(stored.get(items.LAYOUT) or "{}"), without(stored, *items.OWN_METADATA)
    document = Document(doc_id, item.text, metadata=metadata, origin=read.place, path=read.path)
    document.escaped = layout.get("escaped", False)  # the spans' texts depend on it
    carried: dict[tuple, list] = defaultdict(list)
    for *place, attributes in json.loads(stored.get(items.ATTRIBUTES) or "[]"):
        carried[tuple(place)].append(attributes)
    nodes: dict[object, Annotation] = {}
    for span in item.spans:
        if not item.text[span.start : span.end].strip():
            notes["spans that cover no text, left out"] += 1
            continue
        kind, letter = (TRIGGER, "E") if span.label in events else (ENTITY, "T")
        waiting = carried[span.start, span.end, span.label]
        attributes = dict(waiting.pop(0) if waiting else span.attributes)
        label, name = span.label.removesuffix(items.AS_MENTION), f"{letter}{len(nodes) + 1}"
        nodes[span.id] = document.add_node(kind, label, span.start, span.end, id=name, attributes=attributes)
    links = [arc for arc in item.links if {arc.source, arc.target} <= nodes.keys()]
    join_clusters([(nodes[arc.source], nodes[arc.target]) for arc in links if arc.label == items.SAME])
    for source, target, label, *_ in links:
        if label != items.SAME:
            is_argument = nodes[source].kind == TRIGGER and not label.endswith(items.AS_RELATION)
            kind, name = ARGUMENT if is_argument else RELATION, label.removesuffix(items.AS_RELATION)
            document.annotations.append(link(kind, name, nodes[source], nodes[target]))
    document = document.with_layout(layout)
    document.is_model_labelled &= bool(item.left_out)  # a person who accepts predictions makes them gold
    return document
