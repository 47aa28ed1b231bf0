"""Reading users' files, writing our own atomically, and content digests."""

import bz2
import gzip
import hashlib
import io
import json
import lzma
import os
import shutil
import tempfile
import uuid
import zlib
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, NamedTuple, TextIO

import webencodings

from pipeline.errors import IgiError

UTF8, UTF16 = "utf-8", "utf-16"
JSON = (".jsonl", ".ndjson", ".json")
_CODECS_BY_MARK = {"utf-8": "utf-8-sig", "utf-16le": UTF16, "utf-16be": UTF16}  # these codecs drop the mark
_DECOMPRESSORS: dict[str, Callable[..., Any]] = {".gz": gzip.open, ".bz2": bz2.open, ".xz": lzma.open}
_TOO_MUCH_FOR_JSON = "a number is too long, or values are nested too deeply"


@contextmanager
def reading(path: Path, encoding: str = UTF8) -> Iterator[None]:
    """Name the file in any failure to open or decode it."""
    try:
        yield
    except UnicodeError as error:
        raise IgiError(f"{path}: not {encoding} text ({error}). Name its encoding with --encoding.") from error
    except OSError as error:
        raise IgiError(f"{path}: {error.strerror or error}") from error
    except (EOFError, zlib.error, lzma.LZMAError) as error:
        raise IgiError(f"{path}: cut short or damaged ({error})") from error


@contextmanager
def writing(path: Path) -> Iterator[None]:
    """Name the output in a failure to write it. A full disk names no file, and users do not know a draft's name."""
    try:
        yield
    except OSError as error:
        if error.filename and ".draft" not in str(error.filename):
            raise
        raise IgiError(f"{path}: cannot write it ({error.strerror or error})") from error


def check_writable(folder: Path) -> None:
    """Refuse at once a folder in which no file could be made."""
    existing = next(path for path in (folder.absolute(), *folder.absolute().parents) if path.exists())
    try:
        tempfile.TemporaryFile(dir=existing).close()
    except OSError as error:
        raise IgiError(f"{folder}: cannot write there ({error.strerror})") from error


def _codec(start: bytes, encoding: str) -> str:
    """Return the codec for a file that starts with these bytes. A byte-order mark overrules the named encoding."""
    try:
        if "".encode(encoding) == "".encode("utf-32"):  # its mark begins like that of UTF-16
            return encoding
    except LookupError as error:
        raise IgiError(f"unknown encoding {encoding!r}") from error
    _, marked = webencodings.decode(start, fallback_encoding="latin1")
    return _CODECS_BY_MARK.get(marked.name, encoding)


def uncompressed(path: Path) -> Path:
    """Return the path without its compression suffix: `news.csv` for `news.csv.gz`."""
    return path.with_suffix("") if path.suffix.lower() in _DECOMPRESSORS else path


def suffix_of(path: Path) -> str:
    """Return the file's suffix in lower case, ignoring compression: `.csv` for `news.CSV.gz`."""
    return uncompressed(path).suffix.lower()


@contextmanager
def open_text(path: Path, encoding: str = UTF8) -> Iterator[TextIO]:
    """Open a text file, which may be compressed. Its line ends stay as they are, because offsets count them."""
    opener = _DECOMPRESSORS.get(path.suffix.lower(), open)
    with (
        reading(path, encoding),
        opener(path, "rb") as binary,
        io.TextIOWrapper(binary, _codec(binary.peek(3)[:3], encoding), newline="") as file,
    ):
        yield file


def read_bytes(path: Path, limit: int) -> bytes:
    """Return a file's contents, decompressed. A file of more than `limit` bytes is refused."""
    with reading(path), _DECOMPRESSORS.get(path.suffix.lower(), open)(path, "rb") as file:
        data: bytes = file.read(limit + 1)
    if len(data) > limit:
        raise IgiError(f"{path}: past the limit of {limit:,} bytes for one such file. Split it up.")
    return data


def read_text(path: Path, encoding: str = UTF8, at_most: int = -1) -> str:
    """Read a text file, or its first `at_most` characters, and refuse binary data."""
    with open_text(path, encoding) as file:
        text = file.read(at_most)
    refuse_binary(text, path, encoding)
    return text


def refuse_binary(text: str, path: Path, encoding: str) -> None:
    """Refuse a text that is full of NULs, as binary data and UTF-16 are. Text from a PDF may have a stray one."""
    if text.count("\0") > max(1, len(text) // 100):
        raise IgiError(f"{path}: not {encoding} text, since it is full of NULs. For UTF-16, add --encoding utf-16-le.")


def read_json(path: Path, encoding: str = UTF8) -> Any:
    """Read a JSON file, and name the file and the line in any error."""
    try:
        return json.loads(read_text(path, encoding))
    except json.JSONDecodeError as error:
        raise IgiError(f"{path}, line {error.lineno}: broken JSON ({error.msg})") from error
    except (ValueError, RecursionError) as error:
        raise IgiError(f"{path}: {_TOO_MUCH_FOR_JSON}") from error


class Record(NamedTuple):
    """An object of a JSON file, or a row of a table."""

    number: int  # from 1, counting empty rows and lines too
    place: str  # for messages
    fields: dict[str, Any]
    sheet: str = ""  # in a workbook that has several


def read_json_records(path: Path, encoding: str = UTF8) -> Iterator[Record]:
    """Yield the objects of a JSON array or of a JSON Lines file."""
    for number, place, value in _json_values(path, encoding):
        if not isinstance(value, dict):
            raise IgiError(f"{place}: expected a JSON object")
        yield Record(number, place, value)


def _json_values(path: Path, encoding: str) -> Iterator[tuple[int, str, Any]]:
    with open_text(path, encoding) as lines:
        first = next((line.strip() for line in lines if line.strip()), "")
    refuse_binary(first, path, encoding)
    is_unfinished = first.startswith("{") and first.endswith(("{", "[", ","))
    if is_unfinished or (first.startswith("[") and suffix_of(path) == ".json"):
        whole = read_json(path, encoding)
        for number, value in enumerate(whole if isinstance(whole, list) else [whole], 1):
            yield number, f"{path}, item {number}", value
        return
    with open_text(path, encoding) as lines:
        for number, line in enumerate(lines, 1):
            place = f"{path}, line {number}"
            try:
                if line.strip():
                    yield number, place, json.loads(line)
            except json.JSONDecodeError as error:
                raise IgiError(f"{place}: broken JSON ({error.msg}); expected one object on each line") from error
            except (ValueError, RecursionError) as error:
                raise IgiError(f"{place}: {_TOO_MUCH_FOR_JSON}") from error


def with_tuples(values: Mapping[str, Any]) -> dict[str, Any]:
    """Turn each list among the values into a tuple, to rebuild a frozen dataclass from JSON."""
    return {name: tuple(value) if isinstance(value, list) else value for name, value in values.items()}


def write_json(path: Path, value: Any) -> None:
    """Write a value as indented JSON, in UTF-8."""
    path.write_text(json.dumps(value, indent=1, ensure_ascii=False) + "\n", encoding=UTF8)


def remove(path: Path) -> None:
    """Delete a file, a link or a whole folder, if it exists."""
    if path.is_dir() and not path.is_symlink():
        shutil.rmtree(path)
    else:
        path.unlink(missing_ok=True)


def copy_permissions(source: Path, target: Path, at_most: int = 0o777) -> None:
    """Give a file the group and the mode of another, less the permissions that `at_most` lacks."""
    status = source.stat()
    with suppress(PermissionError, AttributeError):  # the user is not in that group, or this is Windows
        os.chown(target, -1, status.st_gid)
    with suppress(PermissionError):  # some file systems have no modes
        target.chmod(status.st_mode & at_most)


@contextmanager
def atomic(path: Path) -> Iterator[Path]:
    """Yield a hidden path to fill, as a file or a folder. It takes the final name only if the block succeeds."""
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{path.name}.{uuid.uuid4().hex[:8]}.draft")
    try:
        with writing(path):
            yield draft
            if path.is_file():
                copy_permissions(path, draft)
            if not (draft.is_dir() and path.is_dir()):  # otherwise another run made the same folder first
                draft.replace(path)
    finally:
        remove(draft)


def digest(*parts: object) -> str:
    """Return a short hash of plain data, which is stable across processes and machines."""
    return hashlib.sha256(json.dumps(parts, sort_keys=True, default=str).encode()).hexdigest()[:20]


def file_digest(path: Path) -> str:
    """Return the SHA-256 of a file's bytes, in hexadecimal."""
    with reading(path), path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def files_digest(root: Path, paths: Iterable[Path]) -> str:
    """Return a short hash of the files' contents and of their names below the root."""
    return digest(sorted((path.relative_to(root).as_posix(), file_digest(path)) for path in paths))
