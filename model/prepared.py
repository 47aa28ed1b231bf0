"""A document with everything that is computed before decoding."""

from typing import NamedTuple

from features.keyed import NO_CLUES, Clues
from features.tokens.table import Atoms
from model.search.decoder import Input
from pipeline.documents import Document
from pipeline.parsing.parse import Parse


class Prepared(NamedTuple):
    document: Document
    parse: Parse
    text: Atoms
    hints: Clues = NO_CLUES

    def input(self, owner: int = 0) -> Input:
        return Input(self.text, self.hints, owner)
