"""The whole network of a model: the encoder, the heads over it, and the rereader."""

from typing import Self

import torch
from torch import nn

from features.labels import Labels
from model.encoder.design import Design
from model.encoder.heads import AttributeHead, Head
from model.encoder.precision import DEVICE, pack_frozen_layers
from model.encoder.quantised import dequantised
from model.encoder.rereading import Rereader
from model.encoder.transformer import Transformer
from pipeline.errors import IgiError
from pipeline.runtime.arrays import Arrays
from pipeline.runtime.torch_threads import one_thread


class Network(nn.Module):
    """The encoder with its heads and rereader. Only the tuned weights are parameters: the rest stay in its folder."""

    def __init__(self, folder: str, design: Design, labels: Labels) -> None:
        super().__init__()
        self.transformer = Transformer(folder, design)
        self.heads = nn.ModuleList(Head(2 * self.transformer.width, labels) for _ in range(design.heads))
        self.rereader: Rereader | None = None
        if design.rereading_layers:
            top = self.transformer.copy_of_the_top()
            self.rereader = Rereader(top, labels, design.neighbours, self.transformer.cut.longest)
        self.transformer.pack()
        self.attribute_head = AttributeHead(design.attributes) if design.attributes else None
        self.design = design
        self.to(DEVICE)

    def pretrained_parameters(self) -> list[nn.Parameter]:
        """Return the parameters that start from pretrained weights, and so get a lower learning rate."""
        return [*self.transformer.parameters(), *(self.rereader.top.parameters() if self.rereader else ())]

    def to_arrays(self) -> Arrays:
        """Return the parameters by name, in half precision."""
        return {name: value.half().cpu().numpy() for name, value in self.state_dict().items()}

    @classmethod
    @one_thread()  # a process in which torch has started its threads hangs after a fork
    def from_arrays(cls, folder: str, design: Design, labels: Labels, arrays: Arrays) -> Self:
        """Build a frozen network from the parameters that `to_arrays` returned."""
        with torch.random.fork_rng([]):
            network = cls(folder, design, labels)
        try:
            network.load_state_dict({name: torch.tensor(value) for name, value in dequantised(arrays).items()})
        except RuntimeError as error:
            raise IgiError(f"the model's network does not fit its description, or the encoder in {folder}") from error
        network.transformer.freeze()
        if network.rereader:
            network.rereader.top.freeze()
        pack_frozen_layers(network.requires_grad_(False), rounds=False)
        return network.eval()
