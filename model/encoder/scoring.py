"""The networks' opinions about a document, for the decoder."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise, permutations
from typing import Any

import numpy as np
import torch

from features.encoder_scores import OPINION, EncoderScores
from features.keyed import keyed_table, pack_key
from features.labels import Labels
from features.tokens.paths import head_of
from model.encoder import describe_encoder, encoder_folder, fold_of
from model.encoder.network import Network, Sentence, all_spans
from model.encoder.vectors import DEVICE, word_vectors
from model.prepared import Input, Prepared
from model.storage.arrays import Arrays
from pipeline.errors import IgiError
from pipeline.runtime.parallel import shards
from pipeline.runtime.torch_threads import one_thread

_FLOOR = 0.004  # an opinion less likely than this is not stored, and counts as this
_BATCH_TOKENS = 1000


def score_documents(
    weights: Sequence[Arrays],
    labels: Labels,
    vectors: Iterable[np.ndarray],
    documents: Sequence[Input],
    training_numbers: Sequence[int] | None = None,
) -> Iterator[EncoderScores]:
    """A training document is scored by the one network that never saw it, and any other by all of them."""
    networks = [Network.from_arrays(arrays, labels) for arrays in weights]
    judges = (
        [[networks[fold_of(number)]] for number in training_numbers]
        if training_numbers
        else [networks] * len(documents)
    )
    return map(_score_document, judges, vectors, documents)


def _score_document(networks: list[Network], vectors: np.ndarray, document: Input) -> EncoderScores:
    """Pairs are scored only between the heads of spans that have an opinion, or that are given."""
    tokens = document.tokens
    is_given_head = np.zeros(len(tokens.atoms), bool)
    is_given_head[[head_of(tokens.atoms, *node.span) for node in document.given_nodes]] = True
    span_rows, pair_rows = [], []
    with one_thread(), torch.inference_mode():
        for batch in shards(pairwise(tokens.sentence_edges.tolist()), lambda edges: len(range(*edges)), _BATCH_TOKENS):
            firsts = [first for first, _ in batch]
            sentences = [Sentence(vectors[first:end], tokens.atoms[first:end]) for first, end in batch]
            states, spans = [network(sentences) for network in networks], all_spans(sentences, networks[0].longest)
            heads = [set(np.flatnonzero(is_given_head[first:end]).tolist()) for first, end in batch]
            scores = [
                net.score_spans(state, torch.tensor(spans, device=DEVICE)) for net, state in zip(networks, states)
            ]
            for index, label, level, strength in _opinions(scores):
                sentence, start, end = spans[:, index].tolist()
                first = firsts[sentence]
                span_rows.append((pack_key(first + start, end - start), label, level, strength))
                heads[sentence].add(head_of(tokens.atoms, first + start, first + end) - first)
            pairs = [
                (sentence, *pair) for sentence, found in enumerate(heads) for pair in permutations(sorted(found), 2)
            ]
            if not pairs:
                continue
            table = torch.tensor(pairs, device=DEVICE).T
            scores = [net.score_pairs(state, table) for net, state in zip(networks, states)]
            for index, label, level, strength in _opinions(scores):
                sentence, parent, child = pairs[index]
                key = pack_key(firsts[sentence] + parent, firsts[sentence] + child)
                pair_rows.append((key, label - 1, level, strength))  # a network's arc label 0 is no arc
    return EncoderScores(keyed_table(span_rows, OPINION), keyed_table(pair_rows, OPINION))


def _opinions(scores: list[torch.Tensor]) -> list[list[int]]:
    """Rows of a candidate's index and an OPINION's label, level and strength, from the networks' mean probability."""
    probabilities = torch.stack([found.softmax(-1) for found in scores]).mean(0)
    probabilities[:, 0] = 0
    places = (probabilities > _FLOOR).nonzero()
    strength = probabilities[places[:, 0], places[:, 1]].logit(_FLOOR) - torch.tensor(_FLOOR).logit()
    return torch.column_stack([places, 1 + strength.long(), (1000 * strength).long()]).tolist()


class EncoderScorer:
    """A saved model's encoder and networks. Call it on a document to get their scores."""

    def __init__(self, recorded: dict[str, Any], networks: list[Arrays], labels: Labels) -> None:
        source = encoder_folder(recorded["name"], recorded["revision"])
        if describe_encoder(recorded["name"], recorded["revision"])["digest"] != recorded["digest"]:
            raise IgiError(f"{source}: not the encoder that the model was trained with, since its files differ")
        self._vectors = word_vectors(str(source), recorded["digest"], recorded["word_prefix"])
        self._networks = [Network.from_arrays(arrays, labels) for arrays in networks]

    def __call__(self, prepared: Prepared) -> EncoderScores:
        return _score_document(self._networks, self._vectors(prepared.parse), prepared.input())
