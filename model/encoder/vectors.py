"""One vector for each token, from a frozen pretrained encoder."""

from collections.abc import Iterable, Iterator
from functools import lru_cache, partial
from itertools import pairwise
from typing import Any

import numpy as np
import torch
from transformers import AutoModel, AutoTokenizer
from transformers.utils import logging as transformers_logging

from model.encoder import encoder_folder
from pipeline.errors import IgiError
from pipeline.parsing.parse import Parse
from pipeline.runtime.parallel import Workers, shards
from pipeline.runtime.torch_threads import one_thread

DEVICE = "cuda" if torch.cuda.is_available() else "cpu"
_BATCH_PIECES = 160  # small batches of similar sentences waste the least on padding
_SHARD_TOKENS = 8_000


class WordVectors:
    """A loaded encoder. Call it on a parse to get its tokens' vectors."""

    def __init__(self, folder: str, word_prefix: str) -> None:
        self._word_prefix = word_prefix
        transformers_logging.set_verbosity_error()
        transformers_logging.disable_progress_bar()
        try:
            self._tokenizer = AutoTokenizer.from_pretrained(folder, add_prefix_space=True, local_files_only=True)
            self._encoder = AutoModel.from_pretrained(folder, local_files_only=True, dtype=torch.float32)
        except Exception as error:  # transformers reports unusable files with errors of many kinds
            raise IgiError(f"{folder}: cannot load this encoder ({' '.join(str(error).split())})") from error
        self._encoder.to(DEVICE).eval()
        positions = getattr(self._encoder.config, "max_position_embeddings", 512)
        self._window = min(self._tokenizer.model_max_length, positions - 2)  # some encoders reserve two positions
        self.width = 2 * self._encoder.config.hidden_size

    def __call__(self, parse: Parse) -> np.ndarray:
        """float16 [tokens, width]: the means of the lower and of the upper layers, over each token's word pieces.

        A sentence that is too long is read in overlapping windows, and a token's vector is its mean over them.
        """
        totals, counts = torch.zeros(len(parse), self.width), torch.zeros(len(parse), 1)
        if not len(parse):
            return totals.half().numpy()
        edges = parse.sentence_edges()
        words = [self._word_prefix + word for word in parse.word]
        encoded = self._tokenizer(
            [words[start:end] for start, end in pairwise(edges)], is_split_into_words=True, truncation=True,
            max_length=self._window, stride=self._window // 4, return_overflowing_tokens=True,
        )  # fmt: skip
        pieces = encoded["input_ids"]
        by_length = sorted(range(len(pieces)), key=lambda window: len(pieces[window]))
        with one_thread(), torch.inference_mode():
            for batch in shards(by_length, lambda window: len(pieces[window]), _BATCH_PIECES):
                inputs = self._tokenizer.pad({"input_ids": [pieces[window] for window in batch]}, return_tensors="pt")
                layers = torch.stack(self._encoder(**inputs.to(DEVICE), output_hidden_states=True).hidden_states)
                middle = (len(layers) + 1) // 2
                vectors = torch.cat([layers[:middle].mean(0), layers[middle:].mean(0)], -1).cpu()
                for window, found in zip(batch, vectors):
                    first, owners = edges[encoded["overflow_to_sample_mapping"][window]], encoded.word_ids(window)
                    places = [place for place, word in enumerate(owners) if word is not None]
                    tokens = torch.tensor([first + owners[place] for place in places], dtype=torch.long)
                    totals.index_add_(0, tokens, found[places])
                    counts.index_add_(0, tokens, torch.ones(len(places), 1))
        return (totals / counts.clamp(min=1)).half().numpy()


@lru_cache(maxsize=1)
def word_vectors(folder: str, digest: str, word_prefix: str) -> WordVectors:
    """Loaded once in each process. `digest` changes with the encoder's files."""
    return WordVectors(folder, word_prefix)


def encode_all(parses: Iterable[Parse], encoder: dict[str, Any], workers: Workers) -> Iterator[np.ndarray]:
    """Each parse's vectors from the encoder that `describe_encoder` described, spread over the workers."""
    return workers.map_in_shards(partial(_encode, encoder), parses, len, _SHARD_TOKENS)


def _encode(encoder: dict[str, Any], parse: Parse) -> np.ndarray:
    return word_vectors(str(encoder_folder(encoder["name"])), encoder["digest"], encoder["word_prefix"])(parse)
