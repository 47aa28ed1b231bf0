"""The bundled model, through whole commands and the Python API."""

import re
import shlex

import pytest

import igi
from model.storage.saving import GENERAL_FOLDER
from tests.running import ROOT, csv_rows, json_output, refusal, run, write

NEWS = (
    "Rebels attacked a police station in Tarvin on Monday, killing three officers. Nobody was injured. "
    "Ford recalled 40,000 trucks in May. Police arrested Maria Lopez in Madrid. Police arrested Maria Lopez on Friday."
)


@pytest.fixture(scope="module")
def general():
    return igi.load()


@pytest.fixture
def folder(tmp_path):
    return write(tmp_path, {"news/a.txt": NEWS, "recall.toml": '[Recall]\nwords = ["recall"]\n'})


def fillers(event):
    return {argument.role: argument.text for argument in event.arguments}


def test_the_readmes_first_command_prints_what_it_shows(tmp_path):
    commands, table = re.search(
        r"```sh\n(echo .*?)```.*?\n(\|.*?)\n\n", (ROOT / "README.md").read_text(), re.DOTALL
    ).groups()
    run(tmp_path, "bash", "-ec", commands)
    header, _, *rows = ([cell.strip() for cell in line.split("|")[1:-1]] for line in table.splitlines())
    found = csv_rows(tmp_path / shlex.split(commands)[-1])
    assert [[row[name] for name in header] for row in found] == rows


def test_it_is_small():
    assert sum(path.stat().st_size for path in GENERAL_FOLDER.iterdir()) < 15e6


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (
            "A court sentenced Smith to five years.",
            {"Adjudicator": "A court", "Defendant": "Smith", "Sentence": "five years"},
        ),
        ("They fined Meta €1.2 billion.", {"Adjudicator": "They", "Entity": "Meta", "Money": "€1.2 billion"}),
        ("They paid the victims $5 million.", {"Giver": "They", "Recipient": "the victims", "Money": "$5 million"}),
        (
            "Police arrested two men in Leeds on Sunday after a woman was stabbed.",
            {"Target": "a woman", "Place": "Leeds"},
        ),
    ],
)
def test_a_clause_that_the_parser_misreads_keeps_its_roles(general, text, expected):
    assert fillers(general(text).events[-1]) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("He died in a bomb attack.", {"Instrument": "bomb"}),
        ("He died in a police raid.", {"Attacker": "police"}),
        ("He died in the Paris attacks.", {"Place": "Paris"}),
        ("She resigned as chairwoman.", {"Person": "She", "Position": "chairwoman"}),
    ],
)
def test_a_role_follows_from_its_word_and_its_form(general, text, expected):
    assert fillers(general(text).events[-1]) == expected


def test_who_did_what_to_whom_when_and_where(general):
    document = general(NEWS)
    attack, deaths, injuries, *_ = document.events
    assert [event.type for event in document.events] == ["Attack", "Die", "Injure", "Arrest-Jail", "Arrest-Jail"]
    assert fillers(attack) == {"Attacker": "Rebels", "Target": "a police station", "Place": "Tarvin", "Time": "Monday"}
    assert fillers(deaths) == {"Agent": "Rebels", "Victim": "three officers", "Place": "Tarvin", "Time": "Monday"}
    assert (deaths.attributes["polarity"], injuries.attributes["polarity"]) == ("Positive", "Negative")
    assert {("Maria Lopez", "Person"), ("Madrid", "Location")} <= {
        (found.text, found.type) for found in document.entities
    }
    arrest = document.merged_events[-1]
    assert {filler.role for filler in arrest.fillers} == {"Agent", "Person", "Place", "Time"}
    assert general("").events == general("Yes.").events == []


@pytest.mark.parametrize(
    ("text", "type"),
    [
        ("An explosion destroyed a factory.", "Attack"),
        ("The acquisition of Bolt surprised investors.", "Acquisition"),
        ("Google laid off 12,000 employees in January.", "Layoff"),
        ("A powerful earthquake struck northern Japan.", "Disaster"),
        ("The European Union imposed new sanctions on Russia.", "Sanction"),
        ("Spain extradited the banker.", "Extradite"),
    ],
)
def test_nouns_and_verbs_that_training_hardly_has(general, text, type):
    assert type in [event.type for event in general(text).events]


@pytest.mark.parametrize(
    ("text", "price"),
    [
        ("Google acquired Fitbit for $2.1 billion in 2021.", "$2.1 billion"),
        ("The family sold the farm to a neighbour for 300,000 euros.", "300,000 euros"),
        ("Acme's $3 billion acquisition of Borex closed on Monday.", "$3 billion"),
        ("She bought 20 euros for her son.", None),
    ],
)
def test_a_sum_of_money_is_the_price(general, text, price):
    assert fillers(general(text).events[0]).get("Price") == price


def test_own_types_and_all_predicates(folder):
    output = run(folder, "igi", "extract", "news", "--types", "recall.toml", "--out", "own.csv")
    assert re.search(r"recall\.01 \(.*\n.*recall\.02 \(remember", output)
    (row,) = csv_rows(folder / "own.csv")
    assert (row["event_type"], row["ARG0"], row["ARG1"], row["Time"]) == ("Recall", "Ford", "40,000 trucks", "May")
    write(folder, {"recall.toml": '[Recall]\nwords = ["recall"]\nroles = { ARG1 = "Product" }\n'})
    assert "0 of 1 shards" in run(folder, "igi", "extract", "news", "--types", "recall.toml", "--out", "own.csv")
    assert csv_rows(folder / "own.csv")[0]["Product"] == "40,000 trucks"
    run(folder, "igi", "extract", "news", "--types", "all", "--out", "all")
    assert "attack_x2E_01" in (folder / "all/annotation.conf").read_text()
    events = igi.load(types="all")(NEWS).events
    assert (events[0].type, set(fillers(events[0]))) == ("attack.01", {"ARG0", "ARG1", "Place", "Time"})


def test_explain_view_and_merge(folder, general):
    run(folder, "igi", "extract", "news", "--types", "recall.toml", "--out", "own.parquet")
    assert "The types make it Recall" in " ".join(run(folder, "igi", "explain", "own.parquet").split())
    run(folder, "igi", "view", "own.parquet")
    assert "40,000 trucks" in (folder / "own.html").read_text()
    output = run(folder, "igi", "explain", "news", "--trigger", "killing", "--argument", "three officers")
    assert "'officers' as ARG1 of 'killing': chosen" in output
    assert "Victim of Die" in output
    run(folder, "igi", "extract", "news", "--merge", "--out", "merged.csv")
    assert [row["mentions"] for row in csv_rows(folder / "merged.csv")] == ["1", "1", "1", "2"]
    document = general(NEWS)
    assert "Negative and Actual, from 'Nobody'" in general.explain(document, document.events[2]).note
    for decision in (*document.entities, *(argument for event in document.events for argument in event.arguments)):
        explanation = general.explain(document, decision)
        assert explanation.is_chosen or "A rule over the parse adds it" in explanation.note


def test_an_abbreviation_is_merged_under_its_long_form(general):
    (event,) = general("The European Central Bank (ECB) said little. The ECB hired Anna Berg.").merged_events
    assert [filler.name for filler in event.fillers] == ["European Central Bank", "Anna Berg"]


def test_its_output_is_a_corpus_to_score_on_and_to_train_on(folder):
    write(folder, {f"news/{name}.txt": NEWS.replace("Tarvin", name) for name in ("Lyon", "Kabul", "Lima", "Oslo")})
    run(folder, "igi", "extract", "news", "--out", "draft")
    scores = json_output(folder, "igi", "evaluate", "draft", "--score-anyway")["paper"]
    assert scores["argument_classification"]["f1"] == 100
    own = igi.train(igi.read(folder / "draft"), jobs=1)(NEWS.replace("Tarvin", "Quito"))
    assert fillers(own.events[0])["Place"] == "Quito"


def test_refusals(folder, model):
    command = ("igi", "extract", "news", "--out", "o.csv")
    assert "--types is for the general model" in refusal(folder, *command, "--model", model, "--types", "all")
    assert "missing.toml" in refusal(folder, *command, "--types", "missing.toml")
    with pytest.raises(igi.IgiError, match="cannot be given spans"):
        igi.load()(igi.with_spans("Ann left.", entities=[(0, 3, "Person")]), given="entities")
