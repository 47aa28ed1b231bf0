"""A command replaces only its own earlier result of the same kind, and never anything that it reads."""

import shutil
from contextlib import chdir
from dataclasses import replace

import pyarrow.parquet as pq
import pytest
from typer.testing import CliRunner

from igi.cli import app
from pipeline.errors import IgiError
from pipeline.export import EXTRACTION, Export
from pipeline.schema import Schema
from tasks.commands import COMMANDS
from tests.running import DATA, TRAIN_LINEAR, case, csv_rows, refusal, run, snapshot, write
from tests.toy import annotated

# For each writing command: its result in the `written` folder, what it reads there, and its arguments.
WRITERS = {
    "experiment": ("results", ["corpus"], None),
    "train": ("my-model", ["corpus"], ["train", "corpus", "--recipe", "standard", "--set", "epochs=1"]),
    "convert to brat": ("corpus", ["gold.parquet"], ["convert", "gold.parquet", "--format", "parquet", "--to", "brat"]),
    "convert to a table": ("gold.parquet", ["corpus"], ["convert", "corpus", "--format", "brat", "--to", "parquet"]),
    "extract to brat": ("review", ["corpus", "my-model"], ["extract", "corpus", "--model", "my-model", "--to", "brat"]),
    "extract to a table": (
        "found.parquet", ["rows.csv", "my-model/model.json"],
        ["extract", "rows.csv", "--model", "my-model", "--to", "parquet"],
    ),
    "extract to CSV": (
        "found.csv", ["corpus/train/aldren.txt"], ["extract", "corpus", "--model", "my-model", "--to", "csv"],
    ),
    "view": ("found.html", ["found.parquet", "found.texts.parquet"], ["view", "found.parquet"]),
}  # fmt: skip


@pytest.fixture(scope="module")
def written(tmp_path_factory, results):
    folder = tmp_path_factory.mktemp("written")
    shutil.copytree(results, folder / "results")
    shutil.copy(DATA / "cases/texts/rows.csv", folder)
    run(
        folder,
        "igi",
        "convert",
        DATA / "cases/annotations/split-named-paths",
        "--format",
        "brat",
        "--out",
        "gold.parquet",
    )
    for name in ("convert to brat", "train", "extract to brat", "extract to a table", "extract to CSV", "view"):
        out, _, arguments = WRITERS[name]
        run(folder, "igi", *arguments, "--out", out)
    shutil.rmtree(folder / "work")
    return folder


@pytest.mark.parametrize("name", WRITERS)
def test_every_command_refuses_each_others_output_and_its_own_input(written, name, monkeypatch):
    own, inputs, arguments = WRITERS[name]
    # In this process, for speed: a task is refused when Luigi asks whether it is complete.
    monkeypatch.setattr("tasks.processes.become_command", lambda commands: None)
    monkeypatch.setattr("luigi.build", lambda tasks, **options: [task.complete() for task in tasks])
    before = snapshot(written)
    for out in {out for out, _, _ in WRITERS.values() if out != own} | set(inputs):
        with chdir(written), pytest.raises(IgiError, match=r"another --out|this is a (file|folder)"):
            if arguments:
                CliRunner().invoke(app, [*arguments, "--out", out], catch_exceptions=False)
            else:
                COMMANDS["FullExperiment"](corpus="brat", source="corpus", out=out).complete()
    assert snapshot(written) == before


def test_the_whole_command_refuses_before_any_work_and_replaces_its_own_result(tmp_path, written):
    folder = shutil.copytree(written, tmp_path / "copy")
    command = ("igi", "extract", "corpus", "--model", "my-model", "--out")
    (line,) = refusal(folder, *command, "my-model").splitlines()
    assert "the command reads this" in line
    assert "cannot write there" in refusal(folder, *command, "rows.csv/below/a.csv")
    assert "the command reads this" in refusal(folder, "igi", "extract", "review/aldren.txt", *command[3:], "review")
    assert not (folder / "work").exists()
    run(folder, "igi", "extract", "rows.csv", *command[3:], "found.csv")
    assert {row["doc_id"] for row in csv_rows(folder / "found.csv")} <= {"rows-1", "rows-3"}


def test_a_brat_batch_leaves_the_earlier_ones_and_the_users_files_alone(tmp_path):
    first, second = annotated("[Tom|PER] left.", "first"), annotated("[Rome|GPE] fell.", "second")
    export = Export(tmp_path, EXTRACTION)
    write(tmp_path, {"taken.txt": "Tom left."})
    export.write([first, replace(first, doc_id="untouched")], Schema.of([first]))
    write(tmp_path, {"first.ann": "corrected", "visual.conf": "mine"})
    before = {path: content for path, content in snapshot(tmp_path).items() if path.suffix in (".txt", ".ann")}
    export.write([second], Schema.of([second]))
    assert before.items() <= snapshot(tmp_path).items()
    assert "GPE\nPER\n" in (tmp_path / "annotation.conf").read_text()
    assert (tmp_path / "visual.conf").read_text() == "mine"
    for document in (replace(first, doc_id="taken"), first, replace(second, doc_id="untouched")):
        with pytest.raises(IgiError, match=f"{document.doc_id}.*will not be overwritten"):
            export.check([document])


def test_a_failed_write_names_the_output_and_keeps_the_earlier_result(tmp_path):
    def failing():
        yield annotated("Ann left.")
        raise OSError(28, "No space left on device")

    export = Export(tmp_path / "a.parquet", EXTRACTION)
    export.write([annotated("[Tom|PER] left.")], Schema())
    before = snapshot(tmp_path)
    with pytest.raises(IgiError, match=r"a\.parquet: cannot write it \(No space"):
        export.write(failing(), Schema())
    assert snapshot(tmp_path) == before


def words_in(work):
    return " ".join(str(pq.read_table(path).to_pydict()) for path in work.rglob("*.parquet"))


@pytest.mark.parametrize("deleted", [["secret/a.txt", "secret.csv"], ["secret/a.txt"]])
def test_clean_leaves_no_word_of_a_deleted_input(tmp_path, model, deleted):
    write(tmp_path, {"secret/a.txt": "Rebels attacked Zyxwick.", "open/a.txt": "Rebels attacked Tarvin."})
    for name in ("secret", "open"):
        run(tmp_path, "igi", "extract", name, "--model", model, "--out", f"{name}.csv")
    assert "Zyxwick" in words_in(tmp_path / "work")
    for name in deleted:
        (tmp_path / name).unlink()
    run(tmp_path, "igi", "clean")
    assert "Zyxwick" not in words_in(tmp_path / "work")
    assert "0 of 1 shards" in run(tmp_path, "igi", "extract", "open", "--model", model, "--out", "again.csv")


def test_clean_leaves_no_word_of_a_deleted_training_file(tmp_path):
    case("annotations/split-named-paths", tmp_path / "data")
    run(tmp_path, *TRAIN_LINEAR, "data", "--out", "model", "--set", "epochs=1")
    run(tmp_path, "igi", "clean")
    assert "Aldren" in words_in(tmp_path / "work")
    (tmp_path / "data/train/aldren.txt").unlink()
    run(tmp_path, "igi", "clean")
    assert "Aldren" not in words_in(tmp_path / "work")
