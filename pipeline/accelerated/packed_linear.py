"""A linear layer whose weights are final, and so can be laid out for the processor once."""

import torch
from torch import nn

CAN_PACK = torch.backends.mkldnn.is_available() and torch.backends.cpu.get_cpu_capability() == "AVX512"
_USUAL_ROWS = 128
_FINEST_STEP, _STEPS_TO_DOUBLE = 8, 16


class PackedLinear(nn.Module):
    """Through oneDNN. torch's default lays the weights out for each call, and leaves half of an AMD processor idle."""

    def __init__(self, linear: nn.Linear) -> None:
        super().__init__()
        self._type = linear.weight.dtype
        self._weights = torch.ops.mkldnn._reorder_linear_weight(linear.weight.detach(), _USUAL_ROWS)
        self._bias = None if linear.bias is None else linear.bias.detach()

    def forward(self, values: torch.Tensor) -> torch.Tensor:
        rows = values.reshape(-1, values.shape[-1]).to(self._type)
        count = len(rows)
        # oneDNN compiles and keeps a kernel for each number of rows.
        step = max(_FINEST_STEP, (1 << count.bit_length()) // (2 * _STEPS_TO_DOUBLE))
        if count % step:
            rows = nn.functional.pad(rows, (0, 0, 0, -count % step))
        found = torch.ops.mkldnn._linear_pointwise(rows, self._weights, self._bias, "none", [], "")
        return found[:count].view(*values.shape[:-1], found.shape[1])
