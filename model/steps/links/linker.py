"""Arguments and relations across sentences.

The linker reads a pass's decision map. For each node and each role that it may have, it chooses a filler among the
nodes and noun phrases around it, or none. Fillers in the node's own sentence are left to the search, but they compete,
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
from model.steps.links.candidates import Candidates, LinkFeatures
from model.steps.links.encoder_scores import EncoderLinkScores
from model.steps.links.examples import sample_examples
from model.steps.links.rules import LinkRules, crosses
from model.steps.ranker import Ranker, probabilities
from model.steps.step import Step, TrainingData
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


class Choice(NamedTuple):
    """The linker's choice of one filler, or of none, for a role of a node."""

    candidates: Candidates
    role: int
    columns: tuple[int, ...]
    scores: np.ndarray  # [candidates]; minus infinity for those that cannot fill the role
    from_encoder: np.ndarray  # [candidates]: its share of the scores
    chosen: int | None  # an index into the candidates


@dataclass
class Linker(Step):
    """Adds the arcs across sentences, and the mentions that only they need."""

    NAME = "linker"
    features: LinkFeatures
    ranker: Ranker
    thresholds: dict[str, float]  # the probability that an arc of each kind must pass
    encoder_weight: float = 0.0

    @property
    def rules(self) -> LinkRules:
        """The roles that the linker may fill."""
        return self.features.rules

    @classmethod
    def fit(cls, data: TrainingData) -> Self | None:
        """Learn from all training documents. The dev set chooses the thresholds, and how much an encoder counts."""
        if not (linker := cls._learn(data)):
            return None
        unseen = data.with_unseen_dev()
        if judged := linker if unseen is data else cls._learn(unseen):
            has_scores = any(EncoderLinkScores(dev.prepared, dev.labels, dev.rows) for dev in unseen.dev)
            trials = (replace(judged, encoder_weight=weight) for weight in (_ENCODER_WEIGHTS if has_scores else [0.0]))
            _, best = max((trial._with_best_thresholds(unseen.dev) for trial in trials), key=itemgetter(0))
            linker.thresholds = {kind: best.thresholds.get(kind, old) for kind, old in linker.thresholds.items()}
            linker.encoder_weight = best.encoder_weight
        return linker if min(linker.thresholds.values()) < _NEVER else None

    @classmethod
    def _learn(cls, data: TrainingData) -> Self | None:
        documents = [prepared for prepared in data.train if len(prepared.parse) and data.settings.across_sentences]
        rules = LinkRules.of(documents, data.settings.nested_events)
        if not rules.roles:
            return None
        features = LinkFeatures(rules, PairTemplates(FILLER_TEMPLATES))
        if not (examples := sample_examples(features, documents, np.random.default_rng(data.settings.seed))):
            return None
        thresholds = dict.fromkeys(sorted({role.kind for role in rules.roles}), _THRESHOLDS[0])
        return cls(features, Ranker.fit(examples, features.column_count, _PENALTY), thresholds)

    def annotate(self, document: Decoded) -> None:
        """Add the links. An arc's `score` is its log-odds against no filler, and its `confidence` its probability."""
        parse = document.prepared.parse
        if document.prepared.tokens.sentence_count < 2:
            return
        (fillers, encoder_scores), edges = self.inputs(document), document.prepared.tokens.sentence_edges
        mentions = {(row.start, row.end): row for row in document.rows if row.kind == ENTITY}
        numbers = free_ids(row.id for row in document.rows)

        def add(row: Annotation, choice: Choice) -> Annotation:
            row.sentence = parse.sentence_at(row.start)
            row.sentence_start, row.sentence_end = parse.characters_of(*edges[row.sentence : row.sentence + 2])
            row.score = round(float(choice.scores[choice.chosen]), 4)
            row.confidence = round(float(probabilities(choice.scores)[choice.chosen]), 4)
            document.predictions.append(Prediction(row, None, Strength(row.score, 0.0, False)))
            return row

        for choice in self.choices(fillers, encoder_scores, range(len(fillers.nodes)), skip_hopeless=True):
            if choice.chosen is None:
                continue
            role, index = self.rules.roles[choice.role], choice.candidates.indices[choice.chosen]
            if index < len(fillers.nodes):
                filler = fillers.nodes[index]
            elif (span := parse.characters_of(fillers.spans.start[index], fillers.spans.end[index])) in mentions:
                filler = mentions[span]
            else:
                text, name = document.prepared.document.span_text(*span), f"T{next(numbers)}"
                filler = mentions[span] = add(Annotation(ENTITY, role.phrase_type, *span, text, id=name), choice)
            add(link(role.kind, role.name, fillers.nodes[choice.candidates.parent], filler), choice)

    def inputs(self, document: Decoded) -> tuple[Fillers, EncoderLinkScores]:
        """Return a decoded document's candidate fillers, and the encoder's scores for them."""
        rows = document.rows if self.encoder_weight else ()
        encoder_scores = EncoderLinkScores(document.prepared, document.labels, rows)
        return self.features.fillers(document.prepared, document.rows, encoder_scores.likely_spans()), encoder_scores

    def choices(
        self, fillers: Fillers, encoder_scores: EncoderLinkScores, parents: Sequence[int], skip_hopeless: bool = False
    ) -> Iterator[Choice]:
        """Yield the linker's choices of a filler, or of none, for each role of the nodes whose indices are `parents`.

        A role ends at its first choice of none, or at four fillers. `skip_hopeless` saves time by yielding nothing for
        roles in which no candidate could pass the threshold.
        """
        for candidates in self.features.candidates(fillers, parents):
            by_column, sentence = self.ranker.scores(candidates.keys), fillers.spans.sentence
            is_across = sentence[candidates.indices] != sentence[candidates.parent]
            roles = self.rules.of_parent(fillers.nodes[candidates.parent])
            if skip_hopeless and not encoder_scores:
                # A candidate is never likelier than it would be without rivals.
                ceilings = 1 / (1 + np.exp(-self.features.highest_scores(by_column[is_across])))
                roles = [role for role in roles if ceilings[role] >= self.thresholds[self.rules.roles[role].kind]]
            for role in roles:
                kind, name = self.rules.roles[role].kind, self.rules.roles[role].name
                is_open, is_filled = self.features.role_state(fillers, candidates, role)
                from_encoder = self.encoder_weight * encoder_scores.log_odds(fillers, candidates, Label(kind, name))
                for _ in range(_MOST_FILLERS):
                    columns = self.features.columns(role, is_filled)
                    scores = np.where(is_open, by_column[:, columns].sum(axis=1) + from_encoder, -np.inf)
                    shares = probabilities(scores) * is_across
                    best = int(shares.argmax())
                    is_chosen = shares[best] > self.thresholds[kind]
                    yield Choice(candidates, role, columns, scores, from_encoder, best if is_chosen else None)
                    if not is_chosen:
                        break
                    is_open = is_open & ~fillers.repeating(candidates.indices, candidates.indices[best])
                    is_filled = True

    def _with_best_thresholds(self, dev: Sequence[Decoded]) -> tuple[float, Self]:
        """Return the sum of the dev F1 scores under the best thresholds, and a linker that has them."""
        kinds = sorted({role.kind for role in self.rules.roles})
        linked = [document._replace(predictions=list(document.predictions)) for document in dev]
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
            gold = [document.prepared for document in dev if len(document.prepared.parse)]
            to_find = sum(crosses(arc, prepared) for prepared in gold for arc in prepared.document.of_kind(kind))
            return threshold if to_find < _ENOUGH_TO_JUDGE or f1(kind, threshold) > f1(kind, _NEVER) else _NEVER

        thresholds = {kind: best(kind) for kind in kinds}
        return sum(f1(*item) for item in thresholds.items()), replace(self, thresholds=thresholds)

    @property
    def schema(self) -> Schema:
        return self.rules.schema

    def save(self) -> tuple[Any, Arrays]:
        description = {
            "rules": self.rules,
            "templates": self.features.templates.conjunctions,
            "thresholds": self.thresholds,
            "encoder_weight": self.encoder_weight,
        }
        return description, self.ranker.to_arrays(self.NAME)

    @classmethod
    def load(cls, description: Any, arrays: Arrays) -> Self:
        features = LinkFeatures(LinkRules.from_json(description["rules"]), PairTemplates(description["templates"]))
        ranker = Ranker.from_arrays(arrays, cls.NAME, features.column_count)
        return cls(features, ranker, description["thresholds"], description["encoder_weight"])
