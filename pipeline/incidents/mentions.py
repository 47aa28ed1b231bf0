"""The mentions of real events, with no more of their documents than incidents need."""

import re
import sys
from collections.abc import Iterator
from datetime import date
from typing import NamedTuple

from pipeline.documents import TRIGGER, Document
from pipeline.english.names import is_pronoun
from pipeline.english.spellings import is_common_word
from pipeline.events import NEGATED, Argument, events_of, unreal_marks
from pipeline.merging import mention_names
from pipeline.text.readable import wording
from pipeline.values.combining import Values, place_of
from pipeline.values.gazetteer import Place

DIE, INJURE = EFFECTS = ("Die", "Injure")
CAUSES = ("Attack", "Accident", "Disaster")
HARM = "harm"  # the family of those five types. Any other type is a family by itself.
VICTIM, CAUSE = "Victim", "Cause"
_NUMBERS = ("people_count", "money_amount", "money_currency", "number_qualifier")
_NO_NUMBERS: Values = {}  # shared, to save memory
_CAPITALISED = re.compile(r"\b[A-ZÀ-Þ][^\W\d_]+")


class Source(NamedTuple):
    """A document."""

    doc_id: str
    date: date | None
    table: int  # the number of the table that holds it
    checksum: str  # of its text


class Participant(NamedTuple):
    """A filler of a role."""

    role: str
    name: str  # its words, or a fuller name of the same thing
    proper_names: tuple[str, ...]  # those of its words that are names, in small letters
    values: Values
    start: int
    end: int


class Mention(NamedTuple):
    """One trigger with its arguments."""

    source: Source
    id: str
    type: str
    start: int
    end: int
    cluster: str | None
    confidence: float | None
    is_negated: bool  # as in "nobody was killed", which gives a toll and no incident
    date: str | None
    place: Place | None
    participants: tuple[Participant, ...]
    sentence: str
    sentence_start: int

    @property
    def family(self) -> str:
        """What the types of all mentions of one incident share."""
        return HARM if self.type in (*CAUSES, *EFFECTS) else self.type


def real_mentions(document: Document, source: Source) -> Iterator[Mention]:
    """Yield the events that have happened, and the deaths and injuries that are denied, in text order."""
    names, sentences = mention_names(document), {}
    spans = {row.id: (row.sentence_start or 0, row.sentence_end or 0) for row in document.of_kind(TRIGGER)}
    for event in sorted(events_of(document), key=lambda event: event.trigger.start):
        marks = unreal_marks(event.attributes)
        if marks and (marks != [NEGATED] or event.type not in EFFECTS):
            continue
        span = spans[event.id] if spans[event.id][1] else _line_around(document.text, event.trigger.start)
        if span not in sentences:
            sentences[span] = wording(document, *span)
        participants = tuple(_participant(argument, names[argument.filler_id]) for argument in event.arguments)
        yield Mention(
            source, event.id, sys.intern(event.type), event.trigger.start, event.trigger.end, event.cluster,
            event.confidence, bool(marks), event.values.get("event_date"), place_of(event.values),
            participants, sentences[span], span[0],
        )  # fmt: skip


def _participant(argument: Argument, name: str) -> Participant:
    words = () if is_pronoun(name) else _CAPITALISED.findall(name)
    proper_names = tuple(sys.intern(word.lower()) for word in words if not is_common_word(word))
    numbers = {key: argument.values[key] for key in _NUMBERS if key in argument.values}
    return Participant(
        sys.intern(argument.role), name, proper_names, numbers or _NO_NUMBERS, argument.start, argument.end
    )


def _line_around(text: str, at: int) -> tuple[int, int]:
    """Return the span that stands for a sentence in gold annotations, which have none."""
    start = max(text.rfind(mark, 0, at) for mark in (". ", "\n")) + 1
    return start, min((end + 1 for mark in (". ", "\n") if (end := text.find(mark, at)) >= 0), default=len(text))


def lead_of(mentions: list[Mention]) -> list[Mention]:
    """Return those of a document's mentions that lie in the first two of their sentences: its headline and its lead."""
    starts = sorted({mention.sentence_start for mention in mentions})[:2]
    return [mention for mention in mentions if mention.sentence_start in starts]
