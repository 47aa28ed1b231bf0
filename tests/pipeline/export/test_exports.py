import csv
import json
from dataclasses import replace

import pytest

from pipeline.errors import IgiError
from pipeline.export import EXTRACTION, Export
from pipeline.filtering import Filter
from pipeline.formats import read_corpus
from pipeline.report.table import Table
from pipeline.schema import Schema
from tests.toy import annotated

SCHEMA = Schema(["PER", "X"], {"Attack": ["Agent", "Target"]}, [], {"realis": ["Other"]})


@pytest.fixture
def event():
    document = annotated("[They|PER|Agent<1] [hit|!Attack] [=SUM(A1)|X|Target<1] and [Al|PER|Target<1].", "=doc")
    they, trigger, *_ = document.annotations
    they.antecedent, trigger.attributes, trigger.sentence_start, trigger.sentence_end = (
        "rebels",
        {"realis": "Other"},
        0,
        25,
    )
    for row, confidence in zip(document.annotations, (0.9, 0.8, 0.9, 0.3, 0.9, 0.4, 0.9), strict=True):
        row.confidence = confidence
    return document


def test_the_analysts_csv_has_a_row_for_each_event_and_runs_no_formula(tmp_path, event):
    Export(tmp_path / "events.csv", EXTRACTION).write([event], SCHEMA)
    assert list(csv.DictReader((tmp_path / "events.csv").read_text("utf-8-sig").splitlines())) == [
        {
            "doc_id": "'=doc", "event_id": "N1", "event_type": "Attack", "trigger": "hit", "start": "5", "end": "8",
            "confidence": "0.8", "realis": "Other", "Agent": "They (rebels)", "Target": "'=SUM(A1); Al",
            "sentence": "They hit =SUM(A1) and Al.",
        }
    ]  # fmt: skip


def test_json_lines_and_tbf(tmp_path, event):
    for name in ("a.jsonl", "a.tbf"):
        Export(tmp_path / name, EXTRACTION).write([event], SCHEMA)
    (found,) = json.loads((tmp_path / "a.jsonl").read_text())["events"]
    assert [(argument["role"], argument["text"]) for argument in found["arguments"]] == [
        ("Agent", "They"), ("Target", "=SUM(A1)"), ("Target", "Al"),
    ]  # fmt: skip
    assert (tmp_path / "a.tbf").read_text().splitlines() == [
        "#BeginOfDocument =doc", "igi\t=doc\tN1\t5,8\thit\tAttack\tOther\t0.8", "#EndOfDocument",
    ]  # fmt: skip


def test_filters_drop_an_arc_with_either_of_its_ends(event):
    def kept(confidence, *where):
        found = Filter.parse(confidence, where, Schema(attributes={"realis": ["Actual", "Other"]}))(event)
        return [row.text for row in found.annotations if row.kind != "entity"]

    assert kept(0.5) == ["hit", "They"]
    assert kept(0, "realis=actual") == []
    assert kept(0, "realis!=Actual") == ["hit", "They", "=SUM(A1)", "Al"]
    with pytest.raises(IgiError, match="Did you mean 'Actual'"):
        kept(0, "realis=Actaul")


def test_a_doc_id_cannot_leave_the_folder(tmp_path, event):
    names = ["../escaped", str(tmp_path / "escaped"), "..", "a\\b"]
    Export(tmp_path / "out", EXTRACTION).write([replace(event, doc_id=name) for name in names], SCHEMA)
    assert [path.name for path in tmp_path.iterdir()] == ["out"]
    assert len(read_corpus([tmp_path / "out"], "brat").documents) == len(names)


def test_labels_stay_text_in_latex_markdown_and_csv():
    table = Table("T", ["a_b"], [[r"\input{x} 5% <b>|"], ["=1+1"]])
    assert r"\textbackslash{}input\{x\} 5\% \textless{}b\textgreater{}\textbar{} \\" in table.latex()
    assert r"\\input{x} 5% \<b\>\|" in table.markdown()
    assert "'=1+1" in table.csv()
