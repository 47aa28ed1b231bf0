import pytest

from model.recipes import Settings
from model.training import tuning
from model.training.selection import best_epoch, is_finished
from model.training.tuning import tune_bias
from pipeline.evaluation.scoring import Counts
from tests.toy import STORIES, Toy


@pytest.mark.parametrize(
    ("scores", "changes", "sentences", "expected"),
    [
        ([], {}, 0, False),
        ([10, 20, 19], {"patience": 2}, 9, False),
        ([10, 20, 19, 18], {"patience": 2}, 9, True),
        ([10, 100, 100, 100], {"patience": 2}, 9, True),
        ([50, 50, 50, 50], {"patience": 2}, 9, False),
        ([0, 0, 0, 0], {"patience": 2}, 9, False),
        ([10, 20, 30], {"epochs": 3}, 9, True),
        ([10, 20, 20.1, 20.2], {"patience": 2}, 9, True),
        ([10, 20, 20.2, 20.4], {"patience": 2}, 9, False),
        ([10, 20, 20.1, 20.2], {"patience": 2, "least_gain": 0}, 9, False),
        ([10, 20, 19, 18], {}, 50_000, True),
        ([10, 20, 19, 18, 17, 16], {}, 100, False),
        ([10, 20, 19, 18, 17, 16, 15], {}, 100, True),
    ],
)
def test_training_stops_once_it_gains_only_noise_but_not_while_the_score_stands_still(
    scores, changes, sentences, expected
):
    assert is_finished(scores, Settings(**changes), sentences) == expected


def test_the_best_epoch_is_the_latest_of_the_highest():
    assert best_epoch([10, 30, 20, 30, 20]) == 4


def test_a_bias_wins_back_the_arguments_of_a_timid_model_if_there_is_enough_gold(monkeypatch):
    toy = Toy(STORIES).train(30)
    (decoder,) = (dev := toy.held_out()).decoders
    gains = sorted(row.score for rows in map(toy.passes, toy.documents) for row in rows[-1] if row.kind == "argument")
    set_bias = decoder.set_bias
    decoder.set_bias = lambda bias: set_bias(bias | {"argument": bias.get("argument", 0) - 1.5 * gains[-1]})
    decoder.set_bias({})
    while (before := dev.scores()["argument_classification"]).recall < 30:
        gains[-1] *= 0.95
        decoder.set_bias({})
    assert before.recall < before.precision
    assert tune_bias(dev) == {}
    monkeypatch.setattr(tuning, "_ENOUGH_GOLD", 1)
    assert tune_bias(dev)["argument"] > 0
    assert dev.scores()["argument_classification"].f1 > before.f1


def test_a_dip_at_the_first_short_step_does_not_hide_a_larger_gain(monkeypatch):
    class Dev:
        bias, decoders, decoded = {}, property(lambda self: [self]), list

        def set_bias(self, bias):
            self.bias = bias

        def scores(self):
            steps = round(self.bias.get("argument", 0) / 0.15)
            correct = {0: 500, 1: 499, 2: 498, 4: 510, 6: 520}.get(steps, 400)
            return {"argument_classification": Counts(correct=correct, predicted=800, gold=1000)}

    dev = Dev()
    monkeypatch.setattr(tuning, "typical_gain", lambda _: 1.0)
    monkeypatch.setattr(tuning, "scores_of", lambda _: dev.scores())
    assert tune_bias(dev)["argument"] == dev.bias["argument"] == pytest.approx(0.9)
