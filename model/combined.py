"""Several models that run on the same texts, and whose results become one."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import reduce
from pathlib import Path

from model.explanation.asked import Asked, AskedArc, AskedNode
from model.explanation.result import Explanation
from model.extractor import Extractor, Given, Result
from pipeline.cache.shards import Shard
from pipeline.documents import ENTITY, TRIGGER, Annotation, Document, free_ids, without_nodes
from pipeline.errors import IgiError
from pipeline.runtime.files import digest

Join = Callable[[Document, Document], Document]


class Combined(Extractor):
    """Two extractors as one. `join` makes one result of theirs. In all else it stands for the first."""

    def __init__(self, first: Extractor, second: Extractor, join: Join) -> None:
        self._parts, self._join = (first, second), join
        self.stored, self.work, self.moved_parser = first.stored, first.work, first.moved_parser
        self.settings, self.parser, self.naming = first.settings, first.parser, first.naming
        self.schema = replace(first.schema | second.schema, value_roles={})
        self.resolve_values("")

    @property
    def members(self) -> list[Extractor]:
        return [member for part in self._parts for member in part.members]

    def given_in_use(self, wanted: str | Sequence[str] | None) -> Given:  # type: ignore[override]
        if any(member.settings.given_in_use(wanted) for member in self.members):
            raise IgiError("several models, or one with a types file, cannot be given spans")
        return ()

    def finished(self, streams: Iterator[Iterator[Result]]) -> Iterator[Result]:
        first, second = (part.finished(streams) for part in self._parts)
        return (
            (replace(self._join(one, other), was_trained_on=one.was_trained_on or other.was_trained_on), parse)
            for (one, parse), (other, _) in zip(first, second, strict=True)
        )

    def named_prediction(self, document: Document) -> Document:
        return self._join(*(part.named_prediction(document) for part in self._parts))

    def explain(self, document: Document, given: Given, asked: Sequence[Asked]) -> tuple[Document, list[Explanation]]:
        if not asked:
            (first, of_first), (second, of_second) = (part.explain(document, (), []) for part in self._parts)
            return self._join(first, second), [*of_first, *of_second]
        first, second = (part.named_prediction(document) for part in self._parts)
        result, explanations = self._join(first, second), []
        for question in asked:
            node = question.parent if isinstance(question, AskedArc) else question
            word = document.text[node.start : node.end]
            # It is explained by the part whose node was kept, or else that lists its word, or else that knows its type.
            fits = [
                (
                    bool(_labels_at(node, own) & _labels_at(node, result)),
                    node.label in ("", *part.schema.events) and any(one.naming.lists(word) for one in part.members),
                    node.label in part.schema.events,
                )
                for part, own in zip(self._parts, (first, second))
            ]
            explanations += self._parts[fits.index(max(fits))].explain(document, (), [question])[1]
        return result, explanations

    def cache_key(self, given: Given) -> str:
        return digest([part.cache_key(given) for part in self._parts])

    def cached_files(self, shard: Shard, given: Given) -> list[Path]:
        return [path for part in self._parts for path in part.cached_files(shard, given)]


def _labels_at(node: AskedNode, result: Document) -> set[str]:
    """Return the labels of a result's nodes that fit a question."""
    rows = (row for row in result.annotations if row.is_node and (row.start, row.end) == (node.start, node.end))
    return {row.label for row in rows if node.label in ("", row.label) and node.kind in ("", row.kind)}


def side_by_side(extractors: Sequence[Extractor]) -> Extractor:
    """Return one extractor for several. A later one's event type replaces an earlier one's of the same name."""

    def beside(earlier: Extractor, later: Extractor) -> Extractor:
        def join(first: Document, second: Document) -> Document:
            replaced = {row.id for row in first.of_kind(TRIGGER) if row.label in later.schema.events}
            return joined(
                replace(first, annotations=without_nodes(first.annotations, replaced)),
                second,
                not later.settings.senses,
            )

        return Combined(earlier, later, join)

    return reduce(beside, extractors)


def joined(first: Document, second: Document, keeps_mentions: bool = False) -> Document:
    """Return the first result with the second's events and relations. A span that both have is one mention.

    With `keeps_mentions`, the second's mentions are all kept, and under their own types.
    """
    mentions = {(row.start, row.end, keeps_mentions and row.label): row for row in first.of_kind(ENTITY)}
    arcs = [row for row in second.annotations if not row.is_node]
    numbers = free_ids(row.id for row in first.annotations)
    linked = {end for arc in arcs for end in (arc.parent_id, arc.filler_id)}
    nodes: dict[str | None, Annotation] = {}
    clusters: dict[str | None, str] = {}
    added = []
    for row in (row for row in second.annotations if row.is_node):
        if row.kind == ENTITY and (same := mentions.get((row.start, row.end, keeps_mentions and row.label))):
            nodes[row.id] = same
        elif row.kind == TRIGGER or keeps_mentions or row.id in linked:
            name = f"{'E' if row.kind == TRIGGER else 'T'}{next(numbers)}"
            nodes[row.id] = replace(row, id=name, cluster=clusters.setdefault(row.cluster or row.id, name))
            added.append(nodes[row.id])
    added += (replace(arc, parent_id=nodes[arc.parent_id].id, filler_id=nodes[arc.filler_id].id) for arc in arcs)
    rows = sorted([*first.annotations, *added], key=lambda row: (row.sentence_start or 0, not row.is_node, row.start))
    return replace(first, annotations=rows)
