import json
from dataclasses import replace

import pytest

import igi
from pipeline.corpora.catalogue import SAMPLE_FOLDER
from pipeline.export import CONVERSION, Export
from pipeline.formats import read_corpus
from pipeline.schema import Schema
from tests.running import TRAIN_LINEAR, csv_rows, run, write
from tests.toy import annotated


def as_brat(folder, documents):
    Export(folder, CONVERSION).write(documents, Schema.of(documents))


@pytest.mark.parametrize("kinds", [("trigger",), ("entity", "relation")])
def test_twenty_documents_from_two_sources_with_only_some_layers(tmp_path, kinds):
    stories = read_corpus([SAMPLE_FOLDER], "ace").documents[:20]
    documents = [
        replace(found, annotations=[row for row in found.annotations if row.kind in kinds]) for found in stories
    ]
    as_brat(tmp_path / "one", documents[:12])
    as_brat(tmp_path / "two", documents[12:])
    write(tmp_path, {"two/unread.txt": "Rebels attacked the town."})
    output = run(tmp_path, *TRAIN_LINEAR, "one", "two", "--format", "brat", "--out", "model", "--set", "epochs=3")
    assert "No annotation file, so left out: unread.txt" in output
    assert "20 train documents" in output
    assert "Dev scores" in output
    found = igi.load(tmp_path / "model").extract([story.text for story in stories]).to_pandas()
    assert set(found.kind) == set(kinds)
    output = run(tmp_path, "igi", "extract", "one", "--model", "model", "--out", "o.csv")
    assert ("The model has no event types" in output) == ("trigger" not in kinds)
    assert {row.get("kind", "trigger") for row in csv_rows(tmp_path / "o.csv")} == set(kinds)
    # The model's folder has the name of one of igi's packages.
    run(tmp_path, "python", "-c", "import igi; igi.load('model')")


def test_over_a_hundred_event_types_and_entity_types(tmp_path):
    names = [f"{first}{second}" for first in "bcdfghjklmn" for second in ("al", "eb", "ic", "od", "uf") * 2]
    names = [f"{name}{'xz'[number % 10 // 5]}" for number, name in enumerate(names)]
    stories = [f"The [{name}er|{name}|Agent<1] [{name}ed|!Do_{name}] it." for name in names]
    as_brat(tmp_path / "data", [annotated(story, f"{copy}{at}") for copy in "ab" for at, story in enumerate(stories)])
    lists = {"train": "\n".join(f"a{at}" for at in range(len(names))), "dev": "b0\nb1\nb2"}
    write(tmp_path / "lists", lists)
    run(tmp_path, *TRAIN_LINEAR, "data", "--splits", "lists", "--out", "model", "--set", "epochs=8 patience=8")
    assert len(json.loads((tmp_path / "model/model.json").read_text())["labels"]["nodes"]) == 1 + 2 * 110
    found = igi.load(tmp_path / "model").extract(f"The {name}er {name}ed it." for name in names)
    right = [[event.type for event in document.events] == [f"Do_{name}"] for document, name in zip(found, names)]
    assert sum(right) > 90
