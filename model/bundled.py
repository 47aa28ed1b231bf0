"""Opening models with the event types that `--types` lists. Those may need both bundled models."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from model.combined import side_by_side
from model.extractor import Extractor
from model.naming import Naming
from model.own_types import TYPES, with_own_types
from model.predicates.event_types import ALL, event_types
from model.storage.saving import GENERAL_FOLDER, PREDICATES_FOLDER, StoredModel
from pipeline.documents import ENTITY, Document
from pipeline.errors import IgiError, unknown
from pipeline.parsing.parse import Parse
from pipeline.schema import Schema

NEWS = "news"  # stands for all types of the general model


def open_models(
    folders: Sequence[Path],
    types: str = "",
    fast: bool = False,
    parser: str = "",
    newlines: str = "",
    work: Path | None = None,
) -> Extractor:
    """Open several model folders as one model. `types` is for the bundled one among them."""
    folders = list(dict.fromkeys(folders))
    takers = [folder for folder in folders if folder in (GENERAL_FOLDER, PREDICATES_FOLDER)][:1] or folders
    return side_by_side(
        [open_model(folder, types * (folder in takers), fast, parser, newlines, work) for folder in folders]
    )


def open_model(
    folder: Path, types: str = "", fast: bool = False, parser: str = "", newlines: str = "", work: Path | None = None
) -> Extractor:
    """Open a model folder. `types` lists, with commas, `news`, single types of the general model, files, or `all`."""
    stored = StoredModel.read(folder)
    extractor = Extractor(stored.without_encoder() if fast else stored, None, parser, newlines, work)
    known = [NEWS, *stored.description.schema.events] if folder == GENERAL_FOLDER else []
    names, others = _listed(types, known)
    if stored.description.settings.senses and TYPES not in stored.files:
        return extractor.rename(event_types(others or [ALL], extractor.parser))
    if not known:
        if types:
            raise IgiError(
                "--types is for the bundled models. Add --model general to run those types beside your model."
            )
        return with_own_types(extractor)
    general = [extractor.rename(_NewsTypes(names or [NEWS], known))] if names or not others else []
    return side_by_side(
        [*general, open_model(PREDICATES_FOLDER, ",".join(others), False, parser, newlines, work)]
        if others
        else general
    )


def _listed(types: str, known: list[str]) -> tuple[list[str], list[str]]:
    """Split a value of `--types` into the general model's names, and the rest: `all` and files, which must exist."""
    is_one_file = types not in known and Path(types).expanduser().is_file()  # its name may have a comma
    items = [types] if is_one_file else list(dict.fromkeys(filter(None, map(str.strip, types.split(",")))))
    others = [item for item in items if item not in known]
    for item in others:
        if known and item != ALL and not (Path(item).suffix or Path(item).expanduser().exists()):
            raise unknown("event type", item, [*known, ALL])
    return [item for item in items if item in known], others


class _NewsTypes(Naming):
    """Keeps the general model's events of some types."""

    is_for_english = True

    def __init__(self, names: list[str], known: list[str]) -> None:
        self._kept, self.sources = {*(known if NEWS in names else names)}, names
        self.key = " ".join(sorted(self._kept))

    def schema(self, of_model: Schema) -> Schema:
        return replace(of_model, events={name: roles for name, roles in of_model.events.items() if name in self._kept})

    def __call__(self, predicted: Document, parse: Parse | None) -> Document:
        rows = predicted.annotations
        kept = [row for row in rows if row.kind == ENTITY or (row.parent_label or row.label) in self._kept]
        return replace(predicted, annotations=kept)
