"""The candidates for an arc across sentences, and the templates that score them."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from features.pairs.noun_phrases import noun_phrases
from features.pairs.templates import Atoms, Spans, magnitude, number, paths_from
from features.tokens import table
from features.tokens.paths import new_path_cache
from features.tokens.table import TokenTable, atom
from pipeline.alignment.nodes import given_node
from pipeline.documents import Annotation
from pipeline.parsing.parse import Parse
from pipeline.parsing.syntax import Syntax

PHRASE = "a noun phrase"  # the type of a candidate that the pass did not find

# Each has a weight for every role, one that all roles share, and one for any role that already has a filler.
FILLER_TEMPLATES = [
    # Whether to link at all, and how far.
    "side",
    "parent.type",
    "parent.base",
    "parent.pos & parent.voice",
    "parent.arcs",
    "parent.deprel",
    "side & sentences_apart",
    "side & sentences_apart & filler.type",
    "side & words_apart",
    "side & nearer_of_its_type",
    "side & sentences_apart & filler.deprel",
    "side & sentences_apart & parent.word_before",
    "side & sentences_apart & parent.first_word",
    "sentences_apart & parent.has_pronoun_argument",
    "filler.sentence & side",
    # What suits the role.
    "filler.type",
    "filler.type & parent.type",
    "filler.lemma",
    "filler.text",
    "filler.pos",
    "filler.pos & filler.is_person",
    "filler.supersense",
    "filler.supersense & parent.type",
    "filler.gazetteer",
    "filler.vector100",
    "filler.vector500",
    "filler.deprel",
    "filler.deprel & filler.upos",
    "filler.deprel & filler.governor",
    "filler.word_before",
    # Where its edges are.
    "filler.shape",
    "filler.shape & filler.upos",
    "filler.shape & filler.deprel",
    "filler.length",
    "filler.first_tag & filler.tag_before",
    "filler.pos & filler.tag_after",
    # What the pass decided about it, and its part in the document.
    "filler.role",
    "filler.role & same_event_type",
    "filler.role & same_event_type & side & sentences_apart",
    "filler.repeats & filler.upos",
    "filler.is_first & filler.upos",
    "is_echoed & filler.upos & sentences_apart",
    "is_an_argument_already",
    "sentence_has_parents_word & sentences_apart",
    "governor_is_parents_word & filler.deprel",
    # Within the parent's sentence. These keep a filler that the search missed from being sought elsewhere.
    "path",
    "path & parent.pos",
    "path & parent.base",
]


class _Window(NamedTuple):
    """How many candidates of a kind a parent tries. Being fixed, they keep the cost linear in the document's length."""

    before: int
    after: int
    opening: int  # the document's first ones, where news names its subjects


_NODES, _PHRASES = _Window(50, 30, 10), _Window(120, 60, 50)


class Fillers:
    """A document's candidate fillers: a pass's nodes, then any noun phrases and `proposed` spans that overlap none."""

    def __init__(
        self,
        parse: Parse,
        tokens: TokenTable,
        rows: Sequence[Annotation],
        with_phrases: bool,
        proposed: Sequence[tuple[int, int]] = (),
    ) -> None:
        self._tokens, self._paths = tokens, new_path_cache()
        self.nodes = sorted((row for row in rows if row.is_node), key=lambda row: (row.start, row.end))
        self.index = {row.id: index for index, row in enumerate(self.nodes)}
        spans = [given_node(row, parse).span for row in self.nodes]
        is_taken = np.zeros(len(parse), bool)
        for start, end in spans:
            is_taken[start:end] = True
        phrases = dict.fromkeys(proposed, "another") | noun_phrases(Syntax(parse)) if with_phrases else {}
        shapes = {span: phrases[span] for span in sorted(phrases) if not is_taken[slice(*span)].any()}
        types = [row.label for row in self.nodes] + [PHRASE] * len(shapes)
        self.spans = Spans(tokens, [*spans, *shapes], types)
        self.spans.atoms["shape"] = np.array([atom(phrases.get(span, "another")) for span in (*spans, *shapes)])
        # The strings behind the atoms, for explanations.
        self.names = {PHRASE, "before", "after", "none", "nothing", "another", *phrases.values()}
        self.arcs: dict[int, list[Annotation]] = defaultdict(list)  # by their parent's index
        self._add_roles(rows)
        self._add_repeats()

    def _add_roles(self, rows: Sequence[Annotation]) -> None:
        spans = self.spans
        roles, self._event_types = np.full(len(spans), atom("none")), np.zeros(len(spans), np.int64)
        arcs, pronouns = np.zeros(len(spans), np.int64), np.zeros(len(spans), bool)
        for arc in (row for row in rows if not row.is_node):
            parent, filler = self.index[arc.parent_id], self.index[arc.filler_id]
            self.arcs[parent].append(arc)
            roles[filler], self._event_types[filler] = atom(arc.label), spans.atoms["type"][parent]
            arcs[parent] += 1
            pronouns[parent] |= spans.atoms["upos"][filler] == atom("PRON")
        spans.atoms |= {"role": roles, "arcs": magnitude(arcs), "has_pronoun_argument": number(pronouns)}

    def _add_repeats(self) -> None:
        lemmas = self._tokens.atoms[:, table.LEMMA]
        _, firsts, kinds, counts = np.unique(lemmas, return_index=True, return_inverse=True, return_counts=True)
        of_head = kinds[self.spans.head]
        self.spans.atoms |= {
            "repeats": magnitude(counts[of_head]),
            "is_first": number(firsts[of_head] == self.spans.head),
        }
        self._bases = self._tokens.atoms[:, table.column("base")]
        # Each pair of a word and a sentence that holds it, as one number.
        self._words_in_sentences = np.unique(self._in_sentence(self._bases, self._tokens.atoms[:, table.SENTENCE]))

    @staticmethod
    def _in_sentence(bases: np.ndarray, sentences: np.ndarray) -> np.ndarray:
        return (np.int64(1) << 32) * bases + sentences

    def _occurs(self, bases: np.ndarray, sentences: np.ndarray) -> np.ndarray:
        keys, known = self._in_sentence(bases, sentences), self._words_in_sentences
        return known[np.searchsorted(known, keys).clip(max=len(known) - 1)] == keys

    def around(self, parent: int) -> np.ndarray:
        """Return the indices of the candidate fillers for node number `parent`, without those that overlap it."""
        spans, ranges = self.spans, []
        for first, end, window in ((0, len(self.nodes), _NODES), (len(self.nodes), len(spans), _PHRASES)):
            middle = first + int(np.searchsorted(spans.start[first:end], spans.start[parent]))
            nearest = max(middle - window.before, first)
            ranges.append(np.arange(first, min(first + window.opening, nearest)))
            ranges.append(np.arange(nearest, min(middle + window.after, end)))
        indices = np.concatenate(ranges)
        return indices[(spans.end[indices] <= spans.start[parent]) | (spans.start[indices] >= spans.end[parent])]

    def repeating(self, candidates: np.ndarray, filler: int) -> np.ndarray:
        """Tell which candidates repeat a filler: they overlap it, or have its words."""
        spans = self.spans
        overlaps = (spans.start[candidates] < spans.end[filler]) & (spans.start[filler] < spans.end[candidates])
        return overlaps | (spans.atoms["text"][candidates] == spans.atoms["text"][filler])

    def describe(self, parent: int, fillers: np.ndarray) -> Atoms:
        """Return the atoms that describe node number `parent` paired with each candidate index in `fillers`."""
        spans, of = self.spans, self.spans.atoms
        apart, words = spans.sentence[fillers] - spans.sentence[parent], spans.head[fillers] - spans.head[parent]
        is_rival = (of["type"][fillers, None] == of["type"][fillers]) & (words[:, None] * words > 0)
        arguments = [self.index[arc.filler_id] for arc in self.arcs.get(parent, ())]
        return spans.named("parent", parent) | spans.named("filler", fillers) | {
            "side": np.where(words < 0, atom("before"), atom("after")),
            "sentences_apart": magnitude(abs(apart)),
            "words_apart": magnitude(abs(words)),
            "nearer_of_its_type": magnitude((is_rival & (abs(words) < abs(words[:, None]))).sum(axis=1)),
            "same_event_type": number(self._event_types[fillers] == of["type"][parent]),
            "is_echoed": number(self._occurs(of["base"][fillers], spans.sentence[parent])),
            "is_an_argument_already": number((of["lemma"][fillers, None] == of["lemma"][arguments]).any(axis=1)),
            "sentence_has_parents_word": number(self._occurs(of["base"][parent], spans.sentence[fillers])),
            "governor_is_parents_word": number(of["governor"][fillers] == of["base"][parent]),
            "path": paths_from(self._tokens, self._paths, int(spans.head[parent]), spans.head[fillers]),
        }  # fmt: skip
