import pytest
from hypothesis import given
from hypothesis import strategies as st

from pipeline.english.abbreviations import declared_pairs, is_short_for
from pipeline.merging import merged_events_of
from tests.toy import annotated


@pytest.mark.parametrize(
    ("markup", "pairs"),
    [
        ("We gave [nitric oxide|C] ([NO|C]). [NO|C] helped.", [(0, 1), (0, 2)]),
        ("We gave [NO|C] ([nitric oxide|C]).", [(0, 1)]),
        ("[The European Central Bank|O] (ECB, in Frankfurt) met. [The ECB|O] agreed.", [(0, 1)]),
        ("[The European Central Bank (ECB)|O] met. [ECB|O] staff agreed.", [(0, 1)]),
        ("[Nitric oxide|C] is not [NO|C].", []),
        ("[Paris|G] ([France|G]) and [top managers|P] ([Tom|P]).", []),
        ("[Interleukin 2|C] ([IL-4|C]) and [ozone|C] ([NO|C]).", []),
    ],
)
def test_only_a_declared_short_form_makes_a_pair(markup, pairs):
    document = annotated(markup)
    assert list(declared_pairs(document.text, [(row.start, row.end) for row in document.annotations])) == pairs


@given(st.lists(st.text("aB1 -(İß", max_size=6), min_size=2, max_size=2))
def test_two_names_are_never_short_for_each_other(names):
    assert not (is_short_for(*names) and is_short_for(*reversed(names)))


@pytest.mark.parametrize(
    ("names", "best"), [(("NO", "nitric oxide"), "nitric oxide"), (("FBI", "the old agency"), "FBI")]
)
def test_a_filler_is_named_in_full(names, best):
    document = annotated("[{}|C|Who<1] [left|!Go], and so did [{}|C].".format(*names))
    for row in document.of_kind("entity"):
        row.cluster = "one"
    assert [filler.name for filler in merged_events_of(document)[0].fillers] == [best]
