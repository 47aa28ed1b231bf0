"""The shape of a model's network. It is stored with the model, so that each opens as it was trained."""

from collections.abc import Sequence
from typing import NamedTuple

# What the tokenizer is given. New models give it the running text, as in pretraining.
RUNNING_TEXT = "running text"
SPACED_WORDS = "spaced words"  # format 2: each token alone, with the space before it, which SentencePiece drops
BARE_WORDS = "bare words"  # format 1: each token alone, for the tokenizer to add a space to
REREADING_LAYERS = 2


class Design(NamedTuple):
    """The sizes and options of a network. Format 1's models have no tuned layers and four heads."""

    layers: int  # how many of the encoder's are used, from the bottom; 0 for all
    tuned_layers: int  # the top ones of those
    rereading_layers: int  # a copy of so many top layers encodes the sentence again for each trigger
    neighbours: int  # the sentences on each side that it encodes too
    heads: int  # whose probabilities are averaged
    passage_tokens: int  # sentences are encoded together until they have so many tokens
    tokenizer_input: str  # one of the three above
    may_round: bool  # whether it was trained for bfloat16
    attributes: Sequence[Sequence[str]] = ()  # each attribute of a trigger that it scores, with one of its values


def layers_to_use(available: int, most_tuned: int, rereads: bool) -> tuple[int, int, int]:
    """Return a new design's `layers`, `tuned_layers` and `rereading_layers`.

    The top sixth of an encoder is left out: it serves only to guess masked words.
    """
    layers = available - available // 6
    tuned = min(most_tuned, layers)
    return layers, tuned, min(tuned, REREADING_LAYERS) if rereads else 0
