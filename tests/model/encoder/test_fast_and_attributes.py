"""An encoder model's perceptron alone, the encoder's attributes, and weights in one byte."""

from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays

import igi
from model.encoder.quantised import dequantised, quantised
from model.encoder_output import NO_ENCODER_SCORES, EncoderOutput
from model.extractor import Extractor
from model.recipes import Settings
from model.steps.attributes import Attributes
from model.storage.saving import StoredModel
from model.training.fit import fit
from tests.encoders import tiny_encoder
from tests.running import DATA
from tests.toy import PARSER, annotated

NAMES = ("Ann", "Bo", "Tom", "Eve", "Ida", "Max", "Uma", "Leo")


def story(name, verb):
    document = annotated(f"[{name}|PER|Agent<1] {verb} [leave|!Go].", name + verb)
    document.of_kind("trigger")[0].attributes = {"negated": "yes"} if verb == "cannot" else {}
    return document


@pytest.fixture(scope="module")
def training():
    return [story(name, verb) for name in NAMES[:6] for verb in ("cannot", "will")]


@pytest.fixture(scope="module")
def dev():
    return [story(name, verb) for name in NAMES[6:] for verb in ("cannot", "will")]


@pytest.fixture(scope="module")
def stored(tmp_path_factory, training, dev):
    settings = Settings(encoder=tiny_encoder(tmp_path_factory.mktemp("tiny")), encoder_epochs=60, epochs=3)
    return StoredModel.of(fit(training, dev, settings, PARSER).model)


def test_the_perceptron_alone_is_the_model_that_was_trained_with_no_encoder(stored, training, dev):
    plain = Extractor(StoredModel.of(fit(training, dev, Settings(epochs=3), PARSER).model))
    fast, whole = Extractor(stored.without_encoder()), Extractor(stored)
    assert list(fast.stored.files) == ["arrays.npz", "model.json"]
    assert fast.predict(dev[0]) == plain.predict(dev[0]) != whole.predict(dev[0])


def test_older_models_run_alone_if_their_perceptron_never_saw_the_encoder(caplog):
    assert igi.load(DATA / "stored/format-2/encoder/model", fast=True)("Rebels attacked Tarvin.").events
    assert "no biases or confidences of its own" in caplog.text
    with pytest.raises(igi.IgiError, match="format 1 cannot run without its encoder"):
        igi.load(DATA / "stored/format-1/encoder/model", fast=True)


def test_the_encoder_learns_attributes_and_can_overrule_the_ranker(stored, dev):
    extractor = Extractor(stored)
    step = next(step for step in extractor.model.steps if isinstance(step, Attributes))
    for document in dev:
        prepared, (trigger,) = extractor.prepare(document), document.of_kind("trigger")
        logits, token = prepared.encoded.attributes, prepared.parse.word.index("leave")
        assert (logits["negated", "yes"][token] > logits["negated", ""][token]) == bool(trigger.attributes)
        contrary = EncoderOutput(NO_ENCODER_SCORES, attributes={key: -1000 * row for key, row in logits.items()})
        rows = [replace(trigger)]
        step.fill_in(rows, prepared._replace(encoded=contrary))
        assert bool(rows[0].attributes) != bool(trigger.attributes)


@given(arrays(np.float32, (100, 100), elements=st.floats(-50, 50, width=32)))
def test_a_stored_weight_is_off_by_at_most_half_a_step_of_its_row(matrix):
    stored = quantised({"matrix": matrix, "bias": matrix[0]})
    restored = dequantised(stored)
    assert (stored["matrix"].dtype, restored.keys()) == (np.int8, {"matrix", "bias"})
    assert (restored["bias"] == matrix[0]).all()
    assert (abs(restored["matrix"] - matrix) <= abs(matrix).max(axis=1, keepdims=True) / 253 + 1e-8).all()
