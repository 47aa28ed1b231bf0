"""A short answer to "why?" for every decision of a document, for a report."""

from model.annotate import decoded
from model.explanation.explainer import Explainer
from model.prepared import Prepared
from model.search import Decoder
from pipeline.report.viewer_data import reason_key

_PARTS_SHOWN = 5


def top_feature_groups(decoder: Decoder, prepared: Prepared) -> dict[str, list]:
    """Return the feature groups that add most to each predicted decision's score, by its row's `reason_key`."""
    explainer = Explainer(decoder, prepared)
    sentences = map(explainer.parts_of_scores, range(len(explainer.decisions)))
    parts = {decision: by_group for sentence in sentences for decision, by_group in sentence.items()}
    reasons = {}
    for row, decision, _ in decoded(prepared, decoder.labels, explainer.decisions).predictions:
        largest = sorted(parts[decision.at_level(0)].items(), key=lambda part: -abs(part[1])) if decision else []
        reasons[reason_key(row)] = [[title, round(weight)] for title, weight in largest[:_PARTS_SHOWN] if round(weight)]
    return reasons
