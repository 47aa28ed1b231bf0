"""Annotation files as tools and people write them: read rightly, and written again without loss."""

import json
import re
import shutil

import pytest

from igi.commands.tools import convert
from pipeline.corpora.loading import CorpusRequest, read_sources
from pipeline.errors import IgiError
from tests.pipeline.formats.test_json_corpora import window
from tests.running import DATA, TRAIN_LINEAR, case, csv_rows, json_lines, run, write

CASES = DATA / "cases" / "annotations"
NOTES = {
    "byte-offsets": "documents whose offsets counted UTF-8 bytes, repaired",
    "utf16-offsets": "documents whose offsets counted UTF-16 units, repaired",
    "empty-span": "spans that cover no text, left out",
    "empty-ann-uncounted": "3 of the 4 documents have no annotation, and train as having nothing to find",
    "triggerless-events": "events without a trigger, read as relations",
    "same-name-subfolders": "documents whose id gained its folder or file, to tell it from another",
}
_FIELDS = ("kind", "label", "start", "end", "text", "parent_label", "parent_start", "parent_end")


def read(path, format="brat"):
    return read_sources(CorpusRequest(format, (str(path),)))


def rows_of(corpus):
    rows = []
    for document in corpus.documents:
        clusters = [row.cluster for row in document.annotations if row.cluster]
        for row in document.annotations:
            fields = {name: value for name in _FIELDS if (value := getattr(row, name)) is not None}
            cluster = {"same_cluster": clusters.index(row.cluster)} if row.cluster else {}
            rows.append({"doc_id": document.doc_id, **fields, **row.attributes, **cluster})
    return in_order(rows)


def in_order(rows):
    return sorted(rows, key=lambda row: json.dumps(row, sort_keys=True))


@pytest.mark.parametrize("name", sorted(path.parent.name for path in CASES.glob("*/expected.json")))
def test_each_case_is_read_rightly_and_survives_every_writer(tmp_path, name):
    format, expected = "jsonl" if name.startswith("jsonl") else "brat", (CASES / name / "expected.json").read_bytes()
    corpus = read(CASES / name, format)
    assert rows_of(corpus) == in_order(json.loads(expected))
    assert list(corpus.notes) == ([NOTES[name]] if name in NOTES else [])
    for written, out in (("brat", "out"), ("jsonl", "out.jsonl"), ("parquet", "out.parquet")):
        convert(CorpusRequest(format, (str(CASES / name),)), tmp_path / out, "")
        again = read(tmp_path / out, written)
        for document in again.documents:
            document.doc_id = document.doc_id.replace("%2F", "/")
        assert rows_of(again) == rows_of(corpus)
        assert [document.part for document in again.documents] == [document.part for document in corpus.documents]


def test_a_schema_without_events_has_its_mentions_and_relations_in_the_csv(tmp_path):
    run(tmp_path, "igi", "convert", CASES / "relations-only-csv", "--format", "brat", "--out", "out.csv")
    assert [(row["kind"], row["text"], row["to_text"]) for row in csv_rows(tmp_path / "out.csv")] == [
        ("entity", "Zolvex", ""), ("entity", "20 mg", ""), ("entity", "twice daily", ""),
        ("relation", "20 mg", "Zolvex"), ("relation", "twice daily", "Zolvex"),
    ]  # fmt: skip


def test_a_nugget_without_a_confidence_has_no_such_column_and_what_tbf_lacks_is_counted(tmp_path, capsys):
    convert(CorpusRequest("brat", (str(CASES / "tbf-none"), str(CASES / "equiv-chain"))), tmp_path / "a.tbf", "")
    assert "igi\tn1\tE1\t8,16\tarrested\tArrest\tOther\n" in (tmp_path / "a.tbf").read_text()
    assert re.findall(r"(.*) that tbf cannot hold, left out: (\d)", capsys.readouterr().out) == [
        ("  clusters", "1"), ("  entity rows", "3"),
    ]  # fmt: skip


def test_inspect_takes_one_annotation_file_or_one_document(tmp_path):
    case("annotations/empty-ann-uncounted", tmp_path)
    assert "3 of the 4 documents have no annotation" in run(tmp_path, "igi", "inspect", ".", "--format", "brat")
    for options in (["d1.ann"], [".", "--doc", "d1"]):
        assert re.search(r"documents +\| +1 ", run(tmp_path, "igi", "inspect", *options, "--format", "brat"))


def test_train_and_extract_say_which_labels_are_lost(tmp_path):
    case("annotations/role-never-reachable", tmp_path / "data")
    output = run(tmp_path, *TRAIN_LINEAR, "data", "--out", "model", "--set", "epochs=1 overlaps=false")
    assert re.search(r"argument +\| Drug +\| 8 of 8 .*'.+' in d\d", output)
    output = run(tmp_path, "igi", "extract", "data", "--model", "model", "--out", "o.csv")
    assert "never predicts the argument Drug: 8 of 8" in output


@pytest.mark.parametrize("line", ["T1\tPER 0 3", "T1\tPER 0 3\t", "T1\tPER 0 3\tTom\tchecked"])
def test_a_span_needs_no_text_field_and_may_have_further_ones(tmp_path, line):
    (document,) = read(write(tmp_path, {"a.txt": "Tom left", "a.ann": line})).documents
    assert [row.text for row in document.annotations] == ["Tom"]


def test_repaired_line_ends_are_counted_and_a_repeated_attribute_keeps_its_values(tmp_path):
    lines = "T1\tPER 4 7\tTom\nA1\tRole T1 Judge\nA2\tRole T1 Witness"
    corpus = read(write(tmp_path, {"a.txt": "Hi.\r\nTom left", "a.ann": lines}))
    assert corpus.documents[0].annotations[0].attributes == {"Role": "Judge|Witness"}
    assert corpus.notes == {"documents whose offsets counted other line ends, repaired": 1}


def test_named_roles_give_a_relations_direction_whatever_their_order(tmp_path):
    spans = "T1\tPER 0 3\tTom\nT2\tORG 7 10\tRex\n"
    ends = {"a": "Worker:T1 Firm:T2", "b": "Firm:T2 Worker:T1", "c": "Worker:T1 Firm:T2"}
    for name, pair in ends.items():
        write(tmp_path, {f"{name}.txt": "Tom of Rex", f"{name}.ann": f"{spans}R1\tWorks {pair}"})
    assert [document.annotations[-1].text for document in read(tmp_path).documents] == ["Rex"] * 3


def test_an_annotation_file_that_fits_two_texts_is_refused(tmp_path):
    write(tmp_path, {"one/a.txt": "Tom", "two/a.txt": "Ann", "ann/a.ann": "T1\tPER 0 3\tTom"})
    with pytest.raises(IgiError, match=r"a\.ann: its text a\.txt could be any of .*one.*two"):
        read(tmp_path)


def test_the_folder_of_oneies_converter(tmp_path):
    record = window(0, ["U", ".", "S", ".", "didn", "'", "t"], sentence="U.S. didn't")
    del record["text"]
    write(tmp_path, {"train.oneie.json": json_lines(record), "english.json": json_lines({"doc_id": "d"})})
    shutil.copy(tmp_path / "train.oneie.json", tmp_path / "english.oneie.json")
    assert [(found.text, found.part) for found in read(tmp_path, "jsonl").documents] == [("U.S. didn't", "train")]


def test_a_trigger_that_textee_also_lists_as_an_entity_is_only_a_trigger(tmp_path):
    record = window(0, ["Tom", "left"])
    record["entity_mentions"].append({"id": "t", "entity_type": "Go", "start": 1, "end": 2})
    corpus = read(write(tmp_path, {"a.jsonl": json_lines(record)}), "jsonl")
    assert [row.kind for row in corpus.documents[0].annotations] == ["entity", "trigger", "argument"]
    assert corpus.notes == {"entities that only repeat a trigger, left out": 1}


def test_a_text_that_does_not_hold_its_tokens_is_counted(tmp_path):
    corpus = read(write(tmp_path, {"a.jsonl": json_lines(window(0, ["tom", "left"], text="Tom left"))}), "jsonl")
    assert corpus.notes == {"texts that do not hold their tokens, replaced by the tokens": 1}
