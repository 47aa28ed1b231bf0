"""The encoder's scores for the linker's candidates, where it has encoded a trigger with the neighbouring sentences."""

from collections.abc import Sequence

import numpy as np

from features.encoder_scores import strength_at
from features.labels import Labels
from features.pairs.fillers import Fillers
from model.prepared import Prepared
from model.steps.links.candidates import Candidates
from pipeline.alignment.gold import Label
from pipeline.alignment.nodes import given_node
from pipeline.documents import TRIGGER, Annotation

_NEUTRAL = strength_at(0.05)  # a span that scores higher becomes a candidate, and gains from the score


class EncoderLinkScores:
    """The encoder's filler scores for one pass's triggers. It is empty if they cover only each trigger's sentence."""

    def __init__(self, prepared: Prepared, labels: Labels, rows: Sequence[Annotation]) -> None:
        self._labels, self._of_trigger, parse = labels, {}, prepared.parse
        for row in rows if prepared.encoded.can_reread else ():
            if row.kind == TRIGGER and (span := given_node(row, parse)).label in labels.node_index:
                scores = prepared.encoded.fillers_of(labels.node(span, prepared.tokens))
                if parse.sentence[scores[0]["start"]] != parse.sentence[scores[0]["end"] - 1]:
                    self._of_trigger[row.id] = scores

    def __bool__(self) -> bool:
        return bool(self._of_trigger)

    def likely_spans(self) -> list[tuple[int, int]]:
        """Return the token spans that the encoder scores as likely fillers."""
        likely = (rows[rows["strength"] > _NEUTRAL][["start", "end"]].tolist() for rows in self._of_trigger.values())
        return sorted({span for spans in likely for span in spans})

    def log_odds(self, fillers: Fillers, candidates: Candidates, role: Label) -> np.ndarray:
        """Return each candidate's log-odds of filling a role, or zero if it lies outside the encoded passage."""
        rows, label = self._of_trigger.get(fillers.nodes[candidates.parent].id), self._labels.arc_index.get(role)
        starts, ends = fillers.spans.start[candidates.indices], fillers.spans.end[candidates.indices]
        if rows is None or label is None:
            return np.zeros(len(starts))
        passage, of_role = rows[0], rows[rows["label"] == label]
        strengths = ((starts[:, None] == of_role["start"]) & (ends[:, None] == of_role["end"])) @ of_role["strength"]
        return (strengths - _NEUTRAL) / 1000 * ((passage["start"] <= starts) & (ends <= passage["end"]))
