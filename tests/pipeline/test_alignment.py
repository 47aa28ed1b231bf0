from dataclasses import replace
from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from model.recipes import RECIPES
from pipeline.alignment import align
from pipeline.documents import Document, link
from pipeline.evaluation.measures import ceiling
from tests.toy import PARSER, Toy, prepare

REACH = replace(RECIPES["standard"].reach, longest_segment=3)
TEXT = "Troops shot the mayor of Rome. He died there."


@pytest.mark.parametrize(
    ("markup", "recipe", "reason"),
    [
        ("A counter[attack|!A] began.", "standard", "off token edges"),
        ("He [left. She|P] came.", "standard", "crosses a sentence boundary"),
        ("[The very old grey man|P] left.", "standard", "longer than the longest segment"),
        ("[Tom|P|Agent<1] came. The [raid|!A] began.", "standard", "crosses a sentence boundary"),
        ("He was [killed|!A+D].", "paper", "a second type on one span"),
        ("The [raid|!A|Cause<1] [killed|!D] him.", "paper", "nested_events is off"),
    ],
)
def test_unreachable_gold_is_counted_and_stays_in_the_denominator(markup, recipe, reason):
    document, parse, *_ = prepare(markup)
    alignment = align(document, parse, replace(RECIPES[recipe].reach, longest_segment=3))
    assert list(alignment.losses.values()) == [reason]
    assert min(counts["recall"] for counts in ceiling([document], [alignment]).values()) < 100


@given(st.data())
def test_any_annotation_is_either_reachable_or_counted(data):
    document = Document("d", TEXT)
    parse = PARSER.parse(document)
    tokens = st.integers(0, len(parse) - 1)
    nodes = st.tuples(tokens, st.integers(0, 3), st.sampled_from(["entity", "trigger"]), st.sampled_from("AB"))
    for number, (first, more, kind, label) in enumerate(data.draw(st.lists(nodes, min_size=1, max_size=8))):
        document.add_node(kind, label, parse.start[first], parse.end[min(first + more, len(parse) - 1)], id=str(number))
    ends = st.sampled_from(list(document.annotations))
    for parent, child, label in data.draw(st.lists(st.tuples(ends, ends, st.sampled_from("RS")), max_size=6)):
        document.annotations.append(link("argument" if parent.kind == "trigger" else "relation", label, parent, child))
    alignment = align(document, parse, REACH)
    for one, other in pairwise(alignment.nodes):
        assert one.end <= other.start or (one.span == other.span and one.label.kind == other.label.kind == "trigger")
    spans = [(parse.start[node.start], parse.end[node.end - 1]) for node in alignment.nodes]
    reached = {(*node.label, *span, None, None) for node, span in zip(alignment.nodes, spans)}
    reached |= {(*arc.label, *spans[arc.child], *spans[arc.parent]) for arc in alignment.arcs}
    assert reached == {
        (row.kind, row.label, row.start, row.end, row.parent_start, row.parent_end)
        for index, row in enumerate(document.annotations)
        if index not in alignment.losses
    }


@pytest.mark.parametrize(
    ("markup", "reason"),
    [
        ("[Old Tom|P] left.", "longer than any of its type in training"),
        ("[Tom|X] left.", "a type that training lacks"),
        ("[Rome|G|Agent<1] [fell|!A].", "training never links these types so"),
        ("He was [killed|!A+D].", "a second type on one span"),
    ],
)
def test_a_trained_models_ceiling_counts_what_its_labels_rule_out(markup, reason):
    toy, (document, parse, *_) = Toy(["[Tom|P|Agent<1] [hit|!A] [Rome|G] and [died|!D]."]), prepare(markup)
    assert not align(document, parse, REACH).losses
    assert list(align(document, parse, toy.labels.narrowed(REACH)).losses.values()) == [reason]
