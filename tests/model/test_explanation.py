import math
import re

import pytest

from features.decisions import Arc
from features.document.declarations import LOOKUPS
from features.firing import FEATURES
from model.explanation.explainer import Explainer
from model.explanation.questions import AskedArc, AskedNode, answer
from model.explanation.wording import Wording
from tests.features.test_document import STORY
from tests.features.test_features import CONDITIONAL
from tests.model.test_passes import LABOUR, WAR, story
from tests.toy import STORIES, Toy, prepare

TEXT = "Rebels killed the mayor of New York. Troops attacked Rome on Monday."


@pytest.fixture(scope="module")
def explainer():
    decoder = Toy(STORIES, beam=64).train(20).perceptron.averaged()
    decoder.set_bias({"trigger": 3.0, "argument": -2.0})
    return Explainer(decoder, prepare(TEXT))


def span(words, *labels):
    return AskedNode(TEXT.index(words), TEXT.index(words) + len(words), *labels)


def assert_adds_up(explanation):
    parts = sum(part.score for part in explanation.with_it) - sum(part.score for part in explanation.without_it)
    assert parts + explanation.effect_on_the_rest == pytest.approx(explanation.margin, abs=0.01)
    assert sum(explanation.groups.values()) == pytest.approx(explanation.margin, abs=0.01)


def test_every_kind_of_chosen_decision_wins_by_the_sum_of_its_reasons(explainer):
    kinds = set()
    for sentence in explainer.decisions:
        for decision, strength in zip([*sentence.nodes, *sentence.arcs], sentence.strengths):
            explanation = explainer.explain(decision)
            kinds.add(
                (explainer.labels.arcs if isinstance(decision, Arc) else explainer.labels.nodes)[decision.label].kind
            )
            assert explanation.is_chosen
            assert explanation.margin > 0
            assert not strength.has_rival or explanation.margin <= strength.lead + 0.01
            if sum(node.end == getattr(decision, "end", None) for node in sentence.nodes) < 2:
                assert dict(explanation.with_it)[explanation.decision] == pytest.approx(strength.gain, abs=0.01)
            assert_adds_up(explanation)
    assert kinds == {"entity", "trigger", "argument", "relation"}


def test_a_trigger_is_weighed_with_its_arguments(explainer):
    (explanation,) = answer(explainer, span("attacked", "trigger"))
    assert "'Troops' as Attacker of 'attacked'" in dict(explanation.with_it)


@pytest.mark.parametrize(
    "asked",
    [
        span("Monday", "trigger"),
        span("attacked", "trigger", "Meet"),
        span("York", "entity"),
        span("Rome", "entity", "PER"),
        AskedArc("argument", span("attacked", "trigger"), span("Monday")),
        AskedArc("relation", span("Troops"), span("Rome")),
    ],
)
def test_what_was_not_chosen_loses_by_the_sum_of_its_reasons(explainer, asked):
    (explanation,) = answer(explainer, asked)
    assert not explanation.is_chosen
    assert -math.inf < explanation.margin < 0
    assert explanation.decision in dict(explanation.with_it)
    assert_adds_up(explanation)


def test_what_the_rules_forbid_says_so(explainer):
    assert "The longest Attack in training has 1 tokens" in str(
        *answer(explainer, span("attacked Rome", "trigger", "Attack"))
    )
    asked = AskedArc("argument", span("attacked", "trigger"), span("Rome"), "Victim")
    assert "never has it between Attack and GPE" in str(*answer(explainer, asked))


def test_a_document_feature_names_the_sentence_that_supplied_it():
    stories = [story(opening, "Attack") for opening in WAR] + [story(opening, "Demonstrate") for opening in LABOUR]
    decoder = Toy(stories).train(30).perceptron.averaged()
    explainer = Explainer(decoder, prepare(story("Nurses marched.", "Demonstrate")))
    reasons = explainer.explain(explainer.decisions[-1].nodes[0]).reasons
    reason = next(found for found in reasons if "event type in the document, as Demonstrate" in found.feature)
    assert (reason.group, reason.evidence) == ("Events elsewhere in the document", "Nurses marched.")
    assert reason.weight > 0


def test_every_feature_has_a_wording_with_no_code_in_it():
    toy, names = Toy([STORY, *STORIES, *(hit for _, hit, _ in CONDITIONAL)]), set()
    decoder = toy.perceptron.decoder
    for prepared, example in zip(toy.documents, toy.examples):
        decoder.open(prepared.input())
        decoder.set_evidence(example.gold)
        wording = Wording(prepared, toy.labels)
        for sentence, gold in enumerate(example.gold):
            decisions = list(gold.in_search_order())
            for decision, weighed in zip(decisions, decoder.weigh(sentence, decisions)):
                for row in weighed.features:
                    names.add(FEATURES[row.feature].name)
                    assert not re.search(
                        r"_|&|=|\[|'another'|\d{6}",
                        re.sub(r"frame \S+|\w+\.[nvars]\.\d+|by \w+", "", wording.feature(row, decision)),
                    )
    assert len(names) > len(decoder.templates)
    assert {feature.name for lookup in LOOKUPS for feature in lookup.features} <= names
