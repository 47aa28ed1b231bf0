"""From a document's passages to a vector for each token, whichever library runs the encoder's layers."""

from collections.abc import Sequence
from typing import NamedTuple

import torch
from torch import Tensor, nn

from model.encoder.passages import Cutter, Passage
from model.encoder.precision import DEVICE


class States(NamedTuple):
    """The encoder's output for each token: the mean over its word pieces, and over the windows that hold it."""

    vectors: Tensor  # [tokens, 2 * width]: the means of the lower and of the upper layers
    for_rereading: Tensor  # [tokens, width]: what enters the layers that the rereader has a copy of


class Transformer(nn.Module):
    """An encoder with its tokenizer, which turns passages into a vector for each token."""

    cut: Cutter
    width: int
    _rereading_layers: int

    def forward(self, passages: Sequence[Passage]) -> list[States]:
        """Encode a batch of passages, and return each one's token states."""
        windows: list[Tensor] = []
        alignment, first = [], 0
        for passage in passages:
            for window in passage.windows:
                alignment += [(len(windows), position, first + token) for position, token in window.alignment]
                windows.append(torch.tensor(window.pieces))
            first += len(passage.tokens)
        rows, positions, tokens = torch.tensor(alignment, dtype=torch.long, device=DEVICE).reshape(-1, 3).T
        is_word = torch.zeros(len(windows), max(map(len, windows)), dtype=torch.bool, device=DEVICE)
        is_word[rows, positions] = True
        # Unlike indexing, this sums a shared piece's gradients in a fixed order on any number of threads.
        pieces = (
            self._encode(windows, is_word).flatten(0, 1).index_select(0, rows * is_word.shape[1] + positions).float()
        )
        totals = pieces.new_zeros(first, pieces.shape[1]).index_add(0, tokens, pieces)
        means = totals / tokens.bincount(minlength=first).clamp(min=1)[:, None]
        sizes = [len(passage.tokens) for passage in passages]
        return [States(*passage.split(2 * self.width, -1)) for passage in means.split(sizes)]

    def _encode(self, windows: list[Tensor], is_word: Tensor) -> Tensor:
        """Run the layers, and return their `_summary`: [windows, pieces, 3 * width]."""
        raise NotImplementedError

    def _summary(self, layers: Sequence[Tensor]) -> Tensor:
        """Return both parts of `States` side by side, from the input of the first layer and the output of each."""
        middle = (len(layers) + 1) // 2
        return torch.cat([_mean(layers[:middle]), _mean(layers[middle:]), layers[-1 - self._rereading_layers]], -1)


def _mean(layers: Sequence[Tensor]) -> Tensor:
    return sum(layers[1:], layers[0]) / len(layers)
