"""Computing a result for each shard of documents, through Parquet files in the work folder."""

import logging
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from itertools import compress
from pathlib import Path
from typing import TypeVar

import pyarrow as pa
import pyarrow.parquet as pq

from pipeline.documents import Document
from pipeline.runtime.files import atomic, digest
from pipeline.runtime.parallel import Workers
from pipeline.runtime.progress import Progress
from pipeline.runtime.startup import hiding_import

log = logging.getLogger("igi")

_MEAN_SHARD_CHARACTERS = 20_000
Shard = list[Document]
Result = TypeVar("Result")


def text_shards(documents: Iterable[Document]) -> Iterator[Shard]:
    """Cut documents into shards. Each text decides whether one ends with it, so an edit changes only its own shard."""
    shard, size = [], 0
    for document in documents:
        shard.append(document)
        size += (weight := len(document.text) + 100)
        if int(digest(document.text), 16) % _MEAN_SHARD_CHARACTERS < weight or size > 8 * _MEAN_SHARD_CHARACTERS:
            yield shard
            shard, size = [], 0
    if shard:
        yield shard


def cached(
    path: Path | None,
    compute: Callable[[], Result],
    to_table: Callable[[Result], pa.Table],
    from_table: Callable[[pa.Table], Result],
) -> Result:
    """Read a result from its file in the cache, or compute it and store it there. Without a path, only compute it."""
    if path and _is_whole(path):
        return from_table(pq.ParquetFile(path).read(use_threads=False))
    result = compute()
    if path:
        with atomic(path) as draft, hiding_import("pandas"):  # pyarrow imports it only to rule out its types
            pq.write_table(to_table(result), draft)
    return result


def cached_map(
    compute: Callable[[Shard], Result],
    documents: Iterable[Document],
    files_of: Callable[[Shard], list[Path]] | None,
    workers: Workers,
    progress: Progress,
    doing: str,
) -> Iterator[Result]:
    """Return `compute` of each shard, in order. It must store its work in `files_of(shard)`, if there is a cache.

    The workers first fill in the missing files, so a stopped run resumes and no more than a few shards are in memory.
    For that, `documents` is read three times.
    """
    if files_of is None:
        shards = list(text_shards(documents))
        return progress(workers.map(compute, shards), len(shards), f"{doing}, shards")
    is_missing = [not all(map(_is_whole, files_of(shard))) for shard in text_shards(documents)]
    log.info("%s: %d of %d shards to compute", doing, sum(is_missing), len(is_missing))
    if any(is_missing):
        missing = compress(text_shards(documents), is_missing)
        deque(progress(workers.map(compute, missing), sum(is_missing), f"{doing}, shards"), maxlen=0)
    return map(compute, text_shards(documents))


def _is_whole(path: Path) -> bool:
    """Tell whether a Parquet file is there and was not cut short, by its footer, which is written last."""
    try:
        pq.read_metadata(path)
    except (pa.ArrowException, OSError):
        return False
    return True
