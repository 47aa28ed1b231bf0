"""The step that gives a document's mentions and events their values."""

import re
from collections import defaultdict
from dataclasses import dataclass, replace
from functools import cached_property

from pipeline.documents import ARGUMENT, ENTITY, TRIGGER, Annotation, Document
from pipeline.schema import MONEY, PEOPLE, PLACE, TIME
from pipeline.text.readable import wording
from pipeline.values.combining import Values, place_values
from pipeline.values.counts import count_of
from pipeline.values.dates import common_date, date_of
from pipeline.values.gazetteer import ADJECTIVE, COUNTRY, Place
from pipeline.values.money import money_of
from pipeline.values.place_names import names_in
from pipeline.values.places import Places, most_exact_place
from pipeline.values.types import ValueTypes

_LONGEST_MENTION = 300  # characters
_STILL_TO_COME = {"planned", "future"}  # values of any attribute
_FUTURE = re.compile(
    r"(?:\b(?:will|shall|won't|(?:due|set|scheduled|expected|going|plans?|is|are) to)|'ll) (?:\S+ ){0,4}$"
)
_PAST = re.compile(r"\b(?:den(?:y|ies|ied|ying)|have|has|had|was|were|been) (?:\S+ ){0,6}$")
_BOUND = re.compile(
    r"\b(?:since|until|till|before|after|between|from|by) $", re.IGNORECASE
)  # "since 2011" dates nothing
# "Friday's market bombing" was on Friday, whatever other day its sentence names.
_POSSESSIVE = re.compile(
    r"""\b( (?:last[ ])?(?:mon|tues|wednes|thurs|fri|satur|sun|yester|to)day(?:[ ](?:morning|afternoon|evening|night))?
          | last[ ](?:night|month|year) ) ['’]s[ ] (?:(?!(?:of|in|on|at|to|and|the|that)[ ])[\w-]+[ ]){0,2}$""",
    re.IGNORECASE | re.VERBOSE,
)
_AND = re.compile(r"\b(?:and|then|as well as|along with|plus)\b|&", re.IGNORECASE)
_NOT_PEOPLE = {"organization", "organisation", "org", "location", "gpe", "loc"}
_STRUCK = {("Attack", "Target"), ("Damage", "Artifact")}  # in "bombed Kyiv", the target is the place


@dataclass(frozen=True)
class AddValues:
    """Resolves the mentions that are times, places, people or sums, and gives each event its date and its place."""

    types: ValueTypes
    roles: dict[str, list[str]]  # for each kind of value, as in `Schema.value_roles`

    def __call__(self, document: Document) -> Document:
        """Return a copy of the document with values. An argument has those of its filler."""
        rows = [replace(row, values={}) for row in document.annotations]
        _Valuer(self, replace(document, annotations=rows)).fill()
        return replace(document, annotations=rows)


class _Valuer:
    def __init__(self, step: AddValues, document: Document) -> None:
        self._step, self._document = step, document
        self._nodes = {row.id: row for row in document.annotations if row.is_node}
        self._arcs_to: dict[str | None, list[Annotation]] = defaultdict(list)
        self._arcs_from: dict[str | None, list[Annotation]] = defaultdict(list)
        for arc in document.of_kind(ARGUMENT):
            self._arcs_to[arc.filler_id].append(arc)
            self._arcs_from[arc.parent_id].append(arc)
        self._mentions = [row for row in document.of_kind(ENTITY) if row.end - row.start <= _LONGEST_MENTION]
        self._place_of: dict[str | None, Place | None] = {}

    def fill(self) -> None:
        """Set the values of all rows."""
        for mention in self._mentions:
            mention.values = {name: value for name, value in self._of_mention(mention).items() if value is not None}
            for arc in self._arcs_to[mention.id]:
                is_uncounted = "people_count" in mention.values and arc.label not in self._step.roles[PEOPLE]
                arc.values = {} if is_uncounted else dict(mention.values)
        for arcs in self._arcs_from.values():
            self._count_once(arcs)
        clusters = defaultdict(list)
        for trigger in self._document.of_kind(TRIGGER):
            clusters[trigger.cluster or id(trigger)].append(trigger)
        for triggers in clusters.values():
            dates, places = list(map(self._event_date, triggers)), list(map(self._event_place, triggers))
            shared_date = common_date(list(filter(None, dates)))
            shared_place = most_exact_place(list(filter(None, places)))
            for trigger, date, place in zip(triggers, dates, places):
                # A Time that names no date, such as "last week", still says that it may be another one.
                date = date or (None if self._fillers(trigger, TIME) else shared_date)
                trigger.values = ({"event_date": date} if date else {}) | place_values(place or shared_place)

    def _count_once(self, arcs: list[Annotation]) -> None:
        """Count only the first of a role's single people if no "and" lists them: "his friend, Tom Berg" may be one."""
        for role in self._step.roles.get(PEOPLE, ()):
            singles = sorted(
                (arc for arc in arcs if arc.label == role and arc.values.get("people_count") == 1),
                key=lambda arc: arc.start,
            )
            if singles[1:] and not _AND.search(
                self._document.text, singles[0].end, max(arc.start for arc in arcs if arc.label == role)
            ):
                for arc in singles[1:]:
                    arc.values = {}

    def _is(self, kind: str, mention: Annotation) -> bool:
        """Tell whether a mention has a kind of value, by a role or by its type. People count only in their roles."""
        roles, has = [arc.label for arc in self._arcs_to[mention.id]], self._step.types.has
        is_counted = kind != PEOPLE or any(role in self._step.roles.get(PEOPLE, ()) for role in roles)
        return is_counted and any(has(kind, name) for name in (mention.label, *roles))

    def _words(self, row: Annotation) -> str:
        return wording(self._document, row.start, row.end)

    def _before(self, row: Annotation) -> str:
        return " ".join(self._document.text[max(row.start - 80, row.sentence_start or 0) : row.start].split()) + " "

    @cached_property
    def _places(self) -> Places:
        mentions = [self._words(mention) for mention in self._mentions if self._is(PLACE, mention)]
        text = self._document.text
        return Places(
            "\n".join(wording(self._document, *line.span()) for line in re.finditer(r"\S(?:.|\n(?=\S))*", text)),
            mentions,
        )

    def _of_mention(self, mention: Annotation) -> Values:
        values: Values = {}
        if self._is(TIME, mention):
            values["event_date"] = self._date(mention)
        if self._is(PLACE, mention):
            self._place_of[mention.id] = self._places.resolve(self._words(mention))
            values |= place_values(self._place_of[mention.id])
        if self._is(PEOPLE, mention) and (count := count_of(self._words(mention), self._may_be_one_person(mention))):
            values |= {"people_count": count.people, "number_qualifier": count.qualifier}
        if self._is(MONEY, mention) and (
            money := money_of(self._with_sign(mention), lambda: self._places.main_country)
        ):
            values |= {
                "money_amount": money.amount,
                "money_currency": money.currency,
                "number_qualifier": money.qualifier,
            }
        return values

    def _may_be_one_person(self, mention: Annotation) -> bool:
        is_modifier = mention.text.isalpha() and re.match(
            r" (?:deaths|casualties|injuries|killings|arrests)", self._document.text[mention.end : mention.end + 12]
        )
        return mention.label.casefold() not in _NOT_PEOPLE and not is_modifier

    def _with_sign(self, mention: Annotation) -> str:
        """Return a sum's words, with a currency sign that the mention's edge has cut off."""
        sign = re.search(r"[A-Z]{0,3}[$€£¥₹] ?$", self._document.text[max(mention.start - 5, 0) : mention.start])
        return (sign[0] if sign else "") + self._words(mention)

    def _date(self, mention: Annotation) -> str | None:
        if self._before(mention).lower().endswith(" at ") and re.match(
            r"\d{4}(?!\w| [a-zA-Z])", mention.text
        ):  # "at 1353"
            return None
        triggers = [self._nodes[arc.parent_id] for arc in self._arcs_to[mention.id]]
        is_future = all(map(self._is_future, triggers or [mention]))
        may_be_a_name = any(0 < trigger.start - mention.end < 15 for trigger in triggers) and self._before(
            mention
        ).lower().endswith("the ")
        return date_of(self._words(mention), self._document.date, is_future, may_be_a_name)

    def _is_future(self, trigger: Annotation) -> bool:
        """Tell whether an event is still to come, by its modality or else by the words before it."""
        marks, before = {value.casefold() for value in trigger.attributes.values()}, self._before(trigger).lower()
        return bool(
            marks & _STILL_TO_COME or _FUTURE.search(before) or ("possible" in marks and not _PAST.search(before))
        )

    def _fillers(self, trigger: Annotation, kind: str) -> list[Annotation]:
        """Return the mentions that give an event its date or its place."""
        roles = self._step.roles.get(kind, ())
        arcs = [arc for arc in self._arcs_from[trigger.id] if arc.label in roles and arc.filler_kind != TRIGGER]
        fillers = [(arc, self._nodes[arc.filler_id]) for arc in arcs]
        types = self._step.types
        return [filler for arc, filler in fillers if types.has(kind, arc.label) or types.has(kind, filler.label)]

    def _event_date(self, trigger: Annotation) -> str | None:
        if (owner := _POSSESSIVE.search(self._before(trigger))) and TIME in self._step.roles:
            return date_of(owner[1], self._document.date, self._is_future(trigger))
        times = [time for time in self._fillers(trigger, TIME) if not _BOUND.search(self._before(time))]
        return common_date([time.values["event_date"] for time in times if "event_date" in time.values])

    def _event_place(self, trigger: Annotation) -> Place | None:
        places = [self._place_of.get(filler.id) for filler in self._fillers(trigger, PLACE)]
        if not any(places) and PLACE in self._step.roles:
            struck = (arc for arc in self._arcs_from[trigger.id] if (trigger.label, arc.label) in _STRUCK)
            places = list(map(self._struck_place, struck))
        return most_exact_place(list(filter(None, places)))

    def _struck_place(self, arc: Annotation) -> Place | None:
        """Return the place that is itself attacked. "A Russian ship" and "the US embassy" may be anywhere."""
        words, filler = self._words(arc), self._nodes[arc.filler_id]
        names = list(names_in(words)) if len(words) <= _LONGEST_MENTION else []
        is_a_place = filler.id in self._place_of and any(
            name.places[0][1] != ADJECTIVE
            and (name.end == len(words) or all(place.kind != COUNTRY for place, _ in name.places))
            for name in names
        )
        return self._place_of[filler.id] if is_a_place else None
