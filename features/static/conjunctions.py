"""Templates as arrays, and the one kernel that fires them."""

import re
from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from features.firing import Fired, declare, fire4
from features.static.anchors import DERIVED, RANGES, SENTENCE_END, SENTENCE_START, TOKENS
from features.tokens.table import BAG_COUNT, BAGS, COLUMNS, TokenTable
from pipeline.accelerated.jit import ZERO, constants, kernel, record_type
from pipeline.errors import unknown

SCOPES = ("token", "segment", "sentence", "argument", "relation")
TOKEN_SCOPE, SEGMENT_SCOPE, SENTENCE_SCOPE, ARGUMENT_SCOPE, RELATION_SCOPE = constants(len(SCOPES))
OUTSIDE = 2  # the value of every atom beyond the sentence's edges; real atoms are odd
MOST_ATOMS = 4
ATOM_NAME = re.compile(r"(?P<anchor>\w+)\.(?P<column>\w+)(?:\[(?P<offset>-?\d)\])?")
_MOST_RANGE_VALUES = 40
_UNUSED, _DERIVED, _COLUMN, _BAG, _RANGE = constants(5)
# How to read one atom: its kind, its anchor's slot, the distance from that token, and the column or bag.
_PART = record_type(kind=np.int32, slot=np.int32, offset=np.int32, column=np.int32)


class Template(NamedTuple):
    """A static feature, as a model stores it."""

    scope: str  # one of SCOPES
    group: str
    conjunction: str  # such as `token.word[-1] & token.pos`


class Conjunctions(NamedTuple):
    """Templates as the kernel reads them, sorted by scope."""

    features: np.ndarray  # int64 [templates]
    parts: np.ndarray  # [templates, MOST_ATOMS]
    scope_edges: np.ndarray  # int64 [scopes + 1]: each scope's first template, then the number of templates


def compile_templates(templates: Iterable[Template]) -> Conjunctions:
    """Declare each template as a feature, and parse its atoms."""
    ordered = sorted(templates, key=lambda template: SCOPES.index(template.scope))
    features, parts = np.zeros(len(ordered), np.int64), np.zeros((len(ordered), MOST_ATOMS), _PART)
    for row, (scope, group, conjunction) in enumerate(ordered):
        names = conjunction.split(" & ")
        parsed = [_parse_atom(name) for name in names]
        if len(names) > MOST_ATOMS or any(kind in (_BAG, _RANGE) for kind, *_ in parsed[:-1]):
            raise ValueError(f"{conjunction!r}: a template has at most {MOST_ATOMS} atoms, and a bag or range is last")
        features[row] = declare(group, f"{scope}: {conjunction}", *names)
        parts[row, : len(parsed)] = parsed
    sizes = [sum(template.scope == scope for template in ordered) for scope in SCOPES]
    return Conjunctions(features, parts, np.cumsum([0, *sizes], dtype=np.int64))


def _parse_atom(name: str) -> tuple[int, int, int, int]:
    if name in DERIVED:
        return _DERIVED, DERIVED[name], 0, 0
    if not (match := ATOM_NAME.fullmatch(name)) or match["anchor"] not in TOKENS | RANGES:
        raise unknown("atom", name, DERIVED)
    anchor, column = match["anchor"], match["column"]
    if column in BAGS:
        return _BAG, TOKENS[anchor], 0, BAGS.index(column)
    if column not in COLUMNS:
        raise unknown("token atom", column, COLUMNS + BAGS)
    if anchor in RANGES:
        return _RANGE, RANGES[anchor], 0, COLUMNS.index(column)
    return _COLUMN, TOKENS[anchor], int(match["offset"] or 0), COLUMNS.index(column)


@kernel
def fire_templates(fired: Fired, templates: Conjunctions, scope: int, tokens: TokenTable, anchors: np.ndarray) -> None:
    """Add to `fired` the static features of one candidate, by filling in each template with the candidate's atoms.

    `scope`, an index into SCOPES, picks the templates: those of a token, a span, a sentence, an argument or a relation.
    `anchors` holds the candidate's token positions and derived atoms. A template with an absent atom does not fire.
    """
    first, end = anchors[SENTENCE_START], anchors[SENTENCE_END]
    for template in range(templates.scope_edges[scope], templates.scope_edges[scope + 1]):
        one = two = three = value = ZERO
        low, high = ZERO, ZERO + 1  # the values of its last atom, if that is a bag or a range
        kind, column = _DERIVED, ZERO
        for place in range(MOST_ATOMS):
            part = templates.parts[template, place]
            if part.kind == _UNUSED:
                break
            one, two, three = two, three, value  # values are aligned to the right
            kind, column, value = part.kind, part.column, anchors[part.slot]
            if kind == _COLUMN:
                token = value + part.offset
                value = tokens.atoms[token, column] if value >= 0 and first <= token < end else OUTSIDE
            elif kind == _BAG:
                bag = value * BAG_COUNT + column
                low, high = (tokens.bag_offsets[bag], tokens.bag_offsets[bag + 1]) if value >= 0 else (0, 0)
                break
            elif kind == _RANGE:
                low, high = value, min(anchors[part.slot + 1], value + _MOST_RANGE_VALUES)
                break
            if value == 0:
                break
        for index in range(low, high):
            if kind == _BAG:
                value = tokens.bag_values[index]
            elif kind == _RANGE:
                value = tokens.atoms[index, column]
            if value:
                fire4(fired, templates.features[template], one, two, three, value)
