"""The values of several fillers, or of several mentions of one event, as one."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import Any

from pipeline.values.counts import Count
from pipeline.values.dates import common_date
from pipeline.values.gazetteer import COUNTRY, COUNTY, REGION, Place, name_key, places_named
from pipeline.values.money import Money
from pipeline.values.numbers import ABOUT, AT_LEAST, MORE_THAN
from pipeline.values.places import most_exact_place

Values = dict[str, Any]  # by the names in `pipeline.documents.VALUES`
PLACE_NAMES = ("event_country", "event_place", "latitude", "longitude", "place_precision")


def place_values(place: Place | None) -> Values:
    """Return a place as the values of a mention or an event."""
    if not place:
        return {}
    precision = REGION if place.kind == COUNTY else place.kind
    name = (
        place.name
        if place.kind in (COUNTRY, REGION) or place.region in ("", place.name)
        else f"{place.name}, {place.region}"
    )
    return dict(zip(PLACE_NAMES, (place.country, name, place.latitude, place.longitude, precision)))


def place_of(values: Values) -> Place | None:
    """Return the place that `place_values` was given."""
    return _place_of(*map(values.get, PLACE_NAMES)) if "event_place" in values else None


@lru_cache(maxsize=50_000)
def _place_of(*values: Any) -> Place | None:
    wanted = dict(zip(PLACE_NAMES, values))
    names = wanted["event_place"], wanted["event_place"].rpartition(", ")[0]
    named = (place for name in names if name for place, _ in places_named(name_key(name)))
    return next((place for place in named if place_values(place) == wanted), None)


def shared_values(mentions: Sequence[Values]) -> Values:
    """Return the date and the place of an event with several mentions: the most exact that none contradicts."""
    if len(mentions) == 1:
        return dict(mentions[0])
    date = common_date([values["event_date"] for values in mentions if "event_date" in values])
    place = most_exact_place(list(filter(None, map(place_of, mentions))))
    return ({"event_date": date} if date else {}) | place_values(place)


def total_count(fillers: Sequence[Values]) -> Count | None:
    """Add up the people in one role of one mention. A filler with no number makes the sum a lower bound."""
    if not (counted := [values for values in fillers if "people_count" in values]):
        return None
    people, qualifiers = (
        sum(values["people_count"] for values in counted),
        {values.get("number_qualifier") for values in counted},
    )
    if len(counted) < len(fillers):
        return Count(people, AT_LEAST) if people else None
    qualifiers.discard(None)
    if len(qualifiers) > 1:
        return Count(people, MORE_THAN if qualifiers == {AT_LEAST, MORE_THAN} else ABOUT)
    return Count(people, next(iter(qualifiers), None))


def highest_count(mentions: Iterable[Sequence[Values]]) -> Count | None:
    """Return the highest total of several mentions of one event. They speak of the same people, so none is added."""
    totals = filter(None, map(total_count, mentions))
    return max(totals, key=lambda count: (count.people, bool(count.qualifier)), default=None)


def one_sum(fillers: Iterable[Values]) -> Money | None:
    """Return the first of a role's sums. Later ones may repeat it in other currencies, but not contradict it."""
    sums = [
        Money(values["money_amount"], values.get("money_currency"), values.get("number_qualifier"))
        for values in fillers
        if "money_amount" in values
    ]
    first = next((money for money in sums if money.currency), sums[0] if sums else None)
    return (
        first
        if first and all(money.amount == first.amount for money in sums if money.currency == first.currency)
        else None
    )
