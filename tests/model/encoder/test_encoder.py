"""The encoder recipe, with tiny encoders of random weights."""

import gc
import weakref

import luigi
import numpy as np
import pytest
import torch

from model.encoder import check_encoder, encoder_downloads
from model.encoder.design import RUNNING_TEXT, Design
from model.encoder.heads import Head, Sentence
from model.encoder.network import Network
from model.encoder.pretrained import PretrainedTransformer
from model.training.encoder import design_for, tune
from pipeline.errors import IgiError
from pipeline.runtime.home import ensure
from tasks.encoding import EncodeDocuments
from tests.encoders import tiny_encoder, tiny_job
from tests.toy import STORIES, Toy, prepare

TUNED = Design(2, 2, 1, 0, 1, 64, RUNNING_TEXT, may_round=False)


def test_a_stopped_tuning_goes_on_from_its_last_epoch_to_the_same_weights(tmp_path):
    toy, steps = Toy(STORIES, encoder=tiny_encoder(tmp_path / "tiny"), encoder_epochs=5), []

    def stopping(items, total, doing):
        for step in items:
            steps.append(step)
            if len(steps) == 4:
                raise KeyboardInterrupt
            yield step

    arguments = (toy.training, toy.settings, design_for(toy.training, toy.settings), 1)
    with pytest.raises(KeyboardInterrupt):
        tune(*arguments, stopping, tmp_path / "checkpoint")
    resumed, whole = tune(*arguments, stopping, tmp_path / "checkpoint"), tune(*arguments)
    assert steps == [0, 1, 2, 3, 3, 4]
    assert all((resumed[name] == whole[name]).all() for name in whole)


def test_a_single_fold_is_still_held_out_from_its_head(tmp_path, monkeypatch):
    toy, learned = Toy(STORIES, encoder=tiny_encoder(tmp_path), tuned_layers=0), []
    for prepared in toy.documents[1:]:
        prepared.document.is_model_labelled = True
    monkeypatch.setattr("model.training.encoder._tune_network", lambda own, *_: learned.extend(own.documents) or {})
    design = design_for(toy.training, toy.settings, has_dev=False)
    tune(toy.training, toy.settings, design, 1, has_dev=False)
    assert (design.heads, bool(learned)) == (1, True)
    assert "story0" not in [prepared.document.doc_id for prepared in learned]


def test_training_holds_one_network_at_a_time_however_many_shards_it_reads(tmp_path, monkeypatch):
    alive, counts, build = weakref.WeakSet(), [], PretrainedTransformer.copy_of_the_top

    def counting(transformer):
        alive.add(top := build(transformer))
        counts.append(len(alive))
        return top

    monkeypatch.setattr(PretrainedTransformer, "copy_of_the_top", counting)
    monkeypatch.setattr("tasks.encoding._SHARD_TOKENS", 1)
    job = tiny_job(tmp_path)
    gc.disable()
    try:
        assert luigi.build([EncodeDocuments(job, "train")], local_scheduler=True)
    finally:
        gc.enable()
    assert len(counts) > 2
    assert set(counts) == {1}


@pytest.mark.parametrize(
    ("kind", "tuned"),
    [
        ("roberta", 3),
        ("distilbert", 3),
        ("deberta-v2", 3),
        ("electra", 3),
        ("modernbert", 3),
        ("mpnet", 3),
        ("albert", 0),
    ],
)
def test_any_architecture_is_tuned_and_rereads(tmp_path, kind, tuned):
    toy = Toy(STORIES[:2], encoder=(folder := tiny_encoder(tmp_path, kind)), encoder_epochs=2)
    check_encoder(toy.settings)
    design = design_for(toy.training, toy.settings)
    assert (design.tuned_layers, design.rereading_layers) == (tuned, min(tuned, 2))
    weights, untuned = (
        tune(toy.training, toy.settings, design, 1),
        Network.untuned(folder, design, toy.labels).to_arrays(),
    )
    changed = {
        name.rsplit(".tuned.")[0] for name in weights if ".tuned." in name and (weights[name] != untuned[name]).any()
    }
    assert changed == ({"transformer", "rereader.top"} if tuned else set())


def test_the_copy_of_the_top_layers_takes_the_states_that_it_is_given(tmp_path):
    top = PretrainedTransformer(tiny_encoder(tmp_path), TUNED).copy_of_the_top().eval()
    one, other = torch.randn(2, 3, 16)
    together = top([one, other, other[:2]])
    assert not torch.allclose(together[0], together[1])
    assert torch.allclose(together[2], top([other[:2]])[0], atol=1e-5)


def test_a_sentence_longer_than_the_window_is_read_to_its_end(tmp_path):
    transformer = PretrainedTransformer(tiny_encoder(tmp_path, max_position_embeddings=40), TUNED).eval()
    one, other = (
        transformer(transformer.cut(prepare("war " * 30 + last).parse))[0].vectors for last in ("ends", "goes")
    )
    assert one.abs().sum(dim=1).min() > 0
    assert (one[0] == other[0]).all()  # more than a window away
    assert (one[-1] != other[-1]).any()


def test_a_sentences_states_do_not_depend_on_its_batch():
    toy = Toy(STORIES)
    sentences = [Sentence(torch.randn(len(found.parse), 8), found.tokens.atoms) for found in toy.documents]
    head = Head(8, toy.labels).eval()
    alone = head(sentences[:1])[0]
    assert np.allclose(head(sentences)[0, : len(alone)].detach(), alone.detach(), atol=1e-5)


@pytest.mark.parametrize(("revision", "option"), [(None, "--encoder some/encoder"), ("a" * 40, "--model MODEL")])
def test_the_offline_advice_fetches_the_revision_that_is_missing(tmp_path, monkeypatch, revision, option):
    monkeypatch.setenv("IGI_HOME", str(tmp_path))
    monkeypatch.setenv("IGI_OFFLINE", "1")
    with pytest.raises(IgiError, match=f"`igi fetch {option} --to DIR`"):
        ensure(encoder_downloads("some/encoder", revision))
