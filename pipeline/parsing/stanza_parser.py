"""Stanza, driven so that a document's parse depends on its own text alone."""

import gc
import re
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from pathlib import Path
from typing import Any

import stanza
import torch

from pipeline.parsing.download import TRANSFORMERS_FOLDER, hub_cache
from pipeline.parsing.parse import Parse
from pipeline.parsing.stanza_inside import Networks, Tags, Token, quick_loading
from pipeline.parsing.words import Word, refined
from pipeline.runtime.torch_threads import one_thread

MAX_SENTENCE_TOKENS = 150  # parsing time and memory grow with the square of the length
_SENTENCES_PER_CALL = 200
_RUN = re.compile(r"\S+")


class StanzaParser:
    def __init__(self, folder: str, package: str, processors: list[str]) -> None:
        transformers = Path(folder, TRANSFORMERS_FOLDER)
        with one_thread(), quick_loading(), hub_cache(transformers) if transformers.is_dir() else nullcontext():
            self._pipeline = stanza.Pipeline(
                "en",
                dir=folder,
                package=package,
                processors=",".join(processors),
                download_method=None,
                use_gpu=False,
                logging_level="ERROR",
            )
            self._networks = Networks(self._pipeline)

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
        sentences = [[word.text for word in words] for words in batch]
        tags = self._networks.tags(sentences)
        lemmas = self._networks.lemmas(sentences, tags)
        trees = self._networks.trees(sentences, tags, lemmas)
        for number, (words, own_tags, own_lemmas, tree) in enumerate(zip(batch, tags, lemmas, trees), first):
            parse.head += [len(parse) + int(head) - 1 if head else -1 for head, _ in tree]
            parse.deprel += [relation for _, relation in tree]
            parse.sentence += [number] * len(words)
            parse.start += [word.start for word in words]
            parse.end += [word.end for word in words]
            parse.word += [word.text for word in words]
            parse.lemma += own_lemmas
            parse.upos += own_tags.upos
            parse.xpos += [upos if xpos == "_" else xpos for upos, xpos in zip(*own_tags)]
        parse.brackets += self._brackets(sentences, tags)

    def _brackets(self, sentences: list[list[str]], tags: list[Tags]) -> list[str]:
        if "constituency" not in self._pipeline.processors:
            return [""] * sum(map(len, sentences))
        tagged = [
            [
                {"id": at, "text": word, "upos": upos, "xpos": xpos}
                for at, (word, upos, xpos) in enumerate(zip(words, *own), 1)
            ]
            for words, own in zip(sentences, tags)
        ]
        analysed = self._pipeline(stanza.Document(tagged), processors=["constituency"])
        return [token for sentence in analysed.sentences for token in brackets(sentence.constituency)]

    def _sentences(self, text: str, fine_tokens: bool) -> Iterator[list[Word]]:
        sentences = (
            [word for token in tokens for word in _words(token, text)] for tokens in self._networks.tokens(text)
        )
        for words in refined(sentences, text) if fine_tokens else sentences:
            while len(words) > MAX_SENTENCE_TOKENS:
                pauses = range(MAX_SENTENCE_TOKENS, MAX_SENTENCE_TOKENS // 2, -1)
                cut = next((at for at in pauses if words[at - 1].text in (",", ";", ":", ".")), MAX_SENTENCE_TOKENS)
                yield words[:cut]
                del words[:cut]
            yield words


def _words(token: Token, text: str) -> list[Word]:
    """A token's words, or the token itself where they do not spell it. Stanza may join two across a space."""
    spelling, words, start = text[token.start : token.end], [], token.start
    for piece in token.words if "".join(token.words) == spelling and all(token.words) else [spelling]:
        words += [Word(run[0], start + run.start(), start + run.end()) for run in _RUN.finditer(piece)]
        start += len(piece)
    return words


def brackets(tree: Any) -> list[str]:
    """A constituency tree as one string a token: the phrases that open there, `*`, and those that close."""
    if tree.is_preterminal():
        return ["*"]
    tokens = [token for child in tree.children for token in brackets(child)]
    tokens[0] = f"({tree.label}{tokens[0]}"
    tokens[-1] += ")"
    return tokens


@contextmanager
def _tuned() -> Iterator[None]:
    """One torch thread. The caller's state is restored.

    Garbage collection waits for the end of the call. Stanza's cyclic objects then die young, instead of piling up
    until a collection of the whole heap.
    """
    collects = gc.isenabled()
    gc.disable()
    try:
        with one_thread(), torch.inference_mode():
            yield
    finally:
        if collects:
            gc.enable()
