"""What follows from a document feature's declaration: its facts, its lookup and its digest."""

import numpy as np
import pytest

from features.decisions import Arc, Configuration
from features.document.declarations import LOOKUPS
from features.document.evidence import MENTIONS
from features.document.facts import Fact, Feature, Lookup, Source
from features.firing import FEATURES
from model.search import decoder as decoder_module
from model.training.perceptron import thinned
from tests.toy import Toy

STORY = (
    "[Anna Berg|P|R<1] [attacked|!A] [Rome|G|S<1]. Then [Berg|P|R<4] [bombed|!A] the [port|G|S<4] and [left|!T]. "
    "[She|P|R<8|S<10] [attacked|!D] the old [port|G|S<8] and [died|!D]. The weather was mild. "
    "[Anna Berg|P|S<12] was [buried|!T] in [Rome|G|R<12], and [she|P|R<15] [left|!A] [Tom Berg|P|S<15]. "
    "The [water board|O] (WB) met. Later [WB|O] closed."
)


def document_features(toy, previous, sentence, decisions):
    """The keys that the last of the decisions fires."""
    decoder = toy.perceptron.decoder
    decoder.set_evidence(previous)
    *_, last = decoder.weigh(sentence, decisions)
    return sorted(last.features["key"].tolist())


def candidates(gold):
    """Each gold decision, after what must precede it."""
    for sentence, found in enumerate(gold):
        yield from ((sentence, [node]) for node in found.nodes)
        yield from ((sentence, [*sorted((arc.parent, arc.child)), arc]) for arc in found.arcs)


def opened():
    toy = Toy([STORY])
    toy.perceptron.decoder.open(toy.examples[0].document._replace(training_document=0))
    return toy, toy.examples[0].gold


@pytest.mark.parametrize("lookup", LOOKUPS, ids=[f"{found.features[0].name}, by {found.key_name}" for found in LOOKUPS])
def test_a_sentences_digest_changes_whenever_any_of_its_features_does(lookup, monkeypatch):
    monkeypatch.setattr(decoder_module, "LOOKUPS", [lookup])
    (toy, gold), random = opened(), np.random.default_rng(0)
    maps = [None, gold, *(thinned(gold, rate, random) for rate in (0.1, 0.3, 0.6) * 12)]
    seen = [{} for _ in gold]  # for each sentence, its features by its digest
    for previous in maps:
        features = [[] for _ in gold]
        for sentence, decisions in candidates(gold):
            features[sentence].append(document_features(toy, previous, sentence, decisions))
        for known, digest, found in zip(seen, toy.perceptron.decoder.evidence_digests().tolist(), features):
            assert known.setdefault(digest, found) == found
    assert any(len({str(found) for found in known.values()}) > 1 for known in seen)  # the lookup did fire
    assert any(len(known) < len(maps) for known in seen)  # and some decodings are saved


def test_a_new_feature_needs_only_its_declaration(monkeypatch):
    def mentions_by_shape(previous, key_name):
        return ((Fact(key, node.label), Source.of(node)) for node, key in previous.keyed(previous.mentions, key_name))

    feature = Feature("repeated_mentions", "mention with the same shape", "type & other.type")
    monkeypatch.setattr(decoder_module, "LOOKUPS", [Lookup(MENTIONS, "head.shape", mentions_by_shape, [feature])])
    toy, gold = opened()
    decoder, before = toy.perceptron.decoder, toy.perceptron.decoder.evidence_digests()
    decoder.set_evidence(gold)
    (weighed,) = decoder.weigh(0, gold[0].nodes[:1])
    names = [FEATURES[row.feature].name for row in weighed.features]
    assert names.count(feature.name) == 2  # beside a person, and beside a place
    assert decoder.evidence_digests()[0] != before[0]


def without(gold, node):
    return [
        Configuration(
            [other for other in found.nodes if not other.overlaps(node)],
            [arc for arc in found.arcs if not (arc.parent.overlaps(node) or arc.child.overlaps(node))],
            [],
        )
        for found in gold
    ]


def test_a_candidates_features_are_the_same_with_and_without_its_own_span_in_the_map():
    (toy, gold), random = opened(), np.random.default_rng(0)
    for previous in (gold, *(thinned(gold, 0.3, random) for _ in range(15))):
        for sentence, decisions in candidates(gold):
            last = decisions[-1]
            for node in (last.parent, last.child) if isinstance(last, Arc) else (last,):
                expected = document_features(toy, without(previous, node), sentence, decisions)
                assert document_features(toy, previous, sentence, decisions) == expected
