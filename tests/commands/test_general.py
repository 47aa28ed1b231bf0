"""The general model, through whole commands and the Python API."""

import json
import re
import shlex

import pytest

import igi
from model.bundled import open_model
from model.storage.saving import GENERAL_FOLDER
from pipeline.evaluation.scoring import OVERLAP_METRICS, score
from pipeline.formats import news
from pipeline.formats.news_texts import NewsTexts
from pipeline.tables import by_id
from tests.running import ROOT, csv_rows, json_output, refusal, run, write

NEWS = (
    "Rebels attacked a police station in Tarvin on Monday, killing three officers. Nobody was injured. "
    "Police arrested Maria Lopez in Madrid. The choir rehearsed in Oslo on Friday."
)


@pytest.fixture(scope="module")
def general():
    return igi.load()


@pytest.fixture
def folder(tmp_path):
    return write(tmp_path, {"news/a.txt": NEWS, "own.toml": '[Rehearsal]\nwords = ["rehearse"]\n'})


def fillers(event):
    return {argument.role: argument.text for argument in event.arguments}


def types_of(document):
    return [event.type for event in document.events]


def test_the_readmes_first_command_prints_what_it_shows_with_no_download(tmp_path):
    readme = (ROOT / "README.md").read_text()
    commands, table = re.search(r"```sh\n(echo .*?)```.*?\n(\|.*?)\n\n", readme, re.DOTALL).groups()
    run(tmp_path, "bash", "-ec", commands, env={"IGI_HOME": str(tmp_path / "home"), "HF_HUB_OFFLINE": "1"})
    header, _, *rows = ([cell.strip() for cell in line.split("|")[1:-1]] for line in table.splitlines())
    written = csv_rows(tmp_path / shlex.split(commands)[-1])
    assert [[row[name] for name in header] for row in written] == rows


def test_the_readmes_own_type_is_found_with_its_arguments(tmp_path):
    run(tmp_path, "bash", "-ec", re.search(r"(?s)```sh\n(cat .*?)```", (ROOT / "README.md").read_text())[1])
    (row,) = (row for row in csv_rows(tmp_path / "vote.csv") if row["event_type"] == "Boycott")
    assert (row["ARG0"], row["ARG1"]) == ("The opposition", "the election")


def test_it_is_small():
    assert sum(path.stat().st_size for path in GENERAL_FOLDER.parent.rglob("*")) < 50e6


@pytest.mark.parametrize(("fast", "floors"), [(False, [87, 81]), (True, [75, 70])])
def test_it_keeps_its_score_on_sentences_that_it_never_trained_on(tmp_path, fast, floors):
    gold = news.read_file(news.LABELS_FOLDER / "dev-senses.jsonl.gz", NewsTexts(tmp_path))
    extractor = open_model(GENERAL_FOLDER, fast=fast)
    scores = score(by_id(gold), by_id(extractor.extract(extractor.inputs(gold, ()))), OVERLAP_METRICS)
    assert all(counts.f1 > floor for counts, floor in zip(scores.values(), floors, strict=True)), scores


def test_who_did_what_to_whom_when_and_where(general):
    document = general(NEWS)
    attack, deaths, injuries, _ = document.events
    assert types_of(document) == ["Attack", "Die", "Injure", "Arrest-Jail"]
    assert fillers(attack) == {"Attacker": "Rebels", "Target": "a police station", "Place": "Tarvin", "Time": "Monday"}
    assert fillers(deaths) == {"Agent": "Rebels", "Victim": "three officers", "Place": "Tarvin", "Time": "Monday"}
    assert (deaths.attributes["polarity"], injuries.attributes["polarity"]) == ("Positive", "Negative")
    assert {("Maria Lopez", "Person"), ("Oslo", "Location")} <= {(row.text, row.type) for row in document.entities}
    assert general("").events == general("Yes.").events == []


@pytest.mark.parametrize(
    ("text", "types"),
    [
        ("He died of a heart attack.", ["Die"]),
        ("Dockers went on strike over pay.", ["Strike"]),
        ("An air strike hit the port.", ["Attack"]),
        ("Google acquired Fitbit for $2.1 billion.", ["Acquisition"]),
    ],
)
def test_a_words_sense_decides_its_type(general, text, types):
    assert types_of(general(text)) == types


def test_the_mentions_of_one_event_merge(general):
    text = "A bomb attack in Tarvin killed five people on Monday. Nobody has claimed the attack."
    assert [(event.type, len(event.mentions)) for event in general(text).merged_events] == [("Attack", 2), ("Die", 1)]


def test_every_decision_is_explained_and_spans_can_be_given(general):
    document = general(NEWS)
    for decision in (*document.events, *document.entities, *document.events[0].arguments):
        assert general.explain(document, decision).is_chosen
    (event,) = general(igi.with_spans("Police held Ann.", triggers=[(7, 11, "Arrest-Jail")]), given="triggers").events
    assert fillers(event) == {"Agent": "Police", "Person": "Ann"}


@pytest.mark.parametrize(
    ("listed", "types"),
    [
        ("Die, Attack", ["Attack", "Die"]),
        ("own.toml", ["Rehearsal"]),
        ("Attack,own.toml", ["Attack", "Rehearsal"]),
        (["news", "own.toml"], ["Attack", "Die", "Injure", "Arrest-Jail", "Rehearsal"]),
    ],
)
def test_types_are_a_list_of_bundled_ones_and_files(folder, monkeypatch, listed, types):
    monkeypatch.chdir(folder)
    assert types_of(igi.load(types=listed)(NEWS)) == types


def test_a_files_type_replaces_the_bundled_one_of_its_name(folder):
    (folder / "own.toml").write_text('[Attack]\nwords = ["rehearse"]\n')
    events = igi.load(types=["news", folder / "own.toml"])(NEWS).events
    assert [event.trigger.text for event in events if event.type == "Attack"] == ["rehearsed"]


def test_both_models_write_one_table_that_is_explained_as_it_was_made(folder):
    options = ("--types", "Attack,own.toml", "--fast")
    for out in ("events.parquet", "events.csv", "events.jsonl"):
        run(folder, "igi", "extract", "news", *options, "--out", out)
    attack, rehearsal = csv_rows(folder / "events.csv")
    assert (attack["Attacker"], rehearsal["Place"], "Victim" in attack) == ("Rebels", "Oslo", False)
    result = json.loads((folder / "events.jsonl").read_text())
    ids = [row["id"] for row in result["events"] + result["entities"]]
    assert len(ids) == len(set(ids))
    output = " ".join(run(folder, "igi", "explain", "events.parquet").split())
    assert ("'attacked'" in output, "The types make it Rehearsal" in output, "encoder" in output) == (True, True, False)
    assert "Rehearsal" in run(folder, "igi", "explain", "events.parquet", "--trigger", "rehearsed")


def test_its_output_is_a_corpus_to_score_on_and_to_train_on(folder):
    write(folder, {f"news/{name}.txt": NEWS.replace("Tarvin", name) for name in ("Lyon", "Kabul", "Lima", "Oslo")})
    run(folder, "igi", "extract", "news", "--out", "draft")
    scores = json_output(folder, "igi", "evaluate", "draft", "--score-anyway")
    assert scores["paper"]["argument_classification"]["f1"] == scores["overlap"]["argument_overlap"]["f1"] == 100
    own = igi.train(igi.read(folder / "draft"), recipe="standard", jobs=1)(NEWS.replace("Tarvin", "Quito"))
    assert fillers(own.events[0])["Place"] == "Quito"


def test_refusals(folder, model):
    command = ("igi", "extract", "news", "--out", "o.csv", "--types")
    assert "--types is for the bundled models" in refusal(folder, *command, "all", "--model", model)
    assert "missing.toml" in refusal(folder, *command, "news,missing.toml")
    assert "Did you mean 'Attack'" in refusal(folder, *command, "Atack")
    assert "cannot go with a types file" in refusal(folder, *command, "all,own.toml")


def test_one_page_waits_for_no_library_that_it_does_not_use(tmp_path):
    write(tmp_path, {"page.txt": "Rebels attacked Oslo on Monday."})
    script = "import atexit, sys, igi.cli; atexit.register(lambda: print(*sys.modules)); igi.cli.main()"
    loaded = set(run(tmp_path, "python", "-c", script, "extract", "page.txt", "--out", "events.csv").split())
    assert "Attack,attacked" in (tmp_path / "events.csv").read_text("utf-8")
    assert loaded & {"torch", "transformers", "pandas", "sklearn", "scipy.linalg", "sympy"} == {"torch"}
