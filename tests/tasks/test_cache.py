"""An edit changes the keys of exactly the stages downstream. A stage runs if and only if its key is new."""

import json
import os
import shutil
import signal
from contextlib import chdir
from dataclasses import replace

import luigi
import pytest

from pipeline.cache import versioning
from tasks.commands import FullExperiment
from tests.running import EXPERIMENT, ROOT, refusal, run, start, wait_until, write

_KEYS = """
import json, sys, workflows
from tasks.training import SelectModel, TrainEpoch
from dataclasses import replace
from pipeline.accelerated.jit import CACHE_FOLDER
from tasks.encoding import TuneEncoder
report = workflows.FullExperiment(systems="igi", set=" ".join(sys.argv[1:])).stage
network = TuneEncoder(replace(report.job, encoder={"digest": "any"}))
keys, pending = {"kernels": CACHE_FOLDER.name}, [report, TrainEpoch(report.job, "igi", 2), network]
while pending:
    stage = pending.pop()
    if stage.title not in keys:
        keys[stage.title] = stage.key
        pending += stage.required
print(json.dumps(keys))
"""
_SAMPLE = "pipeline/corpora/data/sample"
DECODING = {*(f"DecodePass igi {number}" for number in range(1, 4)), "Score igi", "ExplainDecisions igi", "Report"}
TRAINING = {"TrainEpoch igi 1", "TrainEpoch igi 2", "SelectModel igi", *DECODING}
LEARNING = {"CollectLabels", "LearnTables", "TuneEncoder", *TRAINING}


def stages(names, parts=("train", "dev", "test")):
    """Only the training set's gold is aligned in a stage of its own."""
    return {f"{name} {part}" for name in names.split() for part in parts if name != "Align" or part == "train"}


PARSING = stages("Parse Align PrecomputeFeatures") | LEARNING


@pytest.fixture(scope="module")
def tree(tmp_path_factory):
    folder = tmp_path_factory.mktemp("tree")
    for package in ("igi", "tasks", "model", "features", "pipeline"):
        shutil.copytree(ROOT / package, folder / package)
    shutil.copy(ROOT / "workflows.py", folder)
    return folder


def keys(tree, *settings):
    return json.loads(run(tree, "python", "-c", _KEYS, *settings).splitlines()[-1])


@pytest.fixture(scope="module")
def before(tree):
    return keys(tree)


def changed(before, after):
    return {title for title, key in after.items() if before[title] != key}


@pytest.mark.parametrize(
    ("name", "old", "new", "expected"),
    [
        (
            f"{_SAMPLE}/nw/SAMPLE_ENG_39.sgm", b"grain", b"grail",
            stages("ReadCorpus Parse Align PrecomputeFeatures", ["test"]) | DECODING,
        ),
        (
            f"{_SAMPLE}/splits/dev", b"_31", b"_32",
            stages("ReadCorpus Parse Align PrecomputeFeatures", ["dev"]) | TRAINING,
        ),
        ("features/static/templates.py", b"token.word[2]", b"token.word[3]", TRAINING),
        ("features/tokens/precompute.py", b"WORDS = 6", b"WORDS = 7", stages("PrecomputeFeatures") | LEARNING),
        ("features/tokens/data/brown.parquet", b"PAR1", b"PAR2", stages("PrecomputeFeatures") | LEARNING),
        ("pipeline/report/templates/page.css", b"px", b"pt", {"Report"}),
        ("pipeline/parsing/data/compact/resources.json", b"English", b"Anglais", PARSING),
        ("pipeline/errors.py", b"Did you", b"Do  you", set()),
        ("model/recipes.py", b"must be from", b"can  be from", set()),
        ("model/training/perceptron.py", b"The averaged", b"An  averaged", set()),
        ("model/search/ranking.py", b"place -= 1", b"place -= 2", {"kernels", *TRAINING}),
    ],
)  # fmt: skip
def test_one_character_with_the_same_size_and_time(tree, before, name, old, new, expected):
    path = tree / name
    content, status = path.read_bytes(), path.stat()
    try:
        path.write_bytes(content.replace(old, new, 1))
        os.utime(path, ns=(status.st_atime_ns, status.st_mtime_ns))
        assert changed(before, keys(tree)) == expected
    finally:
        path.write_bytes(content)


@pytest.mark.parametrize(
    ("setting", "expected"),
    [
        ("beam=4", TRAINING),
        ("patience=9", {"SelectModel igi", *DECODING}),
        ("tuned_layers=1", {"TuneEncoder", "SelectModel igi", *DECODING}),
        ("longest_segment=9", stages("Align") | LEARNING),
        ("newlines=sentence", PARSING),
        ("fine_tokens=false", PARSING),
        ("given=entities", stages("Align") | LEARNING),
    ],
)
def test_a_setting(tree, before, setting, expected):
    assert changed(before, keys(tree, setting)) == expected


def test_a_constant_that_a_kernel_in_a_sub_package_imports_relatively_is_in_the_kernels_key(tree, before):
    kernel = "from pipeline.accelerated.jit import kernel\nfrom .sizes import SIZE\n@kernel\ndef size(): return SIZE"
    folder = write(tree / "model" / "deep", {"__init__.py": "", "new.py": kernel, "sizes.py": "SIZE = 1"})
    try:
        first = keys(tree)["kernels"]
        write(folder, {"sizes.py": "SIZE = 2"})
        assert len({before["kernels"], first, keys(tree)["kernels"]}) == 3
    finally:
        shutil.rmtree(folder)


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


def test_a_rerun_replaces_its_output_and_clean_keeps_what_is_in_use(tmp_path, experiment):
    shutil.copytree(experiment / "work" / "parse-cache", tmp_path / "work" / "parse-cache")
    run(tmp_path, *EXPERIMENT, "--systems", "local", "--set", "epochs=1", "--out", "out")
    write(tmp_path, {"out/notes.md": "mine", "work/model/notes.md": "mine"})
    command = (*EXPERIMENT, "--systems", "baseline", "--set", "epochs=3", "--out", "out")
    with start(tmp_path, *command) as process:
        wait_until(lambda: "TrainEpoch" in process.stdout.readline())
        process.send_signal(signal.SIGSTOP)  # held still, so that it cannot end first
        output = refusal(tmp_path, "igi", "clean")
        process.send_signal(signal.SIGCONT)
        process.communicate()
    assert "a run is using this folder" in output
    assert {path.name for path in (tmp_path / "out").iterdir() if path.is_dir()} == {"baseline"}
    assert len(list((tmp_path / "work" / "model").glob("*/provenance.json"))) == 2
    assert "total" in run(tmp_path, "igi", "clean")
    assert len(list((tmp_path / "work" / "model").glob("*/provenance.json"))) == 1
    assert "Nothing to recompute" in run(tmp_path, *command)
    assert (tmp_path / "out/notes.md").read_text() == (tmp_path / "work/model/notes.md").read_text() == "mine"


def test_editing_what_a_kernel_calls_recompiles_it(tree):
    caller = "from pipeline.accelerated.jit import entry\nfrom .callee import size\n"
    caller += "@entry\ndef twice():\n    return 2 * size()"
    callee = "from pipeline.accelerated.jit import kernel\n@kernel\ndef size():\n    return {}"
    folder = write(tree / "model" / "deep", {"__init__.py": "", "caller.py": caller})
    env = {"NUMBA_CACHE_DIR": str(tree / "kernels"), "PYTHONDONTWRITEBYTECODE": "1"}
    try:
        for size in (1, 2):
            write(folder, {"callee.py": callee.format(size)})
            assert (
                run(tree, "python", "-c", "from model.deep.caller import twice; print(twice())", env=env)
                == f"{2 * size}\n"
            )
        assert len(list((tree / "kernels").rglob("*twice*.nbi"))) == 2
    finally:
        shutil.rmtree(folder)


def test_each_stage_needs_nothing_but_what_it_requires(tmp_path, experiment):
    with chdir(experiment):
        stages = FullExperiment(systems="igi", jobs=1).stage.lineage()
    for kind, stage in {type(stage): stage for stage in stages}.items():
        alone = stage.clone(job=replace(stage.job, workdir=str(tmp_path / kind.__name__)))
        for source in stage.made_from():
            shutil.copytree(source.folder, tmp_path / kind.__name__ / source.NAME / source.key)
        assert all(needed.complete() for needed in luigi.task.flatten(alone.run()))
        assert alone.complete()
        for path in (path for path in stage.folder.rglob("[!.]*.*") if path.name != "provenance.json"):
            assert (alone.folder / path.relative_to(stage.folder)).read_bytes() == path.read_bytes()
