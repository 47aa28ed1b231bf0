"""The one learner of the steps after the search, on cases whose answers are known, and the keys of its features."""

import numpy as np
import pytest
from scipy.special import softmax
from sklearn.linear_model import LogisticRegression

from features.pairs.templates import PairTemplates, string_keys
from features.tokens.table import atom
from model.recipes import Settings
from model.steps.attributes import Attributes
from model.steps.ranker import Example, Ranker, probabilities
from model.steps.step import TrainingData
from model.storage.migrations import migrated_arrays
from tests.toy import prepare

MULTIPLIER = 0x9E3779B97F4A7C15


def keys(*features):
    return string_keys(features)[0]


def test_with_one_candidate_it_is_logistic_regression():
    random, features = np.random.default_rng(0), keys(*"abcdef")
    inputs = random.random((200, 6)) < 0.5
    answers = (inputs @ [2, -2, 1, -1, 0, 0] + random.logistic(size=200) > 0).astype(int)
    examples = [Example.of_classes(features[row], [1], answer) for row, answer in zip(inputs, answers)]
    expected = LogisticRegression(C=1 / 4, fit_intercept=False, tol=1e-8).fit(inputs, answers).coef_[0]
    assert Ranker.fit(examples, 2, penalty=4).scores(features[:, None].copy())[:, 1] == pytest.approx(
        expected, abs=0.01
    )


def test_without_a_penalty_the_probabilities_are_the_weighted_shares_of_the_answers():
    examples = [Example.of_classes(keys("bias"), [1, 2], answer, weight) for answer, weight in enumerate([2, 3, 5])]
    ranker = Ranker.fit(examples, 3, penalty=0)
    assert softmax(ranker.scores(keys("bias")[None])[0]) == pytest.approx([0.2, 0.3, 0.5], abs=0.001)
    assert (ranker.classify(keys("bias")), ranker.classify(keys("unseen"))) == (2, 0)


def test_a_sample_of_the_wrong_candidates_counts_for_all_of_them():
    candidates, random = keys("good", *["bad"] * 400)[:, None].copy(), np.random.default_rng(0)
    examples = [Example.sampled(candidates, (0,), np.arange(401) == right, random) for right in (0, -1)]
    assert [len(example.keys) for example in examples] == [41, 40]
    assert [example.sample_weights.sum() for example in examples] == pytest.approx([401, 401])


def test_any_right_candidate_will_do():
    candidates, random = keys("one", "another", "wrong")[:, None].copy(), np.random.default_rng(0)
    examples = [Example.sampled(candidates, (0,), np.array(right), random) for right in ([True, True, False],) * 3]
    examples.append(Example.sampled(candidates, (0,), np.array([False, False, True]), random))
    shares = probabilities(Ranker.fit(examples, 1, penalty=1e-4).scores(candidates)[:, 0])
    assert [shares[:2].sum(), shares[2]] == pytest.approx([0.75, 0.25], abs=0.01)


def test_an_attribute_may_be_absent_only_if_it_was_in_training():
    documents = [prepare(f"Troops {words} [attack|!Attack] Paris.") for words in ("did", "did not", "will")]
    wanted = [{"source": "wire", "tense": tense} for tense in ("past", "past", "future")]
    wanted[1]["negated"] = "true"
    for prepared, attributes in zip(documents, wanted):
        prepared.document.annotations[0].attributes = attributes
    step = Attributes.load(*Attributes.fit(TrainingData(Settings(), None, documents * 20, [])).save())
    for prepared, attributes in zip(documents, wanted):
        step.fill_in(prepared.document.annotations, prepared)
        assert prepared.document.annotations[0].attributes == attributes
    assert [values[ranker.classify(keys("unseen"))] for values, ranker in step.rankers.values()] == [
        "",
        "wire",
        "future",
    ]


def test_the_keys_of_templates_are_those_that_stored_models_hold():
    atoms = {"a": np.array([3, 5]), "b": np.array([7, 0]), "c": -9}
    assert PairTemplates(["a", "a & b", "b & c & a", "c"]).keys(atoms, 2).tolist() == [
        [-6267673412607949815, -6874717321886610291, -9071491084265232443, -6874488833355279415],
        [-1912987864252342097, 0, 0, -6874488833355279415],
    ]


@pytest.mark.parametrize(
    ("old", "new"), [("attribute_{}_11", "attribute_11"), ("several_events_{}_0", "several_events")]
)
def test_a_classifier_of_format_2_keeps_every_weight(old, new):
    features, weights = sorted(["bias", "before not"], key=atom), np.array([[1, 2, 3], [4, -5, 0]], np.float32)
    stored = {old.format("keys"): np.array(list(map(atom, features))), old.format("weights"): weights}
    ranker = Ranker.from_arrays(migrated_arrays({"arrays.npz": stored}, 2)["arrays.npz"], new, 3)
    assert ranker.scores(keys(*features)[:, None].copy()).tolist() == weights.tolist()


def test_the_keys_of_senses_of_format_2_keep_their_meaning():
    old = [(atom(sense) << 32 | atom("word ran")) * MULTIPLIER % 2**64 for sense in ("run.01", "")]
    stored = {"arrays.npz": {"senses_keys": np.array(old, np.uint64).view(np.int64)}}
    migrated = migrated_arrays(stored, 2)["arrays.npz"]["senses_keys"]
    assert migrated.tolist() == string_keys(["word ran"], ["run.01", ""])[:, 0].tolist()
