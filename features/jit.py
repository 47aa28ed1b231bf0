"""Compiling kernels with Numba, once for each install.

Kernels never allocate, so they are compiled without reference counting, which would otherwise cost more than the
arithmetic. A module that defines a kernel, or a constant that one reads, must import this module: that is how the cache
knows its sources.
"""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import numba
import numpy as np
from filelock import FileLock
from platformdirs import user_cache_path

from pipeline.files import digest

Kernel = Callable[..., Any]


def _cache_folder() -> str:
    """Numba does not notice an edit to a callee in another file, so the folder is named after all kernel sources."""
    root = Path(__file__).parent.parent
    sources = [path.read_bytes() for package in ("features", "model") for path in sorted((root / package).glob("*.py"))]
    key = digest(numba.__version__, [source for source in sources if b"features.jit" in source])
    return str(Path(numba.config.CACHE_DIR or user_cache_path("igi") / "kernels") / key)


_CACHE_FOLDER = _cache_folder()


def kernel(function: Kernel) -> Kernel:
    """A function that only other kernels call."""
    return numba.njit(_nrt=False, no_cpython_wrapper=True, no_cfunc_wrapper=True, error_model="numpy")(function)


def entry(function: Kernel) -> Kernel:
    """A kernel that Python calls too."""
    users_folder, numba.config.CACHE_DIR = numba.config.CACHE_DIR, _CACHE_FOLDER
    try:
        dispatcher = numba.njit(_nrt=False, cache=True, no_cfunc_wrapper=True, error_model="numpy")(function)
    finally:
        numba.config.CACHE_DIR = users_folder
    compile_or_load = dispatcher.compile

    def in_turn(signature: object) -> object:
        """Of several workers that start together, one compiles and the others then load its result."""
        with FileLock(Path(_CACHE_FOLDER, "compiling"), is_singleton=True):
            return compile_or_load(signature)

    dispatcher.compile = in_turn
    return dispatcher


def constant(value: int) -> Any:
    """A number for kernels to pass around. Numba would compile the callee again for each plain Python literal."""
    return np.int64(value)


def constants(count: int) -> list[Any]:
    return [constant(value) for value in range(count)]


ZERO, ONE = constants(2)
NONE = constant(-1)


@kernel
def mix(key: int, value: int) -> Any:
    """Fold a value into a 64-bit key."""
    mixed = (np.uint64(key) ^ np.uint64(value)) * np.uint64(0x9E3779B97F4A7C15)
    return np.int64(mixed ^ (mixed >> np.uint64(29)))
