"""The triggers of a user's types: predicates with a listed sense, and listed phrases, as far as the examples agree."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from typing import NamedTuple

from model.predicates.examples import Use, Verdict, judge, uses_of
from model.predicates.labels import PREDICATE
from model.predicates.phrases import Match, Phrases, words_of
from model.predicates.rolesets import canonical_sense, rolesets
from model.predicates.step import OF_A_RULE, complete
from model.predicates.types_file import Entry
from pipeline.documents import TRIGGER, Annotation, Document, free_ids
from pipeline.errors import IgiError
from pipeline.parsing.parse import Parse
from pipeline.parsing.parser import Parser
from pipeline.parsing.syntax import Syntax

_MODIFIERS = ("compound", "amod")


class Hit(NamedTuple):
    """A place where an entry's word stands."""

    entry: Entry
    match: Match
    verdict: Verdict | None = None  # of the entry's examples

    @property
    def counts(self) -> bool:
        """Whether it has the sense of the examples, if there are any."""
        return not self.verdict or self.verdict.likeness >= self.verdict.needed


class WordList:
    """Finds the words of some entries. `parser` reads their examples."""

    def __init__(self, entries: Sequence[Entry], parser: Parser) -> None:
        self.entries, self._parser = entries, replace(parser, workdir=None)
        self._by_sense: dict[str, list[int]] = defaultdict(list)
        for number, entry in enumerate(entries):
            for sense in entry.senses:
                self._by_sense[sense].append(number)

    @cached_property
    def _phrases(self) -> list[Phrases]:
        """Each entry's phrases. In its examples, the words of its senses serve too."""
        words = sorted(
            {word.lower() for entry in self.entries for phrase in entry.phrases for word in words_of(phrase)}
        )
        parses = self._parser.parse_shard([Document("", f"They {word} it.") for word in words]) if words else []
        lemmas = {word: parse.lemma[1] for word, parse in zip(words, parses) if len(parse) == 4}
        return [Phrases(entry.phrases, lemmas) for entry in self.entries]

    @cached_property
    def examples(self) -> list[list[Use]]:
        """For each entry, the uses of its words in its examples."""
        return [
            [use for text in entry.examples for use in self._uses_in(text, entry, phrases)]
            for entry, phrases in zip(self.entries, self._phrases)
        ]

    def _uses_in(self, text: str, entry: Entry, phrases: Phrases) -> list[Use]:
        parse = self._parser.parse(Document("", text))
        of_senses = Phrases((word for sense in entry.senses for word in rolesets()[sense].words.split()), {})
        if not (matches := _longest([*phrases.matches(parse), *of_senses.matches(parse)])):
            raise IgiError(
                f"the example {text!r:.100} of [{entry.type}] has none of its words. Add its word to `words`."
            )
        return uses_of(parse, [match.head for match in matches], self._parser)

    def hits(self, predicted: Document, parse: Parse) -> list[Hit]:
        """Return the hits in a document, in the order of the entries. `predicted` has its predicates."""
        matches: list[list[Match]] = [
            [match for match in phrases.matches(parse) if not _is_attribute(parse, match)] for phrases in self._phrases
        ]
        for trigger in predicted.of_kind(TRIGGER):
            token, sense = parse.tokens_around(trigger.start, trigger.end)[0], canonical_sense(trigger.subtype or "")
            for number in self._by_sense.get(sense, ()):
                match = Match(sense, (token,), token, token, token + 1)
                matches[number] += [] if self.entries[number].examples and _is_attribute(parse, match) else [match]
        pairs = [(number, match) for number, own in enumerate(matches) for match in _longest(own)]
        judged = sorted({match.head for number, match in pairs if self.entries[number].examples})
        uses = dict(zip(judged, uses_of(parse, judged, self._parser))) if judged else {}
        return [
            Hit(entry, match, judge(uses[match.head], self.examples[number]) if entry.examples else None)
            for number, match in pairs
            for entry in [self.entries[number]]
        ]


def _is_attribute(parse: Parse, match: Match) -> bool:
    """Tell whether a word is a past participle that only describes a noun, as in "stolen data"."""
    return parse.deprel[match.head] == "amod" and parse.xpos[match.head] == "VBN"


def _longest(matches: list[Match]) -> list[Match]:
    """Return the matches that share no token with a longer one, in text order."""
    kept, taken = [], set[int]()
    for match in sorted(matches, key=lambda match: -len(match.tokens)):
        if taken.isdisjoint(match.tokens):
            kept.append(match)
            taken.update(match.tokens)
    return sorted(kept, key=lambda match: match.head)


def with_predicates(predicted: Document, parse: Parse, hits: Sequence[Hit]) -> tuple[Document, list[Annotation]]:
    """Return the document and, for each hit, the predicate whose arguments are its own.

    That is one of its words, or the noun that it modifies, as in "a ransomware attack". If the model has found none,
    the document gains one, with the arguments that rules imply.
    """
    predicates = {parse.tokens_around(row.start, row.end)[0]: row for row in predicted.of_kind(TRIGGER)}
    numbers, edges, new, chosen = free_ids(row.id for row in predicted.annotations), parse.sentence_edges(), {}, []
    for _, match, _ in hits:
        token = next((token for token in _near(parse, match) if token in predicates), None)
        if token is None:
            token = parse.head[match.head] if parse.deprel[match.head] in _MODIFIERS else match.head
            span, sentence, name = parse.characters_of(token, token + 1), parse.sentence[token], f"E{next(numbers)}"
            row = Annotation(
                TRIGGER, PREDICATE, *span, predicted.span_text(*span), id=name, score=0.0, confidence=OF_A_RULE
            )
            row.sentence, (row.sentence_start, row.sentence_end) = (
                sentence,
                parse.characters_of(*edges[sentence : sentence + 2]),
            )
            predicates[token] = new[token] = row
        chosen.append(predicates[token])
    rows = [*predicted.annotations, *new.values()]
    return replace(
        predicted, annotations=rows + (complete(predicted, Syntax(parse), rows, new.keys()) if new else [])
    ), chosen


def _near(parse: Parse, match: Match) -> Iterator[int]:
    yield from (match.head, *match.tokens)
    if parse.deprel[match.head] in _MODIFIERS:
        yield parse.head[match.head]
