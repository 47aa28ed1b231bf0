"""Stopping a command at a chosen moment."""

import psutil

from tests.running import wait_until


def is_gone(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def interrupt(process, is_due, stop):
    """Returns the rest of its output, once it and all its children have ended."""
    wait_until(lambda: is_due() or process.poll() is not None)
    assert process.poll() is None
    family = psutil.Process(process.pid).children(recursive=True)
    stop()
    wait_until(lambda: all(map(is_gone, family)), seconds=20)
    output = process.communicate()[0]
    assert process.returncode != 0
    return output
