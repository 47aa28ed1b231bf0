import pytest

import igi
from pipeline.english.language import is_plainly_not_english
from tests.running import csv_rows, run, write

GERMAN = "Der Minister war am Montag in Berlin, und die Stimmung war gut."


@pytest.mark.parametrize(
    "text", [GERMAN, "Die Polizei war da.", "La police a arrêté deux hommes.", "Полиция задержала двух человек."]
)
def test_other_languages(text):
    assert is_plainly_not_english(text)


@pytest.mark.parametrize(
    "text",
    ["", "42", "Nestlé acquires Société Générale unit", "REBELS ATTACK TARVIN", "El Chapo extradited", "Add 5 ml PBS."],
)
def test_english_with_foreign_names_or_few_words(text):
    assert not is_plainly_not_english(text)


def test_the_general_model_leaves_out_another_language_and_names_it(tmp_path, caplog):
    write(tmp_path, {"news/de.txt": GERMAN, "news/en.txt": "Rebels attacked Tarvin."})
    assert "Not English, so left out: 1 of the documents (de)" in run(
        tmp_path, "igi", "extract", "news", "--out", "o.csv"
    )
    assert [row["doc_id"] for row in csv_rows(tmp_path / "o.csv")] == ["en"]
    assert igi.load()({"de": GERMAN})[0].events == []
    assert "Not English, so left out: 1 of the documents (de)" in caplog.text
