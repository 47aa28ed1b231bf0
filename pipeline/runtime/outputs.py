"""Putting results where the user asked. One rule guards every command:

it may replace only its own earlier result of the same kind, as igi wrote it, and never anything that it reads.

A hidden ledger beside the output holds the kind, and the files that igi wrote there with their checksums. A file that
it does not list, or that was edited since, is the user's.
"""

import glob
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any

from filelock import FileLock

from pipeline.errors import IgiError, some
from pipeline.runtime.files import atomic, check_writable, digest, file_digest, read_json, remove, write_json, writing


@dataclass
class Ledger:
    kind: str = ""  # such as "a model". Empty if nothing is there, or if the ledger is from before kinds were kept.
    key: str = ""  # of the latest result
    latest: list[str] = field(default_factory=list)  # that result's files
    files: dict[str, list[str]] = field(default_factory=dict)  # by name, the checksums under which a file is igi's
    facts: dict[str, Any] = field(default_factory=dict)  # whatever the writer wants to find again


@dataclass(frozen=True)
class Output:
    path: Path  # as the user named it
    kind: str
    is_folder: bool = True  # or else a file and its companions
    accumulates: bool = False  # a new result leaves the earlier ones' files in place

    @property
    def folder(self) -> Path:
        return self.path if self.is_folder else self.path.parent

    @property
    def ledger_path(self) -> Path:
        return self.folder / (".igi-files" if self.is_folder else f".{self.path.name}.igi-files")

    def ledger(self) -> Ledger:
        try:
            return Ledger(**read_json(self.ledger_path))
        except (IgiError, TypeError):  # without a readable ledger, every file there is the user's
            return Ledger()

    def own_files(self) -> frozenset[Path]:
        """The resolved paths of what earlier runs wrote here."""
        return frozenset((self.folder / name).resolve() for name in self.ledger().files)

    def check(self, names: Iterable[str], reads: Iterable[Path] = ()) -> None:
        """Refuse unless files of these names may be written by a command that reads these files and folders."""
        if self.path.exists() and self.path.is_dir() != self.is_folder:
            found, needed = ("a file", "a folder") if self.is_folder else ("a folder", "a file")
            raise IgiError(f"{self.path}: this is {found}, and {self.kind} is {needed}")
        ledger, names = self.ledger(), set(names)
        touched = names if self.accumulates else names | ledger.files.keys()
        replaced = {self.path.resolve(), *((self.folder / name).resolve() for name in touched)}
        for path in dict.fromkeys(reads):
            if path.resolve() in replaced:
                raise IgiError(f"{path}: the command reads this, so it cannot also write it. Choose another --out.")
        # An older ledger has no kind, but kinds of folder have no file name in common.
        is_same_kind = ledger.kind == self.kind if ledger.kind else not names or not names.isdisjoint(ledger.files)
        if not is_same_kind and any((self.folder / name).exists() for name in ledger.files):
            raise IgiError(
                f"{self.path}: this holds {ledger.kind or 'another result'}, which {self.kind} will not replace. "
                "Remove it, or choose another --out."
            )
        existing = {name for name in names if (self.folder / name).exists() or (self.folder / name).is_symlink()}
        if foreign := sorted(existing - self._intact(ledger, existing)):
            raise IgiError(
                f"{some(self.folder / name for name in foreign)}: not written by igi, or changed since, so it will not "
                "be overwritten. Move it, or choose another --out."
            )
        check_writable(self.folder)

    def holds(self, key: str) -> bool:
        """Whether the result with this key is there, whole."""
        ledger = self.ledger()
        return ledger.key == key and self._intact(ledger, ledger.latest) == set(ledger.latest)

    def is_intact(self, name: str) -> bool:
        return bool(self._intact(self.ledger(), [name]))

    @contextmanager
    def replace(self, key: str = "", facts: dict[str, Any] | None = None) -> Iterator[Path]:
        """Yield an empty folder to fill. Only when it is full do its files move in. `facts` may change until then."""
        draft = self.ledger_path.with_name(f"{self.ledger_path.name}.draft")
        lock = Path(tempfile.gettempdir(), f"igi-{digest(self.ledger_path.resolve(), Path.home())}.lock")
        with FileLock(lock), writing(self.path):
            for leftover in (draft, *self.folder.glob(f".{glob.escape(self.ledger_path.name)}.*.draft")):
                remove(leftover)
            draft.mkdir(parents=True)
            try:
                yield draft
                self._move_in(draft, key, facts or {})
            finally:
                remove(draft)

    def _move_in(self, draft: Path, key: str, facts: dict[str, Any]) -> None:
        paths = sorted(path for path in draft.rglob("*") if path.is_file())
        new = {path.relative_to(draft).as_posix(): [file_digest(path)] for path in paths}
        self.check(new)
        old = self.ledger()
        stale = set() if self.accumulates else self._intact(old, old.files)
        # Both versions are ours until the move ends, so that it can be repeated after a crash.
        both = {name: old.files.get(name, []) + new.get(name, []) for name in old.files | new}
        self._write(Ledger(self.kind, files=both, facts=old.facts))
        # Old files go first, so that two runs never mix. A lone file is simply replaced.
        for name in stale - set(list(new)[:1]):
            (self.folder / name).unlink()
        for name in new:
            (self.folder / name).parent.mkdir(parents=True, exist_ok=True)
            (draft / name).replace(self.folder / name)
        for folder in sorted({folder for name in stale for folder in Path(name).parents[:-1]}, reverse=True):
            if not any((self.folder / folder).iterdir()):
                (self.folder / folder).rmdir()
        self._write(Ledger(self.kind, key, list(new), old.files | new if self.accumulates else new, facts))

    def _write(self, ledger: Ledger) -> None:
        with atomic(self.ledger_path) as draft:
            write_json(draft, asdict(ledger))

    def _intact(self, ledger: Ledger, names: Iterable[str]) -> set[str]:
        return {
            name
            for name in names
            if name in ledger.files and not Path(name).is_absolute() and ".." not in Path(name).parts
            if (self.folder / name).is_file() and file_digest(self.folder / name) in ledger.files[name]
        }
