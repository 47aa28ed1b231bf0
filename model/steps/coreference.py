"""Clusters of entity mentions, and the name that each pronoun stands for."""

from collections import defaultdict
from dataclasses import dataclass
from typing import Any, Self

from features.decisions import Node
from features.document.coreference import Coreference
from features.tokens.paths import head_of
from model.annotate import Decoded
from model.steps.clustering import Clustering, share_of_repeats
from model.steps.step import Lessons, Step
from model.storage.arrays import Arrays
from pipeline.alignment.nodes import given_node
from pipeline.documents import ENTITY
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
        rows = sorted((row for row in document.rows if row.kind == ENTITY and len(parse)), key=lambda row: row.end)
        places = [given_node(row, parse) for row in rows]
        mentions = [
            Node(*place.span, head_of(atoms, *place.span), labels.node_index.get(place.label, 0)) for place in places
        ]
        rules = Coreference(atoms, mentions, labels.person_labels)
        if self.clustering:
            self.clustering.name_clusters(document)
        else:
            for row, first in zip(rows, rules.cluster):
                row.cluster = rows[first].id
        candidates: dict[str | None, list[tuple[bool, int, str]]] = defaultdict(list)
        for row, mention in zip(rows, mentions):
            if not rules.is_pronoun(mention):
                is_a_word_of_it = row.score is not None and row.extent_start is not None and row.extent_end is not None
                text = mended(
                    document.prepared.document.span_text(row.extent_start or 0, row.extent_end or 0)
                    if is_a_word_of_it
                    else row.text
                )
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
