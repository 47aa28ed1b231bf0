"""The earlier mentions that a trigger or an entity mention may corefer with, and the templates that score them."""

from collections import defaultdict
from collections.abc import Container, Iterable, Sequence

import numpy as np

from features.decisions import Node
from features.document.coreference import Coreference
from features.pairs.templates import Atoms, Spans, magnitude, number, paths_from
from features.tokens import table
from features.tokens.paths import new_path_cache
from features.tokens.table import TokenTable, atom
from pipeline.alignment.nodes import given_node
from pipeline.documents import ARGUMENT, ENTITY, TRIGGER, Annotation
from pipeline.parsing.parse import Parse
from pipeline.parsing.syntax import Syntax

_NEAREST, _WITH_EQUAL_WORDS = 40, 3  # candidates. Being fixed, they keep the cost linear in the document's length.

# `this` is the mention that looks back, and `other` is its candidate.
_FOR_BOTH = [
    "same_type",
    "this.type & other.type",
    "same_type & same_text",
    "same_type & same_word",
    "same_word & this.pos & other.pos",
    "same_type & sentences_apart",
    "same_word & sentences_apart",
    "same_type & nearer_of_its_type",
    "same_type & other.is_first_of_its_type",
    "this.lemma",
    "this.pos",
    "this.pos & other.pos",
    "this.determiner",
    "this.determiner & same_word",
    "this.determiner & nearer_of_its_type",
    "this.determiner & other.determiner",
    "other.determiner",
    "this.is_plural & other.is_plural",
    "this.deprel",
    "other.deprel",
    "this.sentence",
    "other.sentence",
    "path",
]
ANTECEDENT_TEMPLATES = {
    TRIGGER: [
        *_FOR_BOTH,
        "this.attributes & other.attributes",
        "this.attributes & other.attributes & this.type",
        "this.attributes & other.attributes & sentences_apart",
        "this.attributes & other.attributes & same_word",
        "this.attributes & this.determiner",
        "this.mood",
        "other.mood",
        "this.mood & other.mood",
        "other.lemma",
        "this.base & other.base",
        "this.governor",
        "shared_fillers",
        "shared_fillers & this.attributes",
        "clashing_fillers",
        "this.arguments & other.arguments",
        "this.roles",
        "other.roles",
        "shared_words",
        "shared_words & this.attributes",
        "shared_names",
        "this.mentions_of_its_type & this.attributes",
        "this.first_modifier",
        "this.last_modifier",
        "this.opening_word",
        "clashing_role",
        "added_role & this.upos",
        "clashing_numbers",
        "this.upos & shared_fillers & clashing_fillers",
        "this.upos & other.upos & same_word & sentences_apart",
        "this.upos & this.has_indefinite_filler",
        "this.upos & same_word & other.is_headline",
    ],
    ENTITY: [
        *_FOR_BOTH,
        "rules_agree",
        "rules_agree & this.pos",
        "rules_agree & same_type & sentences_apart",
        "same_text & this.pos & this.determiner",
        "this.pronoun & other.pronoun & sentences_apart",
        "this.pronoun & other.type & other.is_plural",
        "this.pronoun & other.gazetteer",
        "this.upos & other.deprel & sentences_apart",
        "this.upos & same_type & nearer_of_its_type",
        "this.upos & mentions_between",
        "this.lemma & other.upos & same_type",
        "this.vector500 & other.vector500",
        "words_in_common & this.upos & same_word",
        "is_initials & same_type",
        "is_initials & words_apart",
        "this.word_before & words_apart",
        "overlap",
    ],
}


class Antecedents:
    """A document's triggers or entity mentions in text order, and each one's candidate antecedents."""

    def __init__(
        self, parse: Parse, tokens: TokenTable, rows: Sequence[Annotation], kind: str, person_types: Container[str]
    ) -> None:
        self._tokens, self._paths, self._kind = tokens, new_path_cache(), kind
        syntax = Syntax(parse)
        self.rows = sorted((row for row in rows if row.kind == kind), key=lambda row: (row.end, -row.start))
        places = [given_node(row, parse).span for row in self.rows]
        self.spans = spans = Spans(tokens, places, (row.label for row in self.rows))
        heads, types = spans.head.tolist(), spans.atoms["type"]

        def dependents(head: int, *kinds: str) -> str:
            return " ".join(
                parse.word[child].lower() for child in syntax.children[head] if parse.deprel[child] in kinds
            )

        _, firsts, of_type, counts = np.unique(types, return_index=True, return_inverse=True, return_counts=True)
        spans.atoms |= {
            "determiner": _atoms(dependents(head, "det", "nmod:poss") for head in heads),
            "is_first_of_its_type": number(firsts[of_type] == np.arange(len(heads))),
            "mentions_of_its_type": magnitude(counts[of_type]),
        }
        words = [[word.lower() for word in parse.word[start:end]] for start, end in places]
        if kind == TRIGGER:
            self._describe_events(parse, rows)
            above = [
                head if parse.upos[head] == "VERB" or syntax.governor[head] < 0 else syntax.governor[head]
                for head in heads
            ]
            spans.atoms["mood"] = _atoms(f"{dependents(verb, 'aux', 'mark')} {parse.xpos[verb]}" for verb in above)
            modifiers = [dependents(head, "advmod", "amod").split() or [""] for head in heads]
            edges = tokens.sentence_edges[spans.sentence], tokens.sentence_edges[spans.sentence + 1] - 1
            spans.atoms |= {
                "first_modifier": _atoms(words[0] for words in modifiers),
                "last_modifier": _atoms(words[-1] for words in modifiers),
                "opening_word": tokens.atoms[edges[0], table.column("word")],
                "is_headline": number(np.array([parse.upos[last] != "PUNCT" for last in edges[1]])),
            }
        else:
            is_person = [row.label in person_types for row in self.rows]
            mentions = [Node(*place, head, person) for place, head, person in zip(places, heads, is_person)]
            self._by_rule = np.array(Coreference(tokens.atoms, mentions, {True}).cluster)
            self._words = list(map(set, words))
            self._initials = _atoms("".join(word[0] for word in phrase if word.isalnum()) for phrase in words)
            self._letters = _atoms("".join(filter(str.isalnum, "".join(phrase))) for phrase in words)
            pronouns = tokens.atoms[spans.head, table.FLAGS] & table.PRONOUN != 0
            spans.atoms["pronoun"] = np.where(pronouns, spans.atoms["word"], 0)
        self._equals = self._earlier_with_equal_words()

    def _describe_events(self, parse: Parse, rows: Sequence[Annotation]) -> None:
        by_event: dict[str | None, dict[str, set[str]]] = defaultdict(lambda: defaultdict(set))
        numbers: dict[str | None, dict[str, set[str]]] = defaultdict(dict)
        with_indefinite = set()
        for arc in rows:
            if arc.kind == ARGUMENT:
                tokens = range(*parse.tokens_around(arc.start, arc.end))
                words = {
                    parse.lemma[token].lower() for token in tokens if parse.upos[token] in ("NOUN", "PROPN", "NUM")
                }
                by_event[arc.parent_id][arc.label] |= words
                if counts := {parse.word[token].lower() for token in tokens if parse.upos[token] == "NUM"}:
                    numbers[arc.parent_id][arc.label] = counts
                if parse.word[tokens[0]].lower() in ("a", "an", "another"):
                    with_indefinite.add(arc.parent_id)
        self._numbers = [numbers[row.id] for row in self.rows]
        self._fillers = [by_event[row.id] for row in self.rows]
        self._sentence_words: dict[int, set[str]] = defaultdict(set)
        self._sentence_names: dict[int, set[str]] = defaultdict(set)
        for sentence, lemma, upos in zip(parse.sentence, parse.lemma, parse.upos):
            if upos in ("NOUN", "VERB", "PROPN"):
                (self._sentence_names if upos == "PROPN" else self._sentence_words)[sentence].add(lemma.lower())
        self.spans.atoms |= {
            "attributes": _atoms(" ".join(value for _, value in sorted(row.attributes.items())) for row in self.rows),
            "arguments": magnitude([len(by_role) for by_role in self._fillers]),
            "has_indefinite_filler": number(np.array([row.id in with_indefinite for row in self.rows])),
            "roles": _atoms(" ".join(sorted(by_role)) for by_role in self._fillers),
        }

    def _earlier_with_equal_words(self) -> list[list[int]]:
        """Return, for each mention, the first and the latest earlier ones with its text, head word or event type."""
        names = ("text", "base", "type") if self._kind == TRIGGER else ("text", "base")
        seen: dict[tuple[str, int], list[int]] = defaultdict(list)
        equals = []
        for index in range(len(self.rows)):
            lists = [seen[name, self.spans.atoms[name][index]] for name in names]
            equals.append([other for earlier in lists for other in earlier[:1] + earlier[-_WITH_EQUAL_WORDS:]])
            for earlier in lists:
                earlier.append(index)
        return equals

    def before(self, this: int) -> np.ndarray:
        """Return the indices of the candidate antecedents of mention number `this`, other than any on its own span."""
        others = np.unique(np.array([*range(max(this - _NEAREST, 0), this), *self._equals[this]], np.int64))
        starts, ends = self.spans.start, self.spans.end
        return others[(starts[others] != starts[this]) | (ends[others] != ends[this])]

    def describe(self, this: int, others: np.ndarray) -> Atoms:
        """Return the atoms that describe mention number `this` paired with each candidate index in `others`."""
        spans, of = self.spans, self.spans.atoms
        same_type = of["type"][others] == of["type"][this]
        atoms = spans.named("this", this) | spans.named("other", others) | {
            "same_type": number(same_type),
            "same_text": number(of["text"][others] == of["text"][this]),
            "same_word": number(of["base"][others] == of["base"][this]),
            "sentences_apart": magnitude(spans.sentence[this] - spans.sentence[others]),
            "nearer_of_its_type": magnitude(same_type[::-1].cumsum()[::-1] - same_type),
            "path": paths_from(self._tokens, self._paths, int(spans.head[this]), spans.head[others]),
        }  # fmt: skip
        return atoms | (self._of_events if self._kind == TRIGGER else self._of_entities)(this, others)

    def _of_events(self, this: int, others: np.ndarray) -> Atoms:
        fillers, sentence = self._fillers[this], self.spans.sentence
        agreements = [_agreements(fillers, self._fillers[other]) for other in others]
        numbers = [_agreements(self._numbers[this], self._numbers[other]) for other in others]

        def shared(words: dict[int, set[str]]) -> np.ndarray:
            return magnitude([len(words[sentence[this]] & words[sentence[other]]) for other in others])

        return {
            "shared_fillers": magnitude([sum(agreed.values()) for agreed in agreements]),
            "clashing_fillers": magnitude([len(agreed) - sum(agreed.values()) for agreed in agreements]),
            "clashing_role": _atoms(
                min((role for role in agreed if not agreed[role]), default="") for agreed in agreements
            ),
            "added_role": _atoms(max(fillers.keys() - agreed.keys(), default="") for agreed in agreements),
            "clashing_numbers": number(np.array([not all(agreed.values()) for agreed in numbers])),
            "shared_words": shared(self._sentence_words),
            "shared_names": shared(self._sentence_names),
        }

    def _of_entities(self, this: int, others: np.ndarray) -> Atoms:
        spans, words = self.spans, self._words[this]
        common = [
            (words <= other_words) + 2 * (other_words <= words) + 4 * bool(words & other_words)
            for other_words in map(self._words.__getitem__, others)
        ]
        is_initials = (self._letters[this] == self._initials[others]) | (self._letters[others] == self._initials[this])
        return {
            "rules_agree": number(self._by_rule[others] == self._by_rule[this]),
            "mentions_between": magnitude(this - 1 - others),
            "words_apart": magnitude((spans.start[this] - spans.end[others]).clip(min=0)),
            "words_in_common": number(common),
            "is_initials": number(is_initials),
            "overlap": number(spans.end[others] > spans.start[this]),
        }


def _agreements(first: dict[str, set[str]], second: dict[str, set[str]]) -> dict[str, bool]:
    """Return, for each role that two events both fill, whether their fillers have a word in common."""
    return {role: bool(first[role] & second[role]) for role in first.keys() & second.keys()}


def _atoms(texts: Iterable[str]) -> np.ndarray:
    return np.array([atom(text or "none") for text in texts], np.int64)
