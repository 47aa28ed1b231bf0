"""The version of a piece of code."""

import pytest

from pipeline.cache import versioning


@pytest.mark.parametrize("name", ["tasks/nope.py", "model.nope", "features/tokens/data/*.nope"])
def test_a_key_that_names_a_missing_file_is_an_error(name):
    with pytest.raises(LookupError, match="a key names"):
        versioning.code_version(name)


@pytest.mark.parametrize(
    ("module", "library"),
    [
        ("model.training.perceptron", "numba"),
        ("model.training.perceptron", "numpy"),
        ("model.training.finishing", "sklearn"),
        ("model.training.encoder", "torch"),
        ("model.extractor", "transformers"),
        ("pipeline.parsing.parser", "stanza"),
    ],
)
def test_a_new_version_of_a_library_changes_the_keys_of_the_code_that_uses_it(monkeypatch, module, library):
    before, installed = versioning.code_version(module), versioning._library_version
    assert installed(library)
    monkeypatch.setattr(versioning, "_library_version", lambda name: "new" if name == library else installed(name))
    assert versioning.code_version.__wrapped__(module) != before


def test_a_changed_filter_outdates_an_extraction():
    assert versioning.ROOT / "pipeline/filtering.py" in versioning.with_imports([versioning.ROOT / "model/batch.py"])
