"""The encoder recipe, with the real MiniLM. It is downloaded on first use."""

import gc
import json
import re
import weakref
from dataclasses import replace

import luigi
import numpy as np
import pytest
import torch

import igi
import workflows
from features.encoder_scores import strength_at
from model.encoder import check_encoder, describe_encoder, encoder_downloads
from model.encoder.design import RUNNING_TEXT, Design
from model.encoder.heads import Head, Sentence
from model.encoder.network import Network
from model.encoder.transformer import Transformer
from model.explanation.explainer import Explainer
from model.extractor import Extractor
from model.inference import decode_pass, decode_passes
from model.recipes import RECIPES
from model.storage.saving import StoredModel
from model.training.encoder import design_for, tune
from model.training.fit import fit
from pipeline.documents import ARGUMENT
from pipeline.errors import IgiError
from pipeline.runtime.home import ensure
from tasks.encoding import ReadWithEncoder
from tests.conftest import SMALL_ENCODER
from tests.encoders import tiny_encoder
from tests.running import refusal, run, write
from tests.toy import PARSER, STORIES, Toy, annotated, facts, prepare

NAMES = ("Ann", "Bo", "Tom", "Eve", "Ida", "Max", "Uma", "Leo")
TUNED = Design(2, 2, 1, 0, 1, 64, RUNNING_TEXT, may_round=False)


def trained(markup, **changes):
    documents = [annotated(markup.format(name), name) for name in NAMES]
    settings = replace(RECIPES["encoder"], encoder=SMALL_ENCODER, encoder_epochs=70, **changes)
    return Extractor(StoredModel.of(fit(documents[:7], documents[7:], settings, PARSER).model)), documents[7]


def test_train_fetch_extract_and_explain(tmp_path, experiment, encoder, capsys):
    changes = {"encoder": SMALL_ENCODER, "epochs": 4, "encoder_epochs": 2, "tuned_layers": 2}
    typed = " ".join(f"{name}={value}" for name, value in changes.items())
    options = (
        "--corpus",
        "sample",
        "--recipe",
        "encoder",
        "--set",
        typed,
        "--workdir",
        experiment / "work",
        "--jobs",
        1,
    )
    run(tmp_path, "igi", "train", *options, "--out", "model")
    recorded = json.loads((tmp_path / "model" / "model.json").read_text())["encoder"]
    assert recorded == describe_encoder(SMALL_ENCODER)
    assert re.fullmatch("[0-9a-f]{40}", recorded["revision"])
    assert {path.suffix for path in (tmp_path / "model").rglob("[!.]*.*")} == {".json", ".npz"}
    write(tmp_path, {"a.txt": (text := "Rebels attacked Tarvin on Monday.")})
    command, home = ("igi", "extract", "a.txt", "--model", "model", "--out", "a.jsonl"), {"IGI_HOME": "offline"}
    assert "igi fetch --model MODEL" in refusal(tmp_path, *command, env=home)
    run(tmp_path, "igi", "fetch", "--model", "model", "--to", "offline", env={"IGI_OFFLINE": "0"})
    run(tmp_path, *command, env=home)
    (event,) = json.loads((tmp_path / "a.jsonl").read_text())["events"]
    model = igi.load(tmp_path / "model")
    assert (event["type"], event["score"]) == ("Attack", (found := model(text)).events[0].score)
    assert model.explain(found, found.events[0]).groups["The encoder"]
    igi.train(igi.read(format="sample"), recipe="encoder", jobs=1, progress=True, **changes).save(tmp_path / "same")
    assert "Weighing the encoder" in capsys.readouterr().err
    assert (tmp_path / "same/model.json").read_bytes() == (tmp_path / "model/model.json").read_bytes()


@pytest.mark.parametrize("given", [(), ("entities",)])
def test_it_learns_overlaps_and_a_pass_prompts_the_next(encoder, given):
    markup = "[{}|P|By<1|For<1] [sold|!Sale] [[[40 [g|Unit]|Mass|Amount<1] of tea|Goods|Item<1]|Gift]."
    extractor, document = trained(markup, given=given, tuned_layers=1)
    assert facts(extractor.predict(document, given).annotations) == facts(document.annotations)
    prepared, decoder = extractor.prepare(document, given), extractor.model.decoder
    maps = list(decode_passes(decoder, prepared.input(), 3))
    assert maps[1:] == [
        decode_pass(decoder, extractor.prepare(document, given).input(), maps[:done]) for done in (1, 2)
    ]
    arcs = maps[-1][0].arcs
    rows = prepared.encoded.fillers_of(arcs[0].parent)
    likely = rows[rows["strength"] > strength_at(0.5)][["start", "end", "label"]].tolist()
    assert set(likely) == {(arc.child.start, arc.child.end, arc.label) for arc in arcs}
    # With only its rereading trusted, the encoder has a share in an arc from the second pass on.
    decoder.set_mixing_weights({"fillers": extractor.model.mixing_weights["fillers"]})
    assert Explainer(decoder, prepared).explain(arcs[0]).groups["The encoder"] > 0
    decoder.set_evidence(None)
    assert not any(found.from_encoder for found in decoder.weigh(0, list(maps[-1][0].in_search_order())))


def test_it_proposes_a_filler_in_the_sentence_before_that_is_no_noun_phrase(encoder):
    markup = "[Tea|G|Item<3] went [very fast|How|Manner<3]. [{}|P|By<3] [sold|!Sale] it [quickly|How|Manner<3]."
    extractor, document = trained(markup, tuned_layers=1)
    found = extractor.predict(document)
    assert sorted(arc.text for arc in found.of_kind(ARGUMENT) if arc.sentence == 0) == ["Tea", "very fast"]
    model = igi.Model(extractor)
    result = model(document.text)
    assert model.explain(result, result.events[0].arguments[1]).groups["The encoder"] > 0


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


def test_training_holds_one_network_at_a_time_however_many_shards_it_reads(tmp_path, monkeypatch):
    alive, counts, build = weakref.WeakSet(), [], Transformer.copy_of_the_top

    def counting(transformer):
        alive.add(top := build(transformer))
        counts.append(len(alive))
        return top

    monkeypatch.setattr(Transformer, "copy_of_the_top", counting)
    monkeypatch.setattr("tasks.encoding._SHARD_TOKENS", 1)
    changes = f"encoder={tiny_encoder(tmp_path / 'tiny')} encoder_epochs=1"
    job = workflows.FullExperiment(recipe="encoder", set=changes, workdir=str(tmp_path / "work"), jobs=1).stage.job
    gc.disable()
    try:
        assert luigi.build([ReadWithEncoder(job, "dev")], local_scheduler=True)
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
    weights, untuned = tune(toy.training, toy.settings, design, 1), Network(folder, design, toy.labels).to_arrays()
    changed = {
        name.rsplit(".tuned.")[0] for name in weights if ".tuned." in name and (weights[name] != untuned[name]).any()
    }
    assert changed == ({"transformer", "rereader.top"} if tuned else set())


def test_the_copy_of_the_top_layers_takes_the_states_that_it_is_given(tmp_path):
    top = Transformer(tiny_encoder(tmp_path), TUNED).copy_of_the_top().eval()
    one, other = torch.randn(2, 3, 16)
    together = top([one, other, other[:2]])
    assert not torch.allclose(together[0], together[1])
    assert torch.allclose(together[2], top([other[:2]])[0], atol=1e-5)


def test_a_sentence_longer_than_the_window_is_read_to_its_end(tmp_path):
    transformer = Transformer(tiny_encoder(tmp_path, max_position_embeddings=40), TUNED).eval()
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


def test_without_the_extra_the_recipe_says_what_to_install(monkeypatch):
    monkeypatch.setattr("model.encoder.find_spec", lambda name: None)
    with pytest.raises(IgiError, match=r'pip install "\.\[encoder\]"'):
        encoder_downloads(SMALL_ENCODER)


@pytest.mark.parametrize(("revision", "option"), [(None, "--encoder some/encoder"), ("a" * 40, "--model MODEL")])
def test_the_offline_advice_fetches_the_revision_that_is_missing(tmp_path, monkeypatch, revision, option):
    monkeypatch.setenv("IGI_HOME", str(tmp_path))
    monkeypatch.setenv("IGI_OFFLINE", "1")
    with pytest.raises(IgiError, match=f"`igi fetch {option} --to DIR`"):
        ensure(encoder_downloads("some/encoder", revision))
