"""CPU seconds of each step, on one thread and the same documents."""

import time
from collections.abc import Callable, Sequence
from itertools import pairwise
from pathlib import Path
from typing import Any

import torch
from transformers import AutoModel, AutoTokenizer

from features.tokens.precompute import Precomputer
from model.encoder import encoder_downloads, encoder_folder
from model.extractor import Extractor
from model.inference import decode_document, decode_pass
from model.prepared import Input, Prepared
from model.recipes import Settings
from model.search import Decoder
from model.training.fit import training_set
from model.training.perceptron import Perceptron, examples_of
from pipeline.documents import Document
from pipeline.runtime.home import ensure
from tests.oracle import Oracle

PEER = "FacebookAI/roberta-base"
_PEER_BATCH = 32
_REPEATS = 3  # of the steps that take about a second
_EARLIER_EPOCHS = 3


def _seconds(step: Callable[[Any], object], items: Sequence, repeats: int = 1) -> float:
    """The quickest of several runs over all items."""
    times = []
    for _ in range(repeats):
        start = time.process_time()
        for item in items:
            step(item)
        times.append(time.process_time() - start)
    return min(times)


def _warm(model: Path) -> Extractor:
    extractor = Extractor.load(model)
    extractor.extract(Document("warm-up", "Hackers stole the data."))
    return extractor


def time_steps(model: Path, encoder_model: Path, documents: list[Document]) -> tuple[dict[str, float], int]:
    """The seconds of each step, and the number of tokens. There must be a multiple of ten documents."""
    torch.set_num_threads(1)
    extractor = _warm(model)
    decoder, prepared = extractor.model.decoder, list(map(extractor.prepare, documents))
    inputs = [found.input() for found in prepared]
    texts = [document.text for document in documents]
    long_documents = [Document("long", "\n\n".join(texts[at : at + 10])) for at in range(0, len(texts), 10)]
    seconds = {
        "forward pass": _forward_pass(prepared),
        "parsing": _seconds(extractor.parser.parse, documents),
        "precomputation": _seconds(Precomputer(), [found.parse for found in prepared]),
        "one pass": _one_pass(decoder, inputs),
        "one pass in Python": _seconds(lambda found: _python_pass(decoder, found), inputs),
        "all passes": _seconds(lambda found: decode_document(decoder, found), inputs, _REPEATS),
        "raw text": _seconds(extractor.extract, documents),
        "raw text, ten documents joined": _seconds(extractor.extract, long_documents),
        "raw text, encoder recipe": _seconds(_warm(encoder_model).extract, documents),
    }
    return seconds, sum(len(found.parse) for found in prepared)


def _one_pass(decoder: Decoder, inputs: list[Input]) -> float:
    return _seconds(lambda found: decode_pass(decoder, found), inputs, _REPEATS)


def _python_pass(decoder: Decoder, document: Input) -> None:
    decoder.open(document)
    for sentence in range(document.tokens.sentence_count):
        Oracle(decoder, sentence).decode()


def _forward_pass(documents: list[Prepared]) -> float:
    """The peer's encoder alone, on the same sentences, batched by length. Its tokenizer is not timed."""
    ensure(encoder_downloads(PEER))
    tokenizer = AutoTokenizer.from_pretrained(encoder_folder(PEER))
    encoder = AutoModel.from_pretrained(encoder_folder(PEER), add_pooling_layer=False)
    sentences = [
        found.document.text[found.parse.start[first] : found.parse.end[end - 1]]
        for found in documents
        for first, end in pairwise(found.parse.sentence_edges())
    ]
    pieces = sorted(tokenizer(sentences, truncation=True)["input_ids"], key=len)
    batches = [
        tokenizer.pad({"input_ids": pieces[at : at + _PEER_BATCH]}, return_tensors="pt")
        for at in range(0, len(pieces), _PEER_BATCH)
    ]
    with torch.inference_mode():
        encoder(**batches[0])
        return _seconds(lambda batch: encoder(**batch), batches)


def epoch_over_pass(documents: list[Prepared]) -> float:
    """An IGI epoch in the middle of training, over one pass with the weights that it leaves."""
    settings = Settings()
    training = training_set(documents, settings)
    perceptron, examples = Perceptron(settings, training.labels, training.learn_tables()), examples_of(training)
    for number in range(1, _EARLIER_EPOCHS + 1):
        perceptron.train_epoch(examples, number)
    epoch = _seconds(lambda number: perceptron.train_epoch(examples, number), [_EARLIER_EPOCHS + 1])
    return epoch / _one_pass(perceptron.averaged(), [example.document for example in examples])
