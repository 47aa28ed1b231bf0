"""What the search and the linker can ask of the encoder about one document."""

from collections.abc import Callable, Iterable, Sequence

import numpy as np

from features.decisions import Node
from features.encoder_scores import NO_ENCODER_SCORES, EncoderScores

Reread = Callable[[Sequence[Node]], dict[Node, np.ndarray]]


class EncoderOutput:
    """The encoder's scores for a document's spans and pairs, and for each trigger's fillers on demand.

    The `likely` triggers are reread together, and any other alone. So no rounding depends on what the search asks for.
    """

    def __init__(
        self,
        scores: EncoderScores,
        reread: Reread | None = None,
        likely: Sequence[Node] = (),
        attributes: dict[tuple[str, ...], np.ndarray] | None = None,
    ) -> None:
        self.attributes = attributes or {}  # for an attribute and one of its values, the logit at each token
        self._scores, self._reread, self.can_reread = scores, reread, reread is not None
        self._likely = dict.fromkeys(likely)
        self._fillers: dict[Node, np.ndarray] = {}

    def fillers_of(self, trigger: Node) -> np.ndarray:
        """Return the encoder's scores for a trigger's candidate fillers, as FILLER_SCORE rows. They are cached."""
        if not self._reread:
            return self._scores.fillers
        if (trigger := trigger.at_level(0)) not in self._fillers:
            self._fillers |= self._reread(list(self._likely) if trigger in self._likely else [trigger])
        return self._fillers[trigger]

    def with_fillers_of(self, triggers: Iterable[Node]) -> EncoderScores:
        """Return the scores for spans and pairs, together with those for the fillers of these triggers."""
        if not (fillers := list(map(self.fillers_of, triggers))):
            return self._scores
        rows = np.concatenate(fillers)
        return self._scores._replace(fillers=rows[np.argsort(rows["key"], kind="stable")])


NO_ENCODER_OUTPUT = EncoderOutput(NO_ENCODER_SCORES)
