"""Groups of reports that are taken for one incident, and the evidence that two groups are the same."""

import math
import re
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date

from pipeline.incidents.facts import (
    LASTING,
    Facts,
    are_near,
    compare_names,
    days_apart,
    days_of,
    facts_of,
    places_differ,
    types_differ,
)
from pipeline.incidents.mentions import DIE, EFFECTS, HARM, Mention, lead_of
from pipeline.incidents.reports import Report, is_background
from pipeline.incidents.tolls import TOLL_WORDS, toll
from pipeline.incidents.words import Vector, cosine, heaviest, stems_of, vector_of

_DOCUMENT_WORDS, _SENTENCE_WORDS = 40, 25  # in a report's vectors
_MOST_FOR_FACTS = 200  # mentions
_BRIEF = 500  # characters
_FIGURE_IN_BRIEF = 0.4  # of its weight, where the day and the town are stated. Tolls change from report to report.
# What each kind of evidence adds to the cosine of two groups' sentences.
_TIMES_DOCUMENTS, _TIMES_SENTENCES_INSTEAD = 1.5, 0.3  # long texts count too, for what they are mainly about
_SAME_DAY, _SAME_TOWN, _SAME_DAY_AND_TOWN, _SAME_NAME = 0.15, 0.1, 0.25, 0.1
_OTHER_PLACE, _ONE_IS_BACKGROUND, _SAME_DOCUMENT = -0.3, -0.3, -1.0
_OTHER_NAME, _OTHER_NAME_IN_HARM = -0.3, -0.1  # one attack often has several victims
# What the evidence is multiplied by, if up to so many days lie between the two.
Factors = tuple[tuple[float, float], ...]
_IF_DATED = ((0, 1.0), (1, 0.6), (math.inf, 0.0))
_IF_DATED_IN_PASSING = ((1, 1.0), (math.inf, 0.8))
_IF_BRIEF = ((0, 1.0), (1, 0.8), (3, 0.6), (math.inf, 0.0))
_IF_LONG = ((3, 1.0), (14, 0.85), (math.inf, 0.6))
_IF_LASTING = ((7, 1.0), (math.inf, 0.5))
_IF_FOLLOW_UP = ((14, 1.3), (30, 1.0), (math.inf, 0.5))
_DAY_NAME = re.compile(r"\b(?:mon|tues|wednes|thurs|fri|satur|sun|yester|to)day\b", re.IGNORECASE)


@dataclass(slots=True)
class Group:
    """The reports of one incident so far. The first is the earliest."""

    mentions: list[Mention]
    facts: Facts
    lead: Facts  # of the first sentences of its reports, which are surer than the rest
    documents: Vector  # of their whole texts
    sentences: Vector  # of those that hold the mentions
    is_main: bool  # no report of its family has more mentions in one of its documents
    is_background: bool
    is_brief: bool  # all its documents are
    is_follow_up: bool  # its first report gives a new toll
    doc_ids: set[str]
    last_reported: date | None

    @property
    def first_reported(self) -> date | None:
        """The day of its first report."""
        return self.mentions[0].source.date

    def absorb(self, other: "Group") -> None:
        """Add the reports of a group that starts no earlier."""
        weight, is_small = len(self.doc_ids) / len(other.doc_ids), len(self.mentions) < _MOST_FOR_FACTS
        self.mentions += other.mentions
        self.facts = facts_of(self.mentions) if is_small else self.facts
        self.lead = self.lead._replace(
            date=self.lead.date or other.lead.date, place=self.lead.place or other.lead.place
        )
        self.documents = _mean(self.documents, other.documents, weight, 2 * _DOCUMENT_WORDS)
        self.sentences = _mean(self.sentences, other.sentences, weight, 2 * _SENTENCE_WORDS)
        self.is_main, self.is_brief = self.is_main or other.is_main, self.is_brief and other.is_brief
        self.doc_ids |= other.doc_ids
        self.last_reported = max(filter(None, (self.last_reported, other.last_reported)), default=None)


def _mean(first: Vector, second: Vector, weight: float, size: int) -> Vector:
    return heaviest({word: first.get(word, 0) * weight + second.get(word, 0) for word in first | second}, size)


def groups_of(reports: list[Report], text: str) -> Iterator[Group]:
    """Yield a group for each of one document's reports, the longest first."""
    whole, families = vector_of(text, _DOCUMENT_WORDS) if reports else {}, set()
    for report in sorted(reports, key=lambda report: -len(report.mentions)):
        real = [mention for mention in report.mentions if not mention.is_negated]
        first, lead = real[0], lead_of(real)
        sentences = " ".join(dict.fromkeys(mention.sentence for mention in real))
        if len(text) < _BRIEF:  # the day and the town are compared by themselves, and would outweigh so few words
            sentences = _DAY_NAME.sub(
                "", sentences.replace(report.facts.place.name, "") if report.facts.place else sentences
            )
        is_pinned = len(text) < _BRIEF and _is_day(report.facts.date) and are_near(report.facts, report.facts)
        yield Group(
            report.mentions,
            report.facts,
            report.facts if len(lead) == len(real) else facts_of(lead),
            whole,
            vector_of(sentences, _SENTENCE_WORDS, _FIGURE_IN_BRIEF if is_pinned else 1),
            is_main=first.family not in families,
            is_background=is_background(first),
            is_brief=len(text) < _BRIEF,
            is_follow_up=bool(TOLL_WORDS.search(first.sentence)),
            doc_ids={first.source.doc_id},
            last_reported=first.source.date,
        )
        families.add(first.family)


def likeness(earlier: Group, later: Group) -> float:
    """Return the evidence that two groups are one incident. It is 0 if they contradict each other."""
    first, second = earlier.facts, later.facts
    if (
        types_differ(first, second)
        or not (factor := _nearness_in_time(earlier, later))
        or _places_contradict(earlier, later)
    ):
        return 0
    score = cosine(earlier.sentences, later.sentences)
    has_documents = earlier.is_main and later.is_main and not (earlier.is_brief and later.is_brief)
    score += (
        _TIMES_DOCUMENTS * cosine(earlier.documents, later.documents)
        if has_documents
        else _TIMES_SENTENCES_INSTEAD * score
    )
    same_roles, other_roles = compare_names(first, second)
    score += _SAME_NAME * bool(same_roles)
    score += (_OTHER_NAME_IN_HARM if later.mentions[0].family == HARM else _OTHER_NAME) * bool(other_roles)
    is_near, is_same_day = are_near(first, second), _is_day(first.date) and first.date == second.date
    score += _SAME_TOWN * is_near + _SAME_DAY * is_same_day + _SAME_DAY_AND_TOWN * (is_near and is_same_day)
    score += _OTHER_PLACE * places_differ(first, second)
    score += _ONE_IS_BACKGROUND * (earlier.is_background != later.is_background and not (first.date and second.date))
    score += _SAME_DOCUMENT * len(earlier.doc_ids & later.doc_ids) / min(len(earlier.doc_ids), len(later.doc_ids))
    return score * factor


def _is_day(iso: str | None) -> bool:
    return len(iso or "") == len("2021-03-05")


def _nearness_in_time(earlier: Group, later: Group) -> float:
    """Return what the days between two groups multiply their likeness by."""
    days, factors = _days_between(earlier, later)
    return next(factor for most_days, factor in factors if days <= most_days)


def _days_between(earlier: Group, later: Group) -> tuple[float, Factors]:
    """Return the days between two groups' events, or else between their reports, and the factors for such a gap.

    A report that names no day is of the days before it. In a war each week's strikes read alike, so a brief one
    joins an older incident only if it gives a new toll or looks back.
    """
    first, second = earlier.facts, later.facts
    if days := days_apart(first, second):
        if later.is_follow_up and second.type in EFFECTS:
            return days, _IF_FOLLOW_UP
        are_in_leads = earlier.lead.date and later.lead.date
        return (
            (min(days, days_apart(earlier.lead, later.lead)), _IF_DATED)
            if are_in_leads
            else (days, _IF_DATED_IN_PASSING)
        )
    if (_is_day(first.date) and _is_day(second.date)) or not (earlier.first_reported and later.first_reported):
        return 0, _IF_DATED
    if second.date and (_is_day(second.date) or later.is_background):  # it says when, and the earlier one does not
        start, end = days_of(second.date)
        if (start - earlier.first_reported).days > 1:
            return math.inf, _IF_DATED
        return (
            earlier.first_reported - end
        ).days - 1, _IF_BRIEF if earlier.is_brief and not earlier.is_background else _IF_LONG
    if later.is_follow_up or (first.type == second.type and first.type in LASTING):
        days = (later.first_reported - (earlier.last_reported or earlier.first_reported)).days
        return days, _IF_FOLLOW_UP if later.is_follow_up else _IF_LASTING
    days = (later.first_reported - earlier.first_reported).days
    if days and later.is_brief and _figures_differ(earlier, later):
        return math.inf, _IF_BRIEF
    return days, _IF_BRIEF if later.is_brief or not later.is_main else _IF_LONG


def _figures_differ(earlier: Group, later: Group) -> bool:
    tolls = [toll(group.mentions[:_MOST_FOR_FACTS], DIE) for group in (earlier, later)]
    return len({count.people for count in tolls if count}) > 1


def _places_contradict(earlier: Group, later: Group) -> bool:
    """Tell whether the leads name places that are far apart, and neither's documents speak of the other's."""
    one, other = earlier.lead.place, later.lead.place
    if not (one and other and places_differ(earlier.lead, later.lead)):
        return False

    def speaks_of(group: Group, name: str) -> bool:
        return stems_of(name) <= group.documents.keys()

    if one.name == other.name:  # one of the two may be a wrong guess, unless both texts name their regions
        return speaks_of(earlier, one.region) and speaks_of(later, other.region)
    return not (speaks_of(earlier, other.name) or speaks_of(later, one.name))
