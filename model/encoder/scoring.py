"""The networks' opinions about a document, as clues for the decoder."""

from itertools import pairwise
from typing import Any

import numpy as np
import torch

from features import keyed as clues
from features.keyed import Clues, clue_table, key_of
from features.labels import Labels, head_of
from features.tokens.table import Atoms
from model.encoder import describe_encoder, encoder_folder
from model.encoder.network import Network, Sentence, all_spans
from model.encoder.vectors import DEVICE, word_vectors
from model.storage.arrays import Arrays
from pipeline.errors import IgiError
from pipeline.parsing.parse import Parse
from pipeline.runtime.parallel import shards
from pipeline.runtime.torch_threads import one_thread

_FLOOR = 0.004  # an opinion less likely than this is not stored, and counts as this
_BATCH_TOKENS = 1000


def hints_for(networks: list[Network], vectors: np.ndarray, text: Atoms) -> Clues:
    """Several networks' probabilities are averaged."""
    rows: list[tuple[int, ...]] = []
    edges = pairwise(text.sentence_edges.tolist())
    with one_thread(), torch.inference_mode():
        for batch in shards(edges, lambda edge: edge[1] - edge[0], _BATCH_TOKENS):
            sentences = [Sentence(vectors[start:end], text.tokens[start:end]) for start, end in batch]
            states, spans = [network(sentences) for network in networks], all_spans(sentences, networks[0].longest)
            heads: list[set[int]] = [set() for _ in batch]
            scores = [
                net.score_spans(state, torch.tensor(spans, device=DEVICE)) for net, state in zip(networks, states)
            ]
            for index, label, *opinion in _opinions(scores):
                sentence, start, end = spans[:, index].tolist()
                first = batch[sentence][0]
                rows.append((key_of(clues.SPAN_HINT, first + start, end - start), 0, label, *opinion, 0, 0, 0, 0))
                heads[sentence].add(head_of(text, first + start, first + end) - first)
            pairs = [
                (at, one, other)
                for at, found in enumerate(heads)
                for one in sorted(found)
                for other in sorted(found - {one})
            ]
            if not pairs:
                continue
            table = torch.tensor(pairs, device=DEVICE).T
            for index, label, *opinion in _opinions(
                [net.score_pairs(state, table) for net, state in zip(networks, states)]
            ):
                sentence, parent, child = pairs[index]
                first = batch[sentence][0]
                rows.append(
                    (key_of(clues.PAIR_HINT, first + parent, first + child), 0, label - 1, *opinion, 0, 0, 0, 0)
                )
    return clue_table(rows)


def _opinions(scores: list[torch.Tensor]) -> list[list[int]]:
    """Rows of (candidate, label, level, strength). Strength is the log-odds over the floor's, in thousandths."""
    probabilities = torch.stack([found.softmax(-1) for found in scores]).mean(0)
    probabilities[:, 0] = 0
    places = (probabilities > _FLOOR).nonzero()
    strength = probabilities[places[:, 0], places[:, 1]].logit(_FLOOR) - torch.tensor(_FLOOR).logit()
    return torch.column_stack([places, 1 + strength.long(), (1000 * strength).long()]).tolist()


class Hinter:
    """A saved model's encoder and networks."""

    def __init__(self, recorded: dict[str, Any], networks: list[Arrays], labels: Labels) -> None:
        source = encoder_folder(recorded["name"], recorded["revision"])
        if describe_encoder(recorded["name"], recorded["revision"])["digest"] != recorded["digest"]:
            raise IgiError(f"{source}: not the encoder that the model was trained with, since its files differ")
        self._vectors = word_vectors(str(source), recorded["digest"], recorded["word_prefix"])
        self._networks = [Network.from_arrays(arrays, labels) for arrays in networks]

    def __call__(self, parse: Parse, text: Atoms) -> Clues:
        return hints_for(self._networks, self._vectors(parse), text)
