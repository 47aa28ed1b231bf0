from model.training import selection
from model.training.selection import best_epoch, is_finished, tune_bias
from tests.toy import STORIES, Toy


def test_training_stops_on_patience_but_not_while_an_imperfect_score_stands_still():
    assert not is_finished([10, 20, 19], epochs=9, patience=2)
    assert is_finished([10, 20, 19, 18], epochs=9, patience=2)
    assert is_finished([10, 100, 100, 100], epochs=9, patience=2)
    assert not is_finished([50, 50, 50, 50], epochs=9, patience=2)
    assert not is_finished([0, 0, 0, 0], epochs=9, patience=2)
    assert is_finished([10, 20, 30], epochs=3, patience=2)
    assert best_epoch([10, 30, 20]) == 2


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
    monkeypatch.setattr(selection, "_ENOUGH_GOLD", 1)
    assert tune_bias(dev)["argument"] > 0
    assert dev.scores()["argument_classification"].f1 > before.f1
