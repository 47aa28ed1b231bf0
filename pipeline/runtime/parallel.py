"""Maps over shards of documents, through joblib: in this process, in local workers, or on a Dask cluster."""

import os
import signal
import threading
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from itertools import chain, islice
from typing import TypeVar

import psutil
from joblib import Parallel, cpu_count, delayed, parallel_config
from joblib.externals.loky import ProcessPoolExecutor, get_reusable_executor
from joblib.externals.loky.process_executor import TerminatedWorkerError

from pipeline.errors import IgiError, worker_died
from pipeline.runtime.startup import start_process

Item = TypeVar("Item")
Result = TypeVar("Result")
_ONE_SHARD_AT_A_TIME = threading.Lock()


def shards(items: Iterable[Item], size_of: Callable[[Item], int], limit: int) -> Iterator[list[Item]]:
    """Yield consecutive groups of items, each ending once its total size reaches the limit."""
    shard, size = [], 0
    for item in items:
        shard.append(item)
        size += size_of(item)
        if size >= limit:
            yield shard
            shard, size = [], 0
    if shard:
        yield shard


def _map_shard(function: Callable[[Item], Result], shard: list[Item]) -> list[Result]:
    return [function(item) for item in shard]


@dataclass(frozen=True)
class Workers:
    """Where parallel work runs: in local processes, or on a Dask cluster."""

    jobs: int = 0  # 0 is one for each core
    dask: str = ""  # a scheduler's address

    @property
    def cores(self) -> int:
        """The number of this machine's cores that may be used."""
        return self.jobs or cpu_count()

    def map(self, function: Callable[[Item], Result], items: Iterable[Item]) -> Iterator[Result]:
        """Yield `function` of each item, in order. Items are drawn as workers come free, so few are in memory."""
        items = iter(items)
        first = list(islice(items, 2))
        items, jobs = chain(first, items), self.cores
        if self.dask and first:
            yield from self._on_cluster(delayed(_in_turn)(function, item) for item in items)
        elif jobs == 1 or len(first) < 2:
            yield from map(function, items)
        else:
            try:
                start, calls = partial(_start_worker, os.getpid()), map(delayed(function), items)
                yield from Parallel(jobs, return_as="generator", batch_size=1, initializer=start)(calls)
            except TerminatedWorkerError as error:
                raise worker_died() from error
            finally:
                get_reusable_executor(reuse=True).shutdown(wait=True)  # idle workers would keep the command from ending

    def map_in_shards(
        self, function: Callable[[Item], Result], items: Iterable[Item], size_of: Callable[[Item], int], limit: int
    ) -> Iterator[Result]:
        """Yield `function` of each item, in order, sending small items to workers in shards of about `limit`."""
        return chain.from_iterable(self.map(partial(_map_shard, function), shards(items, size_of, limit)))

    def _on_cluster(self, calls: Iterable) -> Iterator:
        try:
            from distributed import Client
        except ImportError as error:
            raise IgiError('a Dask cluster needs the dask extra: in the igi folder, pip install ".[dask]"') from error
        try:
            client = Client(self.dask, timeout=10)
        except (OSError, ValueError) as error:
            raise IgiError(f"no Dask scheduler answers at {self.dask} ({error})") from error
        with client, parallel_config(backend="dask"):
            yield from Parallel(-1, return_as="generator", batch_size=1)(calls)


ONE_PROCESS = Workers(jobs=1)


def in_own_process(function: Callable[[Item], Result], item: Item) -> Result:
    """Call the function in a new interpreter, so that what it loads does not make this process unsafe to fork."""
    with ProcessPoolExecutor(1, initializer=_start_worker, initargs=(os.getpid(),)) as executor:
        try:
            return executor.submit(function, item).result()
        except TerminatedWorkerError as error:
            raise worker_died() from error


def _in_turn(function: Callable[[Item], Result], item: Item) -> Result:
    """Call the function under a lock. A Dask worker's threads share one parser and one decoder."""
    with _ONE_SHARD_AT_A_TIME:
        return function(item)


def _start_worker(parent: int) -> None:
    start_process()
    end_with_parent(parent)


def end_with_parent(parent_id: int) -> None:
    """Make this worker end quietly on Ctrl-C, and soon after its parent even if that is killed outright."""
    signal.signal(signal.SIGINT, signal.SIG_DFL)

    def watch() -> None:
        with suppress(psutil.NoSuchProcess):
            parent = psutil.Process(parent_id)  # `os.getppid` would not do: on Windows it never changes
            while parent.is_running() and parent.status() != psutil.STATUS_ZOMBIE:
                time.sleep(0.2)
        os._exit(1)

    threading.Thread(target=watch, daemon=True).start()
