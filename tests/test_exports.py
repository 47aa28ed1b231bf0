import csv
import json
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pipeline.documents import Document, link
from pipeline.errors import IgiError
from pipeline.export import Export
from pipeline.export.writers import Columns
from pipeline.filtering import Filter
from pipeline.formats import read_corpus
from pipeline.report.table import Table
from pipeline.tables import read_documents
from tests.commands import write
from tests.toy import annotated, facts

COLUMNS = Columns(["Agent", "Target"], ["realis"])


@st.composite
def documents(draw):
    document = Document("d", draw(st.text("ab é😀\t\r\n&<\u2028", max_size=30)) + "z")
    letters = st.sampled_from([at for at, letter in enumerate(document.text) if not letter.isspace()])
    for number, (kind, *edges) in enumerate(draw(st.lists(st.tuples(st.booleans(), letters, letters), max_size=5))):
        attributes = draw(st.sampled_from([{}, {"realis": "Other"}, {"realis": "true"}]))
        kind = "trigger" if kind else "entity"
        document.add_node(kind, "Type", min(edges), max(edges) + 1, id=f"N{number}", attributes=attributes)
    if nodes := list(document.annotations):
        for parent, child in draw(st.lists(st.tuples(*[st.sampled_from(nodes)] * 2), max_size=5)):
            kind = "argument" if parent.kind == "trigger" else "relation"
            document.annotations.append(link(kind, "Agent", parent, child))
    return document


@given(documents())
def test_parquet_and_brat_read_back_unchanged(document):
    with TemporaryDirectory() as folder:
        for name in ("table.parquet", "brat"):
            Export(Path(folder, name)).write([document], COLUMNS)
        assert read_documents(Path(folder, "table.parquet")) == [document]
        (again,) = read_corpus([Path(folder, "brat")], "brat").documents
    assert (again.text, facts(again.annotations)) == (document.text, facts(document.annotations))
    before, after = (
        sorted((row.kind, row.start, row.end, row.text, str(row.attributes)) for row in found.annotations)
        for found in (document, again)
    )
    assert after == before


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
    Export(tmp_path / "events.csv").write([event], COLUMNS)
    assert list(csv.DictReader((tmp_path / "events.csv").read_text("utf-8-sig").splitlines())) == [
        {
            "doc_id": "'=doc", "event_id": "N1", "event_type": "Attack", "trigger": "hit", "start": "5", "end": "8",
            "confidence": "0.8", "realis": "Other", "Agent": "They (rebels)", "Target": "'=SUM(A1); Al",
            "sentence": "They hit =SUM(A1) and Al.",
        }
    ]  # fmt: skip


def test_json_lines_and_tbf(tmp_path, event):
    for name in ("a.jsonl", "a.tbf"):
        Export(tmp_path / name).write([event], COLUMNS)
    (found,) = json.loads((tmp_path / "a.jsonl").read_text())["events"]
    assert [(argument["role"], argument["text"]) for argument in found["arguments"]] == [
        ("Agent", "They"), ("Target", "=SUM(A1)"), ("Target", "Al"),
    ]  # fmt: skip
    assert (tmp_path / "a.tbf").read_text().splitlines() == [
        "#BeginOfDocument =doc", "igi\t=doc\tN1\t5,8\thit\tAttack\tOther\t0.8", "#EndOfDocument",
    ]  # fmt: skip


def test_filters_drop_an_arc_with_either_of_its_ends(event):
    def kept(confidence, *where):
        found = Filter.parse(confidence, where, {"realis": ["Actual", "Other"]})(event)
        return [row.text for row in found.annotations if row.kind != "entity"]

    assert kept(0.5) == ["hit", "They"]
    assert kept(0, "realis=actual") == []
    assert kept(0, "realis!=Actual") == ["hit", "They", "=SUM(A1)", "Al"]
    with pytest.raises(IgiError, match="Did you mean 'Actual'"):
        kept(0, "realis=Actaul")


def test_a_doc_id_cannot_leave_the_folder(tmp_path, event):
    names = ["../escaped", str(tmp_path / "escaped"), "..", "a\\b"]
    Export(tmp_path / "out").write([replace(event, doc_id=name) for name in names], COLUMNS)
    assert [path.name for path in tmp_path.iterdir()] == ["out"]
    assert len(read_corpus([tmp_path / "out"], "brat").documents) == len(names)


def test_labels_stay_text_in_latex_markdown_and_csv():
    table = Table("T", ["a_b"], [[r"\input{x} 5% <b>|"], ["=1+1"]])
    assert r"\textbackslash{}input\{x\} 5\% \textless{}b\textgreater{}\textbar{} \\" in table.latex()
    assert r"\\input{x} 5% \<b\>\|" in table.markdown()
    assert "'=1+1" in table.csv()


def test_an_output_replaces_igis_own_files_and_never_the_users(tmp_path, event):
    export = Export(tmp_path)
    write(tmp_path, {"notes.md": "mine", "taken.txt": "mine"})
    export.write([replace(event, doc_id="first")], COLUMNS)
    export.write([replace(event, doc_id="second")], COLUMNS)
    write(tmp_path, {"second.ann": "corrected"})
    for name in ("taken", "second"):
        with pytest.raises(IgiError, match=f"{name}.*will not be overwritten"):
            export.write([replace(event, doc_id=name)], COLUMNS)
    assert {path.name: path.read_text() for path in tmp_path.glob("[!.]*")} == {
        "notes.md": "mine", "taken.txt": "mine", "second.ann": "corrected", "second.txt": event.text,
    }  # fmt: skip


def test_a_failed_write_keeps_the_earlier_result(tmp_path, event):
    def failing():
        yield event
        raise OSError("No space left on device")

    export = Export(tmp_path / "a.parquet")
    export.write([event], COLUMNS)
    before = {path: path.read_bytes() for path in tmp_path.iterdir()}
    with pytest.raises(OSError, match="No space"):
        export.write(failing(), COLUMNS)
    assert {path: path.read_bytes() for path in tmp_path.iterdir()} == before
