"""However a run ends, the same command gives the result of an unbroken one."""

import os
import re
import resource
import shutil
import signal

import psutil
import pytest

from pipeline.accelerated.jit import CACHE_FOLDER
from tests.running import (
    EXPERIMENT,
    ROOT,
    TWO_CORES,
    attempt,
    copy_cache,
    json_lines,
    refusal,
    run,
    start,
    wait_until,
    write,
)
from tests.slow.interrupting import interrupt, is_gone

IGI_ONLY = (*EXPERIMENT, "--systems", "igi")
COMMAND = (*IGI_ONLY, "--set", "epochs=4")  # enough to be stopped between two epochs, twice


@pytest.fixture(scope="module")
def unbroken(tmp_path_factory, experiment):
    """The results of COMMAND."""
    folder = tmp_path_factory.mktemp("unbroken")
    run(folder, *COMMAND, "--workdir", experiment / "work")
    return folder / "results" / "sample"


def assert_unbroken(out, unbroken):
    for name in ("igi/model/arrays.npz", "igi/model/model.json", "igi/test.parquet"):
        assert (out / name).read_bytes() == (unbroken / name).read_bytes()


def test_two_workers_on_two_cores_give_the_results_of_one(tmp_path, unbroken):
    run(tmp_path, *COMMAND, "--workers", 2, env=TWO_CORES)
    assert_unbroken(tmp_path / "results" / "sample", unbroken)


def test_sigkill_and_ctrl_c_resume_from_the_last_finished_stage(parsed, unbroken):
    def has(stage, count):
        return lambda: len(list((parsed / "work" / stage).glob("[!.]*/provenance.json"))) >= count

    for stage, count in (("parse", 1), ("epoch", 2)):
        with start(parsed, *COMMAND, "--workers", 2, env=TWO_CORES) as process:
            interrupt(process, has(stage, count), process.kill)
    with start(parsed, *COMMAND, "--workers", 2, env=TWO_CORES, start_new_session=True) as process:
        output = interrupt(process, has("epoch", 4), lambda: os.killpg(process.pid, signal.SIGINT))
    assert "Traceback" not in output
    assert "igi epoch 1," not in output
    with start(parsed, *COMMAND) as process:
        interrupt(process, has("pass", 1), process.kill)
    assert "Epoch" not in run(parsed, *COMMAND)
    assert_unbroken(parsed / "results" / "sample", unbroken)


def test_ctrl_c_is_not_lost_while_a_worker_is_forked(tmp_path):
    script = (
        "import os, signal, igi.commands.flags\n"
        "igi.commands.flags.commands()\n"
        "os.register_at_fork(before=lambda: signal.raise_signal(signal.SIGINT))\n"
        "os.fork()\n"
        "print('went on')"
    )
    output = refusal(tmp_path, "python", "-c", script)
    assert "interrupted" in output
    assert "went on" not in output


def test_workers_ignore_ctrl_c_where_their_command_does(tmp_path):
    script = (
        "import os, signal, igi.commands.flags\n"
        "signal.signal(signal.SIGINT, signal.SIG_IGN)\n"
        "igi.commands.flags.commands()\n"
        "if os.fork(): os.wait()\n"
        "else: signal.raise_signal(signal.SIGINT); print('went on')"
    )
    assert "went on" in run(tmp_path, "python", "-c", script)


def test_a_disk_that_fills_up(parsed, unbroken):
    def limit_file_size():
        resource.setrlimit(resource.RLIMIT_FSIZE, (300_000, 300_000))

    assert re.search("work/.*: cannot write it .*File too large", refusal(parsed, *COMMAND, preexec_fn=limit_file_size))
    assert not (parsed / "results").exists()
    run(parsed, *COMMAND)
    assert_unbroken(parsed / "results" / "sample", unbroken)


def test_two_runs_share_a_work_folder(parsed, unbroken):
    with start(parsed, *COMMAND, "--out", "one") as process:
        output = run(parsed, *COMMAND, "--out", "two") + process.communicate()[0]
    assert output.count("igi epoch 3,") == 1
    for name in ("one", "two"):
        assert_unbroken(parsed / name, unbroken)


@pytest.mark.parametrize("method", ["fork", "spawn", "forkserver"])
def test_every_start_method_gives_the_results_the_progress_and_one_message(parsed, experiment, method):
    if method != "spawn":  # one method shows that the early stages can be sent to a worker too
        copy_cache(experiment, parsed, ("corpus", "parse", "align", "features", "labels", "tables"))
    script = f"import luigi.cmdline, multiprocessing as m; m.set_start_method({method!r}); luigi.cmdline.luigi_run()"
    command = ("python", "-c", script, *EXPERIMENT[1:], "--systems", "igi", "--workers", 2)
    output = run(parsed, *command, "--set", "epochs=1 passes=1", env=TWO_CORES)
    assert "igi epoch 1, dev" in output
    assert (parsed / "results/sample/igi/test.parquet").exists()
    write(
        parsed,
        {f"data/{n}.{suffix}": text for n in range(9) for suffix, text in (("txt", "Tom"), ("ann", "T1\tA 0 1"))},
    )
    assert refusal(parsed, *command, "--corpus", "brat", "--source", "data").count("nothing to learn") == 1


@pytest.mark.parametrize("options", [("--jobs", 2), ("--jobs", 1, "--workers", 2)])
def test_a_killed_worker_gives_one_message(tmp_path, model, options):
    def workers():
        family = psutil.Process(process.pid).children()
        return [child for child in family if not is_gone(child) and "resource_tracker" not in str(child.cmdline())]

    write(tmp_path, {"news.jsonl": json_lines(*({"text": f"Rebels attacked {n}." + " " * 9000} for n in range(50)))})
    command = (*EXPERIMENT[:3], "Extract", "--source", "news.jsonl", "--model", model, "--out", "o.csv", *options)
    with start(tmp_path, *command) as process:
        output = interrupt(process, workers, lambda: workers()[0].kill())
    assert output.count("a worker process was killed") == 1
    assert "Traceback" not in output


def test_empty_files_in_the_cache_are_computed_again(tmp_path, model):
    write(tmp_path, {"a.txt": "Rebels attacked Tarvin."})
    commands = [
        (*IGI_ONLY, "--set", "epochs=2 passes=1"),
        ("igi", "extract", "a.txt", "--model", model, "--out", "results/a.csv"),
    ]
    for command in commands:
        run(tmp_path, *command)
    expected = {name: (tmp_path / "results" / name).read_bytes() for name in ("a.csv", "sample/igi/test.parquet")}
    # First only what later stages were made from, and then everything.
    for stages in (("corpus", "parse", "parse-cache", "checkpoints", "model", "extract", "model-copy"), ("*",)):
        for path in (path for stage in stages for path in tmp_path.glob(f"work/{stage}/**/*") if path.is_file()):
            path.write_bytes(b"")
        shutil.rmtree(tmp_path / "results")
        for command in commands:
            run(tmp_path, *command)
        assert {name: (tmp_path / "results" / name).read_bytes() for name in expected} == expected
    run(tmp_path, "igi", "clean")


def test_a_home_folder_that_cannot_be_written(tmp_path, model):
    write(tmp_path, {"a.txt": "Rebels attacked Tarvin.", "home": "a file, so that even root cannot write below it"})
    env = {"HOME": str(tmp_path / "home"), "XDG_CACHE_HOME": "", "NUMBA_CACHE_DIR": str(CACHE_FOLDER.parent)}
    assert "Wrote 1 events" in run(tmp_path, "igi", "extract", "a.txt", "--model", model, "--out", "o.csv", env=env)


def test_a_beam_too_wide_for_the_memory_is_named(tmp_path):
    script = (
        "import psutil, resource; from tests.toy import *\n"
        "toy, long = Toy(STORIES, beam=4096), prepare('and then they left ' * 35)\n"
        "toy.passes(prepare('Yes.'))\n"
        "in_use = psutil.Process().memory_info().data\n"
        "resource.setrlimit(resource.RLIMIT_DATA, (in_use + (50 << 20),) * 2)\n"
        "toy.passes(long)"
    )
    assert "IgiError: a beam of 4096 needs more memory" in attempt(ROOT, "python", "-c", script)[0]


def test_a_rerun_replaces_its_output_and_clean_keeps_what_is_in_use(parsed):
    run(parsed, *EXPERIMENT, "--systems", "local", "--set", "epochs=1", "--out", "out")
    write(parsed, {"out/notes.md": "mine", "work/model/notes.md": "mine"})
    command = (*EXPERIMENT, "--systems", "baseline", "--set", "epochs=3", "--out", "out")
    with start(parsed, *command) as process:
        wait_until(lambda: "TrainEpoch" in process.stdout.readline())
        process.send_signal(signal.SIGSTOP)  # held still, so that it cannot end first
        output = refusal(parsed, "igi", "clean")
        process.send_signal(signal.SIGCONT)
        process.communicate()
    assert "a run is using this folder" in output
    assert {path.name for path in (parsed / "out").iterdir() if path.is_dir()} == {"baseline"}
    assert len(list((parsed / "work" / "model").glob("*/provenance.json"))) == 2
    assert "total" in run(parsed, "igi", "clean")
    assert len(list((parsed / "work" / "model").glob("*/provenance.json"))) == 1
    assert "Nothing to recompute" in run(parsed, *command)
    assert (parsed / "out/notes.md").read_text() == (parsed / "work/model/notes.md").read_text() == "mine"
