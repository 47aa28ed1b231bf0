"""Which Stanza models `--parser` names, and where they are."""

from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

from pipeline.errors import IgiError
from pipeline.runtime.files import digest, file_digest, files_digest, read_json, write_json
from pipeline.runtime.folders import find_files
from pipeline.runtime.home import REVISION_FILE, Download, ensure, home

COMPACT = "compact"
COMPACT_FOLDER = Path(__file__).parent / "data" / COMPACT
OFFICIAL = ("default", "default_fast", "default_accurate")
_REQUIRED = ("tokenize", "pos", "lemma", "depparse")
_WANTED = ("tokenize", "mwt", "pos", "lemma", "depparse", "constituency")

ParserRecord = dict[str, Any]  # what a model stores about its parser: see `ParserPackage.record`


@dataclass(frozen=True)
class ParserPackage:
    name: str  # as the user gives it
    folder: str
    package: str
    processors: tuple[str, ...]
    digest: str  # of the model files
    resources: str  # the digest of resources.json, which says how they are put together
    revision: str | None  # of an official package, the commit that it was downloaded from

    @property
    def key(self) -> str:
        """All that decides its parses, wherever the folder is."""
        return digest(self.package, self.processors, self.digest, self.resources)

    @property
    def record(self) -> ParserRecord:
        """What a model needs to recognise this parser, and to download it again."""
        models = _packages(Path(self.folder))[self.package]
        steps = {step: models[step] for step in self.processors}
        return {"name": self.name, "digest": self.digest, "steps": steps, "revision": self.revision}


def parser_downloads(name: str, recorded: ParserRecord | None = None) -> list[Download]:
    """With a model's record, the very models that it was trained with."""
    if name not in OFFICIAL:
        return []
    fill = partial(_download, name, recorded if recorded and recorded["revision"] else None)
    option = "--model MODEL" if recorded else f"--parser {name}"
    return [Download(f"Stanza's {name} package", _folder(name, recorded), fill, option)]


def find_parser(name: str, recorded: ParserRecord | None = None) -> ParserPackage:
    """The models for a name or a folder. Never another parser in their place."""
    ensure(parser_downloads(name, recorded))
    folder = _folder(name, recorded)
    if not (folder / "resources.json").is_file():
        raise IgiError(
            f"parser {name!r} is neither {', '.join((COMPACT, *OFFICIAL))} nor a folder with Stanza's resources.json"
        )
    package, processors = _installed_package(folder, name)
    return ParserPackage(
        name=name if name in (COMPACT, *OFFICIAL) else str(folder),
        folder=str(folder),
        package=package,
        processors=processors,
        digest=_models_digest(folder),
        resources=file_digest(folder / "resources.json"),
        revision=read_json(folder / REVISION_FILE) if (folder / REVISION_FILE).exists() else None,
    )


def _folder(name: str, recorded: ParserRecord | None) -> Path:
    """A model's own version of an official package gets a folder of its own if the one downloaded first is another."""
    if name not in OFFICIAL:
        return COMPACT_FOLDER if name == COMPACT else Path(name).expanduser().absolute()
    folder = home() / "stanza" / name
    if recorded and recorded["revision"] and folder.is_dir() and _models_digest(folder) != recorded["digest"]:
        return folder.with_name(f"{name}--{digest(recorded['digest'])}")
    return folder


def _models_digest(folder: Path) -> str:
    return files_digest(folder, find_files(folder / "en", ".pt"))


def _packages(folder: Path) -> dict[str, dict[str, str]]:
    return read_json(folder / "resources.json").get("en", {}).get("packages", {})


def _installed_package(folder: Path, preferred: str) -> tuple[str, tuple[str, ...]]:
    packages = _packages(folder)
    for package in sorted(packages, key=lambda name: (name != preferred, name != "default")):
        models = packages[package]
        present = tuple(step for step in _WANTED if (folder / "en" / step / f"{models.get(step)}.pt").is_file())
        if set(_REQUIRED) <= set(present):
            return package, present
    raise IgiError(f"{folder}: no English package there has models for all of {', '.join(_REQUIRED)}")


def _download(package: str, pinned: ParserRecord | None, folder: Path) -> None:
    from pipeline.parsing.download import download_package

    revision = download_package(package, _WANTED, pinned["revision"] if pinned else None, folder)
    if pinned and _models_digest(folder) != pinned["digest"]:
        raise ValueError("these are not the models that the model was trained with")
    write_json(folder / REVISION_FILE, revision)
