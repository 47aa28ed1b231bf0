"""Finding the incidents in extracted documents."""

from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass
from datetime import date

from pipeline.documents import Document, text_digest
from pipeline.incidents.facts import facts_of
from pipeline.incidents.groups import Group, groups_of
from pipeline.incidents.joining import joined
from pipeline.incidents.mentions import DIE, INJURE, Mention, Source, real_mentions
from pipeline.incidents.reports import is_background, reports_of
from pipeline.incidents.tolls import toll
from pipeline.runtime.files import digest
from pipeline.schema import Schema
from pipeline.values.combining import Values, place_values
from pipeline.values.counts import Count
from pipeline.values.publication import Dating
from pipeline.values.step import AddValues
from pipeline.values.types import ValueTypes

_ID_LENGTH = 12


@dataclass(slots=True)
class Incident:
    """One real event, with its mentions in all documents."""

    id: str
    type: str
    values: Values  # its date and place
    killed: Count | None
    injured: Count | None
    mentions: list[Mention]  # in order of publication, and then of the text

    @property
    def first_reported(self) -> date | None:
        """The day of its earliest report."""
        return min(filter(None, (mention.source.date for mention in self.mentions)), default=None)

    @property
    def doc_ids(self) -> list[str]:
        """The documents that report it, the earliest first."""
        return list(dict.fromkeys(mention.source.doc_id for mention in self.mentions))


def find_incidents(documents: Iterable[tuple[int, Document]], earlier_ids: Collection[str] = ()) -> list[Incident]:
    """Return the incidents of documents that come with the numbers of their tables, in order of date.

    An incident is named after its first mention in the earliest table, unless another gives one of `earlier_ids`.
    """
    incidents = [_incident(group.mentions, earlier_ids) for group in joined(_reports(documents))]
    return sorted(
        incidents,
        key=lambda incident: (incident.values.get("event_date") or str(incident.first_reported or "~"), incident.id),
    )


def _reports(documents: Iterable[tuple[int, Document]]) -> Iterator[Group]:
    for table, document in documents:
        document = document if any(row.values for row in document.annotations) else _with_values(document)
        source = Source(document.doc_id, document.date, table, text_digest(document))
        yield from groups_of(reports_of(real_mentions(document, source)), document.text)


def _with_values(document: Document) -> Document:
    """Resolve the values of gold, or of a table from before there were any."""
    types, dated = ValueTypes(), Dating(is_quiet=True).survey([document])
    return AddValues(types, types.roles(Schema.of([document]), ()))(dated(document))


def _incident(mentions: list[Mention], earlier_ids: Collection[str]) -> Incident:
    mentions.sort(key=lambda mention: (mention.source.date or date.max, mention.source.doc_id, mention.start))
    real = [mention for mention in mentions if not mention.is_negated]
    news = [mention for mention in real if not is_background(mention)]
    # A stray mention of some earlier year must not date the incident.
    facts = facts_of(news if 2 * len(news) > len(real) and len({own.source for own in news}) > 2 else real)
    ids = map(_id_after, sorted(real, key=lambda mention: mention.source.table))
    first = next(ids)
    name = (
        next((name for name in ids if name in earlier_ids), first)
        if earlier_ids and first not in earlier_ids
        else first
    )
    values = ({"event_date": facts.date} if facts.date else {}) | place_values(facts.place)
    return Incident(name, facts.type, values, toll(mentions, DIE), toll(mentions, INJURE), mentions)


def _id_after(mention: Mention) -> str:
    """Return an id that begins with a letter, so that no spreadsheet takes it for a number."""
    return (
        "i"
        + digest(mention.source.doc_id, mention.source.checksum, mention.start, mention.type, mention.id)[:_ID_LENGTH]
    )
