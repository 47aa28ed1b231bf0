"""Stanza, driven so that a document's parse depends on its own text alone."""

import gc
import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, nullcontext
from itertools import islice
from pathlib import Path

import stanza
import torch

from pipeline.parsing.download import hub_cache
from pipeline.parsing.packages import COMPACT, ParserPackage
from pipeline.parsing.parse import Parse
from pipeline.parsing.stanza_calls import Analysis, StanzaCalls, Token
from pipeline.parsing.transformer_cache import TRANSFORMERS_FOLDER
from pipeline.parsing.words import Word, refined
from pipeline.runtime.torch_threads import one_thread

MAX_SENTENCE_TOKENS = 150  # parsing time and memory grow with the square of the length
_SENTENCES_PER_CALL = 200
_ACCELERATED_STANZA = "1.15.1"  # the version whose private parts `stanza_networks` knows
_RUN = re.compile(r"\S+")


class StanzaParser:
    """A loaded Stanza package, which parses readable texts."""

    def __init__(self, package: ParserPackage) -> None:
        if package.name == COMPACT and stanza.__version__ == _ACCELERATED_STANZA:
            from pipeline.accelerated.stanza_networks import CompactNetworks, quick_loading

            with one_thread(), quick_loading():
                self.backend: StanzaCalls = CompactNetworks(_load_pipeline(package))
        else:
            with one_thread():
                # A remembered lemma would carry the rounding of one document's batch into the next.
                self.backend = StanzaCalls(_load_pipeline(package, lemma_store_results=False))

    def parse(self, texts: Sequence[str], fine_tokens: bool) -> list[Parse]:
        """Parse the texts, each with the result that it would have alone. `fine_tokens` cuts Stanza's words further.

        Where the backend can tell when rounding might decide a parse, texts share batches, and such a text is parsed
        again alone. Each is always cut into words alone: in bulk, Stanza's tokens depend on the padding.
        """
        with _inference():
            documents = [list(self._sentences(text, fine_tokens)) if text.strip() else [] for text in texts]
        if len(documents) == 1 or not self.backend.finds_close_calls:
            return [_parse_of(sentences, self._analyse(sentences)) for sentences in documents]
        shared = iter(self._analyse([words for sentences in documents for words in sentences], find_close_calls=True))
        parses = []
        for sentences in documents:
            analyses = list(islice(shared, len(sentences)))
            if any(analysis.is_close_call for analysis in analyses):
                analyses = self._analyse(sentences)
            parses.append(_parse_of(sentences, analyses))
        return parses

    def _analyse(self, sentences: list[list[Word]], find_close_calls: bool = False) -> list[Analysis]:
        analyses = []
        for first in range(0, len(sentences), _SENTENCES_PER_CALL):
            batch = [[word.text for word in words] for words in sentences[first : first + _SENTENCES_PER_CALL]]
            with _inference():
                analyses += self.backend.analyse(batch, find_close_calls)
        return analyses

    def _sentences(self, text: str, fine_tokens: bool) -> Iterator[list[Word]]:
        sentences = ([word for token in tokens for word in _words(token, text)] for tokens in self.backend.tokens(text))
        for words in refined(sentences, text) if fine_tokens else sentences:
            while len(words) > MAX_SENTENCE_TOKENS:
                pauses = range(MAX_SENTENCE_TOKENS, MAX_SENTENCE_TOKENS // 2, -1)
                cut = next((at for at in pauses if words[at - 1].text in (",", ";", ":", ".")), MAX_SENTENCE_TOKENS)
                yield words[:cut]
                del words[:cut]
            yield words


def _load_pipeline(package: ParserPackage, **options: object) -> stanza.Pipeline:
    options |= {"download_method": None, "use_gpu": False, "logging_level": "ERROR"}
    transformers = Path(package.folder, TRANSFORMERS_FOLDER)
    with hub_cache(transformers, offline=True) if transformers.is_dir() else nullcontext():
        return stanza.Pipeline("en", package.folder, package.package, ",".join(package.processors), **options)


def _parse_of(sentences: list[list[Word]], analyses: list[Analysis]) -> Parse:
    parse = Parse()
    for number, (words, analysis) in enumerate(zip(sentences, analyses)):
        parse.head += [len(parse) + int(head) - 1 if head else -1 for head, _ in analysis.arcs]
        parse.deprel += [relation for _, relation in analysis.arcs]
        parse.sentence += [number] * len(words)
        parse.start += [word.start for word in words]
        parse.end += [word.end for word in words]
        parse.word += [word.text for word in words]
        parse.lemma += analysis.lemmas
        parse.upos += analysis.upos
        parse.xpos += [upos if xpos == "_" else xpos for upos, xpos in zip(analysis.upos, analysis.xpos)]
        parse.brackets += analysis.brackets
    return parse


def _words(token: Token, text: str) -> list[Word]:
    """Return a token's words, or the token itself where they do not spell it. Stanza may join two across a space."""
    spelling, words, start = text[token.start : token.end], [], token.start
    for piece in token.words if "".join(token.words) == spelling and all(token.words) else [spelling]:
        words += [Word(run[0], start + run.start(), start + run.end()) for run in _RUN.finditer(piece)]
        start += len(piece)
    return words


@contextmanager
def _inference() -> Iterator[None]:
    """Run torch on one thread, without gradients or garbage collection, and then restore the caller's settings.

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
