"""Coreference that is learned from a corpus's clusters: each mention chooses an earlier one, or none."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any, Self

import numpy as np

from features.labels import Labels
from features.pairs.antecedents import ANTECEDENT_TEMPLATES, Antecedents
from features.pairs.templates import PairTemplates
from model.annotate import Decoded
from model.prepared import Prepared
from model.steps.ranker import Choice, Ranker, probabilities
from model.steps.step import TrainingData
from model.weights import Weights
from pipeline.documents import Annotation
from pipeline.evaluation.clusters import cluster_counts, mean_f1
from pipeline.runtime.arrays import Arrays

# None is below a half, since two rows for one event are better than one for two. Of equally good ones, the first wins.
_THRESHOLDS = (0.5, 0.55, 0.6, 0.65, 0.7)
_MOST_CHOICES = 20_000
_PENALTY = 5.0

Odds = list[tuple[np.ndarray, np.ndarray]]  # for each mention in text order: its candidates, and their probabilities


def share_of_repeats(documents: Sequence[Prepared], kind: str) -> float:
    """Of the gold's nodes of a kind, those that corefer with an earlier one."""
    rows = [(number, row.cluster) for number, found in enumerate(documents) for row in found.document.of_kind(kind)]
    clustered = [row for row in rows if row[1]]
    return (len(clustered) - len(set(clustered))) / max(len(rows), 1)


@dataclass
class Clustering:
    """Clusters a document's nodes of one kind."""

    kind: str
    templates: PairTemplates
    ranker: Ranker
    threshold: float  # a mention joins the likeliest cluster if that is likelier than this

    @classmethod
    def fit(
        cls, data: TrainingData, kind: str, as_predicted: Callable[[TrainingData], list[list[Annotation]]]
    ) -> Self | None:
        """Learn from all training documents. `as_predicted` makes their gold as unreliable as a prediction."""
        clustering, apart = cls._learn(data, kind, as_predicted(data)), data.apart()
        if clustering and (judged := clustering if apart is data else cls._learn(apart, kind, as_predicted(apart))):
            clustering.threshold = judged._best_threshold(apart.dev)
        return clustering

    @classmethod
    def _learn(cls, data: TrainingData, kind: str, as_predicted: Sequence[list[Annotation]]) -> Self | None:
        clustering = cls(kind, PairTemplates(ANTECEDENT_TEMPLATES[kind]), Ranker(Weights(), 1), 0.5)
        random = np.random.default_rng(data.settings.seed)
        choices: list[Choice] = []
        for index in random.permutation(len(data.train)):
            if len(choices) < _MOST_CHOICES and len(data.train[index].parse):
                mentions = clustering._read(data.train[index], data.labels, as_predicted[index])
                for this, others, keys in clustering._questions(mentions):
                    own = mentions.rows[this].cluster
                    is_right = np.array([own is not None and mentions.rows[other].cluster == own for other in others])
                    choices.append(Choice.of(keys, (0,), is_right, random))
        if not any(choice.is_right.any() for choice in choices):
            return None
        clustering.ranker = Ranker.fit(choices, 1, _PENALTY)
        return clustering

    def name_clusters(self, document: Decoded) -> None:
        """Set each node's `cluster` to the id of its cluster's first mention."""
        mentions = [row for row in document.rows if row.kind == self.kind]
        if len(mentions) > 1:
            _name_clusters(*self._odds(document), self.threshold)
        elif mentions:
            mentions[0].cluster = mentions[0].id

    def _read(self, prepared: Prepared, labels: Labels, rows: Sequence[Annotation]) -> Antecedents:
        people = {labels.nodes[label].name for label in labels.person_labels}
        return Antecedents(prepared.parse, prepared.tokens, rows, self.kind, people)

    def _questions(self, mentions: Antecedents) -> Iterator[tuple[int, np.ndarray, np.ndarray]]:
        for this in range(len(mentions.rows)):
            if len(others := mentions.before(this)):
                yield this, others, self.templates.keys(mentions.describe(this, others), len(others))

    def _odds(self, document: Decoded) -> tuple[list[Annotation], Odds]:
        mentions = self._read(document.prepared, document.labels, document.rows)
        odds: Odds = [(np.zeros(0, np.int64), np.zeros(0))] * len(mentions.rows)
        for this, others, keys in self._questions(mentions):
            odds[this] = others, probabilities(self.ranker.scores(keys)[:, 0])
        return mentions.rows, odds

    def _best_threshold(self, dev: Sequence[Decoded]) -> float:
        found = [
            (document.prepared.document.annotations, *self._odds(document))
            for document in dev
            if len(document.prepared.parse)
        ]

        def score(threshold: float) -> float:
            counts = []
            for gold, rows, odds in found:
                _name_clusters(copies := [replace(row) for row in rows], odds, threshold)
                counts.append(cluster_counts(gold, copies, self.kind))
            return mean_f1(np.sum(counts, axis=0)) if counts else 0.0

        return max(_THRESHOLDS, key=score)

    def save(self) -> tuple[Any, Arrays]:
        """Its entry in `model.json`, and its weights."""
        description = {"templates": self.templates.conjunctions, "threshold": self.threshold}
        return description, self.ranker.weights.to_arrays(f"{self.kind}_clusters_")

    @classmethod
    def load(cls, kind: str, description: Any, arrays: Arrays) -> Self:
        """The inverse of `save`."""
        ranker = Ranker(Weights.from_arrays(arrays, 1, f"{kind}_clusters_"), 1)
        return cls(
            kind, PairTemplates(description["templates"]), ranker, max(description["threshold"], min(_THRESHOLDS))
        )


def _name_clusters(rows: list[Annotation], odds: Odds, threshold: float) -> None:
    """A cluster is as likely as all its members together. It never takes two events of one trigger."""
    spans: dict[str | None, set[tuple[int, int]]] = defaultdict(set)
    for row, (others, shares) in zip(rows, odds):
        by_cluster: dict[str | None, float] = defaultdict(float)
        for other, share in zip(others.tolist(), shares.tolist()):
            if (row.start, row.end) not in spans[rows[other].cluster]:
                by_cluster[rows[other].cluster] += share
        best = max(by_cluster, key=by_cluster.__getitem__, default=None)
        row.cluster = best if by_cluster[best] > threshold else row.id
        spans[row.cluster].add((row.start, row.end))
