"""A predicate's possible senses, and the features that tell them apart."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

import numpy as np

from features.pairs.templates import string_keys
from features.tokens.lexicons import WORDNET_POS, lexicon, predicate_key
from features.tokens.table import CONTENT, TokenTable, column
from pipeline.parsing.parse import Parse
from pipeline.parsing.syntax import Syntax

_CLASSES = [column(name) for name in ("lemma", "supersense", "vector100", "vector500")]
_WORDS_TO_A_PARTICLE = 3
_NEARBY = 6  # tokens on each side whose words count as the topic
_SHARED_FEATURE_COPIES = 4  # so that they count for more, or training would memorise each sense's particle


class Candidate(NamedTuple):
    """A sense that a predicate may have."""

    sense: str
    source: str  # how it was found
    rank: int  # among the word's senses, up to 3
    functions: str  # of its numbered arguments, such as `0PAG,1PPT`; empty if PropBank's frames lack it


def learned_key(parse: Parse, token: int) -> str:
    """Return the lemma and part of speech, such as `run.v`, under which training records a predicate's senses."""
    return f"{parse.lemma[token].lower()}.{WORDNET_POS.get(parse.upos[token], 'v')}"


def candidates(syntax: Syntax, token: int, learned: Mapping[str, list[str]]) -> list[Candidate]:
    """Return a predicate's possible senses: PropBank's, and those that training saw for its `learned_key`."""
    parse = syntax.parse
    lemma, pos = parse.lemma[token].lower(), WORDNET_POS.get(parse.upos[token], "v")
    *_, verb = lexicon("senses").get(f"{lemma}.{pos}", ("",))
    word = parse.word[token].lower()
    keys = (*(predicate_key(word, lemma, other) for other in (pos, *"vna")), f"{verb}.v")
    options = _of_key(key := next(filter(None, keys)), "word")
    stem = key.rpartition(".")[0] or lemma
    for other in range(token + 1, min(token + _WORDS_TO_A_PARTICLE + 1, len(parse))):
        how = f"particle {parse.deprel[other]} {parse.head[other] == token} {other == token + 1}"
        options += _of_key(f"{stem}_{parse.word[other].lower()}.v", how)
    options += [Candidate(sense, "training", 0, "") for sense in learned.get(learned_key(parse, token), ())]
    return list({candidate.sense: candidate for candidate in reversed(options)}.values())[::-1]


def _of_key(key: str, how: str) -> list[Candidate]:
    _, senses, functions = lexicon("predicates").get(key, ("", "", ""))
    ranked = enumerate(zip(senses.split(), functions.split()))
    return [Candidate(sense, how, min(rank, 3), tags) for rank, (sense, tags) in ranked]


def sense_keys(
    syntax: Syntax, tokens: TokenTable, token: int, fillers: Sequence[tuple[str, int]], senses: Sequence[Candidate]
) -> np.ndarray:
    """Return the feature keys, int64 [senses, features], for the predicate at `token`. `fillers` are (role, token)."""
    by_sense = string_keys(_context(syntax, tokens, token, fillers), (candidate.sense for candidate in senses))
    numbers = {role[-1] for role, _ in fillers if role[-1].isdigit()}
    shared = (
        feature for candidate in senses for feature in _generic_features(candidate, numbers) * _SHARED_FEATURE_COPIES
    )
    return np.hstack([by_sense, string_keys(shared).reshape(len(senses), -1)])


def _generic_features(candidate: Candidate, role_numbers: set[str]) -> list[str]:
    """Return a candidate sense's features that do not name the sense, and so also serve one that training never saw.

    They say how it was found, its rank, and how many of `role_numbers` ("0" for a filled ARG0) its frame lacks.
    """
    lacking = sum(number not in candidate.functions for number in role_numbers) if candidate.functions else None
    return ["any", candidate.source, f"rank {candidate.rank}", f"lacks {lacking}"]


def _context(syntax: Syntax, tokens: TokenTable, token: int, fillers: Sequence[tuple[str, int]]) -> Iterator[str]:
    parse, atoms = syntax.parse, tokens.atoms
    yield from ("bias", "bias again", parse.xpos[token])
    yield from (f"word {parse.word[token].lower()}", f"as {syntax.deprel[token]}")
    yield f"roles {sorted({role for role, _ in fillers})}"
    yield f"voice {syntax.voice[token]}"
    if (governor := syntax.governor[token]) >= 0:
        yield f"below {syntax.deprel[token]} {parse.lemma[governor].lower()}"
    for child in syntax.children[token]:
        yield from (f"has {syntax.edge[child]}", f"has {syntax.edge[child]} {parse.lemma[child].lower()}")
    for role, filler in fillers:
        yield from (role, f"{role} {syntax.edge[filler]}", f"{role} {parse.upos[filler]}")
        yield from (f"{role} {value}" for value in atoms[filler, _CLASSES].tolist() if value)
    for other in (token - 1, token + 1, token + 2):
        if 0 <= other < len(parse):
            yield from (f"{other - token} {parse.word[other].lower()}", f"{other - token} {parse.xpos[other]}")
    nearby = atoms[max(token - _NEARBY, 0) : token + _NEARBY + 1, CONTENT]
    yield from (f"near {value}" for value in set(nearby.tolist()))
