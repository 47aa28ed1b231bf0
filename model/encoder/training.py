"""Training one network. The perceptron later trains on each document's scores from a network that never saw it."""

from collections.abc import Iterable, Iterator
from itertools import pairwise, permutations
from typing import NamedTuple

import numpy as np
import torch
from torch.nn.functional import cross_entropy

from features.decisions import DecisionMap
from features.labels import Labels
from features.tokens.table import TokenTable
from model.encoder import FOLDS, fold_of
from model.encoder.network import Network, Sentence, all_spans
from model.encoder.vectors import DEVICE
from model.storage.arrays import Arrays
from model.training.data import TrainingSet
from pipeline.errors import IgiError
from pipeline.runtime.parallel import shards
from pipeline.runtime.progress import Progress, silently
from pipeline.runtime.torch_threads import one_thread

_BATCH_TOKENS = 400
_LEARNING_RATE = 3e-3
_STEPS = 2000  # a small corpus gets more epochs, within the bounds below
_FEWEST_EPOCHS, _MOST_EPOCHS = 7, 30


class _Example(NamedTuple):
    sentence: Sentence
    spans: list[tuple[int, int, int]]  # start, end, label
    pairs: list[tuple[int, int, int]]  # every two gold heads that may be linked, and their arc's label plus one, or 0


def train_fold(
    training: TrainingSet, vectors: Iterable[np.ndarray], fold: int, seed: int, progress: Progress = silently
) -> Arrays:
    """The weights of the network that learns from all documents outside this fold. `vectors` has each document's."""
    links = {(parent, child) for parent, child, _ in training.labels.links}
    examples = [
        example
        for found, prepared, gold, number in zip(vectors, training.documents, training.golds, training.numbers)
        if fold_of(number) != fold
        for example in _examples(found, prepared.tokens, gold, links)
    ]
    if not examples:
        raise IgiError("the encoder recipe needs more training documents, since each is scored by the others' network")
    return _train(examples, training.labels, FOLDS * seed + fold, progress, f"Network {fold}, steps").to_arrays()


def _examples(vectors: np.ndarray, tokens: TokenTable, gold: DecisionMap, links: set) -> Iterator[_Example]:
    for (first, end), right in zip(pairwise(tokens.sentence_edges.tolist()), gold):
        linked = {(arc.parent.head, arc.child.head, arc.label + 1) for arc in right.arcs}
        linkable = {
            (one.head, two.head) for one, two in permutations(right.nodes, 2) if (one.label, two.label) in links
        }
        unlinked = {(*heads, 0) for heads in linkable - {(parent, child) for parent, child, _ in linked}}
        pairs = [
            (parent - first, child - first, label)
            for parent, child, label in sorted(linked | unlinked)
            if parent != child
        ]
        spans = [(node.start - first, node.end - first, node.label) for node in right.nodes]
        yield _Example(Sentence(vectors[first:end], tokens.atoms[first:end]), spans, pairs)


def _train(examples: list[_Example], labels: Labels, seed: int, progress: Progress, doing: str) -> Network:
    lengths, random = np.array([len(example.sentence.vectors) for example in examples]), np.random.default_rng(seed)
    epochs = int(np.clip(_STEPS * _BATCH_TOKENS // lengths.sum(), _FEWEST_EPOCHS, _MOST_EPOCHS))
    batches: list[list[int]] = []
    for _ in range(epochs):
        by_length = np.argsort(lengths + 3 * random.random(len(lengths))).tolist()
        epoch = list(shards(by_length, lengths.__getitem__, _BATCH_TOKENS))
        batches += [epoch[index] for index in random.permutation(len(epoch))]
    with one_thread(), torch.random.fork_rng([]):
        torch.manual_seed(seed)
        network = Network(examples[0].sentence.vectors.shape[1], labels)
        optimiser = torch.optim.AdamW(network.parameters(), weight_decay=0.05, fused=True)
        for step, batch in enumerate(progress(batches, len(batches), doing)):
            optimiser.param_groups[0]["lr"] = _LEARNING_RATE * min((step + 1) / 30, 1 - step / len(batches))
            optimiser.zero_grad()
            _loss(network, [examples[index] for index in batch]).backward()
            torch.nn.utils.clip_grad_norm_(network.parameters(), 1.0)
            optimiser.step()
    return network.eval()


def _loss(network: Network, batch: list[_Example]) -> torch.Tensor:
    sentences = [example.sentence for example in batch]
    states, spans = network(sentences), all_spans(sentences, network.longest)
    # A span with several labels counts once for each, so that they share its probability.
    labelled = [(number, *span) for number, example in enumerate(batch) for span in example.spans]
    right = np.array(labelled, np.int64).reshape(-1, 4).T
    right = right[:, right[2] - right[1] <= network.longest]  # a given span may be longer
    is_null = np.ones((len(batch), states.shape[1], states.shape[1] + 1), bool)
    is_null[tuple(right[:3])] = False
    nulls = np.pad(spans[:, is_null[tuple(spans)]], ((0, 1), (0, 0)))
    answers = torch.tensor(np.hstack([nulls, right]), device=DEVICE)
    loss = cross_entropy(network.score_spans(states, answers[:3]), answers[3], reduction="sum")
    if pairs := [(number, *pair) for number, example in enumerate(batch) for pair in example.pairs]:
        table = torch.tensor(pairs, device=DEVICE).T
        loss = loss + cross_entropy(network.score_pairs(states, table[:3]), table[3], reduction="sum")
    return loss / _BATCH_TOKENS
