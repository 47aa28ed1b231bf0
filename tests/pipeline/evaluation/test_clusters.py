import pytest
from hypothesis import given
from hypothesis import strategies as st

from pipeline.documents import Annotation
from pipeline.evaluation.clusters import cluster_scores
from pipeline.merging import merged_events_of
from tests.toy import annotated

MEASURES = ("muc", "b_cubed", "ceaf_e")


def table(*clusters):
    rows = [(ord(letter), members) for members in clusters for letter in members]
    return {"d": [Annotation("trigger", "E", at, at + 1, id=str(at), cluster=name) for at, name in rows]}


def figures(gold, predicted):
    scores = cluster_scores(table(*gold), table(*predicted))
    return [scores[f"event_coreference_{name}"][side] for name in MEASURES for side in ("recall", "precision")]


def test_the_worked_example_of_pradhan_et_al_2014():
    assert figures(["abc", "defg"], ["ab", "cd", "fghi"]) == pytest.approx([40, 40, 41.67, 50, 65, 43.33], abs=0.01)


partitions = st.dictionaries(st.sampled_from("abcdefgh"), st.integers(0, 3)).map(
    lambda found: ["xy", *filter(None, ("".join(name for name in found if found[name] == at) for at in range(4)))]
)


@given(partitions, partitions)
def test_swapping_the_sides_swaps_precision_and_recall_and_only_equal_sides_are_perfect(one, other):
    forth, back = figures(one, other), figures(other, one)
    assert forth[::2] == pytest.approx(back[1::2])
    assert (min(forth) > 99.999) == (set(map(frozenset, one)) == set(map(frozenset, other)))


def test_a_filler_has_its_entitys_most_informative_name_and_all_its_sources():
    document = annotated(
        "[Anna Berg|P] is [a well known old banker|P]. [She|P|Who<3] [left|!Go] [the bank|O|From<3]. "
        "[Berg|P|Who<6] [quit|!Go] [Bank|O|From<6] and [quit|!Go]."
    )
    for row in document.annotations:
        row.cluster = {"P": "anna", "Go": "going" if row.id != "N8" else None}.get(row.label)
    first, second = merged_events_of(document)
    assert [(found.role, found.name, [span.text for span in found.sources]) for found in first.fillers] == [
        ("Who", "Anna Berg", ["She", "Berg"]), ("From", "the bank", ["the bank", "Bank"]),
    ]  # fmt: skip
    assert (first.id, len(first.mentions), second.id, second.fillers) == ("going", 2, "N8", [])
