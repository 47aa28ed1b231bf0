"""Explaining the predicates model, whose search decides about single words and numbered roles, in the user's terms."""

from collections.abc import Sequence

from features.tokens.paths import head_of
from model.explanation.asked import Asked, AskedArc, AskedNode
from model.explanation.explainer import Explainer
from model.explanation.questions import answer
from model.explanation.result import Explanation
from model.predicates.labels import IMPLIED, MENTION_TYPES, ROLES
from model.predicates.rolesets import rolesets
from model.predicates.step import Predicates
from model.predicates.word_list import Hit
from pipeline.documents import ARGUMENT, ENTITY, TRIGGER, Annotation, Document
from pipeline.english.factuality import factuality
from pipeline.errors import IgiError
from pipeline.parsing.syntax import Syntax

_SENSES_SHOWN = 3


class SenseExplainer:
    """Explains the predicates model. `words` is its result, and `named` the same with event types and whole phrases.

    `hits` are the places where the words of a types file stand.
    """

    def __init__(self, explainer: Explainer, words: Document, named: Document, hits: Sequence[Hit]) -> None:
        self._explainer, self._words, self._named, self._hits = explainer, words, named, hits
        self._parse, self._syntax = explainer.prepared.parse, Syntax(explainer.prepared.parse)
        senses = next(step.senses for step in explainer.steps if isinstance(step, Predicates))
        self._senses = {
            row.start: ranked for row, ranked in senses.ranked(explainer.prepared, words.annotations) if row.subtype
        }

    def answer(self, asked: Asked) -> list[Explanation]:
        """Return the search's explanation of a decision, with a note on the sense, type or role that it led to."""
        if isinstance(asked, AskedNode):
            word = self._word_for(asked)
            explanations = answer(self._explainer, word)
            note = f"{self._about_the_hits(asked)} {self._about_the_predicate(word)}" if asked.kind == TRIGGER else ""
        elif asked.kind == ARGUMENT:
            parent = self._word_for(asked.parent)
            child = self._word_for(asked.child, parent)
            role = asked.label if asked.label in ROLES else ""
            explanations = answer(self._explainer, AskedArc(ARGUMENT, parent, child, role))
            note = self._about_the_role(parent, child)
        else:
            raise IgiError("the predicates model finds no relations")
        for explanation in explanations:
            explanation.note = f"{explanation.note} {note}".strip()
        return explanations

    def _word_for(self, asked: AskedNode, parent: AskedNode | None = None) -> AskedNode:
        """Return the word from which a phrase was grown, or else the phrase's head."""
        rows = (row for row in self._words.annotations if not parent or row.parent_start == parent.start)
        grown = [row for row in rows if (row.extent_start, row.extent_end) == asked[:2]]
        head = head_of(self._explainer.prepared.tokens.atoms, *self._parse.tokens_around(asked.start, asked.end))
        span = self._parse.characters_of(head, head + 1)
        if grown and asked.kind != TRIGGER:
            span = grown[0].start, grown[0].end
        if parent:
            return AskedNode(*span)
        is_a_mention = any((row.start, row.end) == asked[:2] for row in self._named.of_kind(ENTITY))
        if asked.kind == TRIGGER or (span[0] in self._senses and is_a_mention):
            return AskedNode(*span, TRIGGER)
        return AskedNode(*span, ENTITY, asked.label if asked.label in MENTION_TYPES else "")

    def _about_the_hits(self, asked: AskedNode) -> str:
        notes = []
        for hit in (hit for hit in self._hits if hit.entry.phrases or hit.verdict):
            start, end = self._parse.characters_of(hit.match.start, hit.match.end)
            if start < asked.end and asked.start < end:
                notes.append(f"{hit.entry.type} lists {hit.match.phrase!r}, whatever the search decides.")
                if verdict := hit.verdict:
                    outcome = "counts" if hit.counts else "does not count"
                    notes.append(
                        f"Its likeness to the example {verdict.example!r} is {verdict.likeness:.2f}, "
                        f"and {verdict.needed:.2f} is needed, so it {outcome}."
                    )
        return " ".join(notes)

    def _about_the_predicate(self, word: AskedNode) -> str:
        if word.start not in self._senses:
            return ""
        senses = ", then ".join(
            f"{sense} ({rolesets()[sense].gloss if sense in rolesets() else 'not in the frames'}) at {share:.0%}"
            for sense, share in self._senses[word.start][:_SENSES_SHOWN]
        )
        types = " and ".join(row.label for row in self._named.of_kind(TRIGGER) if row.start <= word.start < row.end)
        polarity, modality, cues = factuality(self._syntax, self._parse.tokens_around(word.start, word.end)[0])
        because = ", ".join(repr(self._parse.word[cue]) for cue in sorted(set(cues))) or "no word that says otherwise"
        made = f"The types make it {types}." if types else "No type takes this sense with these arguments."
        return f"Its sense is {senses}. {made} It is {polarity} and {modality}, from {because}."

    def _about_the_role(self, parent: AskedNode, child: AskedNode) -> str:
        arcs, ends = self._words.of_kind(ARGUMENT), (parent.start, child.start)
        return " ".join(self._about_the_arc(arc) for arc in arcs if (arc.parent_start, arc.start) == ends)

    def _about_the_arc(self, arc: Annotation) -> str:
        phrase = self._words.span_text(arc.extent_start or 0, arc.extent_end or 0)
        place = arc.parent_start, arc.extent_start, arc.extent_end
        names = [
            f"{row.label} of {row.parent_label}"
            for row in self._named.of_kind(ARGUMENT)
            if (row.parent_start, row.start, row.end) == place
        ]
        made = f"make it {' and '.join(names)}" if names else "have no name for this role"
        origin = f"A rule over the parse adds it, as {arc.label!r}. " if arc.category == IMPLIED else ""
        return f"{origin}Its phrase is {phrase!r}, and the types {made}."
