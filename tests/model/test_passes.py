import numpy as np
import pytest

from features.firing import declare
from model.explanation.explainer import Explainer
from model.inference import decode_pass, decode_passes
from model.weights import Cells, Weights
from tests.toy import STORIES, Toy, prepare

WAR = ["Planes [bombed|!Attack] the town.", "Troops [shelled|!Attack] a port.", "Rebels [raided|!Attack] a camp."]
LABOUR = ["Miners [marched|!Demonstrate].", "Nurses [protested|!Demonstrate].", "Drivers [rallied|!Demonstrate]."]
GAP = "The weather was mild."


def story(opening, event_type):
    return f"{opening} {GAP} The [strikes|!{event_type}] went on."


@pytest.mark.parametrize("recipe", ["paper", "standard"])
def test_a_later_pass_corrects_a_strikes_that_its_sentence_cannot(recipe):
    stories = [story(opening, "Attack") for opening in WAR] + [story(opening, "Demonstrate") for opening in LABOUR]
    toy = Toy(stories, recipe).train(60)
    tests = [story("Rebels [bombed|!Attack] a port.", "Attack"), story("Nurses [marched|!Demonstrate].", "Demonstrate")]
    passes = [toy.passes(prepare(text)) for text in tests]
    first, final = ([[row.label for row in found[at] if row.text == "strikes"] for found in passes] for at in (0, -1))
    assert first[0] == first[1]
    assert final == [["Attack"], ["Demonstrate"]]


@pytest.mark.parametrize("epochs", [2, 3, 6])
def test_the_fused_passes_equal_separate_ones(epochs):
    toy = Toy([" ".join(WAR), *STORIES, " ".join(LABOUR)]).train(epochs)
    decoder = toy.perceptron.averaged()
    prepared = prepare(
        "Troops attacked Rome. Anna Berg met the mayor, and she killed him. Berg marched to Paris. "
        "The raid led to deaths. They bombed the town. The weather was mild. Rebels raided New York."
    )
    fused = list(decode_passes(decoder, prepared.input(), 5))
    assert [decode_pass(decoder, prepared.input(), fused[:count]) for count in range(5)] == fused
    assert fused[0] != fused[1]


def test_two_sentences_that_copy_each_other_settle_whatever_the_number_of_passes():
    war, labour = "Air [strikes|!Attack] began.", "Labour [strikes|!Demonstrate] began."
    stories = [f"{war} {GAP} {war}", f"{labour} {GAP} {labour}"] * 2
    toy = Toy(stories, "paper", empty_maps=1.0, features=("lexical", "equal_lemmas")).train(30)
    decoder, prepared = toy.perceptron.averaged(), prepare(f"{war} {GAP} {labour}")
    agrees = declare("equal_lemmas", "trigger with an equal lemma, any type", "same_type?")
    decoder.open(prepared.input())
    decoder.set_evidence(toy.examples[0].gold)
    (weighed,) = decoder.weigh(0, toy.examples[0].gold[0].nodes)
    keys = weighed.features["key"][weighed.features["feature"] == agrees]
    decoder.weights = Weights.from_cells(Cells(*map(np.append, decoder.weights.to_cells()[:3], (keys, [0], [1000]))))
    maps = list(decode_passes(decoder, prepared.input(), 8))
    first, second, third, *later = ([node.label for sentence in found for node in sentence.nodes] for found in maps)
    assert first == second[::-1] == third != second  # they do swap
    assert later == [third] * 5
    assert [decode_pass(decoder, prepared.input(), maps[:count]) for count in range(8)] == maps
    explainer = Explainer(decoder, prepared)
    assert explainer.explain(explainer.decisions[0].nodes[0]).margin > 0  # under the evidence that decided it
