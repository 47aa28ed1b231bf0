"""Ending a run at any moment, with no traceback and no process left behind."""

import multiprocessing
import os
import signal
import sys

import luigi

from pipeline.parallel import end_with_parent

_MESSAGE = "igi: interrupted. The same command resumes where this one stopped."


def end_quietly_on_ctrl_c() -> None:
    sys.excepthook, sys.unraisablehook = _on_uncaught, _on_swallowed
    if hasattr(os, "register_at_fork"):
        os.register_at_fork(after_in_child=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL))


def _on_uncaught(kind: type[BaseException], error: BaseException, traceback: object) -> None:
    if kind is KeyboardInterrupt:
        print(_MESSAGE, file=sys.stderr)
    else:
        sys.__excepthook__(kind, error, error.__traceback__)


def _on_swallowed(unraisable: "sys.UnraisableHookArgs") -> None:
    """Python drops an exception in a finaliser or a fork hook, and Luigi forks for every task."""
    if unraisable.exc_type is KeyboardInterrupt:
        print(_MESSAGE, file=sys.stderr, flush=True)
        os._exit(128 + signal.SIGINT)
    sys.__unraisablehook__(unraisable)


@luigi.Task.event_handler(luigi.Event.START)
def _tie_to_parent(task: luigi.Task) -> None:
    if (parent := multiprocessing.parent_process()) and parent.pid:
        end_with_parent(parent.pid)
