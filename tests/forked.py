"""Running a console script in a fork of a process that has the large libraries loaded, and none of igi.

Importing those is half the time of a small command, and the tests run hundreds.
"""

import gc
import multiprocessing
import os
import runpy
import sys
from pathlib import Path
from tempfile import NamedTemporaryFile

_LIBRARIES = ["stanza", "numba", "pandas", "pyarrow.parquet", "sklearn.linear_model", "joblib", "typer"]
_CONTEXT = multiprocessing.get_context("forkserver")
_CONTEXT.set_forkserver_preload(_LIBRARIES)


def run_forked(folder, command, env, seconds):
    """Its output and its exit status."""
    with NamedTemporaryFile("r") as output:
        process = _CONTEXT.Process(target=_become, args=(folder, command, env, output.name))
        process.start()
        try:
            process.join(seconds)
            assert process.exitcode is not None, f"still running after {seconds} seconds:\n{output.read()}"
        finally:
            process.kill()
        return output.read(), process.exitcode


def _become(folder, command, env, output):
    gc.freeze()
    multiprocessing.set_start_method(None, force=True)
    os.chdir(folder)
    os.environ.clear()
    os.environ.update(env)
    with Path(output).open("a") as file:
        for descriptor in (1, 2):
            os.dup2(file.fileno(), descriptor)
    sys.argv = command
    runpy.run_path(command[0], run_name="__main__")
