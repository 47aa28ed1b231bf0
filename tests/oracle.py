"""Algorithm 1 in plain Python. The compiled search must equal it; only the features and weights are shared."""

from functools import cache
from typing import NamedTuple

import numpy as np

from features.decisions import Arc, Node
from features.records import NULL, records_of
from features.tokens.paths import head_of
from features.tokens.table import LEMMA
from model.search.scores import fire_decision
from model.weights import weigh


class Hypothesis(NamedTuple):
    score: float
    decisions: tuple  # nodes and arcs, in the order of the search

    @property
    def nodes(self):
        return [node for node in self.decisions if isinstance(node, Node) and node.label != NULL]

    @property
    def arcs(self):
        return [arc for arc in self.decisions if isinstance(arc, Arc)]


def best(items, count, score=lambda item: item[0]):
    return sorted(items, key=score, reverse=True)[:count]  # stable: of equal scores, the first wins


class Oracle:
    def __init__(self, decoder, sentence):
        self.scorer, self.rules, self.tokens = decoder.scorer_at(sentence), decoder.rules, decoder.document.tokens
        self.first, self.last = self.tokens.sentence_edges[sentence : sentence + 2].tolist()
        self._weights = np.zeros(len(decoder.fired.rows))
        self.alone = cache(self._alone)

    def decode(self):
        width, beams = self.rules.beam, {self.first: [Hypothesis(0, ())]}
        for end in range(self.first + 1, self.last + 1):
            options = best(self.segments(end), width, lambda node: beams[node.start][0].score + self.alone(node)[0])
            nodes = [self.node(end - 1, end, NULL), *options]
            beam = self._extend([], [(earlier, node) for node in nodes for earlier in beams[node.start]])
            beam = self._link(beam, end, is_second=False)
            seconds = [(earlier, node) for earlier in beam for node in self.second_events(earlier.nodes, end)]
            beams[end] = self._link(self._extend(beam, seconds), end, is_second=True)
        return beams[self.last][0]

    def _link(self, beam, end, is_second):
        """Try arcs between each hypothesis's newest node and its earlier ones, from right to left."""
        for slot in range(2 * end - 1, 2 * self.first, -1):
            candidates = []
            for hypothesis in beam:
                slots = _by_slot(hypothesis.nodes)
                if slot in slots and (newest := slots.get(2 * end + is_second)):
                    arcs = best(self.arcs(slots[slot], newest), self.rules.arc_options, lambda arc: self.alone(arc)[0])
                    candidates += [(hypothesis, arc) for arc in arcs]
            beam = self._extend(beam, candidates)
        return beam

    def _extend(self, unchanged, candidates):
        """Only the best candidates, twice the beam's width, get their dynamic features."""
        rough = [Hypothesis(old.score + sum(self.alone(new)), (*old.decisions, new)) for old, new in candidates]
        shortlist = best(rough, 2 * self.rules.beam)
        scored = [Hypothesis(score + self.parts(decisions)[2], decisions) for score, decisions in shortlist]
        return best(unchanged + scored, self.rules.beam)

    def node(self, start, end, label):
        return Node(start, end, head_of(self.tokens.atoms, start, end), int(label))

    def segments(self, end):
        is_barred = self.tokens.atoms[end - 1, LEMMA] in self.rules.barred
        return [
            self.node(end - length, end, label)
            for length in range(1, min(end - self.first, max(self.rules.longest)) + 1)
            for label in range(1, len(self.rules.longest))
            if length <= self.rules.longest[label]
            if not (is_barred and length == 1 and label >= self.rules.first_trigger)
        ]

    def second_events(self, nodes, end):
        if not nodes or nodes[-1].end != end:
            return []
        labels = np.flatnonzero(self.rules.doubles[nodes[-1].label]).tolist()
        return [nodes[-1]._replace(label=at) for at in labels if end - nodes[-1].start <= self.rules.longest[at]]

    def arcs(self, earlier, later):
        return [
            Arc(parent, child, label)
            for parent, child in ((earlier, later), (later, earlier))
            for label in np.flatnonzero(self.rules.links[parent.label, child.label]).tolist()
        ]

    def parts(self, decisions):
        """The last decision's static, context and dynamic scores."""
        context, dynamic, fixed = fire_decision(self.scorer, records_of(decisions), len(decisions))
        weigh(self.scorer.weights, self.scorer.fired, self._weights)
        weights = self._weights[: self.scorer.fired.state.count]
        return fixed + weights[:context].sum(), weights[context:dynamic].sum(), weights[dynamic:].sum()

    def _alone(self, decision):
        """The static and context scores, which no other decision affects."""
        ends = () if isinstance(decision, Node) else sorted((decision.parent, decision.child))
        return self.parts((*ends, decision))[:2]


def _by_slot(nodes):
    slots = {}
    for node in nodes:
        slots[2 * node.end + (2 * node.end in slots)] = node
    return slots
