"""The check that every entry point makes before it imports the rest of the project."""

from importlib.util import find_spec
from pathlib import Path

_TOP_LEVEL = ("pipeline", "features", "model", "tasks")


def check_shadowing() -> None:
    """Raise ImportError if a user's file hides one of our top-level packages, which have common names."""
    root = Path(__file__).resolve().parent.parent
    for name in _TOP_LEVEL:
        spec = find_spec(name)
        origin = spec and (spec.origin or next(iter(spec.submodule_search_locations or ()), None))
        if origin and Path(origin).resolve() != root / name / "__init__.py":
            raise ImportError(f"{origin} shadows igi's own {name!r} package. Rename it, or run from another folder.")


def start_command() -> None:
    """Prepare this process to run a command, or exit with a message if one of our packages is shadowed."""
    try:
        check_shadowing()
    except ImportError as error:
        raise SystemExit(f"igi: {error}") from None
    from pipeline.runtime.startup import start_process

    start_process()
