"""Types files, and what they make of predicates."""

import pytest

from model.predicates.event_types import event_types
from pipeline.documents import ARGUMENT, ENTITY, TRIGGER, Document, link
from pipeline.errors import IgiError
from pipeline.schema import Schema
from tests.toy import PARSER


def types(tmp_path, text):
    (tmp_path / "types.toml").write_text(text)
    return event_types([str(tmp_path / "types.toml")], PARSER)


def named_by(naming, document):
    return naming(document, PARSER.parse(document))


def predicates(sense="recall.01"):
    """As the predicates model gives them: words, with their phrases as extents."""
    document = Document("a", "Ford recalled old trucks from Ohio")
    verb = document.add_node(TRIGGER, "Predicate", 5, 13, id="E1", subtype=sense, sentence=0)
    words = [("ARG0", "Organization", 0, 0, 4), ("ARG1", "Other", 14, 18, 24), ("ARG2", "Location", 30, 30, 34)]
    for number, (role, type, first, start, end) in enumerate(words, 2):
        phrase = {"extent_start": first, "extent_end": end, "sentence": 0}
        word = document.add_node(ENTITY, type, start, end, id=f"T{number}", **phrase)
        document.annotations.append(link(ARGUMENT, role, verb, word, **phrase))
    document.annotations.append(link(ARGUMENT, "from", verb, word, category="implied", **phrase))
    return document


def arguments(document):
    return [(arc.parent_label, arc.label, arc.text) for arc in document.of_kind(ARGUMENT)]


def test_senses_narrow_a_word_and_roles_are_named_or_left_out(tmp_path):
    named = types(
        tmp_path,
        '[R]\nwords = ["Recall"]\nsenses = ["recall.01"]\nroles = { ARG1 = "What", ARG2 = "X", from = "From" }',
    )
    assert arguments(named_by(named, predicates())) == [("R", "What", "old trucks"), ("R", "From", "Ohio")]
    assert [row.text for row in named_by(named, predicates("recall.02")).annotations] == ["Ford", "Ohio"]


def test_a_word_has_its_own_role_or_none_in_every_entry_of_its_type(tmp_path):
    other = '[[R]]\nsenses = ["recall.02"]\nfillers = { Vehicle = ["Trucks"], none = ["ohio"] }\n'
    named = types(tmp_path, f'[[R]]\nsenses = ["recall.01"]\n{other}')
    assert arguments(named_by(named, predicates())) == [("R", "ARG0", "Ford"), ("R", "Vehicle", "old trucks")]
    assert {"Vehicle", "none"} & set(named.schema(Schema()).events["R"]) == {"Vehicle"}


def test_all_keeps_to_propbank():
    assert [role for _, role, _ in arguments(named_by(event_types(["all"], PARSER), predicates()))] == [
        "ARG0",
        "ARG1",
        "ARG2",
    ]


@pytest.mark.parametrize(
    ("condition", "holds"),
    [
        ('when = { ARG0 = ["Organization"], ARG1 = ["Trucks", "cars"] }', True),
        ('when = { ARG0 = ["Organization"], ARG1 = ["cars"] }', False),
        ("when = { Time = [] }", False),
        ("when = { from = [] }", True),
        ('unless = { trigger = ["recalled"], Time = [] }', False),
        ('unless = { ARG0 = ["Person"] }', True),
    ],
)
def test_conditions(tmp_path, condition, holds):
    assert (
        bool(named_by(types(tmp_path, f'[R]\nsenses = ["recall.01"]\n{condition}'), predicates()).of_kind(TRIGGER))
        == holds
    )


def test_a_predicate_is_one_event_of_each_type_that_takes_it(tmp_path):
    entry = '\nsenses = ["recall.01"]\nroles = { ARG0 = "Who" }\n'
    found = named_by(types(tmp_path, entry.join(["[[A]]", "[[A]]", "[B]", ""])), predicates())
    assert arguments(found) == [("A", "Who", "Ford"), ("B", "Who", "Ford")]
    assert len({row.id for row in found.annotations if row.is_node}) == 4


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "no event type"),
        ("[R", "not TOML"),
        ('words = ["recall"]', "in square brackets"),
        ("[R]", r"\[R\]: it needs words or senses"),
        ('[R]\nword = ["recall"]', "Did you mean 'words'"),
        ('[R]\nwords = ["?!"]', "is no word"),
        ("[R]\nwords = [1]", "a list of strings"),
        ('[R]\nsenses = ["recall.09"]', r"That word has:\n  recall\.01"),
        ('[R]\nsenses = ["zzzzz.01"]', "unknown sense"),
        ('[R]\nwords = ["sue"]\nroles = { ARG7 = "X" }', "unknown role in roles 'ARG7'"),
        ('[R]\nwords = ["sue"]\nroles = ["X"]', "must be a table"),
        ('[R]\nwords = ["sue"]\nfillers = ["X"]', "fillers must be a table"),
        ('[R]\nwords = ["sue"]\nroles = { ARG0 = 1 }', "must be names"),
    ],
)
def test_a_bad_file_is_named_with_the_cause(tmp_path, text, message):
    with pytest.raises(IgiError, match=f"types.toml.*{message}"):
        types(tmp_path, text)
