from dataclasses import fields

import pytest

from features.groups import GROUPS
from model.recipes import RECIPES, Settings, parse_changes
from pipeline.errors import IgiError
from tests.running import ROOT


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ("beam", "expects name=value"),
        ("beam=wide", "beam must be a whole number"),
        ("beam=0", "beam must be from 1"),
        ("dropout=nan", "dropout must be from 0"),
        ("without=bronw", "Did you mean 'brown'"),
        ("newlines=sentences", "Did you mean 'sentence'"),
    ],
)
def test_a_wrong_setting_is_named(typed, message):
    with pytest.raises(IgiError, match=message):
        Settings().changed(parse_changes(typed))


def test_the_baseline_lacks_all_of_table_2_and_nothing_else():
    baseline, local, igi = (RECIPES["paper"].for_system(name) for name in ("baseline", "local", "igi"))
    assert local.groups - baseline.groups == {"hidden_units", "known_graphs"}
    assert igi.groups - local.groups == {
        "graphs_for_triggers",
        "document_types",
        "equal_lemmas",
        "coreferent_arguments",
    }
    assert (baseline.passes, local.passes, igi.passes, igi.beam) == (0, 0, 3, 8)


def test_the_docs_name_every_setting_and_feature_group():
    page = (ROOT / "docs" / "settings.md").read_text()
    assert [name for name in (*GROUPS, *(field.name for field in fields(Settings))) if f"`{name}`" not in page] == []
