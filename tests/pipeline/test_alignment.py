from dataclasses import replace
from itertools import pairwise

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from model.recipes import RECIPES
from model.training.fit import prepare as prepare_all
from model.training.fit import training_set
from model.training.perceptron import Perceptron
from model.weights import Weights
from pipeline.alignment import align, align_corpus
from pipeline.documents import Document, link
from pipeline.evaluation.measures import ceiling
from tests.toy import PARSER, Toy, prepare

REACH = replace(RECIPES["standard"].reach, longest_segment=3, across_sentences=False)
TEXT = "Troops shot the mayor of Rome. He died there."


@pytest.mark.parametrize(
    ("markup", "recipe", "reason"),
    [
        ("A counter[attack|!A] began.", "standard", "off token edges"),
        ("He [left. She|P] came.", "standard", "crosses a sentence boundary"),
        ("[The very old grey man|P] left.", "standard", "longer than the longest segment"),
        ("[Tom|P|Agent<1] came. The [raid|!A] began.", "paper", "crosses a sentence boundary"),
        ("He was [killed|!A+D].", "paper", "a second type on one span"),
        ("He was [killed|!A+A].", "paper", "two events on one trigger become one"),
        ("The [raid|!A|Cause<1] [killed|!D] him.", "paper", "nested_events is off"),
    ],
)
def test_unreachable_gold_is_counted_and_stays_in_the_denominator(markup, recipe, reason):
    document, parse, *_ = prepare(markup)
    alignment = align(document, parse, replace(RECIPES[recipe].reach, longest_segment=3))
    assert list(alignment.losses.values()) == [reason]
    assert min(counts["recall"] for counts in ceiling([document], [alignment]).values()) < 100 or "!A+A" in markup


@given(st.data(), st.booleans(), st.sampled_from([(), ("entities",)]))
def test_any_annotation_is_either_reachable_or_counted(data, overlaps, given):
    document = Document("d", TEXT)
    parse = PARSER.parse(document)
    tokens = st.integers(0, len(parse) - 1)
    nodes = st.tuples(tokens, st.integers(0, 3), st.sampled_from(["entity", "trigger"]), st.sampled_from("AB"))
    for number, (first, more, kind, label) in enumerate(data.draw(st.lists(nodes, min_size=1, max_size=8))):
        document.add_node(kind, label, parse.start[first], parse.end[min(first + more, len(parse) - 1)], id=str(number))
    ends = st.sampled_from(list(document.annotations))
    for parent, child, label in data.draw(st.lists(st.tuples(ends, ends, st.sampled_from("RS")), max_size=6)):
        document.annotations.append(link("argument" if parent.kind == "trigger" else "relation", label, parent, child))
    reach = replace(REACH, overlaps=overlaps, given=given)
    (alignment,) = align_corpus([document], [parse], reach)
    for one, other in pairwise(node for node in alignment.nodes if node.level >= 0):
        is_double = one.span == other.span and one.label.kind == other.label.kind == "trigger"
        assert one.level < other.level or one.end <= other.start or is_double
    if overlaps:
        assert "overlaps another node" not in alignment.losses.values()
    if given:  # a span across two sentences is cut, and only comes back whole after the search
        assume(all("." not in row.text[:-1] for row in document.annotations))
    spans = [(parse.start[node.start], parse.end[node.end - 1]) for node in alignment.nodes]
    reached = {(*node.label[:2], *span, None, None) for node, span in zip(alignment.nodes, spans)}
    for parent, child, label in alignment.arcs:
        reached |= {(label.kind, name, *spans[child], *spans[parent]) for name in label.names}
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
        ("He was [killed|!A+D].", "overlaps another node"),
    ],
)
def test_a_trained_models_ceiling_counts_what_its_labels_rule_out(markup, reason):
    toy, (document, parse, *_) = Toy(["[Tom|P|Agent<1] [hit|!A] [Rome|G] and [died|!D]."]), prepare(markup)
    assert not align_corpus([document], [parse], REACH)[0].losses
    assert list(align(document, parse, toy.labels.narrowed(REACH)).losses.values()) == [reason]


def test_a_corpus_decides_its_levels_and_its_longest_segment():
    long = "[" + "very " * 14 + "old|Age]"
    flat = Toy(["[Tom|P] [left|!Go]."] * 300 + [long]).labels
    assert (set(flat.levels[1:]), max(flat.longest)) == ({(0, 1)}, 1)  # one outlier sets no limit
    nested = Toy(["[Old [Tom|P]|P] and [Ann|P] had [3 [kg|Unit]|Mass].", long]).labels
    found = {label.name: levels for label, levels in zip(nested.nodes[1:], nested.levels[1:])}
    assert (found, max(nested.longest)) == ({"Age": (0, 1), "Mass": (0, 1), "P": (0, 2), "Unit": (1, 2)}, 15)


@given(
    st.sets(
        st.tuples(st.integers(0, 5), st.integers(1, 3), st.sampled_from(["A", "B", "!C", "!D", "!E"])),
        min_size=1,
        max_size=7,
    )
)
def test_the_search_can_make_every_arrangement_of_gold(spans):
    document = Document("d", "Troops shot the old mayor of Rome today")
    parse = PARSER.parse(document)
    for number, (start, length, label) in enumerate(spans):
        kind = "trigger" if label[0] == "!" else "entity"
        document.add_node(kind, label, *parse.characters_of(start, start + length), id=str(number))
    training = training_set(prepare_all([document], PARSER), RECIPES["standard"])
    decoder = Perceptron(RECIPES["standard"], training.labels, training.tables).decoder
    decoder.weights = Weights()  # with no prior against any level
    decoder.open(training.documents[0].input())
    ((gold,),) = training.golds
    found = decoder.decode_steered(0, gold, True)
    assert len(gold.nodes) == len(spans)
    assert found.nodes == gold.nodes
