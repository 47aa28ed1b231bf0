"""The phrase around a word: as an argument of a predicate, or as a bare mention."""

from collections.abc import Collection
from itertools import takewhile

from pipeline.parsing.syntax import Syntax

_OPENERS = ("case", "mark", "cc", "punct")  # no phrase begins with one of these
_NAME_PARTS = ("compound", "flat")
_OF_A_NOUN = (*_NAME_PARTS, "amod", "nummod", "det", "nmod:poss")
_PAIRED = {")": "(", "]": "[", '"': '"', "”": "“"}


def argument_phrase(syntax: Syntax, head: int, predicate: int, other_fillers: Collection[int]) -> tuple[int, int]:
    """Return an argument's token span: its head's subtree, without the branches of the predicate and other fillers."""
    if syntax.parse.xpos[head] == "PRP":  # whatever the parser has hung on it
        return head, head + 1
    parse, barred = syntax.parse, {_branch_of(syntax, head, token) for token in (predicate, *other_fillers)}
    is_above = _branch_of(syntax, head, predicate) is not None
    # What follows a copula heads the whole clause, whose further parts are not its own.
    not_its_own = ("advcl", "parataxis", "discourse", "aux") if is_above else ("parataxis",)

    def belongs(child: int) -> bool:
        is_clause = any("subj" in parse.deprel[below] for below in syntax.children[child])
        is_next_clause = is_above and parse.deprel[child] == "conj" and is_clause
        return child not in barred and parse.deprel[child] not in not_its_own and not is_next_clause

    start, end = head, head + 1
    for child in takewhile(belongs, (child for child in reversed(syntax.children[head]) if child < head)):
        start = start if parse.deprel[child] in _OPENERS else min(start, syntax.subtree_start[child])
    for child in takewhile(belongs, (child for child in syntax.children[head] if child > head)):
        end = end if parse.deprel[child] in _OPENERS else max(end, syntax.subtree_end[child])
    # In a tree whose arcs cross, a branch may reach over the predicate.
    start, end = (max(start, predicate + 1), end) if predicate < head else (start, min(end, predicate))
    return _with_bound(syntax, start), _closed(syntax, start, end)


def mention_phrase(syntax: Syntax, head: int) -> tuple[int, int]:
    """Return the token span of the mention with this head: a name, or a noun with the words before it."""
    parse = syntax.parse
    kinds = (*_NAME_PARTS, "amod") if parse.upos[head] == "PROPN" else _OF_A_NOUN
    parts = [child for child in syntax.children[head] if parse.deprel[child] in kinds]
    start = min([head, *(syntax.subtree_start[part] for part in parts)])
    return start, max([head + 1, *(syntax.subtree_end[part] for part in parts)])


def _branch_of(syntax: Syntax, head: int, token: int) -> int | None:
    """Return the head's child whose subtree holds the token, or None."""
    while token >= 0 and syntax.parse.head[token] != head:
        token = syntax.parse.head[token]
    return token if token >= 0 else None


def _with_bound(syntax: Syntax, start: int) -> int:
    """Return the start, moved before the `at least` or `up to` of a number, which the parser takes for prepositions."""
    parse = syntax.parse
    for first in range(max(start - 2, 0), start):
        bound = " ".join(parse.word[first : first + 2]).lower()
        if bound in ("at least", "at most") or (bound == "up to" and parse.xpos[start] in ("CD", "$")):
            return first
    return start


def _closed(syntax: Syntax, start: int, end: int) -> int:
    """Return the phrase's end, moved past a closing bracket or quotation mark that the phrase has opened."""
    words, sentences = syntax.parse.word, syntax.parse.sentence
    if end >= len(words) or words[end] not in _PAIRED or sentences[end] != sentences[start]:
        return end
    inside, opening, closing = words[start:end], _PAIRED[words[end]], words[end]
    is_open = inside.count(opening) % 2 if opening == closing else inside.count(opening) > inside.count(closing)
    return end + 1 if is_open else end
