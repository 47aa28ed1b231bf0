"""How long work reports its progress."""

import logging
import time
from collections.abc import Callable, Iterable, Iterator
from typing import Protocol, TypeVar

Item = TypeVar("Item")
_SECONDS_BETWEEN_MESSAGES = 15


class Progress(Protocol):
    """A way to show how far a loop has come."""

    def __call__(self, items: Iterable[Item], total: int, doing: str) -> Iterator[Item]:
        """Yield the items, and show how many of them are done."""


def silently(items: Iterable[Item], total: int, doing: str) -> Iterator[Item]:
    """Iterate over the items, and show nothing."""
    return iter(items)


def with_a_bar(items: Iterable[Item], total: int, doing: str) -> Iterator[Item]:
    """Iterate over the items with a text progress bar, which a terminal and a notebook both show."""
    from tqdm import tqdm

    return iter(tqdm(items, doing, total, leave=False, unit=""))


def in_the_log(
    items: Iterable[Item], total: int, doing: str, send: Callable[[str, int], None] | None = None
) -> Iterator[Item]:
    """Yield the items, and now and then log how many are done. `send` gets that message and a percentage often."""
    first_done = logged = sent = time.monotonic()
    for done, item in enumerate(items, 1):
        yield item
        now = time.monotonic()
        if done == 1:  # which also waited for loading and compiling
            first_done = now
        minutes_left = round((now - first_done) * (total - done) / max(done - 1, 1) / 60)
        message = f"{doing}: {done} of {total}" + (f", about {minutes_left} min left" if minutes_left else "")
        if send and (now - sent > 1 or done == total):
            send(message, 100 * done // total)
            sent = now
        if now - logged > _SECONDS_BETWEEN_MESSAGES:
            logging.getLogger("igi").info("  %s", message)
            logged = now
