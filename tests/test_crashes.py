"""However a run ends, the same command gives the result of an unbroken one."""

import os
import resource
import shutil
import signal

import psutil
import pytest

from tests.commands import EXPERIMENT, refusal, run, start, wait_until

COMMAND = (*EXPERIMENT, "--systems", "igi")


@pytest.fixture
def folder(tmp_path, experiment):
    shutil.copytree(experiment / "work" / "parse-cache", tmp_path / "work" / "parse-cache")
    return tmp_path


def assert_unbroken(out, results):
    for name in ("igi/model/arrays.npz", "igi/model/model.json", "igi/test.parquet"):
        assert (out / name).read_bytes() == (results / name).read_bytes()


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


def test_sigkill_and_ctrl_c_resume_from_the_last_finished_stage(folder, results):
    def has(stage, count):
        return lambda: len(list((folder / "work" / stage).glob("[!.]*/provenance.json"))) >= count

    for stage, count in (("parse", 1), ("epoch", 2)):
        with start(folder, *COMMAND, "--workers", 2) as process:
            interrupt(process, has(stage, count), process.kill)
    with start(folder, *COMMAND, "--workers", 2, start_new_session=True) as process:
        output = interrupt(process, has("epoch", 4), lambda: os.killpg(process.pid, signal.SIGINT))
    assert "Traceback" not in output
    assert "igi epoch 1," not in output
    with start(folder, *COMMAND) as process:
        interrupt(process, has("pass", 1), process.kill)
    assert "Epoch" not in run(folder, *COMMAND)
    assert_unbroken(folder / "results" / "sample", results)


def test_ctrl_c_is_not_lost_while_a_worker_is_forked(tmp_path):
    script = (
        "import os, signal, workflows\n"
        "os.register_at_fork(before=lambda: signal.raise_signal(signal.SIGINT))\n"
        "os.fork()\n"
        "print('went on')"
    )
    output = refusal(tmp_path, "python", "-c", script)
    assert "interrupted" in output
    assert "went on" not in output


def test_a_disk_that_fills_up(folder, results):
    def limit_file_size():
        resource.setrlimit(resource.RLIMIT_FSIZE, (300_000, 300_000))

    assert "File too large" in refusal(folder, *COMMAND, preexec_fn=limit_file_size)
    assert not (folder / "results").exists()
    run(folder, *COMMAND)
    assert_unbroken(folder / "results" / "sample", results)


def test_two_runs_share_a_work_folder(folder, results):
    with start(folder, *COMMAND, "--out", "one") as process:
        output = run(folder, *COMMAND, "--out", "two") + process.communicate()[0]
    assert output.count("igi epoch 3,") == 1
    for name in ("one", "two"):
        assert_unbroken(folder / name, results)
