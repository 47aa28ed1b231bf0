"""The transformers that a package's models are built on. They lie in its folder, laid out as Hugging Face's cache."""

from pathlib import Path
from typing import TypedDict

from pipeline.runtime.files import files_digest
from pipeline.runtime.folders import find_files

TRANSFORMERS_FOLDER = "transformers"


class Pin(TypedDict):
    """What it takes to download the same transformer again."""

    revision: str
    files: list[str]


def pins_of(package: Path) -> dict[str, Pin]:
    """Return a pin for each of the package's transformers, by its name."""
    return {
        name: Pin(
            revision=snapshot.name, files=[path.relative_to(snapshot).as_posix() for path in find_files(snapshot)]
        )
        for name, snapshot in _snapshots(package).items()
    }


def digests_of(package: Path) -> dict[str, str]:
    """Return the digest of the files of each of the package's transformers, by its name."""
    return {name: files_digest(snapshot, find_files(snapshot)) for name, snapshot in _snapshots(package).items()}


def download_pinned(pins: dict[str, Pin], package: Path) -> None:
    """Download these revisions, and make each the cache's `main`, which is what Stanza asks for."""
    from huggingface_hub import hf_hub_download

    cache = package / TRANSFORMERS_FOLDER
    for name, pin in pins.items():
        for file in pin["files"]:
            hf_hub_download(name, file, revision=pin["revision"], cache_dir=cache)
        references = cache / f"models--{name.replace('/', '--')}" / "refs"
        references.mkdir(exist_ok=True)
        (references / "main").write_text(pin["revision"], "ascii")


def _snapshots(package: Path) -> dict[str, Path]:
    snapshots = {}
    for main in sorted((package / TRANSFORMERS_FOLDER).glob("models--*/refs/main")):
        repository = main.parent.parent
        name = repository.name.removeprefix("models--").replace("--", "/")
        snapshots[name] = repository / "snapshots" / main.read_text("ascii")
    return snapshots
