"""Bringing a stored model up to today's format, one format at a time.

Nothing is filled in from today's defaults. A new setting gets, here, the value under which older models behave as they
did, and a removed one is dropped here.
"""

import re
from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np

from pipeline.runtime.arrays import Arrays

# What `model.storage.meaning` would have recorded in the release that wrote format 1.
_FORMAT_1_MEANING = {
    "lexicons": {
        "brown": "a0fb881e858b281febb6", "vectors": "e17b69fb7e4f914cccee", "senses": "a308a14807dbc9b3931a",
        "frames": "da926485dd179020745e", "gazetteer": "351405d62e60c9045ca0",
    },
    "token_features": {
        "word": "df20012c", "lemma": "c454e0eb", "base": "3abb58b5", "content": "a68acc27", "pos": "c3f0c5a4",
        "upos": "5f58fa1c", "shape": "cdbec191", "prefix3": "daa417b0", "suffix3": "f39a26bb", "suffix4": "03eb7e93",
        "brown8": "08275497", "brown12": "ea36f728", "brown": "98070c00", "vector100": "9a8677e4",
        "vector500": "ac5c8540", "vector2500": "fbf367c8", "synset": "d548ae5b", "hypernym": "11d97b43",
        "supersense": "60b00d6d", "edge": "9697e849", "deprel": "9cd1cd14", "marker": "ee45cbcf", "voice": "e786c262",
        "gazetteer": "cf9e620d", "head": "b70a5c15", "governor": "f512264b", "depth": "c1f4f520",
        "subtree_start": "2b0abea4", "subtree_end": "e686c994", "coordination": "6f8f67b2", "phrase": "449aeaf1",
        "sentence": "90549523", "flags": "1a85e8b8", "phrases": "d8d72647", "frames": "9a9c0c12",
        "all_frames": "9a855fe7", "ngrams": "2b413d19", "dimensions": "5b2f98ba", "children": "50fe7785",
        "child_edges": "c281c492", "child_tags": "9c783170", "topic": "08659e56",
    },
    "reading": 1,
}  # fmt: skip
_FORMAT_1_SETTINGS = {
    "drop": [], "triggers": [], "given": [], "fine_tokens": False, "overlaps": False, "across_sentences": False,
    "coreference": False, "largest_change": 0, "tuned_layers": 0, "encoder_epochs": 0, "senses": False,
}  # fmt: skip
_FORMAT_1_DESIGN = {
    "layers": 0, "tuned_layers": 0, "rereading_layers": 0, "neighbours": 0, "passage_tokens": 0,
    "keeps_spacing": False, "may_round": False,
}  # fmt: skip
_FORMAT_2_SETTINGS = {"clean_text": False, "batch": 1, "averaging": "plain", "map_epochs": 0, "least_gain": 0.0}
Files = dict[str, Arrays]  # the contents of a model's `.npz` files, by their names


class _Migration(NamedTuple):
    description: Callable[[dict[str, Any]], dict[str, Any]]
    arrays: Callable[[Files], Files]


def _description_from_format_1(old: dict[str, Any]) -> dict[str, Any]:
    heads, weight = len(old["files"]) - 1, old["settings"]["encoder_weight"] / 1000
    return old | {
        "parser": old["parser"] | {"steps": None, "revision": None},
        "design": old["encoder"] and _FORMAT_1_DESIGN | {"heads": heads},
        "trust": old["encoder"] and {kind: [weight, 0.0] for kind in ("mentions", "triggers", "pairs")},
        "bias": old["bias"] | {"relation_from_trigger": old["bias"].get("argument", 0.0)},  # it went by an arc's ends
        "settings": old["settings"] | _FORMAT_1_SETTINGS,
        "labels": old["labels"] | _labels_from_format_1(old["labels"]),
        "meaning": _FORMAT_1_MEANING,
        "steps": {"confidence": old["calibration"], "attributes": old["attributes"], "coreference": {}},
        "of_steps": {"attributes": {name: list(filter(None, values)) for name, values in old["attributes"].items()}},
        "unlearned": [],
        "trained_on": [],
    }


def _labels_from_format_1(old: dict[str, Any]) -> dict[str, Any]:
    """Return the fields that the labels lacked: all nodes lay on one level, and an arc had one name."""
    named: dict[str, Any] = {name: [[*label, []] for label in old[name]] for name in ("nodes", "arcs")}
    return named | {"layers": [[0, 0]] + [[0, 1]] * (len(old["nodes"]) - 1), "share_pushed_up": 0.0}


def _files_from_format_1(old: Files) -> Files:
    """Merge the encoder's heads, each of which had a file, into one network."""
    heads = [old[name] for name in sorted(old) if name.startswith("networks")]
    network = {f"heads.{number}.{name}": array for number, head in enumerate(heads) for name, array in head.items()}
    return {"arrays.npz": _arrays_from_format_1(old["arrays.npz"]), "network.npz": network}


def _arrays_from_format_1(old: Arrays) -> Arrays:
    """Split the one table of hidden units and known graphs, by the top bits of its keys."""
    kinds, keys = np.divmod(old["clue_keys"], 1 << 58)
    _, relation, unit, document = old["clue_rows"].T  # a negative document was the only one to see the row
    hidden_from, only_for = document.clip(min=0), (-document).clip(min=0)
    return old | {
        "hidden_units": np.column_stack([keys, relation, unit, hidden_from, only_for])[kinds == 10],
        "known_graphs": np.column_stack([keys, hidden_from])[kinds == 11],
    }


def _description_from_format_2(old: dict[str, Any]) -> dict[str, Any]:
    """Rename some keys, and add what format 2 did not record. Its `trained_on` holds the dev texts too."""
    steps = {name: step for name, step in old["steps"].items() if name != "predicate_details"}
    return _renamed(old, "trust", "mixing_weights") | {
        "labels": _renamed(old["labels"], "layers", "levels"),
        "meaning": _renamed(old["meaning"], "reading", "tokenisation"),
        "design": old["design"] and _design_from_format_2(old["design"]),
        "steps": _renamed(steps, "senses", "predicates"),
        "settings": _FORMAT_2_SETTINGS | old["settings"],
        "fast": {},
        "tuned_on": [],
        "required_roles": {},
    }


def _renamed(fields: dict[str, Any], old: str, new: str) -> dict[str, Any]:
    return {new if name == old else name: value for name, value in fields.items()}


def _design_from_format_2(old: dict[str, Any]) -> dict[str, Any]:
    """Record that the tokenizer was given one token at a time, never the running text."""
    design: dict[str, Any] = old | {"attributes": []}
    design["tokenizer_input"] = "spaced words" if design.pop("keeps_spacing") else "bare words"
    return design


def _files_from_format_2(old: Files) -> Files:
    """Store each classifier's dense weights as a ranker's, and mix the keys of string features as all others are."""
    arrays = dict(old["arrays.npz"])
    for name in old["arrays.npz"]:
        if match := re.fullmatch(r"(attribute|several_events)_keys_(\d+)", name):
            prefix = f"attribute_{match[2]}" if match[1] == "attribute" else match[1]
            checksums, weights = arrays.pop(name), arrays.pop(name.replace("keys", "weights"))
            rows, columns = weights.shape
            arrays[f"{prefix}_keys"] = _keys_from_products(checksums.astype(np.uint64) * np.uint64(0x9E3779B97F4A7C15))
            arrays[f"{prefix}_row_sizes"] = np.full(rows, columns)
            arrays[f"{prefix}_columns"] = np.tile(np.arange(columns), rows)
            arrays[f"{prefix}_weights"] = weights.ravel()
    if "senses_keys" in arrays:  # these had been multiplied already
        arrays["senses_keys"] = _keys_from_products(arrays["senses_keys"].view(np.uint64))
    return old | {"arrays.npz": arrays}


def _keys_from_products(products: np.ndarray) -> np.ndarray:
    """Apply the steps of format 3's mixing that follow its multiplication."""
    return ((products ^ (products >> np.uint64(29))) | np.uint64(1)).view(np.int64)


_MIGRATIONS = (
    _Migration(_description_from_format_1, _files_from_format_1),
    _Migration(_description_from_format_2, _files_from_format_2),
)
FORMAT_VERSION = len(_MIGRATIONS) + 1


def migrated_description(description: dict[str, Any]) -> dict[str, Any]:
    """Return the contents of a `model.json` of any released format, as today's format would hold them."""
    for migration in _MIGRATIONS[description["format"] - 1 :]:
        description = migration.description(description)
    return dict(description)


def migrated_arrays(files: Files, format: int) -> Files:
    """Return the arrays of a model of any released format, as today's format would hold them."""
    for migration in _MIGRATIONS[format - 1 :]:
        files = migration.arrays(files)
    return files
