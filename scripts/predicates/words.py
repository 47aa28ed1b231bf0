"""Both corpora as the predicates model's search sees them: each phrase stands as its head word in our own parse."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from features.tokens.lexicons import EVENT_NOUN, lexicon
from features.tokens.paths import head_of
from model.predicates.labels import LOCATION, ORGANIZATION, OTHER, PERSON, PREDICATE
from model.prepared import Prepared
from pipeline.documents import ARGUMENT, ENTITY, TRIGGER, Annotation, Document, link

_GUM_TYPES = {"person": PERSON, "organization": ORGANIZATION, "place": LOCATION}
_SELDOM = 0.3  # PropBank marks nouns by lemma. One that is marked less often than this was not in its list.


def _head(prepared: Prepared, row: Annotation) -> tuple[int, int]:
    parse = prepared.parse
    head = head_of(prepared.tokens.atoms, *parse.tokens_around(row.start, row.end))
    return parse.characters_of(head, head + 1)


def mention_heads(gum: Prepared) -> Document:
    """Return a GUM document with the head words of its people, organisations and places."""
    # Of the mentions with one head, the shortest decides its type.
    longest_first = sorted(gum.document.of_kind(ENTITY), key=lambda row: row.start - row.end)
    document = replace(gum.document, annotations=[])
    for number, (span, label) in enumerate(sorted({_head(gum, row): row.label for row in longest_first}.items())):
        if label in _GUM_TYPES:
            document.add_node(ENTITY, _GUM_TYPES[label], *span, id=f"T{number}")
    return document


def predicate_heads(propbank: Prepared, mentions: Document, further_nouns: set[str]) -> Document:
    """Return a document with the head words of PropBank's predicates and arguments, and of model-labelled mentions.

    A word is at most one node, and a predicate before all else. `further_nouns` become predicates too.
    """
    gold, document, parse = propbank.document, replace(propbank.document, annotations=[]), propbank.parse
    nodes: dict[tuple[int, int], Annotation] = {}

    def node(span: tuple[int, int], kind: str, label: str, sense: str | None = None) -> Annotation:
        if span not in nodes:
            nodes[span] = document.add_node(kind, label, *span, id=f"N{len(nodes)}", subtype=sense)
        return nodes[span]

    triggers = {row.id: node(_head(propbank, row), TRIGGER, PREDICATE, row.label) for row in gold.of_kind(TRIGGER)}
    for token in range(len(parse)):
        if parse.upos[token] == "NOUN" and parse.lemma[token].lower() in further_nouns:
            node(parse.characters_of(token, token + 1), TRIGGER, PREDICATE)
    for row in mentions.of_kind(ENTITY):
        node((row.start, row.end), ENTITY, row.label)
    for arc in gold.of_kind(ARGUMENT):
        if (filler := node(_head(propbank, arc), ENTITY, OTHER)) is not triggers[arc.parent_id]:
            document.annotations.append(link(ARGUMENT, arc.label, triggers[arc.parent_id], filler))
    return document


def unmarked_event_nouns(propbank: Sequence[Prepared]) -> set[str]:
    """Return the event nouns that PropBank seldom marks, such as "coup", which the model would learn to pass over."""
    seen, marked = Counter[str](), Counter[str]()
    for prepared in propbank:
        starts = {row.start for row in prepared.document.of_kind(TRIGGER)}
        for start, lemma, upos in zip(prepared.parse.start, map(str.lower, prepared.parse.lemma), prepared.parse.upos):
            if upos == "NOUN" and lexicon("predicates").get(f"{lemma}.n", ("",))[0] == EVENT_NOUN:
                seen[lemma] += 1
                marked[lemma] += start in starts
    return {lemma for lemma in seen if marked[lemma] < _SELDOM * seen[lemma]}
