"""Compiling kernels with Numba, once for each install.

Kernels never allocate, so they are compiled without reference counting, which would otherwise cost more than the
arithmetic. That option and `_ForLinking` are private to Numba, and are left out where they may not work.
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
from numba.core.options import DefaultOptions
from numba.extending import intrinsic
from platformdirs import user_cache_path

from pipeline.cache.versioning import ROOT, with_imports
from pipeline.errors import IgiError
from pipeline.runtime.files import check_writable, digest, file_digest
from pipeline.runtime.startup import hiding_import

log = logging.getLogger("igi")

_SECONDS_BETWEEN_MESSAGES = 4
_LINKING_NUMBA = "0.68."  # the release whose private methods `_ForLinking` knows
Kernel = Callable[..., Any]
Row = Any  # one element of an array of a `record_type`; its fields are attributes, in kernels and in Python
_MAKES_A_KERNEL = re.compile(rb"^@(kernel|inline|entry)\b|= (kernel|inline|entry)\(", re.MULTILINE)


def _cache_folder() -> Path:
    """Name the kernels' cache after all their sources: Numba misses edits to callees and constants in other files."""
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
    """A compiler that neither optimises nor writes machine code, since Numba does both again in each caller."""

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
    """Logs the number of compiled functions every few seconds, to explain the wait."""

    def __init__(self) -> None:
        self._last_said, self._done = time.monotonic(), 0

    def on_start(self, _: event.Event) -> None:
        pass

    def on_end(self, _: event.Event) -> None:
        self._done += 1
        if time.monotonic() - self._last_said > _SECONDS_BETWEEN_MESSAGES:
            self._last_said = time.monotonic()
            log.warning("Compiling the decoder, once, for about half a minute: %d functions done", self._done)


def _jit(function: Kernel, **options: Any) -> Any:
    if hasattr(DefaultOptions, "_nrt"):
        options["_nrt"] = False  # no reference counting
    return numba.njit(no_cfunc_wrapper=True, error_model="numpy", **options)(function)


def kernel(function: Kernel, is_inlined: bool = False) -> Kernel:
    """Compile a function with Numba, for only other kernels to call. `is_inlined` copies its code into each caller."""
    compiler = _ForLinking if numba.__version__.startswith(_LINKING_NUMBA) else Compiler
    return _jit(function, pipeline_class=compiler, forceinline=is_inlined, no_cpython_wrapper=True)


def inline(function: Kernel) -> Kernel:
    """Compile a small kernel into its callers. A call would copy the shape and strides of each array in its tuples."""
    return kernel(function, is_inlined=True)


def entry(function: Kernel) -> Kernel:
    """Compile and cache a kernel that Python calls too. Other threads run while it does."""
    users_folder, numba.config.CACHE_DIR = numba.config.CACHE_DIR, str(CACHE_FOLDER)
    try:
        dispatcher = _jit(function, nogil=True, cache=_can_cache())
    finally:
        numba.config.CACHE_DIR = users_folder
    compile_or_load = dispatcher.compile

    def in_turn(signature: object) -> object:
        """Compile under a lock, so that of several workers one compiles and the others load its result."""
        with (
            FileLock(CACHE_FOLDER / "compiling", is_singleton=True),
            event.install_listener("numba:compile", _Announcer()),
            hiding_import("scipy.linalg"),  # Numba looks for it first, but no kernel multiplies matrices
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
    """Return a number for kernels to pass around. Numba would compile a callee again for each Python literal."""
    return np.int64(value)


def constants(count: int) -> list[Any]:
    """Return the constants 0, 1, 2 and so on, for the members of an enumeration."""
    return [constant(value) for value in range(count)]


def record_type(**fields: type) -> np.dtype:
    """Return the dtype of an array whose rows have named fields."""
    return np.dtype((np.record, list(fields.items())), align=True)


def new_row(row_type: np.dtype) -> Row:
    """Return a single zeroed row. Kernels change it in place, so it suits counters and flags."""
    return np.zeros(1, row_type)[0]


def rows_of(values: Sequence[tuple[int, ...]] | np.ndarray, row_type: np.dtype) -> np.ndarray:
    """Build an array of a type whose fields are all int64, from tuples in the order of those fields."""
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
    """Ask the processor to fetch `array[index]`, so that a later read need not wait. Only kernels can call it."""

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
