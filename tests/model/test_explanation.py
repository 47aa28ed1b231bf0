import pytest

from model.explanation.explainer import Explainer
from tests.model.test_passes import LABOUR, WAR, story
from tests.toy import STORIES, Toy, prepare


def test_the_weights_of_every_decision_sum_to_the_score_that_the_search_gave_it():
    model = Toy(STORIES).train(20).model()
    model.decoder.set_bias({"trigger": 3.0, "argument": -2.0})
    explainer = Explainer(model, prepare("Rebels killed the mayor of Paris. Troops attacked Rome on Monday."))
    assert sum(len(sentence.arcs) for sentence in explainer.decisions) >= 4
    for nodes, arcs, strengths in explainer.decisions:
        for explanation, strength in zip([*map(explainer.node, nodes), *map(explainer.arc, arcs)], strengths):
            assert sum(reason.weight for reason in explanation.reasons) == pytest.approx(strength[0], abs=0.01)


def test_a_global_feature_names_the_sentence_that_supplied_it():
    stories = [story(opening, "Attack") for opening in WAR] + [story(opening, "Demonstrate") for opening in LABOUR]
    explainer = Explainer(Toy(stories).train(30).model(), prepare(story("Nurses marched.", "Demonstrate")))
    reasons = explainer.node(explainer.decisions[-1].nodes[0]).reasons
    reason = next(found for found in reasons if found.feature.startswith("event type in the document ="))
    assert reason.feature.endswith("Demonstrate & Demonstrate")
    assert (reason.evidence, reason.weight > 0) == ("Nurses marched.", True)
