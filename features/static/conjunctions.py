"""Templates as arrays, and the one kernel that fires them."""

import re
from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from features.firing import declare, fire4
from features.jit import ZERO, constants, kernel
from features.static import anchors as sites
from features.tokens.table import BAG_COUNT, BAGS, COLUMNS, Atoms
from pipeline.errors import unknown

SCOPES = ("token", "segment", "sentence", "argument", "relation")
TOKEN_SCOPE, SEGMENT_SCOPE, SENTENCE_SCOPE, ARGUMENT_SCOPE, RELATION_SCOPE = constants(len(SCOPES))
_UNUSED, _DERIVED, _COLUMN, _BAG, _RANGE = constants(5)
_MOST_ATOMS = 4
_MOST_RANGE_VALUES = 40
_OUTSIDE = 2  # the value of every atom beyond the sentence's edges; real atoms are odd
_ATOM = re.compile(r"(\w+)\.(\w+)(?:\[(-?\d)\])?")

Template = tuple[str, str, str]  # scope, group, conjunction


class Conjunctions(NamedTuple):
    features: np.ndarray  # int64 [templates]
    atoms: np.ndarray  # int32 [templates, 4, (kind, site slot, offset, column)]
    scope_edges: np.ndarray  # int64 [scopes + 1]


def compile_templates(templates: Iterable[Template]) -> Conjunctions:
    ordered = sorted(templates, key=lambda template: SCOPES.index(template[0]))
    features = np.zeros(len(ordered), np.int64)
    atoms = np.zeros((len(ordered), _MOST_ATOMS, 4), np.int32)
    for row, (scope, group, text) in enumerate(ordered):
        names = text.split(" & ")
        parsed = [_parse_atom(name) for name in names]
        if len(names) > _MOST_ATOMS or any(kind in (_BAG, _RANGE) for kind, *_ in parsed[:-1]):
            raise ValueError(f"{text!r}: a template has at most {_MOST_ATOMS} atoms, and a bag or range comes last")
        features[row] = declare(group, f"{scope}: {text}", *names)
        atoms[row, : len(parsed)] = parsed
    sizes = [sum(template[0] == scope for template in ordered) for scope in SCOPES]
    return Conjunctions(features, atoms, np.cumsum([0, *sizes], dtype=np.int64))


def _parse_atom(name: str) -> tuple[int, int, int, int]:
    if name in sites.DERIVED:
        return _DERIVED, sites.DERIVED[name], 0, 0
    if not (match := _ATOM.fullmatch(name)) or match[1] not in sites.ANCHORS | sites.RANGES:
        raise unknown("atom", name, sites.DERIVED)
    if match[2] in BAGS:
        return _BAG, sites.ANCHORS[match[1]], 0, BAGS.index(match[2])
    if match[2] not in COLUMNS:
        raise unknown("token atom", match[2], COLUMNS + BAGS)
    if match[1] in sites.RANGES:
        return _RANGE, sites.RANGES[match[1]], 0, COLUMNS.index(match[2])
    return _COLUMN, sites.ANCHORS[match[1]], int(match[3] or 0), COLUMNS.index(match[2])


@kernel
def fire_templates(fired: np.ndarray, table: Conjunctions, scope: int, text: Atoms, site: np.ndarray) -> None:
    """Fire a scope's templates at a site. One with an absent atom stays silent."""
    first, end = site[sites.SENTENCE_START], site[sites.SENTENCE_END]
    for template in range(table.scope_edges[scope], table.scope_edges[scope + 1]):
        a = b = c = value = ZERO
        low, high = ZERO, ZERO + 1
        kind, column = _DERIVED, ZERO
        for place in range(_MOST_ATOMS):
            if table.atoms[template, place, 0] == _UNUSED:
                break
            a, b, c = b, c, value  # values are aligned to the right
            kind, column = table.atoms[template, place, 0], table.atoms[template, place, 3]
            slot = table.atoms[template, place, 1]
            value = site[slot]
            if kind == _COLUMN:
                token = value + table.atoms[template, place, 2]
                value = text.tokens[token, column] if value >= 0 and first <= token < end else _OUTSIDE
            elif kind == _BAG:
                bag = value * BAG_COUNT + column
                low, high = (text.bag_offsets[bag], text.bag_offsets[bag + 1]) if value >= 0 else (0, 0)
                break
            elif kind == _RANGE:
                low, high = value, min(site[slot + 1], value + _MOST_RANGE_VALUES)
                break
            if value == 0:
                break
        for index in range(low, high):
            if kind == _BAG:
                value = text.bag_values[index]
            elif kind == _RANGE:
                value = text.tokens[index, column]
            if value:
                fire4(fired, table.features[template], a, b, c, value)
