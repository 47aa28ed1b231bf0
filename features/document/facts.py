"""A frozen snapshot of the previous pass's decisions, as clues for the next.

A fact is kept with only its first and last source, so a long document costs no more for each token than a short one.
"""

from collections import defaultdict

import numpy as np

from features import keyed as clues
from features.document import firing as context
from features.document.coreference import Coreference
from features.firing import FEATURES
from features.keyed import Clues, clue_table, key_of
from features.labels import Labels
from features.records import Decision
from features.tokens import table as atoms

Arc = tuple[Decision, Decision, int]  # parent, child, label
_Fact = tuple[int, int, int, int, int]  # key, feature, A, B, MATCH
_Place = tuple[int, int, int, int]
_HEAD_LOOKUPS = (
    (clues.BY_BASE, atoms.BASE, context.EQUAL_BASE),
    (clues.BY_SYNSET, atoms.SYNSET, context.EQUAL_SYNSET),
    (clues.BY_VECTOR, atoms.VECTOR_CLUSTER, context.EQUAL_VECTOR),
)
_REREADING = (key_of(clues.IN_DOCUMENT, 1, 0), *[0] * len(clues.FIELDS))  # a pass that found nothing is still a pass


def text_key(words: list[int]) -> int:
    """Equals the kernel `context.text_key`."""
    key = 0
    for word in words:
        key = (key * 31 + word) % 2147483647
    return key + 1


def collect_evidence(
    tokens: np.ndarray, nodes: list[Decision], arcs: list[Arc], labels: Labels, groups: frozenset[str]
) -> Clues:
    facts: dict[_Fact, list[_Place]] = {}
    features_on = {identity for identity, feature in FEATURES.items() if feature.group in groups}

    def note(lookup: int, value: int, feature: int, place: _Place, a: int, b: int = 0, match: int = 0) -> None:
        if (feature := int(feature)) in features_on:
            fact = (key_of(lookup, value, 0), feature, a, context.AGREEMENT.get(feature, b), match)
            facts.setdefault(fact, [])[1:] = [place]

    in_sentence = []
    for node in nodes:
        place, rows = (node.start, node.end, 0, 0), tokens[node.start : node.end].tolist()
        head = rows[node.head - node.start]
        sentence = head[atoms.SENTENCE]
        in_sentence.append((key_of(clues.IN_SENTENCE, sentence, 0), 0, node.label, node.head, 0, *place))
        if node.label < labels.first_trigger:
            text = text_key([row[atoms.WORD] for row in rows])
            note(clues.BY_WORD, head[atoms.WORD], context.EQUAL_TEXT, place, node.label, match=text)
            note(clues.BY_WORD, head[atoms.WORD], context.EQUAL_HEAD, place, node.label)
            continue
        note(clues.IN_DOCUMENT, 0, context.DOCUMENT_TYPE, place, node.label)
        for row in rows:
            if row is head or row[atoms.CONTENT]:
                note(clues.BY_LEMMA, row[atoms.LEMMA], context.EQUAL_LEMMA, place, node.label)
        for lookup, column, feature in _HEAD_LOOKUPS:
            if head[column]:
                note(lookup, head[column], feature, place, node.label)
        for neighbour in (sentence - 1, sentence + 1):
            note(clues.NEAR_SENTENCE, neighbour, context.NEIGHBOUR_TYPE, place, node.label)

    if "coreferent_arguments" in groups:
        mentions = [node for node in nodes if node.label < labels.first_trigger]
        coreference = Coreference(tokens, mentions, labels.person_labels)
        roles = _roles_by_cluster(coreference, arcs, labels)
        for (lookup, value, match), cluster in _ways_to_refer(coreference):
            for (event_type, role), places in roles.get(cluster, {}).items():
                for place in places:
                    note(lookup, value, context.COREFERENT_ROLES, place, event_type, role, match)

    rows = [(*fact, *place) for fact in sorted(facts) for place in facts[fact]]
    return clue_table([_REREADING, *rows, *in_sentence])


def _roles_by_cluster(
    coreference: Coreference, arcs: list[Arc], labels: Labels
) -> dict[int, dict[tuple[int, int], list[_Place]]]:
    cluster_of = dict(zip(coreference.mentions, coreference.cluster))
    roles: dict[int, dict[tuple[int, int], list[_Place]]] = defaultdict(dict)
    for parent, child, role in arcs:
        if parent.label >= labels.first_trigger and child in cluster_of:
            place = (child.start, child.end, parent.start, parent.end)
            roles[cluster_of[child]].setdefault((parent.label, role), [])[1:] = [place]
    return roles


def _ways_to_refer(coreference: Coreference) -> list[tuple[tuple[int, int, int], int]]:
    """How a candidate mention finds each cluster: by its text, by part of a name, or as a pronoun."""
    ways = [
        ((int(clues.ROLES_BY_PRONOUN), token, 0), coreference.cluster[mention])
        for token, mention in coreference.antecedent.items()
    ]
    for mention, cluster in zip(coreference.mentions, coreference.cluster):
        if not coreference.is_pronoun(mention):
            words = coreference.words[mention.start : mention.end]
            ways.append(((int(clues.ROLES_BY_WORD), words[-1], text_key(words)), cluster))
            ways += [
                ((int(clues.ROLES_BY_WORD), part, -mention.label), cluster) for part in coreference.name_parts(mention)
            ]
    return list(dict.fromkeys(ways))
