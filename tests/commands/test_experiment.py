"""FullExperiment and the paper's tables, through the real commands."""

import csv
import json
import re
import sys
from pathlib import Path

import pandas
import pytest

from pipeline.corpora.loading import CorpusRequest, read_parts
from pipeline.evaluation.scoring import score
from pipeline.tables import attribute_names, read_annotations, write_documents
from tests.pipeline.formats.test_ace_tac import ACE, COMBINED, TAC
from tests.running import EXPERIMENT, ROOT, copy_cache, refusal, run, write

FIXED_COLUMNS = ["doc_id", "kind", "label", "start", "end", "text", "parent_label", "parent_start", "parent_end"]


def make(folder, *arguments, command=run):
    """The Makefile, with the environment that runs these tests."""
    return command(
        folder, "make", "-f", ROOT / "Makefile", f"VENV={sys.prefix}", "-o", f"{sys.prefix}/.installed", *arguments
    )


def test_it_prints_progress_and_a_table_that_says_it_is_a_demonstration(experiment):
    log = (experiment / "log").read_text()
    for expected in ("Parse train", "igi epoch 2, dev: F1", "DecodePass igi 3", "Baseline P", "IGI P", "not a result"):
        assert expected in log


def test_the_results_are_the_scores_of_the_tables_beside_them(results):
    metrics, gold = json.loads((results / "metrics.json").read_text()), read_annotations(results / "gold.parquet")
    for system, passes in (("baseline", 1), ("local", 1), ("igi", 3)):
        assert list(pandas.read_parquet(results / system / "test.parquet"))[:9] == FIXED_COLUMNS
        for name, counts in score(gold, read_annotations(results / system / "test.parquet")).items():
            assert metrics["systems"][system]["test"][name].items() >= counts.to_json().items()
        assert len(metrics["systems"][system]["by_pass"]) == passes
        assert metrics["systems"][system]["test"]["trigger_classification"]["f1"] > 60
    assert set(metrics["intervals"]) == {"igi - baseline", "igi - local"}
    artifacts = json.loads((results / "manifest.json").read_text())["artifacts"]
    assert all(Path(artifact["path"], "provenance.json").is_file() for artifact in artifacts)


def test_a_second_run_recomputes_nothing(experiment):
    output = make(experiment, "run")
    assert "Nothing to recompute" in output
    assert "IGI P" in output


def test_two_workers_give_the_same_model_as_one(tmp_path, experiment):
    folders = {workers: copy_cache(experiment, tmp_path / str(workers)) for workers in (1, 2)}
    for workers, folder in folders.items():
        run(folder, *EXPERIMENT, "--systems", "igi", "--set", "epochs=2", "--workers", workers)
    for name in ("model/arrays.npz", "model/model.json", "test.parquet"):
        one, two = ((folder / "results/sample/igi" / name).read_bytes() for folder in folders.values())
        assert one == two


def test_scrambling_the_test_sets_gold_changes_no_prediction(tmp_path, experiment, results):
    copy_cache(experiment, tmp_path)
    documents = read_parts(CorpusRequest("sample")).documents
    for document in (document for document in documents if document.part == "test"):
        document.annotations = []
        for number, word in enumerate(re.finditer(r"[a-z]{3}\b", document.text)):  # off token edges too
            document.add_node(("entity", "trigger")[number % 2], "Attack", *word.span(), id=str(number))
    write_documents(tmp_path / "corpus.parquet", documents, attribute_names(documents))
    run(tmp_path, *EXPERIMENT, "--corpus", "parquet", "--source", "corpus.parquet", "--systems", "igi", "--out", "out")
    assert read_annotations(tmp_path / "out/gold.parquet") != read_annotations(results / "gold.parquet")
    assert read_annotations(tmp_path / "out/igi/test.parquet") == read_annotations(results / "igi/test.parquet")


def test_seeds_a_feature_switched_off_and_a_comparison(tmp_path, experiment, results):
    options = ("--systems", "baseline", "--seeds", 2, "--set", "without=lexical epochs=2")
    assert "±" in run(tmp_path, *EXPERIMENT, *options, "--workdir", experiment / "work", "--out", "less")
    description = json.loads((tmp_path / "less/baseline/model/model.json").read_text())
    assert "lexical" not in {group for _, group, _ in description["templates"]}
    one, other = (
        json.loads((path / "metrics.json").read_text())["systems"]["baseline"]["test"]["entity"]["f1"]
        for path in (tmp_path / "less", results)
    )
    assert f"{other - one:+.1f} [" in run(tmp_path, "igi", "compare", "less", results / "baseline")


@pytest.mark.parametrize(
    ("target", "options", "published", "names"),
    [
        ("reproduce-table3", [f"ACE={ACE / 'ace_2005_td_v7'}", f"SPLITS={ACE / 'split'}"], "41.8", ["3a", "3b", "3c"]),
        ("reproduce-table4", [f"TAC={TAC / COMBINED}"], "53.3", ["4a", "4b"]),
    ],
)
def test_the_papers_tables_on_the_format_cases(tmp_path, target, options, published, names):
    output = make(tmp_path, target, *options, "PARSER=compact", "SET=epochs=2", "WORKERS=1", "OUT=it's out")
    assert output.index("Your copy and the published counts") < output.index("Parse train")
    assert "recipe paper; parser compact; left out: values, times" in output
    for name in names:
        assert f"### Table {name}" in output
        assert r"\begin{tabular}" in (tmp_path / "it's out" / f"table{name}.tex").read_text()
    *_, last = csv.reader((tmp_path / "it's out" / f"table{names[0]}.csv").read_text().splitlines())
    assert (last[0], last[-2]) == ("IGI, in the paper", published)


def test_on_other_data_the_papers_columns_are_left_out(tmp_path, experiment):
    options = ("CORPUS=sample", "PARSER=compact", "SET=epochs=1", "WORKERS=1", f"WORKDIR={experiment / 'work'}")
    output = make(tmp_path, "reproduce-table3", *options)
    assert "### Table 3b" in output
    assert "in the paper" not in output


@pytest.mark.parametrize(("target", "number"), [("reproduce-table3", "LDC2006T06"), ("reproduce-table4", "LDC2020T13")])
def test_without_the_corpus_they_stop_at_once(tmp_path, target, number):
    output = make(tmp_path, target, command=refusal)
    assert number in output
    assert "CORPUS=casie" in output
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize(
    ("files", "options", "message"),
    [
        ({}, ["--set", "baem=4"], "unknown setting 'baem'. Did you mean 'beam'?"),
        ({"workflows.cfg": "\ufeff[FullExperiment]\r\n recipe = papr\r\n"}, [], "unknown recipe 'papr'"),
        (
            {"workflows.cfg": "[FullExperiment]\nsead = 1"},
            [],
            "workflows.cfg: unknown option in [FullExperiment] 'sead'",
        ),
        ({"results/sample/tables.md": "mine"}, [], "tables.md: not written by igi"),
        ({"a/a.txt": "Tom", "a/a.ann": "T1\tP 0 3\tTim"}, ["--corpus", "brat", "--source", "a"], "a.ann, line 1"),
    ],
)
def test_bad_input_gets_one_message_before_any_work(tmp_path, files, options, message):
    (line,) = refusal(write(tmp_path, files), *EXPERIMENT, *options).splitlines()
    assert message in line
