"""The encoder recipe, with the real MiniLM. It is downloaded on first use."""

import json
import re
from dataclasses import replace

import pytest

import igi
from features.encoder_scores import strength_at
from model.encoder import describe_encoder
from model.explanation.explainer import Explainer
from model.extractor import Extractor
from model.inference import decode_pass, decode_passes
from model.recipes import RECIPES
from model.storage.saving import StoredModel
from model.training.fit import fit
from pipeline.documents import ARGUMENT
from tests.conftest import SMALL_ENCODER
from tests.running import refusal, run, write
from tests.toy import PARSER, annotated, facts

NAMES = ("Ann", "Bo", "Tom", "Eve", "Ida", "Max", "Uma", "Leo")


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
