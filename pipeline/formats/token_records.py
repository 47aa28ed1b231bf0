"""Annotated records with token offsets, in the styles of OneIE (WikiEvents) and TextEE."""

import unicodedata
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field
from itertools import chain
from pathlib import Path
from typing import Any

from pipeline.documents import ARGUMENT, ENTITY, RELATION, TRIGGER, Annotation, Corpus, Document, link
from pipeline.errors import IgiError
from pipeline.formats.records import expecting, whole_offset
from pipeline.runtime.files import read_json_records

UNTYPED = "Entity"
Fields = dict[str, Any]
# What the Penn Treebank's tokens stand for in a text.
_SPELLINGS = {
    "-LRB-": "(", "-RRB-": ")", "-LSB-": "[", "-RSB-": "]", "-LCB-": "{", "-RCB-": "}",
    "``": '"“', "''": '"”', '"': "“”", "`": "'‘", "'": "’‘", "--": "—–",
}  # fmt: skip


@dataclass
class Window:
    """One record: a sentence, a few of them, or a whole document."""

    place: str
    record: Fields
    text: str = ""
    tokens: list[tuple[int, int]] = field(default_factory=list)  # their spans in the text


def inclusive_span(first: int, last: int) -> Fields:
    """Return the `start` and `end` fields of the span from one token up to and including another."""
    return {"start": first, "end": last + 1}


def sentence_fields(sentences: list[list[str]]) -> Fields:
    """Return the `text` and `tokens` fields for tokenized sentences, with a blank line between them."""
    return {"text": "\n\n".join(map(" ".join, sentences)), "tokens": list(chain.from_iterable(sentences))}


def read_records(paths: list[Path], encoding: str, format_name: str, convert: Callable[[Fields], Fields]) -> Corpus:
    """Read JSON Lines files with a document on each line, which `convert` puts into OneIE's format."""
    corpus = Corpus()
    for path in paths:
        for record in read_json_records(path, encoding):
            with expecting(format_name, record.place):
                window = window_of(record.place, convert(record.fields), corpus.notes)
                corpus.documents.append(join_windows(str(window.record["doc_id"]), [window], path, corpus.notes))
                corpus.documents[-1].cut_from = window.record.get("cut_from", "")
    return corpus


def window_of(place: str, record: Fields, notes: Counter[str]) -> Window:
    """Return a JSON record with its text and each token's span in it. `place` names its file and line in errors."""
    if not {"event_mentions", "entity_mentions"} & record.keys():
        raise IgiError(f"{place}: no event_mentions or entity_mentions, so this text is not annotated")
    if sentences := record.get("sentences"):  # WikiEvents' own `text` joins sentences with nothing between them
        text = "\n\n".join(sentence[1] for sentence in sentences)
    else:
        text = record.get("text") or record.get("sentence") or ""
    if (tokens := _locate(record["tokens"], text)) is None:
        notes["texts that do not hold their tokens, replaced by the tokens"] += bool(text)
        text = " ".join(record["tokens"])
        tokens = _locate(record["tokens"], text)
    return Window(place, record, text, tokens or [])


def _locate(tokens: list[str], text: str) -> list[tuple[int, int]] | None:
    spans, position = [], 0
    for token in tokens:
        start = position
        while text[start : start + 1].isspace():
            start += 1
        spellings = (token, token.replace("'", "’"), *_SPELLINGS.get(token, ""))
        spelling = next((candidate for candidate in spellings if text.startswith(candidate, start)), None)
        if spelling is None and (start := text.find(token, position)) < 0:
            return None
        position = start + len(spelling or token)
        spans.append((start, position))
    return spans


def join_windows(doc_id: str, windows: list[Window], path: Path, notes: Counter[str]) -> Document:
    """Return the windows as one annotated document, with a blank line between them."""
    document = Document(doc_id, "\n\n".join(window.text for window in windows), origin=windows[0].place, path=path)
    offset = 0
    for number, window in enumerate(windows):
        with expecting("an annotated record", window.place):
            _WindowReader(document, window, offset, f"W{number}-" if len(windows) > 1 else "").read()
        offset += len(window.text) + 2
    _drop_entities_that_repeat_triggers(document, notes)
    return document


class _WindowReader:
    def __init__(self, document: Document, window: Window, offset: int, id_prefix: str) -> None:
        self.document, self.window, self.offset, self.id_prefix = document, window, offset, id_prefix
        self.mentions, self.events = (window.record.get(name) or [] for name in ("entity_mentions", "event_mentions"))
        self.given_ids = {_id_of(item) for item in (*self.mentions, *self.events)}
        self.by_id: dict[tuple[str, str | None], Annotation] = {}  # entities and events may be numbered separately
        self.by_span: dict[tuple[int, int], Annotation] = {}

    def read(self) -> None:
        """Add the window's mentions, events and relations to the document."""
        arcs = self.document.annotations
        for mention in self.mentions:
            node = self._add(ENTITY, mention.get("entity_type", UNTYPED), mention, _id_of(mention))
            node.cluster = _id_of(mention, "cluster")
        for event in self.events:
            trigger = self._add(TRIGGER, event["event_type"], event["trigger"], _id_of(event))
            for argument in event.get("arguments", []):
                arcs.append(link(ARGUMENT, argument["role"].strip(), trigger, self._filler(argument)))
        for relation in self.window.record.get("relation_mentions", []):
            ends = relation["arguments"]
            first, second = map(self._filler, ends[::-1] if ends[0].get("role") == "Arg-2" else ends)
            arcs.append(link(RELATION, relation["relation_type"].strip(), first, second))

    def _add(self, kind: str, label: str, span: Fields, given_id: str | None) -> Annotation:
        place, tokens = self.window.place, self.window.tokens
        start, end = _token_span(span, place)
        if not 0 <= start < end <= len(tokens):
            raise IgiError(f"{place}: tokens {start}-{end} are not a span of its {len(tokens)} tokens")
        if (kind, given_id) in self.by_id:
            raise IgiError(f"{place}: duplicate id {given_id}")
        name = given_id if given_id and (ENTITY, given_id) not in self.by_id else self._new_id()
        first, last = self.offset + tokens[start][0], self.offset + tokens[end - 1][1]
        node = self.document.add_node(kind, label.strip(), first, last, id=self.id_prefix + name)
        as_tokens = "".join(self.window.record.get("tokens", ())[start:end]) or node.text
        if "text" in span and _letters(span["text"]) not in (_letters(node.text), _letters(as_tokens)):
            raise IgiError(f"{place}: the annotation says {span['text']!r}, but its tokens are {node.text!r}")
        if given_id:
            self.by_id[kind, given_id] = node
        if kind == ENTITY:
            self.by_span[start, end] = node
        return node

    def _new_id(self) -> str:
        name = str(len(self.document.annotations))
        while name in self.given_ids:
            name += "+"
        return name

    def _filler(self, argument: Fields) -> Annotation:
        name = _id_of(argument, "entity_id")
        if named := self.by_id.get((ENTITY, name)) or self.by_id.get((TRIGGER, name)):
            return named
        if "start" not in argument:
            raise IgiError(f"{self.window.place}: an argument refers to {argument['entity_id']}, which is not defined")
        return self.by_span.get(_token_span(argument, self.window.place)) or self._add(ENTITY, UNTYPED, argument, None)


def _id_of(item: Fields, name: str = "id") -> str | None:
    return None if item.get(name) in (None, "") else str(item[name])


def _drop_entities_that_repeat_triggers(document: Document, notes: Counter[str]) -> None:
    """Drop the entities that TextEE's converter makes of triggers, and point their arcs at the events."""
    triggers = {(row.start, row.end, row.label): row for row in reversed(document.of_kind(TRIGGER))}
    spans = {row.id: (row.start, row.end, row.label) for row in document.of_kind(ENTITY)}
    twins = {name: triggers[span] for name, span in spans.items() if span in triggers}
    document.annotations = [row for row in document.annotations if row.kind != ENTITY or row.id not in twins]
    for arc in document.annotations:
        if arc.filler_id and arc.filler_id in twins:
            arc.filler_id, arc.filler_kind = twins[arc.filler_id].id, TRIGGER
        if arc.parent_id and arc.parent_id in twins:
            arc.parent_id, arc.parent_kind = twins[arc.parent_id].id, TRIGGER
    notes["entities that only repeat a trigger, left out"] += len(twins)


def _token_span(span: Fields, place: str) -> tuple[int, int]:
    return whole_offset(span["start"], place), whole_offset(span["end"], place)


def _letters(text: str) -> str:
    """Return only a text's letters and digits, in lower case, since corpora space and quote spans differently."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFC", text))).lower()
