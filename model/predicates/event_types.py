"""Giving a document's predicates their types, and their arguments names and whole phrases.

The model decides about single words. Each trigger has its sense as `subtype`, and each mention and argument the phrase
around its word as its extent. So the model's results can be cached whatever the types are.
"""

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import NamedTuple

from features.labels import Labels
from model.explanation.asked import Asked, AskedNode
from model.explanation.explainer import Explainer
from model.explanation.result import Explanation
from model.naming import Naming
from model.predicates.explainer import SenseExplainer
from model.predicates.labels import BY_FORM, IMPLIED, MENTION_TYPES, OTHER, PREDICATE, ROLES
from model.predicates.phrases import words_of
from model.predicates.types_file import NO_ROLE, TRIGGER_WORD, Entry, TypesFile, read_entries
from model.predicates.word_list import WordList, with_predicates
from pipeline.documents import ARGUMENT, ENTITY, TRIGGER, Annotation, Document, free_ids, link
from pipeline.english.inflection import base_forms
from pipeline.errors import IgiError, some
from pipeline.parsing.parse import Parse
from pipeline.parsing.parser import Parser
from pipeline.runtime.files import digest
from pipeline.schema import Schema, grouped
from pipeline.text.readable import wording

ALL = "all"
_OF_A_DECISION = ("score", "confidence", "category", "sentence", "sentence_start", "sentence_end")

_PARTS = ("obj", "nsubj:pass", "compound")  # relations by which a word is part of its head's event


class _Event(NamedTuple):
    """A predicate as an event of an entry's type."""

    predicate: Annotation
    entry: Entry
    span: tuple[int, int]  # of its trigger


class _Senses(Naming):
    """Makes an event of every predicate, with its sense as its type."""

    sources: Sequence[str] = (ALL,)
    key = ALL
    is_open_ended = is_for_english = True
    takes_given = False

    def answerer(self, explainer: Explainer, predicted: Document) -> Callable[[Asked], list[Explanation]]:
        return SenseExplainer(explainer, predicted, self(predicted, explainer.prepared.parse), []).answer

    def explain_all(self, explainer: Explainer, predicted: Document) -> list[Explanation]:
        answer, triggers = (
            self.answerer(explainer, predicted),
            self(predicted, explainer.prepared.parse).of_kind(TRIGGER),
        )
        return [reply for row in triggers for reply in answer(AskedNode(row.start, row.end, TRIGGER, row.label))]

    def schema(self, of_model: Schema) -> Schema:
        # The senses are left out, since there are thousands.
        return Schema(sorted(MENTION_TYPES), {PREDICATE: sorted(ROLES)}, [], of_model.attributes)

    def filler_types(self, labels: Labels) -> set[tuple[str, str]]:
        return set()

    def __call__(self, document: Document, parse: Parse | None) -> Document:
        roles = {role: role for role in ROLES}
        events = [
            _Event(row, Entry(row.subtype or PREDICATE, [], roles, {}, {}, {}), (row.start, row.end))
            for row in document.of_kind(TRIGGER)
        ]
        explicit = [row for row in document.annotations if row.is_node or row.category != IMPLIED]
        return _written(replace(document, annotations=explicit), events)


class OwnTypes(_Senses):
    """Makes events of the types in some files."""

    is_open_ended, needs_parse = False, True

    def __init__(self, files: Sequence[TypesFile], parser: Parser, is_stored: bool = False) -> None:
        """Check the files. One that `is_stored` lies in a model's folder, and is no item of `--types`."""
        entries = [entry for file in files for entry in read_entries(file)]
        self._paths, self.words = [str(file.path) for file in files], WordList(entries, parser)
        self.sources = [] if is_stored else self._paths
        self.key = digest([entry._replace(when=_sorted(entry.when), unless=_sorted(entry.unless)) for entry in entries])

    def lists(self, word: str) -> bool:
        names = (name for entry in self.words.entries for name in (*entry.phrases, *entry.senses))
        listed = tuple(form for name in names for own in words_of(name) if len(own) > 2 for form in base_forms(own))
        return any(form.startswith(listed) for own in words_of(word) for form in base_forms(own))

    def check(self) -> None:
        try:
            _ = self.words.examples
        except IgiError as error:
            raise IgiError(f"{some(self._paths)}: {error}") from None

    def schema(self, of_model: Schema) -> Schema:
        names = [(entry.type, role) for entry in self.words.entries for role in entry.roles.values()]
        names += [(entry.type, role) for entry in self.words.entries for role in entry.fillers.values()]
        roles = grouped(pair for pair in names if pair[1] != NO_ROLE)
        return replace(super().schema(of_model), events=roles)

    def answerer(self, explainer: Explainer, predicted: Document) -> Callable[[Asked], list[Explanation]]:
        parse = explainer.prepared.parse
        hits = self.words.hits(predicted, parse)
        words, _ = with_predicates(predicted, parse, [hit for hit in hits if hit.counts])
        return SenseExplainer(explainer, words, self(predicted, parse), hits).answer

    def __call__(self, document: Document, parse: Parse | None) -> Document:
        assert parse is not None
        hits = [hit for hit in self.words.hits(document, parse) if hit.counts]
        document, predicates = with_predicates(document, parse, hits)
        arcs, types = _arcs_by_trigger(document), {row.id: row.label for row in document.of_kind(ENTITY)}
        events: dict[tuple[int, str], _Event] = {}  # the first entry of a type that fits
        fitting = [
            (entry, match, predicate)
            for (entry, match, _), predicate in zip(hits, predicates)
            if _fits(entry, wording(document, predicate.start, predicate.end), arcs[predicate.id], types)
        ]
        heads = {(entry.type, match.head) for entry, match, _ in fitting}
        for entry, match, predicate in fitting:
            # "Paid a ransom" is one event, though the type lists both words.
            is_part = parse.deprel[match.head] in _PARTS and (entry.type, parse.head[match.head]) in heads
            if not (is_part and entry.phrases):
                event = _Event(predicate, entry, parse.characters_of(match.start, match.end))
                events.setdefault((predicate.start, entry.type), event)
        return _written(document, sorted(events.values(), key=lambda event: event.predicate.start))


def _arcs_by_trigger(document: Document) -> dict[str | None, list[Annotation]]:
    """Return each trigger's arguments, with their words as tables show them."""
    arcs = defaultdict(list)
    for arc in document.of_kind(ARGUMENT):
        arcs[arc.parent_id].append(replace(arc, text=wording(document, arc.start, arc.end)))
    return arcs


def _fits(entry: Entry, word: str, arcs: list[Annotation], types: dict[str | None, str]) -> bool:
    """Tell whether a predicate meets an entry's conditions. `types` has each filler's mention type, by its id."""
    facts: dict[str, set[str]] = defaultdict(set, {TRIGGER_WORD: {word.lower()}})
    for arc in arcs:
        facts[arc.label] |= {arc.text.lower(), types.get(arc.filler_id, OTHER)}

    def holds(role: str, values: frozenset[str]) -> bool:
        return bool(facts[role] & values if values else facts[role])

    return all(map(holds, entry.when, entry.when.values())) and not any(map(holds, entry.unless, entry.unless.values()))


def _written(document: Document, events: list[_Event]) -> Document:
    writer, arcs = _Writer(document), _arcs_by_trigger(document)
    for number, event in enumerate(events):
        writer.add_event(
            event, arcs[event.predicate.id], is_second=number > 0 and events[number - 1].predicate is event.predicate
        )
    return writer.finished()


def _sorted(conditions: dict[str, frozenset[str]]) -> dict:
    return {role: sorted(values) for role, values in conditions.items()}


class _Writer:
    """Collects the rows of the result."""

    def __init__(self, source: Document) -> None:
        self._source, self._numbers = source, free_ids(row.id for row in source.annotations)
        self._nodes = {row.id: row for row in source.annotations if row.is_node}
        self._mentions: dict[tuple[int, int], Annotation] = {}
        self._fillers: set[str | None] = set()
        self._rows: list[Annotation] = []

    def add_event(self, wanted: _Event, arcs: list[Annotation], is_second: bool) -> None:
        """Add an event, with its arguments. A predicate's further events get new ids."""
        (trigger, entry, (start, end)), words = wanted, self._source.span_text(*wanted.span)
        name = f"E{next(self._numbers)}" if is_second else trigger.id
        event = replace(trigger, label=entry.type, id=name, cluster=name, start=start, end=end, text=words)
        self._rows.append(event)
        arcs = [
            arc for arc in arcs if not start <= (arc.extent_start or 0) < (arc.extent_end or 0) <= end
        ]  # "port" in "port call"
        # A filler has one role: by its word, or else by its form, or else as the search found it, or else as implied.
        ranked = sorted(arcs, key=lambda arc: (arc.label in BY_FORM, arc.category != IMPLIED))
        for arc in {arc.filler_id: arc for arc in ranked if arc.label in entry.roles}.values():
            if (role := entry.fillers.get(arc.text.lower(), entry.roles[arc.label])) == NO_ROLE:
                continue
            judged = {name: getattr(arc, name) for name in _OF_A_DECISION}
            filler = self._mention(self._nodes[arc.filler_id], arc)
            self._rows.append(link(ARGUMENT, role, event, filler, **judged))

    def _mention(self, word: Annotation, phrase: Annotation) -> Annotation:
        """Return the mention for a filler's phrase, made once for each span. A predicate's phrase is an entity too."""
        span = phrase.extent_start or 0, phrase.extent_end or 0
        if span not in self._mentions:
            is_first = word.kind == ENTITY and word.id not in self._fillers
            name = word.id if is_first else f"T{next(self._numbers)}"
            mention = replace(word, start=span[0], end=span[1], text=self._source.span_text(*span), id=name)
            mention.extent_start = mention.extent_end = None
            if word.kind == TRIGGER:
                mention = replace(mention, kind=ENTITY, label=OTHER, cluster=name, subtype=None, attributes={})
            self._mentions[span] = mention
        self._fillers.add(word.id)
        return self._mentions[span]

    def finished(self) -> Document:
        """Return the document with its events, their fillers, and the typed mentions that fill no role."""
        for word in self._source.of_kind(ENTITY):
            if word.label != OTHER and word.id not in self._fillers:
                self._mention(word, word)
        rows = [*self._mentions.values(), *self._rows]
        rows.sort(key=lambda row: (row.sentence, not row.is_node, row.start))
        return replace(self._source, annotations=rows)


def event_types(listed: list[str], parser: Parser) -> Naming:
    """Return the naming for some types files, or for ALL. `parser` is the predicates model's."""
    if ALL not in listed:
        return OwnTypes(list(map(TypesFile.read, listed)), parser)
    if len(listed) > 1:
        raise IgiError(f"--types {ALL} already gives every predicate, so it cannot go with a types file")
    return _Senses()
