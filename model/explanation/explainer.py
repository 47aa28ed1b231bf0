"""Decoding a sentence again with one decision forced in or kept out, and taking the difference apart."""

import math
from collections import defaultdict
from collections.abc import Iterator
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

_FIXED = "Thresholds chosen on the dev set, and the encoder's fixed share"
_NEGLIGIBLE = 1e-6


class _Term(NamedTuple):
    """A part of the score of the decision `owner`: the features of `decision`, which is that one or a null token."""

    owner: Decision
    sign: int
    decision: Decision
    features: np.ndarray
    weights: np.ndarray
    fixed: float


class Explainer:
    """Holds a document's final decoding, and explains any decision in its light."""

    def __init__(self, decoder: Decoder, prepared: Prepared) -> None:
        self.decoder, self.labels, self.prepared = decoder, decoder.labels, prepared
        self._maps = list(decode_passes(decoder, prepared.input(), decoder.settings.passes + 1))
        self.decisions = self._maps[-1]
        self.wording = Wording(prepared, self.labels)
        self._sentence = -1

    def is_chosen(self, decision: Decision) -> bool:
        """Whether the final decoding makes this decision."""
        final = self.decisions[self._sentence_of(decision)]
        return decision in (final.arcs if isinstance(decision, Arc) else final.nodes)

    def margin(self, decision: Decision) -> float:
        """Just the margin of `explain`, which is quicker."""
        if self._why_impossible(decision):
            return -math.inf
        with_it, without_it = (sum(self._scores(reading).values()) for reading in self._readings(decision))
        return with_it - without_it

    def explain(self, decision: Decision) -> Explanation:
        """Of a decision that was made or not. An arc's ends must be two separate spans of one sentence."""
        name, is_chosen = self.wording.decision(decision), self.is_chosen(decision)
        if cause := self._why_impossible(decision):
            return Explanation(name, is_chosen, -math.inf, note=cause)
        readings = self._readings(decision)
        one, other = map(self._scores, readings)
        margin = sum(one.values()) - sum(other.values())
        with_it, without_it = (
            [Part(self.wording.decision(found), score) for found, score in own.items() if found not in rival]
            for own, rival in ((one, other), (other, one))
        )
        rest = sum(one[found] - other[found] for found in one.keys() & other.keys())
        is_search_error = margin < -_NEGLIGIBLE if is_chosen else margin > _NEGLIGIBLE
        note = "The better reading fell off the beam; a wider one may find it." * is_search_error
        return Explanation(name, is_chosen, margin, with_it, without_it, rest, self._reasons(*readings), note)

    def _sentence_of(self, decision: Decision) -> int:
        return self.prepared.parse.sentence[(decision.parent if isinstance(decision, Arc) else decision).start]

    def _why_impossible(self, decision: Decision) -> str:
        if isinstance(decision, Arc):
            parent, child, label = decision
            if not self.decoder.rules.links[parent.label, child.label, label]:
                types = " and ".join(self.labels.nodes[end.label].name for end in (parent, child))
                return f"The training set never has it between {types}, so the search never tries it."
            return self._why_impossible(parent) or self._why_impossible(child)
        length, longest = decision.end - decision.start, self.labels.longest[decision.label]
        if length > longest:
            name = self.labels.nodes[decision.label].name
            return f"The longest {name} in training has {longest} tokens, so the search never tries this one."
        is_barred = self.prepared.parse.lemma[decision.start].lower() in self.decoder.settings.barred_triggers
        return "The barred_triggers setting rules this word out." * (
            is_barred and length == 1 and self.labels.is_trigger(decision)
        )

    def _readings(self, decision: Decision) -> tuple[Configuration, Configuration]:
        """The best with the decision, and the best without it. One of them is the final decoding."""
        self._turn_to(self._sentence_of(decision))
        final, is_chosen = self.decisions[self._sentence], self.is_chosen(decision)
        other = self.decoder.decode_steered(self._sentence, decision, is_wanted=not is_chosen)
        return (final, other) if is_chosen else (other, final)

    def _turn_to(self, sentence: int) -> None:
        """Give the decoder the evidence under which the sentence got its final configuration."""
        if sentence != self._sentence:
            self._sentence, final = sentence, self.decisions[sentence]
            decided_in = next(number for number, found in enumerate(self._maps) if found[sentence] is final)
            self.decoder.open(self.prepared.input())
            self.decoder.set_evidence(self._maps[decided_in - 1] if decided_in else None)

    def _terms(self, reading: Configuration) -> Iterator[_Term]:
        """Each decision's own features, and against a node those of the null tokens that it replaces."""
        decisions = list(reading.in_search_order())
        for decision, weighed in zip(decisions, self.decoder.weigh(self._sentence, decisions)):
            yield _Term(decision, 1, decision, *weighed)
        for node in {(node.start, node.end): node for node in reversed(reading.nodes)}.values():
            nulls = [Node(token, token + 1, token, NULL) for token in range(node.start, node.end)]
            for null, weighed in zip(nulls, self.decoder.weigh(self._sentence, nulls)):
                yield _Term(node, -1, null, *weighed)

    def _scores(self, reading: Configuration) -> dict[Decision, float]:
        scores: dict[Decision, float] = {}
        for term in self._terms(reading):
            scores[term.owner] = scores.get(term.owner, 0) + term.sign * float(term.weights.sum() + term.fixed)
        return scores

    def _reasons(self, with_it: Configuration, without_it: Configuration) -> list[Reason]:
        weights: dict[tuple[str, str], float] = defaultdict(float)
        evidence: dict[tuple[str, str], str] = {}
        for side, reading in ((1, with_it), (-1, without_it)):
            for term in self._terms(reading):
                weights[self.wording.decision(term.owner), _FIXED] += side * term.fixed
                for fired, weight in zip(term.features, term.weights.tolist()):
                    if weight:
                        key = self.wording.feature(fired, term.decision), GROUPS[FEATURES[fired["feature"]].group].title
                        weights[key] += side * term.sign * weight
                        evidence[key] = self.wording.sentence_at(fired["source"])
        own = self.wording.sentence_at(self.prepared.tokens.sentence_edges[self._sentence])
        reasons = [
            Reason(weight, *key, "" if evidence.get(key) == own else evidence.get(key, ""))
            for key, weight in weights.items()
            if abs(weight) > _NEGLIGIBLE
        ]
        return sorted(reasons, key=lambda reason: -abs(reason.weight))
