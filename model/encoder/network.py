"""The whole network of a model: the encoder, the heads over it, and the rereader."""

from typing import Self

import torch
from torch import nn

from features.labels import Labels
from model.encoder.design import Design
from model.encoder.heads import AttributeHead, Head, SpanHead
from model.encoder.int8 import Int8TopLayers, Int8Transformer, runs_in_int8
from model.encoder.precision import DEVICE
from model.encoder.quantised import dequantised
from model.encoder.rereading import Rereader
from model.encoder.transformer import Transformer
from pipeline.accelerated.quick_layers import quicken
from pipeline.errors import IgiError
from pipeline.runtime.arrays import Arrays, below
from pipeline.runtime.torch_threads import one_thread

TUNED, _TOP = "transformer.tuned", "rereader.top"  # among the names of the weights


class Network(nn.Module):
    """The encoder with its heads and rereader. Only the tuned weights are parameters: the rest stay in its folder."""

    def __init__(self, design: Design, labels: Labels, transformer: Transformer, top: nn.Module | None) -> None:
        """`top` is the rereader's copy of the encoder's top layers, if the design has a rereader."""
        super().__init__()
        self.design, self.transformer = design, transformer
        self.heads = nn.ModuleList(Head(2 * transformer.width, labels) for _ in range(design.heads))
        self.rereader = Rereader(top, labels, design.neighbours, transformer.cut.longest) if top else None
        self.attribute_head = AttributeHead(design.attributes) if design.attributes else None
        self.to(DEVICE)

    @classmethod
    def untuned(cls, folder: str, design: Design, labels: Labels) -> Self:
        """Build a network that can learn: the pretrained encoder, with heads of random weights."""
        from model.encoder.pretrained import PretrainedTransformer  # importing transformers takes seconds

        if runs_in_int8(folder) and not design.tuned_layers:
            top = PretrainedTransformer(folder, design).copy_of_the_top() if design.rereading_layers else None
            return cls(design, labels, Int8Transformer(design, {}), top)
        transformer = PretrainedTransformer(folder, design)
        top = transformer.copy_of_the_top() if design.rereading_layers else None
        transformer.pack()
        return cls(design, labels, transformer, top)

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
            if runs_in_int8(folder):
                top = Int8TopLayers(design, below(arrays, _TOP)) if design.rereading_layers else None
                network = cls(design, labels, Int8Transformer(design, below(arrays, TUNED)), top)
                arrays = {name: array for name, array in arrays.items() if not name.startswith((TUNED, _TOP))}
            else:
                network = cls.untuned(folder, design, labels)
        try:
            network.load_state_dict({name: torch.tensor(value) for name, value in dequantised(arrays).items()})
        except RuntimeError as error:
            raise IgiError(f"the model's network does not fit its description, or the encoder in {folder}") from error
        for part in list(network.modules()):
            if isinstance(part, SpanHead) and DEVICE == "cpu":
                quicken(part)
            elif hasattr(part, "freeze"):
                part.freeze()
        return network.requires_grad_(False).eval()
