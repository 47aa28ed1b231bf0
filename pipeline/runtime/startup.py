"""Setting up the processes that igi owns: the command's own, and its workers."""

import atexit
import gc
import io
import logging
import os
import sys
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from importlib.abc import MetaPathFinder

_is_ours = False


def start_process() -> None:
    """Print in UTF-8, log progress to the terminal, and collect garbage less often.

    Importing torch makes very many lasting objects. Searching them for garbage, also at exit, takes seconds.
    """
    os.environ.setdefault("THP_MEM_ALLOC_ENABLE", "1")  # torch's large tensors then cost far fewer page faults
    global _is_ours
    _is_ours = True
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):  # Windows gives redirected output an encoding that lacks most letters
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    gc.set_threshold(100_000)
    atexit.register(gc.freeze)
    # joblib replaces a worker that has grown by 300 MB, as those that parse do. No shard is lost.
    warnings.filterwarnings("ignore", "A worker stopped while some jobs were given", UserWarning)
    if not (log := logging.getLogger("igi")).handlers:
        log.addHandler(handler := logging.StreamHandler())
        handler.setFormatter(logging.Formatter("%(asctime)s %(message)s", "%H:%M:%S"))
        log.setLevel(logging.INFO)
        log.propagate = False


class _Hiding(MetaPathFinder):
    def __init__(self, library: str) -> None:
        self._library = library

    def find_spec(self, name: str, *_: object) -> None:  # type: ignore[override]
        if name == self._library:
            raise ModuleNotFoundError(name=name)


@contextmanager
def hiding_import(library: str) -> Iterator[None]:
    """Make a slow, optional import of the library fail. Not in a user's process, where a thread may need it."""
    if not _is_ours:
        yield
        return
    sys.meta_path.insert(0, finder := _Hiding(library))
    try:
        yield
    finally:
        sys.meta_path.remove(finder)


def freeze_objects() -> None:
    """Exempt all existing objects from garbage collection. Not in a user's process, which may hold garbage."""
    if _is_ours:
        gc.freeze()
