"""What the tasks that users name have in common: their Luigi parameters are the fields of a class of options."""

import json
from copy import copy
from dataclasses import fields
from pathlib import Path
from typing import Any, ClassVar

import luigi

from pipeline.runtime.files import digest
from tasks.options import WorkOptions, help_of
from tasks.stage import Reporting


class _SeveralParameter(luigi.Parameter):
    """One value, several on separate lines, or a JSON list."""

    def normalize(self, value: Any) -> tuple[str, ...]:
        if isinstance(value, str):
            value = json.loads(value) if value == "[]" or value.startswith('["') else value.splitlines()
        return tuple(str(item) for item in (value if isinstance(value, list | tuple) else [value]) if item)

    def serialize(self, values: tuple[str, ...]) -> str:
        return "\n".join(values)


_PARAMETERS = {
    str: luigi.Parameter,
    bool: luigi.BoolParameter,
    int: luigi.IntParameter,
    float: luigi.FloatParameter,
    tuple: _SeveralParameter,
    type(None): luigi.OptionalIntParameter,
}


class Command(Reporting):
    """A task with a parameter for each field of OPTIONS. `options` holds their values."""

    OPTIONS: ClassVar[type[WorkOptions]] = WorkOptions
    DEFAULTS: ClassVar[dict[str, str]] = {}  # where they differ from those of OPTIONS
    options: Any

    def __init_subclass__(cls) -> None:
        for option in map(copy, fields(cls.OPTIONS)):
            option.default = cls.DEFAULTS.get(option.name, option.default)
            kind, is_significant = _PARAMETERS[type(option.default)], option.name not in ("jobs", "dask")
            parameter = kind(option.default, significant=is_significant, description=help_of(option))
            setattr(cls, option.name, parameter)
            parameter.__set_name__(cls, option.name)  # Python does this only for what a class's body assigns

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.options = self.OPTIONS(**self.param_kwargs)
        self.task_id += f"_{digest(Path.cwd())[:6]}"  # paths are relative, and a central scheduler serves many folders

    @classmethod
    def configured_options(cls, **typed: object) -> Any:
        """Return the options that this task would have, without making one. `workflows.cfg` fills in the others."""
        return cls.OPTIONS(**dict(cls.get_param_values(cls.get_params(), [], typed)))
