"""Choosing the mixing weights of the encoder's scores, on a dev set that neither it nor the perceptron has seen."""

from collections.abc import Mapping

from features.encoder_scores import SCORE_KINDS, strength_at
from model.training.held_out import HeldOut
from model.training.tuning import is_better, is_large_enough_to_tune, typical_gain
from pipeline.runtime.progress import Progress

_EVEN = strength_at(0.25)  # an encoder score above this probability counts for a decision
_AT_FIRST = {"mentions": 1.0, "triggers": 1.0, "pairs": 0.25, "fillers": 0.65}  # times `encoder_weight`
_SCALED_TOGETHER = (SCORE_KINDS, ("mentions", "triggers"), ("fillers",), ("pairs",))
_STEP, _MOST_STEPS = 1.5, 3


def tune_mixing_weights(dev: HeldOut, progress: Progress) -> dict[str, list[float]]:
    """Set and return the encoder's mixing weights: scale all, and then each kind's, while the dev score gains."""
    (decoder,), alone = dev.decoders, dev.without_encoder().decoded()
    unit = decoder.settings.encoder_weight / 100 * (typical_gain(alone) or 1) / 1000  # for a thousandth of log-odds

    def weights_for(shares: Mapping[str, float]) -> dict[str, list[float]]:
        return {kind: [share * unit, -share * unit * _EVEN] for kind, share in shares.items()}

    shares = dict(_AT_FIRST)
    if not any(prepared.encoded.can_reread for prepared in dev.documents):
        shares |= {"pairs": shares["pairs"] + shares["fillers"], "fillers": 0.0}
    decoder.set_mixing_weights(weights_for(shares))
    scores = dev.scores()
    rounds = _SCALED_TOGETHER if is_large_enough_to_tune(scores) else ()
    for kinds in progress(rounds, len(rounds), "Weighing the encoder, rounds"):
        before = shares
        for factor in (_STEP, 1 / _STEP):
            for _ in range(_MOST_STEPS if shares is before else 0):
                trial = shares | {kind: shares[kind] * factor for kind in kinds}
                decoder.set_mixing_weights(weights_for(trial))
                if not is_better(trial_scores := dev.scores(), scores):
                    break
                shares, scores = trial, trial_scores
    decoder.set_mixing_weights(mixing_weights := weights_for(shares))
    return mixing_weights
