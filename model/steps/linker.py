"""Arguments and relations across sentences.

The linker reads a pass's decision map. For each node and each role that it may have, it chooses a filler among the
nodes and noun phrases around it, or none. Fillers in the node's own sentence are the search's affair, but they compete,
and teach what suits a role.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any, NamedTuple, Self

import numpy as np

from features.decisions import Strength
from features.links.fillers import FILLER_TEMPLATES, PHRASE, Fillers
from features.links.pairs import Atoms, PairTemplates
from features.tokens.table import atom
from model.annotate import Decoded, Prediction
from model.prepared import Prepared
from model.steps.chooser import Choice, Chooser, probabilities
from model.steps.link_rules import LinkRules, crosses
from model.steps.step import Lessons, Step
from model.storage.arrays import Arrays
from model.weights import Weights
from pipeline.documents import ARGUMENT, ENTITY, RELATION, Annotation, free_ids, link
from pipeline.evaluation.scoring import METRICS, count, total
from pipeline.schema import Schema

_MOST_FILLERS = 4  # that the linker gives one role of one node
_NEVER = 1.0  # a threshold that no probability passes
# Of the dev set's equally good thresholds, the earliest is taken.
_THRESHOLDS = (0.5, 0.4, 0.6, 0.3, 0.7, 0.25, 0.2, 0.8, 0.15, _NEVER)
_ENOUGH_TO_JUDGE = 10  # arcs across sentences in the dev set. With so many, a linker that finds none only costs time.
_METRICS = {ARGUMENT: ("argument_classification", "event_argument"), RELATION: ("relation", "trigger_relation")}
_MISSED_BY_THE_SEARCH = 0.4  # the share of the arcs within sentences that training hides from the linker
_CHOICES = {"across": 4000, "within": 2500, "none": 4000}  # at most, in training, by where the right filler is
_PENALTY = 5.0


class Question(NamedTuple):
    """A node and its candidates."""

    parent: int  # an index into `Fillers.spans`, as the candidates are
    candidates: np.ndarray
    atoms: Atoms
    keys: np.ndarray  # int64 [candidates, templates]


class Turn(NamedTuple):
    """One choice of a filler for a role."""

    question: Question
    role: int
    columns: tuple[int, ...]
    scores: np.ndarray  # [candidates]; minus infinity for those that cannot fill the role
    chosen: int | None  # an index into the candidates


@dataclass
class Linker(Step):
    """Adds the arcs across sentences, and the mentions that only they need."""

    NAME = "linker"
    rules: LinkRules
    templates: PairTemplates
    chooser: Chooser
    thresholds: dict[str, float]  # the probability that an arc of each kind must pass

    @classmethod
    def fit(cls, lessons: Lessons) -> Self | None:
        """From gold maps that lack some arcs, as a pass's do. The dev set chooses the thresholds."""
        documents = [found for found in lessons.train if len(found.parse) and lessons.settings.across_sentences]
        rules = LinkRules.of(documents, lessons.settings.nested_events)
        if not rules.roles:
            return None
        linker = cls(rules, PairTemplates(FILLER_TEMPLATES), Chooser(Weights(), len(rules.roles) + 2), {})
        if not (choices := linker._sample_choices(documents, np.random.default_rng(lessons.settings.seed))):
            return None
        linker.chooser = Chooser.fit(choices, linker.chooser.column_count, _PENALTY)
        linker.thresholds = linker._best_thresholds(lessons.dev)
        return linker if min(linker.thresholds.values()) < _NEVER else None

    def annotate(self, document: Decoded) -> None:
        """An arc's `score` is its log-odds against no filler, and its `confidence` its probability."""
        if not len(parse := document.prepared.parse):
            return
        fillers, edges = self.read(document.prepared, document.rows), document.prepared.tokens.sentence_edges
        mentions = {(row.start, row.end): row for row in document.rows if row.kind == ENTITY}
        numbers = free_ids(row.id for row in document.rows)

        def add(row: Annotation, turn: Turn) -> Annotation:
            row.sentence = parse.sentence_at(row.start)
            row.sentence_start, row.sentence_end = parse.characters_of(*edges[row.sentence : row.sentence + 2])
            row.score = round(float(turn.scores[turn.chosen]), 4)
            row.confidence = round(float(probabilities(turn.scores)[turn.chosen]), 4)
            document.predictions.append(Prediction(row, None, Strength(row.score, 0.0, False)))
            return row

        for turn in self.turns(fillers, range(len(fillers.nodes))):
            if turn.chosen is None:
                continue
            role, index = self.rules.roles[turn.role], turn.question.candidates[turn.chosen]
            if index < len(fillers.nodes):
                filler = fillers.nodes[index]
            elif (span := parse.characters_of(fillers.spans.start[index], fillers.spans.end[index])) in mentions:
                filler = mentions[span]
            else:
                text, name = document.prepared.document.span_text(*span), f"T{next(numbers)}"
                filler = mentions[span] = add(Annotation(ENTITY, role.phrase_type, *span, text, id=name), turn)
            add(link(role.kind, role.name, fillers.nodes[turn.question.parent], filler), turn)

    def read(self, prepared: Prepared, rows: Sequence[Annotation]) -> Fillers:
        """What the linker sees of a pass."""
        with_phrases = any(role.phrase_type for role in self.rules.roles) and "entities" not in prepared.given
        return Fillers(
            prepared.parse, prepared.tokens, self.rules.without_loose_mentions(rows, prepared.given), with_phrases
        )

    def turns(self, fillers: Fillers, parents: Sequence[int]) -> Iterator[Turn]:
        """Every choice about these nodes. A role's last one chooses nothing, unless it has had its fill."""
        for question in self._questions(fillers, parents):
            by_column, sentence = self.chooser.scores(question.keys), fillers.spans.sentence
            is_across = sentence[question.candidates] != sentence[question.parent]
            for role in self.rules.of_parent(fillers.nodes[question.parent]):
                is_open, is_filled = self._state(fillers, question, role)
                for _ in range(_MOST_FILLERS):
                    columns = self._columns(role, is_filled)
                    scores = np.where(is_open, by_column[:, columns].sum(axis=1), -np.inf)
                    shares = probabilities(scores) * is_across
                    best = int(shares.argmax())
                    is_chosen = shares[best] > self.thresholds[self.rules.roles[role].kind]
                    yield Turn(question, role, columns, scores, best if is_chosen else None)
                    if not is_chosen:
                        break
                    is_open, is_filled = (
                        is_open & ~fillers.repeating(question.candidates, question.candidates[best]),
                        True,
                    )

    def _questions(self, fillers: Fillers, parents: Sequence[int]) -> Iterator[Question]:
        for parent in parents:
            if self.rules.of_parent(fillers.nodes[parent]) and len(candidates := fillers.around(parent)):
                atoms = fillers.describe(parent, candidates)
                yield Question(parent, candidates, atoms, self.templates.keys(atoms, len(candidates)))

    def _state(self, fillers: Fillers, question: Question, number: int) -> tuple[np.ndarray, bool]:
        """Which candidates could fill a role, and whether the pass has filled it."""
        role = self.rules.roles[number]
        types = [atom(name) for name in (*role.fillers, *[PHRASE] * bool(role.phrase_type))]
        is_open = (question.atoms["filler.type"][:, None] == types).any(axis=1)
        own = [arc for arc in fillers.arcs.get(question.parent, ()) if (arc.kind, arc.label) == (role.kind, role.name)]
        for arc in own:
            is_open &= ~fillers.repeating(question.candidates, fillers.index[arc.filler_id])
        return is_open, bool(own)

    def _columns(self, role: int, is_filled: bool) -> tuple[int, ...]:
        shared = len(self.rules.roles)
        return (role, shared, shared + 1) if is_filled else (role, shared)

    def _sample_choices(self, documents: Sequence[Prepared], random: np.random.Generator) -> list[Choice]:
        """A reservoir for each sort, so that the rare arcs across sentences are all kept, and memory is bounded."""
        kept: dict[str, list[Choice]] = defaultdict(list)
        seen = dict.fromkeys(_CHOICES, 0)
        for found in documents:
            for sort, keys, columns, is_right in self._gold_choices(found, random):
                seen[sort] += 1
                if (
                    place := len(kept[sort]) if seen[sort] <= _CHOICES[sort] else random.integers(seen[sort])
                ) < _CHOICES[sort]:
                    kept[sort][place : place + 1] = [Choice.of(keys, columns, is_right, random)]
        return (
            [choice._replace(weight=seen[sort] / len(choices)) for sort, choices in kept.items() for choice in choices]
            if kept.get("across")
            else []
        )

    def _gold_choices(
        self, prepared: Prepared, random: np.random.Generator
    ) -> Iterator[tuple[str, np.ndarray, tuple[int, ...], np.ndarray]]:
        shown, hidden = [], defaultdict(set)
        for row in prepared.document.annotations:
            if row.is_node or not (crosses(row, prepared) or random.random() < _MISSED_BY_THE_SEARCH):
                shown.append(row)
            else:
                hidden[row.parent_id, row.kind, row.label].add(prepared.parse.tokens_around(row.start, row.end))
        fillers = self.read(prepared, shown)
        for question in self._questions(fillers, range(len(fillers.nodes))):
            parent, candidates, spans = fillers.nodes[question.parent], question.candidates, fillers.spans
            for number in self.rules.of_parent(parent):
                (is_open, is_filled), role = self._state(fillers, question, number), self.rules.roles[number]
                is_right = np.zeros(len(candidates), bool)
                for start, end in hidden.get((parent.id, role.kind, role.name), ()):
                    is_right |= (spans.start[candidates] == start) & (spans.end[candidates] == end)
                while is_open.any():
                    right = candidates[is_right & is_open]
                    is_across = (spans.sentence[right] != spans.sentence[question.parent]).any()
                    sort = "across" if is_across else "within" if len(right) else "none"
                    yield sort, question.keys[is_open], self._columns(number, is_filled), is_right[is_open]
                    if not len(right):
                        break
                    is_open, is_filled = is_open & ~fillers.repeating(candidates, random.choice(right)), True

    def _best_thresholds(self, dev: Sequence[Decoded]) -> dict[str, float]:
        kinds = sorted({role.kind for role in self.rules.roles})
        linked = [found._replace(predictions=list(found.predictions)) for found in dev]
        for document in linked:
            replace(self, thresholds=dict.fromkeys(kinds, min(_THRESHOLDS))).annotate(document)

        def f1(kind: str, threshold: float) -> float:
            counts = []
            for before, after in zip(dev, linked):
                added = [row for row in after.rows[len(before.predictions) :] if (row.confidence or 0) > threshold]
                gold = before.prepared.document.annotations
                counts += [count(gold, before.rows + added, METRICS[name]) for name in _METRICS[kind]]
            return total(counts).f1

        def best(kind: str) -> float:
            threshold = max(_THRESHOLDS, key=lambda threshold: f1(kind, threshold))
            to_find = sum(
                crosses(arc, found.prepared)
                for found in dev
                for arc in found.prepared.document.of_kind(kind)
                if len(found.prepared.parse)
            )
            return threshold if to_find < _ENOUGH_TO_JUDGE or f1(kind, threshold) > f1(kind, _NEVER) else _NEVER

        return {kind: best(kind) for kind in kinds}

    @property
    def schema(self) -> Schema:
        """It may know roles that never occur within a sentence."""
        return self.rules.schema

    def save(self) -> tuple[Any, Arrays]:
        """Its rules, templates and thresholds, and its weights."""
        description = {"rules": self.rules, "templates": self.templates.conjunctions, "thresholds": self.thresholds}
        return description, self.chooser.weights.to_arrays(f"{self.NAME}_")

    @classmethod
    def load(cls, description: Any, arrays: Arrays) -> Self:
        """The inverse of `save`."""
        rules = LinkRules.from_json(description["rules"])
        columns = len(rules.roles) + 2
        chooser = Chooser(Weights.from_arrays(arrays, columns, f"{cls.NAME}_"), columns)
        return cls(rules, PairTemplates(description["templates"]), chooser, description["thresholds"])
