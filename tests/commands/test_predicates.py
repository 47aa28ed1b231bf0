"""The predicates model and users' types files, through whole commands and the Python API."""

import re

import pytest

import igi
from tests.running import csv_rows, run, write

NEWS = (
    "Rebels attacked a police station in Tarvin on Monday, killing three officers. Ford recalled 40,000 trucks in May."
)
TYPES = """
[Sale]
senses = ["acquire.01", "sell.01", "buy.01"]
roles = { price = "Price" }

[Raid]
senses = ["attack.01", "raid.01"]
roles = { ARG0 = "Attacker", modifier = "Attacker" }
fillers = { Instrument = ["bomb"] }

[Death]
senses = ["kill.01"]
roles = { ARG0 = "Killer", ARG1 = "Victim" }

[Exit]
senses = ["resign.01"]
roles = { ARG0 = "Person", as = "Position" }
"""


@pytest.fixture(scope="module")
def own(tmp_path_factory):
    return igi.load(types=write(tmp_path_factory.mktemp("types"), {"own.toml": TYPES}) / "own.toml")


@pytest.fixture
def folder(tmp_path):
    return write(tmp_path, {"news/a.txt": NEWS, "recall.toml": '[Recall]\nwords = ["recall"]\n', "own.toml": TYPES})


def fillers(event):
    return {argument.role: argument.text for argument in event.arguments}


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("He died in a bomb attack.", {"Instrument": "bomb"}),
        ("He died in a police raid.", {"Attacker": "police"}),
        ("She resigned as chairwoman.", {"Person": "She", "Position": "chairwoman"}),
    ],
)
def test_a_role_follows_from_its_word_and_its_form(own, text, expected):
    assert fillers(own(text).events[-1]) == expected


@pytest.mark.parametrize(
    ("text", "role", "expected"),
    [
        ("Google acquired Fitbit for $2.1 billion in 2021.", "Price", "$2.1 billion"),
        ("The family sold the farm to a neighbour for 300,000 euros.", "Price", "300,000 euros"),
        ("Acme's $3 billion acquisition of Borex closed on Monday.", "Price", "$3 billion"),
        ("She bought 20 euros for her son.", "Price", None),
        ("At least 12 miners were killed on Monday.", "Victim", "At least 12 miners"),
        ("Up to 40 people were killed.", "Victim", "Up to 40 people"),
    ],
)
def test_sums_of_money_and_counts_are_whole(own, text, role, expected):
    assert fillers(own(text).events[0]).get(role) == expected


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
    events = igi.load("predicates")(NEWS).events
    assert (events[0].type, set(fillers(events[0]))) == ("attack.01", {"ARG0", "ARG1", "Place", "Time"})


def test_explain_and_view(folder, own):
    run(folder, "igi", "extract", "news", "--types", "recall.toml", "--out", "own.parquet")
    assert "The types make it Recall" in " ".join(run(folder, "igi", "explain", "own.parquet").split())
    run(folder, "igi", "view", "own.parquet")
    assert "40,000 trucks" in (folder / "own.html").read_text()
    question = ("--trigger", "killing", "--argument", "three officers")
    output = run(folder, "igi", "explain", "news", "--types", "own.toml", *question)
    assert "'officers' as ARG1 of 'killing': chosen" in output
    assert "Victim of Death" in output
    document = own(f"{NEWS} Nobody was killed.")
    assert "Negative and Actual, from 'Nobody'" in own.explain(document, document.events[-1]).note
    for decision in (*document.entities, *(argument for event in document.events for argument in event.arguments)):
        explanation = own.explain(document, decision)
        assert explanation.is_chosen or "A rule over the parse adds it" in explanation.note


def test_an_abbreviation_is_merged_under_its_long_form(own):
    (event,) = own("The European Central Bank (ECB) said little. The ECB bought bonds.").merged_events
    assert event.fillers[0].name == "European Central Bank"


def test_it_takes_no_given_spans(own):
    with pytest.raises(igi.IgiError, match="cannot be given spans"):
        own(igi.with_spans("Ann left.", entities=[(0, 3, "Person")]), given="entities")
