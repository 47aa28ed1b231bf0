"""Blending what a model has learned from a few labels with what a types file finds.

The file's events stay unless the labels speak against them, and the model's are added once the labels speak for them.
Both are judged by how often such predictions were right on held-out documents. With no counts, the file's stand.
"""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field, replace

from model.combined import joined
from pipeline.documents import ARGUMENT, ENTITY, TRIGGER, Annotation, Document, without_nodes
from pipeline.english.inflection import stem

_LISTED, _LEARNED = "listed", "learned"
# For a prediction that only one source makes: the share taken to be right before any label, and the share needed.
_AT_FIRST = {(_LISTED, TRIGGER): 0.55, (_LISTED, ARGUMENT): 0.4, (_LEARNED, TRIGGER): 0.2, (_LEARNED, ARGUMENT): 0.25}
_NEEDED = {(_LISTED, TRIGGER): 0.3, (_LISTED, ARGUMENT): 0.22, (_LEARNED, TRIGGER): 0.4, (_LEARNED, ARGUMENT): 0.3}
_WEIGHT_OF_AT_FIRST, _WEIGHT_OF_THE_KIND = 20, 4  # in predictions
_BUCKET = 500  # characters. Triggers that overlap start within that, so a long text costs linear time.
_MOSTLY_EVENTS = 0.5  # of the labelled sentences


@dataclass
class Blend:
    """The counts by which a types file's and a model's predictions are chosen."""

    counts: dict[str, list[int]] = field(default_factory=dict)  # of the right ones, and of all
    # Labelled sentences that were picked for their events do not show how often the model errs on others. Then it may
    # add only triggers with these words, each after its type. None if it may add any.
    words: list[str] | None = None

    def count(self, gold: Document, learned: Document, listed: Document) -> None:
        """Count one held-out document's predictions that only one of the two makes."""
        for source, own, other in ((_LISTED, listed, learned), (_LEARNED, learned, listed)):
            right, backed = _matches(own, gold), _matches(own, other)
            right_triggers = {row.id for row in own.of_kind(TRIGGER) if id(row) in right}
            for row in (row for row in own.annotations if id(row) not in backed):
                for key in _keys(source, row) if row.kind == TRIGGER or row.parent_id in right_triggers else ():
                    counts = self.counts.setdefault(key, [0, 0])
                    counts[:] = counts[0] + (id(row) in right), counts[1] + 1

    def share_right(self, source: str, row: Annotation) -> float:
        """Estimate how often such a prediction is right, from those of its word or role and, less so, of its kind."""
        share = _AT_FIRST[source, row.kind]
        for key, weight in zip(_keys(source, row), (_WEIGHT_OF_AT_FIRST, _WEIGHT_OF_THE_KIND)):
            right, total = self.counts.get(key, (0, 0))
            share = (right + weight * share) / (total + weight)
        return share

    def _keeps(self, source: str, row: Annotation) -> bool:
        is_new_word = (
            source == _LEARNED and row.kind == TRIGGER and self.words is not None and _word(row) not in self.words
        )
        return not is_new_word and self.share_right(source, row) >= _NEEDED[source, row.kind]

    def __call__(self, learned: Document, listed: Document) -> Document:
        """Return what both predict, with the model's spans, and what one predicts if that is often right."""
        backed, same = _matches(learned, listed), _matches(listed, learned)
        first = self._chosen(_LEARNED, learned, backed.keys(), keeps_backed=True)
        second = self._chosen(_LISTED, listed, same.keys(), keeps_backed=False)
        both = joined(first, second)
        # A trigger that both have is there twice. The model's takes over the other's arguments.
        twins = {(row.start, row.end, row.label): same[id(row)] for row in listed.of_kind(TRIGGER) if id(row) in same}
        own = {row.id for row in first.annotations}
        moved = {
            row.id: twin
            for row in both.of_kind(TRIGGER)
            if row.id not in own and (twin := twins.get((row.start, row.end, row.label)))
        }
        rows = [
            replace(row, parent_id=twin.id, parent_start=twin.start, parent_end=twin.end)
            if (twin := moved.get(row.parent_id))
            else row
            for row in both.annotations
        ]
        return replace(both, annotations=without_nodes(rows, set(moved)))

    def _chosen(self, source: str, document: Document, backed: Iterable[int], keeps_backed: bool) -> Document:
        """Return a source's result without the doubtful rows and, unless `keeps_backed`, the backed arguments."""
        backed = set(backed)
        doubtful = [
            row
            for row in document.annotations
            if row.kind in (TRIGGER, ARGUMENT) and id(row) not in backed and not self._keeps(source, row)
        ]
        left_out = {
            *map(id, doubtful),
            *(id(row) for row in document.of_kind(ARGUMENT) if id(row) in backed and not keeps_backed),
        }
        rows = [row for row in document.annotations if row.is_node or id(row) not in left_out]
        rows = without_nodes(rows, {row.id for row in doubtful if row.is_node})
        # Fillers go with their events. Mentions that never filled a role stay.
        unused = {row.filler_id for row in document.annotations} - {
            end for row in rows for end in (row.parent_id, row.filler_id)
        }
        return replace(document, annotations=[row for row in rows if row.kind != ENTITY or row.id not in unused])


def words_to_keep_to(gold: Iterable[Document], share_with_events: float) -> list[str] | None:
    """Return `Blend.words` for labelled documents in which this share of the sentences has an event."""
    words = {_word(row) for document in gold for row in document.of_kind(TRIGGER)}
    return sorted(words) if share_with_events > _MOSTLY_EVENTS else None


def _word(trigger: Annotation) -> str:
    return f"{trigger.label} {stem(trigger.text.split()[-1])}"


def _keys(source: str, row: Annotation) -> tuple[str, str]:
    detail = _word(row) if row.kind == TRIGGER else f"{row.parent_label} {row.label}"
    return f"{source} {row.kind}", f"{source} {row.kind} {detail}"


def _matches(document: Document, other: Document) -> dict[int, Annotation]:
    """Return, by the `id()` of each trigger and argument, the other document's that overlaps it and has its label.

    Unlike in scoring, several rows may match the same one.
    """
    triggers: dict[tuple, list[Annotation]] = defaultdict(list)
    arguments: dict[tuple, list[Annotation]] = defaultdict(list)
    for row in other.of_kind(TRIGGER):
        triggers[row.label, row.start // _BUCKET].append(row)
    for row in other.of_kind(ARGUMENT):
        arguments[row.parent_id, row.label].append(row)

    def first_overlapping(row: Annotation, candidates: Iterable[Annotation]) -> Annotation | None:
        return next((own for own in candidates if own.start < row.end and row.start < own.end), None)

    matches: dict[int, Annotation] = {}
    twins: dict[str | None, str | None] = {}
    for row in document.of_kind(TRIGGER):
        nearby = (own for step in (-1, 0, 1) for own in triggers[row.label, row.start // _BUCKET + step])
        if match := first_overlapping(row, nearby):
            matches[id(row)], twins[row.id] = match, match.id
    for row in document.of_kind(ARGUMENT):
        if row.parent_id in twins and (match := first_overlapping(row, arguments[twins[row.parent_id], row.label])):
            matches[id(row)] = match
    return matches
