"""`igi inspect`, `explain`, `score`, `evaluate` and `compare`."""

import json
import re

import pandas
import pytest

from pipeline.corpora.catalogue import SAMPLE_FOLDER
from pipeline.tables import read_annotations
from tests.running import json_output, refusal, run, write

DOC = "SAMPLE_ENG_39"


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        ([], r"TrainEpoch igi 1 .*/epoch/"),
        (["--stage", "parse", "--doc", DOC], r"store +\| store +\| NOUN +\| NN +\| +1 \| obj"),
        (["--stage", "features", "--doc", DOC], "sentence_edges"),
        (["--stage", "align", "--doc", "SAMPLE_ENG_01"], "Attack 0 trigger"),
        (["--passes", 1, 3], r"added +\| trigger .* strikes .* better"),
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
    (row,) = [row for row in read_annotations(results / "igi/test.parquet")[DOC] if row.text == "strikes"]
    margin = float(re.search(rf"{row.label}\): chosen, at (\+\S+)", output)[1])
    weights = [float(number) for number in re.findall(r"(?m)^ {12,}([-+]\d+\.\d\d)  ", output)]
    assert f"{row.score:+.2f}  trigger 'strikes'" in output
    assert sum(weights) == pytest.approx(margin, abs=0.005 * len(weights))
    assert "from: Planes bombed a grain store in Tarvin on Saturday." in output


def test_explain_an_entity_and_a_relation(results):
    assert ", GPE): chosen, at +" in run(results, "igi", "explain", ".", "--doc", DOC, "--entity", "Tarvin")
    options = ("--doc", DOC, "--relation", "Planes", "Tarvin")
    assert re.search("'Tarvin' as .* of 'Planes': not chosen", run(results, "igi", "explain", ".", *options))


def test_explain_an_argument_that_was_not_chosen(results):
    options = ("--doc", DOC, "--trigger", "killed", "--argument", "neighbours", "--role", "Victim")
    assert re.search("as Victim of 'killed': not chosen", run(results, "igi", "explain", ".", *options))


def test_score_agrees_with_the_experiment_and_refuses_other_documents(tmp_path, results):
    predicted = results / "igi" / "test.parquet"
    scores = json_output(tmp_path, "igi", "score", results / "gold.parquet", predicted)
    expected = json.loads((results / "metrics.json").read_text())["systems"]["igi"]
    assert (scores["paper"], scores["textee"]) == (expected["test"], expected["textee"])
    assert list(scores["textee"]) == ["TI", "TC", "AI", "AC", "AI+", "AC+"]
    run(tmp_path, "igi", "convert", SAMPLE_FOLDER, "--format", "ace", "--out", "all.parquet")
    assert "do not correspond" in refusal(tmp_path, "igi", "score", "all.parquet", predicted)


def test_evaluate_gives_the_experiments_scores_with_intervals(tmp_path, results, model):
    scores = json_output(tmp_path, "igi", "evaluate", "--corpus", "sample", "--model", model)
    expected = json.loads((results / "metrics.json").read_text())["systems"]["igi"]
    for family, name in (("paper", "test"), ("textee", "textee")):
        assert all(found["f1_low"] < found["f1"] <= found["f1_high"] for found in scores[family].values())
        assert scores[family] == expected[name]
    output = run(tmp_path, "igi", "evaluate", results / "gold.parquet", "--format", "parquet", "--model", model)
    assert re.search(rf"Entities .* {expected['test']['entity']['f1']:.1f} .*\[\d", output)
    assert "0 of" in output  # the same texts again


def test_compare_takes_any_two_tables(tmp_path, results):
    for system in ("baseline", "igi"):
        pandas.read_parquet(results / system / "test.parquet").iloc[:, :9].to_parquet(tmp_path / f"{system}.parquet")
    command = ("igi", "compare", "baseline.parquet", "igi.parquet")
    assert "name the gold table with --gold" in refusal(tmp_path, *command)
    of_tables = run(tmp_path, *command, "--gold", results / "gold.parquet")
    assert of_tables.split("First:")[0] == run(results, "igi", "compare", "baseline", ".").split("First:")[0]


def test_a_folder_in_place_of_a_table_gets_advice(results):
    assert "a .parquet table is needed" in refusal(results, "igi", "score", "igi", "baseline")
    assert "report.html" in run(results, "igi", "view", ".")


def test_viewing_a_csv_says_which_table_to_write(tmp_path):
    write(tmp_path, {"events.csv": "doc_id,event_type\na,Attack\n"})
    message = refusal(tmp_path, "igi", "view", "events.csv")
    assert "events.csv" in message and ".parquet" in message and "corrupt" not in message
