"""The encoder recipe, with the real MiniLM. It is downloaded on first use."""

import json
import re
from dataclasses import replace
from types import SimpleNamespace

import numpy as np
import pytest
import tokenizers
import torch
import transformers

import igi
from model.encoder import FOLDS, WORD_PREFIX, describe_encoder, encoder_downloads, scoring, training
from model.encoder.network import Network, Sentence
from model.encoder.vectors import WordVectors
from model.extractor import Extractor
from model.recipes import DEFAULT_ENCODER, RECIPES
from model.training.fit import fit
from pipeline.errors import IgiError
from pipeline.parsing.parse import Parse
from tests.running import refusal, run, write
from tests.toy import PARSER, STORIES, Toy, annotated, facts


def test_train_fetch_extract_and_explain(tmp_path, experiment, encoder):
    options = ("--corpus", "sample", "--recipe", "encoder", "--set", "epochs=4", "--workdir", experiment / "work")
    run(tmp_path, "igi", "train", *options, "--out", "model")
    recorded = json.loads((tmp_path / "model" / "model.json").read_text())["encoder"]
    assert recorded == describe_encoder(DEFAULT_ENCODER)
    assert re.fullmatch("[0-9a-f]{40}", recorded["revision"])
    assert {path.suffix for path in (tmp_path / "model").rglob("[!.]*.*")} == {".json", ".npz"}
    write(tmp_path, {"a.txt": (text := "Rebels attacked Tarvin on Monday.")})
    command, home = ("igi", "extract", "a.txt", "--model", "model", "--out", "a.jsonl"), {"IGI_HOME": "offline"}
    assert f"igi fetch --encoder {DEFAULT_ENCODER}" in refusal(tmp_path, *command, env=home)
    run(tmp_path, "igi", "fetch", "--model", "model", "--to", "offline", env={"IGI_OFFLINE": "0"})
    run(tmp_path, *command, env=home)
    (event,) = json.loads((tmp_path / "a.jsonl").read_text())["events"]
    assert (event["type"], event["score"]) == ("Attack", igi.load(tmp_path / "model").extract(text).events[0].score)
    output = run(tmp_path, "igi", "explain", "a.txt", "--model", "model", "--top", 0)
    assert "encoder's score for a node, as Attack" in output
    assert f"{event['score']:+.2f}  trigger 'attacked'" in output
    igi.train(igi.read(format="sample"), recipe="encoder", epochs=4, jobs=1).save(tmp_path / "same")
    assert (tmp_path / "same/model.json").read_bytes() == (tmp_path / "model/model.json").read_bytes()


@pytest.mark.parametrize("given", [(), ("entities",)])
def test_it_learns_overlaps_and_takes_given_spans(encoder, given, monkeypatch):
    monkeypatch.setattr(training, "_STEPS", 1)
    markup = "[{}|P|By<1|For<1] [sold|!Sale] [[[40 [g|Unit]|Mass|Amount<1] of tea|Goods|Item<1]|Gift]."
    documents = [
        annotated(markup.format(name), name) for name in ("Ann", "Bo", "Tom", "Eve", "Ida", "Max", "Uma", "Leo")
    ]
    settings = replace(RECIPES["encoder"], given=given)
    extractor = Extractor(fit(documents[:7], documents[7:], settings, PARSER).model, PARSER)
    assert facts(extractor.extract(documents[7], given).annotations) == facts(documents[7].annotations)
    assert len(extractor.prepare(documents[7], given).encoder_scores.pairs)


def test_a_training_document_is_scored_only_by_a_network_that_never_saw_it(monkeypatch):
    toy, seen, judged = Toy(STORIES), {}, []
    vectors = [np.full((len(found.parse), 8), number) for number, found in zip(toy.training.numbers, toy.documents)]

    def train(examples, labels, seed, *_):
        seen[seed] = {example.sentence.vectors[0, 0] for example in examples}
        return SimpleNamespace(to_arrays=lambda: seed)

    monkeypatch.setattr(training, "_train", train)
    monkeypatch.setattr(Network, "from_arrays", lambda seed, labels: seed)
    monkeypatch.setattr(scoring, "_score_document", lambda networks, *_: judged.append(networks))
    networks = [training.train_fold(toy.training, vectors, fold, 0) for fold in range(FOLDS)]
    for numbers in (toy.training.numbers, None):
        list(
            scoring.score_documents(networks, toy.labels, vectors, [found.input() for found in toy.documents], numbers)
        )
    for number, (judge,) in zip(toy.training.numbers, judged):
        assert [seed for seed, documents in seen.items() if number not in documents] == [judge]
    assert judged[len(STORIES) :] == [networks] * len(STORIES)


def test_a_sentence_longer_than_the_window_is_read_to_its_end(encoder):
    def vectors(last):
        words = ["antidisestablishmentarianism"] * 148 + [last, "."]
        return WordVectors(str(encoder), WORD_PREFIX)(Parse(sentence=[0] * len(words), word=words))

    one, other = vectors("war"), vectors("peace")
    assert np.abs(one).sum(axis=1).min() > 0
    assert (one[0] == other[0]).all()  # more than a window away
    assert (one[-1] != other[-1]).any()


def test_words_get_word_initial_pieces_from_a_tokenizer_that_ignores_add_prefix_space(tmp_path):
    """ModernBERT's is such a one."""
    pieces = ["[PAD]", "w", "Ġ", "Ġw"]
    tokenizer = tokenizers.Tokenizer(
        tokenizers.models.BPE({piece: at for at, piece in enumerate(pieces)}, [("Ġ", "w")])
    )
    tokenizer.pre_tokenizer = tokenizers.pre_tokenizers.ByteLevel(add_prefix_space=False)
    transformers.PreTrainedTokenizerFast(tokenizer_object=tokenizer, pad_token="[PAD]").save_pretrained(tmp_path)
    sizes = {"hidden_size": 4, "num_hidden_layers": 1, "num_attention_heads": 1, "intermediate_size": 4}
    transformers.BertModel(transformers.BertConfig(vocab_size=len(pieces), **sizes)).save_pretrained(tmp_path)
    vectors, seen = WordVectors(str(tmp_path), WORD_PREFIX), []
    vectors._tokenizer.backend_tokenizer.pre_tokenizer = tokenizer.pre_tokenizer
    vectors._encoder.embeddings.word_embeddings.register_forward_pre_hook(lambda _, ids: seen.extend(ids[0].tolist()))
    vectors(Parse(sentence=[0, 0], word=["w", "w"]))
    assert seen == [[pieces.index("Ġw")] * 2]


def test_a_sentences_states_do_not_depend_on_its_batch():
    toy, random = Toy(STORIES), np.random.default_rng(0)
    sentences = [Sentence(random.normal(size=(len(found.parse), 8)), found.tokens.atoms) for found in toy.documents]
    network = Network(8, toy.labels).eval()
    alone = network(sentences[:1])[0]
    assert torch.allclose(network(sentences)[0, : len(alone)], alone, atol=1e-5)


def test_without_the_extra_the_recipe_says_what_to_install(monkeypatch):
    monkeypatch.setattr("model.encoder.find_spec", lambda name: None)
    with pytest.raises(IgiError, match=r'pip install "\.\[encoder\]"'):
        encoder_downloads(DEFAULT_ENCODER)
