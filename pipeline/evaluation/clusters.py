"""Coreference scores, as the CoNLL reference scorer defines them (Pradhan et al. 2014).

A mention is a span with its type. One that only a single side has counts against the score, and so do singletons that
are missed or invented.
"""

from collections import Counter
from collections.abc import Hashable, Iterator, Sequence
from math import fsum

import numpy as np

from pipeline.documents import ENTITY, TRIGGER, Annotation
from pipeline.evaluation.errors import Counted
from pipeline.evaluation.scoring import Annotations
from pipeline.evaluation.significance import interval_of, resampled

_MEASURES = {"muc": "MUC", "b_cubed": "B-cubed", "ceaf_e": "CEAF-e"}
_SUBJECTS = {TRIGGER: "event", ENTITY: "entity"}
CLUSTER_TITLES = {
    f"{subject}_coreference{suffix}": f"{subject.title()} coreference, {title}"
    for subject in _SUBJECTS.values()
    for suffix, title in {**{f"_{name}": title for name, title in _MEASURES.items()}, "": "mean"}.items()
}


def _clusters_of(rows: Sequence[Annotation], kind: str) -> dict[Hashable, Hashable]:
    """Return each mention's cluster. Of several events on one trigger, the first stands for all."""
    mentions = {(row.start, row.end, row.label): row.cluster for row in reversed(rows) if row.kind == kind}
    return {mention: cluster or mention for mention, cluster in mentions.items()}


def cluster_counts(gold: Sequence[Annotation], predicted: Sequence[Annotation], kind: str) -> np.ndarray:
    """Count one document's MUC, B-cubed and CEAF-e, in a form that adds up over documents.

    The shape is [measures, (precision, recall), (numerator, denominator)].
    """
    sides = _clusters_of(predicted, kind), _clusters_of(gold, kind)
    sizes = [Counter(side.values()) for side in sides]
    shared = Counter((sides[0][mention], sides[1][mention]) for mention in sides[0] if mention in sides[1])
    likeness = {pair: 2 * size / (sizes[0][pair[0]] + sizes[1][pair[1]]) for pair, size in shared.items()}
    best_alignment = _best_alignment(likeness)
    links = shared.total() - len(shared)
    overlaps = [fsum(size**2 / sizes[side][pair[side]] for pair, size in shared.items()) for side in (0, 1)]
    muc = [(links, clusters.total() - len(clusters)) for clusters in sizes]
    b_cubed = [(overlap, clusters.total()) for overlap, clusters in zip(overlaps, sizes)]
    ceaf_e = [(best_alignment, len(clusters)) for clusters in sizes]
    return np.array([muc, b_cubed, ceaf_e])


def _best_alignment(likeness: dict[tuple[Hashable, Hashable], float]) -> float:
    """Return the highest total of a one-to-one matching of clusters. It is sparse, as there may be very many."""
    from scipy.sparse import csr_matrix, eye, hstack
    from scipy.sparse.csgraph import min_weight_full_bipartite_matching

    if not likeness:
        return 0.0
    numbers: list[dict[Hashable, int]] = [{}, {}]
    ends = [[numbers[side].setdefault(pair[side], len(numbers[side])) for pair in likeness] for side in (0, 1)]
    # Every cluster must be matched, so each gets a partner of its own that is worth nothing. Edges cannot weigh zero.
    costs = hstack([csr_matrix(([2 - value for value in likeness.values()], ends)), 2 * eye(len(numbers[0]))], "csr")
    return fsum(2 - np.ravel(costs[min_weight_full_bipartite_matching(costs)]))


def _with_mean(counts: np.ndarray) -> np.ndarray:
    """Turn counts into percentages, of shape [..., the measures and then their mean, (precision, recall, F1)]."""
    precision, recall = np.moveaxis(100 * counts[..., 0] / np.maximum(counts[..., 1], 1), -1, 0)
    measured = np.stack([precision, recall, 2 * precision * recall / np.maximum(precision + recall, 1e-9)], axis=-1)
    return np.concatenate([measured, measured.mean(axis=-2, keepdims=True)], axis=-2)


def mean_f1(counts: np.ndarray) -> float:
    """Return the mean F1 of MUC, B-cubed and CEAF-e, from the sum of documents' `cluster_counts`."""
    return float(_with_mean(counts)[-1, 2])


def cluster_scores(gold: Annotations, predicted: Annotations) -> dict[str, dict[str, float]]:
    """Score event and entity coreference, by the names in CLUSTER_TITLES, with intervals.

    A kind is scored only if the gold ever clusters two of it. `predicted` and `gold` in a score count clusters.
    """
    doc_ids = sorted({*gold, *predicted})
    scores: dict[str, dict[str, float]] = {}
    for kind, subject in _SUBJECTS.items():
        gold_clusters = (_clusters_of(rows, kind) for rows in gold.values())
        has_repeats = any(len(set(clusters.values())) < len(clusters) for clusters in gold_clusters)
        if not (has_repeats and any(row.cluster and row.kind == kind for rows in predicted.values() for row in rows)):
            continue
        counts = np.array([cluster_counts(gold.get(name, ()), predicted.get(name, ()), kind) for name in doc_ids])
        made, wanted = map(int, counts[:, -1, :, 1].sum(axis=0))
        names = [f"{subject}_coreference{suffix}" for suffix in (*(f"_{name}" for name in _MEASURES), "")]
        for name, (precision, recall, f1) in zip(names, _with_mean(counts.sum(axis=0)).tolist()):
            scores[name] = {"precision": precision, "recall": recall, "f1": f1, "predicted": made, "gold": wanted}
        totals = resampled(counts)
        has_score = totals[..., 1].any(axis=-1)  # a resample with no link has no MUC, and then no mean
        has_score = np.column_stack([has_score, has_score.all(axis=-1)])
        for name, ends in zip(names, interval_of(np.where(has_score, _with_mean(totals)[..., 2], np.nan)).T.tolist()):
            scores[name] |= dict(zip(("f1_low", "f1_high"), ends))
    return scores


def wrongly_clustered(gold: Annotations, predicted: Annotations, kind: str) -> tuple[list[Counted], list[Counted]]:
    """Return the mentions that cost B-cubed precision, and those that cost it recall.

    Those are the mentions of each side whose cluster has a member that the other side lacks, or puts elsewhere.
    """

    def costly(own: Annotations, other: Annotations) -> Iterator[Counted]:
        for doc_id, rows in own.items():
            clusters, theirs = _clusters_of(rows, kind), _clusters_of(other.get(doc_id, ()), kind)
            shared = Counter((cluster, theirs[mention]) for mention, cluster in clusters.items() if mention in theirs)
            sizes = Counter(clusters.values())
            for mention, row in {
                (row.start, row.end, row.label): row for row in reversed(rows) if row.kind == kind
            }.items():
                if shared[clusters[mention], theirs.get(mention)] < sizes[clusters[mention]]:
                    yield Counted(doc_id, row)

    return list(costly(predicted, gold)), list(costly(gold, predicted))
