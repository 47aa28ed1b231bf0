"""Where the encoder computes, and with how many bits."""

from contextlib import AbstractContextManager

import torch
from llvmlite.binding import get_host_cpu_features
from torch import nn

DEVICE = "cuda" if torch.cuda.is_available() else "cpu"


def has_bfloat16() -> bool:
    """Whether the hardware multiplies it. Emulated, it is slower than float32."""
    if DEVICE == "cuda":
        return torch.cuda.is_bf16_supported(including_emulation=False)
    features = get_host_cpu_features()
    return any(features.get(name) for name in ("avx512bf16", "amx-bf16"))


def rounding(is_on: bool) -> AbstractContextManager:
    """Within it, matrices are multiplied in bfloat16."""
    return torch.autocast(DEVICE, torch.bfloat16, enabled=is_on)


def round_fixed_weights(module: nn.Module) -> None:
    """Store in bfloat16 the matrices that do not learn, so that they are not converted again for each batch."""
    for part in module.modules():
        if isinstance(part, nn.Linear) and not part.weight.requires_grad:
            part.bfloat16()
