"""Starting a network over the bundled encoder from the general model's, which already knows what fills a role."""

import torch

from model.encoder import encoder_folder
from model.encoder.network import Network
from model.encoder.quantised import dequantised
from model.encoder.rereading import SHARED_MARKS
from model.recipes import BUNDLED
from pipeline.runtime.arrays import read_arrays

_OF_A_SCHEME = ("span_labels.", "attribute_head.")


@torch.no_grad()
def start_from_general(network: Network) -> None:
    """Copy those of the general model's weights that hold in any scheme. The rereader's layers then stay frozen."""
    general = dequantised(read_arrays(encoder_folder(BUNDLED).with_name("model") / "network.npz"))
    for name, own in network.state_dict().items():
        if name not in general or any(part in name for part in _OF_A_SCHEME):
            continue
        known = torch.tensor(general[name]).to(own)
        if name.endswith("marks.weight"):
            # Each event type starts from the mean of the general model's, with a pair of marks for each type.
            own[:SHARED_MARKS] = known[:SHARED_MARKS]
            of_any_type = known[SHARED_MARKS:].unflatten(0, (-1, 2)).mean(0)
            own[SHARED_MARKS:] += of_any_type.repeat((len(own) - SHARED_MARKS) // 2, 1)
        elif name.endswith("length.weight"):
            own[:] = known[torch.arange(len(own)).clamp(max=len(known) - 1)]
        elif "pair_labels" not in name or "pair_labels.0." in name:
            own[:] = known
    if network.rereader:
        network.rereader.top.requires_grad_(False)
