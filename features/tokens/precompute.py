"""From a parse to its token table. Nothing here depends on the training data or the recipe."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache
from itertools import chain
from typing import NamedTuple

import numpy as np

from features.tokens import table
from features.tokens.lexicons import WORDNET_POS, lexicon, predicate_key
from features.tokens.table import TokenTable
from pipeline.parsing.parse import Parse
from pipeline.parsing.syntax import Syntax
from pipeline.runtime.parallel import Workers

_CONTENT_TAGS = ("NOUN", "PROPN", "VERB", "ADJ")
_TOPIC_WORDS = 6
_LONGEST_NAME = 4
_UPOS_FLAGS = {
    "NOUN": table.NOUN, "PROPN": table.NOUN | table.NAME, "VERB": table.VERB, "PRON": table.PRONOUN,
    "ADJ": table.MODIFIER, "DET": table.MODIFIER, "NUM": table.MODIFIER,
}  # fmt: skip
_XPOS_FLAGS = {
    "IN": table.PREPOSITION, "TO": table.PREPOSITION, "POS": table.POSSESSIVE, "PRP$": table.POSSESSIVE,
    "NNS": table.PLURAL, "NNPS": table.PLURAL, ",": table.COMMA | table.PAUSE, ":": table.PAUSE, ".": table.PAUSE,
    "``": table.PAUSE, "''": table.PAUSE,
}  # fmt: skip
_Bags = tuple[tuple[int, ...], ...]


class _Word(NamedTuple):
    atoms: bytes  # its WORD_ATOMS, as int32
    bags: _Bags  # its WORD_BAGS
    flags: int


class Precomputer:
    """A function from a parse to its token table, with a cache of recent words."""

    def __init__(self, atom: Callable[[str], int] = table.atom) -> None:
        """Take the function from a string to its atom. Explanations pass one that also records the strings."""
        self._atom = atom
        self._word = lru_cache(maxsize=30_000)(self._describe_word)

    def __call__(self, parse: Parse) -> TokenTable:
        atom, syntax = self._atom, Syntax(parse)
        words: list[_Word] = list(map(self._word, parse.word, parse.lemma, parse.upos, parse.xpos))
        phrases, lowest_phrase = syntax.phrases(atom)
        flags = [
            word.flags | (edge == "conj") * int(table.CONJUNCT) | ("subj" in edge) * int(table.SUBJECT)
            for word, edge in zip(words, syntax.edge)
        ]
        strings = (syntax.edge, syntax.deprel, syntax.marker, syntax.voice, _gazetteer_classes(parse))
        structure = (
            parse.head, syntax.governor, syntax.depth, syntax.subtree_start, syntax.subtree_end, syntax.coordination,
            lowest_phrase, parse.sentence, flags,
        )  # fmt: skip
        atoms = np.empty((len(parse), len(table.COLUMNS)), np.int32)
        split = len(table.WORD_ATOMS)
        atoms[:, :split] = np.frombuffer(b"".join(word.atoms for word in words), np.int32).reshape(-1, split)
        atoms[:, split:] = np.array([*(list(map(atom, column)) for column in strings), *structure], np.int32).T
        bags = self._bags(parse, syntax, [word.bags for word in words])
        return TokenTable(
            atoms,
            np.cumsum([0, *map(len, bags)], dtype=np.int32),
            np.fromiter(chain.from_iterable(bags), np.int32),
            np.array([[*vars(phrase).values()] for phrase in phrases], np.int32).reshape(-1, len(table.PHRASE_COLUMNS)),
            np.array(parse.sentence_edges(), np.int32),
        )

    def _bags(self, parse: Parse, syntax: Syntax, word_bags: list[_Bags]) -> list[tuple[int, ...]]:
        atom, edge = self._atom, syntax.edge
        content = Counter(lemma.lower() for lemma, upos in zip(parse.lemma, parse.upos) if upos in ("NOUN", "VERB"))
        topic = tuple(atom(lemma) for lemma, count in content.most_common(_TOPIC_WORDS) if count > 1)
        bags: list[tuple[int, ...]] = []
        for token, dependents in enumerate(syntax.children):
            bags += word_bags[token]
            if kept := [child for child in dependents if edge[child] != "punct"]:
                bags.append(tuple(atom(f"{edge[child]} {parse.lemma[child].lower()}") for child in kept))
                bags.append(tuple(atom(edge[child]) for child in kept))
                bags.append(tuple(atom(f"{edge[child]} {parse.upos[child]}") for child in kept))
            else:
                bags += (), (), ()
            bags.append(() if token else topic)  # the first token carries the document's topic
        return bags

    def _describe_word(self, word: str, lemma: str, upos: str, xpos: str) -> _Word:
        lower, lemma = word.lower(), lemma.lower()
        key = f"{lemma}.{WORDNET_POS.get(upos)}"
        synset, supersense, hypernym, verb = lexicon("senses").get(key, ("", "", "", ""))
        predicate, senses, functions = lexicon("predicates").get(
            predicate_key(lower, lemma, WORDNET_POS.get(upos, "")), ("", "", "")
        )
        path = lexicon("brown").get(word) or lexicon("brown").get(lower)
        bits = f"{path:020b}"[::-1] if path else ""
        clusters, dimensions = lexicon("vectors").get(lower) or lexicon("vectors").get(lemma) or (("",) * 3, ())
        shape = re.sub(r"(.)\1\1+", r"\1\1", "".join(map(_character_class, word)))
        values = (
            lower, lemma, verb or lemma, lemma if upos in _CONTENT_TAGS else "", xpos, upos, shape,
            lower[:3], lower[-3:], lower[-4:], bits[:8], bits[:12], bits, *map(str, clusters),
            synset, hypernym, supersense, predicate, senses.partition(" ")[0], functions.partition(" ")[0],
        )  # fmt: skip
        frames = lexicon("frames").get(key, ())
        ngrams = [lower[at : at + 4] for at in range(min(len(lower) - 4, 12))] if upos in _CONTENT_TAGS else []
        # Like the code of Li et al., the paper's feature uses a verb's frames only if it has at most two.
        bags = (frames if upos == "VERB" and len(frames) <= 2 else (), frames[:4], ngrams, map(str, dimensions))
        flags = _UPOS_FLAGS.get(upos, 0) | _XPOS_FLAGS.get(xpos, 0)
        is_given_name = upos == "PROPN" and lexicon("gazetteer").get(lower) in ("male", "female", "given")
        if is_given_name or lemma in ("he", "she", "i", "who") or (upos == "NOUN" and supersense == "noun.person"):
            flags |= table.PERSON
        packed = np.array(list(map(self._atom, values)), np.int32).tobytes()
        return _Word(packed, tuple(tuple(map(self._atom, bag)) for bag in bags), int(flags))


def _character_class(character: str) -> str:
    return "X" if character.isupper() else "x" if character.isalpha() else "9" if character.isdigit() else character


def _gazetteer_classes(parse: Parse) -> list[str]:
    """Return, for each token, the class of the longest listed name that covers it."""
    names, classes = lexicon("gazetteer"), [""] * len(parse)
    for start, word in enumerate(parse.word):
        if classes[start] or not (parse.upos[start] == "PROPN" or (word[0].isupper() and parse.upos[start] == "ADJ")):
            continue
        for end in range(min(start + _LONGEST_NAME, len(parse)), start, -1):
            if kind := names.get(" ".join(parse.word[start:end]).lower()):
                classes[start:end] = [kind] * (end - start)
                break
    return classes


precompute = Precomputer()
_SHARD_TOKENS = 150_000


def precompute_all(parses: Iterable[Parse], workers: Workers) -> Iterator[TokenTable]:
    """Compute each parse's token table, spread over the workers."""
    return workers.map_in_shards(_precompute, parses, len, _SHARD_TOKENS)


def _precompute(parse: Parse) -> TokenTable:
    return precompute(parse)  # which holds a cache, and so cannot itself be sent to a worker
