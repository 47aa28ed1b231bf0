"""A document as the word pieces that an encoder reads."""

from itertools import pairwise
from typing import NamedTuple

from transformers import AutoTokenizer

from model.encoder.design import Design
from pipeline.parsing.parse import Parse
from pipeline.runtime.jit import NONE
from pipeline.runtime.parallel import shards


class Window(NamedTuple):
    """One input of the encoder."""

    pieces: list[int]
    owners: list[int]  # each piece's token, counted from the passage's start; NONE for the encoder's own markers


class Passage(NamedTuple):
    """Sentences that are read together."""

    tokens: range
    windows: list[Window]  # one, or several that overlap where the encoder cannot take it all

    @property
    def size(self) -> int:
        """In word pieces."""
        return sum(len(window.pieces) for window in self.windows)


class Cutter:
    """Call it on a parse to get its passages."""

    def __init__(self, folder: str, design: Design, positions: int) -> None:
        self._design = design
        self.tokenizer = AutoTokenizer.from_pretrained(
            folder, add_prefix_space=not design.keeps_spacing, local_files_only=True
        )
        self.longest = min(self.tokenizer.model_max_length, positions - 2)  # some encoders reserve two positions

    def __call__(self, parse: Parse) -> list[Passage]:
        if not len(parse):
            return []
        sentences = [range(*edges) for edges in pairwise(parse.sentence_edges())]
        runs = shards(sentences, len, self._design.passage_tokens)
        passages = [Passage(range(run[0].start, run[-1].stop), []) for run in runs]
        encoded = self.tokenizer(
            [[self._spelled(parse, token) for token in passage.tokens] for passage in passages],
            is_split_into_words=True, truncation=True, max_length=self.longest, stride=self.longest // 4,
            return_overflowing_tokens=True,
        )  # fmt: skip
        for number, (passage, pieces) in enumerate(zip(encoded["overflow_to_sample_mapping"], encoded["input_ids"])):
            owners = [NONE if owner is None else owner for owner in encoded.word_ids(number)]
            passages[passage].windows.append(Window(pieces, owners))
        return passages

    def _spelled(self, parse: Parse, token: int) -> str:
        """The space is part of the word, since some tokenizers ignore `add_prefix_space`."""
        has_space = self._design.keeps_spacing and (not token or parse.end[token - 1] < parse.start[token])
        return " " * has_space + parse.word[token]
