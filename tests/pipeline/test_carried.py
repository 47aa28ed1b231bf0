"""An input table's other columns come out as they went in."""

import sqlite3
from dataclasses import replace
from datetime import UTC, date, datetime, time

import openpyxl
import pandas
import pyarrow.parquet as pq
import pytest
from hypothesis import given
from hypothesis import strategies as st

from pipeline.errors import IgiError
from pipeline.export import EXTRACTION, Export
from pipeline.export.flat import flat_header
from pipeline.formats import read_corpus
from pipeline.formats.texts import TextSource
from pipeline.report.table import as_cell
from pipeline.schema import Schema
from pipeline.tables import read_documents, texts_path
from tests.running import csv_rows, json_lines, write
from tests.toy import annotated

VALUES = {
    "count": 3, "amount": 0.1 + 0.2, "is_new": True, "day": date(2024, 3, 5), "at": datetime(2024, 3, 5, 10, 30),
    "hour": time(10, 30), "code": "007", "body": "line of text\r\n" * 2200, "missing": None,
}  # fmt: skip
LONG_ID = 1234567890123456789


def export(path, *rows):
    documents = [replace(annotated("[Go|!Act] now.", f"d{at}"), metadata=row) for at, row in enumerate(rows)]
    Export(path, EXTRACTION).check(documents)
    Export(path, EXTRACTION).write(documents, Schema.of(documents))
    return path


def typed(values):
    return {name: (type(value), value) for name, value in values.items()}


def test_values_keep_their_types_from_workbook_to_workbook(tmp_path):
    (document,) = TextSource((str(export(tmp_path / "a.xlsx", VALUES)),), text_column="sentence")
    assert typed(VALUES).items() <= typed(document.metadata).items()


def test_what_excel_would_change_is_written_as_text(tmp_path):
    row = {"id": LONG_ID, "old": date(1850, 1, 2), "zoned": datetime(2024, 3, 5, tzinfo=UTC), "far": float("inf")}
    _, cells = openpyxl.load_workbook(export(tmp_path / "a.xlsx", row)).active.values
    assert cells[-4:] == (str(LONG_ID), "1850-01-02", "2024-03-05 00:00:00+00:00", "inf")


def test_a_workbooks_padded_code_keeps_its_zeros_and_a_number_may_be_a_text(tmp_path):
    workbook = openpyxl.Workbook()
    workbook.active.append(["text", "zip"])
    workbook.active.append([1984, 2134])
    workbook.active["B2"].number_format = "00000"
    workbook.save(tmp_path / "a.xlsx")
    (document,) = TextSource((str(tmp_path / "a.xlsx"),))
    assert (document.text, document.metadata) == ("1984", {"zip": "02134"})


def test_the_texts_of_a_table_keep_each_columns_type(tmp_path):
    first = VALUES | {"long": LONG_ID, "empty": "", "tags": ["a"], "mixed": 1, "price": 2, "when": date(2024, 3, 5)}
    second = {"mixed": "x", "price": 2.5, "when": VALUES["at"], "tags": []}
    path = texts_path(export(tmp_path / "a.parquet", first, second))
    one, two = pq.read_table(path).select(list(first)).to_pylist()
    assert typed(one) == typed(first | {"mixed": "1", "price": 2.0, "when": datetime(2024, 3, 5)})
    assert two == dict.fromkeys(first) | second
    assert pandas.read_parquet(path).long[0].item() == LONG_ID


@pytest.mark.parametrize("format", ["parquet", "jsonl"])
def test_values_are_read_back_with_their_types(tmp_path, format):
    (document,) = read_corpus([export(tmp_path / f"a.{format}", VALUES)], format).documents
    assert typed(document.metadata) == typed(VALUES)


def test_columns_whose_names_differ_in_case_or_spacing_are_all_carried(tmp_path):
    write(tmp_path, {"a.jsonl": json_lines({"text": "Go.", "Text": 1, "id": "a", "ID": 2, "note": 3, "note ": 4})})
    (document,) = TextSource((str(tmp_path),))
    assert document.metadata == {"Text": 1, "ID": 2, "note": 3, "note (4)": 4}


@pytest.mark.parametrize("text", ["-1.5e-3", "-Xk3_a", "+4915112345", "-", "@bbc", "-5%", "-1,300.5", "-a-9_Z"])
def test_csv_leaves_numbers_and_names_alone(tmp_path, text):
    assert csv_rows(export(tmp_path / "a.csv", {"value": text}))[0]["value"] == text


@pytest.mark.parametrize("text", ["=a", " =1", "\t=1", "-1+1", "-2-3", "+A1", "-A1-B2", "@SUM(A1)", "-cmd|' /C x'!A0"])
def test_csv_defuses_what_would_be_computed(text):
    assert as_cell(text) == f"'{text}"


@pytest.mark.parametrize(
    ("name", "row", "message"),
    [
        ("a.xlsx", {"body": "😀" * 20_000}, "body of toy is too long"),
        ("a.xlsx", {"body": ["x" * 20_000] * 2}, "body of toy is too long"),
        ("a.xlsx", dict.fromkeys(map(str, range(16_380))), "more than Excel's 16,384 columns"),
        ("a.csv", {"user": {"name": "\ud83d"}}, "'user' holds half of a surrogate pair"),
    ],
)
def test_what_the_output_cannot_hold_is_refused_before_the_work(tmp_path, name, row, message):
    with pytest.raises(IgiError, match=message):
        Export(tmp_path / name, EXTRACTION).check([replace(annotated("Go."), metadata=row)])


NAMES = st.lists(st.sampled_from(["sentence", "Sentence", "Start", "a", "A", "a (role)", "A (column)"]), unique=True)


@given(NAMES, NAMES, NAMES, NAMES)
def test_column_names_differ_by_more_than_case(roles, relations, attributes, columns):
    header = flat_header(Schema([], {"Act": roles}, relations, {name: [] for name in attributes}, columns))
    assert len({name.casefold() for name in header}) == len(header)
    assert header[-len(columns) - 1] == "sentence"


def test_a_database_takes_the_parquet_files_and_attributes_keep_their_names(tmp_path):
    document = replace(annotated("[Go|!Act] now."), metadata={"Layout": 1, "day": 2, "Day": 3})
    document.annotations[0].attributes = attributes = {"Label": "a", "NEG": "b", "Neg": "c", "neg": "d"}
    Export(tmp_path / "a.parquet", EXTRACTION).write([document], Schema.of([document]))
    for path in tmp_path.glob("*.parquet"):
        assert pandas.read_parquet(path).to_sql("rows", sqlite3.connect(":memory:")) == 1
    assert read_documents(tmp_path / "a.parquet")[0].annotations[0].attributes == attributes
