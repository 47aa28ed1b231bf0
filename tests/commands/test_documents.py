"""Events that span a document: arguments in other sentences, several mentions, and one row for each."""

import json
import random

import luigi
import numpy as np
import pytest

import igi
import workflows
from model.annotate import decoded
from model.bundled import open_model
from model.inference import decode_document
from model.recipes import Settings
from model.steps.links.linker import Linker
from model.steps.step import TrainingData
from model.training.fit import fit, prepare
from pipeline.evaluation.scoring import OVERLAP_METRICS
from pipeline.tables import read_documents
from tests.commands.test_train import as_brat
from tests.running import TRAIN_LINEAR, csv_rows, json_output, refusal, run
from tests.toy import PARSER, annotated

FIRMS = ["Acme", "Borex", "Cintel", "Dovar", "Elkon", "Fenwick", "Gorlan", "Hextra"]
LOOT = ["passwords", "emails", "invoices", "photos", "contracts"]


def story(firm, loot, other, doc_id):
    """The victim is marked only for the next sentence. Two mentions are one theft, and a third is not."""
    document = annotated(
        f"[{firm}|Firm|Victim<1] is a bank in Oslo. Hackers [stole|!Theft] data on Monday. "
        f"The [theft|!Theft] took [{loot}|Data|Loot<2]. {other} is a shop. Any [theft|!Theft] would be costly.",
        doc_id,
    )
    for row in document.of_kind("trigger")[:2]:
        row.cluster = "first"
    return document


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder, choose = tmp_path_factory.mktemp("thefts"), random.Random(0).choice
    as_brat(folder / "gold", [story(choose(FIRMS), choose(LOOT), choose(FIRMS), f"d{at}") for at in range(30)])
    as_brat(folder / "new", [story("Zentex", "emails", "Quorn", "new")])
    run(folder, *TRAIN_LINEAR, "gold", "--out", "model", "--set", "epochs=4")
    return folder


def extract(folder, out, *options):
    run(folder, "igi", "extract", "new", "--model", "model", "--out", out, *options)
    return folder / out


def test_one_row_for_each_real_event_has_the_arguments_of_all_its_mentions(folder):
    rows = csv_rows(extract(folder, "merged.csv", "--merge"))
    assert [(row["trigger"], row["mentions"], row["Victim"], row["Loot"]) for row in rows] == [
        ("stole", "2", "Zentex", "emails"), ("theft", "1", "", ""),
    ]  # fmt: skip
    assert rows[0]["sources"] == "trigger 34:39; trigger 60:65; Victim 0:6; Loot 71:77"
    assert len(csv_rows(extract(folder, "mentions.csv"))) == 3
    record = json.loads(extract(folder, "merged.jsonl", "--merge").read_text())
    assert [(len(event["mentions"]), len(event["fillers"])) for event in record["merged_events"]] == [(2, 2), (1, 0)]
    document = igi.load(folder / "model")(record["text"])
    assert list(document.events_to_pandas(merge=True).Victim) == ["Zentex", ""]
    assert document.merged_events[0].fillers[0].sources == [igi.Span(0, 6, "Zentex")]
    assert "--merge is for" in refusal(folder, "igi", "extract", "new", "--model", "model", "--out", "o.tbf", "--merge")


def test_luigi_the_command_and_python_train_one_model_with_given_spans_and_links(tmp_path):
    choose, documents = random.Random(1).choice, []
    for number in range(24):
        documents.append(document := story(choose(FIRMS), choose(LOOT), f"Shop{number}", f"d{number}"))
        document.part = "dev" if number % 6 == 0 else "train"
    as_brat(tmp_path / "gold", documents)
    run(tmp_path, *TRAIN_LINEAR, "gold", "--given", "entities", "--set", "epochs=2", "--out", "command")
    python = {"epochs": 2, "recipe": "standard", "jobs": 1}
    igi.train(igi.read(tmp_path / "gold"), given="entities", **python).save(tmp_path / "python")
    options = {
        "recipe": "standard",
        "given": "entities",
        "set": "epochs=2",
        "workdir": str(tmp_path / "own"),
        "jobs": 1,
    }
    task = workflows.Train(source=str(tmp_path / "gold"), out=str(tmp_path / "luigi"), **options)
    assert luigi.build([task], local_scheduler=True)
    description = json.loads((tmp_path / "command/model.json").read_text())
    assert description["steps"]["linker"]["rules"][1] == []  # no given type is marked only where it fills a role
    for way in ("luigi", "python"):  # the description has the checksums of the other files
        assert json.loads((tmp_path / way / "model.json").read_text()) == description


def test_in_cross_validation_the_linker_and_the_clusters_learn_from_every_fold():
    documents = [story(firm, loot, "Quorn", f"{firm} {loot}") for firm in FIRMS for loot in LOOT[:2]]
    model = fit(documents, [], Settings(epochs=2), PARSER).model
    data = TrainingData(model.decoder.settings, model.decoder.labels, prepare(documents, PARSER), [])
    for step in (step for step in model.steps if step.NAME in ("linker", "event_coreference")):
        np.testing.assert_equal(step.save()[1], type(step).fit(data).save()[1])
    assert {"linker", "event_coreference"} <= {step.NAME for step in model.steps}


def test_clusters_are_written_and_scored_and_links_have_their_own_line(folder):
    assert "@Coreference\tC1\tE2,E3\n#EndOfDocument" in extract(folder, "o.tbf").read_text()
    scores = json_output(folder, "igi", "evaluate", "new", "--model", "model")["paper"]
    assert (scores["argument_across"]["gold"], scores["argument_across"]["f1"]) == (1, 100)
    assert [scores[f"event_coreference{name}"]["f1"] for name in ("", "_muc", "_b_cubed", "_ceaf_e")] == [100] * 4
    assert set(igi.load(folder / "model").evaluate(igi.read(folder / "new")).index) == {*scores, *OVERLAP_METRICS}


def test_a_link_is_explained_whether_it_was_made_or_not(folder):
    table = extract(folder, "o.parquet")
    asked = ("igi", "explain", table, "--trigger", "stole", "--argument")
    made = run(folder, *asked, "Zentex", "--top", 0)
    assert "'Zentex' as Victim of 'stole': chosen" in made
    assert "side is 'before', sentences apart: 1" in made
    assert "'Quorn' as Victim of 'stole': not chosen" in run(folder, *asked, "Quorn", "--role", "Victim")
    model = igi.load(folder / "model")
    document = model(read_documents(table)[0].text)
    explanation = model.explain(document, document.events[0].arguments[0])
    assert 0 < explanation.margin == pytest.approx(sum(explanation.groups.values()))
    assert model.explain(document, document.entities[0]).is_chosen


@pytest.mark.parametrize("threshold", [0.001, 0.05, 0.5, 0.9])
def test_skipping_the_hopeless_roles_loses_no_link(folder, threshold):
    extractor = open_model(folder / "model")
    (linker,) = (step for step in extractor.model.steps if isinstance(step, Linker))
    linker.thresholds = dict.fromkeys(linker.thresholds, threshold)
    prepared = extractor.prepare(story("Zentex", "emails", "Quorn", "new"))
    decoder = extractor.model.decoder
    document = decoded(prepared, decoder.labels, decode_document(decoder, prepared.input()))
    fillers, encoder_scores = linker.inputs(document)

    def links(**options):
        choices = linker.choices(fillers, encoder_scores, range(len(fillers.nodes)), **options)
        return [(each.candidates.parent, each.role, each.chosen) for each in choices if each.chosen is not None]

    assert links(skip_hopeless=True) == links() != []


def test_without_clusters_or_distant_arcs_to_learn_from_nothing_is_merged_or_linked(tmp_path):
    markup = "[Acme|Firm|Victim<1] was [robbed|!Theft]. [Acme|Firm|Victim<3] was [robbed|!Theft]."
    as_brat(tmp_path, [annotated(markup, f"d{at}") for at in range(8)])
    corpus = igi.read(tmp_path)
    found = igi.train(corpus, recipe="standard", jobs=1)(corpus[0].text)
    assert [(event.cluster, len(event.arguments)) for event in found.events] == [
        (event.id, 1) for event in found.events
    ]
    assert len(found.merged_events) == 2


def test_relations_across_sentences_and_entity_clusters_are_learned(tmp_path):
    documents = []
    for number, firm in enumerate(FIRMS * 3):
        markup = f"[{firm}|Org] grew. Then [it|Org] beat [Yarrow|Org]. [The winner|Org] is in [Oslo|City|Seat<0]."
        documents.append(document := annotated(markup, f"d{number}"))
        for row in document.of_kind("entity"):
            row.cluster = "one" if row.text in (firm, "it", "The winner") else None
    as_brat(tmp_path / "data", documents)
    igi.train(igi.read(tmp_path / "data"), recipe="standard", jobs=1).save(tmp_path / "model")
    found = igi.load(tmp_path / "model")("Zentex grew. Then it beat Yarrow. The winner is in Oslo.")
    assert [(each.type, each.arg1.text, each.arg2.text) for each in found.relations] == [("Seat", "Zentex", "Oslo")]
    assert [each.text for each in found.entities if each.cluster == "T1"] == ["Zentex", "it", "The winner"]
    assert found.entities[1].antecedent == "Zentex"
