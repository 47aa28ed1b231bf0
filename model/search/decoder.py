"""The compiled search behind a small Python class."""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np

from features.document.facts import Arc
from features.document.firing import Context
from features.firing import new_buffer
from features.keyed import NO_CLUES, Clues
from features.labels import Labels
from features.records import Decision, new_records
from features.static import anchors as sites
from features.static.conjunctions import Template, compile_templates
from features.tokens.paths import new_path_cache
from features.tokens.table import Atoms, atom
from model.recipes import Settings
from model.search import ranking, state
from model.search.beam import search_sentence
from model.search.readout import read_decisions
from model.search.score_cache import forget, new_memo
from model.search.state import Gold, Rules, Scorer, Search
from model.search.weights import Weights
from pipeline.documents import ARGUMENT, ENTITY, RELATION, TRIGGER
from pipeline.errors import IgiError
from pipeline.evaluation.scoring import EVENT_ARGUMENT

_NO_GOLD = Gold(np.zeros((1, 3), np.int64), np.zeros((1, 1), np.int64), np.zeros((3, 2)), state.INFERENCE)
Strength = tuple[float, float, float]  # see readout.read_decisions


class Input(NamedTuple):
    """A document to decode."""

    text: Atoms
    hints: Clues = NO_CLUES
    owner: int = 0  # its number in the training set


class Configuration(NamedTuple):
    """One sentence's decisions."""

    nodes: list[Decision]
    arcs: list[Arc]
    strengths: list[Strength]  # of the nodes, then of the arcs


class Decoder:
    def __init__(
        self, settings: Settings, labels: Labels, learned: Clues, templates: list[Template], weights: Weights
    ) -> None:
        self.settings, self.labels, self.learned, self.templates, self.weights = (
            settings,
            labels,
            learned,
            templates,
            weights,
        )
        self._conjunctions = compile_templates(templates)
        self.fired, self.site = new_buffer(settings.groups), sites.new_site()
        self.rules = _rules(settings, labels)
        self._make_room(1)

    def set_bias(self, bias: Mapping[str, float]) -> None:
        """Add a constant to the score of every decision of a layer, to trade precision for recall."""
        first = self.labels.first_trigger
        self.rules.node_bias[1:first], self.rules.node_bias[first:] = bias.get(ENTITY, 0), bias.get(TRIGGER, 0)
        self.rules.arc_bias[0], self.rules.arc_bias[1] = (
            bias.get(RELATION, 0),
            [bias.get(ARGUMENT, 0), bias.get(EVENT_ARGUMENT, 0)],
        )

    def open(self, document: Input) -> None:
        """Turn to a document. Static scores are kept until the next call, or until the weights change."""
        self.document, self._edges = document, document.text.sentence_edges.tolist()
        if (longest := int(np.diff(self._edges).max(initial=1))) > len(self.search.segments):
            try:
                self._make_room(longest)
            except MemoryError:
                raise IgiError(
                    f"a beam of {self.settings.beam} needs more memory than there is, for a sentence of {longest} "
                    "tokens. Train with a smaller beam."
                ) from None
        self._paths = new_path_cache()
        self.forget_scores()
        self.set_evidence(NO_CLUES)

    def set_evidence(self, evidence: Clues) -> None:
        self._context = Context(self.learned, evidence, self.document.hints, self.document.owner)
        self.search.counters[state.PASS] += 1

    def forget_scores(self) -> None:
        forget(self.search.memo)

    def scorer_at(self, sentence: int) -> Scorer:
        self.site[sites.SENTENCE_START], self.site[sites.SENTENCE_END] = self._edges[sentence : sentence + 2]
        text = self.document.text
        return Scorer(
            self.weights.table, self._conjunctions, self.rules, text, self._context, self._paths, self.fired, self.site
        )

    def decode(self, sentence: int) -> Configuration:
        search_sentence(self.scorer_at(sentence), self.search, _NO_GOLD)
        first, end = self._edges[sentence : sentence + 2]
        count = read_decisions(self.search, first, end - first, self._decisions, self._strengths)
        nodes: dict[int, Decision] = {}
        arcs, node_strengths, arc_strengths = [], [], []
        for row, strength in zip(self._decisions[:count][::-1].tolist(), self._strengths[:count][::-1].tolist()):
            record, label, start, end, head, parent, child = row
            if parent < 0:
                nodes[record] = Decision(start, end, head, label)
                node_strengths.append(strength)
            else:
                arcs.append((nodes[parent], nodes[child], label))
                arc_strengths.append(strength)
        return Configuration(list(nodes.values()), arcs, node_strengths + arc_strengths)

    def _make_room(self, tokens: int) -> None:
        """Sized for the worst case. The system only commits the pages that a search touches."""
        beam, labels = self.settings.beam, self.labels
        steps = 2 * (tokens + 1) ** 2
        segments = np.empty((tokens, max(labels.longest), len(labels.nodes)), np.float32)
        columns = max(len(state.PLACES) * (len(labels.nodes) + 2), len(labels.arcs) + 1)
        self.search = Search(
            records=new_records(steps * (2 * beam + 1)),
            scores=np.empty(steps * (2 * beam + 1)),
            beams=np.zeros((tokens + 1, beam + 1), np.int64),
            counters=np.zeros(len(state.COUNTERS), np.int64),
            segments=segments,
            sums=np.empty((tokens + 2, columns), np.float32),
            ranks=np.empty((len(ranking.LISTS), 2 * beam + 2)),
            items=np.zeros((len(ranking.LISTS), 2 * beam + 3), np.int64),
            memo=new_memo(segments.size + 4 * beam),
        )
        self._decisions, self._strengths = np.empty((steps, 7), np.int64), np.empty((steps, 3))


def _rules(settings: Settings, labels: Labels) -> Rules:
    count = len(labels.nodes)
    links, doubles = np.zeros((count, count, len(labels.arcs) + 1), bool), np.zeros((count, count), bool)
    for parent, child, label in labels.links:
        links[parent, child, label] = links[parent, child, -1] = True
    for first, second in labels.doubles:
        doubles[first, second] = True
    return Rules(
        longest=np.array(labels.longest, np.int64),
        links=links,
        doubles=doubles,
        node_bias=np.zeros(count),
        arc_bias=np.zeros((2, 2)),
        barred=np.array([atom(lemma) for lemma in settings.barred_triggers], np.int64),
        first_trigger=labels.first_trigger,
        beam=settings.beam,
        arc_options=max(1, 3 * settings.beam // 8),
        hint_weight=settings.encoder_weight / 1000,
    )
