"""Compiling kernels with Numba, once for each install.

Kernels never allocate, so they are compiled without reference counting, which would otherwise cost more than the
arithmetic.
"""

import logging
import pickle
import re
import time
from collections.abc import Callable, Sequence
from functools import cache, partial
from pathlib import Path
from typing import Any

import numba
import numpy as np
from filelock import FileLock
from llvmlite import ir
from numba.core import cgutils, event
from numba.core.compiler import Compiler
from numba.extending import intrinsic
from platformdirs import user_cache_path

from pipeline.cache.versioning import ROOT, with_imports
from pipeline.errors import IgiError
from pipeline.runtime.files import check_writable, digest, file_digest

log = logging.getLogger("igi")

_SECONDS_BETWEEN_MESSAGES = 4
Kernel = Callable[..., Any]
Row = Any  # one element of an array of a `record_type`; its fields are attributes, in kernels and in Python
_MAKES_A_KERNEL = re.compile(rb"^@(kernel|inline|entry)\b|= (kernel|inline|entry)\(", re.MULTILINE)


def _cache_folder() -> Path:
    """Numba does not notice an edit to a callee or a constant in another file, so all of those name the folder."""
    sources = {path for package in ("pipeline", "features", "model") for path in (ROOT / package).rglob("*.py")}
    kernels = [path for path in sources if _MAKES_A_KERNEL.search(path.read_bytes())]
    key = digest(numba.__version__, numba.config.BOUNDSCHECK, sorted(map(file_digest, with_imports(kernels) & sources)))
    return Path(numba.config.CACHE_DIR or user_cache_path("igi") / "kernels") / key


CACHE_FOLDER = _cache_folder()


@cache
def _can_cache() -> bool:
    try:
        check_writable(CACHE_FOLDER)
    except IgiError as error:
        log.warning("%s. Until NUMBA_CACHE_DIR names a folder, each run compiles anew.", error)
        return False
    return True


class _ForLinking(Compiler):
    """Stops before LLVM optimises and writes machine code. Numba does both again in each caller anyway."""

    def __init__(self, *arguments: Any) -> None:
        super().__init__(*arguments)
        library = self.state.library = self.state.targetctx.codegen().create_library("kernel")
        library.enable_object_caching()
        library._optimize_final_module = lambda: None
        library._finalize_final_module = partial(setattr, library, "_finalized", True)
        self.state.flags.no_compile = True

    def compile_extra(self, function: Kernel) -> Any:
        result = super().compile_extra(function)
        never_called = object().__sizeof__  # Numba finds a function's code by a distinct built-in
        result.target_context.insert_user_function(never_called, result.fndesc, [result.library])
        return result._replace(entry_point=never_called)


class _Announcer(event.Listener):
    """Hears of each function that is compiled, and says now and then that this is what takes so long."""

    def __init__(self) -> None:
        self._last_said, self._done = time.monotonic(), 0

    def on_start(self, _: event.Event) -> None:
        pass

    def on_end(self, _: event.Event) -> None:
        self._done += 1
        if time.monotonic() - self._last_said > _SECONDS_BETWEEN_MESSAGES:
            self._last_said = time.monotonic()
            log.warning("Compiling the decoder, once, for about half a minute: %d functions done", self._done)


def kernel(function: Kernel, is_inlined: bool = False) -> Kernel:
    """A function that only other kernels call."""
    return numba.njit(
        pipeline_class=_ForLinking,
        _nrt=False,
        forceinline=is_inlined,
        no_cpython_wrapper=True,
        no_cfunc_wrapper=True,
        error_model="numpy",
    )(function)


def inline(function: Kernel) -> Kernel:
    """A small kernel on a hot path. A call would copy each array's shape and strides, for all arrays in its tuples."""
    return kernel(function, is_inlined=True)


def entry(function: Kernel) -> Kernel:
    """A kernel that Python calls too. Other threads run meanwhile."""
    users_folder, numba.config.CACHE_DIR = numba.config.CACHE_DIR, str(CACHE_FOLDER)
    try:
        dispatcher = numba.njit(_nrt=False, nogil=True, cache=_can_cache(), no_cfunc_wrapper=True, error_model="numpy")(
            function
        )
    finally:
        numba.config.CACHE_DIR = users_folder
    compile_or_load = dispatcher.compile

    def in_turn(signature: object) -> object:
        """Of several workers that start together, one compiles and the others then load its result."""
        with (
            FileLock(CACHE_FOLDER / "compiling", is_singleton=True),
            event.install_listener("numba:compile", _Announcer()),
        ):
            try:
                return compile_or_load(signature)
            except (EOFError, pickle.UnpicklingError):  # a crash or a full disk cut a cached file short
                for path in CACHE_FOLDER.rglob(f"*.{function.__name__}-*"):
                    path.unlink()
                return compile_or_load(signature)

    if _can_cache():
        dispatcher.compile = in_turn
    return dispatcher


def constant(value: int) -> Any:
    """A number for kernels to pass around. Numba would compile the callee again for each plain Python literal."""
    return np.int64(value)


def constants(count: int) -> list[Any]:
    """The constants 0, 1, 2 and so on, for the members of an enumeration."""
    return [constant(value) for value in range(count)]


def record_type(**fields: type) -> np.dtype:
    """The type of an array whose rows have named fields."""
    return np.dtype((np.record, list(fields.items())), align=True)


def new_row(row_type: np.dtype) -> Row:
    """A single zeroed row. Kernels change it in place, so it suits counters and flags."""
    return np.zeros(1, row_type)[0]


def rows_of(values: Sequence[tuple[int, ...]] | np.ndarray, row_type: np.dtype) -> np.ndarray:
    """An array of a type whose fields are all int64, from tuples in the order of those fields."""
    return np.array(values, np.int64, order="C").reshape(-1).view(row_type)


ZERO, ONE = constants(2)
NONE = constant(-1)


@kernel
def mix(key: int, value: int) -> Any:
    """Fold a value into a 64-bit key."""
    mixed = (np.uint64(key) ^ np.uint64(value)) * np.uint64(0x9E3779B97F4A7C15)
    return np.int64(mixed ^ (mixed >> np.uint64(29)))


@intrinsic
def prefetch(typing_context: Any, array: Any, index: Any) -> Any:
    """`prefetch(array, index)` asks the processor to fetch an element, so that a later read need not wait for it."""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        values, offset = arguments
        address = builder.gep(context.make_array(array)(context, builder, values).data, [offset])
        pointer, number = cgutils.voidptr_t, cgutils.int32_t
        function = builder.module.declare_intrinsic(
            "llvm.prefetch", [pointer], ir.FunctionType(ir.VoidType(), [pointer, number, number, number])
        )
        for_reading, keep_in_all_caches, is_data = number(0), number(3), number(1)
        builder.call(function, [builder.bitcast(address, pointer), for_reading, keep_in_all_caches, is_data])

    return numba.void(array, index), generate
