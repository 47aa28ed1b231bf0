"""Training one network. The perceptron later trains on each document's scores from a network that never saw it."""

from collections.abc import Callable, Iterable
from itertools import pairwise
from typing import NamedTuple

import numpy as np
import torch
from torch.nn.functional import cross_entropy

from features.labels import Labels
from features.tokens import table as atoms
from features.tokens.table import Atoms
from model.encoder.network import Network, Sentence, all_spans
from model.encoder.vectors import DEVICE
from pipeline.alignment import Alignment
from pipeline.runtime.parallel import shards
from pipeline.runtime.torch_threads import one_thread

_BATCH_TOKENS = 400
_LEARNING_RATE = 3e-3
_STEPS = 2000  # a small corpus gets more epochs, within the bounds below
_FEWEST_EPOCHS, _MOST_EPOCHS = 7, 30


class _Example(NamedTuple):
    sentence: Sentence
    spans: list[tuple[int, int, int]]  # start, end, label
    pairs: dict[tuple[int, int], int]  # for every two gold heads that may be linked, their arc's label plus one, or 0


def _examples(vectors: np.ndarray, text: Atoms, gold: Alignment, labels: Labels, links: set) -> list[_Example]:
    edges = text.sentence_edges.tolist()
    examples = [
        _Example(Sentence(vectors[start:end], text.tokens[start:end]), [], {}) for start, end in pairwise(edges)
    ]
    nodes, arcs = labels.encode(gold, text)
    by_sentence: list[list] = [[] for _ in examples]
    for node in nodes:
        by_sentence[text.tokens[node.head, atoms.SENTENCE]].append(node)
    answers = {(parent.head, child.head): label + 1 for parent, child, label in arcs}
    for example, first, found in zip(examples, edges, by_sentence):
        example.spans.extend((node.start - first, node.end - first, node.label) for node in found)
        for parent in found:
            for child in found:
                if parent.head != child.head and (parent.label, child.label) in links:
                    example.pairs[parent.head - first, child.head - first] = answers.get((parent.head, child.head), 0)
    return examples


def train_network(
    documents: Iterable[tuple[np.ndarray, Atoms, Alignment]],
    labels: Labels,
    seed: int,
    progress: Callable[[list, int], Iterable] = lambda steps, _: steps,
) -> Network:
    links = {(parent, child) for parent, child, _ in labels.links}
    examples = [example for document in documents for example in _examples(*document, labels, links)]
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
        for step, batch in enumerate(progress(batches, len(batches))):
            optimiser.param_groups[0]["lr"] = _LEARNING_RATE * min((step + 1) / 30, 1 - step / len(batches))
            optimiser.zero_grad()
            _loss(network, [examples[index] for index in batch]).backward()
            torch.nn.utils.clip_grad_norm_(network.parameters(), 1.0)
            optimiser.step()
    return network.eval()


def _loss(network: Network, batch: list[_Example]) -> torch.Tensor:
    sentences = [example.sentence for example in batch]
    states, spans = network(sentences), all_spans(sentences, network.longest)
    answers = np.zeros((len(batch), states.shape[1], network.longest + 1), np.int64)
    for number, example in enumerate(batch):
        for start, end, label in example.spans:
            answers[number, start, end - start] = label
    wanted = torch.tensor(answers[spans[0], spans[1], spans[2] - spans[1]], device=DEVICE)
    loss = cross_entropy(network.score_spans(states, torch.tensor(spans, device=DEVICE)), wanted, reduction="sum")
    if pairs := [
        (number, *pair, label) for number, example in enumerate(batch) for pair, label in example.pairs.items()
    ]:
        table = torch.tensor(pairs, device=DEVICE).T
        loss = loss + cross_entropy(network.score_pairs(states, table[:3]), table[3], reduction="sum")
    return loss / _BATCH_TOKENS
