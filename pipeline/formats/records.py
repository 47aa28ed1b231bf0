"""Messages that several readers share."""

from collections.abc import Iterator
from contextlib import contextmanager

from pipeline.errors import IgiError

TEXT_CHANGED = "Any edit to an annotated text, even to its spaces or to how its accents are stored, moves offsets."


@contextmanager
def expecting(expected: str, place: object) -> Iterator[None]:
    """Turn the errors that JSON of the wrong shape causes in a `with` block into an `IgiError` that names `place`."""
    try:
        yield
    except KeyError as error:
        raise IgiError(f"{place}: not {expected}: the field {error} is missing") from error
    except (TypeError, ValueError, IndexError, AttributeError, OverflowError) as error:
        raise IgiError(f"{place}: not {expected} ({error})") from error


def whole_offset(value: object, place: str) -> int:
    """Return an offset as an integer. It may be `3.0` or `"3"`, if its file went through a spreadsheet or pandas."""
    if not (digits := str(value).strip().removesuffix(".0")).isdecimal():
        raise IgiError(f"{place}: the offset {value!r} is no whole number from 0 up")
    return int(digits)
