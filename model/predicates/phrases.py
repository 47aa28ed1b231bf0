"""Finding a user's words and phrases in a parse, in any inflection."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from pipeline.english.inflection import base_forms
from pipeline.parsing.parse import Parse

_WORD = re.compile(r"[^\W_]+|[^\w\s-]")
_FARTHEST = 8  # tokens between the words of a phrase that is split, as in "paid the hackers a ransom"


class Match(NamedTuple):
    """A phrase where it stands."""

    phrase: str
    tokens: tuple[int, ...]
    head: int
    start: int  # of its trigger, in tokens: the whole phrase, or its head if it is split
    end: int


def forms_of(word: str, lemma: str) -> frozenset[str]:
    """Return the base forms that a word may have, by its spelling or by its lemma."""
    return base_forms(word) | {lemma.lower()}


def words_of(phrase: str) -> list[str]:
    """Return a phrase's words. A hyphen counts as a space."""
    return _WORD.findall(phrase.replace("_", " "))


class Phrases:
    """Some phrases, ready to be looked for. `lemmas` has those of their words, for forms such as "stole"."""

    def __init__(self, phrases: Iterable[str], lemmas: dict[str, str]) -> None:
        self._by_first: dict[str, list[tuple[str, list[frozenset[str]]]]] = defaultdict(list)
        for phrase in phrases:
            forms = [forms_of(word, lemmas.get(word.lower(), word)) for word in words_of(phrase)]
            for form in forms[0]:
                self._by_first[form].append((phrase, forms))

    def matches(self, parse: Parse) -> Iterator[Match]:
        """Yield each phrase whose words stand in a row, or are linked in the tree and near one another."""
        forms = list(map(forms_of, parse.word, parse.lemma)) if self._by_first else []
        for first, own in enumerate(forms):
            for phrase, wanted in {
                entry[0]: entry[1] for form in sorted(own) for entry in self._by_first.get(form, ())
            }.items():
                if tokens := _in_a_row(parse, forms, first, wanted):
                    yield Match(phrase, tokens, _head(parse, tokens), first, tokens[-1] + 1)
                elif tokens := _linked(parse, forms, first, wanted):
                    yield Match(phrase, tokens, head := _head(parse, tokens), head, head + 1)


def _in_a_row(parse: Parse, forms: list[frozenset[str]], first: int, wanted: list[frozenset[str]]) -> tuple[int, ...]:
    following = range(first, min(first + 2 * len(wanted), len(parse)))
    tokens = [
        token for token in following if parse.word[token] != "-" and parse.sentence[token] == parse.sentence[first]
    ]
    is_whole = len(tokens) >= len(wanted) and all(forms[token] & own for token, own in zip(tokens, wanted))
    return tuple(tokens[: len(wanted)]) if is_whole else ()


def _linked(parse: Parse, forms: list[frozenset[str]], first: int, wanted: list[frozenset[str]]) -> tuple[int, ...]:
    near = range(max(first - _FARTHEST, 0), min(first + _FARTHEST + 1, len(parse)))
    tokens, missing = [first], wanted[1:]
    while missing:
        linked = (
            token
            for token in near
            if token not in tokens and (parse.head[token] in tokens or any(parse.head[own] == token for own in tokens))
        )
        token, own = next(((token, own) for token in linked for own in missing if forms[token] & own), (None, None))
        if token is None or own is None:
            return ()
        tokens.append(token)
        missing.remove(own)
    return tuple(sorted(tokens))


def _head(parse: Parse, tokens: tuple[int, ...]) -> int:
    outside = [token for token in tokens if parse.head[token] not in tokens]
    return next((token for token in outside if parse.upos[token] == "VERB"), outside[-1])
