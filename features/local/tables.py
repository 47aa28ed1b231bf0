"""The two tables that the paper's local features learn from the training set: hidden units and known graphs.

Every training trigger is a hidden unit of itself, and every training graph is known, so a model would learn to trust
these features blindly. Each row therefore records the document that it alone depends on, and is hidden from it.
"""

from collections import defaultdict
from collections.abc import Iterator

from features import keyed as clues
from features.document.firing import graph_key
from features.keyed import Clues, clue_table, key_of
from features.labels import Labels
from features.tokens import paths
from features.tokens.lexicons import related_to
from features.tokens.table import Atoms, atom
from pipeline.alignment import Alignment
from pipeline.parsing.parse import Parse

SAME_LEMMA = "same lemma"


def learn_tables(documents: list[tuple[Parse, Atoms, Alignment]], owners: list[int], labels: Labels) -> Clues:
    units: dict[str, dict[int, set[int]]] = defaultdict(lambda: defaultdict(set))
    graphs: dict[int, set[int]] = defaultdict(set)
    for owner, (parse, text, gold) in zip(owners, documents):
        nodes, arcs = labels.encode(gold, text)
        for node in nodes:
            if node.label >= labels.first_trigger:
                units[parse.lemma[node.head].lower()][node.label].add(owner)
        cache = paths.new_path_cache()
        for parent, child, role in arcs:
            path = cache[paths.find_path(cache, text.tokens, parent.head, child.head), paths.LEMMAS]
            if path and parent.label >= labels.first_trigger:
                event, mention = parent.label, child.label
                for variant in ((event, mention, role), (-1, mention, role), (event, -1, role), (event, mention, -1)):
                    graphs[graph_key(path, *variant)].add(owner)
    rows = [(key, 0, 0, 0, _sole(found), 0, 0, 0, 0) for key, found in graphs.items()]
    relations = {(row["key"].rpartition(".")[0], row["relation"], row["other"]) for row in related_to(list(units))}
    for lemma, relation, unit in relations | {(unit, SAME_LEMMA, unit) for unit in units}:
        for label, restriction in _exclusive(units[unit]):
            rows.append(
                (key_of(clues.UNIT, atom(lemma), label), 0, atom(relation), atom(unit), restriction, 0, 0, 0, 0)
            )
    return clue_table(sorted(rows))


def _sole(owners: set[int]) -> int:
    return min(owners) if len(owners) == 1 else 0


def _exclusive(owners_by_type: dict[int, set[int]]) -> Iterator[tuple[int, int]]:
    """The type that a lemma alone triggers, with the document that must not see it, or minus the only one that may."""
    for label, owners in owners_by_type.items():
        rivals = {owner for other, found in owners_by_type.items() if other != label for owner in found}
        if not rivals:
            yield label, _sole(owners)
        elif len(rivals) == 1 and owners - rivals:
            yield label, -_sole(rivals)
