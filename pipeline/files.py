"""Reading users' files, writing our own atomically, and content digests."""

import hashlib
import json
import os
import shutil
import uuid
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from pipeline.errors import IgiError

UTF8 = "utf-8"


@contextmanager
def reading(path: Path, encoding: str = UTF8) -> Iterator[None]:
    """Name the file in any failure to open or decode it."""
    try:
        yield
    except UnicodeError as error:
        raise IgiError(f"{path}: not {encoding} text ({error}). Name its encoding with --encoding.") from error
    except OSError as error:
        raise IgiError(f"{path}: {error.strerror or error}") from error


def codec(encoding: str) -> str:
    """The codec to open a file with. A byte-order mark is not part of the text."""
    try:
        return "utf-8-sig" if "é".encode(encoding) == "é".encode() else encoding
    except UnicodeError:
        return encoding
    except LookupError as error:
        raise IgiError(f"unknown encoding {encoding!r}") from error


def read_text(path: Path, encoding: str = UTF8) -> str:
    """The file's text with its line ends as they are, because offsets count them."""
    with reading(path, encoding):
        return path.read_bytes().decode(codec(encoding))


def read_json(path: Path, encoding: str = UTF8) -> Any:
    try:
        return json.loads(read_text(path, encoding))
    except json.JSONDecodeError as error:
        raise IgiError(f"{path}, line {error.lineno}: broken JSON ({error.msg})") from error


def read_json_lines(path: Path, encoding: str = UTF8) -> Iterator[tuple[str, dict[str, Any]]]:
    """Each object of a JSON Lines file, after its place for messages."""
    with reading(path, encoding), path.open(encoding=codec(encoding)) as lines:
        for number, line in enumerate(lines, 1):
            if not line.strip():
                continue
            place = f"{path}, line {number}"
            try:
                record = json.loads(line)
            except json.JSONDecodeError as error:
                raise IgiError(f"{place}: broken JSON ({error.msg}); expected one object on each line") from error
            if not isinstance(record, dict):
                raise IgiError(f"{place}: expected a JSON object")
            yield place, record


def with_tuples(values: Mapping[str, Any]) -> dict[str, Any]:
    """The fields of a frozen dataclass, whose tuples JSON has turned into lists."""
    return {name: tuple(value) if isinstance(value, list) else value for name, value in values.items()}


def write_json(path: Path, value: Any) -> None:
    path.write_text(json.dumps(value, indent=1, ensure_ascii=False) + "\n", encoding=UTF8)


def find_files(root: Path, *suffixes: str) -> list[Path]:
    """The files at or below a path, in a fixed order, without hidden ones such as macOS's `._` twins."""
    if not root.exists():
        raise IgiError(f"{root}: no such file or folder")
    found = [root] if root.is_file() else []
    for folder, folders, names in os.walk(root, followlinks=True):
        folders[:] = [name for name in folders if not name.startswith(".") and name != "__MACOSX"]
        found += [Path(folder, name) for name in names if not name.startswith(".")]
    return sorted(path for path in found if not suffixes or path.name.lower().endswith(suffixes))


def remove(path: Path) -> None:
    if path.is_dir() and not path.is_symlink():
        shutil.rmtree(path)
    else:
        path.unlink(missing_ok=True)


@contextmanager
def atomic(path: Path) -> Iterator[Path]:
    """Yield a hidden path to fill, as a file or a folder. It takes the final name only if the block succeeds."""
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{path.name}.{uuid.uuid4().hex[:8]}.draft")
    try:
        yield draft
        if not (draft.is_dir() and path.is_dir()):  # otherwise another run made the same folder first
            draft.replace(path)
    finally:
        remove(draft)


def digest(*parts: object) -> str:
    """A short key for plain data, stable across processes and machines."""
    return hashlib.sha256(json.dumps(parts, sort_keys=True, default=str).encode()).hexdigest()[:20]


def file_digest(path: Path) -> str:
    with reading(path), path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def files_digest(root: Path, paths: Iterable[Path]) -> str:
    """A key for the files' contents and their names below the root."""
    return digest(sorted((path.relative_to(root).as_posix(), file_digest(path)) for path in paths))
