"""The date that a phrase such as "last Friday" names, given the day on which it was written."""

import re
from datetime import date, timedelta

from pipeline.values.numbers import numbers_of

_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_WEEKDAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")
MONTH = (
    r"(?:jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?|sep(?:t|tember)?|oct(?:ober)?"
    r"|nov(?:ember)?|dec(?:ember)?)\b\.?"
)
_DAY = r"(?<![\d:.])\d{1,2}(?=(?:st|nd|rd|th)?\b)"
_YEAR = r"(?<![\d,])(?:1\d|2[01])\d\d\b(?!['’]s|,\d| (?:bce?|years)\b)"
_CLOCK = re.compile(
    r"\b\d{1,2}(?:[:.]\d\d){0,2} ?(?:[ap]\.? ?m\b\.?|o'clock)|\b\d{1,2}(?::\d\d){1,2}"
    r"|\b\d{4} ?(?:utc|gmt|hrs|hours|local|[a-z]{1,2}[sde]t)\b"
)
_HOLIDAYS = {
    "christmas eve": "24 december", "christmas day": "25 december", "boxing day": "26 december",
    "new year's eve": "31 december", "new year's day": "1 january", "last night": "yesterday",
    "the day before yesterday": "2 days ago",
}  # fmt: skip
# A range, a habit, or a time that counts from another than the day of writing.
_NO_DATE = re.compile(
    rf"\b(?:between|since|present|until|till|through|every|each|past|previous|following|same|that|before|after|within|to|and|or)\b"
    rf"|\b(?:later|earlier)$|\bthe (?:last|next) (?:year|month)|\d ?[-–/] ?\d|{MONTH} ?[-–] ?{MONTH}"
)
_ISO = re.compile(r"\b(\d{4})-(\d\d)-(\d\d)(?!\d)")
_CALENDAR = re.compile(
    rf"(?:(?P<day>{_DAY})\w* (?:of )?)?\b(?P<month>{MONTH})(?(day)|(?: (?:the )?(?P<later_day>{_DAY})\w*)?)"
    rf"(?:,? (?:of |in )?(?P<year>{_YEAR}))?"
)
_TODAY = re.compile(r"\b(?:today|tonight|this (?:morning|afternoon|evening))\b")
_SHIFTS = {"last": -1, "this": 0, "next": 1, "yesterday": -1, "tomorrow": 1}
_LEEWAY = timedelta(14)  # a day this near is meant, whatever the tense says: a year away, the year would be named
_LONG_AGO = timedelta(90)


def date_of(phrase: str, today: date | None, is_future: bool = False, may_be_a_name: bool = False) -> str | None:
    """Return the ISO date that a phrase names, as exact as it is: `2019`, `2019-03` or `2019-03-04`.

    `is_future` says which Friday "Friday" is. If the phrase `may_be_a_name`, as in "the September 11 attacks", a day
    with no year must be recent. None if the phrase names no single day, month or year, or needs `today` and lacks it.
    """
    text = " ".join(_CLOCK.sub(" ", phrase.lower().replace("’", "'")).split())
    for name, plain in _HOLIDAYS.items():
        text = text.replace(name, plain)
    try:
        if match := _ISO.search(text):
            return date(*map(int, match.groups())).isoformat() if not _ISO.search(text, match.end()) else None
        if _NO_DATE.search(text.replace("this past", "last")):
            return None
        if match := _CALENDAR.search(text):
            return _calendar_date(text, match, today, is_future, may_be_a_name)
        if today and (relative := _relative_date(text, today, is_future)):
            return relative
    except (ValueError, OverflowError):  # such as 30 February
        return None
    is_a_day = re.search(r"day\b", text)  # then four figures are a time of day
    return match[0] if (match := re.search(_YEAR, text)) and not is_a_day else None


def _calendar_date(
    text: str, match: re.Match[str], today: date | None, is_future: bool, may_be_a_name: bool
) -> str | None:
    month, day = _MONTHS.index(match["month"][:3]) + 1, int(match["day"] or match["later_day"] or 0)
    if stated := match["year"] or next(iter(re.findall(_YEAR, text)), None):
        year = int(stated)
    elif not today:
        return None
    elif shift := re.search(r"\b(last|this|next) year", text):
        year = today.year + _SHIFTS[shift[1]]
    else:
        word = re.search(r"\b(last|past|next) $", text[: match.start()])
        is_future = word[1] == "next" if word else is_future
        leeway = timedelta(-1) if word else _LEEWAY if day else timedelta(0)
        now = today if day else today.replace(day=1)
        # Every year has a 28th, and only the order matters here.
        days = [date(year, month, min(day or 1, 28)) for year in range(today.year - 1, today.year + 2)]
        chosen = (
            min(day for day in days if day >= now - leeway)
            if is_future
            else max(day for day in days if day <= now + leeway)
        )
        if may_be_a_name and day and today - chosen > _LONG_AGO:
            return None
        year = chosen.year
    return date(year, month, day or 1).isoformat()[: 10 if day else 7]


def _relative_date(text: str, today: date, is_future: bool) -> str | None:
    if _TODAY.search(text):
        return today.isoformat()
    if match := re.search(r"\b(yesterday|tomorrow)\b", text):
        return _shifted(today, _SHIFTS[match[1]], "day")
    if match := re.search(rf"(?:\b(last|past|next) )?\b({'|'.join(_WEEKDAYS)})\b", text):
        ahead = _WEEKDAYS.index(match[2]) - today.weekday()
        if week := re.search(r"\b(last|this|next) week\b", text):
            return _shifted(today, ahead + 7 * _SHIFTS[week[1]], "day")
        if re.search(rf"\b(?:in|of) {_YEAR}|\bago\b|\b(?:month|year)\b", text):  # some Friday of a month or a year
            return None
        is_future, unless_today = match[1] == "next" if match[1] else is_future, 7 if match[1] else 0
        return _shifted(today, ahead % 7 or unless_today if is_future else -(-ahead % 7 or unless_today), "day")
    if match := re.search(r"\b(last|this|next) (month|year)\b", text):
        return _shifted(today, _SHIFTS[match[1]], match[2])
    if match := re.fullmatch(r"(?:just |only |exactly )?(.+) (day|month|year)s? ago", text):
        number = next(numbers_of("one" if match[1] == "a" else match[1]), None)
        if number and isinstance(number.value, int) and not (number.qualifier or number.start):
            return _shifted(today, -number.value, match[2])
    return None


def _shifted(today: date, count: int, unit: str) -> str:
    if unit == "day":
        return (today + timedelta(count)).isoformat()
    year, month = divmod(today.year * 12 + today.month - 1 + count * (12 if unit == "year" else 1), 12)
    return date(year, month + 1, 1).isoformat()[: 4 if unit == "year" else 7]


def common_date(dates: list[str]) -> str | None:
    """Return the most exact of several ISO dates if the others hold it, and otherwise the month or year of them all."""
    if not dates:
        return None
    most_exact = max(dates, key=len)
    for length in (10, 7, 4):
        if all(most_exact[:length].startswith(other[:length]) for other in dates):
            return most_exact[:length]
    return None
