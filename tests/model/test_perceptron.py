import numpy as np
import pytest

from model.search import state
from model.storage.saving import load_model, save_model
from model.training.perceptron import Perceptron
from model.training.selection import best_epoch, is_finished
from tests.toy import STORIES, Toy, facts, prepare


def as_dict(weights):
    keys, columns, values = weights.to_arrays()
    return dict(zip(zip(keys.tolist(), columns.tolist()), values[:, 0].tolist()))


@pytest.mark.parametrize("update", ["early", "max-violation"])
@pytest.mark.parametrize("beam", [1, 4])
def test_every_update_is_a_true_violation(update, beam):
    toy = Toy(STORIES, update=update, beam=beam, margin=0.0)
    perceptron, find, margins = toy.perceptron, toy.perceptron.find_violation, []

    def checked(sentence, gold):
        if (difference := find(sentence, gold)) is not None:
            weights, search = as_dict(perceptron.decoder.weights), perceptron.decoder.search
            lead = sum(weights.get((key, column), 0) * count for key, column, count in zip(*difference))
            right, wrong = search.scores[search.counters[[state.WORST_GOLD, state.WORST_RIVAL]]]
            assert len(difference.keys)
            assert lead == right - wrong  # the update's features are the ones that the search scored
            margins.append(lead)
        return difference

    perceptron.find_violation = checked
    toy.train(8)
    assert len(margins) > 15
    assert max(margins) <= 0
    assert min(margins) < 0


@pytest.mark.parametrize(("recipe", "stories"), [("standard", STORIES), ("paper", STORIES[::2])])
def test_a_model_overfits_saves_loads_and_agrees(tmp_path, recipe, stories):
    toy = Toy(stories, recipe).train(60)
    model = toy.model()
    for prepared in toy.documents:
        assert facts(model.predict(prepared).annotations) == facts(prepared.document.annotations)
    save_model(model, tmp_path)
    unseen = prepare("Workers attacked the president of Rome. Anna met the mayor.")
    assert model.predict(unseen).annotations
    assert load_model(tmp_path).predict(unseen) == model.predict(unseen)


def test_lazy_averaging_equals_the_mean_of_the_weights_after_each_sentence():
    toy, random, history = Toy(STORIES), np.random.default_rng(0), []
    for example in toy.examples * 2:
        toy.perceptron.train([example], random)
        history.append(as_dict(toy.perceptron.decoder.weights))
    assert toy.perceptron.sentences_seen == len(history)
    averaged = as_dict(toy.perceptron.averaged().weights)
    for cell in history[-1]:
        assert abs(averaged.get(cell, 0) - sum(weights.get(cell, 0) for weights in history) / len(history)) < 1e-5


def test_training_on_from_a_checkpoint_equals_training_without_a_break(tmp_path):
    toy = Toy(STORIES).train(2)
    toy.perceptron.save(tmp_path / "checkpoint.npz")
    resumed = Perceptron(toy.settings, toy.labels, toy.perceptron.decoder.learned, tmp_path / "checkpoint.npz")
    for perceptron in (toy.perceptron, resumed):
        assert perceptron.train(toy.examples, np.random.default_rng(1))
    assert as_dict(resumed.averaged().weights) == as_dict(toy.perceptron.averaged().weights)


def test_training_stops_on_patience_but_not_before_anything_is_found():
    assert not is_finished([10, 20, 19], epochs=9, patience=2)
    assert is_finished([10, 20, 19, 20], epochs=9, patience=2)
    assert not is_finished([0, 0, 0, 0], epochs=9, patience=2)
    assert is_finished([10, 20, 30], epochs=3, patience=2)
    assert best_epoch([10, 30, 20]) == 2
