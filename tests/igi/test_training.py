"""Training, scoring and explaining from Python."""

import json
from dataclasses import replace

import pytest

import igi
from pipeline.corpora.catalogue import SAMPLE_FOLDER
from pipeline.export import CONVERSION, Export
from pipeline.formats import read_corpus
from pipeline.schema import Schema
from tests.running import run, write


@pytest.fixture(scope="module")
def sample():
    return igi.read(format="sample")


def test_igi_train_and_the_command_give_the_same_model(tmp_path):
    documents = read_corpus([SAMPLE_FOLDER], "ace").documents[:24]
    Export(tmp_path / "annotated", CONVERSION).write(documents, Schema.of(documents))
    run(tmp_path, "igi", "train", "annotated", "--out", "command", "--set", "epochs=2 without=brown,frames")
    corpus = igi.read(tmp_path / "annotated", format="brat")
    igi.train(corpus[::-1], epochs=2, without=["brown", "frames"], jobs=1).save(tmp_path / "python")
    for name in ("model.json", "arrays.npz"):
        assert (tmp_path / "python" / name).read_bytes() == (tmp_path / "command" / name).read_bytes()


def test_a_corpus_with_its_own_split_gives_the_experiments_model_and_scores(tmp_path, sample, results, capsys):
    model = igi.train(sample, recipe="standard", jobs=1, progress=True)
    shown = capsys.readouterr().err
    assert "Epoch 2, dev: F1" in shown
    assert "Balancing precision and recall" in shown
    model.save(tmp_path)
    assert (tmp_path / "arrays.npz").read_bytes() == (results / "igi/model/arrays.npz").read_bytes()
    scores = model.evaluate([document for document in sample if document.part == "test"])
    expected = json.loads((results / "metrics.json").read_text())["systems"]["igi"]["test"]
    assert {name: row.dropna().to_dict() for name, row in scores.iterrows() if "overlap" not in name} == expected
    assert ((scores.f1_low < scores.f1) & (scores.f1 <= scores.f1_high)).all()
    assert capsys.readouterr().err == ""


def test_every_kind_of_decision_is_explained_in_a_result_and_in_gold(sample, model):
    loaded = igi.load(model)
    gold = next(document for document in sample if document.relations)
    found = loaded(gold)
    assert (found.doc_id, found.events) == (gold.doc_id, loaded.extract([gold])[0].events)
    event = next(event for event in found.events if event.arguments)
    for decision in (event, event.arguments[0], found.entities[0], found.relations[0]):
        explanation = loaded.explain(found, decision)
        assert explanation.is_chosen
        assert dict(explanation.with_it)[explanation.decision] == pytest.approx(decision.score, abs=0.01)
        assert explanation.to_pandas().weight.sum() == pytest.approx(explanation.margin, abs=0.01)
    assert "not chosen, at -" in str(loaded.explain(gold, replace(gold.events[0], type="Elect")))
    with pytest.raises(igi.IgiError, match="expected one of the document's events"):
        loaded.explain(found, "attacked")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (lambda sample: {"corpus": "annotated"}, "expected documents from igi.read, not str"),
        (lambda sample: {"corpus": sample[:1]}, "too few documents"),
        (lambda sample: {"corpus": sample[:9], "dev": sample[8:12]}, "in both the training set and dev"),
        (lambda sample: {"corpus": sample[:9], "dev": []}, "there are no dev documents"),
        (lambda sample: {"corpus": sample, "epoch": 3}, "Did you mean 'epochs'"),
    ],
)
def test_bad_training_input_is_named(sample, arguments, message):
    with pytest.raises(igi.IgiError, match=message):
        igi.train(**arguments(sample))


def test_saving_never_replaces_a_users_file(tmp_path, model):
    write(tmp_path, {"model.json": "mine"})
    with pytest.raises(igi.IgiError, match="not written by igi"):
        igi.load(model).save(tmp_path)
