"""Collapsed dependencies and phrases, from Stanza's basic trees."""

import re
from collections.abc import Callable
from dataclasses import dataclass

from pipeline.parsing.parse import Parse

_PHRASE_OF = {"NOUN": "NP", "PROPN": "NP", "PRON": "NP", "NUM": "NP", "VERB": "VP", "ADJ": "ADJP", "ADV": "ADVP"}


@dataclass
class Phrase:
    """One constituent. Its fields are in the order of the token table's PHRASE_COLUMNS."""

    label: int  # an atom
    parent: int  # an index among the phrases, or -1
    depth: int
    start: int  # in tokens
    end: int
    clause: int  # the lowest clause that holds it, which may be itself


class Syntax:
    """What features need of a parse's trees. Each attribute is a list with one entry for each token."""

    def __init__(self, parse: Parse) -> None:
        self.parse = parse
        count = len(parse)
        self.children: list[list[int]] = [[] for _ in range(count)]
        self.marker = [""] * count  # the preposition or subordinator
        self.voice = [""] * count
        for token, (head, deprel) in enumerate(zip(parse.head, parse.deprel)):
            if head >= 0:
                self.children[head].append(token)
                if deprel in ("case", "mark"):
                    self.marker[head] = parse.lemma[token].lower()
                elif deprel.endswith(":pass"):
                    self.voice[head] = "passive"
        self.edge = [
            f"{deprel}:{marker}" if marker and deprel != "conj" else deprel
            for deprel, marker in zip(parse.deprel, self.marker)
        ]
        self.top_down = [token for token in range(count) if parse.head[token] < 0]
        for token in self.top_down:
            self.top_down += self.children[token]
        self._propagate_conjuncts()
        self.subtree_start, self.subtree_end = list(range(count)), list(range(1, count + 1))
        for token in reversed(self.top_down):
            if (head := parse.head[token]) >= 0 and parse.deprel[token] not in ("punct", "case", "mark", "cc"):
                self.subtree_start[head] = min(self.subtree_start[head], self.subtree_start[token])
                self.subtree_end[head] = max(self.subtree_end[head], self.subtree_end[token])

    def _propagate_conjuncts(self) -> None:
        """Give each later conjunct the governor and the relation of the first."""
        self.depth = [0] * len(self.parse)
        self.governor, self.deprel = list(self.parse.head), list(self.edge)
        self.coordination = list(range(len(self.parse)))
        for token in self.top_down:
            if (head := self.parse.head[token]) >= 0:
                self.depth[token] = self.depth[head] + 1
                if self.edge[token] == "conj":
                    self.governor[token], self.deprel[token] = self.governor[head], self.deprel[head]
                    self.coordination[token] = self.coordination[head]
                    self.marker[token] = self.marker[token] or self.marker[head]

    def phrases(self, atom: Callable[[str], int]) -> tuple[list[Phrase], list[int]]:
        """Return all phrases, and the index of each token's lowest phrase.

        They are the parser's constituents where it has them, and are otherwise projected from the dependencies.
        """
        rows: list[Phrase] = []
        lowest = [0] * len(self.parse)

        def add(label: str, parent: int, start: int, end: int) -> int:
            depth, clause = (rows[parent].depth + 1, rows[parent].clause) if parent >= 0 else (0, len(rows))
            rows.append(Phrase(atom(label), parent, depth, start, end, len(rows) if label.startswith("S") else clause))
            return len(rows) - 1

        if any(self.parse.brackets):
            current = -1
            for token, brackets in enumerate(self.parse.brackets):
                for label in re.findall(r"\(([^(*]*)", brackets):
                    current = add(label, current, token, token)
                lowest[token] = current
                for _ in range(brackets.count(")")):
                    rows[current].end = token + 1
                    current = rows[current].parent
            return rows, lowest
        for token in self.top_down:
            head = self.parse.head[token]
            parent = lowest[head] if head >= 0 else -1
            start, end = self.subtree_start[token], self.subtree_end[token]
            label = _PHRASE_OF.get(self.parse.upos[token], "X")
            if head < 0 or any("subj" in self.edge[child] for child in self.children[token]):
                parent = add("S", parent, start, end)
            elif self.marker[token] and label == "NP":
                parent = add("PP", parent, start - 1, end)
            heads_phrase = self.children[token] or (label in ("NP", "VP") and self.edge[token] != "compound")
            lowest[token] = add(label, parent, start, end) if heads_phrase else parent
        return rows, lowest
