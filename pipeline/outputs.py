"""Putting results where the user asked, without ever overwriting a file that igi did not write.

A hidden ledger beside the output lists what igi wrote there, with checksums. A file that it does not list, or that was
edited since, is the user's.
"""

import glob
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from filelock import FileLock
from platformdirs import user_cache_path

from pipeline.errors import IgiError, some
from pipeline.files import atomic, digest, file_digest, read_json, remove, write_json


@dataclass(frozen=True)
class Output:
    folder: Path
    ledger: Path

    @classmethod
    def for_folder(cls, folder: Path) -> "Output":
        if folder.exists() and not folder.is_dir():
            raise IgiError(f"{folder}: this is a file, and the output is a folder")
        return cls(folder, folder / ".igi-files")

    @classmethod
    def for_file(cls, path: Path) -> "Output":
        """The file and its companions."""
        return cls(path.parent, path.with_name(f".{path.name}.igi-files"))

    def check(self, names: Iterable[str]) -> None:
        """Refuse if writing these files would overwrite any of the user's."""
        ours = self._intact_files()
        if foreign := [str(self.folder / name) for name in names if (self.folder / name).exists() and name not in ours]:
            raise IgiError(
                f"{some(foreign)}: not written by igi, or changed since, so it will not be overwritten. "
                "Move it, or choose another --out."
            )

    def holds(self, key: str) -> bool:
        """Whether the result with this key is there, whole."""
        ledger = self._read()
        return ledger["key"] == key and self._intact_files() == ledger["files"].keys()

    @contextmanager
    def replace(self, key: str = "") -> Iterator[Path]:
        """Yield an empty folder to fill. Only when it is full do its files replace all that igi wrote before."""
        draft = self.ledger.with_name(f"{self.ledger.name}.draft")
        with FileLock(user_cache_path("igi", ensure_exists=True) / "locks" / digest(self.ledger.resolve())):
            for leftover in (draft, *self.folder.glob(f".{glob.escape(self.ledger.name)}.*.draft")):
                remove(leftover)
            draft.mkdir(parents=True)
            try:
                yield draft
                self._move_in(draft, key)
            finally:
                remove(draft)

    def _move_in(self, draft: Path, key: str) -> None:
        paths = sorted(path for path in draft.rglob("*") if path.is_file())
        new = {path.relative_to(draft).as_posix(): [file_digest(path)] for path in paths}
        self.check(new)
        old, stale = self._read()["files"], self._intact_files()
        # Both versions are ours until the move ends, so that it can be repeated after a crash.
        self._write("", {name: old.get(name, []) + new.get(name, []) for name in old | new})
        # Old files go first, so that two runs never mix. A lone file is simply replaced.
        for name in stale - set(list(new)[:1]):
            (self.folder / name).unlink()
        for name in new:
            (self.folder / name).parent.mkdir(parents=True, exist_ok=True)
            (draft / name).replace(self.folder / name)
        for folder in sorted({folder for name in stale for folder in Path(name).parents[:-1]}, reverse=True):
            if not any((self.folder / folder).iterdir()):
                (self.folder / folder).rmdir()
        self._write(key, new)

    def _read(self) -> dict[str, Any]:
        return read_json(self.ledger) if self.ledger.exists() else {"key": None, "files": {}}

    def _write(self, key: str, files: dict[str, list[str]]) -> None:
        with atomic(self.ledger) as draft:
            write_json(draft, {"key": key, "files": files})

    def _intact_files(self) -> set[str]:
        return {
            name
            for name, digests in self._read()["files"].items()
            if not Path(name).is_absolute() and ".." not in Path(name).parts
            if (self.folder / name).is_file() and file_digest(self.folder / name) in digests
        }
