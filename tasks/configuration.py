"""Making Luigi behave as a command: no scheduler needed, honest exit codes, and one message for bad input."""

import configparser
import logging
import sys
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path

import luigi

from model.recipes import Settings, typed_changes
from pipeline.errors import IgiError, describe, unknown
from pipeline.files import read_text
from tasks.interruption import end_quietly_on_ctrl_c

CONFIG_FILE = Path("workflows.cfg")
_LUIGI_DEFAULTS = {
    "core": {"local_scheduler": "true", "log_level": "WARNING", "no_lock": "true"},
    "worker": {"wait_interval": "0.2", "wait_jitter": "0.1"},
    "retcode": {
        "already_running": "10", "missing_data": "20", "not_run": "25", "task_failed": "30", "scheduling_error": "35",
        "unhandled_exception": "40",
    },
}  # fmt: skip
_LUIGI_SECTIONS = (*_LUIGI_DEFAULTS, "scheduler", "resources", "logging", "email", "smtp", "execution_summary")
_SCHEDULER_OPTIONS = ("--scheduler-host", "--scheduler-port", "--scheduler-url")


@contextmanager
def exit_on_bad_input() -> Iterator[None]:
    """Luigi would print a traceback, and go on scheduling."""
    try:
        yield
    except (IgiError, OSError) as error:
        print(describe(error), file=sys.stderr)
        raise SystemExit(2) from None


def _config_file() -> dict[str, dict[str, str]]:
    if not CONFIG_FILE.exists():
        return {}
    parser = configparser.ConfigParser(interpolation=None, inline_comment_prefixes=("#", ";"))
    try:
        parser.read_string("\n".join(map(str.strip, read_text(CONFIG_FILE).splitlines())), str(CONFIG_FILE))
    except configparser.Error as error:
        raise IgiError(f"{CONFIG_FILE}: {' '.join(str(error).split())}") from error
    return {name.strip(): dict(parser[name]) for name in parser.sections()}


def changed_settings(typed: str) -> dict[str, str]:
    """The file's [settings], overruled by the `name=value` pairs of the command line."""
    return typed_changes(typed, _config_file().get("settings", {}))


def configure(commands: Mapping[str, type]) -> None:
    """Luigi's own files and the command line overrule workflows.cfg, which overrules our defaults."""
    with exit_on_bad_input():
        sections = _config_file()
        try:
            _check(sections, commands)
        except IgiError as error:
            raise IgiError(f"{CONFIG_FILE}: {error}") from error
    config = luigi.configuration.get_config()
    _fill_in(config, sections)
    in_file = any(config.has_option("core", option[2:].replace("-", "_")) for option in _SCHEDULER_OPTIONS)
    if in_file or any(argument.startswith(_SCHEDULER_OPTIONS) for argument in sys.argv):
        _fill_in(config, {"core": {"local_scheduler": "false"}})
    _fill_in(config, _LUIGI_DEFAULTS)
    logging.getLogger("luigi-interface").addFilter(_without_traceback)
    end_quietly_on_ctrl_c()


def _check(sections: dict[str, dict[str, str]], commands: Mapping[str, type]) -> None:
    Settings().changed(sections.get("settings", {}))
    own = {"core": luigi.interface.core, "worker": luigi.worker.worker, **commands}
    for section, options in sections.items():
        if section not in (known := (*commands, "settings", *_LUIGI_SECTIONS)):
            raise unknown("section", section, known)
        parameters = dict(own[section].get_params()) if section in own else {}
        for name, value in options.items() if parameters else ():
            if name not in parameters:
                raise unknown(f"option in [{section}]", name, parameters)
            try:
                parameters[name].parse(value)
            except ValueError as error:
                raise IgiError(f"[{section}] {name} cannot be {value!r}") from error


def _fill_in(config: configparser.ConfigParser, sections: Mapping[str, Mapping[str, str]]) -> None:
    for section, options in sections.items():
        for name, value in options.items():
            if not config.has_option(section, name):
                config.set(section, name, value.replace("%", "%%"))


def _without_traceback(record: logging.LogRecord) -> bool:
    error = record.exc_info[1] if record.exc_info else None
    if isinstance(error, IgiError | OSError):
        print(describe(error), file=sys.stderr)
    return not isinstance(error, IgiError | OSError | SystemExit)
