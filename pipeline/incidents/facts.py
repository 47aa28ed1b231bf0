"""What a group of mentions says of an incident, and how that compares with what another group says."""

from collections.abc import Callable, Iterable
from datetime import date, timedelta
from functools import lru_cache
from typing import NamedTuple, TypeVar

from pipeline.incidents.mentions import DIE, EFFECTS, HARM, Mention
from pipeline.values.gazetteer import COUNTRY, COUNTY, TOWN, Place

Value = TypeVar("Value")
_NEAR, _COUNTY, _WIDE = 30, 100, 400  # kilometres across a city with its suburbs, a county, and a disaster
LASTING = ("Disaster", "Outbreak")  # and widespread
_LASTS = {"Outbreak": 60, "Strike": 7, "Vote": 2, "Trial-Hearing": 30}  # days
_DYING = 30  # days after its cause, for which a death is still counted
_CIRCUMSTANCES = {"Time", "Place", "Cause", "Instrument", "Crime", "Topic"}
_SAME_ROLE = {"Victim": "Target", "Agent": "Attacker"}  # in a death, and in the attack that caused it


class Facts(NamedTuple):
    """An incident's type, date, place and names."""

    type: str
    date: str | None
    place: Place | None
    names: dict[str, dict[str, int]]  # for each role, how often each name fills it


def facts_of(mentions: Iterable[Mention]) -> Facts:
    """Return what most of the mentions say, as exactly as any says it. A cause goes before its effects."""
    types: dict[str, int] = {}
    dates: dict[str, list[int]] = {}
    places: dict[Place, list[int]] = {}
    names: dict[str, dict[str, int]] = {}
    for mention in (mention for mention in mentions if not mention.is_negated):
        types[mention.type] = types.get(mention.type, 0) + 1
        if mention.date:
            dates.setdefault(mention.date, [0, 0])[mention.type in EFFECTS] += 1
        if mention.place:
            places.setdefault(mention.place, [0, 0])[mention.type in EFFECTS] += 1
        for role, _, own, *_ in mention.participants:
            if own and role not in _CIRCUMSTANCES:
                counts = names.setdefault(_SAME_ROLE.get(role, role) if mention.family == HARM else role, {})
                counts.update({name: counts.get(name, 0) + 1 for name in own})
    day = _commonest(dates, lambda inner, outer: inner != outer and inner.startswith(outer))
    place = _commonest(places, Place.lies_in)
    commonest_type = max(types, key=lambda name: (name not in EFFECTS, name == DIE, types[name]))
    return Facts(commonest_type, day, place, names)


def _commonest(counts: dict[Value, list[int]], lies_in: Callable[[Value, Value], bool]) -> Value | None:
    """Return the value with the highest counts, or the highest that lies inside that one, and so on."""
    best, candidates = None, list(counts)
    while candidates:
        best = max(candidates, key=counts.__getitem__)
        candidates = [value for value in candidates if lies_in(value, best)]
    return best


def types_differ(first: Facts, second: Facts) -> bool:
    """Tell whether only one is a disaster. A blast is an accident in one report and an attack in the next."""
    types = {first.type, second.type}.difference(EFFECTS)
    return len(types) > 1 and "Disaster" in types


def days_apart(first: Facts, second: Facts) -> int:
    """Return the days between two dates, beyond those that the event may last or that a victim may survive."""
    if not (first.date and second.date):
        return 0
    earlier, later = sorted((first, second), key=lambda facts: facts.date or "")
    gap = (days_of(later.date or "")[0] - days_of(earlier.date or "")[1]).days
    is_aftermath = later.type in EFFECTS and earlier.type not in EFFECTS
    return max(0, gap - (_DYING if is_aftermath else _LASTS.get(earlier.type, 0)))


@lru_cache(maxsize=10_000)
def days_of(iso: str) -> tuple[date, date]:
    """Return the first and the last day of a year, a month or a day."""
    first = date.fromisoformat(f"{iso}-01-01"[:10])
    if len(iso) == len("2021"):
        return first, first.replace(month=12, day=31)
    return first, first if len(iso) > len("2021-03") else (first + timedelta(31)).replace(day=1) - timedelta(1)


def places_differ(first: Facts, second: Facts) -> bool:
    """Tell whether two places are too far apart for one event."""
    one, other = first.place, second.place
    if not (one and other) or one == other:
        return False
    if COUNTRY in (one.kind, other.kind):
        return one.country != other.country
    is_wide = first.type in LASTING or second.type in LASTING
    distance = one.distance(other.latitude, other.longitude)
    if {one.kind, other.kind} <= {TOWN, COUNTY} or is_wide:
        limit = _WIDE if is_wide else _NEAR if one.kind == other.kind == TOWN else _COUNTY
        return distance > limit and not (one.lies_in(other) or other.lies_in(one))
    return (one.country, one.region) != (other.country, other.region) and distance > _NEAR


def are_near(first: Facts, second: Facts) -> bool:
    """Tell whether both name a town or a county, and those are one or close together."""
    one, other = first.place, second.place
    if not (one and other and {one.kind, other.kind} <= {TOWN, COUNTY}):
        return False
    return one.distance(other.latitude, other.longitude) <= _NEAR


def compare_names(first: Facts, second: Facts) -> tuple[set[str], set[str]]:
    """Return the roles in which the two mostly name the same participants, and those in which they name others."""
    shared, different = set[str](), set[str]()
    for role in first.names.keys() & second.names.keys():
        one, other = first.names[role], second.names[role]
        most = max(one.values()), max(other.values())
        is_same = any(2 * one[name] > most[0] and 2 * other[name] > most[1] for name in one.keys() & other.keys())
        (shared if is_same else different).add(role)
    return shared, different
