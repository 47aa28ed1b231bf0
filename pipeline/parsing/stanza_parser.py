"""Stanza, driven so that a document's parse depends on its own text alone."""

import gc
import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, nullcontext
from itertools import islice
from pathlib import Path
from typing import Any, NamedTuple

import stanza
import torch

from pipeline.accelerated.stanza_networks import Networks, Tags, Token, Tree, quick_loading
from pipeline.parsing.download import hub_cache
from pipeline.parsing.parse import Parse
from pipeline.parsing.transformer_cache import TRANSFORMERS_FOLDER
from pipeline.parsing.words import Word, refined
from pipeline.runtime.torch_threads import one_thread

MAX_SENTENCE_TOKENS = 150  # parsing time and memory grow with the square of the length
_SENTENCES_PER_CALL = 200
_RUN = re.compile(r"\S+")


class _Analysis(NamedTuple):
    tags: Tags
    lemmas: list[str]
    tree: Tree


class StanzaParser:
    def __init__(self, folder: str, package: str, processors: list[str]) -> None:
        transformers = Path(folder, TRANSFORMERS_FOLDER)
        own_cache = hub_cache(transformers, offline=True) if transformers.is_dir() else nullcontext()
        with one_thread(), quick_loading(), own_cache:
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

    def parse(self, texts: Sequence[str], fine_tokens: bool) -> list[Parse]:
        """Several texts share batches, but one with a close call is read again alone, so that the others cannot tip it.

        Each is always cut into words alone: in bulk, Stanza's tokens depend on the padding.
        """
        with _tuned():
            documents = [list(self._sentences(text, fine_tokens)) if text.strip() else [] for text in texts]
        if len(documents) == 1 or not self._networks.finds_close_calls:
            return [self._parse_of(sentences, self._analysed(sentences)) for sentences in documents]
        shared = iter(self._analysed([words for sentences in documents for words in sentences], judge=True))
        parses = []
        for sentences in documents:
            own = list(islice(shared, len(sentences)))
            is_close = any(tags.is_close_call or tree.is_close_call for tags, _, tree in own)
            parses.append(self._parse_of(sentences, self._analysed(sentences) if is_close else own))
        return parses

    def _analysed(self, all_words: list[list[Word]], judge: bool = False) -> list[_Analysis]:
        analyses: list[_Analysis] = []
        for first in range(0, len(all_words), _SENTENCES_PER_CALL):
            sentences = [[word.text for word in words] for words in all_words[first : first + _SENTENCES_PER_CALL]]
            with _tuned():
                tags = self._networks.tags(sentences)
                lemmas = self._networks.lemmas(sentences, tags)
                trees = self._networks.trees(sentences, tags, lemmas, judge)
            analyses += map(_Analysis, tags, lemmas, trees)
        return analyses

    def _parse_of(self, all_words: list[list[Word]], analyses: list[_Analysis]) -> Parse:
        parse = Parse()
        for number, (words, (tags, lemmas, tree)) in enumerate(zip(all_words, analyses)):
            parse.head += [len(parse) + int(head) - 1 if head else -1 for head, _ in tree.arcs]
            parse.deprel += [relation for _, relation in tree.arcs]
            parse.sentence += [number] * len(words)
            parse.start += [word.start for word in words]
            parse.end += [word.end for word in words]
            parse.word += [word.text for word in words]
            parse.lemma += lemmas
            parse.upos += tags.upos
            parse.xpos += [upos if xpos == "_" else xpos for upos, xpos in zip(tags.upos, tags.xpos)]
        for first in range(0, len(all_words), _SENTENCES_PER_CALL):
            batch = slice(first, first + _SENTENCES_PER_CALL)
            parse.brackets += self._brackets(all_words[batch], [analysis.tags for analysis in analyses[batch]])
        return parse

    def _brackets(self, sentences: list[list[Word]], tags: list[Tags]) -> list[str]:
        if "constituency" not in self._pipeline.processors:
            return [""] * sum(map(len, sentences))
        tagged = [
            [
                {"id": at, "text": word.text, "upos": upos, "xpos": xpos}
                for at, (word, upos, xpos) in enumerate(zip(words, own.upos, own.xpos), 1)
            ]
            for words, own in zip(sentences, tags)
        ]
        with _tuned():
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
