"""Which Stanza models `--parser` names, and where they are."""

from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

from pipeline.errors import IgiError
from pipeline.parsing.transformer_cache import digests_of, pins_of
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
    """A set of Stanza models on disk, and the digests that identify it."""

    name: str  # as the user gives it
    folder: str
    package: str
    processors: tuple[str, ...]
    digest: str  # of the model files, and of any transformer that they are built on
    resources: str  # the digest of resources.json, which says how they are put together
    revision: str | None  # of an official package, the commit that it was downloaded from

    @property
    def key(self) -> str:
        """A digest of all that decides its parses, wherever the folder is."""
        return digest(self.package, self.processors, self.digest, self.resources)

    @property
    def record(self) -> ParserRecord:
        """What a model needs to recognise this parser, and to download it again."""
        models = _packages(Path(self.folder))[self.package]
        steps = {step: models[step] for step in self.processors}
        record = {"name": self.name, "digest": self.digest, "steps": steps, "revision": self.revision}
        return record | {"transformers": pins} if (pins := pins_of(Path(self.folder))) else record

    def is_recorded_in(self, recorded: ParserRecord) -> bool:
        """Return whether this is the parser that a model was trained with."""
        has_models = self.digest == recorded["digest"] or _has_models_of(recorded, Path(self.folder))
        return has_models and recorded["steps"] in (None, self.record["steps"])


def parser_downloads(name: str, recorded: ParserRecord | None = None) -> list[Download]:
    """Return the downloads that a parser needs. With a model's record, they are the files it was trained with."""
    if name not in OFFICIAL:
        return []
    fill = partial(_download, name, recorded if recorded and recorded["revision"] else None)
    option = "--model MODEL" if recorded else f"--parser {name}"
    return [Download(f"Stanza's {name} package", _folder(name, recorded), fill, option)]


def find_parser(name: str, recorded: ParserRecord | None = None) -> ParserPackage:
    """Return the package for a name or a folder, downloading it if need be. No other parser ever takes its place."""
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
    """Return a parser's folder. A model's version of a package gets its own if another was downloaded first."""
    if name not in OFFICIAL:
        return COMPACT_FOLDER if name == COMPACT else Path(name).expanduser().absolute()
    folder = home() / "stanza" / name
    if recorded and recorded["revision"] and folder.is_dir() and not _has_models_of(recorded, folder):
        return folder.with_name(f"{name}--{digest(recorded['digest'])}")
    return folder


def _models_digest(folder: Path, with_transformers: bool = True) -> str:
    models = files_digest(folder, find_files(folder / "en", ".pt"))
    return digest(models, transformers) if with_transformers and (transformers := digests_of(folder)) else models


def _has_models_of(recorded: ParserRecord, folder: Path) -> bool:
    """Tell whether the folder holds the recorded models. Before model format 3, digests left out any transformer."""
    return _models_digest(folder, with_transformers="transformers" in recorded) == recorded["digest"]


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

    revision, pins = (pinned["revision"], pinned.get("transformers", {})) if pinned else (None, {})
    revision = download_package(package, _WANTED, revision, pins, folder)
    if pinned and not _has_models_of(pinned, folder):
        raise ValueError("these are not the models that the model was trained with")
    write_json(folder / REVISION_FILE, revision)
