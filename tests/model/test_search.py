from dataclasses import replace
from itertools import combinations, product

import numpy as np
import pytest

from features.decisions import Configuration
from features.firing import new_buffer
from features.records import NULL
from features.tokens.table import LEMMA, atom
from model.inference import decode_document, decode_pass
from model.recipes import Settings
from model.search import Decoder
from model.search.readout import new_tally
from model.search.score_cache import new_cache
from model.training import fit
from model.training.perceptron import Perceptron
from model.weights import Cells, Weights
from pipeline.documents import link
from tests.oracle import Oracle
from tests.running import ROOT, run
from tests.toy import PARSER, STORIES, Toy, annotated, prepare

TEXT = "Rebels killed the mayor of Rome and his driver. The raid led to deaths, and troops met workers in New York."


@pytest.fixture(scope="module")
def toy():
    return Toy(STORIES).train(4)


def random_decoder(toy, seed, **changes):
    """Whole numbers add up exactly, so that ties are real and the rule that breaks them is tested too."""
    trained, random = toy.perceptron.decoder, np.random.default_rng(seed)
    keys, columns, *_ = trained.weights.to_cells()
    weights = Weights.from_cells(Cells(keys, columns, random.integers(-4, 5, len(keys)).astype(np.float32)))
    decoder = Decoder(replace(toy.settings, **changes), toy.labels, trained.tables, trained.templates, weights)
    decoder.set_bias({layer: random.integers(-5, 25) for layer in ("entity", "trigger", "argument", "relation")})
    return decoder


def best_score(decoder, sentence):
    length = np.diff(decoder.document.tokens.sentence_edges)[sentence]
    return decoder.search.records[decoder.search.beams[length, 0]].score


@pytest.mark.parametrize("beam", [1, 3, 8])
def test_the_compiled_search_equals_the_plain_one_on_random_models(toy, beam):
    document, arcs, doubles = prepare(TEXT).input(), 0, 0
    for seed in range(8):
        decoder = random_decoder(toy, seed, beam=beam, barred_triggers=("meet",))
        first_pass = decode_pass(decoder, document)
        if seed % 2:
            decoder.set_evidence(first_pass)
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
            decisions = list(Configuration(nodes, list(filter(None, arcs)), []).in_search_order())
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
        decoder = Decoder(settings, toy.labels, trained.tables, trained.templates, trained.weights)
        nodes = decode_pass(decoder, prepared.input())[0].nodes
        triggers[barred] = [prepared.tokens.atoms[node.head, LEMMA] for node in nodes]
    assert atom("attack") in triggers[()]
    assert atom("attack") not in triggers["attack",]


def test_a_score_cache_that_is_always_full_changes_no_result(toy):
    roomy, cramped = (random_decoder(toy, 1) for _ in range(2))
    document = prepare(TEXT).input()
    expected = decode_document(roomy, document)
    cramped.open(document)
    cramped.search = cramped.search._replace(cache=new_cache(cramped.search.segments.size, 9, slots=4))
    assert decode_document(cramped, document) == expected
    assert cramped.search.cache.state.generation > 20


def test_buffers_that_overflow_grow_and_lose_no_feature():
    roomy, cramped = Toy(STORIES), Toy(STORIES)
    decoder = cramped.perceptron.decoder
    decoder.fired, decoder._tally = new_buffer(cramped.settings.groups, capacity=2), new_tally(4)
    one, other = (toy.train(2).perceptron.decoder.weights.to_cells() for toy in (roomy, cramped))
    assert all((mine == theirs).all() for mine, theirs in zip(one, other))
    assert len(decoder.fired.rows) > 100


def test_no_kernel_reads_or_writes_out_of_bounds(tmp_path):
    script = f"""
from model.explanation.explainer import Explainer
from tests.toy import STORIES, Toy, prepare
for recipe in ("paper", "standard"):
    model = Toy([*STORIES, " ".join(STORIES[:1] * 3), "Go"], recipe).train(6).model()
    for text in ("", "Go", {TEXT!r}, "and then they killed Anna , " * 40):
        explainer = Explainer(model.decoder, prepare(text))
        for sentence in explainer.decisions[:1]:
            list(map(explainer.explain, list(sentence.in_search_order())[:4]))
"""
    run(ROOT, "python", "-c", script, env={"NUMBA_BOUNDSCHECK": "1"})


def test_an_arcs_bias_goes_by_its_kind_and_not_by_its_ends():
    document = annotated("[Tom|P|Agent<1] [left|!Go] [Rome|G].")
    document.annotations.append(link("relation", "Near", *document.annotations[1:3]))
    training = fit.training_set(fit.prepare([document], PARSER), Settings())
    decoder = Perceptron(Settings(), training.labels, training.learn_tables()).decoder
    decoder.set_bias({"argument": 1.0, "relation": 2.0, "relation_from_trigger": 2.0})
    decoder.open(training.documents[0].input())
    assert [found.fixed for found in decoder.weigh(0, list(training.golds[0][0].in_search_order()))] == [0, 0, 1, 0, 2]
