"""The work folder as a whole: which results use which artifacts, and removing the rest."""

import os
import re
from collections.abc import Iterable
from functools import cache
from pathlib import Path
from typing import NamedTuple

from filelock import FileLock, Timeout

from pipeline.errors import IgiError
from pipeline.files import atomic, digest, read_json, remove, write_json

_REGISTRY = ".igi"
_STAGES = (
    "unpacked", "corpus", "parse-cache", "parse", "align", "features", "labels", "tables", "vectors", "network",
    "hints", "checkpoints", "epoch", "model", "pass", "score", "report", "extract",
)  # fmt: skip
_OURS = re.compile(r"[0-9a-f]{20}|\.[0-9a-f]{20}\.(lock|\w+\.draft)")


@cache
def enter(workdir: Path) -> FileLock:
    """Mark the folder as in use until this process ends."""
    (workdir / _REGISTRY).mkdir(parents=True, exist_ok=True)
    with FileLock(workdir / _REGISTRY / "cleaning"):
        lock = FileLock(workdir / _REGISTRY / f"{digest(os.urandom(8))}.running")
        lock.acquire()
    return lock


def record_use(workdir: Path, result: Path, artifacts: Iterable[Path]) -> None:
    """These artifacts are in use for as long as the result exists and is not made again."""
    with atomic(workdir / _REGISTRY / f"{digest(result)}.json") as draft:
        write_json(draft, {"result": str(result), "artifacts": [str(path.relative_to(workdir)) for path in artifacts]})


class Usage(NamedTuple):
    stage: str
    used: int  # in bytes
    unused: int


def clean(workdir: Path, dry_run: bool) -> list[Usage]:
    """Only what igi itself names so is ever removed."""
    if not (workdir / _REGISTRY).is_dir():
        raise IgiError(f"{workdir}: not an igi work folder")
    with FileLock(workdir / _REGISTRY / "cleaning"):
        if not dry_run:
            _refuse_if_running(workdir)
        records = [read_json(path) for path in (workdir / _REGISTRY).glob("*.json")]
        used = {workdir / name for record in records if Path(record["result"]).exists() for name in record["artifacts"]}
        holds_used = {path.parent for path in used}
        usage = []
        for stage in _STAGES:
            paths = [path for path in (workdir / stage).glob("*") if _OURS.fullmatch(path.name)]
            # An extraction lists its shards one by one.
            paths = [inner for path in paths for inner in (path.iterdir() if path in holds_used else [path])]
            unused = [path for path in paths if path not in used]
            if paths:
                usage.append(Usage(stage, sum(map(_size, used.intersection(paths))), sum(map(_size, unused))))
            for path in () if dry_run else unused:
                # Renamed first, so that an interrupted removal leaves nothing that looks complete.
                remove(path.rename(path.with_name(f".{digest(path.name)}.removed.draft")))
    return usage


def _refuse_if_running(workdir: Path) -> None:
    for path in (workdir / _REGISTRY).glob("*.running"):
        try:
            with FileLock(path, timeout=0):
                pass
        except Timeout:
            raise IgiError(f"{workdir}: a run is using this folder. Clean it when the run has ended.") from None
        path.unlink(missing_ok=True)


def _size(path: Path) -> int:
    return sum(file.stat().st_size for file in (path, *path.rglob("*")) if file.is_file())
