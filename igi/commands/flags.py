"""The flags that the `igi` command shares with the Luigi tasks, and the way from what was typed to their options."""

import sys
from collections.abc import Callable
from dataclasses import fields
from functools import cache
from inspect import Parameter, signature
from typing import Annotated, Any

import typer

from tasks.options import WorkOptions, help_of

_ONLY_ONCE = ("types",)  # a user may mean a second one as an addition, so it must not replace the first


def with_flags(options: type[WorkOptions], names: str) -> Callable[[Callable], Callable]:
    """Give a command a flag for each named option. Its `**typed` gets them, with None for those that were not typed."""

    def decorate(command: Any) -> Callable:
        declared, flags = {option.name: option for option in fields(options)}, []
        for name in names.split():
            default, metavar = declared[name].default, "<str>" if name in _ONLY_ONCE else None
            flag = typer.Option(f"--{name.replace('_', '-')}", help=help_of(declared[name]), metavar=metavar)
            is_repeatable = isinstance(default, tuple) or name in (*_ONLY_ONCE, "set")
            kind: Any = list[str] if is_repeatable else int if default is None else type(default)
            flags.append(Parameter(name, Parameter.KEYWORD_ONLY, default=None, annotation=Annotated[kind | None, flag]))
        *explicit, _ = signature(command).parameters.values()  # the last is `**typed`
        command.__signature__ = signature(command).replace(parameters=[*explicit, *flags])
        return command

    return decorate


def configured(task: str, **typed: Any) -> Any:
    """Return a task's options: those that were typed, and for the rest `workflows.cfg`'s values or the defaults."""
    return commands()[task].configured_options(**_values(typed))


def run_task(task: str, workers: int | None = None, **typed: Any) -> None:
    """Run a Luigi task and all that it needs, and exit with 1 if that fails."""
    import luigi

    options = {"workers": workers} if workers else {}
    result = luigi.build([commands()[task](**_values(typed))], detailed_summary=True, **options)
    if result.status != luigi.LuigiStatusCode.SUCCESS:
        sys.exit(1)


@cache
def commands() -> dict[str, Any]:
    """Return the tasks that users name, once this process has read `workflows.cfg` for them."""
    from tasks.commands import COMMANDS
    from tasks.processes import become_command

    become_command(COMMANDS)
    return COMMANDS


def _values(typed: dict[str, Any]) -> dict[str, Any]:
    values = {name: value for name, value in typed.items() if value is not None}
    for name in (name for name in (*_ONLY_ONCE, "set") if isinstance(values.get(name), list)):
        if name in _ONLY_ONCE and len(values[name]) > 1:
            raise typer.BadParameter("it can be given only once", param_hint=f"--{name}")
        values[name] = " ".join(values[name])
    return values
