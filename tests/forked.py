"""Running a console script in a fork of a process that has imported `tests.preloaded`.

A small command spends nine tenths of its time on loading, and the tests run hundreds.
"""

import gc
import multiprocessing
import os
import runpy
import sys
from pathlib import Path
from tempfile import NamedTemporaryFile

_CONTEXT = multiprocessing.get_context("forkserver")
_CONTEXT.set_forkserver_preload(["tests.preloaded", __name__])


def run_forked(folder, command, env, seconds, with_stderr=True):
    """Return the command's output and its exit status."""
    with NamedTemporaryFile("r") as output:
        process = _CONTEXT.Process(target=_become, args=(folder, command, env, output.name, with_stderr))
        process.start()
        try:
            process.join(seconds)
            assert process.exitcode is not None, f"still running after {seconds} seconds:\n{output.read()}"
        finally:
            process.kill()
        return output.read(), process.exitcode


def _become(folder, command, env, output, with_stderr):
    gc.freeze()
    multiprocessing.set_start_method(None, force=True)
    os.chdir(folder)
    os.environ.clear()
    os.environ.update(env)
    with Path(output).open("a") as file, Path(output if with_stderr else os.devnull).open("a") as errors:
        os.dup2(file.fileno(), 1)
        os.dup2(errors.fileno(), 2)
    sys.argv = command
    runpy.run_path(command[0], run_name="__main__")
