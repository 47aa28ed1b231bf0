"""What the tasks that users name have in common."""

from pathlib import Path
from typing import Any

from pipeline.cache.workdir import choose
from pipeline.errors import IgiError
from pipeline.runtime.files import digest
from pipeline.runtime.parallel import Workers
from tasks import options
from tasks.parameters import parameter
from tasks.stage import Reporting


def user_paths(names: tuple[str, ...]) -> tuple[str, ...]:
    """A path from `workflows.cfg` or from Python has not been through a shell."""
    return tuple(str(Path(name).expanduser()) for name in names)


class Command(Reporting):
    workdir = parameter(options.WORKDIR)
    jobs = parameter(options.JOBS, significant=False)
    dask = parameter(options.DASK, significant=False)
    encoding = parameter(options.ENCODING)

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.task_id += f"_{digest(Path.cwd())[:6]}"  # paths are relative, and a central scheduler serves many folders

    @property
    def work_folder(self) -> Path:
        return choose(self.workdir, Path.cwd())

    @property
    def workers(self) -> Workers:
        if self.jobs < 0:
            raise IgiError(f"--jobs must be 0 or more, not {self.jobs}")
        return Workers(self.jobs, self.dask)
