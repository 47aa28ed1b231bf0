"""CPU seconds of each step, on one thread and the same documents."""

import time
from collections.abc import Callable, Sequence
from functools import partial
from itertools import pairwise
from pathlib import Path
from typing import Any

import torch
from transformers import AutoModel, AutoTokenizer

from features.tokens.precompute import Precomputer
from model.encoder import encoder_downloads, encoder_folder
from model.extractor import Extractor
from model.general import GENERAL_FOLDER
from model.inference import decode_document, decode_pass
from model.prepared import Input, Prepared
from model.recipes import Settings
from model.search import Decoder
from model.training.fit import training_set
from model.training.perceptron import Perceptron, examples_of
from pipeline.documents import Document
from pipeline.parsing.parse import Parse
from pipeline.runtime.home import ensure
from tests.oracle import Oracle

Parsed = list[tuple[Document, Parse]]
PEER = "FacebookAI/roberta-base"
_PEER_BATCH = 32
_EARLIER_EPOCHS = 3
_PYTHON_DOCUMENTS = 2  # the plain decoder is slow


def _seconds(step: Callable[[Any], object], items: Sequence) -> float:
    start = time.process_time()
    for item in items:
        step(item)
    return time.process_time() - start


def _warm(model: Path) -> Extractor:
    extractor = Extractor.load(model)
    extractor.extract(Document("warm-up", "Hackers stole the data."))
    return extractor


class Stopwatch:
    """Each round must have texts of its own, since igi remembers words."""

    def __init__(self, model: Path, encoder_model: Path) -> None:
        torch.set_num_threads(1)
        self._standard, self._encoder, self._general = map(_warm, (model, encoder_model, GENERAL_FOLDER))
        ensure(encoder_downloads(PEER))
        self._tokenizer = AutoTokenizer.from_pretrained(encoder_folder(PEER))
        self._peer = AutoModel.from_pretrained(encoder_folder(PEER), add_pooling_layer=False)
        self._int8_peer = torch.ao.quantization.quantize_dynamic(self._peer, {torch.nn.Linear})

    def articles(self, documents: list[Document]) -> dict[str, float]:
        """The seconds for each token, step by step. There must be a multiple of ten documents."""
        parsed, seconds = self._from_raw_text(documents)
        decoder, texts = self._standard.model.decoder, [document.text for document in documents]
        inputs = [self._standard.prepare(document, (), parse).input() for document, parse in parsed]
        joined = [Document("long", "\n\n".join(texts[at : at + 10])) for at in range(0, len(texts), 10)]
        few = inputs[:_PYTHON_DOCUMENTS]
        seconds |= {
            "general": seconds["parsing"] + _after_parsing(self._general, parsed),
            "encoder": seconds["parsing"] + _after_parsing(self._encoder, parsed),
            "precomputation": _seconds(Precomputer(), [parse for _, parse in parsed]),
            "one pass": _one_pass(decoder, inputs),
            "all passes": _seconds(partial(decode_document, decoder), inputs),
            "standard, read again": _seconds(self._standard.extract, documents),
            "standard, ten articles joined": _seconds(self._standard.extract, joined),
        }
        slowdown = _seconds(partial(_python_pass, decoder), few) / _one_pass(decoder, few)
        return _for_each_token(seconds | {"one pass in Python": slowdown * seconds["one pass"]}, parsed)

    def rows(self, rows: list[Document]) -> dict[str, float]:
        """The same for texts of one sentence."""
        parsed, seconds = self._from_raw_text(rows)
        return _for_each_token(seconds, parsed)

    def _from_raw_text(self, documents: list[Document]) -> tuple[Parsed, dict[str, float]]:
        parsed: Parsed = []
        parsing = _seconds(lambda found: parsed.append((found, self._standard.parser.parse(found))), documents)
        return parsed, {
            "parsing": parsing,
            "standard": parsing + _after_parsing(self._standard, parsed),
            "peer": self._forward_pass(self._peer, parsed),
            "peer in int8": self._forward_pass(self._int8_peer, parsed),
        }

    def _forward_pass(self, peer: Any, parsed: Parsed) -> float:
        """The peer's encoder alone, on the same sentences, batched by length. Its tokenizer is not timed."""
        sentences = [
            document.text[parse.start[first] : parse.end[end - 1]]
            for document, parse in parsed
            for first, end in pairwise(parse.sentence_edges())
        ]
        pieces = sorted(self._tokenizer(sentences, truncation=True)["input_ids"], key=len)
        batches = [
            self._tokenizer.pad({"input_ids": pieces[at : at + _PEER_BATCH]}, return_tensors="pt")
            for at in range(0, len(pieces), _PEER_BATCH)
        ]
        with torch.inference_mode():
            peer(**batches[0])
            return _seconds(lambda batch: peer(**batch), batches)


def _after_parsing(extractor: Extractor, parsed: Parsed) -> float:
    return _seconds(lambda found: extractor.extract(found[0], (), found[1]), parsed)


def _for_each_token(seconds: dict[str, float], parsed: Parsed) -> dict[str, float]:
    tokens = sum(len(parse) for _, parse in parsed)
    return {step: total / tokens for step, total in seconds.items()}


def _one_pass(decoder: Decoder, inputs: list[Input]) -> float:
    return _seconds(lambda found: decode_pass(decoder, found), inputs)


def _python_pass(decoder: Decoder, document: Input) -> None:
    decoder.open(document)
    for sentence in range(document.tokens.sentence_count):
        Oracle(decoder, sentence).decode()


def epoch_over_pass(documents: list[Prepared]) -> float:
    """An epoch in the middle of training, with its collection passes, over one pass with the weights that it leaves."""
    settings = Settings()
    training = training_set(documents, settings)
    perceptron, examples = Perceptron(settings, training.labels, training.learn_tables()), examples_of(training)
    for number in range(1, _EARLIER_EPOCHS + 1):
        perceptron.train_epoch(examples, number)
    epoch = _seconds(lambda number: perceptron.train_epoch(examples, number), [_EARLIER_EPOCHS + 1])
    return epoch / _one_pass(perceptron.averaged(), [example.document for example in examples])
