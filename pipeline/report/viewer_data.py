"""A document with its gold and its passes, as the viewer's script reads it. `templates/data.js` has the fields."""

import re
from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np

from pipeline.documents import TRIGGER, Annotation, Document
from pipeline.english.abbreviations import TITLES
from pipeline.evaluation.scoring import KIND_METRICS, METRICS, scored_kind
from pipeline.events import unreal_marks
from pipeline.formats.offsets import utf_16_offsets

FIELDS = (
    "kind", "scoredKind", "label", "start", "end", "parentLabel", "parentStart", "parentEnd", "fillerLabel", "event",
    "cluster", "isAcross", "sentence", "key", "passes", "keyPasses", "isGold", "isRight", "confidences", "attributes",
    "goldAttributes", "reasons", "marks",
)  # fmt: skip
Reasons = Mapping[str, list]  # of one document: by `reason_key`, the largest parts of a decision's score
_LONG_SENTENCE = 250  # characters
_NO_TITLE = "".join(rf"(?<!\b{title}\.)" for title in TITLES)
_SENTENCE_END = re.compile(rf"""(?<=[^\s.]{{2}}[.!?]){_NO_TITLE}["'”’)]*\s+(?![a-z])|(?<=\s[.!?])\s+|\n\s*\n""")


def reason_key(row: Annotation) -> str:
    """Return the key under which a decision's explanation is stored in `Reasons`."""
    return f"{row.kind} {row.start} {row.end} {row.parent_start} {row.label}"


class _Placed(NamedTuple):
    """An annotation, with the facts about it that depend on the document's other annotations."""

    row: Annotation
    filler_label: str | None
    event: int | None
    cluster: Hashable  # None where it is alone in it
    is_across: bool

    @property
    def identity(self) -> tuple:
        """What makes it the same item in gold and in every pass."""
        row, filler = self.row, self.filler_label
        return row.start, row.end, row.kind, row.label, row.parent_label, row.parent_start, filler, self.event


@dataclass
class _Item:
    latest: _Placed
    gold: Annotation | None = None
    by_pass: dict[int, Annotation] = field(default_factory=dict)


def _placed(rows: Sequence[Annotation]) -> Iterator[_Placed]:
    nodes, siblings = {row.id: row for row in rows if row.is_node and row.id}, defaultdict(list)
    for row in (row for row in nodes.values() if row.kind == TRIGGER):
        siblings[row.start, row.end, row.label].append(row.id)
    events = {name: number for names in siblings.values() if names[1:] for number, name in enumerate(names, 1)}
    members = Counter((row.kind, row.cluster) for row in nodes.values() if row.cluster)
    for row in rows:
        parent, filler = nodes.get(row.parent_id or ""), nodes.get(row.filler_id or "")
        if parent and parent.sentence is not None:
            is_across = parent.sentence != row.sentence
        else:  # gold may not know its sentences
            is_across = not row.is_node and abs(row.start - (row.parent_start or 0)) > _LONG_SENTENCE
        cluster = (row.kind, row.cluster) if members[row.kind, row.cluster or ""] > 1 else None
        event = events.get(row.id if row.is_node else row.parent_id)
        yield _Placed(row, filler.label if filler else None, event, cluster, is_across)


def _score_key(row: Annotation) -> Hashable:
    return (kind := scored_kind(row)), METRICS[KIND_METRICS[kind]].key(row)


def _sentences(text: str, placed: Iterable[_Placed]) -> list[tuple[int, int]]:
    """Return the spans of sentences, which end at punctuation or a blank line, but not in a node or under an arc."""
    is_covered = np.zeros(len(text) + 1, bool)
    for row in (annotation.row for annotation in placed if not annotation.is_across):
        start = row.start if row.is_node else min(row.start, row.parent_start or 0)
        is_covered[start + 1 : max(row.end, row.parent_end or 0)] = True
    edges = [0, *(match.end() for match in _SENTENCE_END.finditer(text) if not is_covered[match.end()]), len(text)]
    pieces = ((start, text[start:end]) for start, end in pairwise(edges))
    trimmed = ((at + len(piece) - len(piece.lstrip()), at + len(piece.rstrip())) for at, piece in pieces)
    return [(start, end) for start, end in trimmed if start < end] or [(0, len(text))]


def document_data(
    document: Document, gold: Sequence[Annotation], passes: Sequence[Sequence[Annotation]], reasons: Reasons
) -> tuple[dict[str, Any], dict[int, int]]:
    """Return the viewer's JSON for a document: its text, its sentences, and each annotation's `FIELDS`.

    With it comes the number of each annotation's item, by the annotation's `id()`.
    """
    items = {placed.identity: _Item(placed._replace(cluster=None), placed.row) for placed in _placed(gold)}
    identities = {id(placed.row): placed.identity for placed in _placed(gold)}
    key_passes: dict[Hashable, int] = defaultdict(int)
    for number, rows in enumerate(passes):
        for placed in _placed(rows):
            item = items.setdefault(placed.identity, _Item(placed))
            item.latest = placed if number == len(passes) - 1 else placed._replace(cluster=None)
            item.by_pass[number], identities[id(placed.row)] = placed.row, placed.identity
            key_passes[_score_key(placed.row)] |= 1 << number
    letters = list(document.text)
    for start, end in document.hidden:
        letters[start:end] = " " * (end - start)
    sentences = _sentences(text := "".join(letters), (item.latest for item in items.values()))
    starts, units, right = [start for start, _ in sentences], utf_16_offsets(text), set(map(_score_key, gold))
    keys: dict[Hashable, int] = {}
    clusters: dict[Hashable, int] = {}

    def values(item: _Item) -> list[object]:
        row, filler_label, event, cluster, is_across = item.latest
        key, parent = _score_key(row), [None if at is None else units[at] for at in (row.parent_start, row.parent_end)]
        return [
            row.kind, scored_kind(row), row.label, units[row.start], units[row.end], row.parent_label, *parent,
            filler_label, event, cluster and clusters.setdefault(cluster, len(clusters) + 1), is_across,
            max(bisect_right(starts, (row.parent_start or 0) if is_across else row.start) - 1, 0),
            keys.setdefault(key, len(keys)), sum(1 << number for number in item.by_pass), key_passes[key],
            item.gold is not None, key in right,
            [item.by_pass[number].confidence if number in item.by_pass else None for number in range(len(passes))],
            row.attributes if item.by_pass else {}, item.gold.attributes if item.gold else {},
            reasons.get(reason_key(row), []), unreal_marks(row.attributes) if row.kind == TRIGGER else [],
        ]  # fmt: skip

    in_order = sorted(items, key=lambda identity: items[identity].latest.row.start)
    numbers = {identity: number for number, identity in enumerate(in_order)}
    data = {
        "id": document.doc_id,
        "text": text,
        "isPredicted": any(row.score is not None for rows in passes for row in rows),
        "sentences": [[units[start], units[end]] for start, end in sentences],
        "items": [values(items[identity]) for identity in in_order],
    }
    return data, {row: numbers[identity] for row, identity in identities.items()}
