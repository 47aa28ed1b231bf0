"""The choice of an epoch, by its score on the dev set."""

from collections.abc import Sequence

_PERFECT = 100.0


def best_epoch(scores: Sequence[float]) -> int:
    """Return the best epoch, from 1. The latest wins a tie, so that patience outlasts a run of zero scores."""
    return max(range(1, len(scores) + 1), key=lambda epoch: (scores[epoch - 1], epoch))


def is_finished(scores: Sequence[float], epochs: int, patience: int) -> bool:
    """Tell whether to stop, given each epoch's dev score: after `epochs`, or `patience` epochs with no new best."""
    if len(scores) >= epochs or not scores:
        return len(scores) >= epochs
    # On a small corpus, the score may stand still for some epochs and then rise. Only a perfect one cannot.
    since = scores.index(_PERFECT) + 1 if _PERFECT in scores else best_epoch(scores)
    return len(scores) - since >= patience
