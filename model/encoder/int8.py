"""The bundled encoder's layers in int8, run by ONNX Runtime. A test holds them close to those of transformers.

Each product of matrices takes its scale from its input. So each window is run alone, and no other can change it.
"""

from collections.abc import Sequence
from functools import cache

import numpy as np
import torch
from tokenizers import Tokenizer
from torch import Tensor, nn
from torch.nn.utils.rnn import pad_sequence

from model.encoder import QUANTISED_WEIGHTS, encoder_folder
from model.encoder.design import Design
from model.encoder.passages import Cutter
from model.encoder.precision import DEVICE
from model.encoder.quantised import int8_matrix
from model.encoder.transformer import Transformer
from model.recipes import BUNDLED
from pipeline.accelerated.graphs import Compiled, Graph
from pipeline.runtime.arrays import Arrays, below, read_arrays
from pipeline.runtime.files import read_json

_FOLDER = encoder_folder(BUNDLED)
_CONFIG = read_json(_FOLDER / "config.json")


def runs_in_int8(folder: str) -> bool:
    """Tell whether this module runs an encoder once it is frozen: the bundled one, unless there is a GPU."""
    return DEVICE == "cpu" and folder == str(_FOLDER)


class Int8Transformer(Transformer):
    """The bundled encoder, frozen."""

    width = _CONFIG["hidden_size"]

    def __init__(self, design: Design, tuned: Arrays) -> None:
        """`tuned` has the weights of the top layers that a model has changed, if any."""
        super().__init__()
        positions = _CONFIG["max_position_embeddings"]
        self.cut = Cutter(Tokenizer.from_file(str(_FOLDER / "tokenizer.json")), design, positions, positions)
        self._rereading_layers = design.rereading_layers
        own = [below(tuned, str(number)) for number in range(design.tuned_layers)]
        self._run = _all_layers(own) if own else _shared_layers()

    def _encode(self, windows: list[Tensor], is_word: Tensor) -> Tensor:
        outputs = ([torch.from_numpy(layer[0]) for layer in self._run(pieces.numpy())] for pieces in windows)
        return pad_sequence(list(map(self._summary, outputs)), batch_first=True)


class Int8TopLayers(nn.Module):
    """A rereader's copy of the bundled encoder's top, frozen."""

    width = _CONFIG["hidden_size"]

    def __init__(self, design: Design, weights: Arrays) -> None:
        super().__init__()
        self._opening, graph = weights["opening"].astype(np.float32), Graph()
        states = graph.input()
        for number in range(design.rereading_layers):
            states = _layer(graph, states, below(weights, f"tuned.{number}"))
        self._run = graph.compiled(states)

    def forward(self, sentences: Sequence[Tensor]) -> list[Tensor]:
        """Run the layers on each sentence's states. Input and output are [tokens, width]."""
        opened = (np.vstack([self._opening, sentence.numpy()])[None] for sentence in sentences)
        return [torch.from_numpy(self._run(states)[0][0, 1:]) for states in opened]


def _all_layers(tuned: list[Arrays]) -> Compiled:
    """Return a function from a window's pieces to the first layer's input and each one's output. `tuned` are on top."""
    weights, graph = read_arrays(_FOLDER / QUANTISED_WEIGHTS), Graph()
    embeddings, count = below(weights, "embeddings"), _CONFIG["num_hidden_layers"]
    of_pieces, of_positions = (int8_matrix(embeddings, f"{name}_embeddings.weight") for name in ("word", "position"))
    embedded = graph.add("Add", graph.input(), embeddings["token_type_embeddings.weight"][0])
    states = [_normalised(graph, embedded, graph.input(), embeddings, "LayerNorm")]
    for layer in [below(weights, f"encoder.layer.{number}") for number in range(count - len(tuned))] + tuned:
        states.append(_layer(graph, states[-1], layer))
    run = graph.compiled(*states)
    return lambda pieces: run(of_pieces.rows(pieces[None]), of_positions.rows(np.arange(len(pieces))))


@cache
def _shared_layers() -> Compiled:
    """Return the layers as they are bundled, which the general model, types files and users' models all run."""
    return _all_layers([])


def _layer(graph: Graph, states: str, weights: Arrays) -> str:
    """Add one layer of BERT, from and to states [1, pieces, width]."""

    def linear(name: str) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        return *int8_matrix(weights, f"{name}.weight"), weights[f"{name}.bias"].astype(np.float32)

    projected = [graph.int8_product(states, *linear(f"attention.self.{name}")) for name in ("query", "key", "value")]
    attended = graph.add("com.microsoft.MultiHeadAttention", *projected, num_heads=_CONFIG["num_attention_heads"])
    attended = graph.int8_product(attended, *linear("attention.output.dense"))
    states = _normalised(graph, attended, states, weights, "attention.output.LayerNorm")
    # Here the markers' values are five times the words'. On one scale, the error would be three times as large.
    hidden = graph.add("Gelu", graph.int8_product_by_row(states, *linear("intermediate.dense")))
    output = graph.int8_product_by_row(hidden, *linear("output.dense"))
    return _normalised(graph, output, states, weights, "output.LayerNorm")


def _normalised(graph: Graph, states: str, residual: str, weights: Arrays, name: str) -> str:
    """Add the layer normalisation of the sum of two values."""
    scale, shift = (weights[f"{name}.{part}"].astype(np.float32) for part in ("weight", "bias"))
    total = graph.add("Add", states, residual)
    return graph.add("LayerNormalization", total, scale, shift, epsilon=_CONFIG["layer_norm_eps"])
