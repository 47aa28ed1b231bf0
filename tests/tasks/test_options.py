"""The `igi` command, `luigi` and `workflows.cfg` take one path to every option."""

import json
import re

import pytest

from model.recipes import Settings
from tests.running import ROOT, case, csv_rows, refusal, run, write

LUIGI = ("luigi", "--module", "workflows")
_CONFIGURE = """
import luigi; from igi.commands.flags import configured; from tasks.inputs import training_settings
settings = training_settings(configured('Train', source='.', set={!r})); print({})
"""


def configured(folder, expression, changes=""):
    return run(folder, "python", "-c", _CONFIGURE.format(changes, expression)).strip()


def test_the_command_line_overrules_the_file(tmp_path):
    write(tmp_path, {"workflows.cfg": "\ufeff[settings]\r\n\r\n  Beam = 4 # wide\r\nwithout: brown\r\nseed=1"})
    output = configured(tmp_path, "__import__('json').dumps(settings.to_json())", "seed=2 without=frames")
    settings = json.loads(output)
    assert (settings["beam"], settings["seed"]) == (4, 2)
    assert Settings().groups - set(settings["features"]) == {"brown", "frames"}


def test_every_example_in_workflows_cfg_is_accepted(tmp_path):
    write(tmp_path, {"workflows.cfg": re.sub(r"(?m)^# (\w+ = )", r"\1", (ROOT / "workflows.cfg").read_text())})
    assert configured(tmp_path, "luigi.interface.core().workers") == "2"


@pytest.mark.parametrize("file", ["workflows.cfg", "luigi.cfg"])
@pytest.mark.parametrize("name", ["default_scheduler_host", "default-scheduler-host"])
def test_luigis_documented_name_for_the_scheduler(tmp_path, file, name):
    write(tmp_path, {file: f"[core]\n{name} = 127.0.0.1"})
    expression = "(core := luigi.interface.core()).scheduler_host, core.local_scheduler"
    assert configured(tmp_path, expression).endswith("127.0.0.1 False")


def test_extract_explain_and_clean_follow_the_file_as_luigi_does(tmp_path, model):
    case("texts/cfg", tmp_path)
    with (tmp_path / "workflows.cfg").open("a") as file:
        file.write(f"model = {model}\nwhere = modality=Asserted\n")
    run(tmp_path, "igi", "extract", "n.csv", "--out", "igi.csv")
    run(tmp_path, *LUIGI, "Extract", "--source", "n.csv", "--out", "luigi.csv")
    assert [(row["doc_id"], row["trigger"]) for row in csv_rows(tmp_path / "igi.csv")] == [("u/a", "bombed")]
    assert (tmp_path / "igi.csv").read_bytes() == (tmp_path / "luigi.csv").read_bytes()
    assert "'bombed'" in run(tmp_path, "igi", "explain", "n.csv")
    assert f"Megabytes in {tmp_path / 'wk'}" in run(tmp_path, "igi", "clean")


def test_train_convert_and_inspect_follow_the_file(tmp_path):
    files = {"data/a.txt": "Zoë left".encode("latin-1"), "data/a.ann": "T1\tPER 0 3\tZoë".encode("latin-1")}
    write(tmp_path, files | {"workflows.cfg": "[Train]\nencoding = latin-1\nsource = data"})
    for command in (("igi", "train"), (*LUIGI, "Train")):
        assert "too few documents (1)" in refusal(tmp_path, *command)
    run(tmp_path, "igi", "convert", "data", "--format", "brat", "--out", "a.jsonl")
    assert "PER" in run(tmp_path, "igi", "inspect", "data", "--format", "brat")


def test_explain_uses_the_settings_that_made_the_table(tmp_path, results, model):
    write(tmp_path, {"nl/a.txt": "Rebels attack Ostrel\nand police arrest a smuggler"})
    run(tmp_path, "igi", "extract", "nl", "--model", model, "--newlines", "sentence", "--out", "nl.parquet")
    expected = run(tmp_path, "igi", "explain", "nl/a.txt", "--model", model, "--newlines", "sentence")
    assert run(tmp_path, "igi", "explain", "nl.parquet") == expected
    assert run(tmp_path, "igi", "explain", "nl/a.txt", "--model", model) != expected
    other = results / "baseline" / "model"
    assert "does not make the table's decisions" in refusal(tmp_path, "igi", "explain", "nl.parquet", "--model", other)
