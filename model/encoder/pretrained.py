"""A pretrained Hugging Face encoder, of which the top layers may be tuned, and copied."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from copy import deepcopy
from pathlib import Path
from typing import Any, Self

import torch
from torch import Tensor, nn
from torch.nn.utils.rnn import pad_sequence
from transformers import AutoConfig, AutoModel, AutoTokenizer, PreTrainedModel
from transformers.utils import logging as transformers_logging

from model.encoder import QUANTISED_WEIGHTS
from model.encoder.design import BARE_WORDS, RUNNING_TEXT, Design
from model.encoder.passages import Cutter
from model.encoder.precision import DEVICE, has_bfloat16, pack_frozen_layers, rounding
from model.encoder.quantised import dequantised
from model.encoder.transformer import Transformer
from pipeline.errors import IgiError
from pipeline.runtime.arrays import read_arrays

_MASKED = 0.04  # the share of the word pieces that training hides


def layer_count(folder: str) -> int:
    """Return how many of the encoder's layers can be tuned separately. ALBERT's share weights, so it has none."""
    with _loading(folder), torch.device("meta"):
        return len(_layers_of(AutoModel.from_config(AutoConfig.from_pretrained(folder, local_files_only=True))))


def load_pretrained(folder: str) -> tuple[PreTrainedModel, list[str]]:
    """Return the frozen model, and the names of the weights that its files lack, which are left random."""
    with _loading(folder):
        # On a CPU and with short inputs, plain attention learns faster than the fused kind.
        options = {"dtype": torch.float32, "attn_implementation": "eager"}
        if (path := Path(folder, QUANTISED_WEIGHTS)).exists():
            model = AutoModel.from_config(AutoConfig.from_pretrained(folder, local_files_only=True), **options)
            model.load_state_dict({name: torch.tensor(value) for name, value in dequantised(read_arrays(path)).items()})
            return model.requires_grad_(False), []
        model, report = AutoModel.from_pretrained(folder, output_loading_info=True, local_files_only=True, **options)
    # The pooler is never read, and many encoders are stored without one.
    return model.requires_grad_(False), sorted(name for name in report["missing_keys"] if "pooler" not in name)


def load_tokenizer(folder: str, design: Design) -> Any:
    """Return the encoder's tokenizer, as transformers builds it from any of its kinds of file."""
    options = {"add_prefix_space": design.tokenizer_input == BARE_WORDS}
    if design.tokenizer_input == RUNNING_TEXT:
        options = {}
    return AutoTokenizer.from_pretrained(folder, local_files_only=True, **options)


@contextmanager
def _loading(folder: str) -> Iterator[None]:
    transformers_logging.set_verbosity_error()
    transformers_logging.disable_progress_bar()
    try:
        yield
    except Exception as error:  # transformers reports unusable files with errors of many kinds
        raise IgiError(f"{folder}: cannot load this encoder ({' '.join(str(error).split())})") from error


def _layers_of(model: PreTrainedModel) -> nn.ModuleList:
    """Return the model's list of layers, which each architecture names differently."""
    lists = (part for part in model.modules() if isinstance(part, nn.ModuleList))
    return next((layers for layers in lists if len(layers) == model.config.num_hidden_layers), nn.ModuleList())


class _Stack(nn.Module):
    """A Hugging Face model whose `tuned` layers are its only parameters as far as torch can see."""

    def __init__(self, model: PreTrainedModel, layers: nn.ModuleList, tuned: int, may_round: bool) -> None:
        super().__init__()
        self._models, self._layers = (model.to(DEVICE).eval(),), (layers,)
        self.tuned = nn.ModuleList(list(layers)[len(layers) - tuned :]).requires_grad_(True)
        self.width: int = model.config.hidden_size
        self.config = model.config
        self._rounds = may_round and has_bfloat16()

    def train(self, mode: bool = True) -> Self:
        """Switch dropout on or off: only in the tuned layers, and not inside attention, where it is too slow."""
        self.training = mode
        for part in self.tuned.modules():
            part.training = mode and isinstance(part, nn.Dropout)
        return self

    def freeze(self) -> None:
        """Stop tuning, and round and lay out the now final weights for quick scoring."""
        self.requires_grad_(False)
        self.pack()

    def pack(self) -> None:
        """Lay out the frozen layers for speed. They cannot be copied afterwards."""
        for layer in self._layers[0]:
            pack_frozen_layers(layer, self._rounds)

    def _run(self, lengths: Sequence[int], **inputs: Any) -> Any:
        sizes = torch.tensor(lengths, device=DEVICE)
        with rounding(self._rounds):
            return self._models[0](
                attention_mask=(torch.arange(max(lengths), device=DEVICE) < sizes[:, None]).long(), **inputs
            )


class PretrainedTransformer(_Stack, Transformer):
    """An encoder of any architecture that transformers knows."""

    def __init__(self, folder: str, design: Design) -> None:
        model, self.missing_weights = load_pretrained(folder)
        positions = max(getattr(model.config, "max_position_embeddings", 0), 0) or 512  # some have no limit
        with _loading(folder):
            self.tokenizer = load_tokenizer(folder, design)
            self.cut = Cutter(self.tokenizer.backend_tokenizer, design, positions, self.tokenizer.model_max_length)
        layers = _layers_of(model)
        del layers[design.layers or len(layers) :]
        super().__init__(model, layers, design.tuned_layers, design.may_round)
        self._rereading_layers = design.rereading_layers

    def _encode(self, windows: list[Tensor], is_word: Tensor) -> Tensor:
        tokenizer = self.tokenizer
        pieces = pad_sequence(windows, batch_first=True, padding_value=tokenizer.pad_token_id or 0).to(DEVICE)
        if self.training and tokenizer.mask_token_id is not None:
            is_hidden = is_word & (torch.rand(pieces.shape, device=DEVICE) < _MASKED)
            pieces = pieces.masked_fill(is_hidden, tokenizer.mask_token_id)
        output = self._run(list(map(len, windows)), input_ids=pieces, output_hidden_states=True)
        return self._summary(output.hidden_states)

    def copy_of_the_top(self) -> "TopLayers":
        """Return a copy of the top layers for the rereader. Call it before encoding, which leaves hooks in them."""
        (model,), (layers,) = self._models, self._layers
        top = deepcopy(layers[-self._rereading_layers :])
        shared = {id(part): part for part in model.modules() if isinstance(part, nn.Embedding)}
        copy = deepcopy(model, shared | {id(layers): top})
        pieces = torch.tensor(self.cut.tokenizer.encode(".").ids)
        with torch.no_grad():
            opening = self.eval()._encode([pieces], pieces < 0)[0, :1, -self.width :]
        return TopLayers(copy, top, opening.float(), self._rounds)


class TopLayers(_Stack):
    """The top of an encoder, which takes the states of tokens in place of word pieces."""

    def __init__(self, model: PreTrainedModel, layers: nn.ModuleList, opening: Tensor, may_round: bool) -> None:
        super().__init__(model, layers, len(layers), may_round)
        # Every input began with a marker, at which an attention head looks when it has nothing to say.
        self.opening = nn.Parameter(opening.clone())
        self._entering: list[Tensor] = []
        layers[0].register_forward_pre_hook(self._enter, with_kwargs=True)

    def forward(self, sentences: Sequence[Tensor]) -> list[Tensor]:
        """Run the layers on each sentence's states. Input and output are [tokens, width]."""
        states = pad_sequence([torch.cat([self.opening, sentence]) for sentence in sentences], batch_first=True)
        self._entering.append(states)
        # The whole model runs, on any pieces, since only it knows what else its layers need.
        pieces = torch.zeros(states.shape[:2], dtype=torch.long, device=DEVICE)
        lengths = [len(sentence) + 1 for sentence in sentences]
        output = self._run(lengths, input_ids=pieces).last_hidden_state.float()
        return [padded[1:length] for padded, length in zip(output, lengths)]

    def _enter(self, layer: nn.Module, args: tuple, kwargs: dict[str, Any]) -> tuple[tuple, dict[str, Any]]:
        states = self._entering.pop()
        return ((states, *args[1:]), kwargs) if args else (args, kwargs | {"hidden_states": states})
