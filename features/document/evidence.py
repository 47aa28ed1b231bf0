"""The arrays through which kernels see the previous pass: the lookups, their features, and one document's facts."""

from typing import NamedTuple

import numpy as np

from features.keyed import key_of
from pipeline.accelerated.jit import constant, constants, inline, record_type

# The candidates that a lookup serves, as bits. A filler is the mention that an argument would point at.
MENTIONS, TRIGGERS, PRONOUN_FILLERS, OTHER_FILLERS = (constant(1 << bit) for bit in range(4))

# Which of a candidate's tokens give it its keys: the first half of a lookup's `key_name`.
KEY_TOKENS = ("head", "last", "content")
HEAD_WORD, LAST_WORD, CONTENT_WORDS = constants(len(KEY_TOKENS))
# The second half is a column of the token table, or one of these.
SPECIAL_COLUMNS = {"document": constant(-1), "position": constant(-2)}
WHOLE_DOCUMENT, TOKEN_POSITION = SPECIAL_COLUMNS.values()

# What a feature can join. `type` and `role` are the candidate's, and `other.` those of the fact.
ATOMS = (
    "nothing", "always", "type", "other.type", "same_type?", "role", "other.role", "same_role?", "is_trigger?",
    "times", "times_not", "follows?", "path", "path_length", "short_path?", "known_graph?",
)  # fmt: skip
SOURCE_ATOMS = ATOMS[ATOMS.index("follows?") :]  # these depend on where the fact's source lies

# How often a feature fires for one key: for each source, for each type and role, or only for each type.
REPEATS = ("source", "role", "type")
NEW_SOURCE, NEW_ROLE, NEW_TYPE = constants(len(REPEATS))

LOOKUP = record_type(
    candidates=np.int64,
    key_tokens=np.int64,
    key_column=np.int64,
    first_feature=np.int64,  # its range in `DocumentEvidence.features`
    end_feature=np.int64,
    sees_sources=np.int64,  # whether its features depend on which sources a fact has, beyond its having one
)
DOCUMENT_FEATURE = record_type(
    feature=np.int64,
    atom1=np.int64,  # indices into ATOMS
    atom2=np.int64,
    atom3=np.int64,
    atom4=np.int64,
    condition=np.int64,  # the atom that must not be zero
    repeat=np.int64,
)


class DocumentEvidence(NamedTuple):
    """A frozen snapshot of the previous pass. In the first pass it has no facts."""

    lookups: np.ndarray  # LOOKUP [lookups that are switched on]
    features: np.ndarray  # DOCUMENT_FEATURE [their features]
    facts: np.ndarray  # `facts.FACT` [rows], sorted by key and then by the fact's fields
    values: np.ndarray  # int64 [ATOMS], scratch


@inline
def key_at(evidence: DocumentEvidence, lookup: int, atoms: np.ndarray, token: int) -> int:
    """Return the key under which a token finds its facts, for the lookup with this index in `evidence.lookups`."""
    column = evidence.lookups[lookup].key_column
    value = 0 if column == WHOLE_DOCUMENT else token if column == TOKEN_POSITION else atoms[token, column]
    return key_of(np.int64(value), lookup)


@inline
def comes_from(facts: np.ndarray, row: int, start: int, end: int) -> bool:
    """Tell whether the source in a row of facts overlaps these tokens. No decision may be evidence for itself."""
    fact = facts[row]
    return (fact.start < end and start < fact.end) or (fact.trigger_start < end and start < fact.trigger_end)
