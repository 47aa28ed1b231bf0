"""Trying a pretrained encoder on a short text, since transformers loads much that igi cannot use."""

import torch

from model.encoder.design import RUNNING_TEXT, Design, layers_to_use
from model.encoder.pretrained import PretrainedTransformer, layer_count, load_pretrained
from model.recipes import Settings
from pipeline.errors import IgiError, some
from pipeline.parsing.parse import Parse
from pipeline.runtime.memory import freeing_memory
from pipeline.runtime.torch_threads import one_thread

# Of different lengths, so that one is padded.
_SENTENCES = ("Rebels attacked a town in the north on Monday , and two people were killed .", "It was over .")


@freeing_memory()
def try_encoder(folder: str, settings: Settings) -> None:
    """Raise an IgiError unless the encoder is whole, and can be tuned and run as these settings ask."""
    with one_thread(), torch.random.fork_rng([]):
        layers = layers_to_use(layer_count(folder), settings.tuned_layers, bool(settings.passes))
        design = Design(*layers, 0, 1, 1, RUNNING_TEXT, may_round=True)
        transformer = PretrainedTransformer(folder, design)
        if missing := transformer.missing_weights:
            raise IgiError(
                f"{folder}: this encoder's files lack weights that its config.json needs: {some(missing, 3)}"
            )
        try:
            _check_tokenizer(transformer, folder)
            is_finite = _tune_and_encode(transformer, bool(design.rereading_layers)).isfinite().all()
            _encode_in_bfloat16(folder, transformer.tokenizer(_SENTENCES[-1])["input_ids"])
        except IgiError:
            raise
        except Exception as error:  # each architecture fails in its own way
            raise IgiError(
                f"{folder}: igi cannot run this {transformer.config.model_type} model. "
                f"Choose an encoder such as BERT, RoBERTa or ModernBERT. ({' '.join(str(error).split())})"
            ) from error
        if not is_finite:
            raise IgiError(f"{folder}: this encoder's weights are damaged, since it computes NaN or infinity")


def _check_tokenizer(transformer: PretrainedTransformer, folder: str) -> None:
    """Refuse a tokenizer that does not fit. Without its files, transformers makes up one that has only markers."""
    tokenizer, embeddings = transformer.tokenizer, transformer.config.vocab_size
    pieces = tokenizer(_SENTENCES[0])["input_ids"]
    if not any(map(str.isalpha, tokenizer.decode(pieces, skip_special_tokens=True))):
        raise IgiError(
            f"{folder}: the tokenizer knows no words. Its files, such as tokenizer.json, are missing or wrong."
        )
    if tokenizer.vocab_size > embeddings:
        raise IgiError(
            f"{folder}: the tokenizer has {tokenizer.vocab_size} pieces, but the encoder knows only {embeddings}"
        )


def _tune_and_encode(transformer: PretrainedTransformer, rereads: bool) -> torch.Tensor:
    """Compute as a step of tuning does, and then as extraction does. Return what extraction would see."""
    top = transformer.copy_of_the_top() if rereads else None
    stacks, passages = [transformer, *filter(None, [top])], transformer.cut(_parse())

    def encode() -> torch.Tensor:
        states = transformer(passages)
        reread = top([passage.for_rereading for passage in states]) if top else []
        return torch.cat([values.flatten() for values in (*(passage.vectors for passage in states), *reread)])

    for stack in stacks:
        stack.train()
    if (total := encode().sum()).requires_grad:
        total.backward()
    for stack in stacks:
        stack.eval().freeze()
    with torch.inference_mode():
        return encode()


def _encode_in_bfloat16(folder: str, pieces: list[int]) -> None:
    """Run the encoder in bfloat16, even if emulated: the trained model may be used on a processor that has it."""
    model, _ = load_pretrained(folder)
    with torch.inference_mode(), torch.autocast("cpu", torch.bfloat16):
        model(input_ids=torch.tensor([pieces]))


def _parse() -> Parse:
    """Return the sentences with only what cutting them into pieces needs."""
    parse = Parse()
    for number, sentence in enumerate(_SENTENCES):
        for word in sentence.split():
            parse.start.append(parse.end[-1] + 1 if parse.end else 0)
            parse.end.append(parse.start[-1] + len(word))
            parse.word.append(word)
            parse.sentence.append(number)
    return parse
