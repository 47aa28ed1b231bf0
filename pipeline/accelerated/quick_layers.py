"""Stand-ins for torch's trained layers, which ONNX Runtime computes sooner on a few sentences.

torch lays a layer's weights out again for each call, and runs a dozen operations for each step of a packed LSTM.
"""

from collections.abc import Iterator

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn.utils.rnn import PackedSequence

from pipeline.accelerated.graphs import Graph

_FEWEST_WEIGHTS = 5_000  # for a smaller layer, the call costs more than it saves
_GATES = [0, 3, 1, 2]  # torch's input, forget, cell and output gates, in ONNX's order
_LEAST_FILLED = 0.6  # of a batch's longest sequence. Shorter ones get a batch of their own, since padding costs time.
State = tuple[Tensor, Tensor]  # output and cell, each [direction, sequence, unit]


def quicken(network: nn.Module) -> None:
    """Replace one-layer LSTMs and large linear layers in place. The network must only predict, on the CPU."""
    for name, layer in list(network.named_children()):
        if isinstance(layer, nn.LSTM) and layer.num_layers == 1 and layer.bias:
            setattr(network, name, QuickLstm(layer))
        elif type(layer) is nn.Bilinear:
            setattr(network, name, QuickBilinear(layer.weight.permute(1, 2, 0), layer.bias))
        elif type(layer) is nn.Linear and layer.weight.numel() >= _FEWEST_WEIGHTS:
            setattr(network, name, QuickLinear(layer))
        else:
            quicken(layer)


def _array(tensor: Tensor) -> np.ndarray:
    return tensor.detach().numpy()


class QuickLinear(nn.Module):
    """A trained `nn.Linear`."""

    def __init__(self, linear: nn.Linear) -> None:
        super().__init__()
        graph, bias = Graph(), [] if linear.bias is None else [_array(linear.bias)]
        self._run = graph.compiled(graph.add("Gemm", graph.input(), _array(linear.weight), *bias, transB=1))

    def forward(self, values: Tensor) -> Tensor:
        (output,) = self._run(_array(values).reshape(-1, values.shape[-1]))
        return torch.from_numpy(output.reshape(*values.shape[:-1], output.shape[1]))


class QuickBilinear(nn.Module):
    """A trained `nn.Bilinear` of two [rows, features], as two products of matrices. torch takes one for each output."""

    def __init__(self, weight: Tensor, bias: Tensor) -> None:
        """`weight` is [the first input's features, the second's, outputs]."""
        super().__init__()
        graph = Graph()
        first, second = graph.input(), graph.input()
        spread = graph.add("MatMul", first, _array(weight.flatten(1)))
        spread = graph.add("Reshape", spread, np.array([-1, *weight.shape[1:]]))
        products = graph.add("MatMul", graph.add("Unsqueeze", second, np.array([1])), spread)
        self._run = graph.compiled(graph.add("Add", products, _array(bias)))

    def forward(self, first: Tensor, second: Tensor) -> Tensor:
        return torch.from_numpy(self._run(_array(first), _array(second))[0][:, 0])


class QuickLstm(nn.Module):
    """A trained one-layer `nn.LSTM`. Its input is packed, the longest first, or else [sequence, step, input]."""

    num_layers = 1

    def __init__(self, lstm: nn.LSTM) -> None:
        super().__init__()
        from_input, from_output, *biases = (
            _array(torch.stack(directions).unflatten(1, (4, -1))[:, _GATES].flatten(1, 2))
            for directions in zip(*lstm.all_weights)
        )
        self._directions, self._units, graph = len(from_input), lstm.hidden_size, Graph()
        steps, lengths, output, cell = graph.input(), graph.input(np.int32), graph.input(), graph.input()
        states, output, cell = graph.add(
            "LSTM", steps, from_input, from_output, np.hstack(biases), lengths, output, cell,
            outputs=3, hidden_size=self._units, direction="bidirectional" if lstm.bidirectional else "forward",
        )  # fmt: skip
        self._run = graph.compiled(states, output, cell)

    def forward(
        self, steps: PackedSequence | Tensor, start: State | None = None
    ) -> tuple[PackedSequence | Tensor, State]:
        if isinstance(steps, PackedSequence):
            return self._of_packed(steps, start)
        lengths = np.full(len(steps), steps.shape[1], np.int32)
        states, *end = map(
            torch.from_numpy, self._run(_array(steps).swapaxes(0, 1), lengths, *self._state(start, lengths))
        )
        return states.permute(2, 0, 1, 3).flatten(2), (end[0], end[1])

    def _of_packed(self, packed: PackedSequence, start: State | None) -> tuple[PackedSequence, State]:
        counts, rows = packed.batch_sizes.numpy(), _array(packed.data)
        first_rows = counts.cumsum() - counts  # of each step
        lengths = (counts[:, None] > np.arange(counts[0])).sum(0, np.int32)
        state = self._state(start, lengths)
        # The padding repeats some row, and its states go into a spare one.
        states = np.empty((len(rows) + 1, self._directions, self._units), np.float32)
        for batch in _of_like_length(lengths):
            longest, sequences = lengths[batch.start], np.arange(batch.start, batch.stop)
            places = np.where(sequences < counts[:longest, None], first_rows[:longest, None] + sequences, -1)
            of_batch, *end = self._run(rows[places], lengths[batch], *state[:, :, batch])
            states[places], state[:, :, batch] = of_batch.swapaxes(1, 2), end
        output, cell = torch.from_numpy(state)
        return PackedSequence(torch.from_numpy(states[:-1]).flatten(1), packed.batch_sizes), (output, cell)

    def _state(self, start: State | None, lengths: np.ndarray) -> np.ndarray:
        """Return a new array of the first output and cell: [2, direction, sequence, unit]."""
        if start is None:
            return np.zeros((2, self._directions, len(lengths), self._units), np.float32)
        return np.stack(list(map(_array, start)))


def _of_like_length(lengths: np.ndarray) -> Iterator[slice]:
    """Divide sequences, the longest first, into batches that need little padding."""
    first = 0
    while first < len(lengths):
        end = int(np.count_nonzero(lengths >= _LEAST_FILLED * lengths[first]))
        yield slice(first, end)
        first = end
