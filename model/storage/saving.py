"""Writing and opening a model folder: JSON and NumPy arrays. Opening one runs no code."""

import hashlib
import io
import json
import logging
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict
from pathlib import Path
from typing import Any, NamedTuple, Self

import numpy as np

from features.labels import Labels
from features.local.tables import HIDDEN_UNIT, KNOWN_GRAPH, TrainingTables
from features.static.conjunctions import Template
from model.encoder.design import Design
from model.encoder.tuned import TunedEncoder
from model.recipes import Settings
from model.search import Decoder
from model.search.state import weight_columns
from model.steps.confidence import Confidence
from model.storage.meaning import check_meaning, current_meaning
from model.storage.migrations import FORMAT_VERSION, migrated_arrays, migrated_description
from model.trained import STEPS, Model
from model.unlearned import Unlearned
from model.weights import Weights
from pipeline.accelerated.jit import rows_of
from pipeline.errors import IgiError
from pipeline.runtime.arrays import Arrays, npz_bytes, read_arrays
from pipeline.runtime.files import read_json, reading
from pipeline.schema import Schema

log = logging.getLogger("igi")

DESCRIPTION, ARRAYS, NETWORK = "model.json", "arrays.npz", "network.npz"
# The bundled models, which the folders of the same names in `scripts/` rebuild.
GENERAL_FOLDER, PREDICATES_FOLDER = (
    Path(__file__).parents[1] / name / "data/model" for name in ("general", "predicates")
)
MODEL_KIND = "a model"  # in an output's ledger


class Description(NamedTuple):
    """The content of `model.json`, migrated to the current format."""

    format: int  # that it was stored in
    parser: dict[str, Any]
    encoder: dict[str, Any]  # empty outside the encoder recipe, as are the next three
    design: dict[str, Any]
    mixing_weights: dict[str, list[float]]
    fast: dict[str, Any]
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
    def is_fast(self) -> bool:
        """Whether this is an encoder model's perceptron alone."""
        return bool(self.settings.encoder) and not self.encoder

    @property
    def schema(self) -> Schema:
        """Every label and attribute that the model can predict."""
        return self.labels.schema() | self.of_steps | Schema(required_roles=self.required_roles)


class StoredModel(NamedTuple):
    """A model's files in memory. They belong together, even if its folder is replaced meanwhile."""

    description: Description
    files: dict[str, bytes]
    folder: Path  # that they were read from, for messages

    @classmethod
    def of(cls, model: Model) -> Self:
        """Make the files of a trained model. Equal models give equal bytes."""
        decoder, encoder, steps = model.decoder, model.encoder, {}
        arrays = decoder.weights.to_arrays()
        arrays |= {name: table.view(np.int64) for name, table in decoder.tables._asdict().items()}
        for step in model.steps:
            steps[step.NAME], step_arrays = step.save()
            arrays |= step_arrays
        files = {ARRAYS: npz_bytes(arrays, compress=True)} | ({NETWORK: npz_bytes(encoder.weights)} if encoder else {})
        description = {
            "format": FORMAT_VERSION,
            "parser": model.parser,
            "encoder": encoder.source if encoder else {},
            "design": encoder.design._asdict() if encoder else {},
            "mixing_weights": model.mixing_weights,
            "fast": model.fast,
            "meaning": current_meaning(),
            "settings": decoder.settings.to_json(),
            "bias": model.bias,
            "steps": steps,
            "of_steps": asdict(model.schema_of_steps),
            "unlearned": [label._asdict() for label in model.unlearned],
            "trained_on": model.trained_on,
            "tuned_on": model.tuned_on,
            "required_roles": model.required_roles,
            "files": {name: hashlib.sha256(content).hexdigest() for name, content in files.items()},
            "templates": decoder.templates,
            "labels": asdict(decoder.labels),
        }
        return cls._with_description(description, files, Path())

    @classmethod
    def _with_description(cls, description: dict[str, Any], files: dict[str, bytes], folder: Path) -> Self:
        content = (json.dumps(description, indent=1, ensure_ascii=False) + "\n").encode()
        return cls(_described(json.loads(content), folder), files | {DESCRIPTION: content}, folder)

    @classmethod
    def read(cls, folder: Path) -> Self:
        """Read and check a model folder."""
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
                raise IgiError(f"{folder / name}: truncated or damaged, or replaced just now. Copy the model again.")
        return cls(description, files, folder)

    def with_files(self, added: dict[str, bytes]) -> Self:
        """Return the model with further files in its folder."""
        stored = json.loads(self.files[DESCRIPTION])
        stored["files"] |= {name: hashlib.sha256(content).hexdigest() for name, content in added.items()}
        return self._with_description(stored, self.files | added, self.folder)

    def without_encoder(self) -> Self:
        """Return the model's perceptron alone, with the bias and the confidences that were fitted for that."""
        about, stored = self.description, json.loads(self.files[DESCRIPTION])
        if not about.encoder:
            return self
        if about.format == 1:
            raise IgiError(f"{self.folder}: a perceptron of format 1 cannot run without its encoder. Train it again.")
        if not about.fast:
            log.warning("This model has no biases or confidences of its own for --fast. Training it again gives them.")
        confidence = about.fast.get(Confidence.NAME, about.steps[Confidence.NAME])
        stored |= {"encoder": {}, "design": {}, "bias": about.fast.get("bias", {})}
        stored |= {
            "steps": stored["steps"] | {Confidence.NAME: confidence},
            "files": {name: checksum for name, checksum in about.files.items() if name != NETWORK},
        }
        return self._with_description(stored, {name: self.files[name] for name in stored["files"]}, self.folder)

    def write(self, folder: Path) -> None:
        """Write the files into a folder."""
        for name, content in self.files.items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_bytes(content)

    def load(self) -> Model:
        """Build the model, ready to predict."""
        about = self.description
        with _fitting_together(self.folder):
            stored = {name: read_arrays(io.BytesIO(self.files[name])) for name in about.files if name.endswith(".npz")}
            contents = migrated_arrays(stored, about.format)
            arrays, kinds = contents[ARRAYS], {kind.NAME: kind for kind in STEPS}
            steps = [kinds[name].load(state, arrays) for name, state in about.steps.items()]
            mixing_weights = about.mixing_weights if about.encoder else {}
            model = Model(_decoder(about, arrays), about.parser, about.bias, steps, None, mixing_weights, about.fast)
            if about.encoder:
                model.encoder = TunedEncoder(about.encoder, Design(**about.design), about.labels, contents[NETWORK])
        model.unlearned, model.required_roles = about.unlearned, about.required_roles
        model.trained_on, model.tuned_on = about.trained_on, about.tuned_on
        return model


def model_folder(name: str) -> Path:
    """Return the folder that `--model` names: with no name, the general model's. A user's own `general` is theirs."""
    bundled = {"": GENERAL_FOLDER, "general": GENERAL_FOLDER, "predicates": PREDICATES_FOLDER}
    return (
        bundled[name] if name in bundled and not (name and Path(name).exists()) else Path(name).expanduser().resolve()
    )


def read_description(folder: Path) -> Description:
    """Read a model's description, and refuse a model that this igi cannot use."""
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
        values = migrated_description(stored)
        values |= {
            "settings": Settings.from_json(values["settings"]),
            "labels": Labels.from_json(values["labels"]),
            "of_steps": Schema(**values["of_steps"]),
            "templates": [Template(*template) for template in values["templates"]],
            "unlearned": [Unlearned(**label) for label in values["unlearned"]],
        }
        check_meaning(values["meaning"], folder)
        return Description(*(values[name] for name in Description._fields))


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
