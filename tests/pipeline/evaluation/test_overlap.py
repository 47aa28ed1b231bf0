"""Scores for which a span need only overlap the gold."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pipeline.documents import ARGUMENT, ENTITY, TRIGGER, Annotation, link
from pipeline.evaluation.scoring import OVERLAP_METRICS, TEXTEE_METRICS, count


def event(label, start, end, *arguments):
    trigger = Annotation(TRIGGER, label, start, end)
    return [trigger, *(link(ARGUMENT, role, trigger, Annotation(ENTITY, "X", *span)) for role, *span in arguments)]


GOLD = event("Die", 10, 20, ("Victim", 0, 8), ("Victim", 30, 35), ("Place", 40, 45))


@pytest.mark.parametrize(
    ("predicted", "triggers", "arguments"),
    [
        (GOLD, (1, 1, 1), (3, 3, 3)),
        (event("Die", 15, 25, ("Victim", 4, 6), ("Place", 44, 50)), (1, 1, 1), (2, 2, 3)),
        (event("Die", 20, 25, ("Victim", 0, 8)), (0, 1, 1), (0, 1, 3)),  # it only touches the gold trigger
        (event("Attack", 10, 20, ("Victim", 0, 8)), (0, 1, 1), (0, 1, 3)),
        (event("Die", 10, 20, ("Place", 0, 8)), (1, 1, 1), (0, 1, 3)),
        (event("Die", 10, 20, ("Victim", 0, 35)), (1, 1, 1), (1, 1, 3)),  # one filler cannot match two
        (event("Die", 10, 20, ("Victim", 0, 3), ("Victim", 4, 8)), (1, 1, 1), (1, 2, 3)),  # nor two one
        (event("Die", 10, 12, ("Place", 40, 45)) + event("Die", 10, 20), (1, 2, 1), (0, 1, 3)),  # the equal one wins
    ],
)
def test_each_gold_span_is_matched_once(predicted, triggers, arguments):
    assert [count(GOLD, predicted, metric) for metric in OVERLAP_METRICS.values()] == [triggers, arguments]


spans = st.tuples(st.integers(0, 12), st.integers(1, 4)).map(lambda pair: (pair[0], sum(pair)))
events = st.lists(st.tuples(st.sampled_from("AB"), spans, st.lists(spans, max_size=3)), max_size=5).map(
    lambda drawn: [row for label, span, own in drawn for row in event(label, *span, *(("R", *each) for each in own))]
)


@given(events, events)
def test_overlap_only_turns_errors_into_matches(gold, predicted):
    for loose, strict in zip(OVERLAP_METRICS.values(), (TEXTEE_METRICS["TC"], TEXTEE_METRICS["AC+"])):
        by_overlap, exact = count(gold, predicted, loose), count(gold, predicted, strict)
        assert by_overlap[1:] == exact[1:]
        assert exact.correct <= by_overlap.correct <= min(exact[1:])
