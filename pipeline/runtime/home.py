"""The movable folder that holds everything downloaded, and what a run needs from it."""

import logging
import os
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import NamedTuple

from platformdirs import user_cache_path

from pipeline.errors import IgiError
from pipeline.runtime.files import atomic

log = logging.getLogger("igi")

REVISION_FILE = "igi-revision.json"  # in a download from Hugging Face: the commit that it came from


def home() -> Path:
    """Return the folder of downloads: IGI_HOME, or else one in the user's cache."""
    return Path(os.environ.get("IGI_HOME") or user_cache_path("igi") / "downloads").absolute()


class Download(NamedTuple):
    """Something to download, and the folder that it goes into."""

    what: str
    folder: Path
    fill: Callable[[Path], None]  # downloads into an empty folder
    option: str  # the option of `igi fetch` that gets it


def ensure(downloads: Iterable[Download]) -> None:
    """Download whatever is missing. Offline, or when a download fails, list all that is lacking at once."""
    missing = [download for download in downloads if not download.folder.is_dir()]
    if missing and os.environ.get("IGI_OFFLINE", "0") not in ("", "0"):
        raise _lacking(missing, "IGI_OFFLINE is set")
    for done, download in enumerate(missing):
        log.info("Downloading %s", download.what)
        with atomic(download.folder) as draft:
            draft.mkdir()
            try:
                download.fill(draft)
            except IgiError:
                raise
            except Exception as error:  # each client has errors of its own for a cut connection or a bad checksum
                raise _lacking(missing[done:], f"a download failed ({' '.join(str(error).split())})") from error


def _lacking(missing: list[Download], cause: str) -> IgiError:
    items = "".join(f"\n  - {download.what}" for download in missing)
    options = " ".join(dict.fromkeys(download.option for download in missing))
    return IgiError(
        f"{cause}, and {home()} lacks:{items}\n"
        f"On a connected machine run `igi fetch {options} --to DIR`, copy DIR here and set IGI_HOME=DIR."
    )
