"""The averaged structured perceptron, trained with the same passes that it decodes with."""

from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

import numpy as np

from features.document.facts import Arc
from features.firing import set_dropout
from features.keyed import Clues
from features.labels import Labels
from features.records import NULL, Decision
from features.static.templates import templates_of
from features.tokens import table as atoms
from model.inference import DecisionMap, decode_passes, evidence_from
from model.recipes import Settings
from model.search import state
from model.search.beam import search_sentence
from model.search.decoder import Configuration, Decoder, Input
from model.search.readout import MOST_DIFFERENCES, feature_difference
from model.search.state import Gold
from model.search.weights import Weights

_UPDATES = {"early": state.EARLY_UPDATE, "max-violation": state.MAX_VIOLATION}


class Example(NamedTuple):
    document: Input
    nodes: list[Decision]
    arcs: list[Arc]


class Difference(NamedTuple):
    """Gold's features minus those of the hypothesis that beat it."""

    keys: np.ndarray
    columns: np.ndarray
    counts: np.ndarray


class Perceptron:
    def __init__(self, settings: Settings, labels: Labels, learned: Clues, checkpoint: Path | None = None) -> None:
        self.settings, self.sentences_seen, weights = settings, 0, Weights(history=1)
        if checkpoint:
            with np.load(checkpoint) as saved:
                self.sentences_seen = int(saved["sentences_seen"])
                weights = Weights.from_arrays(saved["keys"], saved["columns"], saved["values"])
        self.decoder = Decoder(settings, labels, learned, templates_of(settings.groups), weights)
        self._scratch, self._found = np.zeros(2 * MOST_DIFFERENCES, np.int32), np.empty((4, MOST_DIFFERENCES), np.int64)
        self._costs = settings.margin * np.array([[1, settings.recall_cost]] * 3, float)

    def save(self, checkpoint: Path) -> None:
        keys, columns, values = self.decoder.weights.to_arrays()
        with checkpoint.open("wb") as file:
            np.savez(file, keys=keys, columns=columns, values=values, sentences_seen=self.sentences_seen)

    def averaged(self) -> Decoder:
        """A decoder with the mean of the weights after each sentence so far."""
        keys, columns, values = self.decoder.weights.to_arrays()
        means = values[:, 0] - values[:, 1] / max(self.sentences_seen, 1)
        kept = means != 0
        weights = Weights.from_arrays(keys[kept], columns[kept], means[kept, None])
        return Decoder(self.settings, self.decoder.labels, self.decoder.learned, self.decoder.templates, weights)

    def train(self, examples: Iterable[Example], random: np.random.Generator) -> int:
        """Returns the number of updates."""
        return sum(self._train_document(example, random) for example in examples)

    def _train_document(self, example: Example, random: np.random.Generator) -> int:
        decoder, settings, updates = self.decoder, self.settings, 0
        # Some documents train with an empty map, or the first pass, which has none, would never be trained.
        if settings.passes and random.random() >= settings.empty_maps:
            set_dropout(decoder.fired, 0, 0)
            *_, decisions = decode_passes(decoder, example.document, settings.passes)
            decoder.set_evidence(evidence_from(decoder, _thinned(decisions, settings.map_dropout, random)))
        else:
            decoder.open(example.document)
        for sentence, gold in enumerate(self.gold_sentences(example)):
            set_dropout(decoder.fired, settings.dropout, int(random.integers(1 << 62)))
            if difference := self.find_violation(sentence, gold):
                self._update(difference)
                updates += 1
            self.sentences_seen += 1
        return updates

    def gold_sentences(self, example: Example) -> list[Gold]:
        text = example.document.text
        edges, sentence_of = text.sentence_edges.tolist(), text.tokens[:, atoms.SENTENCE].tolist()
        golds = []
        for length in np.diff(edges).tolist():
            nodes = np.full((length + 1, 3), -1, np.int64)
            nodes[1:, state.GOLD_START], nodes[1:, state.GOLD_LABEL] = np.arange(length), NULL
            arcs = np.full((2 * length + 2,) * 2, -1, np.int64)
            golds.append(Gold(nodes, arcs, self._costs, _UPDATES[self.settings.update]))
        slots = {}
        for node in example.nodes:
            sentence = sentence_of[node.start]
            nodes, start, end = golds[sentence].nodes, node.start - edges[sentence], node.end - edges[sentence]
            is_second = bool(nodes[end, state.GOLD_LABEL] != NULL)
            nodes[start + 1 : end, state.GOLD_START], nodes[end, state.GOLD_START] = -1, start
            nodes[end, state.GOLD_SECOND_LABEL if is_second else state.GOLD_LABEL] = node.label
            slots[node] = 2 * end + is_second
        for parent, child, label in example.arcs:
            earlier, later = sorted((slots[parent], slots[child]))
            golds[sentence_of[parent.start]].arcs[later, earlier] = 2 * label + (later == slots[parent])
        return golds

    def find_violation(self, sentence: int, gold: Gold) -> Difference | None:
        scorer, search = self.decoder.scorer_at(sentence), self.decoder.search
        self.decoder.forget_scores()
        search_sentence(scorer, search, gold)
        right, wrong = search.counters[state.WORST_GOLD], search.counters[state.WORST_RIVAL]
        if wrong < 0:
            return None
        count = feature_difference(scorer, search.records, right, wrong, self._scratch, self._found)
        return Difference(*self._found[:3, :count])

    def _update(self, difference: Difference) -> None:
        weights = self.decoder.weights
        cells, change = weights.cells_for(difference.keys, difference.columns), difference.counts.astype(np.float32)
        weights.table.cells["weight"][cells] += change
        weights.history[cells, 0] += self.sentences_seen * change  # all that averaging needs


def _thinned(decisions: DecisionMap, rate: float, random: np.random.Generator) -> DecisionMap:
    """Drop nodes at random. The maps of memorised training documents are better than any on new text."""
    thinned = []
    for nodes, arcs, _ in decisions:
        kept = [node for node in nodes if random.random() >= rate]
        thinned.append(Configuration(kept, [arc for arc in arcs if arc[0] in kept and arc[1] in kept], []))
    return thinned
