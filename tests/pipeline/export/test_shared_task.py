"""What `--to a2` writes for a shared task's scorer, and the pairing of numbered roles."""

from dataclasses import replace

import pytest

from pipeline.export import CONVERSION, EXTRACTION, Export
from pipeline.export.losses import count_losses
from pipeline.formats import read_corpus
from pipeline.schema import Schema
from tests.pipeline.export.test_round_trips import written
from tests.running import write
from tests.toy import annotated

CHAIN = (
    "[Zorin|Protein|Cause<1] [blocks|!Negative_regulation] the [rise|!Regulation|Theme<1] of "
    "[induction|!Positive_regulation|Theme<2]. [Kelpa|Protein|Theme<5] is [expressed|!Gene_expression]."
)


def answers(tmp_path, document, kind=EXTRACTION, **required_roles):
    Export(tmp_path, kind, "a2").write([document], replace(Schema.of([document]), required_roles=required_roles))
    return read_corpus([tmp_path], "brat").documents[0]


def triggers(document):
    return [row.text for row in document.of_kind("trigger")]


def test_an_event_without_a_required_role_goes_with_all_that_need_it(tmp_path, caplog):
    required = {"Positive_regulation": ["Theme"], "Regulation": ["Theme"]}
    document = answers(tmp_path, annotated(CHAIN), Negative_regulation=["Cause"], **required)
    assert triggers(document) == ["blocks", "expressed"]
    assert [row.text for row in document.of_kind("argument")] == ["Zorin", "Kelpa"]
    assert "lack a required role: 2" in caplog.text


def test_genias_events_need_a_theme_even_if_the_model_does_not_say_so(tmp_path):
    assert triggers(answers(tmp_path, replace(annotated(CHAIN), is_model_labelled=True), CONVERSION)) == ["expressed"]


def test_in_another_scheme_a_nested_event_needs_an_argument_unless_its_type_usually_has_none(tmp_path):
    text = "It [stops|!Stop] [growth|!Grow|Theme<0]. It [rains|!Rain]."
    assert triggers(answers(tmp_path / "1", annotated(text))) == ["rains"]
    assert len(triggers(answers(tmp_path / "2", annotated(f"{text} More [growth|!Grow].")))) == 4


@pytest.mark.parametrize(("kind", "events", "clustered"), [(EXTRACTION, 1, 0), (CONVERSION, 4, 2)])
def test_only_gold_keeps_its_equivalences_and_all_its_events(tmp_path, kind, events, clustered):
    document = annotated(CHAIN)
    for mention in document.of_kind("entity"):
        mention.cluster = "one"
    document = answers(tmp_path, document, kind)
    assert (len(triggers(document)), sum(bool(row.cluster) for row in document.annotations)) == (events, clustered)


@pytest.mark.parametrize(("format", "name"), [("brat", "via"), ("jsonl", "via.jsonl"), ("parquet", "via.parquet")])
def test_numbered_roles_keep_their_pairing(tmp_path, format, name):
    spans = "T1\tProtein 0 1\tA\nT2\tProtein 8 9\tB\nT3\tEntity 13 14\tC\nT4\tBinding 2 7\tbinds\n"
    events = "E1\tBinding:T4 Theme:T2 Theme2:T1 Site2:T3\nE2\tBinding:T4 Theme:T1 Site:T3\n"
    before = read_corpus([write(tmp_path / "in", {"a.txt": "A binds B at C", "a.ann": spans + events})], "brat")
    assert {row.label for row in before.documents[0].of_kind("argument")} == {"Theme", "Site"}
    assert not count_losses(before.documents, "a2")
    after = read_corpus([written(before.documents, tmp_path / name)], format).documents
    lines = (written(after, tmp_path / "out", "a2") / "a.a2").read_text().splitlines()
    assert [sorted(line.split()[2:]) for line in lines if line[0] == "E"] == [
        ["Site2:T3", "Theme2:T1", "Theme:T2"],
        ["Site:T3", "Theme:T1"],
    ]
