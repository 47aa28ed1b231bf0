"""A model finds the parser that it was trained with, and no other."""

import json
import shutil

import pytest

from model.extractor import Extractor
from model.storage.saving import GENERAL_FOLDER, StoredModel
from pipeline.errors import IgiError
from pipeline.parsing.packages import COMPACT, COMPACT_FOLDER, find_parser
from tests.running import write

REVISION = "a" * 40


def parser_of_a_model_that_recorded(parser):
    stored = StoredModel.read(GENERAL_FOLDER)
    return Extractor(stored._replace(description=stored.description._replace(parser=parser))).parser.package


@pytest.fixture
def accurate(tmp_path, monkeypatch):
    """The folder of a package that was downloaded with a transformer, and the transformer's weights."""
    monkeypatch.setenv("IGI_HOME", str(tmp_path))
    monkeypatch.setenv("IGI_OFFLINE", "1")
    folder = shutil.copytree(COMPACT_FOLDER, tmp_path / "stanza/default_accurate")
    write(folder, {"igi-revision.json": json.dumps(REVISION)})
    cache = write(
        folder / "transformers/models--tiny--bert", {"refs/main": REVISION, f"snapshots/{REVISION}/weights": "one"}
    )
    return folder, cache / "snapshots" / REVISION / "weights"


def test_a_model_is_refused_once_its_parsers_transformer_differs(accurate):
    folder, weights = accurate
    before = find_parser(str(folder))
    recorded = before.record
    assert parser_of_a_model_that_recorded(recorded) == before
    weights.write_text("other")
    assert find_parser(str(folder)).key != before.key
    with pytest.raises(IgiError, match="differ"):
        parser_of_a_model_that_recorded(recorded)


def test_a_model_from_before_transformers_were_recorded_still_finds_its_parser(accurate):
    folder, _ = accurate
    stored = find_parser(COMPACT).record | {"name": "default_accurate", "revision": REVISION}
    assert parser_of_a_model_that_recorded(stored).folder == str(folder)
