"""Schemes that do not fit one flat level, from the user's files to a model and back."""

import json
from dataclasses import replace

import pytest

import igi
from pipeline.tables import read_documents, table_metadata
from tests.commands.test_train import as_brat
from tests.running import EXPERIMENT, csv_rows, json_output, refusal, run, write
from tests.toy import annotated

TRIALS = [
    ("Velsin", "kinase", "binds", "Bind"), ("Torin", "receptor", "blocks", "Block"),
    ("Axolin", "ligand", "binds", "Bind"), ("Brevin", "enzyme", "blocks", "Block"),
]  # fmt: skip


def shared_task(folder, with_answers=True, ending="."):
    """Proteins are given in `.a1`, under ids with gaps. Sites and events are the answers."""
    for number in range(12):
        (first, _, verb, event), (_, second, *_) = TRIALS[number % 4], TRIALS[number // 4]
        text = f"{first} {verb} the pro{second} at its loop{ending}"
        at = {
            word: f"{text.index(word)} {text.index(word) + len(word)}\t{word}" for word in (first, second, verb, "loop")
        }
        files = {".txt": text, ".a1": f"T7\tProtein {at[first]}\nT3\tProtein {at[second]}\n"}
        if with_answers:
            files[".a2"] = f"T8\t{event} {at[verb]}\nT9\tSite {at['loop']}\nE1\t{event}:T8 Cause:T7 Theme:T3 Site:T9\n"
        write(folder, {f"d{number}{suffix}": content for suffix, content in files.items()})


def whole(document):
    """Every mention, and every event with all its arguments."""
    events = [
        (event.type, event.trigger, sorted((found.role, found.start, found.end) for found in event.arguments))
        for event in document.events
    ]
    relations = [(found.type, found.arg1.start, found.arg2.start) for found in document.relations]
    return sorted(
        map(repr, [*events, *relations, *((found.type, found.start, found.end) for found in document.entities)])
    )


@pytest.fixture(scope="module")
def task(tmp_path_factory):
    folder = tmp_path_factory.mktemp("task")
    shared_task(folder / "training", ending=" too.")
    shared_task(folder / "gold")
    shared_task(folder / "input", with_answers=False)
    output = run(folder, "igi", "train", "training", "--given", "entities", "--out", "model", "--set", "patience=12")
    assert "The model was given the entities" in output
    return folder


def test_a_shared_tasks_input_gives_its_answer_files(task):
    run(task, "igi", "extract", "input", "--model", "model", "--out", "answers", "--to", "a2")
    for path in (task / "input").glob("*.a1"):
        assert sorted((task / "answers" / path.name).read_text().splitlines()) == sorted(path.read_text().splitlines())
        assert "Protein" not in (task / "answers" / path.name).with_suffix(".a2").read_text()
    assert list(map(whole, igi.read(task / "answers"))) == list(map(whole, igi.read(task / "gold")))


def test_the_answers_of_annotated_input_are_not_given_and_every_table_says_what_was(task):
    run(task, "igi", "extract", "gold", "--model", "model", "--out", "o.parquet")
    mentions = read_documents(task / "o.parquet")[0].of_kind("entity")
    assert [(row.id, row.label, row.score is None) for row in mentions] == [
        ("T7", "Protein", True), ("T3", "Protein", True), ("T9", "Site", False),
    ]  # fmt: skip
    assert table_metadata(task / "o.parquet")["given"] == "entities"
    run(task, "igi", "convert", "gold", "--format", "brat", "--out", "gold.parquet")
    assert "was given the entities" in run(task, "igi", "score", "gold.parquet", "o.parquet")
    scores = json_output(task, "igi", "evaluate", "gold", "--model", "model")
    assert (scores["given"], scores["paper"]["whole_event"]["f1"]) == (["entities"], 100)
    asked = ("igi", "explain", "o.parquet", "--doc", "d0")
    assert "as Theme of 'binds': chosen" in run(task, *asked, "--trigger", "binds", "--argument", "kinase")
    assert "It was given" in run(task, *asked, "--entity", "kinase")


def test_other_given_spans_are_not_answered_from_the_cache(task, tmp_path):
    write(tmp_path / "in", {"a.txt": "Velsin binds Torin.", "a.a1": "T1\tProtein 0 6\tVelsin\n"})
    command = ("igi", "extract", "in", "--model", task / "model", "--out", "o.csv")
    run(tmp_path, *command)
    write(tmp_path / "in", {"a.a1": "T1\tProtein 0 6\tVelsin\nT2\tProtein 13 18\tTorin\nT3\tCell 0 3\tVel\n"})
    assert "does not know the types Cell" in run(tmp_path, *command)
    (row,) = csv_rows(tmp_path / "o.csv")
    assert "Torin" in row["Theme"] + row["Cause"]


def test_what_must_be_given_is_asked_for(task, tmp_path, model):
    write(tmp_path, {"plain/a.txt": "Velsin binds Torin."})
    command = ("igi", "extract", "--model", task / "model", "--out", "o.csv")
    assert "no brat files" in refusal(tmp_path, *command, "plain")
    assert "must be given now too" in refusal(tmp_path, *command, task / "gold", "--given", "triggers")
    assert "unknown kind of span to give" in refusal(tmp_path, *command, task / "gold", "--given", "proteins")
    assert "add --given entities" in run(tmp_path, "igi", "extract", task / "input", "--model", model, "--out", "o.csv")
    with pytest.raises(igi.IgiError, match="no spans to give"):
        igi.load(task / "model")("Velsin binds Torin.")


def test_any_model_takes_spans_from_another_tagger(model):
    loaded, text = igi.load(model), "Rebels attacked Tarvin on Monday. Nobody knows why."
    spans = [(0, 5, "PER", "mine"), (16, 22, "GPE"), (16, 22, "Unheard-of"), (26, 40, "PER", "T40")]
    found = loaded(igi.with_spans(text, entities=spans), given="entities")
    assert {(each.start, each.end, each.type, each.id) for each in found.entities} == {
        spans[0], (*spans[1], "T41"), (*spans[2], "T42"), spans[3],
    }  # fmt: skip
    (event,) = found.events
    assert ("Attacker", "Rebel", "mine") in {(each.role, each.text, each.filler_id) for each in event.arguments}
    assert loaded.explain(found, event.arguments[0]).is_chosen
    with pytest.raises(igi.IgiError, match="within the text"):
        igi.with_spans(text, entities=[(0, 500, "PER")])


def test_an_experiment_with_given_triggers_says_so_and_does_not_see_their_attributes(tmp_path):
    run(tmp_path, *EXPERIMENT, "--systems", "igi", "--given", "triggers", "--set", "epochs=2 attributes=false")
    results = tmp_path / "results" / "sample"
    scores = json.loads((results / "metrics.json").read_text())["systems"]["igi"]["test"]
    assert scores["trigger_classification"]["f1"] == 100 > scores["argument_classification"]["f1"] > 30
    assert not [name for name in scores if name.startswith("attribute")]
    assert "Given from the gold: triggers" in (results / "tables.md").read_text()
    assert ": chosen" in run(results, "igi", "explain", ".", "--doc", "SAMPLE_ENG_39")


@pytest.mark.parametrize(
    "markup",
    [
        "The parcel weighed [40 [g|Unit]|Mass].",
        "Children with [[eczema|Name|Named<1]|!Condition] may join.",
        "[Torin|Drug] has an anti-[cancer|Disease] effect on [IL-2|Gene]/[IL-4|Gene].",
        "[Rate|Sign]:[72|Value|Has<0] and [Sat|Sign]:[96.5|Value|Has<2] at noon.",
        "The storm [wrecked|!Damage] approx. [200 boats|Thing|Object<0].",
        "[Ann|P|Seller<1] [sold|!Sale+Sale] [a mill|Thing|Item<1] and [Bo|P|Seller<2] [a farm|Thing|Item<2].",
        "[Ann|P|Agent<1|Victim<1] [washed|!Wash] in [[Rome|City+Team] harbour|Place].",
        "[Zorin|P|Cause<1|Cause<2] [stops|!Stop+Stop] [[growth|!Grow|Theme<1]|!Grow|Theme<2] "
        "of [cells|C|Theme<3] and [roots|C|Theme<4].",
        "They [felt|!Feel] [a dull and steady pain in the lower left side of the back at night|Effect|What<0].",
    ],
)  # fmt: skip
def test_a_model_trained_on_copies_gives_back_the_annotation(tmp_path, markup):
    as_brat(tmp_path, [annotated(markup, f"copy{number}") for number in range(8)])
    corpus = igi.read(tmp_path)
    model = igi.train(corpus, jobs=1)
    found = model(corpus[0].text)
    assert whole(found) == whole(corpus[0])
    arguments = [argument for event in found.events for argument in event.arguments]
    for decision in (*found.events, *found.entities, *found.relations, *arguments):
        explanation = model.explain(found, decision)
        assert explanation.is_chosen
        assert explanation.margin == pytest.approx(sum(explanation.groups.values()), abs=0.01)
        assert explanation.margin > 0


def test_spans_and_relations_become_events(tmp_path):
    document = annotated(
        "[Take|Verb] [Zolvex|Drug|Strength<2] [20 mg|Dose] [daily|Often|When<1] with [food|Food|With<1]."
    )
    as_brat(tmp_path / "data", [replace(document, doc_id=f"d{number}") for number in range(8)])
    changes = ("--set", "triggers=Drug drop=Verb,With")
    run(tmp_path, "igi", "convert", "data", "--format", "brat", "--out", "gold.csv", *changes)
    run(tmp_path, "igi", "train", "data", "--out", "model", *changes)
    run(tmp_path, "igi", "extract", "data", "--model", "model", "--out", "found.csv", "--given", "triggers")
    for row in (csv_rows(tmp_path / "gold.csv")[0], csv_rows(tmp_path / "found.csv")[0]):
        assert (row["event_type"], row["Strength"], row["When"], "With" in row) == ("Drug", "20 mg", "daily", False)
    scores = igi.load(tmp_path / "model").evaluate(igi.read(tmp_path / "data"), score_anyway=True)
    assert (set(scores.f1), scores.gold["entity"]) == ({100}, 24)
    assert "Did you mean 'Drug'" in refusal(tmp_path, "igi", "train", "data", "--set", "triggers=Drugs")
