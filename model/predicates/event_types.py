"""Giving a document's predicates their types, and their arguments names and whole phrases.

The model decides about single words. Each trigger has its sense as `subtype`, and each mention and argument the phrase
around its word as its extent. So the model's results can be cached whatever the types are.
"""

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path

from features.labels import Labels
from model.explanation.asked import Asked, AskedNode
from model.explanation.explainer import Explainer
from model.explanation.result import Explanation
from model.naming import Naming
from model.predicates.explainer import SenseExplainer
from model.predicates.labels import BY_FORM, IMPLIED, MENTION_TYPES, OTHER, PREDICATE, ROLES
from model.predicates.rolesets import canonical_sense
from model.predicates.types_file import NO_ROLE, TRIGGER_WORD, Entry, read_entries
from pipeline.documents import ARGUMENT, ENTITY, TRIGGER, Annotation, Document, free_ids, link
from pipeline.errors import IgiError
from pipeline.runtime.files import digest
from pipeline.schema import Schema, grouped
from pipeline.text.readable import wording

ALL = "all"
_OF_A_DECISION = ("score", "confidence", "category", "sentence", "sentence_start", "sentence_end")


class _Senses(Naming):
    """Makes an event of every predicate, with its sense as its type."""

    sources: Sequence[str] = (ALL,)
    key = ALL
    is_open_ended = is_for_english = True
    takes_given = False

    def answerer(self, explainer: Explainer, predicted: Document) -> Callable[[Asked], list[Explanation]]:
        return SenseExplainer(explainer, predicted, self(predicted)).answer

    def explain_all(self, explainer: Explainer, predicted: Document) -> list[Explanation]:
        answer, triggers = self.answerer(explainer, predicted), self(predicted).of_kind(TRIGGER)
        return [reply for row in triggers for reply in answer(AskedNode(row.start, row.end, TRIGGER, row.label))]

    def schema(self, of_model: Schema) -> Schema:
        # The senses are left out, since there are thousands.
        return Schema(sorted(MENTION_TYPES), {PREDICATE: sorted(ROLES)}, [], of_model.attributes)

    def filler_types(self, labels: Labels) -> set[tuple[str, str]]:
        return set()

    def counts(self, arc: Annotation) -> bool:
        """Tell whether an argument is kept. Without a types file, the implied ones are not."""
        return arc.category != IMPLIED

    def entries_for(self, trigger: Annotation, arcs: list[Annotation], types: dict[str | None, str]) -> list[Entry]:
        """Return an entry for each event that a predicate makes. `types` has each filler's mention type, by its id."""
        return [Entry(trigger.subtype or PREDICATE, [], {role: role for role in ROLES}, {}, {}, {})]

    def __call__(self, document: Document) -> Document:
        writer, arcs = _Writer(document), defaultdict(list)
        for arc in filter(self.counts, document.of_kind(ARGUMENT)):
            arcs[arc.parent_id].append(arc)
        types = {row.id: row.label for row in document.of_kind(ENTITY)}
        for trigger in document.of_kind(TRIGGER):
            word, *worded = (
                replace(row, text=wording(document, row.start, row.end)) for row in (trigger, *arcs[trigger.id])
            )
            for number, entry in enumerate(self.entries_for(word, worded, types)):
                writer.add_event(trigger, worded, entry, is_second=number > 0)
        return writer.finished()


class _Named(_Senses):
    """Makes events of the types in some files."""

    is_open_ended = False

    def __init__(self, paths: list[Path]) -> None:
        self._entries, self._by_sense = [entry for path in paths for entry in read_entries(path)], defaultdict(list)
        self.sources = tuple(map(str, paths))
        ordered = [entry._replace(when=_sorted(entry.when), unless=_sorted(entry.unless)) for entry in self._entries]
        self.key = digest(ordered)
        for entry in self._entries:
            for sense in entry.senses:
                self._by_sense[sense].append(entry)

    def schema(self, of_model: Schema) -> Schema:
        names = [(entry.type, role) for entry in self._entries for role in entry.roles.values()]
        names += [(entry.type, role) for entry in self._entries for role in entry.fillers.values()]
        roles = grouped(pair for pair in names if pair[1] != NO_ROLE)
        return replace(super().schema(of_model), events=roles)

    def counts(self, arc: Annotation) -> bool:
        return True

    def entries_for(self, trigger: Annotation, arcs: list[Annotation], types: dict[str | None, str]) -> list[Entry]:
        if not (entries := self._by_sense.get(canonical_sense(trigger.subtype or ""))):
            return []
        facts: dict[str, set[str]] = defaultdict(set, {TRIGGER_WORD: {trigger.text.lower()}})
        for arc in arcs:
            facts[arc.label] |= {arc.text.lower(), types.get(arc.filler_id, OTHER)}

        def holds(role: str, values: frozenset[str]) -> bool:
            return bool(facts[role] & values if values else facts[role])

        fitting: dict[str, Entry] = {}
        for entry in entries:
            is_ruled_out = any(map(holds, entry.unless, entry.unless.values()))
            if all(map(holds, entry.when, entry.when.values())) and not is_ruled_out:
                fitting.setdefault(entry.type, entry)
        return list(fitting.values())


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

    def add_event(self, trigger: Annotation, arcs: list[Annotation], entry: Entry, is_second: bool) -> None:
        """Add an event of the entry's type, with its arguments. A trigger's further events get new ids."""
        name = f"E{next(self._numbers)}" if is_second else trigger.id
        self._rows.append(event := replace(trigger, label=entry.type, id=name, cluster=name))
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


def event_types(listed: list[str]) -> Naming:
    """Return the naming for some types files, or for ALL."""
    if ALL not in listed:
        return _Named([Path(name).expanduser().absolute() for name in listed])
    if len(listed) > 1:
        raise IgiError(f"--types {ALL} already gives every predicate, so it cannot go with a types file")
    return _Senses()
