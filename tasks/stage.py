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
from pipeline.runtime.files import digest, read_json, remove, write_json
from pipeline.runtime.progress import in_the_log
from tasks.job import JobParameter

log = logging.getLogger("igi")

FORMAT_VERSION = 1
PROVENANCE = "provenance.json"
Item = TypeVar("Item")


class Reporting(luigi.Task):
    """A task that can report its progress."""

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
        """Read the folder's contents, as the stage that made it defines them."""
        return self._read(self.folder)


class Stage(Reporting):
    """A task that builds one cached folder. Its key hashes `significant()`, its CODE and the required stages' keys."""

    NAME: ClassVar[str]
    CODE: ClassVar[tuple[str, ...]] = ()
    JSON_FILE: ClassVar[str] = ""  # what `read` loads, unless it is overridden
    job = JobParameter()

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.task_id = f"{self.get_task_family()}_{self.key}_{digest(self.work_folder)[:6]}"

    def __hash__(self) -> int:
        return hash(self.task_id)

    @property
    def work_folder(self) -> str:
        """The folder that holds all stages' artifacts."""
        return self.job.workdir

    def significant(self) -> object:
        """Return the settings that this stage's result depends on, for its key."""
        return None

    def build(self, folder: Path) -> None:
        """Fill the folder."""
        raise NotImplementedError

    @classmethod
    def read(cls, folder: Path) -> Any:
        """Load a finished folder's contents. Later stages get this from `load()`."""
        return read_json(folder / cls.JSON_FILE) if cls.JSON_FILE else folder

    def loaded(self, *names: str) -> list[Any]:
        """Load the inputs that `requires` has under these names."""
        return [self.input()[name].load() for name in names]

    @cached_property
    def required(self) -> list["Stage"]:
        """The required stages, as a flat list."""
        return luigi.task.flatten(self.requires())

    @cached_property
    def code(self) -> str:
        """The digest of the code that builds this stage."""
        return code_version(f"tasks/{Path(inspect.getfile(type(self))).name}", "tasks/storage.py", *self.CODE)

    @cached_property
    def key(self) -> str:
        """The digest of all that the result depends on, which names its folder."""
        return digest(FORMAT_VERSION, self.NAME, self.significant(), self.code, [stage.key for stage in self.required])

    @property
    def folder(self) -> Path:
        """The folder of this stage's artifact."""
        return Path(self.work_folder, self.NAME, self.key)

    @property
    def title(self) -> str:
        """The task's name and parameters, for the log."""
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
        """Return the finished stages behind this one, each before those that use it, and then this one."""
        stages: dict[str, Stage] = {}

        def visit(stage: Stage) -> None:
            if stage.key not in stages:
                for earlier in stage.made_from():
                    visit(earlier)
                stages[stage.key] = stage

        visit(self)
        return list(stages.values())

    def made_from(self) -> list["Stage"]:
        """Return the stages that this one was built from, including any that it yielded while it ran."""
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
