from datetime import date, datetime

import openpyxl
import pandas
import pytest

from pipeline.documents import TRIGGER, Document
from pipeline.errors import IgiError
from pipeline.export import EXTRACTION, Export
from pipeline.export.flat import flat_header, flat_rows
from pipeline.formats import read_corpus
from pipeline.schema import Schema
from pipeline.tables import from_table, to_table
from pipeline.values.types import ValueTypes
from tests.events import document, event

BOMBING = document(
    "At least 8 people and a guard died in Kabul on Friday. The deaths shocked many. Acme paid $2m in 2019.",
    event("Die", "died", "c", Victim="At least 8 people|a guard", Place="Kabul", Time="Friday"),
    event("Die", "deaths", "c"),
    event("Pay", "paid", Money="$2m", Time="2019"),
)


def rows(annotated, merge=False):
    schema = Schema.of([annotated])
    return [dict(zip(flat_header(schema, merge), row)) for row in flat_rows(annotated, schema, merge)]


def dates(annotated):
    return [row.values.get("event_date") for row in annotated.of_kind(TRIGGER)]


def test_an_event_takes_the_date_and_place_of_another_mention():
    first, second, third = rows(BOMBING)
    assert (first["Victim_count"], first["Victim_qualifier"], second["Victim_count"]) == (9, "at least", None)
    assert (second["event_date"], second["event_country"], second["place_precision"]) == ("2021-03-05", "AFG", "town")
    assert (third["event_date"], third["event_day"], third["event_country"]) == ("2019", None, None)
    assert (third["Money_amount"], third["Money_currency"]) == (2_000_000, "USD")
    assert [row["Victim_count"] for row in rows(BOMBING, merge=True)] == [9, None]


@pytest.mark.parametrize(
    ("text", "attributes", "wanted"),
    [
        ("They met on Monday.", {}, "2021-03-01"),
        ("They will have met on Monday.", {}, "2021-03-08"),
        ("They are met on Monday.", {"modality": "Planned"}, "2021-03-08"),
        ("They may be met on Monday.", {"modality": "Possible"}, "2021-03-08"),
        ("They denied that they met on Monday.", {"modality": "Possible"}, "2021-03-01"),
        ("They have not met since Monday.", {}, None),
    ],
)
def test_tense_and_modality_say_which_monday(text, attributes, wanted):
    assert dates(document(text, event("Meet", "met", attributes=attributes, Time="Monday"))) == [wanted]


def test_a_possessive_day_dates_its_noun():
    text = "The toll of Tuesday's market bombing rose yesterday."
    assert dates(document(text, event("Attack", "bombing", Time="yesterday"))) == ["2021-03-02"]


def test_a_name_beside_its_description_is_not_a_second_person():
    (row,) = rows(document("He killed his friend, Tom Berg.", event("Die", "killed", Victim="his friend|Tom Berg")))
    assert (row["Victim_count"], row["Victim_qualifier"]) == (1, "at least")


def test_users_name_their_own_roles():
    text, docking = (
        "Six sailors docked in Oslo on Friday.",
        event("Dock", "docked", Crew="Six sailors", Port="Oslo", When="Friday"),
    )
    assert "event_date" not in rows(document(text, docking))[0]
    (row,) = rows(document(text, docking, values="time=When, place=port people=Crew"))
    assert (row["event_date"], row["event_country"], row["Crew_count"]) == ("2021-03-05", "NOR", 6)


def test_a_mention_type_serves_where_no_role_is_named():
    schema = Schema(["Date", "Person"], {"Dock": ["At", "Crew"]})
    assert ValueTypes().roles(schema, {("At", "Date"), ("Crew", "Person")}) == {"time": ["At"]}
    with pytest.raises(IgiError, match=r"unknown role or mention type 'Crow'\. Did you mean 'Crew'"):
        ValueTypes.parse("people=Crow", schema)


@pytest.mark.parametrize("format", ["parquet", "jsonl"])
def test_values_and_dates_are_stored(tmp_path, format):
    Export(path := tmp_path / f"a.{format}", EXTRACTION).write([BOMBING], Schema.of([BOMBING]))
    (stored,) = read_corpus([path], format, "utf-8").documents
    assert stored.date == date(2021, 3, 6)
    assert sorted(str(row.values) for row in stored.annotations) == sorted(
        str(row.values) for row in BOMBING.annotations
    )


def test_an_older_tables_attribute_is_not_taken_for_a_value():
    plain = Document("d", "died")
    plain.add_node(TRIGGER, "Die", 0, 4, id="E1", attributes={"when": "soon"})
    table = to_table([plain], ["when"]).drop_columns(["event_date", "latitude"]).rename_columns({"when": "event_date"})
    (row,) = from_table(table, "")["d"]
    assert (row.attributes, row.values) == ({"event_date": "soon"}, {})


def test_dates_and_numbers_have_their_types(tmp_path):
    for name, format in (("a.parquet", "event-rows"), ("a.xlsx", "")):
        Export(tmp_path / name, EXTRACTION, format).write([BOMBING], Schema.of([BOMBING]))
    frame = pandas.read_parquet(tmp_path / "a.parquet")
    assert [str(frame[name].dtype) for name in ("Victim_count", "latitude", "Money_amount")] == [
        "Int64",
        "float64",
        "float64",
    ]
    assert list(frame.event_day) == [date(2021, 3, 5), date(2021, 3, 5), None]
    header, *cells = openpyxl.load_workbook(tmp_path / "a.xlsx").active.values
    columns = dict(zip(header, zip(*cells)))
    assert columns["event_date"] == (datetime(2021, 3, 5), datetime(2021, 3, 5), "2019")
    assert columns["Money_amount"] == (None, None, 2_000_000)


def test_brat_shows_values_and_reads_its_files_back(tmp_path):
    Export(tmp_path / "out", EXTRACTION).write([BOMBING], Schema.of([BOMBING]))
    assert "\tValues E0\tevent_date 2021-03-05, event_country AFG" in (tmp_path / "out/d.ann").read_text()
    assert len(read_corpus([tmp_path / "out"], "brat", "utf-8").documents[0].annotations) == len(BOMBING.annotations)
