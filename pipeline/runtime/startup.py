"""Setting up the processes that igi owns: the command's own, and its workers."""

import atexit
import gc
import logging


def start_process() -> None:
    """Log progress to the terminal, and collect garbage less often.

    Importing torch makes very many lasting objects. Searching them for garbage, also at exit, takes seconds.
    """
    gc.set_threshold(100_000)
    atexit.register(gc.freeze)
    if not (log := logging.getLogger("igi")).handlers:
        log.addHandler(handler := logging.StreamHandler())
        handler.setFormatter(logging.Formatter("%(asctime)s %(message)s", "%H:%M:%S"))
        log.setLevel(logging.INFO)
        log.propagate = False
