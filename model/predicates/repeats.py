"""Event coreference by rule, for a model that had no clusters to learn from."""

import re
from collections import defaultdict
from typing import NamedTuple

from model.predicates.labels import CIRCUMSTANCES
from pipeline.documents import ARGUMENT, TRIGGER, Annotation, Document
from pipeline.english.names import fuller_name, is_pronoun, numbers_in, without_determiner
from pipeline.events import sentence_of

_EVENTS_BACK = 20  # of a type. It keeps the cost linear in the document's length.
_LEAST_SHARED_ROLES = 2
_ANOTHER_OCCASION = re.compile(
    r"\b(again|another|others?|also|second|third|fourth|twice|further|fresh|renewed|repeated(ly)?|separate(ly)?|similar"
    r"|then|later|earlier|ago|last|next|following|previous(ly)?|subsequent(ly)?|already|afterwards?|(once|one) more)\b",
    re.IGNORECASE,
)


class _Event(NamedTuple):
    cluster: str | None
    fillers: dict[str, set[object]]  # by role
    specific_roles: set[str]  # whose participant has a name or a number
    sentence: str


def cluster_repeats(document: Document) -> Document:
    """Put each event into the cluster of the one earlier event that it plainly repeats. Changes the document."""
    nodes = {row.id: row for row in document.annotations if row.is_node}
    texts: dict[str | None, list[str]] = defaultdict(list)  # of each entity
    for row in nodes.values():
        texts[row.cluster or row.id].append(row.antecedent or row.text)
    arguments: dict[str | None, list[Annotation]] = defaultdict(list)
    for arc in document.of_kind(ARGUMENT):
        arguments[arc.parent_id].append(arc)
    earlier: dict[tuple, list[_Event]] = defaultdict(list)
    for trigger in document.of_kind(TRIGGER):
        event = _Event(trigger.cluster, defaultdict(set), set(), sentence_of(document, trigger))
        for arc in arguments[trigger.id]:
            filler = nodes[arc.filler_id]
            name = fuller_name(filler.antecedent or filler.text, texts[filler.cluster or filler.id])
            words = " ".join(without_determiner(name)).casefold()
            event.fillers[arc.label].add(filler.id if is_pronoun(name) else words)
            if arc.label not in CIRCUMSTANCES and _is_specific(name, filler):
                event.specific_roles.add(arc.label)
        rivals = earlier[trigger.label, *sorted(trigger.attributes.items())]
        agreeing = [rival for rival in rivals[-_EVENTS_BACK:] if _agrees(event, rival)]
        if len(agreeing) == 1 and not _may_be_another_occasion(event.sentence, agreeing[0].sentence):
            trigger.cluster = agreeing[0].cluster
            agreeing[0].fillers.update(event.fillers)
        else:
            rivals.append(event)
    return document


def _is_specific(name: str, filler: Annotation) -> bool:
    """Tell whether a filler has a number or a name. A capital at the start of a sentence shows nothing."""
    may_start_a_sentence = filler.start == filler.sentence_start or filler.antecedent
    return bool(numbers_in(name)) or any(map(str.isupper, name[1:] if may_start_a_sentence else name))


def _agrees(event: _Event, earlier: _Event) -> bool:
    """Tell whether two events differ in no role and share two, of which one is a specific participant."""
    shared = event.fillers.keys() & earlier.fillers.keys()
    return (
        len(shared) >= _LEAST_SHARED_ROLES
        and all(event.fillers[role] == earlier.fillers[role] for role in shared)
        and bool(shared & (event.specific_roles | earlier.specific_roles))
    )


def _may_be_another_occasion(sentence: str, earlier: str) -> bool:
    """Tell whether either sentence has a word such as "again", or the later one a new number, such as a year."""
    has_a_new_number = not set(numbers_in(sentence)) <= set(numbers_in(earlier))
    return has_a_new_number or bool(_ANOTHER_OCCASION.search(f"{earlier} {sentence}"))
