"""The shape of a model's network. It is stored with the model, so that each opens as it was trained."""

from typing import NamedTuple


class Design(NamedTuple):
    """Format 1's models are the case with no tuned layers and four heads."""

    layers: int  # how many of the encoder's are used, from the bottom; 0 for all
    tuned_layers: int  # the top ones of those
    rereading_layers: int  # a copy of so many top layers reads the sentence again for each trigger
    neighbours: int  # the sentences on each side that it reads too
    heads: int  # whose probabilities are averaged
    passage_tokens: int  # sentences are read together until they have so many tokens
    keeps_spacing: bool  # whether a word is cut into pieces as it stands in the text, or always as after a space
    may_round: bool  # whether it was trained for bfloat16
