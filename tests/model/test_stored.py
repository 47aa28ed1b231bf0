"""What users stored with an earlier release opens whole. A new format gets a new folder; old ones never change."""

import json
import shutil
from dataclasses import replace

import pyarrow as pa
import pyarrow.parquet as pq
import pytest

import igi
from features.tokens import lexicons, precompute
from model.bundled import open_model
from model.encoder import describe_encoder
from model.storage import meaning
from model.storage.migrations import FORMAT_VERSION, migrated_description
from model.storage.saving import StoredModel
from pipeline.corpora.catalogue import SAMPLE_FOLDER
from pipeline.documents import Document
from pipeline.errors import IgiError
from pipeline.formats import read_corpus
from pipeline.parsing.parser import TOKENISATION_VERSION
from pipeline.runtime.files import digest
from pipeline.tables import read_documents
from tests.running import DATA
from tests.toy import PARSER

STORED = DATA / "stored"


def test_a_decision_map_of_format_1():
    documents = read_documents(STORED / "format-1" / "decisions.parquet")
    assert [len(document.annotations) for document in documents] == [17, 13, 14]
    trigger = documents[0].of_kind("trigger")[0]
    assert (trigger.label, documents[0].text[trigger.start : trigger.end]) == ("Attack", "bombed")
    assert (trigger.confidence, trigger.attributes["tense"]) == (0.948, "Past")


def assert_same_decisions(found, stored, loosening=1):
    assert [replace(row, values={}) for row in found.annotations] == [
        replace(
            row,
            score=pytest.approx(row.score, abs=0.1 * loosening),
            confidence=pytest.approx(row.confidence, abs=0.002 * loosening),
        )
        for row in stored.annotations
    ]


def without_coreference(document):
    """The rules that clustered these models' mentions were often wrong, as in "He (Police)", and have changed."""
    return replace(document, annotations=[replace(row, cluster=None, antecedent=None) for row in document.annotations])


@pytest.mark.parametrize("name", ["format-1", "format-1/paper", "format-1/encoder"])
def test_a_model_of_format_1_still_makes_its_stored_decisions(name, request):
    if name.endswith("encoder"):
        request.getfixturevalue("encoder")
    extractor = open_model(STORED / name / "model")
    for document in read_documents(STORED / name / "decisions.parquet"):
        found = extractor.predict(replace(document, annotations=[]))
        # Format 1 was written when an argument could see, through a pronoun, the last pass's decision about its filler.
        loosening = 50 if any(row.antecedent for row in document.annotations) else 1
        assert_same_decisions(without_coreference(found), without_coreference(document), loosening)


@pytest.mark.parametrize("name", ["format-2", "format-2/steps", "format-2/encoder"])
def test_a_model_of_format_2_still_makes_its_stored_decisions(name, monkeypatch):
    monkeypatch.chdir(STORED / name)  # the encoder model names its pretrained encoder by a relative path
    monkeypatch.setattr("model.encoder.pretrained.has_bfloat16", lambda: False)  # so that all processors agree
    extractor = open_model(STORED / name / "model")
    for document in read_documents(STORED / name / "decisions.parquet"):
        both = extractor.predict(replace(document, annotations=[])), document
        assert_same_decisions(*(map(without_coreference, both) if name == "format-2" else both), loosening=0.1)


def test_a_stored_types_file_still_gives_its_stored_events():
    folder = STORED / "format-2" / "types"
    model = igi.load(types=folder / "types.toml")
    for document in read_documents(folder / "decisions.parquet"):
        assert_same_decisions(model(document.text)._annotated, document, loosening=0.1)


@pytest.fixture(params=["stored", "new"])
def copy(request, tmp_path, model):
    """A model of each format, and an igi that has forgotten what its features mean."""
    meaning.current_meaning.cache_clear()
    yield shutil.copytree(STORED / "format-1" / "model" if request.param == "stored" else model, tmp_path / "model")
    meaning.current_meaning.cache_clear()


def test_a_model_is_refused_once_a_lexicon_has_other_values(copy, tmp_path, monkeypatch):
    monkeypatch.setattr(meaning, "FOLDER", folder := shutil.copytree(lexicons.FOLDER, tmp_path / "data"))
    table = pq.read_table(folder / "vectors.parquet")
    renumbered = pa.array([[number + 1 for number in row] for row in table["clusters"].to_pylist()])
    pq.write_table(table.set_column(1, "clusters", renumbered), folder / "vectors.parquet")
    with pytest.raises(IgiError, match=r"was trained with other lexicons \(vectors\)"):
        StoredModel.read(copy).load()


def test_a_model_is_refused_once_a_token_feature_is_computed_otherwise(copy, monkeypatch):
    monkeypatch.setattr(precompute, "_character_class", str.lower)
    monkeypatch.setattr(meaning, "precompute", precompute.Precomputer())
    with pytest.raises(IgiError, match=r"was trained with other token features \(shape\)"):
        StoredModel.read(copy).load()


def test_a_model_is_refused_once_its_way_of_reading_is_no_longer_served(copy, monkeypatch):
    monkeypatch.setattr(meaning, "SERVED_TOKENISATION_VERSIONS", (99,))
    with pytest.raises(IgiError, match="another way of cutting text"):
        StoredModel.read(copy).load()


def test_other_words_or_sentences_need_a_new_reading_version():
    as_stored = replace(PARSER, clean_text=False)
    parses = map(replace(as_stored, fine_tokens=False).parse, read_corpus([SAMPLE_FOLDER], "ace").documents[:12])
    assert (
        digest([(parse.word, parse.sentence) for parse in parses]) == {2: "20de581e00ca74df4771"}[TOKENISATION_VERSION]
    )
    fine = as_stored.parse(
        Document("d", "Give approx. 5ml of anti-IL-2/IL-4 (pH:7.4) for 10 min. at 4C.Then Dr. Li left.")
    )
    assert digest(fine.word, fine.sentence) == {2: "6dc4b8a3932f72967a6a"}[TOKENISATION_VERSION]


@pytest.mark.parametrize(
    "edit", [lambda settings: settings.pop("nested_events"), lambda settings: settings.update(x=1)]
)
def test_stored_settings_are_never_filled_in_or_dropped(copy, edit):
    description = json.loads((copy / "model.json").read_text())
    edit(description["settings"])
    (copy / "model.json").write_text(json.dumps(description))
    with pytest.raises(IgiError, match=r"the settings lack or add (nested_events|x)"):
        StoredModel.read(copy).load()


def test_an_open_model_does_not_read_its_folder_again(tmp_path, encoder):
    extractor = open_model(folder := shutil.copytree(STORED / "format-1/encoder/model", tmp_path / "model"))
    shutil.rmtree(folder)
    document = read_documents(STORED / "format-1/encoder/decisions.parquet")[0]
    assert len(extractor.predict(document).annotations) == len(document.annotations)


@pytest.mark.parametrize(
    ("field", "edit"),
    [
        ("longest", lambda old: old[:-1]),
        ("longest", lambda old: [0, *old[1:]]),
        ("levels", lambda old: old[:-1]),
        ("levels", lambda old: [*old[:-1], [0, 99]]),
        ("links", lambda old: [*old, [1, 1, -1]]),
        ("doubles", lambda old: [[1, 5000]]),
        ("nodes", lambda old: old[::-1]),
    ],
)
def test_labels_that_the_kernels_could_not_trust_are_refused(copy, field, edit):
    description = json.loads((copy / "model.json").read_text())
    description = migrated_description(description) | {"format": FORMAT_VERSION}
    description["labels"][field] = edit(description["labels"][field])
    (copy / "model.json").write_text(json.dumps(description))
    with pytest.raises(IgiError, match="the labels contradict each other"):
        StoredModel.read(copy).load()


def test_weights_for_labels_that_the_description_lacks_are_refused(copy):
    description = json.loads((copy / "model.json").read_text())
    labels = description["labels"]
    labels |= {name: labels[name][:2] for name in ("nodes", "longest", "layers", "levels") if name in labels}
    labels |= {"links": [], "doubles": []}
    (copy / "model.json").write_text(json.dumps(description))
    with pytest.raises(IgiError, match="columns that the labels lack"):
        StoredModel.read(copy).load()


def test_the_bundled_encoder_is_the_one_that_stored_models_were_trained_with():
    assert describe_encoder("bundled")["digest"] == "f529b3db75c43cd99ad2"
