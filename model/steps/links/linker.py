"""Arguments and relations across sentences.

The linker reads a pass's decision map. For each node and each role that it may have, it chooses a filler among the
nodes and noun phrases around it, or none. Fillers in the node's own sentence are the search's affair, but they compete,
and teach what suits a role.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from operator import itemgetter
from typing import Any, NamedTuple, Self

import numpy as np

from features.decisions import Strength
from features.pairs.fillers import FILLER_TEMPLATES, Fillers
from features.pairs.templates import PairTemplates
from model.annotate import Decoded, Prediction
from model.steps.links.candidates import Asker, Question
from model.steps.links.encoder_scores import EncoderLinkScores
from model.steps.links.examples import sample_choices
from model.steps.links.rules import LinkRules, crosses
from model.steps.ranker import Ranker, probabilities
from model.steps.step import Step, TrainingData
from model.weights import Weights
from pipeline.alignment.gold import Label
from pipeline.documents import ARGUMENT, ENTITY, RELATION, Annotation, free_ids, link
from pipeline.evaluation.scoring import METRICS, count, total
from pipeline.runtime.arrays import Arrays
from pipeline.schema import Schema

_MOST_FILLERS = 4  # that the linker gives one role of one node
_NEVER = 1.0  # a threshold that no probability passes
# Of the dev set's equally good thresholds, the earliest is taken.
_THRESHOLDS = (0.5, 0.4, 0.6, 0.3, 0.7, 0.25, 0.2, 0.8, 0.15, _NEVER)
_ENOUGH_TO_JUDGE = 10  # arcs across sentences in the dev set. With so many, a linker that finds none only costs time.
_METRICS = {ARGUMENT: ("argument_classification", "event_argument"), RELATION: ("relation", "trigger_relation")}
_ENCODER_WEIGHTS = (1.0, 2.0, 0.0)  # of which the dev set chooses one
_PENALTY = 5.0


class Turn(NamedTuple):
    """One choice of a filler for a role."""

    question: Question
    role: int
    columns: tuple[int, ...]
    scores: np.ndarray  # [candidates]; minus infinity for those that cannot fill the role
    from_encoder: np.ndarray  # [candidates]: its share of the scores
    chosen: int | None  # an index into the candidates


@dataclass
class Linker(Step):
    """Adds the arcs across sentences, and the mentions that only they need."""

    NAME = "linker"
    asker: Asker
    ranker: Ranker
    thresholds: dict[str, float]  # the probability that an arc of each kind must pass
    encoder_weight: float = 0.0

    @property
    def rules(self) -> LinkRules:
        """Which arcs it may make."""
        return self.asker.rules

    @classmethod
    def fit(cls, data: TrainingData) -> Self | None:
        """Learn from all training documents. The dev set chooses the thresholds, and how much an encoder counts."""
        linker, apart = cls._learn(data), data.apart()
        if linker and (judged := linker if apart is data else cls._learn(apart)):
            has_encoder_scores = any(EncoderLinkScores(found.prepared, found.labels, found.rows) for found in apart.dev)
            trials = (
                replace(judged, encoder_weight=weight)
                for weight in (_ENCODER_WEIGHTS if has_encoder_scores else (0.0,))
            )
            _, best = max((trial._with_best_thresholds(apart.dev) for trial in trials), key=itemgetter(0))
            thresholds = {kind: best.thresholds.get(kind, default) for kind, default in linker.thresholds.items()}
            linker = replace(linker, thresholds=thresholds, encoder_weight=best.encoder_weight)
        return linker if linker and min(linker.thresholds.values()) < _NEVER else None

    @classmethod
    def _learn(cls, data: TrainingData) -> Self | None:
        documents = [found for found in data.train if len(found.parse) and data.settings.across_sentences]
        rules = LinkRules.of(documents, data.settings.nested_events)
        if not rules.roles:
            return None
        asker = Asker(rules, PairTemplates(FILLER_TEMPLATES))
        if not (choices := sample_choices(asker, documents, np.random.default_rng(data.settings.seed))):
            return None
        thresholds = dict.fromkeys(sorted({role.kind for role in rules.roles}), _THRESHOLDS[0])
        return cls(asker, Ranker.fit(choices, asker.column_count, _PENALTY), thresholds)

    def annotate(self, document: Decoded) -> None:
        """An arc's `score` is its log-odds against no filler, and its `confidence` its probability."""
        parse = document.prepared.parse
        if document.prepared.tokens.sentence_count < 2:
            return
        (fillers, encoder_scores), edges = self.read(document), document.prepared.tokens.sentence_edges
        mentions = {(row.start, row.end): row for row in document.rows if row.kind == ENTITY}
        numbers = free_ids(row.id for row in document.rows)

        def add(row: Annotation, turn: Turn) -> Annotation:
            row.sentence = parse.sentence_at(row.start)
            row.sentence_start, row.sentence_end = parse.characters_of(*edges[row.sentence : row.sentence + 2])
            row.score = round(float(turn.scores[turn.chosen]), 4)
            row.confidence = round(float(probabilities(turn.scores)[turn.chosen]), 4)
            document.predictions.append(Prediction(row, None, Strength(row.score, 0.0, False)))
            return row

        for turn in self.turns(fillers, encoder_scores, range(len(fillers.nodes)), skip_hopeless=True):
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

    def read(self, document: Decoded) -> tuple[Fillers, EncoderLinkScores]:
        """What the linker sees of a pass."""
        encoder_scores = EncoderLinkScores(
            document.prepared, document.labels, document.rows if self.encoder_weight else ()
        )
        return self.asker.read(document.prepared, document.rows, encoder_scores.likely_spans()), encoder_scores

    def turns(
        self, fillers: Fillers, encoder_scores: EncoderLinkScores, parents: Sequence[int], skip_hopeless: bool = False
    ) -> Iterator[Turn]:
        """Every choice about these nodes. A role's last one chooses nothing, unless it has had its fill."""
        for question in self.asker.questions(fillers, parents):
            by_column, sentence = self.ranker.scores(question.keys), fillers.spans.sentence
            is_across = sentence[question.candidates] != sentence[question.parent]
            roles = self.rules.of_parent(fillers.nodes[question.parent])
            if skip_hopeless and not encoder_scores:
                # A candidate is never likelier than it would be without rivals.
                ceilings = 1 / (1 + np.exp(-self.asker.highest_scores(by_column[is_across])))
                roles = [role for role in roles if ceilings[role] >= self.thresholds[self.rules.roles[role].kind]]
            for role in roles:
                kind, name = self.rules.roles[role].kind, self.rules.roles[role].name
                is_open, is_filled = self.asker.state(fillers, question, role)
                from_encoder = self.encoder_weight * encoder_scores.log_odds(fillers, question, Label(kind, name))
                for _ in range(_MOST_FILLERS):
                    columns = self.asker.columns(role, is_filled)
                    scores = np.where(is_open, by_column[:, columns].sum(axis=1) + from_encoder, -np.inf)
                    shares = probabilities(scores) * is_across
                    best = int(shares.argmax())
                    is_chosen = shares[best] > self.thresholds[kind]
                    yield Turn(question, role, columns, scores, from_encoder, best if is_chosen else None)
                    if not is_chosen:
                        break
                    is_open, is_filled = (
                        is_open & ~fillers.repeating(question.candidates, question.candidates[best]),
                        True,
                    )

    def _with_best_thresholds(self, dev: Sequence[Decoded]) -> tuple[float, Self]:
        """With the sum of its dev scores."""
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

        thresholds = {kind: best(kind) for kind in kinds}
        return sum(f1(*item) for item in thresholds.items()), replace(self, thresholds=thresholds)

    @property
    def schema(self) -> Schema:
        """It may know roles that never occur within a sentence."""
        return self.rules.schema

    def save(self) -> tuple[Any, Arrays]:
        """Its rules, templates and thresholds, and its weights."""
        description = {
            "rules": self.rules,
            "templates": self.asker.templates.conjunctions,
            "thresholds": self.thresholds,
            "encoder_weight": self.encoder_weight,
        }
        return description, self.ranker.weights.to_arrays(f"{self.NAME}_")

    @classmethod
    def load(cls, description: Any, arrays: Arrays) -> Self:
        """The inverse of `save`."""
        asker = Asker(LinkRules.from_json(description["rules"]), PairTemplates(description["templates"]))
        ranker = Ranker(Weights.from_arrays(arrays, asker.column_count, f"{cls.NAME}_"), asker.column_count)
        return cls(asker, ranker, description["thresholds"], description["encoder_weight"])
