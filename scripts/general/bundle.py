"""Turning a trained encoder model into the bundled one, which needs no download."""

from dataclasses import replace
from pathlib import Path

from model.encoder import QUANTISED_WEIGHTS, describe_encoder, encoder_folder
from model.encoder.network import TUNED
from model.encoder.pretrained import load_pretrained
from model.encoder.quantised import quantised
from model.encoder.tuned import TunedEncoder
from model.recipes import BUNDLED
from model.steps.attributes import Attributes
from model.storage.saving import StoredModel
from model.trained import Model
from model.training.pruning import without_weak_features
from pipeline.runtime.arrays import below, npz_bytes
from pipeline.runtime.files import remove

# Training prunes only what costs next to nothing. Pruning at these sizes brings all files below 50 MB.
_WEAK_IN_THE_SEARCH, _WEAK_IN_A_RANKER = 3.0, 0.02
_TOKENIZER_FILES = ("tokenizer.json", "tokenizer_config.json")


def bundle(model: Model, out: Path) -> None:
    """Write the model's tuned layers as the bundled encoder, and the rest, pruned, as a model over that encoder."""
    encoder = model.encoder
    assert encoder
    _write_encoder(encoder, encoder_folder(BUNDLED))
    rest = {name: array for name, array in encoder.weights.items() if not name.startswith(TUNED)}
    design = encoder.design._replace(tuned_layers=0)
    over_bundled = TunedEncoder(describe_encoder(BUNDLED), design, encoder.labels, quantised(rest))
    model.decoder = model.decoder.with_weights(without_weak_features(model.decoder.weights, _WEAK_IN_THE_SEARCH))
    model.decoder.settings = replace(model.decoder.settings, passes=1)  # a further pass gains nothing on dev
    for step in (step for step in model.steps if isinstance(step, Attributes)):
        for name, (values, ranker) in step.rankers.items():
            weights = without_weak_features(ranker.weights, _WEAK_IN_A_RANKER, grid=1 / 128)
            step.rankers[name] = values, ranker._replace(weights=weights)
    remove(out)
    StoredModel.of(replace(model, encoder=over_bundled, unlearned=[])).write(out)  # its users have no labels to mend


def _write_encoder(encoder: TunedEncoder, folder: Path) -> None:
    """Write the layers that the model uses, with their tuned weights. The pretrained encoder must be a BERT."""
    source, design = encoder_folder(encoder.source["name"], encoder.source["revision"]), encoder.design
    pretrained, _ = load_pretrained(str(source))
    del pretrained.encoder.layer[design.layers :]
    pretrained.config.num_hidden_layers = design.layers
    weights = {name: value.numpy() for name, value in pretrained.state_dict().items()}
    for name, array in below(encoder.weights, TUNED).items():
        number, _, part = name.partition(".")
        weights[f"encoder.layer.{design.layers - design.tuned_layers + int(number)}.{part}"] = array
    remove(folder)
    pretrained.config.save_pretrained(folder)
    (folder / QUANTISED_WEIGHTS).write_bytes(npz_bytes(quantised(weights), compress=True))
    for name in _TOKENIZER_FILES:
        (folder / name).write_bytes((source / name).read_bytes())
