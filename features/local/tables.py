"""The two tables that the paper's local features learn from the training set: hidden units and known graphs.

Every training trigger is a hidden unit of itself, and every training graph is known, so a model would overrate these
features. So they are leave-one-out: a row that comes from one training document alone is hidden from that document.
Training documents are numbered from 1, and 0 stands for any other text.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import NamedTuple

import numpy as np

from features.decisions import DecisionMap
from features.keyed import key_of, keyed_table, pack_key
from features.labels import Labels
from features.tokens.lexicons import related_to
from features.tokens.paths import find_path, new_path_cache
from features.tokens.table import TokenTable, atom
from pipeline.accelerated.jit import NONE, entry, mix, record_type
from pipeline.parsing.parse import Parse

SAME_LEMMA = "same lemma"  # the relation of a hidden unit to itself

HIDDEN_UNIT = record_type(
    key=np.int64,  # a candidate's lemma, and the event type
    relation=np.int64,  # WordNet's, from that lemma to the unit
    unit=np.int64,  # a lemma that triggers this event type and no other
    hidden_from=np.int64,  # the only training document that has the unit, or 0
    only_for=np.int64,  # the only training document in which it triggers another type, or 0
)
KNOWN_GRAPH = record_type(key=np.int64, hidden_from=np.int64)  # the key is `graph_key`'s


class TrainingTables(NamedTuple):
    """What the local features know of the training set. Both are sorted by key."""

    hidden_units: np.ndarray  # HIDDEN_UNIT [units]
    known_graphs: np.ndarray  # KNOWN_GRAPH [graphs]


@entry
def graph_key(path_lemmas: int, event_type: int, mention_type: int, role: int) -> int:
    """Return the key of a dependency graph with its inner lemmas. A type or role given as NONE matches any."""
    return key_of(mix(mix(path_lemmas, event_type), mention_type) >> 8, role + 1)


def learn_tables(documents: Iterable[tuple[int, Parse, TokenTable, DecisionMap]], labels: Labels) -> TrainingTables:
    """Collect the hidden units and known graphs from each training document's number, parse, tokens and gold."""
    units: dict[str, dict[int, set[int]]] = defaultdict(lambda: defaultdict(set))  # by lemma and type, the documents
    graphs: dict[int, set[int]] = defaultdict(set)
    for number, parse, tokens, gold in documents:
        paths = new_path_cache()
        for sentence in gold:
            for node in sentence.nodes:
                if labels.is_trigger(node):
                    units[parse.lemma[node.head].lower()][node.label].add(number)
            for parent, child, role in sentence.arcs:
                path = paths[find_path(paths, tokens.atoms, parent.head, child.head)]["lemmas"]
                if path and labels.is_trigger(parent):
                    for types in ((parent.label, child.label), (NONE, child.label), (parent.label, NONE)):
                        graphs[graph_key(path, *types, role)].add(number)
                    graphs[graph_key(path, parent.label, child.label, NONE)].add(number)
    relations = {(row["key"].rpartition(".")[0], row["relation"], row["other"]) for row in related_to(list(units))}
    rows = [
        (pack_key(atom(lemma), label), atom(relation), atom(unit), hidden_from, only_for)
        for lemma, relation, unit in relations | {(unit, SAME_LEMMA, unit) for unit in units}
        for label, hidden_from, only_for in _exclusive_types(units[unit])
    ]
    known = [(key, _only(numbers)) for key, numbers in graphs.items()]
    return TrainingTables(keyed_table(sorted(rows), HIDDEN_UNIT), keyed_table(known, KNOWN_GRAPH))


def _only(numbers: set[int]) -> int:
    return min(numbers) if len(numbers) == 1 else 0


def _exclusive_types(documents_by_type: dict[int, set[int]]) -> Iterator[tuple[int, int, int]]:
    """Yield each event type that alone has a lemma as its trigger, once the document being decoded is left out.

    With it come two document numbers, or 0: the only one that shows this, and the only one for which it holds, because
    that one alone uses the lemma for another type.
    """
    for label, documents in documents_by_type.items():
        rivals = {number for other, numbers in documents_by_type.items() if other != label for number in numbers}
        if not rivals:
            yield label, _only(documents), 0
        elif len(rivals) == 1 and documents - rivals:
            yield label, 0, _only(rivals)
