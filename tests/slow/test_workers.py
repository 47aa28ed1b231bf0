"""Worker processes that are orphaned, forked or replaced."""

import psutil
import pytest

from tests.running import ROOT, TWO_CORES, run, start, wait_until, write
from tests.slow.interrupting import is_gone


@pytest.mark.parametrize("is_reaped", [True, False])
def test_workers_end_with_a_killed_parent_where_getppid_never_changes(tmp_path, is_reaped):
    sleeper = (
        "import os, time\n"
        "def sleep(parent):\n"
        "    os.getppid = lambda: parent\n"
        "    os.write(1, b'%d\\n' % os.getpid())\n"
        "    time.sleep(40)"
    )
    script = (
        "import os, sleeper\n"
        "from pipeline.runtime.parallel import Workers\n"
        "list(Workers(2).map(sleeper.sleep, [os.getpid()] * 2))"
    )

    with start(write(tmp_path, {"sleeper.py": sleeper}), "python", "-c", script) as parent:
        workers = [psutil.Process(int(parent.stdout.readline())) for _ in range(2)]
        parent.kill()
        if is_reaped:
            parent.wait()
        wait_until(lambda: all(map(is_gone, workers)), seconds=15)


def test_a_forked_process_tunes_on_all_threads_although_its_parent_has_computed(tmp_path):
    script = f"""
import multiprocessing, sys, torch
sys.path.insert(0, {str(ROOT)!r})
from model.training import encoder as training
from tests.encoders import tiny_encoder
from tests.toy import STORIES, Toy

toy, loss = Toy(STORIES[:2], encoder=tiny_encoder("tiny"), encoder_epochs=1), training._loss

def compute():
    return torch.ones(2_000_000).exp().sum()  # large enough to be shared among threads

def counting_loss(*arguments):
    compute()
    print("threads:", torch.get_num_threads(), flush=True)
    return loss(*arguments)

training._loss = counting_loss
torch.set_num_threads(2)
compute()
arguments = (toy.training, toy.settings, training.design_for(toy.training, toy.settings), 2)
child = multiprocessing.get_context("fork").Process(target=training.tune, args=arguments, daemon=True)
child.start()
child.join(90)
print("status:", child.exitcode)
"""
    assert run(tmp_path, "python", "-c", script).splitlines()[-2:] == ["threads: 2", "status: 0"]


_GROWING = """
import os, time
from pipeline.runtime.parallel import Workers
from pipeline.runtime.startup import start_process
def grow(number):
    vars(os).setdefault("kept", []).append(b"x" * 350_000_000)
    time.sleep(1.1)
    return number, os.getpid()
start_process()
numbers, workers = zip(*Workers(2).map(grow, range(6)))
print(numbers, len(set(workers)) > 2)
"""


def test_a_worker_that_has_grown_is_replaced_without_a_warning(tmp_path):
    assert run(tmp_path, "python", "-c", _GROWING, env=TWO_CORES) == "(0, 1, 2, 3, 4, 5) True\n"
