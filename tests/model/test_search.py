from dataclasses import replace
from itertools import combinations, product

import numpy as np
import pytest

from features.records import NULL
from features.tokens import table as atoms
from model.inference import decode_pass, evidence_from
from model.search.decoder import Decoder
from model.search.weights import Weights
from tests.oracle import Oracle, in_search_order
from tests.toy import STORIES, Toy, prepare

TEXT = "Rebels killed the mayor of Rome and his driver. The raid led to deaths, and troops met workers in New York."


@pytest.fixture(scope="module")
def toy():
    return Toy(STORIES).train(4)


def random_decoder(toy, seed, **changes):
    """Whole numbers add up exactly, so that ties are real and the rule that breaks them is tested too."""
    trained, random = toy.perceptron.decoder, np.random.default_rng(seed)
    keys, columns, _ = trained.weights.to_arrays()
    weights = Weights.from_arrays(keys, columns, random.integers(-4, 5, (len(keys), 1)).astype(np.float32))
    decoder = Decoder(replace(toy.settings, **changes), toy.labels, trained.learned, trained.templates, weights)
    decoder.set_bias({layer: random.integers(-5, 25) for layer in ("entity", "trigger", "argument", "relation")})
    return decoder


def best_score(decoder, sentence):
    length = np.diff(decoder.document.text.sentence_edges)[sentence]
    return decoder.search.scores[decoder.search.beams[length, 1]]


@pytest.mark.parametrize("beam", [1, 3, 8])
def test_the_compiled_search_equals_the_plain_one_on_random_models(toy, beam):
    document, arcs, doubles = prepare(TEXT).input(), 0, 0
    for seed in range(8):
        decoder = random_decoder(toy, seed, beam=beam, barred_triggers=("meet",))
        first_pass = decode_pass(decoder, document, None)
        if seed % 2:
            decoder.set_evidence(evidence_from(decoder, first_pass))
        for sentence in range(2):
            found, expected = decoder.decode(sentence), Oracle(decoder, sentence).decode()
            assert (found.nodes, found.arcs) == (expected.nodes, expected.arcs)
            assert best_score(decoder, sentence) == expected.score
            arcs += len(found.arcs)
            doubles += len(found.nodes) - len({node.end for node in found.nodes})
    assert arcs > 20
    assert doubles


def segmentations(oracle, end):
    if end == oracle.first:
        yield []
        return
    for node in [oracle.node(end - 1, end, NULL), *oracle.segments(end)]:
        for earlier in segmentations(oracle, node.start):
            yield [*earlier, node]
            yield from ([*earlier, node, second] for second in oracle.second_events([node], end))


def exhaustive_scores(oracle):
    for nodes in segmentations(oracle, oracle.last):
        pairs = [(one, other) for one, other in combinations(nodes, 2) if one.end != other.end]
        for arcs in product(*([None, *oracle.arcs(*pair)] for pair in pairs)):
            decisions = in_search_order(nodes, list(filter(None, arcs)))
            yield sum(sum(oracle.parts(decisions[:count])) for count in range(1, len(decisions) + 1))


@pytest.mark.parametrize("seed", range(4))
def test_an_unbounded_beam_equals_exhaustive_search(seed):
    toy = Toy(["[Rebels|PER|Agent<1] [killed|!Attack+Die] [Anna Berg|PER|Agent<2|Knows<0]"]).train(4)
    decoder = random_decoder(toy, seed, beam=4096)
    decoder.open(prepare("Rebels killed Anna").input())
    decoder.decode(0)
    scores = list(exhaustive_scores(Oracle(decoder, 0)))
    assert 500 < len(scores) < 4096
    assert best_score(decoder, 0) == max(scores)


def test_a_barred_word_triggers_nothing(toy):
    prepared = prepare("Troops attacked Paris on Monday.")
    triggers = {}
    for barred in ((), ("attack",)):
        trained = toy.perceptron.averaged()
        settings = replace(toy.settings, barred_triggers=barred)
        decoder = Decoder(settings, toy.labels, trained.learned, trained.templates, trained.weights)
        nodes = decode_pass(decoder, prepared.input(), None)[0].nodes
        triggers[barred] = [prepared.text.tokens[node.head, atoms.LEMMA] for node in nodes]
    assert atoms.atom("attack") in triggers[()]
    assert atoms.atom("attack") not in triggers["attack",]
