import platform

import pytest

from tests.running import TWO_CORES, run

# Blocks of this size come from the C library's heap, and the last one keeps that from shrinking.
_DROPPING = """
from pathlib import Path
from pipeline.runtime.memory import freeing_memory
def pages():
    return int(Path("/proc/self/statm").read_text().split()[1])
@freeing_memory()
def build():
    blocks = [b"x" * size for size in [50_000] * 2_000]
    blocks.append(blocks)
    return pages(), blocks[-2]
before, (most, last) = pages(), build()
print((pages() - before) / (most - before))
"""


@pytest.mark.skipif(platform.libc_ver()[0] != "glibc", reason="only glibc is asked")
def test_what_a_function_drops_goes_back_to_the_system(tmp_path):
    assert float(run(tmp_path, "python", "-c", _DROPPING)) < 0.5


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
    pytest.importorskip("psutil", reason="without it, joblib does not watch its workers' memory")
    assert run(tmp_path, "python", "-c", _GROWING, env=TWO_CORES) == "(0, 1, 2, 3, 4, 5) True\n"
