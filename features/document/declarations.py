"""Every document feature. Its collection, its lookup and its digest all follow from its entry in LOOKUPS."""

from features.document.evidence import MENTIONS, OTHER_FILLERS, PRONOUN_FILLERS, TRIGGERS
from features.document.facts import Fact, Facts, Feature, Lookup, PreviousPass, Source
from features.document.roles import roles_for_other_fillers, roles_for_pronouns
from features.document.tallies import mention_tallies, trigger_tallies
from features.tokens.paths import text_key
from features.tokens.table import atom


def _triggers(previous: PreviousPass, key_name: str) -> Facts:
    """Yield each trigger's type as a fact, under the trigger's own key."""
    for node, key in previous.keyed(previous.triggers, key_name):
        yield Fact(key, node.label), previous.sources[node]


def _mentions(previous: PreviousPass, key_name: str) -> Facts:
    """Yield each mention's type as a fact, under the mention's own key."""
    for node, key in previous.keyed(previous.mentions, key_name):
        yield Fact(key, node.label), previous.sources[node]


def _mentions_by_text(previous: PreviousPass, key_name: str) -> Facts:
    """Yield each mention's type as a fact that only candidates with the same words can see."""
    for node, key in previous.keyed(previous.mentions, key_name):
        text = text_key(previous.text.tokens.atoms, node.start, node.end)
        yield Fact(key, node.label, required_text=text), previous.sources[node]


def _neighbour_triggers(previous: PreviousPass, key_name: str) -> Facts:
    """Yield each trigger's type as a fact, under the sentences before and after its own."""
    for node, sentence in previous.keyed(previous.triggers, key_name):
        yield from ((Fact(neighbour, node.label), previous.sources[node]) for neighbour in (sentence - 1, sentence + 1))


def _abbreviated_mentions(previous: PreviousPass, key_name: str) -> Facts:
    """Yield a mention's type as a fact under its abbreviation: under "no" for "nitric oxide (NO)"."""
    words, opening, closing = previous.text.column("word"), atom("("), atom(")")
    for node in previous.mentions:
        if opening in words[node.end : node.end + 1] and closing in words[node.end + 2 : node.end + 5]:
            yield Fact(words[node.end + 1], node.label), previous.sources[node]


def _tally(name: str) -> list[Feature]:
    return [
        Feature("tallies", name, "type & same_type? & times & times_not"),
        Feature("tallies", f"{name}, any type", "same_type? & times & times_not"),
    ]


def _any_pass(previous: PreviousPass, key_name: str) -> Facts:
    """Return one constant fact, which says that there was a previous pass, even if it found nothing."""
    return [(Fact(key=0), Source())]


def _type_pair(group: str, name: str, shared_when: str = "always") -> list[Feature]:
    """Declare a feature of the candidate's and the fact's types, and one of their being equal, if `shared_when`."""
    return [Feature(group, name, "type & other.type"), Feature(group, f"{name}, any type", "same_type?", shared_when)]


_COREFERENT_ARGUMENTS = [
    Feature("coreferent_arguments", "event with a coreferent argument", "trigger.type & other.type"),
    Feature(
        "coreferent_arguments",
        "role of a coreferent argument",
        "trigger.type & other.type & role & other.role",
        once_per="role",
    ),
    Feature("coreferent_arguments", "coreferent argument agrees", "same_type? & same_role?", once_per="role"),
]
_IN_SENTENCE = [
    Feature("sentence_context", "node in the sentence", "type & other.type & follows?", once_per="source"),
    Feature("sentence_context", "path to a node in the sentence", "type & other.type & path", "short_path?", "source"),
    Feature("sentence_context", "path to a node of the other kind", "is_trigger? & path", "short_path?", "source"),
]
_GRAPHS_TO_MENTIONS = [
    Feature("graphs_for_triggers", "known graph to a mention", "type & other.type", "known_graph?", "source"),
    Feature("graphs_for_triggers", "any known graph to a mention", "path_length", "known_graph?", "source"),
]

LOOKUPS = [
    # The paper's Table 2.
    Lookup(
        TRIGGERS, "head.document", _triggers, _type_pair("document_types", "event type in the document", "same_type?")
    ),
    Lookup(TRIGGERS, "content.lemma", _triggers, _type_pair("equal_lemmas", "trigger with an equal lemma")),
    Lookup(TRIGGERS, "head.sentence", _mentions, _GRAPHS_TO_MENTIONS + _IN_SENTENCE),
    Lookup(OTHER_FILLERS, "last.word", roles_for_other_fillers, _COREFERENT_ARGUMENTS),
    Lookup(PRONOUN_FILLERS, "head.position", roles_for_pronouns, _COREFERENT_ARGUMENTS),
    # Lets a later pass have a threshold of its own for each type.
    Lookup(MENTIONS | TRIGGERS, "head.document", _any_pass, [Feature("document_types", "rereading", "type")]),
    # The standard recipe's additions.
    Lookup(TRIGGERS, "head.base", _triggers, _type_pair("similar_triggers", "trigger with the same base verb")),
    Lookup(TRIGGERS, "head.synset", _triggers, _type_pair("similar_triggers", "trigger with the same sense")),
    Lookup(TRIGGERS, "head.vector500", _triggers, _type_pair("similar_triggers", "trigger with a similar vector")),
    Lookup(MENTIONS, "head.word", _mentions_by_text, _type_pair("repeated_mentions", "mention with the same text")),
    Lookup(MENTIONS, "head.word", _mentions, _type_pair("repeated_mentions", "mention with the same head")),
    Lookup(MENTIONS, "content.word", _abbreviated_mentions, _type_pair("abbreviations", "abbreviation of a mention")),
    Lookup(MENTIONS, "head.position", mention_tallies, _tally("the word as a mention elsewhere")),
    Lookup(TRIGGERS, "head.position", trigger_tallies, _tally("the word as a trigger elsewhere")),
    Lookup(MENTIONS, "head.sentence", _triggers, _IN_SENTENCE),
    Lookup(
        MENTIONS | TRIGGERS,
        "head.sentence",
        _neighbour_triggers,
        _type_pair("neighbours", "event type in a neighbouring sentence", "same_type?"),
    ),
]
