"""A document as the word pieces that an encoder takes."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from itertools import accumulate, pairwise
from typing import NamedTuple

from transformers import AutoTokenizer, BatchEncoding

from model.encoder.design import BARE_WORDS, RUNNING_TEXT, Design
from pipeline.parsing.parse import Parse
from pipeline.runtime.parallel import shards


class Window(NamedTuple):
    """One input of the encoder."""

    pieces: list[int]
    # Pairs of a position in `pieces` and a token, counted from the passage's start. A piece may cover several tokens,
    # as "cannot" does. The encoder's own markers cover none.
    alignment: list[tuple[int, int]]


class Passage(NamedTuple):
    """Sentences that are encoded together."""

    tokens: range
    windows: list[Window]  # one, or several that overlap where the encoder cannot take it all

    @property
    def size(self) -> int:
        """The number of word pieces in all its windows."""
        return sum(len(window.pieces) for window in self.windows)


class Cutter:
    """Cuts a parse into passages of word pieces, when it is called on one."""

    def __init__(self, folder: str, design: Design, positions: int) -> None:
        self._design, self._is_running = design, design.tokenizer_input == RUNNING_TEXT
        if self._is_running:
            options = {"split_special_tokens": True}  # a "[SEP]" in the user's text is text
        else:
            options = {"add_prefix_space": design.tokenizer_input == BARE_WORDS}
        self.tokenizer = AutoTokenizer.from_pretrained(folder, local_files_only=True, **options)
        self.longest = min(self.tokenizer.model_max_length, positions - 2)  # some encoders reserve two positions

    def __call__(self, parse: Parse) -> list[Passage]:
        if not len(parse):
            return []
        sentences = [range(*edges) for edges in pairwise(parse.sentence_edges())]
        runs = shards(sentences, len, self._design.passage_tokens)
        passages = [Passage(range(run[0].start, run[-1].stop), []) for run in runs]
        words = [self._words(parse, passage.tokens) for passage in passages]
        encoded = self.tokenizer(
            list(map("".join, words)) if self._is_running else words, is_split_into_words=not self._is_running,
            truncation=True, max_length=self.longest, stride=self.longest // 4, return_overflowing_tokens=True,
        )  # fmt: skip
        for window, (passage, pieces) in enumerate(zip(encoded["overflow_to_sample_mapping"], encoded["input_ids"])):
            if self._is_running:
                alignment = list(_aligned_by_offsets(encoded, window, words[passage]))
            else:
                alignment = [(at, token) for at, token in enumerate(encoded.word_ids(window)) if token is not None]
            passages[passage].windows.append(Window(pieces, alignment))
        return passages

    def _words(self, parse: Parse, tokens: range) -> list[str]:
        """Return each token's word, with the space that the tokenizer should see before it."""
        if self._design.tokenizer_input == BARE_WORDS:
            return parse.word[tokens.start : tokens.stop]
        words = [" " * (not at or parse.end[at - 1] < parse.start[at]) + parse.word[at] for at in tokens]
        return [words[0].lstrip(), *words[1:]] if self._is_running else words


def _aligned_by_offsets(encoded: BatchEncoding, window: int, words: list[str]) -> Iterator[tuple[int, int]]:
    """Pair each piece with every word that it overlaps. A piece that is only a space goes with the next word."""
    ends, encoding = list(accumulate(map(len, words))), encoded.encodings[window]
    for position, ((start, end), sequence) in enumerate(zip(encoding.offsets, encoding.sequence_ids)):
        if sequence is not None:
            first = min(bisect_right(ends, start), len(words) - 1)
            yield from ((position, token) for token in range(first, max(first, bisect_left(ends, end)) + 1))
