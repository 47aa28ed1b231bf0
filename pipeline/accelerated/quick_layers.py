"""Stand-ins for some of torch's layers, which compute the same sooner on a few sentences.

torch's LSTM calls a dozen operations for each time step. In a small layer, they cost more than the arithmetic.
"""

import numpy as np
import torch
from torch import nn
from torch.nn.utils.rnn import PackedSequence

from pipeline.accelerated.jit import entry, inline
from pipeline.accelerated.packed_linear import PackedLinear, can_pack

_MOST_UNITS = 128  # a larger layer's weights do not stay in the processor's cache, and torch's batches win
_AT_ONCE = 8  # rows of the recurrent weights, so that a gate's sum is loaded and stored less often
_FEWEST_PACKED_WEIGHTS = 30_000
State = tuple[torch.Tensor, torch.Tensor]  # output and cell, each [direction, sequence, unit]
_float = np.float32


def quicken(network: nn.Module) -> None:
    """Replace small LSTMs and large linear layers in place. The network must only predict, and pack its sequences."""
    for name, layer in list(network.named_children()):
        if isinstance(layer, nn.LSTM) and SmallLstm.suits(layer):
            setattr(network, name, layer := SmallLstm(layer))
        elif type(layer) is nn.Bilinear:
            setattr(network, name, layer := FlatBilinear(layer))
        elif type(layer) is nn.Linear and layer.weight.numel() >= _FEWEST_PACKED_WEIGHTS and can_pack(torch.float32):
            setattr(network, name, layer := PackedLinear(layer))
        quicken(layer)


class FlatBilinear(nn.Module):
    """A trained `nn.Bilinear` as one product of matrices, where torch takes one for each output."""

    def __init__(self, bilinear: nn.Bilinear) -> None:
        super().__init__()
        self.of_pairs = nn.Linear(bilinear.weight[0].numel(), len(bilinear.weight))
        self.of_pairs.load_state_dict({"weight": bilinear.weight.flatten(1), "bias": bilinear.bias})

    def forward(self, first: torch.Tensor, second: torch.Tensor) -> torch.Tensor:
        return self.of_pairs((first[..., None] * second[..., None, :]).flatten(-2))


class SmallLstm(nn.Module):
    """A trained one-layer `nn.LSTM` over packed sequences, whose time steps run in a kernel."""

    num_layers = 1

    def __init__(self, lstm: nn.LSTM) -> None:
        super().__init__()
        from_input, from_output, input_bias, output_bias = (
            torch.stack(directions).detach() for directions in zip(*lstm.all_weights)
        )
        self.directions, self.units = len(from_input), lstm.hidden_size
        self.from_input = nn.Linear(lstm.input_size, self.directions * 4 * self.units)
        self.from_input.load_state_dict(
            {"weight": from_input.flatten(0, 1), "bias": (input_bias + output_bias).flatten()}
        )
        self._from_output = from_output.transpose(1, 2).contiguous().numpy()

    @staticmethod
    def suits(lstm: nn.LSTM) -> bool:
        """Tell whether this class can stand in for the LSTM, and is quicker."""
        return lstm.num_layers == 1 and lstm.bias and lstm.hidden_size in range(0, _MOST_UNITS + 1, _AT_ONCE)

    def forward(self, packed: PackedSequence, start: State | None = None) -> tuple[PackedSequence, State]:
        shape = (self.directions, int(packed.batch_sizes[0]), self.units)
        last, cell = (part.detach().numpy().copy() for part in start) if start else np.zeros((2, *shape), _float)
        gates = self.from_input(packed.data).detach().numpy().reshape(-1, self.directions, 4 * self.units)
        outputs = np.empty((len(gates), self.directions, self.units), _float)
        _recur(gates, packed.batch_sizes.numpy(), self._from_output, last, cell, outputs)
        states = torch.from_numpy(outputs.reshape(len(gates), -1))
        return PackedSequence(states, packed.batch_sizes), (torch.from_numpy(last), torch.from_numpy(cell))


@entry
def _recur(
    gates: np.ndarray, counts: np.ndarray, weights: np.ndarray, last: np.ndarray, cell: np.ndarray, outputs: np.ndarray
) -> None:
    """Run the LSTM through all time steps: update `last` and `cell`, and fill `outputs`.

    `gates` is [row, direction, gate and unit], and holds the input's part. `counts` has each step's rows.
    """
    for direction in range(len(weights)):
        first = len(gates) if direction else 0
        for step in range(len(counts)):
            count = counts[-1 - step] if direction else counts[step]
            first -= count if direction else 0
            for sequence in range(count):
                row, output = first + sequence, last[direction, sequence]
                _add_recurrence(gates[row, direction], weights[direction], output)
                _advance(gates[row, direction], cell[direction, sequence], output, outputs[row, direction])
            first += 0 if direction else count


@inline
def _add_recurrence(gates: np.ndarray, weights: np.ndarray, output: np.ndarray) -> None:
    for block in range(len(output) // _AT_ONCE):
        rows, values = weights[block * _AT_ONCE :], output[block * _AT_ONCE :]
        v0, v1, v2, v3 = values[0], values[1], values[2], values[3]
        v4, v5, v6, v7 = values[4], values[5], values[6], values[7]
        for at in range(len(gates)):
            low = (v0 * rows[0, at] + v1 * rows[1, at]) + (v2 * rows[2, at] + v3 * rows[3, at])
            high = (v4 * rows[4, at] + v5 * rows[5, at]) + (v6 * rows[6, at] + v7 * rows[7, at])
            gates[at] += low + high


@inline
def _advance(gates: np.ndarray, cell: np.ndarray, output: np.ndarray, copy: np.ndarray) -> None:
    units = len(cell)
    input_gate, forget_gate = gates[:units], gates[units:]
    candidate, output_gate = gates[2 * units :], gates[3 * units :]
    for at in range(units):
        cell[at] = _sigmoid(forget_gate[at]) * cell[at] + _sigmoid(input_gate[at]) * _tanh(candidate[at])
    for at in range(units):
        output[at] = copy[at] = _sigmoid(output_gate[at]) * _tanh(cell[at])


@inline
def _sigmoid(value: np.float32) -> np.float32:
    return _float(0.5) + _float(0.5) * _tanh(_float(0.5) * value)


@inline
def _tanh(value: np.float32) -> np.float32:
    """Approximate tanh, in a way that vectorises: Lambert's continued fraction at a quarter, doubled twice."""
    quarter = _float(0.25) * min(max(value, _float(-9)), _float(9))
    square = quarter * quarter
    top = quarter * (_float(1) + square * (_float(5 / 39) + square * (_float(2 / 715) + square * _float(1 / 135135))))
    bottom = _float(1) + square * (_float(6 / 13) + square * (_float(10 / 429) + square * _float(4 / 19305)))
    top, bottom = _float(2) * top * bottom, top * top + bottom * bottom
    return _float(2) * top * bottom / (top * top + bottom * bottom)
