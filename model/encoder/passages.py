"""A document as the word pieces that an encoder takes."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from itertools import accumulate, pairwise
from typing import NamedTuple

from tokenizers import Encoding, Tokenizer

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

    def __init__(self, tokenizer: Tokenizer, design: Design, positions: int, most_pieces: int) -> None:
        """Set the tokenizer up for an encoder of so many `positions`. Its own files may limit it to `most_pieces`."""
        self.tokenizer, self._design, self._is_running = tokenizer, design, design.tokenizer_input == RUNNING_TEXT
        self.longest = min(most_pieces, positions - 2)  # some encoders reserve two positions
        tokenizer.encode_special_tokens = self._is_running  # a "[SEP]" in the user's text is text
        tokenizer.no_padding()
        tokenizer.enable_truncation(self.longest, stride=self.longest // 4)

    def __call__(self, parse: Parse) -> list[Passage]:
        sentences = [range(*edges) for edges in pairwise(parse.sentence_edges())] if len(parse) else []
        runs = [range(run[0].start, run[-1].stop) for run in shards(sentences, len, self._design.passage_tokens)]
        return [Passage(tokens, list(self._windows(self._words(parse, tokens)))) for tokens in runs]

    def _windows(self, words: list[str]) -> Iterator[Window]:
        first = self.tokenizer.encode(
            "".join(words) if self._is_running else words, is_pretokenized=not self._is_running
        )
        for encoding in (first, *first.overflowing):
            if self._is_running:
                alignment = list(_aligned_by_offsets(encoding, words))
            else:
                alignment = [(at, token) for at, token in enumerate(encoding.word_ids) if token is not None]
            yield Window(encoding.ids, alignment)

    def _words(self, parse: Parse, tokens: range) -> list[str]:
        """Return each token's word, with the space that the tokenizer should see before it."""
        if self._design.tokenizer_input == BARE_WORDS:
            return parse.word[tokens.start : tokens.stop]
        words = [" " * (not at or parse.end[at - 1] < parse.start[at]) + parse.word[at] for at in tokens]
        return [words[0].lstrip(), *words[1:]] if self._is_running else words


def _aligned_by_offsets(encoding: Encoding, words: list[str]) -> Iterator[tuple[int, int]]:
    """Pair each piece with every word that it overlaps. A piece that is only a space goes with the next word."""
    ends = list(accumulate(map(len, words)))
    for position, ((start, end), sequence) in enumerate(zip(encoding.offsets, encoding.sequence_ids)):
        if sequence is not None:
            first = min(bisect_right(ends, start), len(words) - 1)
            yield from ((position, token) for token in range(first, max(first, bisect_left(ends, end)) + 1))
