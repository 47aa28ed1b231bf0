"""The model folder: JSON and NumPy arrays. Opening one runs no code."""

import zipfile
from dataclasses import asdict
from pathlib import Path
from typing import Any

import numpy as np

from features.clues import Clues
from features.labels import Labels
from model.arrays import write_arrays
from model.attributes import AttributeClassifier
from model.decoder import Decoder
from model.recipes import Settings
from model.trained import Model
from model.weights import Weights
from pipeline.errors import IgiError
from pipeline.files import file_digest, find_files, read_json, write_json

FORMAT_VERSION = 1
DESCRIPTION, ARRAYS, NETWORKS = "model.json", "arrays.npz", "networks"


def save_model(model: Model, folder: Path) -> None:
    """Files already in the folder, such as the encoder recipe's networks, become part of the model."""
    decoder = model.decoder
    keys, columns, values = decoder.weights.to_arrays()
    firsts = np.flatnonzero(np.diff(keys, prepend=0))
    arrays: dict[str, Any] = {
        "keys": keys[firsts],
        "row_sizes": np.diff(firsts, append=len(keys)).astype(np.uint16),
        "columns": columns.astype(np.uint16),
        "weights": values[:, 0],
        "clue_keys": decoder.learned.keys,
        "clue_rows": decoder.learned.rows[:, :4].astype(np.int32),  # a learned clue has no place in a document
    }
    for number, classifier in enumerate(model.attributes.values()):
        arrays |= {f"attribute_keys_{number}": classifier.keys, f"attribute_weights_{number}": classifier.weights}
    folder.mkdir(exist_ok=True)
    write_arrays(folder / ARRAYS, arrays)
    description = {
        "format": FORMAT_VERSION,
        "parser": model.parser,
        "encoder": model.encoder,
        "settings": decoder.settings.to_json(),
        "bias": model.bias,
        "calibration": model.calibration,
        "attributes": {name: classifier.values for name, classifier in model.attributes.items()},
        "files": {path.relative_to(folder).as_posix(): file_digest(path) for path in find_files(folder)},
        "templates": decoder.templates,
        "labels": asdict(decoder.labels),
    }
    write_json(folder / DESCRIPTION, description)


def read_description(folder: Path) -> dict[str, Any]:
    """`model.json`, after checking that the whole folder is what was saved."""
    path = folder / DESCRIPTION
    if not path.is_file():
        hint = f" Did you mean {folder / 'igi' / 'model'}?" if (folder / "igi" / "model").is_dir() else ""
        raise IgiError(f"{folder}: not a model folder, since it has no {DESCRIPTION}.{hint}")
    description = read_json(path)
    needed = {"parser", "encoder", "settings", "bias", "calibration", "attributes", "files", "templates", "labels"}
    version = description.get("format") if isinstance(description, dict) else None
    if isinstance(version, int) and version > FORMAT_VERSION:
        raise IgiError(f"{path}: model format {version} is newer than this igi reads ({FORMAT_VERSION}). Upgrade igi.")
    if version != FORMAT_VERSION or needed - description.keys():
        raise IgiError(f"{path}: not the description of an igi model")
    for name, expected in description["files"].items():
        if file_digest(folder / name) != expected:
            raise IgiError(f"{folder / name}: truncated or damaged. Copy the model folder again.")
    return description


def load_model(folder: Path) -> Model:
    description = read_description(folder)
    try:
        with np.load(folder / ARRAYS, allow_pickle=False) as arrays:
            return _assemble(description, dict(arrays))
    except (KeyError, TypeError, ValueError, IndexError, zipfile.BadZipFile) as error:
        raise IgiError(f"{folder}: the model's files do not fit together ({error!r})") from error


def _assemble(description: dict[str, Any], arrays: dict[str, np.ndarray]) -> Model:
    labels = Labels(**description["labels"])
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
    )
