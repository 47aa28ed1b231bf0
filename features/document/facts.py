"""The terms in which document features are declared, and the collection of their facts from a pass.

A pass leaves *facts*, such as "a trigger of type Attack", each filed under a key, such as its lemma, and with the
decisions that are its *sources*. A *lookup* says which facts are filed, which candidates look them up and by what key,
and which features then fire.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from itertools import chain
from typing import NamedTuple

import numpy as np

from features.decisions import Arc, DecisionMap, Node
from features.document import evidence
from features.document.evidence import ATOMS, KEY_TOKENS, REPEATS, SOURCE_ATOMS, SPECIAL_COLUMNS, DocumentEvidence
from features.firing import declare
from features.keyed import pack_key
from features.labels import Labels
from features.tokens.table import COLUMNS, NUMBERS, TokenTable
from pipeline.accelerated.jit import record_type, rows_of

_ALIASES = {"trigger.type": "type"}  # for an argument, `type` is its trigger's


class Fact(NamedTuple):
    """Something that the previous pass decided, as far as a feature can see it."""

    key: int  # the value of the lookup's `key_name` that finds it
    label: int = 0  # `other.type`
    role: int = 0  # `other.role`
    required_text: int = 0  # if not zero, only a candidate with this `text_key` sees it
    required_type: int = 0  # if not zero, only a candidate of this type sees it
    times: int = 0  # how often it was decided
    times_not: int = 0  # how often it could have been, and was not


class Source(NamedTuple):
    """The decision behind a fact: a node, or an argument's filler and its trigger. No candidate there sees the fact."""

    start: int = 0
    end: int = 0
    head: int = -1
    trigger_start: int = 0
    trigger_end: int = 0

    @classmethod
    def of(cls, decision: Node | Arc) -> "Source":
        """Return the source that stands for a node or an argument."""
        if isinstance(decision, Node):
            return cls(decision.start, decision.end, decision.head)
        trigger, filler = decision.parent, decision.child
        return cls(filler.start, filler.end, filler.head, trigger.start, trigger.end)


# A fact has a row for each source that is kept. In a row, `key` also holds the lookup's number.
FACT = record_type(**dict.fromkeys(Fact._fields + Source._fields, np.int64))


class Text:
    """A document's token table, with its columns cached as lists for all passes."""

    def __init__(self, tokens: TokenTable) -> None:
        self.tokens = tokens
        self.column = cache(lambda name: tokens.atoms[:, COLUMNS.index(name)].tolist())  # a column as a list, by name


@dataclass
class PreviousPass:
    """A finished pass over a document, from which facts are collected."""

    text: Text
    decisions: DecisionMap
    labels: Labels

    @cached_property
    def sources(self) -> dict[Node, Source]:
        """The `Source` of each node."""
        return {node: Source.of(node) for sentence in self.decisions for node in sentence.nodes}

    @cached_property
    def mentions(self) -> list[Node]:
        """The pass's entity mentions, sentence by sentence."""
        return [node for sentence in self.decisions for node in sentence.nodes if not self.labels.is_trigger(node)]

    @cached_property
    def triggers(self) -> list[Node]:
        """The pass's triggers, sentence by sentence."""
        return [node for sentence in self.decisions for node in sentence.nodes if self.labels.is_trigger(node)]

    @cached_property
    def arguments(self) -> list[Arc]:
        """The pass's arcs from a trigger to an entity mention."""
        arcs = (arc for sentence in self.decisions for arc in sentence.arcs)
        return [arc for arc in arcs if self.labels.is_trigger(arc.parent) and not self.labels.is_trigger(arc.child)]

    def keyed(self, nodes: list[Node], key_name: str) -> list[tuple[Node, int]]:
        """Pair each node with each key that it has under a name such as `head.lemma`. An absent atom is no key."""
        which, _, name = key_name.partition(".")
        if name == "document":
            return [(node, 0) for node in nodes]
        values = range(len(self.text.tokens.atoms)) if name == "position" else self.text.column(name)
        if which == "content":
            has_content = self.text.column("content")
            keyed = [
                (node, values[at])
                for node in nodes
                for at in range(node.start, node.end)
                if at == node.head or has_content[at]
            ]
        else:
            keyed = [(node, values[node.head if which == "head" else node.end - 1]) for node in nodes]
        return keyed if name in NUMBERS or name == "position" else [(node, key) for node, key in keyed if key]

    def thinned(self, sources: list[Source]) -> list[Source]:
        """Keep only a fact's first and last source if they lie in two sentences, since no candidate touches both."""
        if len(sources) <= 2:
            return sources
        first, last, sentences = min(sources), max(sources), self.text.column("sentence")
        return sources if sentences[first.start] == sentences[last.start] else [first, last]


Facts = Iterable[tuple[Fact, Source]]


class Feature(NamedTuple):
    """A conjunction of `evidence.ATOMS`. Stored weights are found by its name, which therefore never changes."""

    group: str
    name: str
    conjunction: str  # such as `type & other.type`
    when: str = "always"  # an atom that must hold
    once_per: str = "type"  # one of `evidence.REPEATS`. `source` is for facts from the candidate's own sentence.


class Lookup(NamedTuple):
    """One way in which candidates consult the previous pass."""

    candidates: int  # bits of `evidence.MENTIONS` and the like
    key_name: str  # one of `evidence.KEY_TOKENS` and a token column, such as `head.lemma`
    facts: Callable[[PreviousPass, str], Facts]  # its second argument is `key_name`
    features: Sequence[Feature]


class EvidenceCollector:
    """Collects a pass's facts into arrays for the kernels, for the lookups with a feature in the given groups."""

    def __init__(self, lookups: Iterable[Lookup], groups: frozenset[str]) -> None:
        self._lookups: list[Lookup] = []
        lookup_rows: list[tuple[int, ...]] = []
        feature_rows: list[tuple[int, ...]] = []
        for lookup in lookups:
            if features := [feature for feature in lookup.features if feature.group in groups]:
                self._lookups.append(lookup)
                which, _, name = lookup.key_name.partition(".")
                key = KEY_TOKENS.index(which), SPECIAL_COLUMNS[name] if name in SPECIAL_COLUMNS else COLUMNS.index(name)
                first = len(feature_rows)
                feature_rows += map(_feature_row, features)
                sees_sources = any(map(_sees_sources, features))
                lookup_rows.append((lookup.candidates, *key, first, len(feature_rows), sees_sources))
        self.no_evidence = DocumentEvidence(
            rows_of(lookup_rows, evidence.LOOKUP),
            rows_of(feature_rows, evidence.DOCUMENT_FEATURE),
            np.zeros(0, FACT),
            np.zeros(len(ATOMS), np.int64),
        )

    def collect(self, previous: PreviousPass) -> DocumentEvidence:
        """Return the evidence that a pass leaves for the next."""
        facts: list[Fact] = []
        lookups: list[int] = []
        sources: list[Source] = []
        for number, lookup in enumerate(self._lookups):
            by_fact: dict[Fact, list[Source]] = defaultdict(list)
            for fact, source in lookup.facts(previous, lookup.key_name):
                by_fact[fact].append(source)
            for fact, fact_sources in by_fact.items():
                kept = previous.thinned(fact_sources)
                sources += kept
                facts += [fact] * len(kept)
            lookups += [number] * (len(facts) - len(lookups))
        rows = np.hstack([_as_array(facts, Fact._fields), _as_array(sources, Source._fields)])
        rows[:, Fact._fields.index("key")] = pack_key(rows[:, Fact._fields.index("key")], np.array(lookups, np.int64))
        return self.no_evidence._replace(facts=rows_of(rows[np.lexsort(rows.T[::-1])], FACT))


def _as_array(rows: Sequence[tuple[int, ...]], fields: tuple[str, ...]) -> np.ndarray:
    return np.fromiter(chain.from_iterable(rows), np.int64).reshape(-1, len(fields))


def _atoms(feature: Feature) -> Iterator[str]:
    return (_ALIASES.get(name, name) for name in feature.conjunction.split(" & "))


def _feature_row(feature: Feature) -> tuple[int, ...]:
    atoms = [*map(ATOMS.index, _atoms(feature))]
    unused = [ATOMS.index("nothing")] * (4 - len(atoms))
    identity = declare(feature.group, feature.name, *feature.conjunction.split(" & "))
    return identity, *atoms, *unused, ATOMS.index(feature.when), REPEATS.index(feature.once_per)


def _sees_sources(feature: Feature) -> bool:
    return feature.once_per == "source" or any(name in SOURCE_ATOMS for name in (*_atoms(feature), feature.when))
