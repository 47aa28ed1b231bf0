import pytest
from hypothesis import given
from hypothesis import strategies as st

from pipeline.values import gazetteer
from pipeline.values.combining import place_of, place_values
from pipeline.values.places import Places


def resolved(mention, context=""):
    values = place_values(Places(f"It happened in {mention}. {context}", [mention]).resolve(mention))
    return " ".join(values[name] for name in ("event_place", "event_country", "place_precision")) if values else None


@pytest.mark.parametrize(
    ("mention", "wanted"),
    [
        ("Kabul", "Kabul AFG town"),
        ("the Afghan capital", "Kabul AFG town"),
        ("Paris, Texas", "Paris, Texas USA town"),
        ("Springfield, Ill.", "Springfield, Illinois USA town"),
        ("the U.S.", "United States USA country"),
        ("Britain", "United Kingdom GBR country"),
        ("north-eastern Syria", "Syria SYR country"),
        ("Pakistan's Sindh province", "Sindh PAK region"),
        ("Sao Paulo", "São Paulo BRA town"),
        ("KANO", "Kano, Kano State NGA town"),
        ("Oklahoma", "Oklahoma USA region"),
        ("Zqarnath, Yemen", "Yemen YEM country"),
        ("Lyon and Marseille", "France FRA country"),
        ("the People's Republic of China", "China CHN country"),
        ("Bosnia and Herzegovina", "Bosnia and Herzegovina BIH country"),
        ("Israel and Lebanon", None),
        ("the French embassy", None),
        ("Central America", None),
        ("the South China Sea", None),
        ("Mount Bolton", None),
        ("a market", None),
    ],
)
def test_a_phrase_by_itself(mention, wanted):
    assert resolved(mention) == wanted


@pytest.mark.parametrize(
    ("mention", "context", "wanted"),
    [
        ("Springfield", "Police in Missouri said so.", "Springfield, Missouri USA town"),
        ("Springfield", "Police in Massachusetts said so.", "Springfield, Massachusetts USA town"),
        ("Springfield", "", "United States USA country"),
        ("Georgia", "Police in Tbilisi said so.", "Georgia GEO country"),
        ("Georgia", "Police in Atlanta said so.", "Georgia USA region"),
        ("London", "It was the first in London, Ontario.", "London, Ontario CAN town"),
        ("Zqarnath", "Police in Nigeria said so.", "Nigeria NGA country"),
        ("Zqarnath", "Police in Nigeria and in Chad said so.", None),
    ],
)
def test_the_documents_other_places_decide(mention, context, wanted):
    assert resolved(mention, context) == wanted


def test_coordinates_are_those_of_the_place():
    place = Places("").resolve("Nairobi")
    assert place.distance(-1.29, 36.82) < 10
    assert place_of(place_values(place)) == place


@given(
    st.lists(st.sampled_from(["Kabul", "St.", "of", "the", "and", ",", "-", "'s", "U.S.", "North", "al-", "İ", "É"]))
)
def test_no_phrase_raises(words):
    place = Places(" ".join(words)).resolve("".join(words))
    assert place is None or place.country in gazetteer.countries()


def test_the_gazetteer_is_small():
    assert sum(path.stat().st_size for path in gazetteer.FOLDER.iterdir()) < 10e6


def test_the_region_and_the_country_of_every_place_are_places():
    places = gazetteer._table("places").select(["country", "region"]).to_pylist()
    for country, region in {(row["country"], name) for row in places if row["country"] for name in (row["region"], "")}:
        assert gazetteer.area(country, region)[1:4] == ("region" if region else "country", country, region)


def test_towns_of_a_region_that_has_no_name_of_its_own_support_each_other():
    assert resolved("Tiraspol", "It spread to Dubăsari.") == "Tiraspol, Transnistria MDA town"
