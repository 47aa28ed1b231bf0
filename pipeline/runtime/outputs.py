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
from pipeline.runtime.files import (
    atomic,
    check_writable,
    copy_permissions,
    digest,
    file_digest,
    read_json,
    remove,
    write_json,
    writing,
)

EXTRACTION, CONVERSION = "an extraction", "a converted corpus"  # how the kinds of exported documents begin
LATEST_ONLY = "latest_only"  # among the facts, one that is too large to keep for earlier results
_LEDGER = ".igi-files"


@dataclass
class Ledger:
    """The record of what igi wrote at an output."""

    kind: str = ""  # such as "a model". Empty if nothing is there, or if the ledger is from before kinds were kept.
    key: str = ""  # of the latest result
    latest: list[str] = field(default_factory=list)  # that result's files
    files: dict[str, list[str]] = field(default_factory=dict)  # by name, the checksums under which a file is igi's
    facts: dict[str, Any] = field(default_factory=dict)  # whatever the writer wants to find again
    # The facts of a single file's earlier results, by their checksums. The user may have kept one under another name.
    earlier: dict[str, dict[str, Any]] = field(default_factory=dict)

    @property
    def checksums(self) -> dict[str, dict[str, Any]]:
        """The checksum of each file that was ever written here, with what its writer recorded of how it was made."""
        facts = {name: value for name, value in self.facts.items() if name != LATEST_ONLY}
        return self.earlier | {checksum: facts for checksums in self.files.values() for checksum in checksums}


def _read_ledger(path: Path) -> Ledger:
    try:
        return Ledger(**read_json(path))
    except (IgiError, TypeError):  # without a readable ledger, every file there is the user's
        return Ledger()


def ledgers_of_files(folder: Path) -> list[Ledger]:
    """Return the ledgers of the single files that were written into a folder."""
    return [_read_ledger(path) for path in sorted(folder.glob(f".*{_LEDGER}"))]


def recorded_facts(path: Path) -> dict[str, Any]:
    """Return what the ledger says of how a file's result was made, even if it was renamed or moved to a subfolder."""
    beside, folder = Output(path, "", is_folder=False).ledger(), path.absolute().parent
    checksum, ledgers = file_digest(path), (beside, *ledgers_of_files(folder), *ledgers_of_files(folder.parent))
    return next((ledger.checksums[checksum] for ledger in ledgers if checksum in ledger.checksums), beside.facts)


@dataclass(frozen=True)
class Output:
    """A file or folder that a command writes, guarded by its ledger."""

    path: Path  # as the user named it
    kind: str
    is_folder: bool = True  # or else a file and its companions
    accumulates: bool = False  # a new result leaves the earlier ones' files in place

    @property
    def folder(self) -> Path:
        """The folder that holds the output's files."""
        return self.path if self.is_folder else self.path.parent

    @property
    def ledger_path(self) -> Path:
        """The hidden file that holds the ledger."""
        return self.folder / (_LEDGER if self.is_folder else f".{self.path.name}{_LEDGER}")

    def ledger(self) -> Ledger:
        """Read the ledger. It is empty if it is missing or damaged."""
        return _read_ledger(self.ledger_path)

    def intact_files(self) -> list[Path]:
        """Return the files that are still as igi wrote them here."""
        ledger = self.ledger()
        return [self.folder / name for name in self._intact(ledger, ledger.files)]

    def own_files(self) -> frozenset[Path]:
        """Return the resolved paths of the files that earlier runs wrote here."""
        return frozenset((self.folder / name).resolve() for name in self.ledger().files)

    def check(self, names: Iterable[str], reads: Iterable[Path] = ()) -> None:
        """Refuse unless files of these names may be written by a command that reads these files and folders."""
        if self.path.exists() and self.path.is_dir() != self.is_folder:
            actual, needed = ("a file", "a folder") if self.is_folder else ("a folder", "a file")
            raise IgiError(f"{self.path}: this is {actual}, and {self.kind} is {needed}")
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
        """Tell whether the result with this key is there, with all its files unchanged."""
        ledger = self.ledger()
        return ledger.key == key and self._intact(ledger, ledger.latest) == set(ledger.latest)

    def is_intact(self, name: str) -> bool:
        """Tell whether the named file is still as igi wrote it here."""
        return bool(self._intact(self.ledger(), [name]))

    @contextmanager
    def replace(self, key: str = "", facts: dict[str, Any] | None = None) -> Iterator[Path]:
        """Yield an empty folder to fill. Only when it is full do its files replace the output's.

        The ledger then records `key`, which identifies the result, and `facts` on how it was made, as they are by then.
        """
        draft = self.ledger_path.with_name(f"{self.ledger_path.name}.draft")
        lock = Path(tempfile.gettempdir(), f"igi-{digest(self.ledger_path.resolve(), Path.home())}.lock")
        with FileLock(lock), writing(self.path):
            for leftover in (draft, *self.folder.glob(f".{glob.escape(self.ledger_path.name)}.*.draft")):
                remove(leftover)
            draft.mkdir(mode=0o700, parents=True)  # its files get their permissions only when they move in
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
        earlier = {} if self.is_folder else old.checksums
        self._keep_permissions(draft, new, old)
        stale = set() if self.accumulates else self._intact(old, old.files)
        # Both versions are ours until the move ends, so that it can be repeated after a crash.
        both = {name: old.files.get(name, []) + new.get(name, []) for name in old.files | new}
        self._write(Ledger(self.kind, files=both, facts=old.facts, earlier=earlier))
        # Old files go first, so that two runs never mix. A lone file is simply replaced.
        for name in stale - set(list(new)[:1]):
            (self.folder / name).unlink()
        for name in new:
            (self.folder / name).parent.mkdir(parents=True, exist_ok=True)
            (draft / name).replace(self.folder / name)
        for folder in sorted({folder for name in stale for folder in Path(name).parents[:-1]}, reverse=True):
            if not any((self.folder / folder).iterdir()):
                (self.folder / folder).rmdir()
        self._write(Ledger(self.kind, key, list(new), old.files | new if self.accumulates else new, facts, earlier))

    def _keep_permissions(self, draft: Path, names: Iterable[str], old: Ledger) -> None:
        """Give each draft the permissions of the file that it replaces, and a new one those of the files beside it."""
        existing = [path for name in old.files if (path := self.folder / name).is_file()]
        most_open = max(existing, key=lambda path: path.stat().st_mode & 0o077, default=None)
        for name in names:
            if model := self.folder / name if (self.folder / name).is_file() else most_open:
                copy_permissions(model, draft / name, self._widest_mode)

    @property
    def _widest_mode(self) -> int:
        """The most open mode for a file's companions: closed to anyone to whom the file itself is closed."""
        return self.path.stat().st_mode & 0o077 | 0o700 if self.path.is_file() else 0o777

    def _write(self, ledger: Ledger) -> None:
        with atomic(self.ledger_path) as draft:
            write_json(draft, asdict(ledger))
        copy_permissions(self.ledger_path, self.ledger_path, self._widest_mode)

    def _intact(self, ledger: Ledger, names: Iterable[str]) -> set[str]:
        return {
            name
            for name in names
            if name in ledger.files and not Path(name).is_absolute() and ".." not in Path(name).parts
            if (self.folder / name).is_file() and file_digest(self.folder / name) in ledger.files[name]
        }
