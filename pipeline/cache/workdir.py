"""The work folder as a whole: which results use which artifacts, and removing the rest."""

import logging
import os
from collections.abc import Iterable, Iterator
from functools import cache
from pathlib import Path
from typing import NamedTuple

from filelock import FileLock, Timeout
from platformdirs import user_cache_path

from pipeline.cache import DEFAULT_WORKDIR
from pipeline.errors import IgiError
from pipeline.runtime.files import atomic, check_writable, digest, read_json, remove, write_json
from pipeline.runtime.folders import WORK_ENTRY, WORK_REGISTRY

log = logging.getLogger("igi")

_STAGES = (
    "unpacked", "corpus", "parse-cache", "parse", "align", "features", "labels", "tables", "network",
    "opinions", "checkpoints", "epoch", "model", "pass", "reasons", "score", "report", "model-copy", "extract",
    "blend", "incidents",
)  # fmt: skip
_SUBFOLDER = "igi-work"
_CACHE_TAG = "CACHEDIR.TAG"  # the usual mark of a cache, which backup programs pass over
Stamps = dict[str, str]  # for each of the user's files, its size and the time of its last change


class Use(NamedTuple):
    """Artifacts that hold the text of some of the user's files. They are kept only while those files are unchanged."""

    sources: Stamps
    artifacts: list[Path]

    def changed_sources(self) -> list[str]:
        """Return those of its files that have been changed or deleted since."""
        return [name for name, stamp in self.sources.items() if _stamp(Path(name)) != stamp]


class Usage(NamedTuple):
    """The disk space that one stage's artifacts take."""

    stage: str
    used: int  # in bytes
    unused: int


@cache
def choose(name: str, current_folder: Path) -> Path:
    """Return the work folder for a `--workdir`. A folder that holds the user's own files is never one.

    Where the default is such a folder, or cannot be made, the user's cache has one for the current folder. Any other
    name gets a subfolder.
    """
    folder = (current_folder / Path(name).expanduser()).resolve()
    if name != DEFAULT_WORKDIR:
        return folder if _is_free(folder) else folder / _SUBFOLDER
    try:
        check_writable(folder)
        if _is_free(folder):
            return folder
    except IgiError:
        pass
    return user_cache_path("igi") / "work" / digest(current_folder)


def _is_free(folder: Path) -> bool:
    """Tell whether igi made the folder, or it holds nothing of anyone else's."""
    if not folder.is_dir():
        return not folder.exists()
    if is_work_folder(folder) and (folder / _CACHE_TAG).exists():
        return True
    return all(
        path.name in _STAGES and path.is_dir() and all(WORK_ENTRY.fullmatch(entry.name) for entry in path.iterdir())
        for path in folder.iterdir()
        if path.name != WORK_REGISTRY
    )


@cache
def announce(workdir: Path) -> None:
    """Say where the cache is, once."""
    log.info("The cache is in %s. It holds your texts, and `igi clean` tidies it.", workdir)


@cache
def enter(workdir: Path) -> FileLock:
    """Make the folder if need be, and mark it as in use until this process ends."""
    check_writable(workdir)
    workdir.mkdir(0o700, parents=True, exist_ok=True)
    (workdir / WORK_REGISTRY).mkdir(exist_ok=True)
    (workdir / _CACHE_TAG).write_text("Signature: 8a477f597d28d172789f06886806bc55\n# igi's work folder\n")
    with FileLock(workdir / WORK_REGISTRY / "cleaning"):
        lock = FileLock(workdir / WORK_REGISTRY / f"{digest(os.urandom(8))}.running")
        lock.acquire()
    return lock


def is_work_folder(folder: Path) -> bool:
    """Tell whether igi has used this folder as a work folder."""
    return (folder / WORK_REGISTRY).is_dir()


def stamps(paths: Iterable[Path]) -> Stamps:
    """Return each file's size and time of last change, by its absolute path."""
    return {str(path.absolute()): _stamp(path) for path in paths}


def _stamp(path: Path) -> str:
    return f"{path.stat().st_size} {path.stat().st_mtime_ns}" if path.exists() else "gone"


def record_uses(workdir: Path, result: Path, uses: Iterable[Use]) -> None:
    """Record the artifacts that a result uses, so that `clean` keeps them until it is deleted or made again."""
    listed = [
        {"sources": use.sources, "artifacts": sorted({str(path.relative_to(workdir)) for path in use.artifacts})}
        for use in uses
    ]
    with atomic(workdir / WORK_REGISTRY / f"{digest(result)}.json") as draft:
        write_json(draft, {"result": str(result), "uses": listed})


def clean(workdir: Path, dry_run: bool) -> list[Usage]:
    """Remove the artifacts that no result uses, unless `dry_run`, and return each stage's size. Users' files stay."""
    if not is_work_folder(workdir):
        raise IgiError(f"{workdir}: not an igi work folder")
    with FileLock(workdir / WORK_REGISTRY / "cleaning"):
        if not dry_run:
            _refuse_if_running(workdir)
        records = {path: _still_used(workdir, path) for path in (workdir / WORK_REGISTRY).glob("*.json")}
        used = {artifact for artifacts in records.values() for artifact in artifacts}
        holders = {folder for path in used for folder in path.parents}
        usage = []
        for stage in _STAGES:
            entries = [path for path in (workdir / stage).glob("*") if WORK_ENTRY.fullmatch(path.name)]
            paths = [inner for path in entries for inner in _opened(path, holders)]
            unused = [path for path in paths if path not in used]
            if paths:
                usage.append(Usage(stage, sum(map(_size, used.intersection(paths))), sum(map(_size, unused))))
            for path in () if dry_run else unused:
                # Renamed first, so that an interrupted removal leaves nothing that looks complete.
                remove(path.rename(path.with_name(f".{digest(path.name)}.removed.draft")))
        for path in (path for path, artifacts in records.items() if not artifacts and not dry_run):
            path.unlink()
    return usage


def _still_used(workdir: Path, record_file: Path) -> list[Path]:
    try:
        record = read_json(record_file)
        uses = record["uses"] if Path(record["result"]).exists() else []
    except (IgiError, KeyError):  # a damaged record keeps nothing, and the cache is only a cache
        return []
    return [workdir / name for use in uses if not Use(**use).changed_sources() for name in use["artifacts"]]


def _opened(path: Path, folders_in_use: set[Path]) -> Iterator[Path]:
    """Yield the path or, if it is a folder with something in use inside, its contents."""
    if path in folders_in_use:
        for inner in path.iterdir():
            yield from _opened(inner, folders_in_use)
    else:
        yield path


def _refuse_if_running(workdir: Path) -> None:
    for path in (workdir / WORK_REGISTRY).glob("*.running"):
        try:
            with FileLock(path, timeout=0):
                pass
        except Timeout:
            raise IgiError(f"{workdir}: a run is using this folder. Clean it when the run has ended.") from None
        path.unlink(missing_ok=True)


def _size(path: Path) -> int:
    return sum(file.stat().st_size for file in (path, *path.rglob("*")) if file.is_file())
