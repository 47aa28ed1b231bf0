"""Running any Stanza package through Stanza's public calls."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import stanza

Sentence = Sequence[str]


class Token(NamedTuple):
    """A token's offsets in the text, and the words that it consists of."""

    start: int
    end: int
    words: Sequence[str]  # such as `did` and `n't`


class Analysis(NamedTuple):
    """A sentence's tags, lemmas and trees, with one entry for each word."""

    upos: list[str]
    xpos: list[str]
    lemmas: list[str]
    arcs: list[tuple[int, str]]  # the head, counted from 1, and the relation
    brackets: list[str]  # empty strings without a constituency model
    is_close_call: bool = True  # whether the other sentences of the batch may have changed it, through rounding


class StanzaCalls:
    """Tokenizes texts and analyses sentences with a loaded pipeline."""

    finds_close_calls = False

    def __init__(self, pipeline: stanza.Pipeline) -> None:
        self._pipeline = pipeline

    def tokens(self, text: str) -> Iterator[list[Token]]:
        """Yield the tokens of each sentence of a text."""
        for sentence in self._pipeline(text, processors="tokenize,mwt").sentences:
            yield [Token(t.start_char, t.end_char, [word.text for word in t.words]) for t in sentence.tokens]

    def analyse(self, sentences: Sequence[Sentence], find_close_calls: bool) -> list[Analysis]:
        """Tag, lemmatise and parse sentences.

        `find_close_calls` asks which results are so narrow that rounding in a batch could change them. Without it, or
        where the backend cannot tell, all are marked `is_close_call`.
        """
        rows = [[{"id": at, "text": word} for at, word in enumerate(words, 1)] for words in sentences]
        document = self._pipeline(stanza.Document(rows), processors="pos,lemma,depparse,constituency")
        return [
            Analysis(
                [word.upos for word in sentence.words],
                [word.xpos or "_" for word in sentence.words],
                [word.lemma or "_" for word in sentence.words],
                [(word.head, word.deprel) for word in sentence.words],
                brackets(sentence.constituency) if sentence.constituency else [""] * len(sentence.words),
            )
            for sentence in document.sentences
        ]


def brackets(tree: Any) -> list[str]:
    """Write a constituency tree as one string a token: the phrases that open there, `*`, and those that close."""
    if tree.is_preterminal():
        return ["*"]
    tokens = [token for child in tree.children for token in brackets(child)]
    tokens[0] = f"({tree.label}{tokens[0]}"
    tokens[-1] += ")"
    return tokens
