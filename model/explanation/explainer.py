"""Decoding a sentence again with one decision forced in or kept out, and taking the difference apart."""

import math
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import product
from typing import NamedTuple

import numpy as np

from features.decisions import Arc, Configuration, Decision, Node
from features.firing import FEATURES
from features.groups import GROUPS
from features.records import NULL
from model.explanation.result import Explanation, Part, Reason
from model.explanation.wording import Wording
from model.inference import decode_passes
from model.prepared import Prepared
from model.search import Decoder
from model.steps.step import Step
from pipeline.alignment.gold import GIVEN_LEVEL

_BIAS, _ENCODER = "Thresholds chosen on the dev set", GROUPS["encoder"].title
_NEGLIGIBLE = 1e-6


class _Term(NamedTuple):
    """A part of the score of the decision `owner`: the features of `decision`, which is that one or a null token."""

    owner: Decision
    sign: int
    decision: Decision
    features: np.ndarray
    weights: np.ndarray
    bias: float
    from_encoder: float


def _holds(configuration: Configuration, decision: Decision) -> bool:
    made: Sequence[Decision] = configuration.arcs if isinstance(decision, Arc) else configuration.nodes
    return decision.at_level(0) in (other.at_level(0) for other in made)


class Explainer:
    """Decodes a document, and explains any decision against that final decoding."""

    def __init__(self, decoder: Decoder, prepared: Prepared, steps: Sequence[Step] = ()) -> None:
        self.decoder, self.labels, self.prepared, self.steps = decoder, decoder.labels, prepared, steps
        self._maps = list(decode_passes(decoder, prepared.input(), decoder.settings.passes + 1))
        self.decisions = self._maps[-1]
        self._sentence, self._levels = -1, decoder.rules.levels.copy()

    @cached_property
    def wording(self) -> Wording:
        """The object that puts this document's features into words."""
        return Wording(self.prepared, self.labels)

    def is_chosen(self, decision: Decision) -> bool:
        """Tell whether the final decoding makes this decision."""
        return _holds(self.decisions[self._sentence_of(decision)], decision)

    def margin(self, decision: Decision) -> float:
        """Return the best score with a decision minus the best without it. This is quicker than `explain`."""
        if self._why_impossible(decision) or not (configurations := self._configurations(decision)):
            return -math.inf
        with_it, without_it = map(self._total, configurations)
        return with_it - without_it

    def explain(self, decision: Decision) -> Explanation:
        """Explain why a decision was made, or why it was not. An arc's ends must be in one sentence."""
        name, is_chosen = self.wording.decision(decision), self.is_chosen(decision)
        if isinstance(decision, Node) and self._level_of(decision) == GIVEN_LEVEL:
            return Explanation(name, is_chosen, math.inf, note="It was given, so there was nothing to decide.")
        if cause := self._why_impossible(decision):
            return Explanation(name, is_chosen, -math.inf, note=cause)
        if not (configurations := self._configurations(decision)):
            note = "No level has room for it beside the spans that it overlaps."
            return Explanation(name, is_chosen, -math.inf, note=note)
        scores_with, scores_without = map(self._scores, configurations)
        margin = sum(scores_with.values()) - sum(scores_without.values())
        with_it, without_it = (
            [Part(self.wording.decision(made), score) for made, score in scores.items() if made not in rival]
            for scores, rival in ((scores_with, scores_without), (scores_without, scores_with))
        )
        rest = sum(scores_with[made] - scores_without[made] for made in scores_with.keys() & scores_without.keys())
        is_search_error = margin < -_NEGLIGIBLE if is_chosen else margin > _NEGLIGIBLE
        note = "The better reading fell off the beam; a wider one may find it." if is_search_error else ""
        return Explanation(name, is_chosen, margin, with_it, without_it, rest, self._reasons(*configurations), note)

    def parts_of_scores(self, sentence: int) -> dict[Decision, dict[str, float]]:
        """Return what each feature group adds to each final decision of a sentence. Far quicker than `explain`."""
        self._turn_to(sentence)
        parts: dict[Decision, dict[str, float]] = defaultdict(lambda: defaultdict(float))
        for term in self._terms(self.decisions[sentence]):
            by_group = parts[term.owner]
            by_group[_BIAS] += term.bias
            by_group[_ENCODER] += term.from_encoder
            for feature, weight in zip(term.features["feature"].tolist(), term.weights.tolist()):
                by_group[GROUPS[FEATURES[feature].group].title] += term.sign * weight
        return parts

    def _sentence_of(self, decision: Decision) -> int:
        return self.prepared.parse.sentence[(decision.parent if isinstance(decision, Arc) else decision).start]

    def _level_of(self, node: Node) -> int | None:
        """Return the node's level in the final decoding, or None if it was not chosen."""
        final = self.decisions[self._sentence_of(node)]
        return next((chosen.level for chosen in final.nodes if chosen.at_level(node.level) == node), None)

    def _why_impossible(self, decision: Decision) -> str:
        if isinstance(decision, Arc):
            parent, child, label = decision
            if not self.decoder.rules.links[parent.label, child.label, label]:
                types = " and ".join(self.labels.nodes[end.label].name for end in (parent, child))
                return f"The training set never has it between {types}, so the search never tries it."
            return self._why_impossible(parent) or self._why_impossible(child)
        if self._level_of(decision) == GIVEN_LEVEL:
            return ""
        if not self._levels_for(decision):
            return "Spans of this type are given, and this one was not."
        length, longest = decision.end - decision.start, self.labels.longest[decision.label]
        if length > longest:
            name = self.labels.nodes[decision.label].name
            return f"The longest {name} in training has {longest} tokens, so the search never tries this one."
        is_barred = self.prepared.parse.lemma[decision.start].lower() in self.decoder.settings.barred_triggers
        if is_barred and length == 1 and self.labels.is_trigger(decision):
            return "The barred_triggers setting rules this word out."
        return ""

    def _levels_for(self, node: Node) -> Sequence[int]:
        """Return the node's level if it was chosen, and else all the levels that its type may have."""
        level, allowed = self._level_of(node), self._levels[node.label]
        return range(allowed["home"], allowed["end"]) if level is None else [level]

    def _configurations(self, decision: Decision) -> tuple[Configuration, Configuration] | None:
        """Return the best configurations with and without a decision, or None if the search finds none with it."""
        self._turn_to(sentence := self._sentence_of(decision))
        final = self.decisions[sentence]
        if not self.is_chosen(decision):
            steered = [self.decoder.decode_steered(sentence, steer, True) for steer in self._placements(decision)]
            steered = [configuration for configuration in steered if _holds(configuration, decision)]
            return (max(steered, key=self._total), final) if steered else None
        steer = next(self._placements(decision))
        if isinstance(decision, Node):  # it must not return in another level
            steer = Configuration(list(map(decision.at_level, range(*self.labels.levels[decision.label]))), [], [])
        return final, self.decoder.decode_steered(sentence, steer, False)

    def _placements(self, decision: Decision) -> Iterator[Configuration]:
        """Yield a configuration of the decision alone, for each way of putting its nodes on levels."""
        ends = [decision] if isinstance(decision, Node) else [decision.parent, decision.child]
        for levels in product(*map(self._levels_for, ends)):
            nodes = list(map(Node.at_level, ends, levels))
            yield Configuration(nodes, [Arc(nodes[0], nodes[1], decision.label)] if nodes[1:] else [], [])

    def _total(self, configuration: Configuration) -> float:
        return sum(self._scores(configuration).values())

    def _turn_to(self, sentence: int) -> None:
        """Give the decoder the evidence under which the sentence got its final configuration."""
        if sentence != self._sentence:
            self._sentence, final = sentence, self.decisions[sentence]
            decided_in = next(number for number, decisions in enumerate(self._maps) if decisions[sentence] is final)
            self.decoder.open(self.prepared.input())
            self.decoder.set_evidence(self._maps[decided_in - 1] if decided_in else None)

    def _terms(self, configuration: Configuration) -> Iterator[_Term]:
        """Yield the weighed features of each decision, and negated those of the null tokens that each node replaces."""
        decisions = list(configuration.in_search_order())
        for decision, weighed in zip(decisions, self.decoder.weigh(self._sentence, decisions)):
            yield _Term(decision.at_level(0), 1, decision, *weighed)
        predicted = [node for node in reversed(configuration.nodes) if node.level != GIVEN_LEVEL]
        for node in {(node.start, node.end, node.level): node for node in predicted}.values():
            nulls = [Node(token, token + 1, token, NULL) for token in range(node.start, node.end)]
            for null, weighed in zip(nulls, self.decoder.weigh(self._sentence, nulls)):
                yield _Term(node.at_level(0), -1, null, *weighed)

    def _scores(self, configuration: Configuration) -> dict[Decision, float]:
        scores: dict[Decision, float] = defaultdict(float)
        for term in self._terms(configuration):
            scores[term.owner] += term.sign * float(term.weights.sum() + term.bias + term.from_encoder)
        return scores

    def _reasons(self, with_it: Configuration, without_it: Configuration) -> list[Reason]:
        weights: dict[tuple[str, str], float] = defaultdict(float)
        evidence: dict[tuple[str, str], str] = {}
        for side, configuration in ((1, with_it), (-1, without_it)):
            for term in self._terms(configuration):
                weights[self.wording.decision(term.owner), _BIAS] += side * term.bias
                weights[self.wording.decision(term.owner), _ENCODER] += side * term.from_encoder
                for fired, weight in zip(term.features, term.weights.tolist()):
                    if weight:
                        key = self.wording.feature(fired, term.decision), GROUPS[FEATURES[fired["feature"]].group].title
                        weights[key] += side * term.sign * weight
                        evidence[key] = self.wording.sentence_at(fired["source"])
        this_sentence = self.wording.sentence_at(self.prepared.tokens.sentence_edges[self._sentence])
        reasons = [
            Reason(weight, *key, "" if evidence.get(key) == this_sentence else evidence.get(key, ""))
            for key, weight in weights.items()
            if abs(weight) > _NEGLIGIBLE
        ]
        return sorted(reasons, key=lambda reason: -abs(reason.weight))
