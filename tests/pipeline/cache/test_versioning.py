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


def test_a_files_summary_is_parsed_once_and_again_if_the_file_or_the_cache_changes(tmp_path, monkeypatch):
    parsed, parse, summarise = [], versioning._syntax_tree, versioning._summary.__wrapped__
    monkeypatch.setattr(versioning, "ROOT", tmp_path)
    monkeypatch.setattr(versioning, "_summaries_folder", lambda: tmp_path / "kept")
    monkeypatch.setattr(versioning, "_syntax_tree", lambda source: parsed.append(source) or parse(source))
    (source := tmp_path / "a.py").write_text("import one")
    first = summarise(source)
    assert (summarise(source), first.imports, len(parsed)) == (first, ["one"], 1)
    next((tmp_path / "kept").iterdir()).write_text('["cut sho')
    assert (summarise(source), len(parsed)) == (first, 2)
    source.write_text("import two")
    monkeypatch.setattr(versioning, "_summaries_folder", lambda: source / "cannot be made")
    assert summarise(source).imports == ["two"]
