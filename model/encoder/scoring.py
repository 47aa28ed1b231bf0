"""A trained network's scores for a document's spans, pairs and fillers."""

import math
from collections.abc import Sequence
from itertools import pairwise, permutations

import numpy as np
import torch
from torch import Tensor

from features.decisions import Node
from features.encoder_scores import ENCODER_SCORE, FILLER_SCORE, FLOOR, strength_at, trigger_key
from features.keyed import keyed_table, pack_key, unpack_key
from features.labels import Labels
from features.tokens.paths import head_of
from features.tokens.table import TokenTable
from model.encoder.heads import Sentence
from model.encoder.network import Network
from model.encoder.precision import DEVICE
from pipeline.accelerated.jit import NONE, rows_of
from pipeline.parsing.parse import Parse
from pipeline.runtime.arrays import Arrays
from pipeline.runtime.parallel import shards
from pipeline.runtime.torch_threads import one_thread

_BATCH_PIECES = 250  # small batches of similar passages waste the least on padding
_BATCH_TOKENS = 1000
Span = tuple[int, int]


@one_thread()
@torch.inference_mode()
def encode(network: Network, parse: Parse, tokens: TokenTable, given: Sequence[Span]) -> Arrays:
    """Encode a document. Return its `spans`, `pairs` and `attributes` scores, and the `states` that `reread` takes."""
    transformer = network.transformer
    vectors = torch.zeros(len(parse), 2 * transformer.width, dtype=torch.half, device=DEVICE)
    states = torch.zeros(len(parse), transformer.width * bool(network.rereader), dtype=torch.half)
    by_size = sorted(transformer.cut(parse), key=lambda passage: passage.size)
    for batch in shards(by_size, lambda passage: passage.size, _BATCH_PIECES):
        for passage, encoded in zip(batch, transformer(batch)):
            rows = slice(passage.tokens.start, passage.tokens.stop)
            vectors[rows], states[rows] = encoded.vectors, encoded.for_rereading[:, : states.shape[1]]
    return _first_scores(network, vectors, tokens, given) | {"states": states.numpy()}


def _first_scores(network: Network, vectors: Tensor, tokens: TokenTable, given: Sequence[Span]) -> Arrays:
    """Score the spans, the pairs of heads of likely or given spans, and each token's attributes."""
    attributes = torch.zeros(len(tokens.atoms), len(network.design.attributes))
    is_head = np.zeros(len(tokens.atoms), bool)
    is_head[[head_of(tokens.atoms, *span) for span in given]] = True
    span_rows, pair_rows, heads = [], [], network.heads
    for batch in shards(pairwise(tokens.sentence_edges.tolist()), lambda edges: len(range(*edges)), _BATCH_TOKENS):
        sentences = [Sentence(vectors[first:end], tokens.atoms[first:end]) for first, end in batch]
        hidden, spans = [head(sentences) for head in heads], heads[0].candidates(sentences)
        if network.attribute_head:
            for (first, end), logits in zip(batch, network.attribute_head(hidden[0])):
                attributes[first:end] = logits[: end - first]
        scores = [head.score_spans(states, torch.tensor(spans, device=DEVICE)) for head, states in zip(heads, hidden)]
        for index, label, bucket, strength in _encoder_scores(scores):
            sentence, start, end = spans[:, index].tolist()
            first, _ = batch[sentence]
            span_rows.append((pack_key(first + start, end - start), label, bucket, strength))
            is_head[head_of(tokens.atoms, first + start, first + end)] = True
        pairs = [
            (sentence, *pair)
            for sentence, (first, end) in enumerate(batch)
            for pair in permutations(np.flatnonzero(is_head[first:end]).tolist(), 2)
        ]
        table = torch.tensor(pairs, dtype=torch.long, device=DEVICE).reshape(-1, 3).T
        scores = [head.score_pairs(states, table) for head, states in zip(heads, hidden)]
        for index, label, bucket, strength in _encoder_scores(scores):
            sentence, parent, child = pairs[index]
            first, _ = batch[sentence]
            pair_rows.append((pack_key(first + parent, first + child), label - 1, bucket, strength))
    tables = {"spans": span_rows, "pairs": pair_rows}
    arrays = {name: keyed_table(rows, ENCODER_SCORE).view(np.int64) for name, rows in tables.items()}
    return arrays | {"attributes": attributes.numpy()}


def likely_triggers(spans: np.ndarray, tokens: TokenTable, labels: Labels) -> list[Node]:
    """Return the triggers that a document's ENCODER_SCORE rows make likelier than not."""
    likely = spans[(spans["label"] >= labels.first_trigger) & (spans["strength"] > strength_at(0.5))]
    edges = [(start, start + length) for start, length in map(unpack_key, likely["key"].tolist())]
    return [Node(*span, head_of(tokens.atoms, *span), label) for span, label in zip(edges, likely["label"].tolist())]


@one_thread()
@torch.inference_mode()
def reread(
    network: Network, tokens: TokenTable, given: Sequence[Span], states: np.ndarray, triggers: Sequence[Node]
) -> dict[Node, np.ndarray]:
    """Return FILLER_SCORE rows for each trigger's fillers. Sentences of similar length are encoded together."""
    rereader = network.rereader
    assert rereader
    prompts = {trigger: rereader.prompt(trigger, tokens, given, range(len(states))) for trigger in triggers}
    by_length = sorted(prompts, key=lambda trigger: len(prompts[trigger].tokens))
    fillers: dict[Node, np.ndarray] = {}
    for batch in shards(by_length, lambda trigger: len(prompts[trigger].tokens), _BATCH_PIECES):
        keys = [trigger_key(trigger.start, trigger.end, trigger.label) for trigger in batch]
        read = [prompts[trigger].tokens for trigger in batch]
        entering = [torch.tensor(states[part.start : part.stop], dtype=torch.float, device=DEVICE) for part in read]
        sentences = rereader([prompts[trigger] for trigger in batch], entering)
        spans = rereader.head.candidates(sentences)
        scores = rereader.head.score_spans(rereader.head(sentences), torch.tensor(spans, device=DEVICE))
        rows = [[(key, part.start, part.stop, NONE, 0)] for key, part in zip(keys, read)]
        for index, label, _, strength in _encoder_scores([scores]):
            number, start, end = spans[:, index].tolist()
            rows[number].append(
                (keys[number], read[number].start + start, read[number].start + end, label - 1, strength)
            )
        fillers |= {trigger: rows_of(own, FILLER_SCORE) for trigger, own in zip(batch, rows)}
    return fillers


def _encoder_scores(scores: list[Tensor]) -> list[list[int]]:
    """Return rows of a candidate's index, label, bucket and strength, from the heads' mean probability."""
    logits = torch.stack(scores)
    if logits.shape[2] == 1:  # a scheme with no arcs
        return []
    # Nearly all candidates are plainly null. A label's probability is at most its odds against null.
    (kept,) = ((logits[..., 1:].amax(2) - logits[..., 0]).amax(0) > math.log(FLOOR)).nonzero().T
    probabilities = logits[:, kept].softmax(-1).mean(0)
    probabilities[:, 0] = 0
    rows, labels = (probabilities > FLOOR).nonzero().T
    strength = probabilities[rows, labels].logit(FLOOR) - torch.tensor(FLOOR).logit()
    return torch.column_stack([kept[rows], labels, 1 + strength.long(), (1000 * strength).long()]).tolist()
