"""Clusters of entity mentions, and the name that each pronoun stands for, by rule."""

from typing import Any, Self

from features.decisions import Node
from features.document.coreference import Coreference
from model.annotate import Decoded
from model.steps.step import Lessons, Step
from model.storage.arrays import Arrays
from pipeline.documents import ENTITY
from pipeline.parsing.hyphenation import mended


class EntityCoreference(Step):
    """Gives each mention its `cluster`, and a pronoun its `antecedent`. The rules learn nothing."""

    NAME = "coreference"

    @classmethod
    def fit(cls, lessons: Lessons) -> Self:
        """Every model has this step."""
        return cls()

    def annotate(self, document: Decoded) -> None:
        """A cluster is named after its first mention. An antecedent is a proper name if it can be, and the longest."""
        found = [(row, node) for row, node, _ in document.predictions if row.kind == ENTITY and isinstance(node, Node)]
        found.sort(key=lambda item: item[1].end)
        rows, mentions = [row for row, _ in found], [node for _, node in found]
        coreference = Coreference(document.prepared.tokens.atoms, mentions, document.labels.person_labels)
        candidates: dict[int, list[tuple[bool, int, str]]] = {}
        for row, mention, cluster in zip(rows, mentions, coreference.cluster):
            row.cluster = rows[cluster].id
            if not coreference.is_pronoun(mention):
                text = mended(row.text)
                candidates.setdefault(cluster, []).append((coreference.is_name(mention), len(text.split()), text))
        names = {cluster: text for cluster, ranked in candidates.items() for *_, text in [max(ranked)]}
        for row, mention, cluster in zip(rows, mentions, coreference.cluster):
            if coreference.is_pronoun(mention):
                row.antecedent = names.get(cluster)

    def save(self) -> tuple[Any, Arrays]:
        """There is nothing to store."""
        return {}, {}

    @classmethod
    def load(cls, description: Any, arrays: Arrays) -> Self:
        """The inverse of `save`."""
        return cls()
