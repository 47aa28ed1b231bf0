"""What every entry point does first. It imports nothing of the project before checking that it can."""

import logging
from importlib.util import find_spec
from pathlib import Path

_TOP_LEVEL = ("pipeline", "features", "model", "tasks")


def check_shadowing(*further: str) -> None:
    """Our top-level packages have common names, and Python prefers a file beside the user's script."""
    root = Path(__file__).resolve().parent.parent
    for name in (*_TOP_LEVEL, *further):
        spec = find_spec(name)
        origin = spec and (spec.origin or next(iter(spec.submodule_search_locations or ()), None))
        if origin and Path(origin).resolve() not in (root / name / "__init__.py", root / f"{name}.py"):
            raise ImportError(f"{origin} shadows igi's own {name!r} package. Rename it, or run from another folder.")


def start_command(*further: str) -> None:
    try:
        check_shadowing(*further)
    except ImportError as error:
        raise SystemExit(f"igi: {error}") from None
    from pipeline.garbage import collect_less_often

    collect_less_often()
    if not (log := logging.getLogger("igi")).handlers:
        log.addHandler(handler := logging.StreamHandler())
        handler.setFormatter(logging.Formatter("%(asctime)s %(message)s", "%H:%M:%S"))
        log.setLevel(logging.INFO)
        log.propagate = False
