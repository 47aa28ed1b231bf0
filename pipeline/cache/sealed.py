"""Cached folders that appear whole or not at all, and that show later damage."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from pipeline.runtime.files import atomic, remove, write_json

_SEAL = ".sizes.json"


@contextmanager
def sealed_folder(folder: Path) -> Iterator[Path]:
    """Yield an empty folder to fill, which then becomes `folder` unless an undamaged one is there.

    The sizes of its files are stored in it, for `is_whole` to check later.
    """
    with atomic(folder) as draft:
        draft.mkdir()
        yield draft
        files = [path for path in draft.rglob("*") if path.is_file()]
        write_json(draft / _SEAL, {path.relative_to(draft).as_posix(): path.stat().st_size for path in files})
        if not is_whole(folder):
            remove(folder)


def is_whole(folder: Path) -> bool:
    """Tell whether a folder from `sealed_folder` still has each file at full size. A machine's crash can empty one."""
    try:
        sizes = json.loads((folder / _SEAL).read_bytes())
        return all((folder / name).stat().st_size == size for name, size in sizes.items())
    except (OSError, ValueError):
        return False
