"""From a parse to atoms. Nothing here depends on the training data or the recipe."""

import re
from collections import Counter
from collections.abc import Callable
from functools import lru_cache
from itertools import chain

import numpy as np

from features.tokens import table as atoms
from features.tokens.lexicons import WORDNET_POS, lexicon
from features.tokens.syntax import Syntax
from features.tokens.table import Atoms
from pipeline.parsing.parse import Parse

_CONTENT_TAGS = ("NOUN", "PROPN", "VERB", "ADJ")
_TOPIC_WORDS = 6
_LONGEST_NAME = 4
_UPOS_FLAGS = {
    "NOUN": atoms.NOUN, "PROPN": atoms.NOUN | atoms.NAME, "VERB": atoms.VERB, "PRON": atoms.PRONOUN,
    "ADJ": atoms.MODIFIER, "DET": atoms.MODIFIER, "NUM": atoms.MODIFIER,
}  # fmt: skip
_XPOS_FLAGS = {
    "IN": atoms.PREPOSITION, "TO": atoms.PREPOSITION, "POS": atoms.POSSESSIVE, "PRP$": atoms.POSSESSIVE,
    "NNS": atoms.PLURAL, "NNPS": atoms.PLURAL, ",": atoms.COMMA | atoms.PAUSE, ":": atoms.PAUSE, ".": atoms.PAUSE,
    "``": atoms.PAUSE, "''": atoms.PAUSE,
}  # fmt: skip


class Precomputer:
    def __init__(self, atom: Callable[[str], int] = atoms.atom) -> None:
        """`atom` can be replaced to record what each checksum stands for."""
        self._atom = atom
        self._word = lru_cache(maxsize=30_000)(self._describe_word)

    def __call__(self, parse: Parse) -> Atoms:
        atom, syntax = self._atom, Syntax(parse)
        words = list(map(self._word, parse.word, parse.lemma, parse.upos, parse.xpos))
        phrases, lowest_phrase = syntax.phrases(atom)
        flags = [
            word_flags | (edge == "conj") * int(atoms.CONJUNCT) | ("subj" in edge) * int(atoms.SUBJECT)
            for (_, _, word_flags), edge in zip(words, syntax.edge)
        ]
        strings = (syntax.edge, syntax.deprel, syntax.marker, syntax.voice, _gazetteer_classes(parse))
        structure = (
            parse.head, syntax.governor, syntax.depth, syntax.subtree_start, syntax.subtree_end, syntax.coordination,
            lowest_phrase, parse.sentence, flags,
        )  # fmt: skip
        tokens = np.empty((len(parse), len(atoms.COLUMNS)), np.int32)
        split = len(atoms.WORD_ATOMS)
        tokens[:, :split] = np.frombuffer(b"".join(word[0] for word in words), np.int32).reshape(-1, split)
        tokens[:, split:] = np.array([*(list(map(atom, column)) for column in strings), *structure], np.int32).T
        bags = self._bags(parse, syntax, [word[1] for word in words])
        return Atoms(
            tokens,
            np.cumsum([0, *map(len, bags)], dtype=np.int32),
            np.fromiter(chain.from_iterable(bags), np.int32),
            np.array(phrases, np.int32).reshape(-1, len(atoms.PHRASE_FIELDS)),
            np.array(parse.sentence_edges(), np.int32),
        )

    def _bags(
        self, parse: Parse, syntax: Syntax, word_bags: list[tuple[tuple[int, ...], ...]]
    ) -> list[tuple[int, ...]]:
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

    def _describe_word(self, word: str, lemma: str, upos: str, xpos: str) -> tuple[bytes, tuple, int]:
        """The word's `WORD_ATOMS` (packed), its `WORD_BAGS` and its flags."""
        lower, lemma = word.lower(), lemma.lower()
        key = f"{lemma}.{WORDNET_POS.get(upos)}"
        synset, supersense, hypernym, verb = lexicon("senses").get(key, ("", "", "", ""))
        path = lexicon("brown").get(word) or lexicon("brown").get(lower)
        bits = f"{path:020b}"[::-1] if path else ""
        clusters, dimensions = lexicon("vectors").get(lower) or lexicon("vectors").get(lemma) or (("",) * 3, ())
        shape = re.sub(r"(.)\1\1+", r"\1\1", "".join(map(_character_class, word)))
        values = (
            lower, lemma, verb or lemma, lemma if upos in _CONTENT_TAGS else "", xpos, upos, shape,
            lower[:3], lower[-3:], lower[-4:], bits[:8], bits[:12], bits, *map(str, clusters),
            synset, hypernym, supersense,
        )  # fmt: skip
        frames = lexicon("frames").get(key, ())
        ngrams = [lower[at : at + 4] for at in range(min(len(lower) - 4, 12))] if upos in _CONTENT_TAGS else []
        # Like the code of Li et al., the paper's feature trusts a verb's frames only if it has at most two.
        bags = (frames if upos == "VERB" and len(frames) <= 2 else (), frames[:4], ngrams, map(str, dimensions))
        flags = _UPOS_FLAGS.get(upos, 0) | _XPOS_FLAGS.get(xpos, 0)
        is_given_name = upos == "PROPN" and lexicon("gazetteer").get(lower) in ("male", "female", "given")
        if is_given_name or lemma in ("he", "she", "i", "who") or (upos == "NOUN" and supersense == "noun.person"):
            flags |= atoms.PERSON
        packed = np.array(list(map(self._atom, values)), np.int32).tobytes()
        return packed, tuple(tuple(map(self._atom, bag)) for bag in bags), int(flags)


def _character_class(character: str) -> str:
    return "X" if character.isupper() else "x" if character.isalpha() else "9" if character.isdigit() else character


def _gazetteer_classes(parse: Parse) -> list[str]:
    """For each token, the class of the longest listed name that covers it."""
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
