"""A document with everything that is computed before decoding."""

from collections.abc import Sequence
from typing import NamedTuple

from features.tokens.table import TokenTable
from model.encoder_output import NO_ENCODER_OUTPUT, EncoderOutput
from pipeline.alignment.gold import GoldNode
from pipeline.alignment.nodes import given_node
from pipeline.documents import Annotation, Document
from pipeline.given import given_rows
from pipeline.parsing.parse import Parse


class Input(NamedTuple):
    """All that the search reads of a document. It holds no gold but the given spans."""

    tokens: TokenTable
    encoded: EncoderOutput = NO_ENCODER_OUTPUT
    training_document: int = 0  # its number in the training set, or 0 for any other text
    given: tuple[str, ...] = ()  # the kinds of span that the user gives, as the `given` setting names them
    given_nodes: Sequence[GoldNode] = ()  # those spans, each once and in text order


class Prepared(NamedTuple):
    """A document, its parse, and what features read of it."""

    document: Document
    parse: Parse
    tokens: TokenTable
    encoded: EncoderOutput = NO_ENCODER_OUTPUT
    given: tuple[str, ...] = ()  # which of the document's annotations the model may see

    def given_spans(self) -> list[tuple[Annotation, GoldNode | None]]:
        """Return each given annotation with its node in tokens, or with None if the text has no tokens."""
        rows = given_rows(self.document, self.given)
        return [(row, given_node(row, self.parse) if len(self.parse) else None) for row in rows]

    def input(self, training_document: int = 0) -> Input:
        """Return the document as the search reads it. `training_document` is its number in the training set, or 0."""
        nodes = sorted({node for _, node in self.given_spans() if node})
        return Input(self.tokens, self.encoded, training_document, self.given, nodes)
