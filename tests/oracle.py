"""Algorithm 1 in plain Python. The compiled search must equal it; only the features and weights are shared."""

from functools import cache
from typing import NamedTuple

import numpy as np

from features.decisions import Arc, Node
from features.records import GIVEN, NULL, records_of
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


def precedence(node):
    return node.start - node.end, node.start, node.label


class Oracle:
    def __init__(self, decoder, sentence):
        self.scorer, self.rules, self.tokens = decoder.scorer_at(sentence), decoder.rules, decoder.document.tokens
        self.first, self.last = self.tokens.sentence_edges[sentence : sentence + 2].tolist()
        given = (node for node in decoder.document.given_nodes if self.first <= node.start < self.last)
        self.given = [decoder.labels.node(node, self.tokens) for node in given]
        self.level_count = max(self.rules.levels["end"])
        self._weights = np.zeros(len(decoder.fired.rows))
        self.alone = cache(self._alone)

    def decode(self):
        beam = [Hypothesis(0, ())]
        for node in self.given:
            beam = [Hypothesis(score, (*decisions, node)) for score, decisions in beam]
            beam = self._link(beam, self._slots(beam[0])[-1])
        for level in range(self.level_count):
            beam = self._decode_level(beam, level)
        return beam[0]

    def _decode_level(self, beam, level):
        width, beams = self.rules.beam, {self.first: beam}
        for end in range(self.first + 1, self.last + 1):
            fitting = [
                node
                for node in self.segments(end, level)
                if any(self.fits(old.nodes, node) for old in beams[node.start])
            ]
            options = best(fitting, width, lambda node: beams[node.start][0].score + self.alone(node)[0])
            nodes = [self.node(end - 1, end, NULL, level), *options]
            beam = self._extend(
                [], [(old, node) for node in nodes for old in beams[node.start] if self.fits(old.nodes, node)]
            )
            beam = self._link(beam, (level, end, 0))
            seconds = [(old, node) for old in beam for node in self.second_events(old.nodes, end, level)]
            beams[end] = self._link(self._extend(beam, seconds), (level, end, 1))
        return beams[self.last]

    def _slots(self, hypothesis):
        """What orders each of its nodes among those of all hypotheses."""
        slots = []
        for number, node in enumerate(hypothesis.nodes):
            place = node.level, number if node.level == GIVEN else node.end
            slots.append((*place, int((*place, 0) in slots)))
        return slots

    def _link(self, beam, newest):
        """Try arcs between each hypothesis's newest node and its earlier ones, from the last to the first."""
        for slot in sorted({slot for old in beam for slot in self._slots(old) if slot < newest}, reverse=True):
            candidates = []
            for hypothesis in beam:
                nodes = dict(zip(self._slots(hypothesis), hypothesis.nodes))
                if slot in nodes and newest in nodes:
                    arcs = best(
                        self.arcs(nodes[slot], nodes[newest]), self.rules.arc_options, lambda arc: self.alone(arc)[0]
                    )
                    candidates += [(hypothesis, arc) for arc in arcs]
            beam = self._extend(beam, candidates)
        return beam

    def _extend(self, unchanged, candidates):
        """Only the best candidates, twice the beam's width, get their dynamic features."""
        rough = [Hypothesis(old.score + sum(self.alone(new)), (*old.decisions, new)) for old, new in candidates]
        shortlist = best(rough, 2 * self.rules.beam)
        scored = [Hypothesis(score + self.parts(decisions)[2], decisions) for score, decisions in shortlist]
        return best(unchanged + scored, self.rules.beam)

    def node(self, start, end, label, level):
        return Node(start, end, head_of(self.tokens.atoms, start, end), int(label), level)

    def segments(self, end, level):
        is_barred = self.tokens.atoms[end - 1, LEMMA] in self.rules.barred
        return [
            self.node(end - length, end, label, level)
            for length in range(1, min(end - self.first, max(self.rules.longest)) + 1)
            for label in range(1, len(self.rules.longest))
            if length <= self.rules.longest[label]
            if self.rules.levels[label]["home"] <= level < self.rules.levels[label]["end"]
            if not (is_barred and length == 1 and label >= self.rules.first_trigger)
        ]

    def fits(self, nodes, node):
        """A node is new, and lies at home unless one that precedes it in the level below has pushed it up."""
        rules = self.rules.levels
        below = [other for other in nodes if other.level < node.level and other.overlaps(node)]
        taken = [rules[other.label]["taken_if_given"] for other in below if other.level == GIVEN]
        pushing = [other.level for other in below if precedence(other) < precedence(node)]
        is_free = node.level not in taken and precedence(node) not in map(precedence, below)
        has_a_place = node.level == rules[node.label]["home"] or node.level - 1 in taken + pushing
        return node.label == NULL or (is_free and has_a_place)

    def second_events(self, nodes, end, level):
        if not nodes or (nodes[-1].end, nodes[-1].level) != (end, level):
            return []
        same_span = [node for node in self.segments(end, level) if node.start == nodes[-1].start]
        return [
            node for node in same_span if self.rules.doubles[nodes[-1].label, node.label] and self.fits(nodes, node)
        ]

    def arcs(self, earlier, later):
        return [
            Arc(parent, child, label)
            for parent, child in ((earlier, later), (later, earlier))
            for label in np.flatnonzero(self.rules.links[parent.label, child.label]).tolist()
            if self.rules.links_overlaps or not parent.overlaps(child)
        ]

    def parts(self, decisions):
        """The last decision's static, context and dynamic scores."""
        context, dynamic, fixed = fire_decision(self.scorer, records_of(decisions), len(decisions))
        weigh(self.scorer.weights, self.scorer.fired, self._weights)
        weights = self._weights[: self.scorer.fired.state.count]
        return fixed + weights[:context].sum(), weights[context:dynamic].sum(), weights[dynamic:].sum()

    def _alone(self, decision):
        """The static and context scores, which no other decision affects."""
        ends = () if isinstance(decision, Node) else (decision.parent, decision.child)
        return self.parts((*ends, decision))[:2]
