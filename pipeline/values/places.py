"""Which place a phrase means, going by the sizes of its namesakes and by the document's other places."""

import math
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from itertools import pairwise
from typing import NamedTuple

from pipeline.values.gazetteer import (
    ABBREVIATION,
    ADJECTIVE,
    BY_SIZE,
    COUNTRY,
    COUNTY,
    LANDMARK,
    MAIN,
    REGION,
    TOWN,
    VARIANT,
    WIDER,
    Place,
    area,
    countries,
    name_key,
    places_named,
)
from pipeline.values.place_names import Name, names_in

Area = tuple[str, str]  # a country and a first-level region, which is empty for the country as a whole
_SURE = 0.6  # the probability from which an answer is given
# A reading of a name weighs its place's population, times these.
_BY_KIND = {TOWN: 1.0, COUNTY: 0.3, REGION: 0.5, COUNTRY: 3.0}
_BY_NAME = {MAIN: 1.0, VARIANT: 0.05, ADJECTIVE: 1.0, ABBREVIATION: 1.0, LANDMARK: 1.0}
_CAPITAL = 3.0
_SMALLEST_TOWN, _SMALLEST_COUNTRY, _LANDMARK_POPULATION = 500, 1_000_000, 200_000
# The weight of the reading that the gazetteer lacks. It is high where the name may be a person's or a building's.
_UNLISTED, _UNLISTED_IF_DOUBTFUL = 2_000.0, 200_000.0
_SAME_COUNTRY, _SAME_REGION = 10.0, 400.0  # what one other place of the document multiplies a weight by
_USUAL_REGION = 3_000_000  # inhabitants
_ROUNDS = 2
_BEFORE_PLACE = re.compile(r"(?:^|\b(?:in|near|outside|across|from) |\n)\Z")
_LIST = re.compile(r"\b(?:and|or|to)\b|[&/–]|^-$")
# With these words, a name no longer says where the place is: "the French embassy", "Coventry Road".
_ELSEWHERE = re.compile(
    r"""\.?[ ]?(?:\w+[ ]){0,2}?
        (?: embass | consul | frontier | border\b(?![ ](?:city|town|village|region|province|state|district))
          | (?:air)?base\b | ship | vessel | tanker | plane | restaurant | forces )""",
    re.IGNORECASE | re.VERBOSE,
)
_STREET = re.compile(r" (?:Road|Rd|Street|St|Avenue|Ave|Boulevard|Blvd|Drive|Lane|Highway|Way|Sea|Ocean)\b")
_WATER = re.compile(r"\b(?:Sea|Ocean|Strait|Channel|Gulf)\b")
# One word after "the" is more often a shop or an institution than a place, unless "area" or the like follows it.
_UNLISTED_NAME = re.compile(
    r"""^(?!(?:The|An?)[ ]) [A-ZÀ-Þ] | (?<![Tt]he[ ])(?<=[ ]) [A-ZÀ-Þ]
      | [A-ZÀ-Þ]\w+[ ](?:area|region|district|village|facility)""",
    re.VERBOSE,
)
_CAPITAL_WORD = re.compile(r"(?:['’]s)? capital(?: city)?$")


class _Phrase(NamedTuple):
    """Names that together mean one place, as in "Paris, Texas"."""

    names: tuple[Name, ...]
    is_doubtful: bool  # it may be no place at all


class _Support(NamedTuple):
    """How many of a document's other phrases lie in each country and in each region."""

    countries: dict[str, float]
    regions: dict[Area, float]

    def of(self, where: Area) -> float:
        """Return the factor by which the other phrases favour an area."""
        factor = 1 + _SAME_COUNTRY * self.countries[where[0]]
        if where[1] and (in_region := self.regions[where]) > 0:
            # To be in England says little.
            smallness = min(1, math.sqrt(_USUAL_REGION / max(area(*where).population, 1)))
            factor *= 1 + _SAME_REGION * smallness * in_region / (1 + in_region)
        return factor


class Places:
    """The places of one document."""

    def __init__(self, text: str, mentions: Iterable[str] = ()) -> None:
        """Read all the names in a text. `mentions` are the phrases in it that are known to be places."""
        self._phrases = {_key(phrase): phrase for phrase in _phrases_in(text)}
        self._phrases |= {_key(phrase): phrase for mention in mentions for phrase in _phrases_of(mention)}
        # Once a text has said "Paris, Texas", its "Paris" is that one.
        qualified = {
            _key(phrase)[:1]: phrase
            for phrase in self._phrases.values()
            if phrase.names[1:] and _holds(*phrase.names[1::-1])
        }
        self._phrases = {key: phrase for key, phrase in self._phrases.items() if key not in qualified}
        self._qualified = qualified
        self._votes: dict[tuple[object, ...], dict[Area, float]] = {}
        self._support = _Support(defaultdict(float), defaultdict(float))
        for _ in range(_ROUNDS):
            votes = {key: self._areas(phrase) for key, phrase in self._phrases.items()}
            self._votes, self._support = votes, _Support(defaultdict(float), defaultdict(float))
            for areas in votes.values():
                _count(self._support, areas, 1)

    @property
    def main_country(self) -> str | None:
        """The country in which most of the document's places lie, if there is one."""
        counts = self._support.countries
        country, count = max(counts.items(), key=lambda item: item[1], default=(None, 0))
        return country if count >= _SURE * max(sum(counts.values()), 1) else None

    def resolve(self, mention: str) -> Place | None:
        """Return the place that a mention means, or a larger one if only that is sure. None if not even that is."""
        if phrases := _phrases_of(mention):
            return most_exact_place([place for phrase in phrases if (place := self._place(phrase, mention))])
        has_name = _UNLISTED_NAME.search(mention) and not _WATER.search(mention)
        is_abroad = any(not name.is_part for name in names_in(mention, is_a_place=True))
        return area(self.main_country) if has_name and not is_abroad and self.main_country else None

    def _areas(self, phrase: _Phrase) -> dict[Area, float]:
        """Return the probability that a phrase lies in each area. What is missing from 1 is that it is unlisted."""
        own_vote = self._votes.get(_key(phrase), {})
        _count(self._support, own_vote, -1)  # a phrase must not support itself
        readings = [_by_area(name) for name in phrase.names]
        unlisted = [_UNLISTED_IF_DOUBTFUL if phrase.is_doubtful or name.is_part else _UNLISTED for name in phrase.names]
        weights = {}
        for where in {where: None for own in readings for where in own}:
            whole = where[0], ""
            of_names = (
                own.get(where, 0) + (own.get(whole, 0) if where[1] else 0) + other
                for own, other in zip(readings, unlisted)
            )
            in_country_only = (
                math.prod(own.get(whole, 0) + other for own, other in zip(readings, unlisted))
                if where[1]
                else math.prod(unlisted)
            )
            weights[where] = (math.prod(of_names) - in_country_only) * self._support.of(where)
        nowhere = math.prod(unlisted)
        for country, count in self._support.countries.items() if not phrase.is_doubtful else ():
            weights[country, ""] = weights.get((country, ""), 0) + nowhere * _SAME_COUNTRY * max(count, 0)
        if phrase.is_doubtful:
            nowhere *= 1 + _SAME_COUNTRY * max(self._support.countries.values(), default=0)
        _count(self._support, own_vote, 1)
        total = sum(weights.values()) + nowhere
        return {where: weight / total for where, weight in weights.items() if weight > total / 100}

    def _place(self, phrase: _Phrase, mention: str) -> Place | None:
        fuller = self._qualified.get(_key(phrase))
        areas, by_country = self._areas(fuller or phrase), defaultdict[str, float](float)
        for (country, _), probability in areas.items():
            by_country[country] += probability
        if not by_country or max(by_country.values()) < _SURE:
            return None
        country, probability = max(by_country.items(), key=lambda item: item[1])
        if _CAPITAL_WORD.match(mention, phrase.names[-1].end) and _is_country(phrase.names[-1], country):
            return _capital(country)
        region = next(
            (where[1] for where, own in areas.items() if where[0] == country and own >= _SURE * probability), None
        )
        inside = (
            _best(name, country, region)
            for name in phrase.names
            if region is not None and not _is_country(name, country)
        )
        return min(filter(None, inside), key=lambda place: BY_SIZE.index(place.kind), default=None) or area(country)


def most_exact_place(places: Sequence[Place]) -> Place | None:
    """Return the most exact of several places if the others hold it, and otherwise the smallest that holds them all."""
    if len({place.country for place in places}) != 1:
        return None
    first = min(places, key=lambda place: BY_SIZE.index(place.kind))
    within = [place for place in places if place.kind != COUNTRY]
    if any(place.region != first.region for place in within):
        return area(first.country)
    return (
        area(first.country, first.region)
        if any(place.kind == first.kind and place != first for place in within)
        else first
    )


def _phrases_of(mention: str) -> list[_Phrase]:
    """Return the phrase of a mention, or one for each item if it is a list."""
    names = [name for name in names_in(mention, is_a_place=True) if _says_where(name, mention)]
    groups = [names[:1]] if names else []
    for before, name in pairwise(names):
        groups += [[]] if _LIST.search(mention[before.end : name.start]) else []
        groups[-1].append(name)
    if len(groups) > 1 and len(groups[-1]) > 1:  # "Kano and Jos, Nigeria"
        groups = [*(group + groups[-1][-1:] for group in groups[:-1]), groups[-1]]
    return [_Phrase(tuple(group), False) for group in groups]


def _says_where(name: Name, mention: str) -> bool:
    is_country = any(place.kind == COUNTRY for place, _ in name.places)
    is_wider = name.places[0][0].kind == WIDER
    return not (is_wider or _STREET.match(mention, name.end) or (is_country and _ELSEWHERE.match(mention, name.end)))


def _phrases_in(text: str) -> Iterator[_Phrase]:
    """Yield each whole name of a text. One before a comma and its own region or country forms a phrase with that."""
    names = [name for name in names_in(text) if not name.is_part and _says_where(name, text)]
    for name, following in zip(names, [*names[1:], None]):
        if following and text[name.end : following.start] == ", " and _holds(following, name):
            yield _Phrase((name, following), False)
        else:
            yield _Phrase((name,), not _BEFORE_PLACE.search(text[max(name.start - 10, 0) : name.start]))


def _holds(outer: Name, inner: Name) -> bool:
    areas = {(place.country, place.region) for place, _ in outer.places if place.kind in (REGION, COUNTRY)}
    return any({(place.country, place.region), (place.country, "")} & areas for place, _ in inner.places)


def _key(phrase: _Phrase) -> tuple[object, ...]:
    """Return what the mentions of one name share. Each name counts once, however often it stands."""
    return tuple((name.places[0], len(name.places), name.is_area) for name in phrase.names)


def _count(support: _Support, areas: dict[Area, float], sign: int) -> None:
    for where, probability in areas.items():
        support.countries[where[0]] += sign * probability
        support.regions[where] += sign * probability


def _weight(place: Place, kind: str, is_area: bool) -> float:
    if kind == LANDMARK:
        return _LANDMARK_POPULATION
    weight = max(place.population, _SMALLEST_COUNTRY if place.kind == COUNTRY else _SMALLEST_TOWN) * _BY_KIND.get(
        place.kind, 0
    )
    if is_area:
        return weight * (_BY_NAME[VARIANT] if place.kind == TOWN else 1)
    return weight * _BY_NAME[kind] * (_CAPITAL if place.kind == TOWN and _is_capital(place) else 1)


def _by_area(name: Name) -> dict[Area, float]:
    weights: dict[Area, float] = defaultdict(float)
    for place, kind in name.places:
        weights[place.country, place.region] += _weight(place, kind, name.is_area)
    return weights


def _is_country(name: Name, country: str) -> bool:
    return any(place[1:3] == (COUNTRY, country) for place, _ in name.places)


def _best(name: Name, country: str, region: str) -> Place | None:
    """Return the place in a region that a name means. A large town goes before the region that is named after it."""
    weights = {
        place: _weight(place, kind, name.is_area) for place, kind in name.places if place[2:4] == (country, region)
    }
    towns = {place: weight for place, weight in weights.items() if place.kind == TOWN and not name.is_area}
    largest = max((place.population for place in weights), default=0)
    town = max(towns, key=towns.__getitem__, default=None)
    if town and town.population >= largest / (20 if (town, MAIN) in name.places else 4):  # "Oklahoma" is not the city
        return town if towns[town] >= _SURE * sum(towns.values()) or not region else area(country, region)
    return max(weights, key=weights.__getitem__, default=None)


def _is_capital(town: Place) -> bool:
    return town == _capital(town.country)


@cache
def _capital(country: str) -> Place:
    """Return a country's capital, or the country if the gazetteer lacks that."""
    named = places_named(name_key(countries()[country].capital))
    towns = [place for place, _ in named if place[1:3] == (TOWN, country)]
    return max(towns, key=lambda town: town.population, default=area(country))
