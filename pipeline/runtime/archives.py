"""Unpacking tar and zip archives."""

import tarfile
import zipfile
import zlib
from pathlib import Path

from pipeline.cache.sealed import is_whole, sealed_folder
from pipeline.errors import IgiError
from pipeline.runtime.files import file_digest

UNPACKED_FOLDER = "unpacked"
ARCHIVE_SUFFIXES = (".tar", ".tar.gz", ".tgz", ".tar.bz2", ".tar.xz", ".zip")


def is_archive(path: Path) -> bool:
    """Tell whether the path is a tar or zip file, by its name."""
    return path.is_file() and path.name.lower().endswith(ARCHIVE_SUFFIXES)


def unpack(archive: Path, folder: Path) -> None:
    """Extract an archive into a folder. Both library calls keep every member inside it."""
    try:
        if archive.name.lower().endswith(".zip"):
            with zipfile.ZipFile(archive) as packed:
                packed.extractall(folder)
        else:
            with tarfile.open(archive) as tar:
                tar.extractall(folder, filter="data")
    except (tarfile.TarError, zipfile.BadZipFile, EOFError, zlib.error) as error:
        raise IgiError(f"{archive}: cannot unpack it ({' '.join(str(error).split())})") from error


def as_folder(source: Path, workdir: Path) -> Path:
    """Return the source itself, or for an archive the folder of its contents, unpacked once into the work folder."""
    if not is_archive(source):
        return source
    folder = workdir / UNPACKED_FOLDER / file_digest(source)[:20]
    if not is_whole(folder):
        with sealed_folder(folder) as draft:
            unpack(source, draft)
    return folder
