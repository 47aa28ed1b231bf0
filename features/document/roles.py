"""Table 2, coreferent arguments: the roles that a candidate filler's entity had in the previous pass.

A candidate must not learn what that pass decided about its own span, so nothing here uses clusters, which depend on
that decision. A name or a noun looks up the fillers with the same words. It does not look up pronouns, since they
resolve to it only if it was a mention. A pronoun looks up the fillers that match its referent, which is the same
whether or not the pronoun was a mention.
"""

from collections import defaultdict

from features.document.coreference import referents_of
from features.document.facts import Fact, Facts, PreviousPass, Source
from features.tokens.paths import text_key
from features.tokens.table import NAME, PRONOUN


def roles_for_pronouns(previous: PreviousPass, key_name: str) -> Facts:
    """Yield, under each pronoun's position, the roles of the fillers that share the last word of its referent.

    A filler that is itself a pronoun counts as its referent.
    """
    if not previous.arguments:
        return
    words, flags = previous.text.column("word"), previous.text.column("flags")
    referents = referents_of(previous.text.tokens.atoms, previous.mentions, previous.labels.person_labels)
    roles: dict[int, dict[tuple[int, int], list[Source]]] = defaultdict(lambda: defaultdict(list))
    for arc in previous.arguments if referents else ():
        if entity := referents.get(arc.child.head) if flags[arc.child.head] & PRONOUN else arc.child:
            roles[words[entity.end - 1]][arc.parent.label, arc.label].append(Source.of(arc))
    for by_role in roles.values():
        by_role.update({role: previous.thinned(sources) for role, sources in by_role.items()})
    for pronoun, referent in referents.items():
        for (event_type, role), sources in roles[words[referent.end - 1]].items():
            yield from ((Fact(pronoun, event_type, role), source) for source in sources)


def roles_for_other_fillers(previous: PreviousPass, key_name: str) -> Facts:
    """Yield the role of each filler that is not a pronoun, under its text and under each part of a person's name."""
    atoms, words, flags = previous.text.tokens.atoms, previous.text.column("word"), previous.text.column("flags")
    for arc in previous.arguments:
        filler, source, event_type, role = arc.child, Source.of(arc), arc.parent.label, arc.label
        if flags[filler.head] & PRONOUN:
            continue
        text = text_key(atoms, filler.start, filler.end)
        yield Fact(words[filler.end - 1], event_type, role, required_text=text), source
        if filler.label in previous.labels.person_labels:
            parts = (words[token] for token in range(filler.start, filler.end) if flags[token] & NAME)
            yield from ((Fact(part, event_type, role, required_type=filler.label), source) for part in parts)
