"""Choosing the mixing weights of the encoder's scores, on a dev set that neither it nor the perceptron has seen."""

from collections.abc import Mapping

from features.encoder_scores import SCORE_KINDS, strength_at
from model.training.held_out import HeldOut
from model.training.tuning import is_better, is_large_enough_to_tune, typical_gain
from pipeline.runtime.progress import Progress

# An encoder score above this probability counts for a decision. A frozen encoder, or none that rereads, is less sure.
_EVEN, _EVEN_IF_UNSURE = strength_at(0.25), strength_at(0.1)
_AT_FIRST = {"mentions": 1.0, "triggers": 1.0, "pairs": 0.25, "fillers": 0.65}  # times `encoder_weight`
_WITHOUT_REREADING = _AT_FIRST | {"pairs": 0.9, "fillers": 0.0}
_OF_ONE_HEAD = 0.5  # of those: a fold has one head, and the model has all
_SCALED_TOGETHER = (SCORE_KINDS, ("mentions", "triggers"), ("fillers",), ("pairs",))
_STEP, _MOST_STEPS = 1.5, 3


def tune_mixing_weights(dev: HeldOut, model_rereads: bool, progress: Progress) -> dict[str, list[float]]:
    """Set and return the encoder's mixing weights: scale all, and then each kind's, while the dev score gains."""
    settings, gain = dev.decoders[0].settings, typical_gain(dev.without_encoder().decoded()) or 1
    unit = settings.encoder_weight / 100 * gain / 1000  # for a thousandth of log-odds
    even = _EVEN if model_rereads and settings.tuned_layers else _EVEN_IF_UNSURE

    def weights_of(shares: Mapping[str, float]) -> dict[str, list[float]]:
        return {kind: [share * unit, -share * unit * even] for kind, share in shares.items()}

    def set_weights(shares: Mapping[str, float]) -> None:
        for decoder in dev.decoders:
            decoder.set_mixing_weights(weights_of(shares))

    shares = _AT_FIRST if model_rereads else _WITHOUT_REREADING
    if len(dev.parts) > 1:  # a corpus that is small enough to cross-validate cannot tell such weights apart
        set_weights({kind: _OF_ONE_HEAD * share for kind, share in _WITHOUT_REREADING.items()})
        return weights_of(shares)
    set_weights(shares)
    scores = dev.scores()
    rounds = [kinds for kinds in _SCALED_TOGETHER if any(map(shares.get, kinds)) and is_large_enough_to_tune(scores)]
    for kinds in progress(rounds, len(rounds), "Weighing the encoder, rounds"):
        before = shares
        for factor in (_STEP, 1 / _STEP):
            for _ in range(_MOST_STEPS if shares is before else 0):
                set_weights(trial := shares | {kind: shares[kind] * factor for kind in kinds})
                if not is_better(trial_scores := dev.scores(), scores):
                    break
                shares, scores = trial, trial_scores
    set_weights(shares)
    return weights_of(shares)
