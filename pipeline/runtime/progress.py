"""How long work reports its progress."""

from collections.abc import Iterable, Iterator
from typing import Protocol, TypeVar

Item = TypeVar("Item")


class Progress(Protocol):
    def __call__(self, items: Iterable[Item], total: int, doing: str) -> Iterator[Item]:
        """Yield the items, and show how many of them are done."""


def silently(items: Iterable[Item], total: int, doing: str) -> Iterator[Item]:
    return iter(items)


def with_a_bar(items: Iterable[Item], total: int, doing: str) -> Iterator[Item]:
    """A line of text that redraws itself, which a terminal and a notebook both show."""
    from tqdm import tqdm

    return iter(tqdm(items, doing, total, leave=False, unit=""))
