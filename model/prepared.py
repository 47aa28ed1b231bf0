"""A document with everything that is computed before decoding."""

from typing import NamedTuple

from features.encoder_scores import NO_ENCODER_SCORES, EncoderScores
from features.tokens.table import TokenTable
from pipeline.documents import Document
from pipeline.parsing.parse import Parse


class Input(NamedTuple):
    """All that the search reads of a document. It holds no gold."""

    tokens: TokenTable
    encoder_scores: EncoderScores = NO_ENCODER_SCORES
    training_document: int = 0  # its number in the training set, or 0 for any other text


class Prepared(NamedTuple):
    """A document, its parse, and what features read of it."""

    document: Document
    parse: Parse
    tokens: TokenTable
    encoder_scores: EncoderScores = NO_ENCODER_SCORES

    def input(self, training_document: int = 0) -> Input:
        """The search's view of it."""
        return Input(self.tokens, self.encoder_scores, training_document)
