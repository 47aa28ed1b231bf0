"""The choice of an epoch, by its score on the dev set."""

from collections.abc import Sequence

from model.recipes import Settings

_PERFECT = 100.0
# Unless it is set, the patience is the epochs of so many sentences. A small corpus learns less in one, and is noisier.
_SENTENCES_OF_PATIENCE, _PATIENCE = 24_000, (2, 5)


def best_epoch(scores: Sequence[float]) -> int:
    """Return the best epoch, from 1. The latest wins a tie, so that patience outlasts a run of zero scores."""
    return max(range(1, len(scores) + 1), key=lambda epoch: (scores[epoch - 1], epoch))


def is_finished(scores: Sequence[float], settings: Settings, sentences: int) -> bool:
    """Tell whether to stop, given each epoch's dev score and the size of the training set.

    That is after `epochs`, or after `patience` epochs that together gained less than `least_gain`.
    """
    if len(scores) >= settings.epochs or not scores:
        return len(scores) >= settings.epochs
    fewest, most = _PATIENCE
    patience = settings.patience or min(max(round(_SENTENCES_OF_PATIENCE / max(sentences, 1)), fewest), most)
    last_gain = 0
    for epoch, score in enumerate(scores):
        # On a small corpus, the score may stand still for some epochs and then rise. Only a perfect one cannot.
        before = scores[last_gain]
        if before < _PERFECT and (score == before or score >= before + settings.least_gain):
            last_gain = epoch
    return len(scores) - 1 - last_gain >= patience
