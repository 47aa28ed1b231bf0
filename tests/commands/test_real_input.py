"""Texts as they really arrive, through `igi extract` with the general model."""

import json

import pytest

from tests.running import DATA, csv_rows, run


def fits(row, wanted):
    """An expectation names columns and their right values, of which a list allows several."""
    choices = {name: value if isinstance(value, list) else [value] for name, value in wanted.items()}
    return all(row[name].lower() in map(str.lower, values) for name, values in choices.items())


@pytest.mark.parametrize("folder", sorted((DATA / "input").iterdir()), ids=lambda folder: folder.name)
def test_the_events_are_those_of_the_clean_text(tmp_path, folder):
    (texts,) = (path for path in folder.iterdir() if path.name != "expected.json")
    column = "content" if texts.suffix == ".json" else "text"
    run(tmp_path, "igi", "extract", texts, "--text-column", column, "--out", "events.csv")
    rows = csv_rows(tmp_path / "events.csv")
    for wanted in json.loads((folder / "expected.json").read_text()):
        is_absent = wanted.pop("absent", False)
        assert any(fits(row, wanted) for row in rows) != is_absent, (wanted, rows)
