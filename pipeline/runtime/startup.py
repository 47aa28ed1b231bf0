"""Setting up the processes that igi owns: the command's own, and its workers."""

import atexit
import gc
import logging
import os


def start_process() -> None:
    """Log progress to the terminal, and collect garbage less often.

    Importing torch makes very many lasting objects. Searching them for garbage, also at exit, takes seconds.
    """
    os.environ.setdefault("THP_MEM_ALLOC_ENABLE", "1")  # torch's large tensors then cost far fewer page faults
    gc.set_threshold(100_000)
    atexit.register(gc.freeze)
    if not (log := logging.getLogger("igi")).handlers:
        log.addHandler(handler := logging.StreamHandler())
        handler.setFormatter(logging.Formatter("%(asctime)s %(message)s", "%H:%M:%S"))
        log.setLevel(logging.INFO)
        log.propagate = False
