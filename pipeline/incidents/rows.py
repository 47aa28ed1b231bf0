"""The table of incidents."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from datetime import date

from pipeline.carried import column_namer
from pipeline.english.names import is_pronoun, without_determiner
from pipeline.export.value_columns import (
    DATE_COLUMNS,
    PLACE_COLUMNS,
    Cells,
    Column,
    date_cells,
    number_cells,
    number_columns,
    place_cells,
)
from pipeline.incidents.incident import Incident
from pipeline.incidents.mentions import HARM, VICTIM, Mention
from pipeline.schema import MONEY, PEOPLE, Schema, grouped

_FIRST = (
    Column("incident_id"), Column("event_type"), *DATE_COLUMNS, *PLACE_COLUMNS, Column("killed", int),
    Column("killed_qualifier"), Column("injured", int), Column("injured_qualifier"),
)  # fmt: skip
_LAST = (
    Column("first_reported", date), Column("confidence", float), Column("mentions", int), Column("doc_ids"),
    Column("sources"), Column("sentence"),
)  # fmt: skip
_MOST_FILLERS, _MOST_SENTENCE_CHARACTERS = 10, 10_000  # in a cell


def schema_of(incidents: Iterable[Incident]) -> Schema:
    """Return the roles that the incidents have, and which of them hold people or money."""
    roles, numbers = set(), set()
    for mention in (mention for incident in incidents for mention in incident.mentions):
        for role, _, _, values, *_ in mention.participants:
            roles.add((mention.type, role))
            numbers |= {
                (kind, role) for kind, name in ((PEOPLE, "people_count"), (MONEY, "money_amount")) if name in values
            }
    return Schema(events=grouped(roles), value_roles=grouped(numbers))


def incident_columns(schema: Schema) -> list[Column]:
    """Return the columns of the table of incidents."""
    free_name, roles = column_namer(column.name for column in (*_FIRST, *_LAST)), []
    for role in schema.roles:
        roles.append(Column(free_name(role, "role")))
        roles += (Column(free_name(name, "value"), kind) for name, kind in number_columns(role, schema))
    return [*_FIRST, *roles, *_LAST]


def incident_rows(incidents: Iterable[Incident], schema: Schema) -> Iterator[Cells]:
    """Yield each incident's cells under `incident_columns`."""
    empty = {role: ["", *number_cells(role, schema, [])] for role in schema.roles}
    for incident in incidents:
        mentions = incident.mentions
        real = [mention for mention in mentions if not mention.is_negated]
        filled = {participant.role for mention in real for participant in mention.participants}
        cells = [incident.id, incident.type, *date_cells(incident.values), *place_cells(incident.values)]
        cells += [*(incident.killed or [None] * 2), *(incident.injured or [None] * 2)]
        for role, nothing in empty.items():
            cells += _of_role(role, real, schema) if role in filled else nothing
        confidence = max((mention.confidence for mention in real if mention.confidence is not None), default=None)
        sources = "; ".join(f"{mention.source.doc_id} {mention.start}:{mention.end}" for mention in mentions)
        yield [
            *cells,
            incident.first_reported,
            confidence,
            len(mentions),
            "; ".join(incident.doc_ids),
            sources,
            _sentences(mentions),
        ]


def _of_role(role: str, mentions: Sequence[Mention], schema: Schema) -> Cells:
    """Return a role's commonest fillers, and its numbers as the latest document that has any gives them."""
    counts, spelling, by_document = Counter[str](), dict[str, str](), defaultdict(list)
    for mention in mentions:
        own = [participant for participant in mention.participants if participant.role == role]
        for name in (participant.name for participant in own):
            key = " ".join(without_determiner(name)).casefold()
            counts[key] += 1
            spelling.setdefault(key, name)
        if any(participant.values for participant in own):
            by_document[mention.source].append([participant.values for participant in own])
    names = [spelling[key] for key, _ in counts.most_common()]
    names = [name for name in names if not is_pronoun(name)] or names
    # The dead and the injured have columns of their own, and are not to be mixed.
    latest = [] if role == VICTIM and mentions[0].family == HARM else [*by_document.values()][-1:]
    return ["; ".join(names[:_MOST_FILLERS]), *number_cells(role, schema, latest[0] if latest else [])]


def _sentences(mentions: Iterable[Mention]) -> str:
    text = " ".join(dict.fromkeys(mention.sentence for mention in mentions))
    return text if len(text) <= _MOST_SENTENCE_CHARACTERS else f"{text[:_MOST_SENTENCE_CHARACTERS]} …"
