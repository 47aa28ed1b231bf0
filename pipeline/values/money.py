"""The amount and the currency of a sum of money."""

import re
from collections import defaultdict
from collections.abc import Callable
from functools import cache
from typing import NamedTuple

from pipeline.values.gazetteer import COUNTRY, LANDMARK, countries, name_key, places_named
from pipeline.values.numbers import numbers_of

_SIGNS = {
    "€": "EUR", "£": "GBP", "₹": "INR", "₩": "KRW", "₽": "RUB", "₦": "NGN", "₱": "PHP", "₪": "ILS", "₺": "TRY",
    "₴": "UAH", "฿": "THB", "₫": "VND", "us$": "USD", "$us": "USD", "a$": "AUD", "au$": "AUD", "$a": "AUD",
    "c$": "CAD", "ca$": "CAD", "can$": "CAD", "cdn$": "CAD", "nz$": "NZD", "$nz": "NZD", "s$": "SGD", "hk$": "HKD",
    "nt$": "TWD", "r$": "BRL", "mx$": "MXN", "gb£": "GBP", "e£": "EGP", "cn¥": "CNY", "jp¥": "JPY", "rmb": "CNY",
    "rm": "MYR", "rp": "IDR", "kč": "CZK", "zł": "PLN", "tk": "BDT", "ksh": "KES", "dh": "AED", "sterling": "GBP",
    "renminbi": "CNY", "yuan": "CNY",
}  # fmt: skip
# Other spellings of the gazetteer's names of currencies.
_NAMES = {
    "$": "dollar",
    "rs": "rupee",
    "rouble": "ruble",
    "kronor": "krona",
    "kroner": "krone",
    "reai": "real",
    "¥": "yen",
}
# What a name that several countries use means, unless the text is about one of the others.
_USUAL = {"dollar": "USD", "pound": "GBP", "won": "KRW", "ruble": "RUB", "lira": "TRY", "yen": "JPY"}
_BEFORE = re.compile(r"(?:[^\W\d_]{0,3}[^\w\s.,(\"'“‘~-][A-Z]{0,2}|(?<!\w)[^\W\d_]{2,3})(?=\.? ?$)")
_NO_SUM = re.compile(r"\s?%|\s?per ?cent|[ -](?:\w+ )?(?:(?:a|per|each)[ -]share|cents?\b|pence\b)|p\b")


class Money(NamedTuple):
    """A sum, in whole units of its currency."""

    amount: int | float
    currency: str | None  # ISO 4217
    qualifier: str | None


def money_of(phrase: str, main_country: Callable[[], str | None] = lambda: None) -> Money | None:
    """Return the first sum in a phrase. `main_country` gives the text's country, which may settle whose peso it is."""
    for number in numbers_of(phrase):
        before, after = phrase[: number.start], phrase[number.end :]
        if _NO_SUM.match(after):
            return None
        sign, units = _BEFORE.search(before[-8:]), after.split()[:3]
        readings = [
            (" ".join(units[:at]), unit.strip(".,()-"))
            for at, unit in enumerate(units)
            if all(word[0].isupper() for word in units[:at])
        ]
        # A unit after the number is the more exact one, as in "$5 million CAD".
        for country, unit in [*reversed(readings), ("", sign[0] if sign else "")]:
            if codes := _currencies(unit):
                return Money(number.value, _choose(codes, unit, country, main_country), number.qualifier)
        if not after.strip() and not phrase[number.start :].isalpha():
            return Money(number.value, None, number.qualifier)
    return None


def _name(unit: str) -> str:
    word = unit.lower() if unit.lower() in _NAMES else unit.lower().removesuffix("s")
    return _NAMES.get(word, word)


def _currencies(unit: str) -> set[str]:
    """Return the currencies that a sign, a code or a name may stand for."""
    if unit.lower() in _SIGNS:
        return {_SIGNS[unit.lower()]}
    return _by_name().get(unit if unit.isupper() and len(unit) == 3 else _name(unit), set()) | (
        {"CNY"} if unit == "¥" else set()
    )


@cache
def _by_name() -> dict[str, set[str]]:
    codes = defaultdict(set)
    for country in (country for country in countries().values() if country.currency):
        codes[country.currency].add(country.currency)
        codes[country.currency_name.lower()].add(country.currency)
    return dict(codes)


def _choose(codes: set[str], unit: str, country_name: str, main_country: Callable[[], str | None]) -> str | None:
    if len(codes) == 1:
        return min(codes)
    named = {
        countries()[place.country].currency
        for place, kind in places_named(name_key(country_name))
        if place.kind == COUNTRY and kind != LANDMARK
    }
    if len(named & codes) == 1:
        return min(named & codes)
    country, usual = main_country(), _USUAL.get(_name(unit))
    local = countries()[country].currency if country else None
    if local not in codes or local == usual:
        return usual
    # In a text about Australia, `$` may be either country's dollar.
    return None if usual else local
