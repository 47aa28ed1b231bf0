"""Writing and opening a model folder: JSON and NumPy arrays. Opening one runs no code."""

import hashlib
import io
import json
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from features.labels import Labels
from features.local.tables import HIDDEN_UNIT, KNOWN_GRAPH, TrainingTables
from features.static.conjunctions import Template
from model.encoder.design import Design
from model.encoder.tuned import TunedEncoder
from model.recipes import Settings
from model.search import Decoder
from model.search.state import weight_columns
from model.storage.meaning import check_meaning, current_meaning
from model.storage.migrations import FORMAT_VERSION, migrated_arrays, migrated_description
from model.trained import STEPS, Model
from model.unlearned import Unlearned
from model.weights import Weights
from pipeline.accelerated.jit import rows_of
from pipeline.errors import IgiError
from pipeline.runtime.arrays import Arrays, read_arrays, write_arrays
from pipeline.runtime.files import file_digest, read_json, reading, write_json
from pipeline.schema import Schema

DESCRIPTION, ARRAYS, NETWORK = "model.json", "arrays.npz", "network.npz"
MODEL_KIND = "a model"  # in an output's ledger


class Description(NamedTuple):
    """`model.json`, as today's format would hold it."""

    format: int  # that it was stored in
    parser: dict[str, Any]
    encoder: dict[str, Any]  # empty outside the encoder recipe, as are the next two
    design: dict[str, Any]
    trust: dict[str, list[float]]
    meaning: dict[str, Any]
    settings: Settings
    bias: dict[str, float]
    steps: dict[str, Any]  # each one's own description, by its name
    of_steps: Schema  # the labels and attributes that the steps add
    unlearned: list[Unlearned]
    trained_on: list[str]
    tuned_on: list[str]
    required_roles: dict[str, list[str]]
    files: dict[str, str]  # each other file's checksum
    templates: list[Template]
    labels: Labels

    @property
    def schema(self) -> Schema:
        """Every label and attribute that the model can predict."""
        return self.labels.schema() | self.of_steps | Schema(required_roles=self.required_roles)


def save_model(model: Model, folder: Path) -> None:
    """Write the model's files into a folder. Equal models give equal bytes."""
    decoder = model.decoder
    arrays = decoder.weights.to_arrays()
    arrays |= {name: table.view(np.int64) for name, table in decoder.tables._asdict().items()}
    steps = {}
    for step in model.steps:
        steps[step.NAME], own = step.save()
        arrays |= own
    encoder = model.encoder
    files = {ARRAYS: arrays} | ({NETWORK: encoder.weights} if encoder else {})
    folder.mkdir(parents=True, exist_ok=True)
    for name, content in files.items():
        write_arrays(folder / name, content, compress=name == ARRAYS)
    description = {
        "format": FORMAT_VERSION,
        "parser": model.parser,
        "encoder": encoder.source if encoder else {},
        "design": encoder.design._asdict() if encoder else {},
        "trust": model.trust,
        "meaning": current_meaning(),
        "settings": decoder.settings.to_json(),
        "bias": model.bias,
        "steps": steps,
        "of_steps": asdict(model.schema_of_steps),
        "unlearned": [label._asdict() for label in model.unlearned],
        "trained_on": model.trained_on,
        "tuned_on": model.tuned_on,
        "required_roles": model.required_roles,
        "files": {name: file_digest(folder / name) for name in files},
        "templates": decoder.templates,
        "labels": asdict(decoder.labels),
    }
    write_json(folder / DESCRIPTION, description)


def read_description(folder: Path) -> Description:
    """A model's description, if this igi can use the model."""
    path = folder / DESCRIPTION
    if not path.is_file():
        hint = f" Did you mean {folder / 'igi' / 'model'}?" if (folder / "igi" / "model").is_dir() else ""
        raise IgiError(f"{folder}: not a model folder, since it has no {DESCRIPTION}.{hint}")
    return _described(read_json(path), folder)


def _described(stored: Any, folder: Path) -> Description:
    path, version = folder / DESCRIPTION, stored.get("format") if isinstance(stored, dict) else None
    if not isinstance(version, int) or version < 1:
        raise IgiError(f"{path}: not the description of an igi model")
    if version > FORMAT_VERSION:
        raise IgiError(f"{path}: model format {version} is newer than this igi reads ({FORMAT_VERSION}). Upgrade igi.")
    with _fitting_together(folder):
        found = migrated_description(stored)
        found |= {
            "settings": Settings.from_json(found["settings"]),
            "labels": Labels.from_json(found["labels"]),
            "of_steps": Schema(**found["of_steps"]),
            "templates": [Template(*template) for template in found["templates"]],
            "unlearned": [Unlearned(**label) for label in found["unlearned"]],
        }
        check_meaning(found["meaning"], folder)
        return Description(*(found[name] for name in Description._fields))


def read_files(folder: Path) -> tuple[Description, dict[str, bytes]]:
    """A model's description and all its files. They belong together, even if the model is being replaced meanwhile."""
    read_description(folder)
    with reading(folder / DESCRIPTION):
        files = {DESCRIPTION: (folder / DESCRIPTION).read_bytes()}
    with _fitting_together(folder):
        description = _described(json.loads(files[DESCRIPTION]), folder)
    for name, expected in description.files.items():
        if Path(name).is_absolute() or ".." in Path(name).parts:
            raise IgiError(f"{folder / DESCRIPTION}: it lists {name}, which is outside the model folder")
        with reading(folder / name):
            files[name] = (folder / name).read_bytes()
        if hashlib.sha256(files[name]).hexdigest() != expected:
            raise IgiError(f"{folder / name}: truncated or damaged, or replaced just now. Copy the model folder again.")
    return description, files


def load_model(folder: Path) -> Model:
    """The whole model, which no longer needs its folder."""
    description, files = read_files(folder)
    with _fitting_together(folder):
        stored = {name: read_arrays(io.BytesIO(files[name])) for name in description.files}
        contents = migrated_arrays(stored, description.format)
        arrays, encoder = contents[ARRAYS], None
        if description.encoder:
            encoder = TunedEncoder(
                description.encoder, Design(**description.design), description.labels, contents[NETWORK]
            )
        kinds = {kind.NAME: kind for kind in STEPS}
        steps = [kinds[name].load(own, arrays) for name, own in description.steps.items()]
        decoder = _decoder(description, arrays)
        return Model(
            decoder,
            description.parser,
            description.bias,
            steps,
            encoder,
            description.trust,
            description.unlearned,
            description.trained_on,
            description.tuned_on,
            description.required_roles,
        )


@contextmanager
def _fitting_together(folder: Path) -> Iterator[None]:
    try:
        yield
    except (KeyError, TypeError, ValueError, IndexError, AttributeError, zipfile.BadZipFile) as error:
        raise IgiError(f"{folder}: the model's files do not fit together ({error!r})") from error


def _decoder(description: Description, arrays: Arrays) -> Decoder:
    weights = Weights.from_arrays(arrays, weight_columns(description.labels))
    tables = TrainingTables(rows_of(arrays["hidden_units"], HIDDEN_UNIT), rows_of(arrays["known_graphs"], KNOWN_GRAPH))
    return Decoder(description.settings, description.labels, tables, description.templates, weights)
