"""Giving memory back to the system, so that the workers of the next stage can have it."""

import ctypes
import gc
import platform
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def freeing_memory() -> Iterator[None]:
    """Return freed memory to the system afterwards. It decorates a function that builds a network and drops it.

    A network's hooks refer back to it, so only a full collection frees it. Those are rare, since they count objects
    and not bytes. And glibc keeps what has been freed until it is asked.
    """
    yield
    gc.collect()
    if platform.libc_ver()[0] == "glibc":
        ctypes.CDLL(None).malloc_trim(0)
