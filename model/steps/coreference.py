"""Clusters of entity mentions, and the name that each pronoun stands for."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, Self

from features.decisions import Node
from features.document.coreference import Coreference
from features.tokens.paths import head_of
from model.annotate import Decoded
from model.steps.clustering import Clustering, share_of_repeats
from model.steps.step import Lessons, Step
from model.storage.arrays import Arrays
from pipeline.abbreviations import declared_pairs
from pipeline.alignment.nodes import given_node
from pipeline.documents import ENTITY, Annotation
from pipeline.parsing.hyphenation import mended

# Of the mentions. A corpus with fewer repeats marks only some kinds, such as abbreviations, and the rules do better.
_LEAST_SHARE_OF_REPEATS = 0.1


@dataclass
class EntityCoreference(Step):
    """Gives each mention its `cluster`, and a pronoun its `antecedent`."""

    NAME = "coreference"
    clustering: Clustering | None  # or else the rules decide

    @classmethod
    def fit(cls, lessons: Lessons) -> Self:
        """Every model has this step."""
        lessons = lessons.apart()
        if not lessons.settings.coreference or share_of_repeats(lessons.train, ENTITY) < _LEAST_SHARE_OF_REPEATS:
            return cls(None)
        return cls(Clustering.fit(lessons, ENTITY, [found.document.annotations for found in lessons.train]))

    def annotate(self, document: Decoded) -> None:
        """A cluster is named after its first mention. An antecedent is a proper name if it can be, and the longest."""
        parse, atoms, labels = document.prepared.parse, document.prepared.tokens.atoms, document.labels
        source = document.prepared.document
        rows = sorted((row for row in document.rows if row.kind == ENTITY and len(parse)), key=lambda row: row.end)
        places = [given_node(row, parse) for row in rows]
        mentions = [
            Node(*place.span, head_of(atoms, *place.span), labels.node_index.get(place.label, 0)) for place in places
        ]
        rules = Coreference(atoms, mentions, labels.person_labels)
        if self.clustering:
            self.clustering.name_clusters(document)
        else:
            abbreviations = declared_pairs(source.text, list(map(_phrase_of, rows)))
            for row, first in zip(rows, _joined(rules.cluster, abbreviations)):
                row.cluster = rows[first].id
        candidates: dict[str | None, list[tuple[bool, int, str]]] = defaultdict(list)
        for row, mention in zip(rows, mentions):
            if not rules.is_pronoun(mention):
                text = mended(source.span_text(*_phrase_of(row)))
                candidates[row.cluster].append((rules.is_name(mention), len(text.split()), text))
        names = {cluster: text for cluster, ranked in candidates.items() for *_, text in [max(ranked)]}
        for row, mention in zip(rows, mentions):
            if rules.is_pronoun(mention):
                row.antecedent = names.get(row.cluster)

    def save(self) -> tuple[Any, Arrays]:
        """What it has learned, if anything."""
        return self.clustering.save() if self.clustering else ({}, {})

    @classmethod
    def load(cls, description: Any, arrays: Arrays) -> Self:
        """The inverse of `save`."""
        return cls(Clustering.load(ENTITY, description, arrays) if description else None)


def _phrase_of(row: Annotation) -> tuple[int, int]:
    """A predicted mention with an extent is only one word of its phrase."""
    if row.score is None or row.extent_start is None or row.extent_end is None:
        return row.start, row.end
    return row.extent_start, row.extent_end


def _joined(clusters: list[int], pairs: Iterable[tuple[int, int]]) -> list[int]:
    """For each mention the first of its cluster, once the clusters of each pair of mentions are one."""
    earlier = list(clusters)

    def first_of(mention: int) -> int:
        while earlier[mention] != mention:
            mention = earlier[mention]
        return mention

    for pair in pairs:
        first, later = sorted(map(first_of, pair))
        earlier[later] = first
    return list(map(first_of, clusters))
