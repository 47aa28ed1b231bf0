import platform

import pytest

from tests.running import run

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
