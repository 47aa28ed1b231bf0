"""What the search and the linker can ask of the encoder about one document."""

from collections.abc import Callable, Iterable
from functools import cache

import numpy as np

from features.decisions import Node
from features.encoder_scores import NO_ENCODER_SCORES, EncoderScores


class EncoderOutput:
    """The encoder's first reading. It rereads for a trigger when it is first asked about it."""

    def __init__(self, first: EncoderScores, reread: Callable[[Node], np.ndarray] | None = None) -> None:
        self.first, self.can_reread = first, reread is not None
        self._reread = reread and cache(reread)

    def fillers_of(self, trigger: Node) -> np.ndarray:
        """FILLER_SCORE [opinions]."""
        return self._reread(trigger.at_level(0)) if self._reread else self.first.fillers

    def prompted_by(self, triggers: Iterable[Node]) -> EncoderScores:
        """The first reading, with the fillers of these triggers."""
        if not (found := list(map(self.fillers_of, triggers))):
            return self.first
        rows = np.concatenate(found)
        return self.first._replace(fillers=rows[np.argsort(rows["key"], kind="stable")])


NO_ENCODER_OUTPUT = EncoderOutput(NO_ENCODER_SCORES)
