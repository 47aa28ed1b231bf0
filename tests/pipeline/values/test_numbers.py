import pytest
from hypothesis import given
from hypothesis import strategies as st

from pipeline.values.combining import highest_count, one_sum, total_count
from pipeline.values.counts import count_of
from pipeline.values.money import money_of


@pytest.mark.parametrize(
    ("phrase", "wanted"),
    [
        ("At least eight people", (8, "at least")),
        ("more than 1,200 others", (1200, "more than")),
        ("some two dozen miners", (24, "about")),
        ("up to half a million residents", (500_000, "at most")),
        ("between 10 and 15 soldiers", (10, "at least")),
        ("thirty-one", (31, None)),
        ("a family of four", (4, None)),
        ("No one", (0, None)),
        ("no fewer than six", (6, "at least")),
        ("an 80-year-old woman", (1, None)),
        ("a father of four", (1, None)),
        ("Tom Phillips", (1, None)),
        ("Anna Berg, 34", (1, None)),
        ("she", (1, None)),
        ("dozens of others", None),
        ("several hundred people", None),
        ("passengers of Flight 17", None),
        ("Alawite Muslims", None),
        ("the crew", None),
        ("10% of staff", None),
    ],
)
def test_people_are_counted(phrase, wanted):
    assert count_of(phrase) == wanted


@pytest.mark.parametrize(
    ("phrase", "country", "wanted"),
    [
        ("nearly $2.5bn", None, (2_500_000_000, "USD", "about")),
        ("upwards of £3 million", None, (3_000_000, "GBP", "at least")),
        ("AU$90 million", None, (90_000_000, "AUD", None)),
        ("EUR 1.1 million", None, (1_100_000, "EUR", None)),
        ("five million Canadian dollars", None, (5_000_000, "CAD", None)),
        ("$5 million CAD", None, (5_000_000, "CAD", None)),
        ("$3-4 million", None, (3_000_000, "USD", "at least")),
        ("Rs 2 crore", "IND", (20_000_000, "INR", None)),
        ("200 pesos", "MEX", (200, "MXN", None)),
        ("200 pesos", None, (200, None, None)),
        ("$40", "AUS", (40, None, None)),
        ("$54.20 a share", None, None),
        ("hundreds of thousands of pounds", None, None),
        ("200 million vaccines", None, None),
    ],
)
def test_sums_are_read(phrase, country, wanted):
    assert money_of(phrase, lambda: country) == wanted


@given(st.integers(0, 10**12))
def test_a_number_in_figures_is_read_exactly(number):
    assert count_of(f"{number:,} people") == count_of(f"{number} people") == (number, None)
    assert money_of(f"€{number:,}") == (number, "EUR", None)


@given(st.text("0123456789.,- $mbn", max_size=60))
def test_no_phrase_gives_a_count_that_a_table_cannot_hold(phrase):
    assert (count_of(f"{phrase} trillion") or (0,))[0] < 2**63


def test_fillers_are_added_up_but_mentions_are_not():
    two, one = {"people_count": 2}, {"people_count": 1}
    assert total_count([two, one]) == (3, None)
    assert total_count([two, {}]) == (2, "at least")
    assert highest_count([[two, one], [two]]) == (3, None)


def test_two_sums_in_one_currency_give_none():
    euros, dollars = ({"money_amount": 5, "money_currency": code} for code in ("EUR", "USD"))
    assert one_sum([euros, dollars | {"money_amount": 6}]) == (5, "EUR", None)
    assert one_sum([euros, euros | {"money_amount": 6}]) is None
