"""Which Stanza models `--parser` names, and where they are."""

from dataclasses import dataclass
from functools import partial
from pathlib import Path

from pipeline.errors import IgiError
from pipeline.files import digest, file_digest, files_digest, find_files, read_json
from pipeline.home import Download, ensure, home

COMPACT = "compact"
COMPACT_FOLDER = Path(__file__).parent / "data" / COMPACT
OFFICIAL = ("default", "default_fast", "default_accurate")
_REQUIRED = ("tokenize", "pos", "lemma", "depparse")
_WANTED = ("tokenize", "mwt", "pos", "lemma", "depparse", "constituency")


@dataclass(frozen=True)
class ParserPackage:
    name: str  # as the user gives it
    folder: str
    package: str
    processors: tuple[str, ...]
    digest: str  # of the model files
    resources: str  # the digest of resources.json, which says how they are put together

    @property
    def key(self) -> str:
        """All that decides its parses, wherever the folder is."""
        return digest(self.package, self.processors, self.digest, self.resources)


def parser_downloads(name: str) -> list[Download]:
    if name not in OFFICIAL:
        return []
    return [Download(f"Stanza's {name} package", _folder(name), partial(_download, name), f"--parser {name}")]


def find_parser(name: str) -> ParserPackage:
    """The models for a name or a folder. Never another parser in their place."""
    ensure(parser_downloads(name))
    folder = _folder(name)
    if not (folder / "resources.json").is_file():
        raise IgiError(
            f"parser {name!r} is neither {', '.join((COMPACT, *OFFICIAL))} nor a folder with Stanza's resources.json"
        )
    package, processors = _installed_package(folder, name)
    models = files_digest(folder, find_files(folder / "en", ".pt"))
    name = name if name in (COMPACT, *OFFICIAL) else str(folder)
    return ParserPackage(name, str(folder), package, processors, models, file_digest(folder / "resources.json"))


def _folder(name: str) -> Path:
    if name == COMPACT:
        return COMPACT_FOLDER
    return home() / "stanza" / name if name in OFFICIAL else Path(name).expanduser().absolute()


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


def _download(package: str, folder: Path) -> None:
    from stanza.resources.common import download, download_resources_json

    download_resources_json(str(folder))
    steps = [step for step in _WANTED if step in _packages(folder).get(package, {})]
    download("en", model_dir=str(folder), package=package, processors=",".join(steps), download_json=False)
