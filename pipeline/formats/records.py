"""What the readers of JSON corpora share."""

from collections.abc import Iterator
from contextlib import contextmanager

from pipeline.errors import IgiError


@contextmanager
def expecting(shape: str, place: object) -> Iterator[None]:
    """Report JSON of the wrong shape by its place."""
    try:
        yield
    except KeyError as error:
        raise IgiError(f"{place}: not {shape}: the field {error} is missing") from error
    except (TypeError, ValueError, IndexError, AttributeError) as error:
        raise IgiError(f"{place}: not {shape} ({error})") from error
