"""Where the encoder computes, and with how many bits."""

from contextlib import AbstractContextManager

import torch
from llvmlite.binding import get_host_cpu_features
from torch import nn

from pipeline.accelerated.packed_linear import PackedLinear, can_pack

DEVICE = "cuda" if torch.cuda.is_available() else "cpu"


def has_bfloat16() -> bool:
    """Tell whether the hardware multiplies in bfloat16. Emulated, it is slower than float32."""
    if DEVICE == "cuda":
        return torch.cuda.is_bf16_supported(including_emulation=False)
    features = get_host_cpu_features()
    return any(features.get(name) for name in ("avx512bf16", "amx-bf16"))


def rounding(is_on: bool) -> AbstractContextManager:
    """Return a context in which matrices are multiplied in bfloat16, if `is_on`."""
    return torch.autocast(DEVICE, torch.bfloat16, enabled=is_on)


def pack_frozen_layers(layers: nn.Module, rounds: bool) -> None:
    """Round and lay out the matrices that do not learn, so that this is not done again for each batch.

    Each keeps its `weight`, at which some architectures look.
    """
    for part in layers.modules():
        if type(part) is nn.Linear and not part.weight.requires_grad and "forward" not in vars(part):
            if rounds:
                part.bfloat16()
            if DEVICE == "cpu" and can_pack(part.weight.dtype):
                part.forward = PackedLinear(part).forward  # type: ignore[method-assign,assignment]
