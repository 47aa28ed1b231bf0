"""The one kind of error that reaches users without a traceback."""

from collections.abc import Iterable
from difflib import get_close_matches


class IgiError(Exception):
    """Something that the user can put right. The message names the file, the place and the cause."""


def describe(error: IgiError | OSError) -> str:
    """Return the one-line message that the command prints for an error."""
    if isinstance(error, OSError) and error.strerror:
        return f"igi: {error.filename}: {error.strerror}" if error.filename else f"igi: {error.strerror}"
    return f"igi: {error}"


def worker_died() -> IgiError:
    """Return the error that says that a worker process was killed."""
    return IgiError(
        "a worker process was killed, most often for lack of memory. The same command resumes where this one stopped; "
        "fewer --jobs or --workers need less memory."
    )


def some(names: Iterable[object], limit: int = 5) -> str:
    """Return the first few names for a message, as in "a, b and 3 more"."""
    listed = [str(name) for name in names]
    rest = f" and {len(listed) - limit} more" if len(listed) > limit else ""
    return ", ".join(listed[:limit]) + rest


def unknown(what: str, name: str, known: Iterable[str], listed: int = 40) -> IgiError:
    """Return the error for an unknown name. It suggests a close name, or else lists up to `listed` known ones."""
    choices = sorted(known)
    hint = f" Choose from: {some(choices, listed) or 'none'}." if listed else ""
    if close := get_close_matches(name, choices, n=1):
        hint = f" Did you mean {close[0]!r}?"
    return IgiError(f"unknown {what} {name!r}.{hint}")
