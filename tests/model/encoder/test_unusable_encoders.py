"""An encoder that cannot be trained is refused before any work."""

from dataclasses import replace

import pytest
import transformers
from safetensors.torch import load_file, save_file

import igi
from model.encoder import check_encoder
from model.recipes import RECIPES
from pipeline.errors import IgiError
from pipeline.parsing.parser import CACHE_FOLDER, Parser
from tests.encoders import tiny_encoder
from tests.running import DATA, refusal

SIZES = {
    "t5": {"d_ff": 8, "num_decoder_layers": 1},
    "bart": {"decoder_layers": 1, "decoder_attention_heads": 2, "encoder_ffn_dim": 8, "decoder_ffn_dim": 8},
    "xlnet": {"d_model": 16, "n_head": 2, "d_head": 8, "d_inner": 8},
    "longformer": {"attention_window": 8},
    "deberta": {},
}


def check(folder, **changes):
    check_encoder(replace(RECIPES["encoder"], encoder=str(folder), **changes))


def change_weights(folder, change):
    path = folder / "model.safetensors"
    save_file(change(load_file(path)), path, {"format": "pt"})


@pytest.mark.parametrize("kind", SIZES)
def test_an_architecture_that_igi_cannot_run_is_refused_by_name(tmp_path, kind):
    with pytest.raises(IgiError, match=f"igi cannot run this {kind} model"):
        check(tiny_encoder(tmp_path, kind, **SIZES[kind]))


def test_an_encoder_that_fails_only_in_bfloat16_is_refused_on_any_processor(tmp_path, monkeypatch):
    monkeypatch.setattr("model.encoder.pretrained.has_bfloat16", lambda: False)
    check(tiny_encoder(tmp_path / "v2", "deberta-v2"))
    with pytest.raises(IgiError, match="igi cannot run this deberta model"):
        check(tiny_encoder(tmp_path / "deberta", "deberta"))


@pytest.mark.parametrize("kind", ["bert", "roberta", "xlm-roberta", "deberta-v2", "modernbert"])
def test_an_encoder_without_its_tokenizers_files_is_refused(tmp_path, kind):
    tiny_encoder(tmp_path, kind)
    for path in tmp_path.glob("tokenizer*"):
        path.unlink()
    with pytest.raises(IgiError, match=f"{tmp_path}: .*tokenizer"):
        check(tmp_path)


def test_an_encoder_with_anothers_larger_tokenizer_is_refused(tmp_path):
    tiny_encoder(tmp_path)
    pieces = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", "the", *map(str, range(400))]
    transformers.BertTokenizer({piece: at for at, piece in enumerate(pieces)}).save_pretrained(tmp_path)
    with pytest.raises(IgiError, match="has 406 pieces, but the encoder knows only 258"):
        check(tmp_path)


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (lambda weights: {f"mine.{name}": value for name, value in weights.items()}, "lack weights"),
        (lambda weights: {name: value for name, value in weights.items() if ".1." not in name}, "encoder.layer.1"),
        (lambda weights: {name: value * float("nan") for name, value in weights.items()}, "damaged"),
    ],
    ids=["renamed", "a layer short", "not numbers"],
)
def test_an_encoder_without_its_own_weights_is_refused(tmp_path, change, cause):
    tiny_encoder(tmp_path)
    change_weights(tmp_path, change)
    with pytest.raises(IgiError, match=cause):
        check(tmp_path)


def test_an_encoder_without_a_file_of_weights_is_refused(tmp_path):
    tiny_encoder(tmp_path)
    (tmp_path / "model.safetensors").unlink()
    with pytest.raises(IgiError, match=r"cannot load this encoder.*model\.safetensors"):
        check(tmp_path)


@pytest.mark.parametrize("changes", [{}, {"tuned_layers": 0}, {"passes": 0}])
def test_an_encoder_that_was_stored_with_a_head_and_no_pooler_passes(tmp_path, changes):
    config = transformers.AutoConfig.from_pretrained(tiny_encoder(tmp_path))
    transformers.AutoModelForMaskedLM.from_config(config).save_pretrained(tmp_path)
    assert not any("pooler" in name for name in load_file(tmp_path / "model.safetensors"))
    check(tmp_path, **changes)
    check(DATA / "stored/format-2/encoder/pretrained", **changes)


def test_the_command_and_python_refuse_before_parsing(tmp_path, monkeypatch):
    folder = tiny_encoder(tmp_path / "t5", "t5", **SIZES["t5"])
    options = ("--corpus", "sample", "--recipe", "encoder", "--set", f"encoder={folder}", "--workdir", "work")
    assert f"igi: {folder}: igi cannot run this t5 model" in refusal(tmp_path, "igi", "train", *options, "--out", "m")
    assert not (tmp_path / "work" / CACHE_FOLDER).exists()
    monkeypatch.setattr(Parser, "parse_shard", lambda *arguments: pytest.fail("it began to parse"))
    with pytest.raises(IgiError, match="igi cannot run this t5 model"):
        igi.train(igi.read(format="sample"), recipe="encoder", encoder=folder, jobs=1)
