from collections import Counter
from dataclasses import replace
from itertools import combinations, product, starmap

import numpy as np
import pytest

from features.decisions import Configuration
from features.encoder_scores import ENCODER_SCORE, FILLER_SCORE, SCORE_KINDS, EncoderScores, trigger_key
from features.firing import new_buffer
from features.keyed import keyed_table, pack_key
from features.records import NULL, new_records
from features.tokens.table import LEMMA, atom
from model.encoder_output import EncoderOutput
from model.inference import decode_document, decode_pass
from model.recipes import Settings
from model.search import Decoder
from model.search.readout import new_tally
from model.search.score_cache import new_cache
from model.training import fit
from model.training.perceptron import Perceptron
from model.weights import Cells, Weights
from pipeline.accelerated.jit import rows_of
from pipeline.documents import link
from tests.oracle import Oracle
from tests.toy import OVERLAPPING, PARSER, STORIES, Toy, annotated, prepare

TEXT = "Rebels killed the mayor of Rome and his driver. The raid led to deaths, and troops met workers in New York."
MARKED = (
    "[Rebels|PER] [killed|!Attack+Die] the [[mayor|PER] of [Rome|GPE]|PER] and his driver. "
    "The [[raid|ACT]|!Attack] led to [death|!Die]s, and troops met [workers|PER] in [New York|GPE]."
)


@pytest.fixture(scope="module")
def toy():
    return Toy(STORIES).train(4)


def random_decoder(toy, seed, **changes):
    """Whole numbers add up exactly, so that ties are real and the rule that breaks them is tested too."""
    trained, random = toy.perceptron.decoder, np.random.default_rng(seed)
    keys, columns, *_ = trained.weights.to_cells()
    weights = Weights.from_cells(Cells(keys, columns, random.integers(-4, 5, len(keys)).astype(np.float32)))
    decoder = Decoder(replace(toy.settings, **changes), toy.labels, trained.tables, trained.templates, weights)
    decoder.set_bias({level: random.integers(-5, 25) for level in ("entity", "trigger", "argument", "relation")})
    return decoder


def random_encoder_output(document, labels, seed):
    """An encoder's opinions about short spans, all pairs of tokens, and each trigger's neighbours."""
    random, tokens = np.random.default_rng(seed), range(len(document.tokens.atoms))

    def encoder_scores(keys, names):
        return keyed_table(
            [(key, random.integers(1, len(names)), 1, random.integers(30)) for key in keys], ENCODER_SCORE
        )

    def reread(node):
        key = trigger_key(node.start, node.end, node.label)
        rows = [(key, token, token + 1, token % len(labels.arcs), token + node.start) for token in tokens]
        return rows_of([(key, 0, len(tokens), -1, 0), *rows], FILLER_SCORE)

    spans = encoder_scores((pack_key(token, length) for token in tokens for length in (1, 2)), labels.nodes)
    return EncoderOutput(
        EncoderScores(spans, encoder_scores(starmap(pack_key, product(tokens, tokens)), labels.arcs)),
        lambda nodes: {node: reread(node) for node in nodes},
    )


def best_score(decoder):
    return decoder.search.records[decoder.search.beams[0, 0]].score


@pytest.mark.parametrize("beam", [1, 3, 8])
@pytest.mark.parametrize(
    ("stories", "changes", "given"),
    [
        (STORIES, {"overlaps": False}, ()),
        (OVERLAPPING, {}, ()),
        (OVERLAPPING, {}, ("entities",)),
        (OVERLAPPING, {"given": ("entities",)}, ("entities",)),
        (OVERLAPPING, {"given": ("triggers",)}, ("triggers",)),
        (OVERLAPPING, {"given": ("triggers",)}, ("entities", "triggers")),
    ],
)
def test_the_compiled_search_equals_the_plain_one_on_random_models(stories, changes, given, beam):
    toy, document, seen = Toy(stories, **changes).train(4), prepare(MARKED, given=given).input(), Counter()
    for seed in range(4):
        decoder = random_decoder(toy, seed, beam=beam, barred_triggers=("meet",))
        if seed == 3:
            decoder.set_mixing_weights({kind: (at + 1, -7 * at) for at, kind in enumerate(SCORE_KINDS)})
            document = document._replace(encoded=random_encoder_output(document, toy.labels, seed))
        first_pass = decode_pass(decoder, document)
        if seed % 2:
            decoder.set_evidence(first_pass)
        for sentence in range(2):
            found, expected = decoder.decode(sentence), Oracle(decoder, sentence).decode()
            assert (found.nodes, found.arcs) == (expected.nodes, expected.arcs)
            assert best_score(decoder) == expected.score
            seen["arcs"] += len(found.arcs)
            seen["arcs between overlaps"] += sum(arc.parent.overlaps(arc.child) for arc in found.arcs)
            seen["on one span"] += len(found.nodes) - len({(node.end, node.level) for node in found.nodes})
            seen["pushed up"] += sum(node.level > toy.labels.levels[node.label][0] for node in found.nodes)
    assert seen["arcs"] > 10
    assert seen["on one span"]
    assert bool(seen["arcs between overlaps"]) == (stories is OVERLAPPING)
    assert bool(seen["pushed up"]) == (stories is OVERLAPPING) or given


def segmentations(oracle, below, level, end):
    if end == oracle.first:
        yield below
        return
    for node in [oracle.node(end - 1, end, NULL, level), *oracle.segments(end, level)]:
        for earlier in segmentations(oracle, below, level, node.start) if oracle.fits(below, node) else ():
            yield [*earlier, node]
            yield from ([*earlier, node, second] for second in oracle.second_events([*below, node], end, level))


def exhaustive_scores(oracle):
    readings = [oracle.given]
    for level in range(oracle.level_count):
        real = [[node for node in nodes if node.label != NULL] for nodes in readings]
        readings = [
            [*nodes, *found[len(below) :]]
            for nodes, below in zip(readings, real)
            for found in segmentations(oracle, below, level, oracle.last)
        ]
    for nodes in readings:
        for arcs in product(*([None, *oracle.arcs(*pair)] for pair in combinations(nodes, 2))):
            decisions = list(Configuration(nodes, list(filter(None, arcs)), []).in_search_order())
            yield sum(sum(oracle.parts(decisions[:count])) for count in range(1, len(decisions) + 1))


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize(
    ("story", "text", "given"),
    [
        ("[Rebels|PER|Agent<1] [killed|!Attack+Die] [Anna Berg|PER|Agent<2|Knows<0]", "Rebels killed Anna", ()),
        ("[Old [Tom|P]|P|Agent<3] [[left|M]|!Go]", "Old Tom left", ()),
        ("[Old [Tom|P]|P|Agent<3] [[left|M]|!Go]", "Old Tom [left|!Go]", ("triggers",)),
        ("[Old [Tom|P]|P|Agent<3] [[left|M]|!Go+Die]", "[Old [Tom|P]|P] [left|M]", ("entities",)),
    ],
)
def test_an_unbounded_beam_equals_exhaustive_search(story, text, given, seed):
    toy = Toy([story], given=given).train(4)
    decoder = random_decoder(toy, seed, beam=4096)
    decoder.open(prepare(text, given=given).input())
    decoder.decode(0)
    scores = list(exhaustive_scores(Oracle(decoder, 0)))
    assert 100 < len(scores) < 4096
    assert best_score(decoder) == max(scores)
    assert decoder.search.beam_sizes[0] == len(scores)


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
    decoder.open(cramped.examples[0].document)
    decoder.search = decoder.search._replace(records=new_records(20))
    one, other = (toy.train(2).perceptron.decoder.weights.to_cells() for toy in (roomy, cramped))
    assert all((mine == theirs).all() for mine, theirs in zip(one, other))
    assert len(decoder.fired.rows) > 100


def test_an_arcs_bias_goes_by_its_kind_and_not_by_its_ends():
    document = annotated("[Tom|P|Agent<1] [left|!Go] [Rome|G].")
    document.annotations.append(link("relation", "Near", *document.annotations[1:3]))
    training = fit.training_set(fit.prepare([document], PARSER), Settings())
    decoder = Perceptron(Settings(), training.labels, training.tables).decoder
    decoder.set_bias({"argument": 1.0, "relation": 2.0, "relation_from_trigger": 2.0})
    decoder.open(training.documents[0].input())
    assert [found.bias for found in decoder.weigh(0, list(training.golds[0][0].in_search_order()))] == [0, 0, 1, 0, 2]
