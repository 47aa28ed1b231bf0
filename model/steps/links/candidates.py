"""What the linker asks about a node, in training and in use alike."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from features.pairs.fillers import PHRASE, Fillers
from features.pairs.templates import Atoms, PairTemplates
from features.tokens.table import atom
from model.prepared import Prepared
from model.steps.links.rules import LinkRules
from pipeline.documents import Annotation


class Question(NamedTuple):
    """A node and its candidates."""

    parent: int  # an index into `Fillers.spans`, as the candidates are
    candidates: np.ndarray
    atoms: Atoms
    keys: np.ndarray  # int64 [candidates, templates]


class Asker(NamedTuple):
    """Puts a pass's nodes and their candidates in the terms of the templates."""

    rules: LinkRules
    templates: PairTemplates

    @property
    def column_count(self) -> int:
        """One for each role, one that all share, and one for any role that already has a filler."""
        return len(self.rules.roles) + 2

    def read(self, prepared: Prepared, rows: Sequence[Annotation], proposed: Sequence[tuple[int, int]] = ()) -> Fillers:
        """What the linker sees of a pass. `proposed` are further candidates, where it may add mentions."""
        with_phrases = any(role.phrase_type for role in self.rules.roles) and "entities" not in prepared.given
        kept = self.rules.without_loose_mentions(rows, prepared.given)
        return Fillers(prepared.parse, prepared.tokens, kept, with_phrases, proposed)

    def questions(self, fillers: Fillers, parents: Sequence[int]) -> Iterator[Question]:
        """For each of these nodes that has a role and a candidate."""
        for parent in parents:
            if self.rules.of_parent(fillers.nodes[parent]) and len(candidates := fillers.around(parent)):
                atoms = fillers.describe(parent, candidates)
                yield Question(parent, candidates, atoms, self.templates.keys(atoms, len(candidates)))

    def state(self, fillers: Fillers, question: Question, number: int) -> tuple[np.ndarray, bool]:
        """Which candidates could fill a role, and whether the pass has filled it."""
        role = self.rules.roles[number]
        types = [atom(name) for name in (*role.fillers, *[PHRASE] * bool(role.phrase_type))]
        is_open = (question.atoms["filler.type"][:, None] == types).any(axis=1)
        own = [arc for arc in fillers.arcs.get(question.parent, ()) if (arc.kind, arc.label) == (role.kind, role.name)]
        for arc in own:
            is_open &= ~fillers.repeating(question.candidates, fillers.index[arc.filler_id])
        return is_open, bool(own)

    def columns(self, role: int, is_filled: bool) -> tuple[int, ...]:
        """The weights that count."""
        shared = len(self.rules.roles)
        return (role, shared, shared + 1) if is_filled else (role, shared)

    def highest_scores(self, by_column: np.ndarray) -> np.ndarray:
        """For each role, filled or not, the most that any candidate scores. `by_column` is [candidates, columns]."""
        own, shared, if_filled = by_column[:, :-2], by_column[:, -2:-1], by_column[:, -1:]
        return (own + shared + if_filled.clip(min=0)).max(axis=0, initial=-np.inf)
