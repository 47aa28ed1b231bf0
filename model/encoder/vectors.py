"""The bundled encoder's vectors for words in their sentences, with no heads over them."""

from functools import cache

import numpy as np
import torch

from model.encoder import encoder_folder
from model.encoder.design import RUNNING_TEXT, Design
from model.encoder.int8 import Int8Transformer, runs_in_int8
from model.encoder.transformer import Transformer
from model.recipes import BUNDLED
from pipeline.parsing.parse import Parse
from pipeline.runtime.torch_threads import one_thread


@one_thread()
@torch.inference_mode()
def sentence_vectors(parse: Parse, sentences: set[int]) -> dict[int, np.ndarray]:
    """Return the vectors [tokens, width] of each of these sentences. Each is read alone, so no other changes them."""
    transformer = _transformer()
    passages = enumerate(transformer.cut(parse)) if sentences else ()
    return {
        number: transformer([passage])[0].vectors.cpu().numpy() for number, passage in passages if number in sentences
    }


@cache
def _transformer() -> Transformer:
    folder, design = str(encoder_folder(BUNDLED)), Design(0, 0, 0, 0, 0, 0, RUNNING_TEXT, True)
    if runs_in_int8(folder):
        return Int8Transformer(design, {})
    from model.encoder.pretrained import PretrainedTransformer

    return PretrainedTransformer(folder, design).eval()
