"""Luigi parameters made from the options."""

import json
from typing import Any

import luigi

from tasks.options import Option


class SeveralParameter(luigi.Parameter):
    """One value, several on separate lines, or a JSON list."""

    def normalize(self, value: Any) -> tuple[str, ...]:
        if isinstance(value, str):
            value = json.loads(value) if value == "[]" or value.startswith('["') else value.splitlines()
        return tuple(str(item) for item in (value if isinstance(value, list | tuple) else [value]) if item)

    def serialize(self, values: tuple[str, ...]) -> str:
        return "\n".join(values)


_KINDS = {
    str: luigi.Parameter,
    bool: luigi.BoolParameter,
    int: luigi.IntParameter,
    float: luigi.FloatParameter,
    tuple: SeveralParameter,
    type(None): luigi.OptionalIntParameter,
}


def parameter(option: Option, default: str | None = None, significant: bool = True) -> Any:
    """With the option's own default, unless a task has another."""
    option = option._replace(default=default) if default else option
    return _KINDS[type(option.default)](option.default, significant=significant, description=option.description)
