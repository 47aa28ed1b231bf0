"""Cross-validation, `igi curve`, `igi suggest` and `igi inspect --model`."""

import json
import re
from dataclasses import replace

import pytest

import igi
from igi.commands.loop import _outlook
from model.loop.curve import Point
from model.loop.suggestions import Candidate, most_useful_first
from model.recipes import Settings
from model.training import epochs
from model.training.fit import fit
from model.training.held_out import HeldOut
from pipeline.corpora.splits import DEV, TRAIN, fold_of, own_split
from pipeline.documents import Document
from pipeline.tables import by_id
from tests.commands.test_train import as_brat
from tests.running import TRAIN_LINEAR, run, write
from tests.toy import PARSER, annotated

NAMES = ("Ann", "Bo", "Tom", "Eve", "Ida", "Max", "Uma", "Leo", "Ben", "Kim", "Joe", "Sue")
STORY = "[{0}|P|By<1] [left|!{1}] home. [{0}|P|By<3] [died|!Die] there."


def stories():
    return [annotated(STORY.format(name, "Go"), name) for name in NAMES]


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    """One of its labels is wrong."""
    folder = tmp_path_factory.mktemp("loop")
    as_brat(folder / "labelled", [*stories(), annotated(STORY.format("Zoe", "Die"), "Zoe")])
    (folder / "log").write_text(run(folder, *TRAIN_LINEAR, "labelled", "--out", "model", "--set", "epochs=4"))
    return folder


def test_a_small_corpus_is_cross_validated_and_wholly_trained_on(project, tmp_path):
    output = (project / "log").read_text()
    assert "13 train documents" in output
    assert re.search(r"4-fold cross-validation(.|\n)*Trigger classification .* 26 \| \[\d+\.\d, \d+\.\d\]", output)
    assert re.search(r"epoch 1, across the folds: F1 entities [\d.]+ \[", output)
    igi.train(igi.read(project / "labelled"), epochs=4, recipe="standard", jobs=1).save(tmp_path / "same")
    assert (tmp_path / "same/model.json").read_bytes() == (project / "model/model.json").read_bytes()


def test_cross_validation_goes_on_from_its_finished_epochs(project):
    output = run(project, *TRAIN_LINEAR, "labelled", "--out", "longer", "--set", "epochs=5")
    assert re.findall(r"epoch (\d), across the folds", output) == ["5"]


def test_no_document_is_scored_by_a_model_that_saw_it_and_the_last_sees_all(monkeypatch):
    seen, judged, averaged_after, decoded = {}, [], epochs.PerceptronRun.averaged_after, HeldOut.decoded

    def training(run, count):
        decoder = averaged_after(run, count)
        seen[id(decoder.tables)] = {found.document.doc_id for found in run._training.documents}
        return decoder

    def judging(held_out):
        judged.extend(
            (seen[id(decoder.tables)], {found.document.doc_id for found in own}) for decoder, own in held_out.parts
        )
        return decoded(held_out)

    monkeypatch.setattr(epochs.PerceptronRun, "averaged_after", training)
    monkeypatch.setattr(HeldOut, "decoded", judging)
    model = fit(stories(), [], Settings(epochs=2), PARSER).model
    assert seen[id(model.decoder.tables)] == set(NAMES)
    assert len(judged) > 4
    assert all(not trained & scored and trained | scored == set(NAMES) for trained, scored in judged)


def test_a_fold_goes_by_the_text_and_only_small_corpora_have_folds():
    documents = [annotated(f"[Ann|P] has {number}.", str(number)) for number in range(100)]
    assert fold_of(replace(documents[0], doc_id="copy", text="Ann  has 0.\n")) == fold_of(documents[0])
    copies = [replace(documents[0], doc_id=str(number)) for number in range(20)]
    long = [replace(document, text=document.text + " And so on." * 60) for document in documents]
    corpora = (long[:99], long, documents, copies)
    assert [len(own_split(found, (TRAIN, DEV), 0.15, may_fold=True)[DEV]) for found in corpora] == [0, 15, 0, 3]


def test_the_curve_has_intervals_a_verdict_and_a_picture(project):
    output = run(project, "igi", "curve", "labelled", "--out", "curve.html")
    sizes = re.findall(r"\| +(\d+) +\| +[\d.]+ \[", output.split("F1 of triggers")[1].split("\n#")[0])
    assert list(map(int, sizes)) == sorted(set(map(int, sizes)))
    assert len(sizes) == 4
    assert re.search("more labels are|too few documents to tell", output)
    assert "<polyline" in (project / "curve.html").read_text()


@pytest.mark.parametrize(("found_before", "verdict"), [(4, "are likely"), (11, "too few"), (12, "unlikely")])
def test_the_outlook_follows_the_last_doubling(found_before, verdict):
    gold = by_id(stories())
    table = _outlook(Point(5, gold, by_id(stories()[:found_before])), Point(10, gold, gold), ["entity"])
    assert verdict in table.rows[0][-1]


def test_the_wrong_label_is_the_first_suspect(project):
    output = run(project, "igi", "inspect", "labelled", "--model", "model", "--count", 1)
    assert re.search(r"\| Zoe +\| 4:8 +\| another label \| 'left': Die +\| 'left': Go", output)


def test_suggest_passes_over_labelled_texts_near_duplicates_and_earlier_batches(project):
    strange = "Volcanic ash grounded flights across northern Europe while geologists studied tremors."
    texts = {"known": stories()[0].text, "dull": "Tom left home. Tom left home.", "a": strange, "b": f"{strange} Yes."}
    write(project, {f"pool/{name}.txt": text for name, text in texts.items()})
    command = ("igi", "suggest", "pool", "--model", "model")
    run(project, *command, "--count", 9, "--out", "next.jsonl", "--to", "prodigy")
    first, second = map(json.loads, (project / "next.jsonl").read_text().splitlines())
    assert (first["meta"]["doc_id"], second["meta"]["doc_id"], second["spans"][1]["label"]) == ("a", "dull", "Go")
    run(project, *command, "--count", 1, "--out", "batch")
    (project / "batch/a.ann").write_text("")  # someone is correcting it
    run(project, *command, "--count", 2, "--out", "batch")
    assert (project / "batch/dull.ann").exists()
    assert not (project / "batch/a.ann").read_text()


def test_a_lesson_is_worth_less_once_taught_and_a_long_text_costs_more():
    pool = [("x", {"x": 1}, 10), ("x again", {"x": 0.7}, 10), ("y", {"y": 0.9}, 10), ("long", {"z": 1}, 900)]
    ranked = most_useful_first([Candidate(Document(name, name), lessons, tokens) for name, lessons, tokens in pool])
    assert [found.document.doc_id for found in ranked] == ["x", "y", "x again", "long"]


def test_a_model_learns_from_what_another_has_labelled_and_is_judged_on_gold_alone(project, tmp_path):
    goings = [annotated(f"[{name}|P|By<1] [left|!Go] home.", name) for name in NAMES]
    as_brat(tmp_path / "annotated/train", goings[:4])
    as_brat(tmp_path / "annotated/dev", stories()[4:6])
    write(tmp_path, {f"texts/{story.doc_id}.txt": story.text for story in stories()[6:]})
    run(tmp_path, "igi", "convert", "annotated/train", "--format", "brat", "--out", "corpus/train/gold.jsonl")
    run(tmp_path, "igi", "convert", "annotated/dev", "--format", "brat", "--out", "corpus/dev.jsonl")
    run(tmp_path, "igi", "extract", "texts", "--model", project / "model", "--out", "corpus/train/model-labelled.jsonl")
    output = run(tmp_path, *TRAIN_LINEAR, "corpus", "--format", "jsonl", "--out", "student")
    assert "10 train, 2 dev" in output
    found = igi.load(tmp_path / "student")("Ada left home. Ada died there.")
    assert [event.type for event in found.events] == ["Go", "Die"]
