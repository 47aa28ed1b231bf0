"""Rules that add the arguments which PropBank does not mark, such as those of a neighbouring predicate."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from model.predicates.labels import MODIFIER, PREPOSITIONS, PRICE
from pipeline.parsing.syntax import Syntax

Roles = Mapping[int, Sequence[tuple[str, int]]]  # for each predicate's token, its roles with their fillers' tokens
# Support verbs, whose agent is also that of their object: "the army carried out raids". The lists are model-written.
_SUPPORTING = {
    "carry", "conduct", "launch", "stage", "hold", "host", "make", "plan", "commit", "attend", "join", "begin", "start",
    "continue", "wage", "lead", "mount", "claim", "admit", "deny", "threaten", "announce", "impose", "sign", "reach",
    "file", "open", "order", "resume", "complete", "declare",
}  # fmt: skip
_BLAMING = {"accuse", "convict", "charge", "suspect", "blame"}  # their patient is the agent of what they govern
_STRIKING = {"strike", "hit", "rock", "shake", "devastate", "batter", "sweep"}
_CURRENCIES = {"dollar", "euro", "pound", "yen", "yuan", "franc", "rupee", "rouble", "ruble", "peso", "cent"}
_LOCATIVES = ("in", "at", "near", "outside", "inside", "across", "throughout", "off")
_NEW_STATEMENT = ("ccomp", "parataxis", "acl:relcl")
_FARTHEST_PLACE = 4  # steps in the tree


class Implied(NamedTuple):
    """An argument, in tokens."""

    predicate: int
    role: str
    filler: int


def implied_arguments(syntax: Syntax, roles: Roles, locations: set[int]) -> Iterator[Implied]:
    """Yield the arguments that rules add to those in `roles`. `locations` are the head tokens of place mentions."""
    governors = {filler: predicate for predicate, args in roles.items() for role, filler in args if role[:3] == "ARG"}
    places = {filler for args in roles.values() for role, filler in args if role == "Place"} - roles.keys()
    places |= {token for token in locations if syntax.marker[token] in _LOCATIVES}
    places = {token for token in places if _is_named(syntax, token)}  # unlike "in prison", which is one verb's alone
    for predicate, args in roles.items():
        filled, fillers = {role for role, _ in args if role != "Place"}, {predicate, *(filler for _, filler in args)}
        for role, filler in (
            *_from_conjuncts(syntax, roles, predicate),
            *_from_support(syntax, roles, governors.get(predicate)),
            *_from_the_clause(syntax, roles, predicate),
        ):
            if role not in filled and filler not in fillers:
                filled.add(role)
                yield Implied(predicate, role, filler)
        if "Place" not in filled and not any(role == "Place" and filler not in roles for role, filler in args):
            yield from (Implied(predicate, "Place", place) for place in _nearest(syntax, predicate, places, fillers))
        for child in syntax.children[predicate]:
            is_an_object = syntax.parse.deprel[child].startswith(("obl", "nmod"))
            if is_an_object and syntax.marker[child] in PREPOSITIONS and not _says_when(syntax, args, child):
                yield Implied(predicate, syntax.marker[child], child)
            if _is_price(syntax, child):
                yield Implied(predicate, PRICE, child)
            elif _is_modifier(syntax, child) and ("Time", child) not in args:
                yield Implied(predicate, MODIFIER, child)


def _says_when(syntax: Syntax, roles: Sequence[tuple[str, int]], token: int) -> bool:
    """Tell whether a token is a time, as in "from May to June" but not in "sentenced to five years"."""
    times = [filler for role, filler in roles if role == "Time"]
    return token in times and (syntax.marker[token] != "to" or any(syntax.marker[other] == "from" for other in times))


def _is_modifier(syntax: Syntax, token: int) -> bool:
    return syntax.parse.deprel[token] == "compound" and syntax.parse.upos[token] in ("NOUN", "PROPN")


def _is_price(syntax: Syntax, token: int) -> bool:
    parse = syntax.parse
    is_money = parse.xpos[token] == "$" or parse.word[token].lower().removesuffix("s") in _CURRENCIES
    has_number = any(parse.upos[child] == "NUM" for child in syntax.children[token])
    return is_money and has_number and (syntax.marker[token] in ("for", "at") or parse.deprel[token] == "compound")


def _is_named(syntax: Syntax, head: int) -> bool:
    return "PROPN" in syntax.parse.upos[syntax.subtree_start[head] : syntax.subtree_end[head]]


def _from_conjuncts(syntax: Syntax, roles: Roles, predicate: int) -> Iterator[tuple[str, int]]:
    """Yield the arguments that a predicate shares with its conjuncts, as in "Ann shot and killed Bo"."""
    parse, first = syntax.parse, syntax.coordination[predicate]
    for other in (first, *syntax.children[first]):
        if other != predicate and other in roles and syntax.coordination[other] == first:
            earlier, later = sorted((other, predicate))
            has_subject = any("subj" in parse.deprel[child] for child in syntax.children[later])
            if not has_subject and parse.xpos[other] == parse.xpos[predicate]:
                yield from (pair for pair in roles[other] if pair[1] < earlier or later - earlier <= 2)


def _from_support(syntax: Syntax, roles: Roles, governor: int | None) -> Iterator[tuple[str, int]]:
    if governor is not None:
        lemma = syntax.parse.lemma[governor].lower()
        if lemma in _SUPPORTING or lemma in _BLAMING:
            names = {"ARG0": "ARG0", "Time": "Time"} if lemma in _SUPPORTING else {"ARG1": "ARG0"}
            yield from ((names[role], filler) for role, filler in roles[governor] if role in names)


def _from_the_clause(syntax: Syntax, roles: Roles, predicate: int) -> Iterator[tuple[str, int]]:
    """Yield the time and place that a predicate takes from its verb: "a quake hit Japan on Friday, killing three"."""
    parse, verb = syntax.parse, syntax.parse.head[predicate]
    is_subject = parse.deprel[predicate] == "nsubj"
    if is_subject or (syntax.edge[predicate] == "advcl" and parse.xpos[predicate] == "VBG"):
        names = {"Time": "Time"} | ({"ARG1": "Place"} if is_subject and parse.lemma[verb].lower() in _STRIKING else {})
        yield from ((names[role], filler) for role, filler in roles.get(verb, ()) if role in names)


def _nearest(syntax: Syntax, predicate: int, wanted: set[int], barred: set[int]) -> list[int]:
    """Return, as a list of at most one, the wanted token nearest to the predicate in the tree of its statement."""
    parse, ring, seen = syntax.parse, [predicate], {predicate}
    for _ in range(_FARTHEST_PLACE):
        below = [child for token in ring for child in syntax.children[token]]
        below = [child for child in below if parse.deprel[child] not in _NEW_STATEMENT]
        above = [parse.head[token] for token in ring if parse.deprel[token] not in _NEW_STATEMENT]
        seen.update(ring := [token for token in (*below, *above) if token >= 0 and token not in seen])
        if places := [token for token in ring if token in wanted and token not in barred]:
            return places[:1]
    return []
