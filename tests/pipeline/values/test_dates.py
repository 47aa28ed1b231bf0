from datetime import date, datetime, timedelta

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pipeline.documents import Document
from pipeline.errors import IgiError
from pipeline.values.dates import common_date, date_of
from pipeline.values.publication import Dating

SATURDAY = date(2021, 3, 6)
DAYS = st.dates(date(1950, 1, 1), date(2099, 1, 1))


@pytest.mark.parametrize(
    ("phrase", "past", "future"),
    [
        ("Friday", "2021-03-05", "2021-03-12"),
        ("about 3:40 a.m. Saturday", "2021-03-06", "2021-03-06"),
        ("last Saturday", "2021-02-27", "2021-02-27"),
        ("Tuesday last week", "2021-02-23", "2021-02-23"),
        ("1140 yesterday", "2021-03-05", "2021-03-05"),
        ("last night", "2021-03-05", "2021-03-05"),
        ("Dec. 28", "2020-12-28", "2021-12-28"),
        ("the 9th of March", "2021-03-09", "2021-03-09"),
        ("June", "2020-06", "2021-06"),
        ("last March", "2020-03", "2020-03"),
        ("August last year", "2020-08", "2020-08"),
        ("earlier this month", "2021-03", "2021-03"),
        ("three months ago", "2020-12", "2020-12"),
        ("a year ago", "2020", "2020"),
        ("Monday, 4 March 2019", "2019-03-04", "2019-03-04"),
        ("the summer of 1999", "1999", "1999"),
    ],
)
def test_a_phrase_is_read_by_the_day_of_writing_and_the_tense(phrase, past, future):
    assert (date_of(phrase, SATURDAY), date_of(phrase, SATURDAY, is_future=True)) == (past, future)


@pytest.mark.parametrize(
    "phrase",
    [
        "last week", "the 1980s", "2006–2007", "between May and June", "10:39 a.m.", "1430 GMT", "the following Monday",
        "two days earlier", "30 February 2020", "about two years ago", "the past year", "Friday or Saturday",
    ],
)  # fmt: skip
def test_what_names_no_single_date_has_none(phrase):
    assert date_of(phrase, SATURDAY) is None


def test_without_the_day_of_writing_only_full_dates_are_read():
    phrases = ("Friday", "March 5", "last year", "March 5, 2019", "2019")
    assert [date_of(phrase, None) for phrase in phrases] == [None, None, None, "2019-03-05", "2019"]


def test_an_old_day_that_names_an_event_is_not_given_this_year():
    assert date_of("September 11", SATURDAY, may_be_a_name=True) is None
    assert date_of("February 11", SATURDAY, may_be_a_name=True) == "2021-02-11"


@given(DAYS, st.integers(0, 6), st.booleans())
def test_a_weekday_is_the_nearest_one_in_its_direction(today, days, is_future):
    meant = today + timedelta(days if is_future else -days)
    assert date_of(f"{meant:%A}", today, is_future) == meant.isoformat()


@given(st.text(max_size=40), st.dates())
def test_no_phrase_raises(phrase, today):
    assert len(date_of(f"last {phrase} May 5", today) or "") in (0, 4, 7, 10)


def test_dates_agree_as_exactly_as_they_can():
    assert common_date(["2021", "2021-03-05", "2021-03"]) == "2021-03-05"
    assert common_date(["2021-03-04", "2021-03-05"]) == "2021-03"
    assert common_date(["2020", "2021-03-05"]) is None


def dates(*values, text="", **options):
    documents = [Document(str(number), text, metadata={"Date": value}) for number, value in enumerate(values)]
    return [document.date for document in map(Dating(**options).survey(documents), documents)]


@given(DAYS)
def test_a_day_is_read_however_it_is_typed(day):
    forms = ("%Y-%m-%d", "%Y/%m/%d", "%Y%m%d", "%B %d, %Y", "%d %b %Y", "%d-%b-%Y", "%a, %d %b %Y 23:30:00 -0800")
    typed = [*map(day.strftime, forms), f"{day}T23:30:00-08:00", f"{day:%Y%m%d}T120000Z", day]
    assert set(dates(*typed, datetime(day.year, day.month, day.day, 5), int(f"{day:%Y%m%d}"))) == {day}


def test_serial_numbers_and_unix_times_are_days():
    assert set(dates(44261, "44261.5", 1615032000, 1615032000000)) == {SATURDAY}


def test_one_date_of_a_column_shows_the_order_of_all():
    assert dates("06/03/2021", "25/03/2021") == [SATURDAY, date(2021, 3, 25)]
    assert dates("03/06/2021 10:15", "03/25/21") == [SATURDAY, date(2021, 3, 25)]
    assert dates("06.03.2021", order="day-first") == [SATURDAY]


@pytest.mark.parametrize("values", [("06/03/2021", "07/03/2021"), ("06/03/2021", "25/03/2021", "03/25/2021")])
def test_a_column_that_could_be_either_gets_a_message_and_no_guess(values, caplog):
    assert dates(*values)[0] is None
    assert "'06/03/2021' (text 0) could be day-first or month-first" in caplog.text
    with pytest.raises(IgiError, match="--date-order"):
        dates(*values, column="date")


def test_gaps_are_no_fault_but_other_text_is(caplog):
    assert dates(None, "", "N/A", column="date") == [None] * 3
    assert dates("soon", "March 2021", "2021") == [None] * 3
    assert "3 of the texts' dates name no day, as 'soon'" in caplog.text
    with pytest.raises(IgiError, match="no 'published' among Date"):
        dates("2021-03-06", column="published")


@pytest.mark.parametrize(
    ("text", "wanted"),
    [
        ("KABUL, March 6, 2021 (Newswire) - A bomb exploded.", SATURDAY),
        ("Bomb hits market\n\nDORVEL, Ind. (March 6, 2021) — A bomb exploded.", SATURDAY),
        ("# Bomb hits market\n**Published 6 March 2021 at 10:15 GMT**\n\nA bomb exploded.", SATURDAY),
        ("Saturday, March 6, 2021\n\nA bomb exploded.", SATURDAY),
        ("On March 6, 2021, a bomb exploded.", None),
        ("A bomb exploded on March 6, 2021.", None),
        ("Ann Berg (March 6, 1921 – May 1, 2020) was a singer.", None),
        ("KABUL, March 6 (Newswire) - A bomb exploded.", None),
    ],
)
def test_a_dateline_dates_its_text(text, wanted):
    assert dates(None, text=text) == [wanted]
