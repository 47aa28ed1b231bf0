"""Reading and checking a TOML file of event types. docs/general.md describes the format."""

import logging
import tomllib
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any, NamedTuple

from model.predicates.labels import BY_FORM, CIRCUMSTANCES, MENTION_TYPES, NUMBERED, ROLES
from model.predicates.rolesets import rolesets, senses_by_word
from pipeline.errors import IgiError, unknown
from pipeline.runtime.files import UTF8, read_text

log = logging.getLogger("igi")

TRIGGER_WORD = "trigger"  # in a condition, in place of a role
NO_ROLE = "none"  # among the fillers, in place of a role's name
Conditions = dict[str, frozenset[str]]  # for a role, words in lower case and mention types; none for any filler
_KEYS = ("words", "examples", "senses", "roles", "fillers", "when", "unless")


class Entry(NamedTuple):
    """Senses and phrases that are events of one type, and that number their arguments alike."""

    type: str
    senses: list[str]
    roles: dict[str, str]  # the name of each role that is kept
    when: Conditions
    unless: Conditions
    fillers: dict[str, str]  # by a head word in lower case, the role that it has wherever it stands
    phrases: tuple[str, ...] = ()  # that are looked for in the text, whether PropBank has them or not
    examples: tuple[str, ...] = ()


class TypesFile(NamedTuple):
    """The text of a file of event types."""

    path: Path
    text: str

    @classmethod
    def read(cls, name: str) -> "TypesFile":
        """Read the file with this name."""
        return cls(path := Path(name).expanduser().absolute(), read_text(path, UTF8))


def read_entries(file: TypesFile) -> list[Entry]:
    """Check a types file, and return an entry for each of its tables."""
    path = file.path
    try:
        tables = tomllib.loads(file.text)
    except tomllib.TOMLDecodeError as error:
        raise IgiError(f"{path}: not TOML ({error})") from error
    if not tables:
        raise IgiError(f'{path}: it has no event type. One is a line [Name], and then words = ["word"].')
    entries = []
    for name, value in tables.items():
        try:
            of_type = [_entry(name, table) for table in (value if isinstance(value, list) and value else [value])]
        except IgiError as error:
            raise IgiError(f"{path}, [{name}]: {error}") from None
        fillers = {word: role for entry in of_type for word, role in entry.fillers.items()}
        entries += [entry._replace(fillers=fillers) for entry in of_type]
    return entries


def _entry(name: str, table: Any) -> Entry:
    if not isinstance(table, dict) or not name.strip():
        raise IgiError("expected a type's name in square brackets, and below it the type's words or senses")
    for key in table.keys() - set(_KEYS):
        raise unknown("key", key, _KEYS)
    words, examples = (
        [" ".join(word.replace("_", " ").split()) for word in _strings(table, "words")],
        _strings(table, "examples"),
    )
    if wordless := [word for word in words if not any(map(str.isalnum, word))]:
        raise IgiError(f"{wordless[0]!r} is no word")
    # With examples, they choose a word's sense. So it counts even where the model takes it for no predicate.
    phrases = tuple(word for word in words if examples or word.lower() not in senses_by_word())
    if not (senses := list(dict.fromkeys(_senses(name, table, words, bool(examples))))) and not phrases:
        raise IgiError("it needs words or senses")
    names = _by_role(table, "roles", (*ROLES, *BY_FORM))
    if not all(isinstance(value, str) and value.strip() for value in names.values()):
        raise IgiError('roles must be names, as in roles = { ARG0 = "Buyer" }')
    roles = {role: role for role in (CIRCUMSTANCES if names.keys() & set(NUMBERED) else ROLES)} | names
    conditions = _conditions(table, "when"), _conditions(table, "unless")
    return Entry(name, senses, roles, *conditions, _fillers(table), phrases, tuple(examples))


def _senses(name: str, table: Mapping[str, Any], words: list[str], has_examples: bool) -> Iterator[str]:
    yield from (named := _strings(table, "senses"))
    for sense in (sense for sense in named if sense not in rolesets()):
        if senses := senses_by_word().get(sense.partition(".")[0].replace("_", " ")):
            raise IgiError(f"unknown sense {sense!r}. That word has:{_listed(senses)}")
        raise unknown("sense", sense, rolesets(), listed=0)
    for word in words:
        senses = senses_by_word().get(word.lower(), [])
        if set(senses).isdisjoint(named):
            if len(senses) > 1 and not has_examples:
                advice = f'To choose, add examples = ["A sentence with it."], or senses = ["..."]:{_listed(senses)}'
                log.warning('%s takes all senses of "%s". %s', name, word, advice)
            yield from senses


def _listed(senses: list[str]) -> str:
    return "".join(f"\n  {rolesets()[sense]}" for sense in senses)


def _strings(table: Mapping[str, Any], key: str) -> list[str]:
    values = [table[key]] if isinstance(table.get(key), str) else table.get(key, [])
    if not isinstance(values, list) or not all(isinstance(value, str) for value in values):
        raise IgiError(f'{key} must be a list of strings, as in {key} = ["..."]')
    return values


def _by_role(table: Mapping[str, Any], key: str, roles: tuple[str, ...]) -> dict[str, Any]:
    if not isinstance(by_role := table.get(key, {}), dict):
        raise IgiError(f"{key} must be a table, as in {key} = {{ ARG1 = ... }}")
    for role in by_role.keys() - set(roles):
        raise unknown(f"role in {key}", role, roles)
    return by_role


def _conditions(table: Mapping[str, Any], key: str) -> Conditions:
    by_role = _by_role(table, key, (*ROLES, *BY_FORM, TRIGGER_WORD))
    return {role: frozenset(_in_case(value) for value in _strings(by_role, role)) for role in by_role}


def _fillers(table: Mapping[str, Any]) -> dict[str, str]:
    if not isinstance(by_role := table.get("fillers", {}), dict) or not all(map(str.strip, by_role)):
        raise IgiError('fillers must be a table of roles\' names, as in fillers = { Instrument = ["knife"] }')
    return {word.lower(): role for role in by_role for word in _strings(by_role, role)}


def _in_case(value: str) -> str:
    return value if value in MENTION_TYPES else value.lower()
