"""An edit changes the keys of exactly the stages downstream. A stage runs if and only if its key is new."""

import json
import os
import shutil
from contextlib import chdir
from dataclasses import replace
from subprocess import PIPE

import luigi
import pytest

from tasks.commands import FullExperiment
from tests.running import ROOT, run, start, write
from tests.tasks.keys import PACKAGES, stage_keys

_SAMPLE = "pipeline/corpora/data/sample"
DECODING = {*(f"DecodePass igi {number}" for number in range(1, 4)), "Score igi", "ExplainDecisions igi", "Report"}
TRAINING = {"TrainEpoch igi 1", "TrainEpoch igi 2", "SelectModel igi", *DECODING}
LEARNING = {"CollectLabels", "LearnTables", "TuneEncoder", *TRAINING}


def stages(names, parts=("train", "dev", "test")):
    """Only the training set's gold is aligned in a stage of its own."""
    return {f"{name} {part}" for name in names.split() for part in parts if name != "Align" or part == "train"}


PARSING = stages("Parse Align PrecomputeFeatures") | LEARNING
EDITS = [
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
]  # fmt: skip


@pytest.fixture(scope="module")
def tree(tmp_path_factory):
    """A copy of the source, to edit."""
    folder = tmp_path_factory.mktemp("tree")
    for package in PACKAGES:
        shutil.copytree(ROOT / package, folder / package)
    for path in (ROOT / "workflows.py", ROOT / "tests/tasks/keys.py"):
        shutil.copy(path, folder)
    return folder


@pytest.fixture(scope="module")
def keys(tree):
    """A function that returns the keys of the copy as it is now."""
    with start(tree, "python", "keys.py", *(name for name, *_ in EDITS), stdin=PIPE, stderr=None) as process:

        def ask():
            print(file=process.stdin, flush=True)
            answer = process.stdout.readline()
            assert answer.startswith("{"), answer
            return json.loads(answer)

        yield ask


@pytest.fixture(scope="module")
def before(keys):
    return keys()


def changed(before, after):
    return {title for title, key in after.items() if before[title] != key}


@pytest.mark.parametrize(("name", "old", "new", "expected"), EDITS, ids=[name for name, *_ in EDITS])
def test_one_character_with_the_same_size_and_time(tree, keys, before, name, old, new, expected):
    path = tree / name
    content, status = path.read_bytes(), path.stat()
    try:
        path.write_bytes(content.replace(old, new, 1))
        os.utime(path, ns=(status.st_atime_ns, status.st_mtime_ns))
        assert changed(before, keys()) == expected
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
def test_a_setting(tmp_path, monkeypatch, setting, expected):
    monkeypatch.chdir(tmp_path)
    assert changed(stage_keys(), stage_keys(setting)) == expected


def test_a_constant_that_a_kernel_in_a_sub_package_imports_relatively_is_in_the_kernels_key(tree, keys, before):
    kernel = "from pipeline.accelerated.jit import kernel\nfrom .sizes import SIZE\n@kernel\ndef size(): return SIZE"
    folder = write(tree / "model" / "deep", {"__init__.py": "", "new.py": kernel, "sizes.py": "SIZE = 1"})
    try:
        first = keys()["kernels"]
        write(folder, {"sizes.py": "SIZE = 2"})
        assert len({before["kernels"], first, keys()["kernels"]}) == 3
    finally:
        shutil.rmtree(folder)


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
