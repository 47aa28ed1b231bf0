"""A stage is a Luigi task whose output is one versioned folder, `<workdir>/<stage>/<key>/`.

It reads other stages only through `self.input()`, so whatever it reads is in its key.
"""

import inspect
import logging
from collections.abc import Callable, Iterable, Iterator
from datetime import UTC, datetime
from functools import cached_property
from pathlib import Path
from typing import Any, ClassVar, TypeVar

import luigi
from filelock import FileLock

from pipeline.cache.sealed import is_whole, sealed_folder
from pipeline.cache.versioning import code_version
from pipeline.runtime.files import digest, remove, write_json
from pipeline.runtime.progress import in_the_log
from tasks.job import JobParameter

log = logging.getLogger("igi")

FORMAT_VERSION = 1
PROVENANCE = "provenance.json"
Item = TypeVar("Item")


class Reporting(luigi.Task):
    def progress(self, items: Iterable[Item], total: int, doing: str) -> Iterator[Item]:
        """Yield the items, and show progress in the log and on a central scheduler's page."""

        def send(message: str, percentage: int) -> None:
            self.set_status_message(message)
            self.set_progress_percentage(percentage)

        return in_the_log(items, total, doing, send if self.set_status_message else None)


class Artifact(luigi.Target):
    """A stage's folder, and the way to load what it holds."""

    def __init__(self, folder: Path, read: Callable[[Path], Any]) -> None:
        self.folder, self._read = folder, read

    def exists(self) -> bool:
        return is_whole(self.folder)

    def load(self) -> Any:
        return self._read(self.folder)


class Stage(Reporting):
    """The key hashes `significant()`, the code named in CODE and the keys of the required stages."""

    NAME: ClassVar[str]
    CODE: ClassVar[tuple[str, ...]] = ()
    job = JobParameter()

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.task_id = f"{self.get_task_family()}_{self.key}_{digest(self.job.workdir)[:6]}"

    def __hash__(self) -> int:
        return hash(self.task_id)

    def significant(self) -> object:
        return None

    def build(self, folder: Path) -> None:
        """Fill the folder."""
        raise NotImplementedError

    @staticmethod
    def read(folder: Path) -> Any:
        """What later stages get from `load()`."""
        return folder

    def loaded(self, *names: str) -> list[Any]:
        """The contents of the inputs that `requires` has under these names."""
        return [self.input()[name].load() for name in names]

    @cached_property
    def required(self) -> list["Stage"]:
        return luigi.task.flatten(self.requires())

    @cached_property
    def code(self) -> str:
        return code_version(f"tasks/{Path(inspect.getfile(type(self))).name}", "tasks/storage.py", *self.CODE)

    @cached_property
    def key(self) -> str:
        return digest(FORMAT_VERSION, self.NAME, self.significant(), self.code, [stage.key for stage in self.required])

    @property
    def folder(self) -> Path:
        return Path(self.job.workdir, self.NAME, self.key)

    @property
    def title(self) -> str:
        details = " ".join(str(value) for name, value in self.param_kwargs.items() if name != "job")
        return f"{self.get_task_family()} {details}".strip()

    def output(self) -> Artifact:
        return Artifact(self.folder, self.read)

    def run(self) -> Any:
        with FileLock(self.folder.with_name(f".{self.key}.lock")):  # another run may share the work folder
            if self.complete():
                return
            for leftover in (self.folder, *self.folder.parent.glob(f".{self.key}.*.draft")):
                remove(leftover)
            log.info("%s", self.title)
            with sealed_folder(self.folder) as draft:
                self.build(draft)
                write_json(draft / PROVENANCE, self._provenance())

    def lineage(self) -> list["Stage"]:
        """The finished stages behind this one, each before those that use it, and then itself."""
        found: dict[str, Stage] = {}

        def visit(stage: Stage) -> None:
            if stage.key not in found:
                for earlier in stage.made_from():
                    visit(earlier)
                found[stage.key] = stage

        visit(self)
        return list(found.values())

    def made_from(self) -> list["Stage"]:
        return self.required

    def _provenance(self) -> dict[str, object]:
        return {
            "format": FORMAT_VERSION,
            "task": self.title,
            "settings": self.significant(),
            "code": self.code,
            "inputs": [f"{stage.NAME}/{stage.key}" for stage in self.made_from()],
            "created": datetime.now(UTC).isoformat(timespec="seconds"),
        }
