"""`igi inspect`, `explain` and `score`."""

import json
import re

import pytest

from pipeline.corpora.catalogue import SAMPLE_FOLDER
from pipeline.tables import read_annotations
from tests.running import refusal, run

DOC = "SAMPLE_ENG_39"


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        ([], r"TrainEpoch igi 1 .*/epoch/"),
        (["--stage", "parse", "--doc", DOC], r"store +\| store +\| NOUN +\| NN +\| +1 \| obj"),
        (["--stage", "features", "--doc", DOC], "sentence_edges"),
        (["--stage", "align", "--doc", DOC], "trigger Attack"),
        (["--passes", 1, 4], r"added +\| trigger .* strikes .* better"),
    ],
)
def test_inspect_a_run(results, options, expected):
    assert re.search(expected, run(results, "igi", "inspect", ".", *options))


def test_inspect_a_model_and_a_corpus(experiment, model):
    assert re.search("trigger labels .* Attack", run(experiment, "igi", "inspect", model))
    output = run(experiment, "igi", "inspect", SAMPLE_FOLDER, "--format", "ace", "--set", "barred_triggers=strike")
    assert re.search(r"documents +\| +48", output)
    assert re.search(r"trigger +\| barred trigger +\| +\d+", output)


def test_explain_a_chosen_trigger(results):
    output = run(results, "igi", "explain", ".", "--doc", DOC, "--trigger", "strikes", "--top", 0)
    total, *weights = map(float, re.findall(r"(?m)^ +([-+]\d+\.\d\d)  ", output))
    (row,) = [row for row in read_annotations(results / "igi/test.parquet")[DOC] if row.text == "strikes"]
    assert f"{row.label}): chosen" in output
    assert total == pytest.approx(row.score, abs=0.02)
    assert sum(weights) == pytest.approx(total, abs=0.005 * len(weights))
    assert "from: Planes bombed a grain store in Tarvin on Saturday." in output


def test_explain_an_argument_that_was_not_chosen(results):
    options = ("--doc", DOC, "--trigger", "killed", "--argument", "neighbours", "--role", "Victim")
    assert re.search("as Victim of 'killed' .*: not chosen", run(results, "igi", "explain", ".", *options))


def test_score_agrees_with_the_experiment_and_refuses_other_documents(tmp_path, results):
    predicted = results / "igi" / "test.parquet"
    scores = json.loads(run(tmp_path, "igi", "score", results / "gold.parquet", predicted, "--json"))
    expected = json.loads((results / "metrics.json").read_text())["systems"]["igi"]
    assert (scores["paper"], scores["textee"]) == (expected["test"], expected["textee"])
    assert list(scores["textee"]) == ["TI", "TC", "AI", "AC", "AI+", "AC+"]
    run(tmp_path, "igi", "convert", SAMPLE_FOLDER, "--format", "ace", "--out", "all.parquet")
    assert "do not correspond" in refusal(tmp_path, "igi", "score", "all.parquet", predicted)


def test_a_folder_in_place_of_a_table_gets_advice(results):
    assert "a .parquet table is needed" in refusal(results, "igi", "score", "igi", "baseline")
    assert "report.html" in run(results, "igi", "view", ".")
