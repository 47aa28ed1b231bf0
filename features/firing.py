"""Named features, and the buffer in which every enumerator lists those that fire.

Scoring, updating and explaining all read this one buffer, so they cannot disagree.
"""

import hashlib
from typing import Any, NamedTuple

import numpy as np

from features.groups import GROUPS
from features.jit import NONE, ZERO, constant, constants, kernel, mix

CAPACITY = 4096
# A fired feature: its weight's key, its id, the token that supplied its evidence, its four values, its two columns.
KEY, FEATURE, SOURCE, VALUES = constants(4)
COLUMN, SHARED_COLUMN = constant(8), constant(9)
# Row 0 is the header, and features start at row 1.
END, GROUPS_OFF, DROPOUT_SEED, DROPOUT_LEVEL = constants(4)
_GROUP_BITS = 6


class Feature(NamedTuple):
    name: str
    group: str
    atoms: tuple[str, ...]  # what its values stand for


FEATURES: dict[int, Feature] = {}


def declare(group: str, name: str, *atoms: str) -> Any:
    """Register a feature. Its weights are found by its name, so they survive changes to the other features."""
    salt = int.from_bytes(hashlib.sha256(name.encode()).digest()[:7], "big")
    identity = salt << _GROUP_BITS | list(GROUPS).index(group)
    FEATURES[identity] = Feature(name, group, atoms)
    return constant(identity)


def new_buffer(groups: frozenset[str]) -> np.ndarray:
    fired = np.zeros((CAPACITY, SHARED_COLUMN + 1), np.int64)
    fired[0, GROUPS_OFF] = sum(1 << index for index, group in enumerate(GROUPS) if group not in groups)
    return fired


def set_dropout(fired: np.ndarray, rate: float, seed: int) -> None:
    """Silence a share of all features: the same ones for as long as the seed stays."""
    fired[0, DROPOUT_SEED], fired[0, DROPOUT_LEVEL] = seed, round(rate * 1024)


@kernel
def clear(fired: np.ndarray) -> None:
    fired[0, END] = 1


@kernel
def is_on(fired: np.ndarray, feature: int) -> bool:
    return not (fired[0, GROUPS_OFF] >> (feature & ((1 << _GROUP_BITS) - 1))) & 1


@kernel
def fire_from(fired: np.ndarray, source: int, feature: int, a: int, b: int, c: int, d: int) -> None:
    """List a feature with its values, and the token elsewhere in the document that caused it."""
    row = fired[0, END]
    if row == CAPACITY or not is_on(fired, feature):
        return
    key = mix(mix(mix(mix(feature >> _GROUP_BITS, a), b), c), d) | 1
    if fired[0, DROPOUT_LEVEL] and (mix(key, fired[0, DROPOUT_SEED]) >> 40) & 1023 < fired[0, DROPOUT_LEVEL]:
        return
    fired[row, KEY], fired[row, FEATURE], fired[row, SOURCE] = key, feature, source
    fired[row, VALUES], fired[row, VALUES + 1], fired[row, VALUES + 2], fired[row, VALUES + 3] = a, b, c, d
    fired[0, END] = row + 1


@kernel
def fire4(fired: np.ndarray, feature: int, a: int, b: int, c: int, d: int) -> None:
    fire_from(fired, NONE, feature, a, b, c, d)


@kernel
def fire3(fired: np.ndarray, feature: int, a: int, b: int, c: int) -> None:
    fire_from(fired, NONE, feature, a, b, c, ZERO)


@kernel
def fire2(fired: np.ndarray, feature: int, a: int, b: int) -> None:
    fire_from(fired, NONE, feature, a, b, ZERO, ZERO)
