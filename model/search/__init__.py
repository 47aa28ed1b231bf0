"""The compiled beam search of the paper's Algorithm 1. The rest of igi uses it through `Decoder` alone."""

from model.search.decoder import Decoder

__all__ = ["Decoder"]
