"""torch's threads. Importing this loads torch, so only modules that are imported late may."""

from collections.abc import Iterator
from concurrent.futures import Executor, ThreadPoolExecutor
from contextlib import contextmanager

import torch


@contextmanager
def one_thread() -> Iterator[None]:
    """Limit torch to one thread. We parallelise over documents, and results must not depend on the thread count."""
    before = torch.get_num_threads()
    torch.set_num_threads(1)
    try:
        yield
    finally:
        torch.set_num_threads(before)


@contextmanager
def threaded_executor(threads: int) -> Iterator[Executor]:
    """Provide an executor whose calls compute with so many torch threads. The caller computes with one.

    OpenMP keeps a pool for each thread that has used it, and a forked process waits for ever on the pool that it
    inherits. A new thread starts a new pool, which ends with it. So this is safe both after a fork and before one.
    """
    with one_thread(), ThreadPoolExecutor(1, initializer=torch.set_num_threads, initargs=(threads,)) as executor:
        yield executor
