"""What an encoder that has reread the neighbouring sentences says of the linker's candidates."""

from collections.abc import Sequence

import numpy as np

from features.encoder_scores import strength_at
from features.labels import Labels
from features.pairs.fillers import Fillers
from model.prepared import Prepared
from model.steps.links.candidates import Question
from pipeline.alignment.gold import Label
from pipeline.alignment.nodes import given_node
from pipeline.documents import TRIGGER, Annotation

_NEUTRAL = strength_at(0.05)  # an opinion that is likelier than this speaks for a candidate, and makes it one


class EncoderLinkScores:
    """About the triggers of one pass. It is empty where no encoder has read beyond a trigger's sentence."""

    def __init__(self, prepared: Prepared, labels: Labels, rows: Sequence[Annotation]) -> None:
        self._labels, self._of_trigger, parse = labels, {}, prepared.parse
        for row in rows if prepared.encoded.can_reread else ():
            if row.kind == TRIGGER and (span := given_node(row, parse)).label in labels.node_index:
                found = prepared.encoded.fillers_of(labels.node(span, prepared.tokens))
                if parse.sentence[found[0]["start"]] != parse.sentence[found[0]["end"] - 1]:
                    self._of_trigger[row.id] = found

    def __bool__(self) -> bool:
        return bool(self._of_trigger)

    def likely_spans(self) -> list[tuple[int, int]]:
        """The tokens of all that it takes for a filler."""
        likely = (rows[rows["strength"] > _NEUTRAL][["start", "end"]].tolist() for rows in self._of_trigger.values())
        return sorted({span for spans in likely for span in spans})

    def log_odds(self, fillers: Fillers, question: Question, role: Label) -> np.ndarray:
        """float64 [candidates]: for or against each as the filler of a role. Zero for those that it has not read."""
        rows, label = self._of_trigger.get(fillers.nodes[question.parent].id), self._labels.arc_index.get(role)
        starts, ends = fillers.spans.start[question.candidates], fillers.spans.end[question.candidates]
        if rows is None or label is None:
            return np.zeros(len(starts))
        read, own = rows[0], rows[rows["label"] == label]
        strengths = ((starts[:, None] == own["start"]) & (ends[:, None] == own["end"])) @ own["strength"]
        return (strengths - _NEUTRAL) / 1000 * ((read["start"] <= starts) & (ends <= read["end"]))
