"""The averaged structured perceptron (section 4.2), trained with earlier passes as evidence (section 5.1)."""

import json
from collections.abc import Sequence
from itertools import starmap
from pathlib import Path
from typing import NamedTuple

import numpy as np

from features.decisions import Arc, Configuration, DecisionMap, Node
from features.dynamic.levels import PUSHED_UP
from features.firing import feature_key
from features.labels import Labels
from features.local.tables import TrainingTables
from features.static.templates import templates_of
from model.inference import decode_pass, decode_passes
from model.prepared import Input
from model.recipes import Settings
from model.search import Decoder
from model.training.data import TrainingSet
from model.weights import Cells, Weights
from pipeline.accelerated.jit import ZERO
from pipeline.runtime.progress import Progress, silently

_PRIOR_WEIGHT = 250  # for one unit of log-odds. It is about what one update does to a short mention's score.
_FIRST_WITH_KEPT_MAPS = 2  # of the epochs. In the first, the weights are too poor for a map that lasts.


class Example(NamedTuple):
    """A training document, and the decisions that the search should make about it."""

    document: Input
    gold: DecisionMap


def examples_of(training: TrainingSet) -> list[Example]:
    """Return an example for each training document, with the number by which leave-one-out hides its own entries."""
    columns = zip(training.documents, training.numbers, training.golds)
    return [Example(prepared.input(number), gold) for prepared, number, gold in columns]


class Perceptron:
    """Decodes each training sentence. Where a rival beats gold, it moves the weights towards gold's features."""

    def __init__(
        self,
        settings: Settings,
        labels: Labels,
        tables: TrainingTables,
        checkpoint: Path | None = None,
        threads: int = 1,
    ) -> None:
        self.settings, self.sentences_seen, weights = settings, 0, _initial_weights(labels)
        self._maps: dict[int, DecisionMap] = {}  # by the example's index, while `map_epochs` keeps them
        if checkpoint:
            with np.load(checkpoint) as saved:
                self.sentences_seen = int(saved["sentences_seen"])
                weights = Weights.from_cells(Cells(*(saved[name] for name in Cells._fields)))
                self._maps = _maps_from_json(saved["maps"].tobytes())
        self.decoder = Decoder(settings, labels, tables, templates_of(settings.groups), weights, threads)

    def save(self, checkpoint: Path) -> None:
        """Write a checkpoint, from which training can resume."""
        maps = np.frombuffer(_maps_to_json(self._maps), np.uint8)
        with checkpoint.open("wb") as file:
            np.savez(file, sentences_seen=self.sentences_seen, maps=maps, **self.decoder.weights.to_cells()._asdict())

    def averaged(self) -> Decoder:
        """Return a decoder with the mean of the weights after each sentence so far."""
        return self.decoder.with_weights(self.decoder.weights.averaged(max(self._elapsed, 1)))

    @property
    def _elapsed(self) -> int:
        """What the sentences so far count in the mean, together. Weighted, the nth counts about 3n²."""
        return self.sentences_seen ** (3 if self.settings.averaging == "weighted" else 1)

    def train_epoch(self, examples: Sequence[Example], epoch: int, progress: Progress = silently) -> int:
        """Train on all examples, shuffled by the seed and the epoch's number. Return the number of updates."""
        settings, random, updates = self.settings, np.random.default_rng([self.settings.seed, epoch]), 0
        if not settings.map_epochs or (epoch - _FIRST_WITH_KEPT_MAPS) % settings.map_epochs == 0:
            self._maps.clear()
        has_maps = settings.passes and (not settings.map_epochs or epoch >= _FIRST_WITH_KEPT_MAPS)
        for index in progress(random.permutation(len(examples)).tolist(), len(examples), f"Epoch {epoch}, documents"):
            # Some documents train with an empty map, or the first pass, which has none, would never be trained.
            if has_maps and random.random() >= settings.empty_maps:
                decisions = self._open_with_map(index, examples[index].document)
                self.decoder.set_evidence(thinned(decisions, settings.map_dropout, random))
            else:
                self.decoder.open(examples[index].document)
            updates += self._learn(examples[index].gold, random)
        return updates

    def _open_with_map(self, index: int, document: Input) -> DecisionMap:
        """Open a training document, and return the decision map that it trains with.

        The paper decodes it anew, with all passes. One pass that is kept for some epochs is far cheaper.
        """
        if not self.settings.map_epochs:
            *_, decisions = decode_passes(self.decoder, document, self.settings.passes)
            return decisions
        if index in self._maps:
            self.decoder.open(document)
        else:
            self._maps[index] = decode_pass(self.decoder, document)
        return self._maps[index]

    def _learn(self, gold: DecisionMap, random: np.random.Generator) -> int:
        """Update on the open document's sentences. Those of a batch are searched under the same weights."""
        decoder, settings, updates = self.decoder, self.settings, 0
        # Early on, a long sentence's rival has thousands of wrong arcs. Unbounded, that one update outweighs the rest.
        largest = settings.largest_change or np.inf
        for first in range(0, len(gold), settings.batch):
            batch = range(len(gold))[first : first + settings.batch]
            differences = decoder.find_violations(gold, {at: int(random.integers(1 << 62)) for at in batch})
            for sentence in batch:
                if (difference := differences[sentence]) is not None:
                    changes = difference.counts.clip(-largest, largest).astype(np.float32)
                    decoder.weights.change(difference.keys, difference.columns, changes, self._elapsed)
                    updates += 1
                self.sentences_seen += 1
        return updates


def _initial_weights(labels: Labels) -> Weights:
    """Return weights that are zero, except for the prior odds against a node outside its home level.

    Every part of a true mention looks like a mention. Where few such parts are annotated, learning that from zero would
    take many updates, each of which also wears down the weights that find mentions at all.
    """
    weights = Weights(is_learning=True)
    if 0 < labels.share_pushed_up < 0.5:
        log_odds = np.log(labels.share_pushed_up / (1 - labels.share_pushed_up))
        key = feature_key(PUSHED_UP, ZERO, ZERO, ZERO, ZERO)
        prior = np.array([round(_PRIOR_WEIGHT * log_odds)], np.float32)
        weights.change(np.array([key]), np.zeros(1, np.int64), prior, 0)
    return weights


def _maps_to_json(maps: dict[int, DecisionMap]) -> bytes:
    return json.dumps({index: [sentence[:2] for sentence in decisions] for index, decisions in maps.items()}).encode()


def _maps_from_json(content: bytes) -> dict[int, DecisionMap]:
    def configuration(nodes: list, arcs: list) -> Configuration:
        links = [Arc(Node(*parent), Node(*child), label) for parent, child, label in arcs]
        return Configuration(list(starmap(Node, nodes)), links, [])

    return {int(index): list(starmap(configuration, decisions)) for index, decisions in json.loads(content).items()}


def thinned(decisions: DecisionMap, drop_rate: float, random: np.random.Generator) -> DecisionMap:
    """Drop nodes at random, with their arcs: the maps of memorised documents are better than any on new text."""
    result = []
    for sentence in decisions:
        kept = [node for node in sentence.nodes if random.random() >= drop_rate]
        arcs = [arc for arc in sentence.arcs if arc.parent in kept and arc.child in kept]
        result.append(Configuration(kept, arcs, []))
    return result
