"""A document's reports: each holds all that the document says of one incident."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import timedelta

from pipeline.incidents.facts import Facts, compare_names, days_apart, days_of, facts_of, places_differ, types_differ
from pipeline.incidents.mentions import CAUSE, EFFECTS, HARM, Mention

_MOST_OPEN = 30  # of a family's reports, the latest that a mention may join. So a long document costs linear time.
_MOST_FOR_FACTS = 50  # mentions
_BACKGROUND = timedelta(45)  # what happened longer before its report is no news
_ANOTHER = re.compile(
    r"""\b(?: separate | unrelated | elsewhere | similar | previous | ago\b | last[ ](?:week|month|year)
            | (?:another|second|earlier|other)[ ](?:\w+[ ])?(?:attack|incident|shooting|blast|bomb|strike|crash) )""",
    re.IGNORECASE | re.VERBOSE,
)
_PERIOD = re.compile(r"\b(?:years?|months|weeks|decades?|since|so far|\d{4}s)\b", re.IGNORECASE)
_LONG_AGO = re.compile(r"\b(?:(?:[Ii]n|[Ss]ince) (?:19|20)\d\d|years ago)\b")
_OF_HARM = re.compile(r"wound|injur|shot|bullet|burn|smoke|trauma|blast|explo|debris|rubble|drown", re.IGNORECASE)


@dataclass(slots=True)
class Report:
    """The mentions of one incident in one document."""

    mentions: list[Mention]
    facts: Facts

    def add(self, mention: Mention) -> None:
        """Add a further mention."""
        self.mentions.append(mention)
        if len(self.mentions) <= _MOST_FOR_FACTS:
            self.facts = facts_of(self.mentions)


def reports_of(mentions: Iterable[Mention]) -> list[Report]:
    """Group one document's mentions. Each joins the earlier report that it is tied to most closely, or starts one."""
    reports: list[Report] = []
    by_family: dict[str, list[Report]] = {}
    # In a sentence the causes come first, so that its deaths and injuries can join them.
    for mention in sorted(
        mentions, key=lambda mention: (mention.is_negated, mention.sentence_start, mention.type in EFFECTS)
    ):
        facts, earlier = facts_of([mention._replace(is_negated=False)]), by_family.setdefault(mention.family, [])
        candidates = earlier[:1] + earlier[1:][-_MOST_OPEN:]
        ties = [_tie(mention, facts, report) for report in candidates]
        if ties and (closest := max(ties))[0]:
            candidates[ties.index(closest)].add(mention)
        elif not mention.is_negated:
            reports.append(Report([mention], facts))
            earlier.append(reports[-1])
    for report in reports:
        report.mentions.sort(key=lambda mention: mention.start)
    return reports


def _tie(mention: Mention, facts: Facts, report: Report) -> tuple[float, ...]:
    """Return how closely a mention is tied to a report, as numbers to compare. The first is 0 if it must not join."""
    same_roles, different = compare_names(facts, report.facts)
    shared = len(same_roles)
    latest = report.mentions[-_MOST_FOR_FACTS:]
    is_effect, beside = mention.type in EFFECTS, [own for own in latest if own.sentence_start == mention.sentence_start]
    causes = [participant for participant in mention.participants if participant.role == CAUSE]
    if is_effect and any(cause.start <= own.start < cause.end for cause in causes for own in beside):
        return (5,)
    if types_differ(facts, report.facts) or days_apart(facts, report.facts) or places_differ(facts, report.facts):
        return (0,)
    if not (is_effect and beside) and is_background(mention) != is_background(report.mentions[0]):
        return (0,)
    if mention.family != HARM:
        is_coreferent = mention.cluster and any(own.cluster == mention.cluster for own in latest)
        is_same = is_coreferent or (shared and not beside and _same_names(facts, report.facts))
        return (float(bool(is_same and not different)), bool(is_coreferent), shared)
    if is_effect and beside:
        return 4, -min(abs(own.start - mention.start) for own in beside)
    if mention.cluster and any(own.cluster == mention.cluster for own in latest):
        return 3, shared, len(report.mentions)
    is_apart = _ANOTHER.search(mention.sentence) and not beside
    has_own_cause = is_effect and causes and not shared and not any(_OF_HARM.search(cause.name) for cause in causes)
    if (
        is_apart
        or has_own_cause
        or (different and not shared and ("Attacker" in different or (is_effect and report.facts.type in EFFECTS)))
    ):
        return (0,)
    is_next = any(0 <= mention.sentence_start - own.sentence_start - len(own.sentence) < 10 for own in latest)
    return 1, shared, bool(beside), is_next and is_effect, len(report.mentions)


def _same_names(first: Facts, second: Facts) -> bool:
    """Tell whether one has no role with a name that the other lacks."""
    smaller, larger = sorted((first.names, second.names), key=len)
    return smaller.keys() <= larger.keys()


def is_background(mention: Mention) -> bool:
    """Tell whether a mention is of the time long before its document, or sums up a whole period."""
    published, times = mention.source.date, (own.name for own in mention.participants if own.role == "Time")
    if any(map(_PERIOD.search, times)):
        return True
    if not mention.date:
        return bool(_LONG_AGO.search(mention.sentence))
    return published - days_of(mention.date)[0] > _BACKGROUND if published else len(mention.date) < len("2021-03-05")
