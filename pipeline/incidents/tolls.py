"""How many an incident killed and injured. The latest toll counts, and no two reports are added up."""

import re
from collections.abc import Iterable
from datetime import date
from itertools import groupby
from typing import NamedTuple

from pipeline.incidents.mentions import VICTIM, Mention, lead_of
from pipeline.values.combining import total_count
from pipeline.values.counts import Count, stated_count

_EVERYONE = re.compile(
    r"(?:\b(?:people|persons?|others?|lives|victims|dead|deaths|nobody|one)|\d)$|^\S+$", re.IGNORECASE
)
TOLL_WORDS = re.compile(r"\b(?:toll|in all|in total|a total)\b", re.IGNORECASE)


class _Toll(NamedTuple):
    """One document's figure."""

    figure: Count
    is_stated: bool  # as a number. "A girl" or a name may be one victim of many.
    nouns: frozenset[str]  # whom it counts, or nothing if it counts all
    date: date


def toll(mentions: Iterable[Mention], event_type: str) -> Count | None:
    """Return the victims of the deaths, or of the injuries, among an incident's mentions.

    A later number replaces an earlier one, even if it is lower, unless it counts only some, as "two Britons" does.
    """
    by_document = groupby(
        (mention for mention in mentions if mention.type == event_type), lambda mention: mention.source
    )
    tolls = filter(None, (_of_document(list(own), source.date or date.min) for source, own in by_document))
    current = None
    for later in sorted(tolls, key=lambda toll: (toll.date, toll.figure.people, bool(toll.figure.qualifier))):
        is_revision = (
            current and later.is_stated and later.date > current.date and later.nouns in (current.nouns, frozenset())
        )
        if not current or is_revision or later.figure.people >= current.figure.people:
            current = later
    return current.figure if current else None


def _of_document(mentions: list[Mention], published: date) -> _Toll | None:
    """Return the highest number in the first two sentences that give any, or in a later one on the same deaths."""
    tolls = {mention.id: own for mention in mentions if (own := _of_mention(mention, published))}
    counted = [mention for mention in mentions if mention.id in tolls]
    lead = lead_of(counted)
    clusters = {mention.cluster for mention in lead} - {None}
    stated = (mention for mention in counted if tolls[mention.id].is_stated)
    chosen = [
        *lead,
        *(mention for mention in stated if mention.cluster in clusters or TOLL_WORDS.search(mention.sentence)),
    ]
    return max(
        (tolls[mention.id] for mention in chosen),
        key=lambda toll: (toll.figure.people, toll.is_stated, bool(toll.figure.qualifier)),
        default=None,
    )


def _of_mention(mention: Mention, published: date) -> _Toll | None:
    victims = [participant for participant in mention.participants if participant.role == VICTIM]
    if mention.is_negated:  # "the driver was not hurt" says nothing of the others
        is_nobody = not victims or any(stated_count(victim.name) == Count(0) for victim in victims)
        return _Toll(Count(0), False, frozenset(), published) if is_nobody else None
    if not (count := total_count([victim.values for victim in victims])):
        return None
    nouns = frozenset(victim.name.split()[-1].lower() for victim in victims if not _EVERYONE.search(victim.name))
    return _Toll(count, all(stated_count(victim.name) for victim in victims), nouns, published)
