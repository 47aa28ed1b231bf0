"""Table 2, coreferent arguments: the roles that a candidate filler's entity had in the previous pass."""

from collections import defaultdict

from features.document.coreference import Coreference
from features.document.facts import Fact, Facts, PreviousPass, Source
from features.tokens.paths import text_key


def roles_for_pronouns(previous: PreviousPass, found_by: str) -> Facts:
    """Filed under the position of each pronoun that refers to the entity."""
    coreference = Coreference(previous.tokens.atoms, previous.mentions, previous.labels.person_labels)
    ways = [(Fact(token), coreference.cluster[mention]) for token, mention in coreference.antecedent.items()]
    return _filed(previous, coreference, ways)


def roles_for_other_fillers(previous: PreviousPass, found_by: str) -> Facts:
    """Filed under the text of each of the entity's mentions, and under each part of a person's name."""
    coreference = Coreference(previous.tokens.atoms, previous.mentions, previous.labels.person_labels)
    ways = []
    for mention, cluster in zip(coreference.mentions, coreference.cluster):
        if not coreference.is_pronoun(mention):
            text = text_key(previous.tokens.atoms, mention.start, mention.end)
            ways.append((Fact(coreference.words[mention.end - 1], required_text=text), cluster))
            ways += [(Fact(part, required_type=mention.label), cluster) for part in coreference.name_parts(mention)]
    return _filed(previous, coreference, ways)


def _filed(previous: PreviousPass, coreference: Coreference, ways: list[tuple[Fact, int]]) -> Facts:
    cluster_of = dict(zip(coreference.mentions, coreference.cluster))
    roles: dict[int, dict[tuple[int, int], list[Source]]] = defaultdict(lambda: defaultdict(list))
    for arc in previous.arguments:
        roles[cluster_of[arc.child]][arc.parent.label, arc.label].append(Source.of(arc))
    facts: dict[Fact, list[Source]] = defaultdict(list)
    for way, cluster in dict.fromkeys(ways):
        for (event_type, role), sources in roles[cluster].items():
            facts[way._replace(label=event_type, role=role)] += sources[0], sources[-1]
    return [(fact, source) for fact, sources in facts.items() for source in {sources[0], sources[-1]}]
