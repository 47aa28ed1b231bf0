"""The scores and statistics that `metrics.json` holds."""

from collections import Counter
from collections.abc import Callable, Mapping
from functools import partial
from statistics import mean, stdev
from typing import Any

from pipeline.alignment.gold import Alignment
from pipeline.documents import ARGUMENT, ENTITY, TRIGGER, Document
from pipeline.evaluation.clusters import cluster_scores
from pipeline.evaluation.errors import attribute_values, confidence_bands, confusions
from pipeline.evaluation.scoring import (
    METRICS,
    TEXTEE_METRICS,
    Annotations,
    Counts,
    Metric,
    attribute_metrics,
    score,
    score_by_type,
    scored_kind,
)
from pipeline.evaluation.significance import f1_intervals, paired_interval
from pipeline.tables import by_id

Scores = dict[str, dict[str, float]]  # by metric or label


def as_json(scores: Mapping[str, Counts]) -> Scores:
    """Return each metric's precision, recall, F1 and counts as plain data."""
    return {name: counts.to_json() for name, counts in scores.items()}


def with_intervals(gold: Annotations, predicted: Annotations, metrics: Mapping[str, Metric] = METRICS) -> Scores:
    """Return each metric's precision, recall, F1 and counts, with the ends of the F1's 95% interval."""
    return _measured(gold, predicted, partial(score, metrics=metrics))


def by_type(gold: Annotations, predicted: Annotations, metric: Metric) -> Scores:
    """Return one metric's scores for each label, with the ends of the F1's 95% interval."""
    return _measured(gold, predicted, partial(score_by_type, metric=metric))


def _measured(gold: Annotations, predicted: Annotations, scorer: Callable[..., dict[str, Counts]]) -> Scores:
    whole = scorer(gold, predicted)
    doc_ids = sorted({*gold, *predicted})
    by_document = [scorer({name: gold.get(name, [])}, {name: predicted.get(name, [])}) for name in doc_ids]
    return {
        name: whole[name].to_json() | {"f1_low": low, "f1_high": high}
        for name, (low, high) in f1_intervals(by_document, list(whole)).items()
    }


def of_model(gold: Annotations, predicted: Annotations) -> Scores:
    """Return the standard, attribute and coreference scores, each with its interval."""
    scores = with_intervals(gold, predicted, METRICS | attribute_metrics(gold, predicted))
    return scores | cluster_scores(gold, predicted)


def of_system(gold: Annotations, passes: list[Any]) -> dict[str, Any]:
    """Return all of one system's scores and error statistics, from its predictions after each pass."""
    final = passes[-1]
    types = {name: by_type(gold, final, metric) for name, metric in METRICS.items() if metric.by_type}
    return {
        "test": of_model(gold, final),
        "textee": with_intervals(gold, final, TEXTEE_METRICS),
        "by_type": {name: scores for name, scores in types.items() if scores},
        "by_pass": [as_json(score(gold, predicted)) for predicted in passes],
        "confusions": {
            kind: [(*pair, len(spans)) for pair, spans in confusions(gold, final, kind).items()]
            for kind in (TRIGGER, ENTITY, ARGUMENT)
        },
        "attributes": as_json(
            {name: Counts.of(*map(set, sides)) for name, sides in attribute_values(gold, final).items()}
        ),
        "calibration": calibration(gold, final),
    }


def calibration(gold: Annotations, predicted: Annotations) -> list[dict[str, float]]:
    """Return, for five bands of confidence, the number of triggers and arguments in it and the share that is right."""
    return [
        {
            "from": low,
            "to": high,
            "predictions": len(band),
            "confidence": 100 * mean(item.row.confidence or 0 for item, _ in band),
            "right": 100.0 * mean(is_right for _, is_right in band),
        }
        for (low, high), band in confidence_bands(gold, predicted).items()
    ]


def unreachable(documents: list[Document], alignments: list[Alignment]) -> list[tuple[str, str, int]]:
    """Count the gold annotations that the search cannot reach, as (kind, reason, count)."""
    losses = Counter(
        (scored_kind(document.annotations[row]), reason)
        for document, alignment in zip(documents, alignments)
        for row, reason in alignment.losses.items()
    )
    return [(*loss, count) for loss, count in sorted(losses.items())]


def reachable(documents: list[Document], alignments: list[Alignment]) -> Annotations:
    """Return the gold that the search can reach."""
    return {
        document.doc_id: [row for index, row in enumerate(document.annotations) if index not in alignment.losses]
        for document, alignment in zip(documents, alignments)
    }


def ceiling(documents: list[Document], alignments: list[Alignment]) -> Scores:
    """Return the scores of a system that finds all the gold that the search can reach."""
    return as_json(score(by_id(documents), reachable(documents, alignments)))


def intervals(gold: Annotations, first: Annotations, second: Annotations) -> dict[str, dict[str, float]]:
    """Return, for each metric, the second system's F1 minus the first's, with a paired bootstrap interval."""
    return {name: paired_interval(gold, first, second, METRICS[name])._asdict() for name in score(gold, {})}


def experiment_metrics(
    gold: Annotations,
    finals: Mapping[str, Annotations],
    results: Mapping[str, list[dict[str, Any]]],
    parts: Mapping[str, tuple[list[Document], list[Alignment]]],
) -> dict[str, Any]:
    """Combine the systems' results with their differences, the ceiling, and the spread over seeds.

    `results` has each system's measures for each seed, and `finals` its first seed's predictions.
    """
    others = [system for system in finals if system != "igi"] if "igi" in finals else []
    return {
        "systems": {system: seeds[0] for system, seeds in results.items()},
        "intervals": {f"igi - {other}": intervals(gold, finals[other], finals["igi"]) for other in others},
        "ceiling": ceiling(*parts["test"]),
        "unreachable": {part: unreachable(*aligned) for part, aligned in parts.items()},
        "seeds": {system: _spread(seeds) for system, seeds in results.items() if len(seeds) > 1},
    }


def _spread(seeds: list[dict[str, Any]]) -> dict[str, dict[str, Any]]:
    scores = {name: [seed["test"].get(name, {}).get("f1", 0.0) for seed in seeds] for name in seeds[0]["test"]}
    return {name: {"f1": f1s, "mean": mean(f1s), "deviation": stdev(f1s)} for name, f1s in scores.items()}
