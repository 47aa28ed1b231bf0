"""Cached folders that appear whole or not at all, and that show later damage."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from pipeline.runtime.files import atomic, remove, write_json

_SEAL = ".sizes.json"


@contextmanager
def sealed_folder(folder: Path) -> Iterator[Path]:
    """Yield an empty draft of a cached folder, which replaces a damaged one. `is_whole` checks it later."""
    with atomic(folder) as draft:
        draft.mkdir()
        yield draft
        files = [path for path in draft.rglob("*") if path.is_file()]
        write_json(draft / _SEAL, {path.relative_to(draft).as_posix(): path.stat().st_size for path in files})
        if not is_whole(folder):
            remove(folder)


def is_whole(folder: Path) -> bool:
    """Tell whether a sealed folder still has each of its files at full size. A crash of the machine can empty one."""
    try:
        sizes = json.loads((folder / _SEAL).read_bytes())
        return all((folder / name).stat().st_size == size for name, size in sizes.items())
    except (OSError, ValueError):
        return False
