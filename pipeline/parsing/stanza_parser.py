"""Stanza, driven so that a document's parse depends on its own text alone."""

import gc
import re
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from pathlib import Path
from typing import Any

import numpy as np
import stanza
import torch
from stanza.models.common.chuliu_edmonds import chuliu_edmonds, chuliu_edmonds_one_root
from stanza.models.depparse import head_constraints
from stanza.models.depparse import model as dependency_model

from pipeline.parsing.download import TRANSFORMERS_FOLDER, hub_cache
from pipeline.parsing.parse import Parse
from pipeline.parsing.words import Word, refined
from pipeline.runtime.torch_threads import one_thread

MAX_SENTENCE_TOKENS = 150  # parsing time and memory grow with the square of the length
_SENTENCES_PER_CALL = 200
# Stanza's batches suit a GPU. On one core, most of a large batch's time goes into its padding.
_PARAGRAPHS_PER_BATCH, _TOKENS_PER_BATCH = 8, 200


class StanzaParser:
    def __init__(self, folder: str, package: str, processors: list[str]) -> None:
        transformers = Path(folder, TRANSFORMERS_FOLDER)
        with one_thread(), hub_cache(transformers) if transformers.is_dir() else nullcontext():
            self._pipeline = stanza.Pipeline(
                "en",
                dir=folder,
                package=package,
                processors=",".join(processors),
                download_method=None,
                use_gpu=False,
                logging_level="ERROR",
                depparse_batch_size=_TOKENS_PER_BATCH,
            )
        self._pipeline.processors["tokenize"].trainer.args["batch_size"] = _PARAGRAPHS_PER_BATCH  # it has no option
        self._analysers = [name for name in processors if name not in ("tokenize", "mwt")]

    def parse(self, text: str, fine_tokens: bool) -> Parse:
        """One document a call: in bulk, Stanza's tokens depend on the other documents of the batch."""
        parse = Parse()
        if not text.strip():
            return parse
        with _tuned():
            sentences = list(self._sentences(text, fine_tokens))
        for first in range(0, len(sentences), _SENTENCES_PER_CALL):
            with _tuned():
                self._analyse(sentences[first : first + _SENTENCES_PER_CALL], first, parse)
        return parse

    def _analyse(self, batch: list[list[Word]], first: int, parse: Parse) -> None:
        tokens = [[{"id": at, "text": word.text} for at, word in enumerate(words, 1)] for words in batch]
        analysed = self._pipeline(stanza.Document(tokens), processors=self._analysers)
        for number, (words, sentence) in enumerate(zip(batch, analysed.sentences), first):
            _append(parse, number, words, sentence)

    def _sentences(self, text: str, fine_tokens: bool) -> Iterator[list[Word]]:
        tokenized = self._pipeline(text, processors="tokenize").sentences
        sentences = ([word for token in sentence.tokens for word in _words(token, text)] for sentence in tokenized)
        for words in refined(sentences, text) if fine_tokens else sentences:
            while len(words) > MAX_SENTENCE_TOKENS:
                pauses = range(MAX_SENTENCE_TOKENS, MAX_SENTENCE_TOKENS // 2, -1)
                cut = next((at for at in pauses if words[at - 1].text in (",", ";", ":", ".")), MAX_SENTENCE_TOKENS)
                yield words[:cut]
                del words[:cut]
            yield words


def _words(token: Any, text: str) -> list[Word]:
    """A token's words, or the token itself where they do not spell it. Stanza may join two across a space."""
    spelling = text[token.start_char : token.end_char]
    pieces = [word.text for word in token.words]
    words, start = [], token.start_char
    for piece in pieces if "".join(pieces) == spelling and all(pieces) else [spelling]:
        words += [Word(run[0], start + run.start(), start + run.end()) for run in re.finditer(r"\S+", piece)]
        start += len(piece)
    return words


def _append(parse: Parse, number: int, words: list[Word], sentence: Any) -> None:
    first = len(parse)
    for source, word in zip(words, sentence.words, strict=True):
        parse.sentence.append(number)
        parse.start.append(source.start)
        parse.end.append(source.end)
        parse.word.append(source.text)
        parse.lemma.append(word.lemma or source.text)
        parse.upos.append(word.upos or "X")
        parse.xpos.append(word.xpos or word.upos or "X")
        parse.head.append(first + word.head - 1 if word.head else -1)
        parse.deprel.append(word.deprel or "dep")
    tree = getattr(sentence, "constituency", None)
    parse.brackets += brackets(tree) if tree else [""] * len(words)


def brackets(tree: Any) -> list[str]:
    """A constituency tree as one string a token: the phrases that open there, `*`, and those that close."""
    if tree.is_preterminal():
        return ["*"]
    tokens = [token for child in tree.children for token in brackets(child)]
    tokens[0] = f"({tree.label}{tokens[0]}"
    tokens[-1] += ")"
    return tokens


def best_tree(scores: np.ndarray) -> np.ndarray:
    """Stanza's own tree, sooner.

    Stanza penalises every root arc to force a single root, which makes its search contract nearly every word. If the
    best unconstrained tree has one root already, it is the answer.
    """
    tree = chuliu_edmonds(scores.astype(np.float64))
    return tree if np.count_nonzero(tree[1:] == 0) == 1 else chuliu_edmonds_one_root(scores)


@contextmanager
def _tuned() -> Iterator[None]:
    """One torch thread and the quicker search. The caller's state is restored.

    Garbage collection waits for the end of the call. Stanza's cyclic objects then die young, instead of piling up
    until a collection of the whole heap.
    """
    collects = gc.isenabled()
    gc.disable()
    dependency_model.chuliu_edmonds_one_root = head_constraints.chuliu_edmonds_one_root = best_tree
    try:
        with one_thread(), torch.inference_mode():
            yield
    finally:
        if collects:
            gc.enable()
        dependency_model.chuliu_edmonds_one_root = head_constraints.chuliu_edmonds_one_root = chuliu_edmonds_one_root
