"""Making a Luigi process behave as a command: progress, one message for a failure, and a quiet end on Ctrl-C.

All of this changes the whole process, so it happens only when igi is the program, and never on import.
"""

import logging
import multiprocessing
import os
import signal
import sys
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from functools import cache

import luigi

from pipeline.errors import IgiError, describe, worker_died
from pipeline.runtime.parallel import end_with_parent
from pipeline.runtime.startup import start_process
from tasks.configuration import configure

_INTERRUPTED = "igi: interrupted. The same command resumes where this one stopped."
_is_command = False


def become_command(commands: Mapping[str, type]) -> None:
    """Read `workflows.cfg` for these tasks, and take over this process's error messages and signals."""
    _take_over_process()
    with exit_on_bad_input():
        configure(commands)


@contextmanager
def task_process(process: multiprocessing.Process) -> Iterator[None]:
    """Set up the worker process that runs a task. Under `spawn` and `forkserver`, it inherits none of the set-up."""
    if multiprocessing.current_process() is process and (parent := multiprocessing.parent_process()):
        _take_over_process()
        assert parent.pid
        end_with_parent(parent.pid)
    yield


@contextmanager
def exit_on_bad_input() -> Iterator[None]:
    """Turn bad input into one message and exit status 2, unless the tasks run in another project's pipeline."""
    try:
        yield
    except (IgiError, OSError) as error:
        if not _is_command:
            raise
        print(describe(error), file=sys.stderr)
        raise SystemExit(2) from None  # or Luigi would print a traceback, and go on scheduling


def _take_over_process() -> None:
    global _is_command
    if _is_command:
        return
    _is_command = True
    start_process()
    logging.getLogger("luigi-interface").addFilter(_without_traceback)
    luigi.Task.event_handler(luigi.Event.PROCESS_FAILURE)(lambda task, message: _say_once(describe(worker_died())))
    sys.excepthook, sys.unraisablehook = _on_uncaught, _on_swallowed
    # A job in a script's background ignores Ctrl-C. If its workers died of it, it would wait for them for ever.
    if hasattr(os, "register_at_fork") and signal.getsignal(signal.SIGINT) is not signal.SIG_IGN:
        os.register_at_fork(after_in_child=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL))


@cache
def _say_once(message: str) -> None:
    print(message, file=sys.stderr)


def _without_traceback(record: logging.LogRecord) -> bool:
    error = record.exc_info[1] if record.exc_info else None
    if isinstance(error, IgiError | OSError):
        _say_once(describe(error))
    return not isinstance(error, IgiError | OSError | SystemExit)


def _on_uncaught(kind: type[BaseException], error: BaseException, traceback: object) -> None:
    if kind is KeyboardInterrupt:
        print(_INTERRUPTED, file=sys.stderr)
    else:
        sys.__excepthook__(kind, error, error.__traceback__)


def _on_swallowed(unraisable: "sys.UnraisableHookArgs") -> None:
    """Exit on a Ctrl-C that Python would drop, as it does in a finaliser or a fork hook. Luigi forks for each task."""
    if unraisable.exc_type is KeyboardInterrupt:
        print(_INTERRUPTED, file=sys.stderr, flush=True)
        os._exit(128 + signal.SIGINT)
    sys.__unraisablehook__(unraisable)
