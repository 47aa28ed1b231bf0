"""Finding the files in a user's folder."""

import re
from pathlib import Path
from typing import NamedTuple

from pipeline.errors import IgiError
from pipeline.runtime.files import reading

WORK_REGISTRY = ".igi"  # the folder that marks a work folder
WORK_ENTRY = re.compile(r"[0-9a-f]{20}|\.[0-9a-f]{20}\.(lock|\w+\.draft)")  # how igi names what a stage holds
# What operating systems, Excel and igi itself leave beside documents.
_LITTER = re.compile(r"\._.*|\.DS_Store|__MACOSX|~\$.*|\.igi|.*\.igi-files.*")


class Listing(NamedTuple):
    """The files below a folder, and the hidden entries that were passed over."""

    files: list[Path]
    hidden: list[Path]  # files and folders whose names start with a dot


def list_folder(root: Path) -> Listing:
    """List the files at or below a path, sorted, without igi's own cache. An unreadable folder is an error."""
    if not root.exists():
        raise IgiError(f"{root}: no such file or folder")
    listing = Listing([], [])

    def visit(folder: Path, above: frozenset[Path]) -> None:
        if (target := folder.resolve()) in above:  # a link back up the tree
            return
        with reading(folder):
            paths = [path for path in folder.iterdir() if not _LITTER.fullmatch(path.name) and not _is_cached(path)]
        for path in paths:
            if path.name.startswith("."):
                listing.hidden.append(path)
            elif path.is_dir():
                visit(path, above | {target})
            else:
                listing.files.append(path)

    if not root.is_dir():
        return Listing([root], [])
    visit(root, frozenset())
    return Listing(sorted(listing.files), sorted(listing.hidden))


def find_files(root: Path, *suffixes: str) -> list[Path]:
    """Return the sorted files at or below a path, without hidden ones. Suffixes, if given, narrow them."""
    return [path for path in list_folder(root).files if not suffixes or path.name.lower().endswith(suffixes)]


def _is_cached(path: Path) -> bool:
    return bool(WORK_ENTRY.fullmatch(path.name)) and (path.absolute().parent.parent / WORK_REGISTRY).is_dir()
