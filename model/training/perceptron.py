"""The averaged structured perceptron (section 4.2), trained with the same passes that it decodes with (section 5.1)."""

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np

from features.decisions import Configuration, DecisionMap
from features.dynamic.levels import PUSHED_UP
from features.firing import feature_key
from features.labels import Labels
from features.local.tables import TrainingTables
from features.static.templates import templates_of
from model.inference import decode_passes
from model.prepared import Input
from model.recipes import Settings
from model.search import Decoder
from model.training.data import TrainingSet
from model.weights import Cells, Weights
from pipeline.accelerated.jit import ZERO
from pipeline.runtime.progress import Progress, silently

_PRIOR_WEIGHT = 250  # for one unit of log-odds. It is about what one update does to a short mention's score.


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
        if checkpoint:
            with np.load(checkpoint) as saved:
                self.sentences_seen = int(saved["sentences_seen"])
                weights = Weights.from_cells(Cells(*(saved[name] for name in Cells._fields)))
        self.decoder = Decoder(settings, labels, tables, templates_of(settings.groups), weights, threads)

    def save(self, checkpoint: Path) -> None:
        """Write a checkpoint, from which training can resume."""
        with checkpoint.open("wb") as file:
            np.savez(file, sentences_seen=self.sentences_seen, **self.decoder.weights.to_cells()._asdict())

    def averaged(self) -> Decoder:
        """Return a decoder with the mean of the weights after each sentence so far."""
        return self.decoder.with_weights(self.decoder.weights.averaged(max(self.sentences_seen, 1)))

    def train_epoch(self, examples: Sequence[Example], epoch: int, progress: Progress = silently) -> int:
        """Train on all examples, shuffled by the seed and the epoch's number. Return the number of updates."""
        random = np.random.default_rng([self.settings.seed, epoch])
        shuffled = [examples[index] for index in random.permutation(len(examples))]
        return self.train(progress(shuffled, len(shuffled), f"Epoch {epoch}, documents"), random)

    def train(self, examples: Iterable[Example], random: np.random.Generator) -> int:
        """Train on the examples in their order, and return the number of updates."""
        return sum(self._train_document(example, random) for example in examples)

    def _train_document(self, example: Example, random: np.random.Generator) -> int:
        decoder, settings, updates = self.decoder, self.settings, 0
        # Early on, a long sentence's rival has thousands of wrong arcs. Unbounded, that one update outweighs the rest.
        largest = settings.largest_change or np.inf
        # Some documents train with an empty map, or the first pass, which has none, would never be trained.
        if settings.passes and random.random() >= settings.empty_maps:
            decoder.set_dropout(0)
            *_, decisions = decode_passes(decoder, example.document, settings.passes)
            decoder.set_evidence(thinned(decisions, settings.map_dropout, random))
        else:
            decoder.open(example.document)
        for sentence, gold in enumerate(example.gold):
            decoder.set_dropout(settings.dropout, int(random.integers(1 << 62)))
            if (difference := decoder.find_violation(sentence, gold)) is not None:
                changes = difference.counts.clip(-largest, largest).astype(np.float32)
                decoder.weights.change(difference.keys, difference.columns, changes, self.sentences_seen)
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


def thinned(decisions: DecisionMap, drop_rate: float, random: np.random.Generator) -> DecisionMap:
    """Drop nodes at random, with their arcs: the maps of memorised documents are better than any on new text."""
    result = []
    for sentence in decisions:
        kept = [node for node in sentence.nodes if random.random() >= drop_rate]
        arcs = [arc for arc in sentence.arcs if arc.parent in kept and arc.child in kept]
        result.append(Configuration(kept, arcs, []))
    return result
