import json
import shutil
from pathlib import Path

import numpy as np
import pandas
import pytest

import igi
from pipeline.parsing.packages import COMPACT_FOLDER
from pipeline.runtime.files import file_digest
from tests.running import refusal, run, write

TEXT = "Rebels attacked Tarvin on Monday. They killed two farmers."


def test_typed_events_tables_and_a_notebook_view(model):
    extractor = igi.load(model)
    document = extractor.extract(TEXT)
    attack = document.events[0]
    assert (attack.type, TEXT[attack.trigger.start : attack.trigger.end]) == ("Attack", "attacked")
    assert (attack.arguments[0].role, attack.arguments[0].text) == ("Attacker", "Rebels")
    assert attack.attributes["modality"] == "Asserted"
    assert attack.score > 0
    assert 0.5 < attack.confidence < 1
    documents = extractor.extract({"empty": "", "news": TEXT})
    assert [found.events for found in documents] == [[], document.events]
    assert set(documents.to_pandas().doc_id) == {"news"}
    assert list(documents.events_to_pandas().event_type) == ["Attack", "Die"]
    assert "Tarvin" in document._repr_html_()
    assert extractor.extract(TEXT, min_confidence=1).events == []
    with pytest.raises(igi.IgiError, match="text 1 is float, not str"):
        extractor.extract([TEXT, float("nan")])


def test_results_keep_a_pandas_index_and_a_slice_keeps_its_tables(model):
    extractor = igi.load(model)
    frame = pandas.DataFrame({"source": "wire", "Text": [TEXT, "", "Tom left."]}, index=[2, 0, 1])
    for texts in (frame, frame["Text"]):
        documents = extractor.extract(texts)
        assert [document.doc_id for document in documents] == ["2", "0", "1"]
        assert list(documents[:2].events_to_pandas().doc_id) == [2, 2]


@pytest.mark.parametrize(
    ("texts", "message"),
    [
        (None, "not NoneType"),
        (float("nan"), "not float"),
        (Path("news.txt"), "Read the file first"),
        (b"Tom left.", "not bytes"),
        (pandas.DataFrame({"body": [TEXT]}), "no column 'text' among body"),
        (pandas.Series([TEXT, TEXT], index=[7, 7]), "two texts have the id 7"),
    ],
)
def test_what_is_not_text_is_named(model, texts, message):
    with pytest.raises(igi.IgiError, match=message):
        igi.load(model).extract(texts)


def test_it_needs_no_luigi_no_extra_and_no_work_folder(tmp_path, model):
    hide = "import sys; sys.modules.update(luigi=None, transformers=None, distributed=None)"
    output = run(tmp_path, "python", "-c", f"{hide}; import igi; print(igi.load({str(model)!r}).extract({TEXT!r}))")
    assert "2 events" in output
    assert not list(tmp_path.iterdir())


def test_help_imports_nothing_heavy(tmp_path):
    output = run(tmp_path, "igi", "--help", env={"PYTHONPROFILEIMPORTTIME": "1"})
    modules = {line.split("|")[-1].strip() for line in output.splitlines()}
    assert "typer" in modules
    assert not modules & {"numpy", "torch", "luigi", "pyarrow", "numba"}


@pytest.mark.parametrize("name", ["model.py", "features.py"])
def test_a_users_file_that_shadows_a_package_is_named(tmp_path, name):
    write(tmp_path, {name: "", "script.py": "import igi\ntry: igi.load('m')\nexcept ImportError as e: exit(str(e))"})
    assert f"{name} shadows igi's own" in refusal(tmp_path, "python", "script.py")
    assert f"{name} shadows igi's own" in refusal(tmp_path, "python", "-m", "luigi", "--module", "workflows", "Table3")


def edit_description(folder, **changes):
    (folder / "model.json").write_text(json.dumps(json.loads((folder / "model.json").read_text()) | changes))


def truncate(path):
    path.write_bytes(path.read_bytes()[:1000])


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (shutil.rmtree, "not a model folder"),
        (lambda folder: (folder / "arrays.npz").unlink(), r"arrays\.npz: No such file"),
        (lambda folder: truncate(folder / "arrays.npz"), r"arrays\.npz: truncated or damaged"),
        (lambda folder: truncate(folder / "model.json"), r"model\.json, line \d+: broken JSON"),
        (lambda folder: edit_description(folder, format=99), "model format 99 is newer"),
        (lambda folder: edit_description(folder, labels={}), "do not fit together"),
    ],
)
def test_a_damaged_model_is_refused(tmp_path, model, damage, message):
    damage(shutil.copytree(model, tmp_path / "copy"))
    with pytest.raises(igi.IgiError, match=message):
        igi.load(tmp_path / "copy")


def test_opening_a_model_runs_no_code(tmp_path, model):
    class Payload:
        def __reduce__(self):
            return open, (str(tmp_path / "ran"), "w")

    folder = shutil.copytree(model, tmp_path / "copy")
    np.savez(folder / "arrays.npz", keys=np.array([Payload()]))
    edit_description(folder, files={"arrays.npz": file_digest(folder / "arrays.npz")})
    with pytest.raises(igi.IgiError, match="do not fit together"):
        igi.load(folder)
    assert not (tmp_path / "ran").exists()


def test_a_models_parser_may_move_but_not_change(tmp_path, model):
    moved = shutil.copytree(COMPACT_FOLDER, tmp_path / "parser")
    igi.load(model, parser=str(moved))
    truncate(next(moved.glob("en/pos/*.pt")))
    with pytest.raises(igi.IgiError, match="was trained with the parser compact"):
        igi.load(model, parser=str(moved))
