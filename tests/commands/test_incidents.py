"""From texts to dated, placed and counted events, and on to incidents, through whole commands and Python."""

import json
import shutil
from datetime import date

import pandas
import pytest

import igi
from tests.running import DATA, csv_rows, refusal, run, write

REPORTS = DATA / "cases/general/three_reports.csv"
WANTED = {"event_type": "Attack", "event_country": "AFG", "event_date": "2021-03-05", "doc_ids": "a; b; c"}


@pytest.fixture(scope="module")
def extracted(tmp_path_factory):
    folder = tmp_path_factory.mktemp("reports")
    run(folder, "igi", "extract", REPORTS, "--out", "events.parquet")
    return folder


@pytest.fixture
def folder(extracted, tmp_path):
    return shutil.copytree(extracted, tmp_path / "copy")


def test_three_reports_are_one_attack(folder):
    run(folder, "igi", "incidents", "events.parquet", "--out", "incidents.csv")
    (row,) = csv_rows(folder / "incidents.csv")
    assert row.items() >= (WANTED | {"killed": "11", "injured": "20", "first_reported": "2021-03-06"}).items()
    texts = {record["id"]: record["text"] for record in csv_rows(REPORTS)}
    spans = [(name, *map(int, span.split(":"))) for name, span in map(str.split, row["sources"].split("; "))]
    assert len(spans) == int(row["mentions"])
    assert {"killed", "exploded", "bombing"} <= {texts[name][start:end] for name, start, end in spans}
    assert "up to date" in run(folder, "igi", "incidents", "events.parquet", "--out", "incidents.csv")
    assert len(list(folder.glob("work/incidents/*/provenance.json"))) == 1


def test_python_gives_the_same_incident_with_types():
    table = igi.load()(pandas.read_csv(REPORTS)).incidents()
    assert table.iloc[0].to_dict().items() >= (WANTED | {"killed": 11, "injured": 20}).items()
    assert (len(table), str(table.killed.dtype), table.event_day.dt.year[0]) == (1, "Int64", 2021)


def test_each_format(folder):
    for suffix in ("geojson", "parquet", "xlsx", "jsonl"):
        run(folder, "igi", "incidents", "events.parquet", "events.texts.parquet", "--out", f"out.{suffix}")
    (feature,) = json.loads((folder / "out.geojson").read_text())["features"]
    assert [round(degrees) for degrees in feature["geometry"]["coordinates"]] == [69, 35]
    assert feature["properties"] == json.loads((folder / "out.jsonl").read_text())
    assert pandas.read_parquet(folder / "out.parquet").first_reported[0] == date(2021, 3, 6)
    assert pandas.read_excel(folder / "out.xlsx").killed[0] == 11


def test_a_later_batch_updates_the_toll_and_keeps_the_id(folder):
    run(folder, "luigi", "--module", "workflows", "Incidents", "--source", "events.parquet", "--out", "i.csv")
    (before,) = csv_rows(folder / "i.csv")
    write(folder, {"a.txt": "The death toll from Friday's market bombing in Kabul has risen to 14."})
    run(folder, "igi", "extract", "a.txt", "--date", "9 March 2021", "--out", "later.jsonl")
    run(folder, "igi", "incidents", "events.parquet", "later.jsonl", "events.parquet", "--out", "i.csv")
    (after,) = csv_rows(folder / "i.csv")
    assert (after["incident_id"], after["killed"], after["doc_ids"]) == (
        before["incident_id"],
        "14",
        "a; b; c; later/a",
    )


def test_conditions(folder):
    run(folder, "igi", "incidents", "events.parquet", "--out", "i.csv", "--where", "event_type=Kidnap")
    assert csv_rows(folder / "i.csv") == []
    assert "Did you mean 'Attack'" in refusal(
        folder, "igi", "incidents", "events.parquet", "--out", "i.csv", "--where", "event_type=Atack"
    )
    run(
        folder, "igi", "extract", REPORTS, "--out", "e.csv", "--where", "event_type=die", "--where", "event_country=AFG"
    )
    assert {(row["event_type"], row["Victim_count"]) for row in csv_rows(folder / "e.csv")} == {
        ("Die", "8"),
        ("Die", "11"),
    }


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (("incidents", REPORTS, "--out", "i.csv"), "three_reports.csv: incidents are found in an annotation table"),
        (("incidents", "gone.parquet", "--out", "i.csv"), "gone.parquet: no such file"),
        (("incidents", "events.parquet", "--out", "i.kml"), "unknown output format"),
        (("incidents", "events.parquet", "--out", "events.parquet"), "the command reads this"),
        (("extract", REPORTS, "--out", "e.csv", "--date", "05/03/2021"), "could be day-first or month-first"),
        (("extract", REPORTS, "--out", "e.csv", "--date-column", "when"), "no 'when' among date"),
        (("extract", REPORTS, "--out", "e.csv", "--values", "times=Time"), "unknown kind of value 'times'"),
    ],
)
def test_bad_input_is_refused(folder, arguments, cause):
    assert cause in refusal(folder, "igi", *arguments)
