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

    def span_at(found: Fields, must_be_new: bool = False) -> tuple:
        place = found["start"], found["end"]
        if not must_be_new:
            there = [key for key in spans if key[:2] == place and found.get("label") in (None, key[2])]
            if there:
                return next((key for key in there if key[3] == found.get("id")), there[0])
        key = (*place, found.get("label") or UNTYPED, found.get("id"))
        spans[key] = Span(key, *key[:3], found.get("text"))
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
    """Prodigy takes only spans on token edges, so the tokens are given too."""
    tokens, spans = _tokens(item), {}
    first, last = ({token[edge]: token["id"] for token in tokens} for edge in ("start", "end"))
    for span in item.spans:
        places = {"start": span.start, "end": span.end, "token_start": first[span.start], "token_end": last[span.end]}
        spans[span.id] = places | {"label": span.label, "id": span.id}
    relations = [
        {
            "head": head["token_end"],
            "child": child["token_end"],
            "head_span": head,
            "child_span": child,
            "label": link.label,
        }
        | scored(link.confidence)
        for link in item.links
        for head, child in [(spans[link.source], spans[link.target])]
    ]
    return {
        "text": item.text,
        "tokens": tokens,
        "spans": [spans[span.id] | {"text": span.text} | scored(span.confidence) for span in item.spans],
        "relations": relations,
        "meta": item.metadata,
    } | ({} if item.is_suggestion else {"answer": "accept"})


def _tokens(item: Item) -> list[Fields]:
    text, edges = item.text, {edge for span in item.spans for edge in (span.start, span.end)}
    pieces = [
        piece
        for word in _TOKEN.finditer(text)
        for piece in pairwise(at for at in range(word.start(), word.end() + 1) if at in edges or at in word.span())
    ]
    return [
        {
            "text": text[start:end],
            "start": start,
            "end": end,
            "id": number,
            "ws": text[end : end + 1] not in ("", "\n") and text[end].isspace(),
        }
        for number, (start, end) in enumerate(pieces)
    ]


TOOL = Tool(
    _items_of,
    _record_of,
    {
        "span-labels.txt": lambda labels: "".join(f"{name}\n" for name in (*labels.events, *labels.mentions)),
        "relation-labels.txt": lambda labels: "".join(f"{name}\n" for name in labels.links),
    },
    takes_overlaps=False,  # in `rel.manual`
)
