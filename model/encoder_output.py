"""What the search and the linker can ask of the encoder about one document."""

from collections.abc import Callable, Iterable
from functools import cache

import numpy as np

from features.decisions import Node
from features.encoder_scores import NO_ENCODER_SCORES, EncoderScores


class EncoderOutput:
    """The encoder's scores for a document's spans and pairs, and for each trigger's fillers on demand."""

    def __init__(self, scores: EncoderScores, reread: Callable[[Node], np.ndarray] | None = None) -> None:
        self._scores, self.can_reread = scores, reread is not None
        self._reread = reread and cache(reread)

    def fillers_of(self, trigger: Node) -> np.ndarray:
        """Return the encoder's scores for a trigger's candidate fillers, as FILLER_SCORE rows. They are cached."""
        return self._reread(trigger.at_level(0)) if self._reread else self._scores.fillers

    def with_fillers_of(self, triggers: Iterable[Node]) -> EncoderScores:
        """Return the scores for spans and pairs, together with those for the fillers of these triggers."""
        if not (fillers := list(map(self.fillers_of, triggers))):
            return self._scores
        rows = np.concatenate(fillers)
        return self._scores._replace(fillers=rows[np.argsort(rows["key"], kind="stable")])


NO_ENCODER_OUTPUT = EncoderOutput(NO_ENCODER_SCORES)
