"""Document-level event extraction: `igi.train(igi.read(folder))`, or `igi.load(path)`, and call it on a text."""

# ruff: noqa: F403, F405
from importlib import import_module
from typing import TYPE_CHECKING, Any

from igi.startup import check_shadowing

if TYPE_CHECKING:
    from igi.api import *

__all__ = [
    "Argument", "Document", "Documents", "Event", "Explanation", "Filler", "IgiError", "Mention", "MergedEvent",
    "Model", "Relation", "Span", "load", "read", "train", "with_spans",
]  # fmt: skip


def __getattr__(name: str) -> Any:
    """Import the API on first use, so that `igi --help` answers at once."""
    if name not in __all__:
        raise AttributeError(f"module 'igi' has no attribute {name!r}")
    check_shadowing()
    return getattr(import_module("igi.api"), name)
