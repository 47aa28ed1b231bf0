"""An input table's columns, relations, and Excel."""

import json
from datetime import date, datetime

import openpyxl
import pandas
import pytest

import igi
from pipeline.documents import RELATION, link
from pipeline.errors import IgiError
from pipeline.export import CONVERSION, Export, spreadsheets
from pipeline.schema import Schema
from tests.running import csv_rows, run
from tests.toy import annotated

TEXT = "Rebels attacked Tarvin on Monday."


def test_the_other_columns_of_a_row_reach_every_output(tmp_path, model):
    workbook = openpyxl.Workbook()
    workbook.active.append(["ID", "date", "text", "trigger", "note", "note", "change"])
    workbook.active.append(["a", datetime(2024, 5, 1), TEXT, "t", "n", "@x", -3])
    workbook.save(tmp_path / "in.xlsx")
    carried = {"date": "2024-05-01", "trigger": "t", "note": "n", "note (6)": "@x", "change": -3}
    for suffix in ("csv", "jsonl", "parquet"):
        run(tmp_path, "igi", "extract", "in.xlsx", "--model", model, "--out", f"out.{suffix}")
    assert list(csv_rows(tmp_path / "out.csv")[0].items())[-5:] == [
        ("date", "2024-05-01"), ("trigger (column)", "t"), ("note", "n"), ("note (6)", "@x"), ("change", "-3"),
    ]  # fmt: skip
    assert json.loads((tmp_path / "out.jsonl").read_text())["metadata"] == carried
    assert pandas.read_parquet(tmp_path / "out.texts.parquet").date.tolist() == [date(2024, 5, 1)]
    assert igi.read(tmp_path / "out.parquet", "parquet")[0].metadata == carried | {"date": date(2024, 5, 1)}
    frame = igi.load(model)(pandas.DataFrame({"text": [TEXT], "stars": [4]})).events_to_pandas()
    assert frame.stars.tolist() == [4]


def test_a_workbook_has_relations_and_keeps_text_as_text(tmp_path, monkeypatch):
    document = annotated(
        "[Add|!Act] [=5 ml|Amount] of [water|Reagent|On<0] [slowly|Manner]. [Stir|!Act] [\x01it|Reagent|On<4]."
    )
    add, amount, water, slowly = document.annotations[:4]
    document.annotations += [link(RELATION, "Measure", water, amount), link(RELATION, "Mod", slowly, add)]
    monkeypatch.setattr(spreadsheets, "_ROWS_IN_A_SHEET", 1)
    document.metadata = {"formula": "=1+1"}
    Export(tmp_path / "out.xlsx", CONVERSION).write([document], Schema.of([document]))
    first, second = (
        dict(zip(*sheet.values)) for sheet in openpyxl.load_workbook(tmp_path / "out.xlsx", data_only=True)
    )
    assert (first["On"], first["Measure"], first["Mod"], first["formula"]) == (
        "water",
        "water: =5 ml",
        "slowly",
        "=1+1",
    )
    assert (second["trigger"], second["Measure"], second["On"]) == ("Stir", None, "_x0001_it")
    document.metadata = {"long": "x" * 40_000}
    with pytest.raises(IgiError, match="long of toy is too long"):
        Export(tmp_path / "out.xlsx", CONVERSION).write([document], Schema.of([document]))
