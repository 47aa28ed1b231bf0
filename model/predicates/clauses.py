"""Repairs to impossible dependency trees, where the parser's slip would swap who did what to whom."""

from collections import defaultdict
from dataclasses import replace

from pipeline.parsing.parse import Parse

_NOUNS = ("NOUN", "PROPN", "PRON", "NUM", "SYM")
_OPEN_A_CLAUSE = ("after", "before", "since", "until", "as")  # and are prepositions too
_FINITE = ("VBD", "VBP", "VBZ", "MD")
_OF_THE_SENTENCE = ("punct", "conj", "advcl", "obl", "parataxis")


def with_mended_clauses(parse: Parse) -> Parse:
    """Return a copy of the parse with missed main verbs, subjects and indirect objects reattached."""
    clauses = _Clauses(replace(parse, head=list(parse.head), deprel=list(parse.deprel), xpos=list(parse.xpos)))
    for verb in (token for token, tag in enumerate(parse.upos) if tag == "VERB"):
        clauses.find_main_verb(verb)
        clauses.find_subject(verb)
        clauses.find_indirect_object(verb)
    return clauses.parse


class _Clauses:
    def __init__(self, parse: Parse) -> None:
        self.parse = parse
        self._children: dict[int, list[int]] = defaultdict(list)
        for token, head in enumerate(parse.head):
            self._children[head].append(token)

    def _below(self, head: int, *relations: str) -> list[int]:
        """Return the head's children that have one of these relations, or a subtype of one."""
        return sorted(token for token in self._children[head] if self.parse.deprel[token].split(":")[0] in relations)

    def _attach(self, token: int, head: int, relation: str) -> None:
        self._children[self.parse.head[token]].remove(token)
        self._children[head].append(token)
        self.parse.head[token], self.parse.deprel[token] = head, relation

    def find_main_verb(self, verb: int) -> None:
        """Make the verb the root in `A court sentenced Smith.` Without the stop it may be a headline, and stays."""
        parse, noun = self.parse, self.parse.head[verb]
        if parse.deprel[verb] != "acl" or parse.xpos[verb] != "VBN" or parse.head[noun] >= 0 or noun > verb:
            return
        objects = [token for token in self._below(verb, "obj", "xcomp") if parse.upos[token] in _NOUNS]
        has_stop = any(parse.word[token] == "." for token in self._below(noun, "punct"))
        is_a_clause = parse.upos[noun] not in _NOUNS or self._below(noun, "cop", "nsubj", "case")
        could_be_finite = parse.word[verb].endswith("ed") and parse.upos[verb - 1] != "PUNCT"
        if objects and has_stop and could_be_finite and not is_a_clause:
            self._attach(verb, -1, "root")
            self._attach(noun, verb, "nsubj")
            self._attach(objects[0], verb, "obj")
            parse.xpos[verb] = "VBD"
            for token in self._below(noun, *_OF_THE_SENTENCE):
                if token > verb:
                    self._attach(token, verb, parse.deprel[token])

    def find_subject(self, verb: int) -> None:
        """Make the noun the subject of a verb that has none, as in `after a woman was stabbed`."""
        parse, auxiliaries = self.parse, self._below(verb, "aux")
        first = min([verb, *auxiliaries])
        nouns = [token for token in self._below(verb, "obl") if token < first]
        if not nouns or parse.xpos[first] not in _FINITE or self._below(verb, "nsubj", "csubj", "expl", "cc"):
            return
        for opener in self._below(nouns[-1], "case"):
            if parse.word[opener].lower() in _OPEN_A_CLAUSE:
                is_passive = any(parse.deprel[token] == "aux:pass" for token in auxiliaries)
                self._attach(nouns[-1], verb, "nsubj:pass" if is_passive else "nsubj")
                self._attach(opener, verb, "mark")
                if parse.head[verb] >= 0:
                    parse.deprel[verb] = "advcl"

    def find_indirect_object(self, verb: int) -> None:
        """Make the first of two objects the indirect one, as in `fined the bank $4` and `fined Acme $4`."""
        parse, objects = self.parse, self._below(verb, "obj")
        if not objects or parse.xpos[money := objects[-1]] != "$" or self._below(verb, "iobj"):
            return
        names = [token for token in self._below(money, "compound") if parse.upos[token] == "PROPN" and token < money]
        receivers = objects[:-1] or [token for token in names if not parse.word[token].isupper()]  # unlike `US $4`
        if receivers and receivers[-1] > verb:
            self._attach(receivers[-1], verb, "iobj")
