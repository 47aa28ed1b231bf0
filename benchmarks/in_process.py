"""CPU seconds of each step, on one thread and the same documents."""

import re
import time
from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import Any

import torch
from transformers import AutoModel, AutoTokenizer

from features.tokens.precompute import Precomputer
from model.bundled import open_model
from model.encoder import encoder_downloads, encoder_folder
from model.extractor import Extractor
from model.inference import decode_document, decode_pass
from model.prepared import Input
from model.search import Decoder
from model.storage.saving import GENERAL_FOLDER
from pipeline.documents import Document
from pipeline.parsing.parse import Parse
from pipeline.runtime.home import ensure
from tests.oracle import Oracle

Parsed = list[tuple[Document, Parse]]
PEER = "FacebookAI/roberta-base"
_PEER_BATCH = 32
_SENTENCE_GAP = re.compile(r'(?<=[a-z0-9)"”][.!?]) +(?=[A-Z"“])|\n+')
_PYTHON_DOCUMENTS = 2  # the plain decoder is slow


def _seconds(step: Callable[[Any], object], items: Sequence) -> float:
    start = time.process_time()
    for item in items:
        step(item)
    return time.process_time() - start


def _warm(model: Path, fast: bool = False) -> Extractor:
    extractor = open_model(model, fast=fast)
    extractor.predict(Document("warm-up", "Hackers stole the data."))
    return extractor


class Stopwatch:
    """Times igi's steps beside a transformer, the peer. Each round needs new texts, since igi caches words."""

    def __init__(self, trained: dict[str, Path]) -> None:
        """`trained` has the folders of further models to time, by their recipes' names."""
        torch.set_num_threads(1)
        self._models = {"general": _warm(GENERAL_FOLDER), "general, fast": _warm(GENERAL_FOLDER, fast=True)}
        self._models |= {name: _warm(folder) for name, folder in trained.items()}
        ensure(encoder_downloads(PEER))
        self._tokenizer = AutoTokenizer.from_pretrained(encoder_folder(PEER))
        peer = AutoModel.from_pretrained(encoder_folder(PEER), add_pooling_layer=False)
        self._peers = {"peer": peer, "peer in int8": torch.ao.quantization.quantize_dynamic(peer, {torch.nn.Linear})}
        for network in self._peers.values():
            _forward_pass(network, self._batches(["Hackers stole the data."])[0])

    def articles(self, documents: list[Document]) -> dict[str, float]:
        """Return each step's seconds per token. There must be a multiple of ten documents."""
        parsed, seconds = self._from_raw_text(documents)
        standard = self._models["standard"]
        decoder = standard.model.decoder
        inputs = [standard.prepare(document, (), parse).input() for document, parse in parsed]
        for document in inputs:
            seconds["one pass"] += _one_pass(decoder, [document])
            seconds["all passes"] += _seconds(partial(decode_document, decoder), [document])
        for ten in (documents[at : at + 10] for at in range(0, len(documents), 10)):
            joined = Document("long", "\n\n".join(document.text for document in ten))
            seconds["standard, read again"] += _seconds(standard.predict, ten)
            seconds["standard, ten articles joined"] += _seconds(standard.predict, [joined])
        few = inputs[:_PYTHON_DOCUMENTS]
        slowdown = _seconds(partial(_python_pass, decoder), few) / _one_pass(decoder, few)
        seconds["one pass in Python"] = slowdown * seconds["one pass"]
        seconds["precomputation"] = _seconds(Precomputer(), [parse for _, parse in parsed])
        return _for_each_token(seconds, parsed)

    def from_raw_text(self, documents: list[Document]) -> dict[str, float]:
        """Return each model's and each peer's seconds per token."""
        parsed, seconds = self._from_raw_text(documents)
        return _for_each_token(seconds, parsed)

    def rows(self, articles: list[Document]) -> dict[str, float]:
        """Return those seconds with each sentence as a text of its own."""
        return self.from_raw_text([Document("row", sentence) for sentence in _sentences_of(articles)])

    def _from_raw_text(self, documents: list[Document]) -> tuple[Parsed, dict[str, float]]:
        """Parse and time the documents. igi and the peers take short turns, so a slow spell falls on all alike."""
        parsed: Parsed = []
        seconds: dict[str, float] = defaultdict(float)
        batches = self._batches(_sentences_of(documents))
        for turn, batch in enumerate(batches):
            share, began = documents[turn :: len(batches)], time.process_time()
            newly_parsed = list(zip(share, self._models["general"].parser.parse_shard(share)))
            parsing = time.process_time() - began
            parsed += newly_parsed
            seconds["parsing"] += parsing
            for name, extractor in self._models.items():
                seconds[name] += parsing + _after_parsing(extractor, newly_parsed)
            for name, peer in self._peers.items():
                seconds[name] += _forward_pass(peer, batch)
        return parsed, seconds

    def _batches(self, sentences: list[str]) -> list[Any]:
        """Tokenize sentences for the peers, in batches of similar length. This is not timed."""
        pieces = sorted(self._tokenizer(sentences, truncation=True)["input_ids"], key=len)
        return [
            self._tokenizer.pad({"input_ids": pieces[at : at + _PEER_BATCH]}, return_tensors="pt")
            for at in range(0, len(pieces), _PEER_BATCH)
        ]


def _sentences_of(documents: list[Document]) -> list[str]:
    return [sentence for document in documents for sentence in _SENTENCE_GAP.split(document.text) if sentence.strip()]


@torch.inference_mode()
def _forward_pass(peer: Any, batch: Any) -> float:
    return _seconds(lambda inputs: peer(**inputs), [batch])


def _after_parsing(extractor: Extractor, parsed: Parsed) -> float:
    return _seconds(lambda pair: extractor.predict(pair[0], (), pair[1]), parsed)


def _for_each_token(seconds: dict[str, float], parsed: Parsed) -> dict[str, float]:
    tokens = sum(len(parse) for _, parse in parsed)
    return {step: total / tokens for step, total in seconds.items()}


def _one_pass(decoder: Decoder, inputs: list[Input]) -> float:
    return _seconds(lambda document: decode_pass(decoder, document), inputs)


def _python_pass(decoder: Decoder, document: Input) -> None:
    decoder.open(document)
    for sentence in range(document.tokens.sentence_count):
        Oracle(decoder, sentence).decode()
