"""Reading `workflows.cfg` into Luigi's configuration, from which every command takes its options."""

import configparser
import sys
from collections.abc import Mapping
from pathlib import Path

import luigi

from model.recipes import Settings, parse_changes
from pipeline.errors import IgiError, unknown
from pipeline.runtime.files import read_text

CONFIG_FILE = Path("workflows.cfg")
Sections = dict[str, dict[str, str]]
_SETTINGS = "igi_settings"  # the file's [settings], under a name that no other project's luigi.cfg has
_LUIGI_DEFAULTS = {
    "core": {"local_scheduler": "true", "log_level": "WARNING", "no_lock": "true"},
    "worker": {"wait_interval": "0.2", "wait_jitter": "0.1", "task_process_context": "tasks.processes.task_process"},
    "retcode": {
        "already_running": "10", "missing_data": "20", "not_run": "25", "task_failed": "30", "scheduling_error": "35",
        "unhandled_exception": "40",
    },
}  # fmt: skip
_LUIGI_SECTIONS = (*_LUIGI_DEFAULTS, "scheduler", "resources", "logging", "email", "smtp", "execution_summary")
_SCHEDULER_OPTIONS = ("scheduler_host", "scheduler_port", "scheduler_url")


def changed_settings(typed: str) -> dict[str, str]:
    """Return the [settings] of `workflows.cfg`, overruled by the `name=value` pairs of the command line."""
    config = luigi.configuration.get_config()
    return parse_changes(typed, dict(config.items(_SETTINGS)) if config.has_section(_SETTINGS) else {})


def configure(commands: Mapping[str, type]) -> None:
    """Load `workflows.cfg` into Luigi. It overrules our defaults, but not Luigi's own files or the command line."""
    sections, config = _read_file(), luigi.configuration.get_config()
    sections["core"] = _with_current_names(sections.get("core", {}))
    try:
        _check(sections, commands)
    except IgiError as error:
        raise IgiError(f"{CONFIG_FILE}: {error}") from error
    sections[_SETTINGS] = sections.pop("settings", {})
    in_luigis_files = _with_current_names(dict(config.items("core")) if config.has_section("core") else {})
    _fill_in(config, {"core": {name: in_luigis_files[name] for name in _SCHEDULER_OPTIONS if name in in_luigis_files}})
    _fill_in(config, sections)
    typed = tuple(f"--{name.replace('_', '-')}" for name in _SCHEDULER_OPTIONS)
    is_typed = any(argument.startswith(typed) for argument in sys.argv)
    if is_typed or any(config.has_option("core", name) for name in _SCHEDULER_OPTIONS):
        _fill_in(config, {"core": {"local_scheduler": "false"}})
    _fill_in(config, _LUIGI_DEFAULTS)


def _read_file() -> Sections:
    if not CONFIG_FILE.exists():
        return {}
    parser = configparser.ConfigParser(interpolation=None, inline_comment_prefixes=("#", ";"))
    try:
        parser.read_string("\n".join(map(str.strip, read_text(CONFIG_FILE).splitlines())), str(CONFIG_FILE))
    except configparser.Error as error:
        raise IgiError(f"{CONFIG_FILE}: {' '.join(str(error).split())}") from error
    return {
        section.strip(): {name.replace("-", "_"): value for name, value in parser[section].items()}
        for section in parser.sections()
    }


def _with_current_names(core: dict[str, str]) -> dict[str, str]:
    """Rename the options that Luigi's manual spells otherwise, such as `default_scheduler_host` to `scheduler_host`."""
    return {name.replace("-", "_").replace("default_scheduler", "scheduler"): value for name, value in core.items()}


def _check(sections: Sections, commands: Mapping[str, type[luigi.Task]]) -> None:
    Settings().changed(sections.get("settings", {}))
    owners = {"core": luigi.interface.core, "worker": luigi.worker.worker, **commands}
    for section, options in sections.items():
        if section not in (known := (*commands, "settings", *_LUIGI_SECTIONS)):
            raise unknown("section", section, known)
        parameters = dict(owners[section].get_params()) if section in owners else {}
        for name, value in options.items() if parameters else ():
            if name not in parameters:
                raise unknown(f"option in [{section}]", name, parameters)
            try:
                parameters[name].normalize(parameters[name].parse(value))
            except ValueError as error:
                raise IgiError(f"[{section}] {name} cannot be {value!r}") from error


def _fill_in(config: configparser.ConfigParser, sections: Sections) -> None:
    for section, options in sections.items():
        for name, value in options.items():
            if not config.has_option(section, name):
                config.set(section, name, value.replace("%", "%%"))
