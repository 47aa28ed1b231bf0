"""Downloading a known corpus or its split lists, and checking them."""

import hashlib
from functools import partial
from pathlib import Path

from pipeline.corpora.catalogue import NAMED_SPLITS, Remote, known_corpus
from pipeline.errors import IgiError
from pipeline.runtime.archives import is_archive, unpack
from pipeline.runtime.files import files_digest, remove
from pipeline.runtime.home import Download, home


def corpus_downloads(name: str) -> list[Download]:
    """Return the download of a known corpus as a list, which is empty if it has no URL."""
    corpus = known_corpus(name)
    if not corpus.remote:
        return []
    what = f"the {name} corpus ({corpus.credit}; licence: {corpus.licence})"
    return [Download(what, home() / "corpora" / name, partial(_fetch, corpus.remote), f"--corpus {name}")]


def split_downloads(name: str) -> list[Download]:
    """Return the download of a named ACE split's lists, or an empty list for any other name."""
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
        first_url = next(iter(remote.urls.values()))
        raise IgiError(f"{first_url}: the download does not match its checksum, so it is discarded")
    for path in list(root.iterdir()):
        path.rename(folder / path.name)
    remove(staging)


def _git_blob(path: Path) -> str:
    content = path.read_bytes()
    return hashlib.sha1(b"blob %d\0%b" % (len(content), content)).hexdigest()
