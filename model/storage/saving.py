"""The model folder: JSON and NumPy arrays. Opening one runs no code."""

import hashlib
import io
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict
from pathlib import Path
from typing import Any

import numpy as np

from features.keyed import Clues
from features.labels import Labels
from model.recipes import Settings
from model.search.decoder import Decoder
from model.search.weights import Weights
from model.steps.attributes import AttributeClassifier
from model.storage.arrays import Arrays, read_arrays, write_arrays
from model.storage.meaning import check_meaning, current_meaning
from model.storage.migrations import FORMAT_VERSION, migrated
from model.trained import Model
from model.training.unlearned import Unlearned
from pipeline.errors import IgiError
from pipeline.runtime.files import file_digest, read_json, reading, write_json

DESCRIPTION, ARRAYS, NETWORKS = "model.json", "arrays.npz", "networks"
Description = dict[str, Any]
_FIELDS = (
    "parser", "encoder", "meaning", "settings", "bias", "calibration", "attributes", "unlearned", "files", "templates",
    "labels",
)  # fmt: skip


def save_model(model: Model, folder: Path) -> None:
    decoder = model.decoder
    keys, columns, values = decoder.weights.to_arrays()
    firsts = np.flatnonzero(np.diff(keys, prepend=0))
    arrays: Arrays = {
        "keys": keys[firsts],
        "row_sizes": np.diff(firsts, append=len(keys)).astype(np.uint16),
        "columns": columns.astype(np.uint16),
        "weights": values[:, 0],
        "clue_keys": decoder.learned.keys,
        "clue_rows": decoder.learned.rows[:, :4].astype(np.int32),  # a learned clue has no place in a document
    }
    for number, classifier in enumerate(model.attributes.values()):
        arrays |= {f"attribute_keys_{number}": classifier.keys, f"attribute_weights_{number}": classifier.weights}
    files = {ARRAYS: arrays} | {f"{NETWORKS}/{number}.npz": network for number, network in enumerate(model.networks)}
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        write_arrays(folder / name, content)
    description = {
        "format": FORMAT_VERSION,
        "parser": model.parser,
        "encoder": model.encoder,
        "meaning": current_meaning(),
        "settings": decoder.settings.to_json(),
        "bias": model.bias,
        "calibration": model.calibration,
        "attributes": {name: classifier.values for name, classifier in model.attributes.items()},
        "unlearned": [label._asdict() for label in model.unlearned],
        "files": {name: file_digest(folder / name) for name in files},
        "templates": decoder.templates,
        "labels": asdict(decoder.labels),
    }
    write_json(folder / DESCRIPTION, description)


def read_description(folder: Path) -> Description:
    """`model.json` in today's format, if this igi can use the model."""
    path = folder / DESCRIPTION
    if not path.is_file():
        hint = f" Did you mean {folder / 'igi' / 'model'}?" if (folder / "igi" / "model").is_dir() else ""
        raise IgiError(f"{folder}: not a model folder, since it has no {DESCRIPTION}.{hint}")
    stored = read_json(path)
    version = stored.get("format") if isinstance(stored, dict) else None
    if not isinstance(version, int) or version < 1:
        raise IgiError(f"{path}: not the description of an igi model")
    if version > FORMAT_VERSION:
        raise IgiError(f"{path}: model format {version} is newer than this igi reads ({FORMAT_VERSION}). Upgrade igi.")
    with _fitting_together(folder):
        description = migrated(stored)
        description = {"format": version} | {name: description[name] for name in _FIELDS}
        Settings.from_json(description["settings"]), Labels(**description["labels"])
        check_meaning(description["meaning"], folder)
    return description


def read_files(folder: Path, description: Description) -> dict[str, bytes]:
    """The bytes that are checked are the bytes that are used, even if the model is being replaced meanwhile."""
    files = {}
    for name, expected in description["files"].items():
        if not (folder / name).absolute().is_relative_to(folder.absolute()) or ".." in Path(name).parts:
            raise IgiError(f"{folder / DESCRIPTION}: it lists {name}, which is outside the model folder")
        with reading(folder / name):
            files[name] = (folder / name).read_bytes()
        if hashlib.sha256(files[name]).hexdigest() != expected:
            raise IgiError(f"{folder / name}: truncated or damaged, or replaced just now. Copy the model folder again.")
    return files


def write_copy(description: Description, files: dict[str, bytes], folder: Path) -> None:
    """A model as `read_description` and `read_files` gave it, in today's format."""
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)
    write_json(folder / DESCRIPTION, description | {"format": FORMAT_VERSION})


def load_model(folder: Path) -> Model:
    """The whole model, which no longer needs its folder."""
    description = read_description(folder)
    with _fitting_together(folder):
        files = read_files(folder, description)
        return _assemble(description, {name: read_arrays(io.BytesIO(content)) for name, content in files.items()})


@contextmanager
def _fitting_together(folder: Path) -> Iterator[None]:
    try:
        yield
    except (KeyError, TypeError, ValueError, IndexError, AttributeError, zipfile.BadZipFile) as error:
        raise IgiError(f"{folder}: the model's files do not fit together ({error!r})") from error


def _assemble(description: Description, files: dict[str, Arrays]) -> Model:
    labels, arrays = Labels(**description["labels"]), files[ARRAYS]
    keys = np.repeat(arrays["keys"], arrays["row_sizes"])
    weights = Weights.from_arrays(keys, arrays["columns"], arrays["weights"][:, None])
    learned = Clues(arrays["clue_keys"], np.pad(arrays["clue_rows"].astype(np.int64), ((0, 0), (0, 4))))
    decoder = Decoder(Settings.from_json(description["settings"]), labels, learned, description["templates"], weights)
    # The kernels do not check bounds.
    if arrays["columns"].max(initial=0) >= decoder.search.sums.shape[1] or len(learned.keys) != len(learned.rows):
        raise ValueError("arrays that do not match the labels")
    attributes = {
        name: AttributeClassifier(values, arrays[f"attribute_keys_{number}"], arrays[f"attribute_weights_{number}"])
        for number, (name, values) in enumerate(description["attributes"].items())
    }
    return Model(
        decoder,
        description["parser"],
        description["bias"],
        description["calibration"],
        attributes,
        description["encoder"],
        [network for name, network in sorted(files.items()) if name.startswith(NETWORKS)],
        [Unlearned(**label) for label in description["unlearned"]],
    )
