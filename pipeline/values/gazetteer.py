"""The bundled table of places, from GeoNames, and the names under which it finds them."""

import json
import math
import re
import unicodedata
from bisect import bisect_left, bisect_right
from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple

import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

FOLDER = Path(__file__).parent / "data"
DATA_FILES = "pipeline/values/data/*"  # for the keys of artifacts
TOWN, COUNTY, REGION, COUNTRY, WIDER = "town", "county", "region", "country", "wider"  # a sea or a continent is wider
BY_SIZE = (TOWN, COUNTY, REGION, COUNTRY)
_EARTH_RADIUS, _COUNTY_RADIUS = 6371, 60  # kilometres
# How a name stands for its place. A landmark lies in it, and an abbreviation such as `Miss.` is a name only in context.
MAIN, VARIANT, ADJECTIVE, ABBREVIATION, LANDMARK = "main", "variant", "adjective", "abbreviation", "landmark"
AREA_WORDS = frozenset({
    "autonomous", "borough", "canton", "county", "department", "district", "division", "emirate", "governorate", "krai",
    "municipality", "oblast", "parish", "prefecture", "province", "raion", "regency", "region", "republic", "state",
    "territory", "voivodeship",
})  # fmt: skip
_PLAIN_LETTERS = str.maketrans({"ø": "o", "ł": "l", "đ": "d", "ı": "i", "æ": "ae", "ð": "d", "þ": "th", "ə": "a"})
_SHORT_WORDS = {"saint": "st", "sainte": "ste", "mount": "mt", "fort": "ft", "&": "and"}
_UNWRITTEN = re.compile(r"[\u0300-\u036f.'`’‘ʻʼʿʾ]")


class Place(NamedTuple):
    """A town, a county, a first-level region or a country. An area's coordinates are those of its most central town."""

    name: str
    kind: str
    country: str  # ISO 3166-1 alpha-3
    region: str  # the first-level region that it is or lies in
    latitude: float
    longitude: float
    population: int

    def lies_in(self, other: "Place") -> bool:
        """Tell whether this is a part of a larger place. The table has no towns' counties, so nearness decides."""
        if self.country != other.country or BY_SIZE.index(self.kind) >= BY_SIZE.index(other.kind):
            return False
        is_in_region = other.kind == COUNTRY or self.region == other.region
        return is_in_region and (
            other.kind != COUNTY or self.distance(other.latitude, other.longitude) < _COUNTY_RADIUS
        )

    def distance(self, latitude: float, longitude: float) -> float:
        """Return the kilometres to a point."""
        own, other, apart = map(math.radians, (self.latitude, latitude, self.longitude - longitude))
        cosine = math.sin(own) * math.sin(other) + math.cos(own) * math.cos(other) * math.cos(apart)
        return _EARTH_RADIUS * math.acos(max(-1, min(cosine, 1)))


class Country(NamedTuple):
    """What the gazetteer knows of a country besides its place."""

    name: str
    capital: str
    currency: str  # ISO 4217
    currency_name: str


def name_key(name: str) -> str:
    """Return a name without what varies between its spellings: case, accents, stops, hyphens and a leading "the"."""
    plain = _UNWRITTEN.sub("", unicodedata.normalize("NFD", name.casefold()).translate(_PLAIN_LETTERS))
    return " ".join(_SHORT_WORDS.get(word, word) for word in plain.replace("-", " ").split()).removeprefix("the ")


@lru_cache(maxsize=50_000)
def places_named(key: str) -> tuple[tuple[Place, str], ...]:
    """Return each place that has a name with this `name_key`, with the kind of that name."""
    names = _table("names")
    keys = names["key"].chunk(0)
    first = bisect_left(keys, key, key=pa.StringScalar.as_py)
    if first == len(keys) or keys[first].as_py() != key:
        return ()
    own = names.slice(first, bisect_right(keys, key, first, key=pa.StringScalar.as_py) - first)
    columns = _table("places").take(own["place"]).to_pydict().values()
    return tuple(zip((Place(*fields) for fields in zip(*columns)), own["kind"].to_pylist()))


@lru_cache(maxsize=50_000)
def begins_a_name(key: str) -> bool:
    """Tell whether some longer name begins with these words."""
    keys = _table("names")["key"].chunk(0)
    first = bisect_left(keys, f"{key} ", key=pa.StringScalar.as_py)
    return first < len(keys) and keys[first].as_py().startswith(f"{key} ")


@cache
def area(country: str, region: str = "") -> Place:
    """Return a country, or one of its first-level regions."""
    name, kind = (region, REGION) if region else (countries()[country].name, COUNTRY)
    named = (place for place, _ in places_named(name_key(name)) if place[:3] == (name, kind, country))
    return next(named, None) or _region_of_towns(country, region)


def _region_of_towns(country: str, region: str) -> Place:
    """Return a region that no name leads to, such as Cameroon's "North", at the point of its largest town."""
    places = _table("places")
    rows = places.filter(pc.and_(pc.equal(places["country"], country), pc.equal(places["region"], region))).to_pylist()
    towns = [Place(**row) for row in rows]
    largest = max(towns, key=lambda town: town.population)
    return largest._replace(name=region, kind=REGION, population=sum(town.population for town in towns))


@cache
def countries() -> dict[str, Country]:
    """Return every country by its code."""
    return {code: Country(*fields) for code, fields in json.loads((FOLDER / "countries.json").read_bytes()).items()}


@cache
def _table(name: str) -> pa.Table:
    return pq.ParquetFile(FOLDER / f"{name}.parquet").read(use_threads=False).combine_chunks()
