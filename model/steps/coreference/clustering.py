"""Coreference that is learned from a corpus's clusters: each mention chooses an earlier one, or none."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any, ClassVar, Self

import numpy as np

from features.labels import Labels
from features.pairs.antecedents import ANTECEDENT_TEMPLATES, Antecedents
from features.pairs.templates import PairTemplates
from model.annotate import Decoded
from model.prepared import Prepared
from model.steps.ranker import Example, Ranker, probabilities
from model.steps.step import Step, TrainingData
from model.weights import Weights
from pipeline.documents import Annotation
from pipeline.evaluation.clusters import cluster_counts, mean_f1
from pipeline.runtime.arrays import Arrays

# None is below a half, since two rows for one event are better than one for two. Of equally good ones, the first wins.
_THRESHOLDS = (0.5, 0.55, 0.6, 0.65, 0.7)
_MOST_EXAMPLES = 20_000
_PENALTY = 5.0

# For each mention in text order: the indices of its candidate antecedents, and their probabilities.
_Ranked = list[tuple[np.ndarray, np.ndarray]]


def share_of_repeats(documents: Sequence[Prepared], kind: str) -> float:
    """Return the share of the gold nodes of a kind that corefer with an earlier one."""
    rows = [(number, row.cluster) for number, gold in enumerate(documents) for row in gold.document.of_kind(kind)]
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
        clustering, unseen = cls._learn(data, kind, as_predicted(data)), data.with_unseen_dev()
        if clustering and (judged := clustering if unseen is data else cls._learn(unseen, kind, as_predicted(unseen))):
            clustering.threshold = judged._best_threshold(unseen.dev)
        return clustering

    @classmethod
    def _learn(cls, data: TrainingData, kind: str, as_predicted: Sequence[list[Annotation]]) -> Self | None:
        clustering = cls(kind, PairTemplates(ANTECEDENT_TEMPLATES[kind]), Ranker(Weights(), 1), 0.5)
        random = np.random.default_rng(data.settings.seed)
        examples: list[Example] = []
        for index in random.permutation(len(data.train)):
            if len(examples) < _MOST_EXAMPLES and len(data.train[index].parse):
                mentions = clustering._mentions(data.train[index], data.labels, as_predicted[index])
                for this, others, keys in clustering._candidates(mentions):
                    cluster = mentions.rows[this].cluster
                    is_right = np.array([cluster is not None and mentions.rows[at].cluster == cluster for at in others])
                    examples.append(Example.sampled(keys, (0,), is_right, random))
        if not any(example.is_right.any() for example in examples):
            return None
        clustering.ranker = Ranker.fit(examples, 1, _PENALTY)
        return clustering

    def name_clusters(self, document: Decoded) -> None:
        """Set each node's `cluster` to the id of its cluster's first mention."""
        mentions = [row for row in document.rows if row.kind == self.kind]
        if len(mentions) > 1:
            _name_clusters(*self._rank(document), self.threshold)
        elif mentions:
            mentions[0].cluster = mentions[0].id

    def _mentions(self, prepared: Prepared, labels: Labels, rows: Sequence[Annotation]) -> Antecedents:
        people = {labels.nodes[label].name for label in labels.person_labels}
        return Antecedents(prepared.parse, prepared.tokens, rows, self.kind, people)

    def _candidates(self, mentions: Antecedents) -> Iterator[tuple[int, np.ndarray, np.ndarray]]:
        for this in range(len(mentions.rows)):
            if len(others := mentions.before(this)):
                yield this, others, self.templates.keys(mentions.describe(this, others), len(others))

    def _rank(self, document: Decoded) -> tuple[list[Annotation], _Ranked]:
        mentions = self._mentions(document.prepared, document.labels, document.rows)
        ranked: _Ranked = [(np.zeros(0, np.int64), np.zeros(0))] * len(mentions.rows)
        for this, others, keys in self._candidates(mentions):
            ranked[this] = others, probabilities(self.ranker.scores(keys)[:, 0])
        return mentions.rows, ranked

    def _best_threshold(self, dev: Sequence[Decoded]) -> float:
        documents = [document for document in dev if len(document.prepared.parse)]
        scored = [(document.prepared.document.annotations, *self._rank(document)) for document in documents]

        def score(threshold: float) -> float:
            counts = []
            for gold, rows, ranked in scored:
                _name_clusters(copies := [replace(row) for row in rows], ranked, threshold)
                counts.append(cluster_counts(gold, copies, self.kind))
            return mean_f1(np.sum(counts, axis=0)) if counts else 0.0

        return max(_THRESHOLDS, key=score)


@dataclass
class CoreferenceStep(Step):
    """A step that clusters the nodes of one kind."""

    KIND: ClassVar[str]
    clustering: Clustering | None  # none if there were no clusters to learn from

    def save(self) -> tuple[Any, Arrays]:
        if not self.clustering:
            return {}, {}
        description = {"templates": self.clustering.templates.conjunctions, "threshold": self.clustering.threshold}
        return description, self.clustering.ranker.to_arrays(f"{self.KIND}_clusters")

    @classmethod
    def load(cls, description: Any, arrays: Arrays) -> Self:
        if not description:
            return cls(None)
        templates, ranker = PairTemplates(description["templates"]), Ranker.from_arrays(arrays, f"{cls.KIND}_clusters")
        return cls(Clustering(cls.KIND, templates, ranker, max(description["threshold"], min(_THRESHOLDS))))


def _name_clusters(rows: list[Annotation], ranked: _Ranked, threshold: float) -> None:
    """Put each mention into the cluster whose members are likeliest in sum, but never two events of one trigger."""
    spans: dict[str | None, set[tuple[int, int]]] = defaultdict(set)
    for row, (others, shares) in zip(rows, ranked):
        by_cluster: dict[str | None, float] = defaultdict(float)
        for other, share in zip(others.tolist(), shares.tolist()):
            if (row.start, row.end) not in spans[rows[other].cluster]:
                by_cluster[rows[other].cluster] += share
        best = max(by_cluster, key=by_cluster.__getitem__, default=None)
        row.cluster = best if by_cluster[best] > threshold else row.id
        spans[row.cluster].add((row.start, row.end))
