"""The `igi` command's way to the Luigi tasks, whose parameters decide every option that was not typed."""

import sys
from functools import cache
from typing import Any

import luigi

from tasks.commands import COMMANDS
from tasks.processes import become_command


@cache
def _configured() -> dict[str, Any]:
    become_command(COMMANDS)
    return COMMANDS


def task(name: str, **typed: object) -> Any:
    """An option that is None is left to workflows.cfg, or to its default."""
    return _configured()[name](**{option: value for option, value in typed.items() if value is not None})


def all_tasks(**typed: object) -> list[Any]:
    return [task(name, **typed) for name in _configured()]


def run(command: luigi.Task, workers: int | None = None) -> None:
    result = luigi.build([command], detailed_summary=True, **({"workers": workers} if workers else {}))
    if result.status != luigi.LuigiStatusCode.SUCCESS:
        sys.exit(1)
