"""Running the real commands, as a user would."""

import csv
import json
import os
import shutil
import subprocess
import sys
import time
from pathlib import Path

from tests.forked import run_forked

ROOT = Path(__file__).parent.parent
DATA = Path(__file__).parent / "data"
BIN = Path(sys.executable).parent
EXPERIMENT = ("luigi", "--module", "workflows", "FullExperiment")
TRAIN_LINEAR = ("igi", "train", "--recipe", "standard")  # quicker, for what does not depend on the encoder
# The tests run side by side, and each further worker loads torch again. So by default a command sees one core.
_ENVIRONMENT = {"PATH": f"{BIN}{os.pathsep}{os.environ['PATH']}", "IGI_OFFLINE": "1", "LOKY_MAX_CPU_COUNT": "1"}
TWO_CORES = {"LOKY_MAX_CPU_COUNT": "2"}
_ONLY_STDOUT = {"stderr": subprocess.DEVNULL}
_MOST_SECONDS = 420


def start(folder, program, *arguments, env=None, **options):
    return subprocess.Popen(
        [BIN / program if (BIN / program).exists() else program, *map(str, arguments)],
        cwd=folder,
        env=os.environ | _ENVIRONMENT | (env or {}),
        text=True,
        **{"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT} | options,
    )


def attempt(folder, *command, **options):
    """Return a command's output and exit status. One with its own environment or limits starts from nothing."""
    if command[0] in ("igi", "luigi") and options in ({}, _ONLY_STDOUT):
        typed = list(map(str, [BIN / command[0], *command[1:]]))
        return run_forked(folder, typed, os.environ | _ENVIRONMENT, _MOST_SECONDS, with_stderr=not options)
    with start(folder, *command, **options) as process:
        try:
            return process.communicate(timeout=_MOST_SECONDS)[0], process.returncode
        finally:
            process.kill()


def run(folder, *command, **options):
    output, status = attempt(folder, *command, **options)
    assert status == 0, output
    return output


def refusal(folder, *command, **options):
    output, status = attempt(folder, *command, **options)
    assert status != 0, output
    assert "Traceback" not in output, output
    return output


def json_output(folder, *command):
    """Return what the command prints with `--json`."""
    return json.loads(run(folder, *command, "--json", **_ONLY_STDOUT))


def wait_until(condition, seconds=240):
    deadline = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < deadline, "the condition never held"
        time.sleep(0.02)


def write(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content if isinstance(content, bytes) else content.encode())
    return folder


def json_lines(*records):
    return "".join(json.dumps(record) + "\n" for record in records)


def case(name, folder):
    """A copy of one of the stored inputs, in which commands may write."""
    return shutil.copytree(DATA / "cases" / name, folder, dirs_exist_ok=True)


def copy_cache(source, folder, stages=("parse-cache",)):
    """Give a folder some stages of another's cache, to which other tests may be adding."""
    for stage in stages:
        unfinished = shutil.ignore_patterns("*.draft", "*.lock")
        shutil.copytree(source / "work" / stage, folder / "work" / stage, ignore=unfinished)
    return folder


def snapshot(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def csv_rows(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))
