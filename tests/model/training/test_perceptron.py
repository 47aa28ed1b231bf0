import numpy as np
import pytest

from features.decisions import Arc, Node
from features.records import NULL, ROOT
from model.inference import decode_pass, decode_passes
from model.search import Decoder
from model.storage.saving import StoredModel
from model.training import perceptron
from model.training.perceptron import Perceptron, thinned
from tests.toy import STORIES, Toy, facts, prepare


def as_dict(weights):
    cells = weights.to_cells()
    return dict(zip(zip(cells.keys.tolist(), cells.columns.tolist()), cells.weights.tolist()))


def watch_violations(toy, check):
    """Call `check(decoder, gold, difference)` whenever training finds a violation."""
    decoder = toy.perceptron.decoder

    def watched(sentence, gold):
        if (difference := Decoder.find_violation(decoder, sentence, gold)) is not None:
            check(decoder, gold, difference)
        return difference

    decoder.find_violation = watched


def lead_in_weights(decoder, difference):
    weights = as_dict(decoder.weights)
    return sum(weights.get((key, column), 0) * count for key, column, count in zip(*difference))


def prefixes(decoder):
    records, progress = decoder.search.records, decoder.search.progress
    return records[progress.violation_gold], records[progress.violation_rival]


def decisions_of(decoder, row):
    records, found = decoder.search.records, set()

    def node(row):
        return Node(row.start, row.end, row.head, row.label)

    while row.previous >= ROOT:
        if row.parent >= 0:
            found.add(Arc(node(records[row.parent]), node(records[row.child]), row.label))
        elif row.label != NULL:
            found.add(node(row))
        row = records[row.previous]
    return found


@pytest.mark.parametrize("update", ["early", "max-violation"])
@pytest.mark.parametrize("beam", [1, 4])
def test_every_update_is_a_true_violation(update, beam):
    toy, leads = Toy(STORIES, update=update, beam=beam, margin=0.0), []

    def check(decoder, gold, difference):
        right, wrong = prefixes(decoder)
        leads.append(lead_in_weights(decoder, difference))
        assert len(difference.keys)
        assert leads[-1] == right.score - wrong.score  # the update's features are the ones that the search scored

    watch_violations(toy, check)
    toy.train(8)
    assert len(leads) > 10
    assert min(leads) < max(leads) <= 0


def test_a_wrong_decision_costs_the_margin_and_a_missed_one_that_times_the_recall_cost():
    toy, counts = Toy(STORIES, margin=7.0, recall_cost=3.0), []

    def check(decoder, gold, difference):
        right, wrong = prefixes(decoder)
        made, rivals = decisions_of(decoder, right), decisions_of(decoder, wrong)
        right_ones = rivals & {*gold.nodes, *gold.arcs}
        counts.append((len(rivals - right_ones), len(made) - len(right_ones)))
        assert lead_in_weights(decoder, difference) - (right.score - wrong.score) == np.dot(counts[-1], (7, 21))

    watch_violations(toy, check)
    toy.train(6)
    assert all(np.max(counts, axis=0) > 1)


def test_max_violation_updates_where_the_best_hypothesis_leads_gold_by_most():
    """Without arcs, each token has one step, so the beams that are left show every violation."""
    stories = [
        "[Tom|P] saw [Rome|G] and then [Anna|P] left [Oslo|G] today .",
        "[Rome|P] and [Anna|G] saw Tom in Oslo .",
    ]
    toy, ends = Toy(stories, beam=2, margin=0.0, passes=0), []

    def check(decoder, gold, difference):
        records, beams = decoder.search.records, decoder.search.beams
        violations, row = {}, records[decoder.search.progress.gold]
        while row.previous >= ROOT:
            violations[row.end] = records[beams[row.end, 0]].score - row.score
            row = records[row.previous]
        right, wrong = prefixes(decoder)
        assert wrong.score - right.score == max(violations.values())
        ends.append(right.end < max(violations))

    watch_violations(toy, check)
    toy.train(8)
    assert any(ends)  # not always the whole sentence


@pytest.mark.parametrize("rate", [0.0, 0.5, 1.0])
def test_map_dropout_hides_its_share_of_the_nodes_from_training_and_their_arcs_too(rate, monkeypatch):
    toy, shown = Toy(STORIES, map_dropout=rate, empty_maps=0.0, passes=1).train(5), []
    decoder = toy.perceptron.decoder
    monkeypatch.setattr("model.training.perceptron.decode_pass", lambda *_: toy.examples[1].gold)
    decoder.open(toy.examples[1].document)
    decoder.set_evidence = shown.append
    toy.perceptron.train_epoch(toy.examples[1:2] * 60, 8)
    kept = np.mean([len(found.nodes) for (found,) in shown]) / len(toy.examples[1].gold[0].nodes)
    assert kept == pytest.approx(1 - rate, abs=0.1)
    assert all({arc.parent, arc.child} <= set(found.nodes) for (found,) in shown for arc in found.arcs)
    assert thinned(toy.examples[1].gold, 0, np.random.default_rng(0)) == toy.examples[1].gold


@pytest.mark.parametrize(("recipe", "stories"), [("standard", STORIES), ("paper", STORIES[::2])])
def test_a_model_overfits_saves_loads_and_agrees(tmp_path, recipe, stories):
    toy = Toy(stories, recipe).train(60)
    model = toy.model()
    for prepared in toy.documents:
        assert facts(model.predict(prepared).annotations) == facts(prepared.document.annotations)
    StoredModel.of(model).write(tmp_path)
    unseen = prepare("Workers attacked the president of Rome. Anna met the mayor.")
    assert model.predict(unseen).annotations
    assert StoredModel.read(tmp_path).load().predict(unseen) == model.predict(unseen)


@pytest.mark.parametrize(("averaging", "power"), [("plain", 1), ("weighted", 3)])
def test_lazy_averaging_equals_the_mean_of_the_weights_after_each_sentence(averaging, power):
    toy, history = Toy(STORIES, averaging=averaging), []
    for example in toy.examples * 2:
        toy.perceptron.train_epoch([example], 1)
        history.append(as_dict(toy.perceptron.decoder.weights))
    assert toy.perceptron.sentences_seen == len(history)
    averaged, shares = as_dict(toy.perceptron.averaged().weights), np.diff(np.arange(len(history) + 1) ** power)
    for cell in history[-1]:
        mean = np.average([weights.get(cell, 0) for weights in history], weights=shares)
        assert abs(averaged.get(cell, 0) - mean) < 1e-5


@pytest.mark.parametrize(("batch", "expected"), [(1, [0, 1, 2]), (2, [0, 0, 2]), (16, [0, 0, 0])])
def test_the_sentences_of_a_batch_are_searched_under_the_same_weights(batch, expected):
    toy, seen = Toy(["[Tom|P] left. [Rome|G] fell. [Anna|P] came."], batch=batch), []
    watch_violations(toy, lambda *_: seen.append(toy.perceptron.sentences_seen))
    assert toy.perceptron.train_epoch(toy.examples, 1) == 3
    assert seen == expected


@pytest.mark.parametrize(("map_epochs", "expected"), [(0, [2] * 6), (1, [0, 1, 1, 1, 1, 1]), (3, [0, 1, 0, 0, 1, 0])])
def test_a_training_documents_map_is_kept_for_some_epochs(map_epochs, expected, monkeypatch):
    toy, passes = Toy(STORIES[:1], map_epochs=map_epochs, empty_maps=0.0), []
    monkeypatch.setattr(perceptron, "decode_pass", lambda *given: passes.append(1) or decode_pass(*given))
    monkeypatch.setattr(perceptron, "decode_passes", lambda *given: passes.append(given[2]) or decode_passes(*given))
    for epoch, count in enumerate(expected, 1):
        toy.perceptron.train_epoch(toy.examples, epoch)
        assert sum(passes) == count
        passes.clear()


def test_training_on_from_a_checkpoint_equals_training_without_a_break(tmp_path):
    toy = Toy([*STORIES, " ".join(STORIES)], empty_maps=0.0).train(2)  # its maps are kept for the third epoch
    toy.perceptron.save(tmp_path / "checkpoint.npz")
    resumed = Perceptron(toy.settings, toy.labels, toy.perceptron.decoder.tables, tmp_path / "checkpoint.npz")
    for learner in (toy.perceptron, resumed):
        assert learner.train_epoch(toy.examples, 3)
    assert as_dict(resumed.averaged().weights) == as_dict(toy.perceptron.averaged().weights)


def test_threads_change_neither_the_weights_nor_the_passes():
    toy = Toy([" ".join(STORIES), " ".join(STORIES[::-1]), STORIES[0]])
    shared = Perceptron(toy.settings, toy.labels, toy.perceptron.decoder.tables, threads=3)
    decoders = []
    for learner in (toy.perceptron, shared):
        for epoch in (1, 2, 3):
            learner.train_epoch(toy.examples, epoch)
        decoders.append(learner.averaged())
        decoders[-1].set_bias({"argument": 7.0})
    assert as_dict(decoders[0].weights) == as_dict(decoders[1].weights)
    alone, together = (list(decode_passes(decoder, toy.examples[0].document, 3)) for decoder in decoders)
    assert alone == together
    assert all(sentence.nodes for sentence in together[-1])


def test_each_example_carries_its_documents_number_and_copies_share_one():
    toy = Toy([STORIES[0], STORIES[1], STORIES[0]])
    assert [example.document.training_document for example in toy.examples] == [1, 2, 1]


def test_a_long_first_sentence_does_not_bury_the_arcs():
    stories = [" and ".join([STORIES[0][:-1].replace("|Attacker<1", "").replace("|Target<1", "")] * 12), *STORIES]

    def largest_weight(**changes):
        toy = Toy(stories, **changes)
        toy.perceptron.train_epoch(toy.examples[:1], 1)
        return np.abs(toy.perceptron.decoder.weights.to_cells().weights).max()

    assert largest_weight() == 2
    assert largest_weight(largest_change=0) > 200
