"""No score comes from a text that the model trained on, or from igi's own unedited predictions."""

from dataclasses import replace

import pytest

import igi
from model.recipes import Settings
from model.training.data import folds_of
from model.training.fit import fit, prepare, training_set
from pipeline.corpora.loading import training_parts
from pipeline.corpora.splits import DEV, PARTS, TEST, TRAIN, own_split
from pipeline.errors import IgiError
from tests.commands.test_loop import stories
from tests.commands.test_train import as_brat
from tests.running import EXPERIMENT, json_output, refusal, run
from tests.toy import PARSER, annotated


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    """A model that has trained on six of twelve stories, and was tuned on two."""
    folder = tmp_path_factory.mktemp("honest")
    as_brat(folder / "all", stories())
    as_brat(folder / "seen", stories()[:8])
    corpus = {document.doc_id: document for document in igi.read(folder / "all")}
    ordered = [corpus[story.doc_id] for story in stories()]
    igi.train(ordered[:6], ordered[6:8], epochs=3, recipe="standard", jobs=1).save(folder / "model")
    return folder


def gold_triggers(folder, *command):
    return json_output(folder, "igi", *command)["paper"]["trigger_classification"]["gold"]


def test_evaluate_leaves_out_and_counts_the_texts_that_the_model_has_seen(folder):
    output = run(folder, "igi", "evaluate", "all", "--model", "model")
    assert "Of 12 documents, 4 are scored. Left out: 8 that the model was trained or tuned on" in output
    assert "no document is left to score" in refusal(folder, "igi", "evaluate", "seen", "--model", "model")
    assert gold_triggers(folder, "evaluate", "seen", "--model", "model", "--score-anyway") == 16


def test_so_does_python_but_the_dev_set_alone_is_scored(folder, caplog):
    model, corpus = igi.load(folder / "model"), igi.read(folder / "all")
    assert model.evaluate(corpus).gold["trigger_classification"] == 8
    with pytest.raises(IgiError, match="score_anyway=True"):
        model.evaluate(igi.read(folder / "seen"))
    dev = [document for document in corpus if document.doc_id in {story.doc_id for story in stories()[6:8]}]
    assert model.evaluate(dev).gold["trigger_classification"] == 4
    assert "the model's dev texts" in caplog.text
    with pytest.raises(IgiError, match="1 whose annotations are igi's own unedited predictions"):
        model.evaluate(model("Ada left home."))


def test_so_do_score_and_compare(folder):
    run(folder, "igi", "convert", "all", "--format", "brat", "--out", "gold.parquet")
    run(folder, "igi", "extract", "all", "--model", "model", "--out", "found.parquet")
    assert "4 are scored" in run(folder, "igi", "score", "gold.parquet", "found.parquet")
    assert "4 are scored" in run(folder, "igi", "compare", "found.parquet", "found.parquet", "--gold", "gold.parquet")
    assert "unedited predictions" in refusal(folder, "igi", "score", "found.parquet", "found.parquet")


@pytest.mark.parametrize(("out", "format"), [("p.jsonl", "jsonl"), ("p.parquet", "parquet"), ("p", "brat")])
def test_predictions_are_no_gold_in_any_format(folder, tmp_path, out, format):
    (tmp_path / "new.txt").write_text("Ada left home. Ada died there.")
    run(tmp_path, "igi", "extract", "new.txt", "--model", folder / "model", "--out", out)
    with pytest.raises(IgiError, match="unedited predictions"):
        igi.load(folder / "model").evaluate(igi.read(tmp_path / out, format))


def test_a_corrected_prediction_is_gold(folder, tmp_path):
    (tmp_path / "new.txt").write_text("Ada left home. Ada died there.")
    run(tmp_path, "igi", "extract", "new.txt", "--model", folder / "model", "--out", "p.jsonl")
    (tmp_path / "p.jsonl").write_text((tmp_path / "p.jsonl").read_text().replace('"Go"', '"Die"'))
    assert (
        igi.load(folder / "model").evaluate(igi.read(tmp_path / "p.jsonl", "jsonl")).f1["trigger_classification"] == 50
    )


def predictions(count):
    return [
        replace(annotated(f"[Ann|P|By<1] [left|!Go] {number}.", f"p{number}"), is_model_labelled=True)
        for number in range(count)
    ]


def test_predictions_train_but_are_never_held_out():
    split = own_split(stories() + predictions(120), PARTS, 0.15)
    assert [document.is_model_labelled for document in split[DEV] + split[TEST]] == [False] * 4
    assert len(split[TRAIN]) == 128
    folds = folds_of(training_set(prepare(stories() + predictions(8), PARSER), Settings()))
    assert sorted(each.document.doc_id for fold in folds for each in fold.held_out) == sorted(
        story.doc_id for story in stories()
    )


def test_predictions_alone_give_a_model_and_no_score():
    fitted = fit(predictions(8), [], Settings(epochs=2), PARSER)
    assert (fitted.dev_scores, list(fitted.model.schema.events)) == ({}, ["Go"])


def test_a_copy_of_a_training_text_is_not_scored():
    first, second, third, fourth = stories()[:4]
    copy = replace(first, doc_id="copy", text=first.text + "\n")
    parts = training_parts(
        {TRAIN: [first], DEV: [second, copy], TEST: [second, third, fourth]}, Settings().adaptation, ""
    )
    assert parts == {TRAIN: [first], DEV: [second], TEST: [third, fourth]}


def test_an_experiment_with_nothing_to_score_says_so(tmp_path):
    as_brat(tmp_path / "copies", [replace(stories()[0], doc_id=str(number)) for number in range(5)])
    command = (*EXPERIMENT, "--corpus", "brat", "--source", "copies", "--systems", "baseline", "--set", "epochs=1")
    assert "every test text is also trained on" in refusal(tmp_path, *command)
