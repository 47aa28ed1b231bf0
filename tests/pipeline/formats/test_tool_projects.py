"""What people change in an annotation tool's project, and what a tool cannot hold."""

import json
from xml.etree import ElementTree

import pytest

from pipeline.errors import IgiError
from pipeline.export.losses import OVERLAPS, count_losses
from pipeline.formats import read_corpus
from tests.pipeline.export.test_round_trips import content, written
from tests.pipeline.formats.test_annotation_tools import read, region, rows
from tests.pipeline.formats.test_reviewed_predictions import export, records
from tests.toy import annotated

TEXT = "Acme recalled the toys."


def task(data, *results):
    return {"data": data, "annotations": [{"result": list(results)}]}


@pytest.mark.parametrize("is_of_an_earlier_release", [False, True])
@pytest.mark.parametrize("format", ["doccano", "labelstudio", "prodigy"])
def test_a_type_added_in_the_tool_is_an_event_if_it_has_arguments(tmp_path, format, is_of_an_earlier_release):
    document = annotated("[Ann|P|By<1] [left|!Go] [Acme|O|Member<0|Maker<3], which [recalled|!Recall] [toys|Toy].")
    path = written([document], tmp_path / "out.json", format)
    file = path.read_text().replace(r", \"Recall\"", "").replace(r", \"Toy\"", "")
    path.write_text(
        file.replace("igi_mentions", "x").replace("igi_relations", "y") if is_of_an_earlier_release else file
    )
    corpus = read_corpus([path], format)
    assert content(corpus.documents[0]) == content(document)
    assert [note.split(", ")[0][-8:] for note in corpus.notes] == ["(Recall)", "st (Toy)"]


def test_label_studios_text_is_the_field_that_the_spans_lie_in(tmp_path):
    data = {"text": "A summary that is longer than the report", "title": "Acme", "body": TEXT}
    acme, toys = region("a", 0, 4, "O", "Acme"), region("t", 18, 22, "X", "toys")
    tasks = [task(data, acme, toys), task(data, acme), task(data)]
    corpus = read(tmp_path, "labelstudio", [each | {"id": number} for number, each in enumerate(tasks)])
    assert [document.text for document in corpus.documents] == [TEXT] * 3
    assert rows(corpus) == [[("O", "Acme"), ("X", "toys")], [("O", "Acme")], []]


def of_type(kind, **value):
    return {"id": "a", "to_name": "page", "type": kind, "value": {"start": 0, "end": 4} | value}


@pytest.mark.parametrize(
    ("record", "cause"),
    [
        (task({"text": "/data/upload/4/report.txt"}, of_type("labels", labels=["O"])), "address"),
        (task({"url": "s3://b/report.txt", "title": "A report"}, region("a", 0, 4, "O", "Acme")), "address"),
        (task({"text": "https://example.org/report.txt"}), "address"),
        (task({"html": TEXT}, of_type("hypertextlabels", startOffset=0)), "HyperText"),
        (task({"text": TEXT}, of_type("taxonomy", taxonomy=[["O"]])), "type taxonomy"),
        (task({"a": TEXT, "b": TEXT}, of_type("labels"), region("b", 0, 4, "O", "Acme")), "several texts"),
        (task({"text": TEXT}, region("a", 0, 4, 3, "Acme")), "label 3"),
    ],
)
def test_label_studio_tasks_that_cannot_be_read_are_refused_with_the_cause(tmp_path, record, cause):
    with pytest.raises(IgiError, match=cause):
        read(tmp_path, "labelstudio", [record])


def test_doccanos_numbered_labels_are_refused(tmp_path):
    with pytest.raises(IgiError, match="line 1: the label 3 is no name"):
        read(tmp_path, "doccano", [{"text": TEXT, "annotations": [{"label": 3, "start_offset": 0, "end_offset": 4}]}])


def test_a_control_character_in_a_label_is_spelled_alike_in_tasks_and_configuration(tmp_path):
    document = annotated("[Ann|P\x01|By\x1f<1] [left|!Go\x0b].")
    document.annotations[1].attributes = {"s\x02": "n\x00"}
    path = written([document], tmp_path / "out.json", "labelstudio")
    offered = {tag.get("value") for tag in ElementTree.parse(tmp_path / "out.config.xml").iter()} - {None, "$text"}
    results = [result.get("value", result) for result in json.loads(path.read_text())[0]["annotations"][0]["result"]]
    assert {name for result in results for name in result.get("labels") or result["choices"]} == offered
    assert content(read_corpus([path], "labelstudio").documents[0]) == content(document)


def test_prodigy_gets_no_overlapping_spans_and_the_loss_is_counted(tmp_path, caplog):
    document = annotated("The [[Paris|G|Target<1] attack|!Attack] hit [[New|A] York|G] and [[Rome|G|Place<1] port|L].")
    (record,) = records(export(tmp_path / "out.jsonl", "prodigy", [document]))
    assert [span["text"] for span in record["spans"]] == ["Paris attack", "New York", "Rome"]
    assert [relation["label"] for relation in record["relations"]] == ["Place"]
    assert count_losses([document], "prodigy") == {OVERLAPS: 4}
    assert "left out: 4" in caplog.text
