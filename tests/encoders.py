"""Tiny encoders with random weights."""

import tokenizers
import transformers

import workflows
from tests.running import write


def tiny_encoder(folder, kind="bert", **sizes):
    """With a tokenizer that ignores `add_prefix_space`, as ModernBERT's does."""
    pieces = ["[PAD]", "Ġw", *sorted(tokenizers.pre_tokenizers.ByteLevel.alphabet())]
    tokenizer = tokenizers.Tokenizer(
        tokenizers.models.BPE({piece: at for at, piece in enumerate(pieces)}, [("Ġ", "w")])
    )
    tokenizer.pre_tokenizer = tokenizers.pre_tokenizers.ByteLevel(add_prefix_space=False)
    transformers.PreTrainedTokenizerFast(tokenizer_object=tokenizer, pad_token="[PAD]").save_pretrained(folder)
    sizes = {"hidden_size": 16, "num_hidden_layers": 3, "num_attention_heads": 2, "intermediate_size": 8} | sizes
    config = transformers.AutoConfig.for_model(kind, vocab_size=len(pieces), pad_token_id=0, **sizes)
    transformers.AutoModel.from_config(config).save_pretrained(folder)
    return str(folder)


def tiny_job(folder):
    """Return the job of an experiment with a tiny encoder, on ten short documents."""
    files = {"txt": "Tom left.", "ann": "T1\tPER 0 3\tTom\nT2\tGo 4 8\tleft\nE1\tGo:T2 Agent:T1"}
    write(
        folder,
        {f"data/{n}.{kind}": text + " No." * n * (kind == "txt") for n in range(10) for kind, text in files.items()},
    )
    return workflows.FullExperiment(
        corpus="brat", source=str(folder / "data"), recipe="encoder", workdir=str(folder / "work"), jobs=1,
        set=f"encoder={tiny_encoder(folder / 'tiny')} encoder_epochs=1",
    ).stage.job  # fmt: skip
