"""torch's threads. Importing this loads torch, so only modules that are imported late may."""

from collections.abc import Iterator
from contextlib import contextmanager
from multiprocessing import parent_process

import torch


@contextmanager
def with_threads(count: int) -> Iterator[None]:
    """A child process gets only one: with more, it would hang if its parent had computed before it was forked."""
    before = torch.get_num_threads()
    torch.set_num_threads(1 if parent_process() else count)
    try:
        yield
    finally:
        torch.set_num_threads(before)


@contextmanager
def one_thread() -> Iterator[None]:
    """We parallelise over documents, and their results must not depend on the number of threads."""
    with with_threads(1):
        yield
