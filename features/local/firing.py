"""Firing the local features. `training_document` is the number of the document in the training set, or 0."""

import numpy as np

from features.firing import Fired, declare, fire2, fire3, is_on
from features.keyed import find, key_of
from features.local.tables import TrainingTables, graph_key
from features.tokens.paths import find_path
from features.tokens.table import LEMMA
from pipeline.accelerated.jit import NONE, ZERO, Row, constants, kernel

UNIT_RELATION = declare("hidden_units", "relation to a hidden unit of the type", "relation")
RELATED_UNIT = declare("hidden_units", "related hidden unit", "type", "relation", "lemma")
GRAPH = declare("known_graphs", "known graph", "generality", "role")
_EXACT, _ANY_EVENT_TYPE, _ANY_MENTION_TYPE = _GENERALITIES = tuple(constants(3))


@kernel
def fire_hidden_units(
    fired: Fired, atoms: np.ndarray, tables: TrainingTables, training_document: int, node: Row
) -> None:
    """Add to `fired` the features of a candidate trigger's hidden units: related lemmas that trigger only its type.

    `training_document` is this document's number in the training set, or 0. What only it shows is ignored.
    """
    if not is_on(fired, RELATED_UNIT):
        return
    low, high = find(tables.hidden_units, key_of(np.int64(atoms[node.head, LEMMA]), node.label))
    last_relation = ZERO
    for index in range(low, high):
        unit = tables.hidden_units[index]
        if _is_visible_to(unit, training_document) and unit.only_for in (0, training_document):
            fire3(fired, RELATED_UNIT, node.label, unit.relation, unit.unit)
            if unit.relation != last_relation:
                last_relation = unit.relation
                fire2(fired, UNIT_RELATION, unit.relation, ZERO)


@kernel
def fire_known_graphs(
    fired: Fired,
    atoms: np.ndarray,
    path_cache: np.ndarray,
    tables: TrainingTables,
    training_document: int,
    trigger: Row,
    filler: Row,
    role: int,
) -> None:
    """Add to `fired` the features that say that a candidate argument's dependency path is a known graph for its role.

    `training_document` is this document's number in the training set, or 0. What only it shows is ignored.
    """
    if not is_on(fired, GRAPH):
        return
    graph = path_cache[find_path(path_cache, atoms, trigger.head, filler.head)].lemmas
    if not graph:
        return
    for generality in _GENERALITIES:
        event_type = NONE if generality == _ANY_EVENT_TYPE else trigger.label
        mention_type = NONE if generality == _ANY_MENTION_TYPE else filler.label
        if is_known_graph(tables, training_document, graph_key(graph, event_type, mention_type, role)):
            fire2(fired, GRAPH, generality, role)


@kernel
def is_known_graph(tables: TrainingTables, training_document: int, key: int) -> bool:
    """Tell whether a training document, other than number `training_document`, has the graph with this `graph_key`."""
    low, high = find(tables.known_graphs, key)
    return low < high and _is_visible_to(tables.known_graphs[low], training_document)


@kernel
def _is_visible_to(row: Row, training_document: int) -> bool:
    return row.hidden_from == 0 or row.hidden_from != training_document
