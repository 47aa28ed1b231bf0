"""A downloaded encoder's frozen linear layer, laid out for the processor once. ONNX Runtime has no such bfloat16."""

from functools import cache

import torch
from torch import nn

_USUAL_ROWS = 128
_FINEST_STEP, _STEPS_TO_DOUBLE = 8, 16


class PackedLinear(nn.Module):
    """An `nn.Linear` run by oneDNN. torch's lays its weights out for each call, and half uses an AMD processor."""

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
        output = torch.ops.mkldnn._linear_pointwise(rows, self._weights, self._bias, "none", [], "")
        return output[:count].view(*values.shape[:-1], output.shape[1])


@cache
def can_pack(dtype: torch.dtype) -> bool:
    """Tell whether `PackedLinear` pays on this processor, and whether this torch's private operators still work."""
    if torch.backends.cpu.get_cpu_capability() != "AVX512":
        return False
    linear = nn.Linear(2, 2, device="meta")  # where it draws none of the caller's random numbers
    weight = torch.tensor([[1, 2], [3, 4]], dtype=dtype)
    linear.load_state_dict({"weight": weight, "bias": weight[0]}, assign=True)
    try:
        return PackedLinear(linear)(weight).tolist() == [[6, 13], [12, 27]]
    except (AttributeError, RuntimeError, TypeError):
        return False
