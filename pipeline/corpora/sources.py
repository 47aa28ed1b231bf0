"""Getting a corpus onto the disk as a folder: downloading, unpacking and checking it."""

import hashlib
import tarfile
import zipfile
import zlib
from functools import partial
from pathlib import Path

from pipeline.corpora.catalogue import NAMED_SPLITS, Remote, known_corpus
from pipeline.errors import IgiError
from pipeline.files import atomic, file_digest, files_digest, remove
from pipeline.home import Download, home

UNPACKED_FOLDER = "unpacked"
_ARCHIVE_SUFFIXES = (".tar", ".tar.gz", ".tgz", ".tar.bz2", ".tar.xz", ".zip")


def is_archive(path: Path) -> bool:
    return path.is_file() and path.name.lower().endswith(_ARCHIVE_SUFFIXES)


def unpack(archive: Path, folder: Path) -> None:
    """Both library calls keep every member inside the folder."""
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
    """The source itself, or for an archive its contents, unpacked once into the work folder."""
    if not is_archive(source):
        return source
    folder = workdir / UNPACKED_FOLDER / file_digest(source)[:20]
    if not folder.exists():
        with atomic(folder) as draft:
            draft.mkdir()
            unpack(source, draft)
    return folder


def corpus_downloads(name: str) -> list[Download]:
    corpus = known_corpus(name)
    if not corpus.remote:
        return []
    what = f"the {name} corpus ({corpus.credit}; licence: {corpus.licence})"
    return [Download(what, home() / "corpora" / name, partial(_fetch, corpus.remote), f"--corpus {name}")]


def split_downloads(name: str) -> list[Download]:
    if name not in NAMED_SPLITS:
        return []
    fetch = partial(_fetch, NAMED_SPLITS[name])
    return [Download(f"the lists of ACE's {name} split", home() / "splits" / name, fetch, f"--splits {name}")]


def _fetch(remote: Remote, folder: Path) -> None:
    import pooch

    staging = folder / ".staging"
    for name, url in remote.urls.items():
        path = staging / name
        path.parent.mkdir(parents=True, exist_ok=True)
        pooch.HTTPDownloader(progressbar=True, timeout=30)(url, str(path), None)
        if is_archive(path):
            unpack(path, staging)
            path.unlink()
    root = next((path for path in staging.glob(remote.root) if path.is_dir()), staging) if remote.root else staging
    checksum = files_digest(root, (path for pattern in remote.members for path in root.glob(pattern)))
    if checksum != remote.checksum or any(_git_blob(root / name) != blob for name, blob in remote.git_blobs.items()):
        raise IgiError(
            f"{next(iter(remote.urls.values()))}: the download does not match its checksum, so it is discarded"
        )
    for path in list(root.iterdir()):
        path.rename(folder / path.name)
    remove(staging)


def _git_blob(path: Path) -> str:
    content = path.read_bytes()
    return hashlib.sha1(b"blob %d\0%b" % (len(content), content)).hexdigest()
