"""Named features, and the buffer in which those that fire for a decision are listed.

Scoring, updating and explaining all read this one buffer, so they cannot disagree.
"""

import hashlib
from typing import Any, NamedTuple

import numpy as np

from features.groups import GROUPS
from pipeline.accelerated.jit import NONE, ZERO, Row, constant, entry, inline, mix, new_row, record_type

_GROUP_BITS = 6
_DROPOUT_STEPS = 1024

FIRED_FEATURE = record_type(
    key=np.int64,  # finds its weights: a mix of its name and its values
    feature=np.int64,  # what `declare` returned
    source=np.int64,  # for a document feature, the token elsewhere that caused it
    value1=np.int64,
    value2=np.int64,
    value3=np.int64,
    value4=np.int64,
    # `fire_from` does not set the rest: the scoring kernels do.
    column=np.int32,  # which of its weights count: the label's own, and the one that labels share or NONE
    shared_column=np.int32,
    token=np.int32,  # for a token template, where it fired
    first_cell=np.int32,  # its row of weights
    cell_count=np.int32,
)
_BUFFER_STATE = record_type(
    count=np.int64,
    has_overflowed=np.bool_,  # then features are missing, and whatever was scored must be scored again
    groups_off=np.int64,  # one bit for each of GROUPS
    dropout_seed=np.int64,
    dropout_threshold=np.int64,
)


class Feature(NamedTuple):
    """A feature's declaration."""

    name: str
    group: str
    atoms: tuple[str, ...]  # what its values stand for


class Fired(NamedTuple):
    """The buffer of the features that fire for a decision. Its first `state.count` rows are in use."""

    rows: np.ndarray  # FIRED_FEATURE [capacity]
    state: Row


FEATURES: dict[int, Feature] = {}


def declare(group: str, name: str, *atoms: str) -> Any:
    """Register a feature, and return its number. Weights are found by its name, so they survive other changes."""
    salt = int.from_bytes(hashlib.sha256(name.encode()).digest()[:7], "big")
    identity = salt << _GROUP_BITS | list(GROUPS).index(group)
    FEATURES[identity] = Feature(name, group, atoms)
    return constant(identity)


def new_buffer(groups: frozenset[str], capacity: int = 4096) -> Fired:
    """Return an empty feature buffer that takes only the features of these groups."""
    state = new_row(_BUFFER_STATE)
    state.groups_off = sum(1 << index for index, group in enumerate(GROUPS) if group not in groups)
    return Fired(np.zeros(capacity, FIRED_FEATURE), state)


def enlarged(fired: Fired) -> Fired:
    """Return an empty feature buffer of twice the size, to replace one that has overflowed."""
    fired.state.has_overflowed = False
    return fired._replace(rows=np.zeros(2 * len(fired.rows), FIRED_FEATURE))


def set_dropout(fired: Fired, rate: float, seed: int) -> None:
    """Make the buffer drop a random share of all features. The seed decides which."""
    fired.state["dropout_seed"], fired.state["dropout_threshold"] = seed, round(rate * _DROPOUT_STEPS)


@inline
def clear(fired: Fired) -> None:
    """Empty the feature buffer."""
    fired.state.count = 0


@inline
def is_on(fired: Fired, feature: int) -> bool:
    """Tell whether the feature's group is switched on."""
    return not (fired.state.groups_off >> (feature & ((1 << _GROUP_BITS) - 1))) & 1


def _feature_key(feature: int, one: int, two: int, three: int, four: int) -> int:
    """Return the key under which the weights of a feature with these four values are stored."""
    return mix(mix(mix(mix(feature >> _GROUP_BITS, one), two), three), four) | 1


feature_key, _inlined_key = entry(_feature_key), inline(_feature_key)


@inline
def fire_from(fired: Fired, source_token: int, feature: int, one: int, two: int, three: int, four: int) -> None:
    """Add to `fired` a feature with its four values, and the token elsewhere in the document that caused it."""
    state = fired.state
    if not is_on(fired, feature):
        return
    key = _inlined_key(feature, one, two, three, four)
    threshold = state.dropout_threshold
    if threshold and (mix(key, state.dropout_seed) >> 40) & (_DROPOUT_STEPS - 1) < threshold:
        return
    if state.count == len(fired.rows):
        state.has_overflowed = True
        return
    row = fired.rows[np.uint64(state.count)]
    row.key, row.feature, row.source = key, feature, source_token
    row.value1, row.value2, row.value3, row.value4 = one, two, three, four
    state.count += 1


@inline
def fire4(fired: Fired, feature: int, one: int, two: int, three: int, four: int) -> None:
    """Add to `fired` a feature with four values."""
    fire_from(fired, NONE, feature, one, two, three, four)


@inline
def fire3(fired: Fired, feature: int, one: int, two: int, three: int) -> None:
    """Add to `fired` a feature with three values."""
    fire_from(fired, NONE, feature, one, two, three, ZERO)


@inline
def fire2(fired: Fired, feature: int, one: int, two: int) -> None:
    """Add to `fired` a feature with two values. One with fewer takes ZERO for the rest."""
    fire_from(fired, NONE, feature, one, two, ZERO, ZERO)


@inline
def fire_always(fired: Fired, feature: int) -> None:
    """Add to `fired` a feature with no values, whose weight is too large for dropout to take away."""
    threshold, fired.state.dropout_threshold = fired.state.dropout_threshold, 0
    fire_from(fired, NONE, feature, ZERO, ZERO, ZERO, ZERO)
    fired.state.dropout_threshold = threshold
