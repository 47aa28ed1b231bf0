"""The garbage collector's settings in the processes that igi owns."""

import atexit
import gc


def collect_less_often() -> None:
    """Importing torch makes very many lasting objects. Searching them for garbage, also at exit, takes seconds."""
    gc.set_threshold(100_000)
    atexit.register(gc.freeze)
