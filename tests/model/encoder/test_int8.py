"""The bundled encoder in int8 computes what transformers does in float32, but for rounding."""

import pytest
import torch

from model.encoder import encoder_folder
from model.encoder.design import RUNNING_TEXT, Design
from model.encoder.int8 import Int8TopLayers, Int8Transformer
from model.encoder.pretrained import PretrainedTransformer
from pipeline.runtime.arrays import below
from tests.toy import prepare

FOLDER = str(encoder_folder("bundled"))
TEXT = "Zoë's troops didn't shell Łódź [SEP] on Monday. Two died. " + "Antidisestablishmentarianism, " * 70


def design(tuned_layers):
    return Design(10, tuned_layers, 2, 0, 1, 8, RUNNING_TEXT, may_round=False)


def changed(layers):
    """Return the weights, after a change as large as tuning might make."""
    torch.manual_seed(0)
    return {
        name: value.add_(0.02 * torch.randn_like(value)).half().numpy() for name, value in layers.state_dict().items()
    }


def assert_close(ours, theirs):
    assert (ours - theirs).norm() < 0.06 * theirs.norm()


@pytest.mark.parametrize("tuned_layers", [0, 3])
@torch.no_grad()
def test_the_pieces_and_the_states_are_those_of_transformers(tuned_layers):
    plain, parse = PretrainedTransformer(FOLDER, design(tuned_layers)).eval(), prepare(TEXT).parse
    quick = Int8Transformer(design(tuned_layers), below(changed(plain), "tuned"))
    passages = quick.cut(parse)
    assert passages == plain.cut(parse)
    assert len(passages[-1].windows) > 1
    for ours, theirs in zip(quick(passages), plain(passages), strict=True):
        assert_close(ours.vectors, theirs.vectors)
        assert_close(ours.for_rereading, theirs.for_rereading)
    assert torch.equal(quick(passages)[0].vectors, quick(passages[:1])[0].vectors)


@torch.no_grad()
def test_the_rereaders_layers_are_those_of_transformers():
    transformer = PretrainedTransformer(FOLDER, design(0)).eval()
    plain = transformer.copy_of_the_top().eval()
    sentences = [states.for_rereading for states in transformer(transformer.cut(prepare(TEXT).parse))]
    for ours, theirs in zip(Int8TopLayers(design(0), changed(plain))(sentences), plain(sentences), strict=True):
        assert_close(ours, theirs)
