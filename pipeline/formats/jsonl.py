"""JSON Lines with token offsets, in the styles of OneIE (WikiEvents) and TextEE.

Lines that share a `doc_id` and differ in `wnd_id` or `sent_id` are windows of one document, joined in file order.
"""

import unicodedata
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from pipeline.documents import ARGUMENT, ENTITY, RELATION, TRIGGER, Annotation, Corpus, Document, link
from pipeline.errors import IgiError
from pipeline.files import find_files, read_json_lines
from pipeline.formats.layout import part_of
from pipeline.formats.records import expecting

UNTYPED = "Entity"
Record = dict[str, Any]


@dataclass
class Window:
    place: str
    record: Record
    text: str = ""
    tokens: list[tuple[int, int]] = field(default_factory=list)


def read(root: Path, encoding: str) -> Corpus:
    corpus = Corpus()
    for path in [root] if root.is_file() else find_files(root, ".jsonl") or find_files(root, ".json"):
        windows: dict[str, dict[object, Window]] = {}
        for place, record in read_json_lines(path, encoding):
            with expecting("an annotated JSON Lines record", place):
                siblings = windows.setdefault(str(record["doc_id"]), {})
                if (window_id := record.get("wnd_id", record.get("sent_id"))) in siblings:
                    raise IgiError(f"{place}: duplicate id {window_id or record['doc_id']}")
                siblings[window_id] = _window(place, record)
        clusters = _clusters(path.parent / "coref" / f"{path.stem}.jsonlines", encoding)
        for doc_id, siblings in windows.items():
            document = joined(doc_id, list(siblings.values()))
            document.part = part_of(path, root)
            for mention in document.of_kind(ENTITY):
                mention.cluster = clusters.get(mention.id or "")
            corpus.documents.append(document)
    return corpus


def joined(doc_id: str, windows: list[Window]) -> Document:
    document = Document(doc_id, "\n\n".join(window.text for window in windows), origin=windows[0].place)
    offset = 0
    for number, window in enumerate(windows):
        with expecting("an annotated record", window.place):
            _annotate(document, window, offset, f"W{number}-" if len(windows) > 1 else "")
        offset += len(window.text) + 2
    return document


def _window(place: str, record: Record) -> Window:
    if not {"event_mentions", "entity_mentions"} & record.keys():
        raise IgiError(f"{place}: no event_mentions or entity_mentions, so this text is not annotated")
    sentences = record.get("sentences")
    # WikiEvents' own `text` joins sentences with nothing between them.
    text = "\n\n".join(sentence[1] for sentence in sentences) if sentences else record.get("text") or ""
    tokens, position = [], 0
    for token in record["tokens"]:
        start = text.find(token, position)
        if start < 0:  # the tokens were normalised, or there is no text
            text, position = " ".join(record["tokens"]), 0
            return _window(place, {**record, "sentences": None, "text": text})
        position = start + len(token)
        tokens.append((start, position))
    return Window(place, record, text, tokens)


def _annotate(document: Document, window: Window, offset: int, prefix: str) -> None:
    by_id: dict[str, Annotation] = {}
    by_span: dict[tuple[int, int], Annotation] = {}

    def add(kind: str, label: str, span: Record, given_id: str | None) -> Annotation:
        start, end = _token_span(span, window.place)
        if not 0 <= start < end <= len(window.tokens):
            raise IgiError(f"{window.place}: tokens {start}-{end} are not a span of its {len(window.tokens)} tokens")
        if given_id in by_id:
            raise IgiError(f"{window.place}: duplicate id {given_id}")
        first, last = offset + window.tokens[start][0], offset + window.tokens[end - 1][1]
        node = document.add_node(
            kind, label.strip(), first, last, id=f"{prefix}{given_id or len(document.annotations)}"
        )
        if "text" in span and _letters(span["text"]) != _letters(node.text):
            raise IgiError(f"{window.place}: the annotation says {span['text']!r}, but its tokens are {node.text!r}")
        if given_id:
            by_id[given_id] = node
        if kind == ENTITY:
            by_span[start, end] = node
        return node

    def filler(argument: Record) -> Annotation:
        if argument.get("entity_id") in by_id:
            return by_id[argument["entity_id"]]
        if "start" not in argument:
            raise IgiError(f"{window.place}: an argument refers to {argument['entity_id']}, which is not defined")
        return by_span.get(_token_span(argument, window.place)) or add(ENTITY, UNTYPED, argument, None)

    for mention in window.record.get("entity_mentions", []):
        add(ENTITY, mention.get("entity_type", UNTYPED), mention, mention.get("id"))
    for event in window.record.get("event_mentions", []):
        trigger = add(TRIGGER, event["event_type"], event["trigger"], event.get("id"))
        for argument in event.get("arguments", []):
            document.annotations.append(link(ARGUMENT, argument["role"].strip(), trigger, filler(argument)))
    for relation in window.record.get("relation_mentions", []):
        ends = relation["arguments"]
        first, second = map(filler, ends[::-1] if ends[0].get("role") == "Arg-2" else ends)
        document.annotations.append(link(RELATION, relation["relation_type"].strip(), first, second))


def _token_span(span: Record, place: str) -> tuple[int, int]:
    """Tables that went through pandas or a spreadsheet write 3 as 3.0 or "3"."""
    start, end = (str(span[edge]).strip().removesuffix(".0") for edge in ("start", "end"))
    if not (start.isdecimal() and end.isdecimal()):
        raise IgiError(f"{place}: start and end must be whole numbers, not {span['start']!r} and {span['end']!r}")
    return int(start), int(end)


def _letters(text: str) -> str:
    """Corpora differ in how they space and quote a span's text."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFC", text))).lower()


def _clusters(path: Path, encoding: str) -> dict[str, str]:
    clusters = {}
    for place, record in read_json_lines(path, encoding) if path.exists() else ():
        with expecting("a list of coreference clusters", place):
            clusters.update({member: members[0] for members in record["clusters"] for member in members})
    return clusters
