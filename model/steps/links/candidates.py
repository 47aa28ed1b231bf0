"""A node's candidate fillers and their features, for training the linker and for running it."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from features.pairs.fillers import PHRASE, Fillers
from features.pairs.templates import Atoms, PairTemplates
from features.tokens.table import atom
from model.prepared import Prepared
from model.steps.links.rules import LinkRules
from pipeline.documents import Annotation


class Candidates(NamedTuple):
    """A node, its candidate fillers, and the features of each pair."""

    parent: int  # an index into `Fillers.spans`, as are the next
    indices: np.ndarray
    atoms: Atoms
    keys: np.ndarray  # int64 [candidates, templates]


class LinkFeatures(NamedTuple):
    """Finds the candidate fillers of a pass's nodes, their feature keys, and the columns of weights that apply."""

    rules: LinkRules
    templates: PairTemplates

    @property
    def column_count(self) -> int:
        """The number of weight columns: one for each role, one that all share, and one for any filled role."""
        return len(self.rules.roles) + 2

    def fillers(self, prepared: Prepared, rows: Sequence[Annotation], extra: Sequence[tuple[int, int]] = ()) -> Fillers:
        """Return a document's candidate fillers. `extra` spans join the noun phrases, if those are candidates."""
        with_phrases = any(role.phrase_type for role in self.rules.roles) and "entities" not in prepared.given
        kept = self.rules.without_loose_mentions(rows, prepared.given)
        return Fillers(prepared.parse, prepared.tokens, kept, with_phrases, extra)

    def candidates(self, fillers: Fillers, parents: Sequence[int]) -> Iterator[Candidates]:
        """Yield the candidates of each of these nodes that has a role and a candidate."""
        for parent in parents:
            if self.rules.of_parent(fillers.nodes[parent]) and len(indices := fillers.around(parent)):
                atoms = fillers.describe(parent, indices)
                yield Candidates(parent, indices, atoms, self.templates.keys(atoms, len(indices)))

    def role_state(self, fillers: Fillers, candidates: Candidates, number: int) -> tuple[np.ndarray, bool]:
        """Return which candidates could fill the role with this number, and whether the pass has filled it."""
        role = self.rules.roles[number]
        types = [atom(name) for name in ([*role.fillers, PHRASE] if role.phrase_type else role.fillers)]
        is_open = (candidates.atoms["filler.type"][:, None] == types).any(axis=1)
        arcs = [arc for arc in fillers.arcs[candidates.parent] if (arc.kind, arc.label) == (role.kind, role.name)]
        for arc in arcs:
            is_open &= ~fillers.repeating(candidates.indices, fillers.index[arc.filler_id])
        return is_open, bool(arcs)

    def columns(self, role: int, is_filled: bool) -> tuple[int, ...]:
        """Return the weight columns whose sum scores a role's candidates. One more counts if it `is_filled` already."""
        shared = len(self.rules.roles)
        return (role, shared, shared + 1) if is_filled else (role, shared)

    def highest_scores(self, by_column: np.ndarray) -> np.ndarray:
        """Return the highest score for each role, filled or not, from the scores [candidates, columns]."""
        by_role, shared, if_filled = by_column[:, :-2], by_column[:, -2:-1], by_column[:, -1:]
        return (by_role + shared + if_filled.clip(min=0)).max(axis=0, initial=-np.inf)
