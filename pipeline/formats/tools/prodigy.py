"""Prodigy's JSON Lines, as `db-out` writes them and as `rel.manual` and `spans.manual` read them."""

import re
from collections.abc import Iterator
from itertools import pairwise

from pipeline.formats.token_records import UNTYPED
from pipeline.formats.tools.items import REJECTED, SKIPPED, UNFINISHED, Fields, Item, Link, Span, Tool, scored

_ANSWERS = {"accept": "", "reject": REJECTED, "ignore": SKIPPED, None: UNFINISHED}
_YES_OR_NO_VIEWS = ("ner", "spans", "dep", "pos")  # these ask about one span, and say nothing of the others
_TOKEN = re.compile(r"\w+|\n|\S")


def _items_of(record: Fields) -> Iterator[Item]:
    item = Item(
        record["text"], dict(record.get("meta") or {}), id=record.get("_input_hash"),
        annotator=record.get("_annotator_id") or record.get("_session_id"), is_final="versions" in record,
        time=f"{record.get('_timestamp') or 0:020}", left_out=_ANSWERS[record.get("answer")],
    )  # fmt: skip
    if record.get("_view_id") in _YES_OR_NO_VIEWS:
        item.left_out = item.left_out or "that answer only yes or no about one span"
    # A relation names its ends by their places, and may end at a bare token.
    spans: dict[tuple, Span] = {}

    def span_at(fields: Fields, must_be_new: bool = False) -> tuple:
        place = fields["start"], fields["end"]
        if not must_be_new:
            there = [key for key in spans if key[:2] == place and fields.get("label") in (None, key[2])]
            if there:
                return next((key for key in there if key[3] == fields.get("id")), there[0])
        key = (*place, fields.get("label") or UNTYPED, fields.get("id"))
        spans[key] = Span(key, *key[:3], fields.get("text"))
        return key

    for span in record.get("spans") or ():
        if span.get("answer", "accept") == "accept":
            span_at(span, must_be_new=True)
    for link in record.get("relations") or ():
        source, target = (span_at(link.get(f"{end}_span") or record["tokens"][link[end]]) for end in ("head", "child"))
        item.links.append(Link(source, target, link["label"]))
    item.spans = list(spans.values())
    yield item


def _record_of(item: Item) -> Fields:
    """Return an item as a Prodigy task. It includes tokens, since Prodigy takes only spans on token edges."""
    tokens, spans = _tokens(item), {}
    first, last = ({token[edge]: token["id"] for token in tokens} for edge in ("start", "end"))
    for span in item.spans:
        places = {"start": span.start, "end": span.end, "token_start": first[span.start], "token_end": last[span.end]}
        spans[span.id] = places | {"label": span.label, "id": span.id}
    relations = []
    for link in item.links:
        head, child = spans[link.source], spans[link.target]
        ends = {"head": head["token_end"], "child": child["token_end"], "head_span": head, "child_span": child}
        relations.append(ends | {"label": link.label} | scored(link.confidence))
    listed = [spans[span.id] | {"text": span.text} | scored(span.confidence) for span in item.spans]
    task = {"text": item.text, "tokens": tokens, "spans": listed, "relations": relations, "meta": item.metadata}
    return task if item.is_suggestion else task | {"answer": "accept"}


def _tokens(item: Item) -> list[Fields]:
    text, edges = item.text, {edge for span in item.spans for edge in (span.start, span.end)}
    tokens: list[Fields] = []
    for word in _TOKEN.finditer(text):
        cuts = (at for at in range(word.start(), word.end() + 1) if at in edges or at in word.span())
        for start, end in pairwise(cuts):
            has_space = text[end : end + 1].isspace() and text[end] != "\n"
            tokens.append({"text": text[start:end], "start": start, "end": end, "id": len(tokens), "ws": has_space})
    return tokens


_FILES = {
    "span-labels.txt": lambda labels: "".join(f"{name}\n" for name in (*labels.events, *labels.mentions)),
    "relation-labels.txt": lambda labels: "".join(f"{name}\n" for name in labels.links),
}
TOOL = Tool(_items_of, _record_of, _FILES, takes_overlaps=False)  # `rel.manual` takes none
