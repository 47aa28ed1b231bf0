import csv

import pandas
import pytest

from pipeline.corpora.catalogue import SAMPLE_FOLDER
from pipeline.documents import VALUES
from pipeline.formats import read_corpus
from pipeline.tables import read_annotations
from tests.running import case, csv_rows, refusal, run, write
from tests.toy import facts


def test_extracting_the_raw_test_documents_gives_exactly_the_experiments_table(tmp_path, results, model):
    paths = [SAMPLE_FOLDER / "nw" / f"{name}.sgm" for name in (SAMPLE_FOLDER / "splits/test").read_text().split()]
    for out in ("found.parquet", "brat"):
        run(tmp_path, "igi", "extract", *paths, "--model", model, "--out", out)
    expected = results / "igi" / "test.parquet"
    tables = (pandas.read_parquet(path).drop(columns=list(VALUES)) for path in (tmp_path / "found.parquet", expected))
    pandas.testing.assert_frame_equal(*tables)  # an experiment resolves no values
    for document in read_corpus([tmp_path / "brat"], "brat").documents:
        assert facts(document.annotations) == facts(read_annotations(expected)[document.doc_id])


def test_csv_in_and_the_analysts_csv_out_with_filters(tmp_path, model):
    text = "😀\r\n\r\nRebels attacked Tarvin on Monday.\r\nThey bombed a bridge."
    write(tmp_path, {"données/my news.csv": f'\ufeffkey;body\r\nk1;"{text}"\r\nk2;\r\n'})
    command = ("igi", "extract", "données", "--model", model, "--text-column", "body", "--id-column", "key")

    def events(*options):
        run(tmp_path, *command, "--out", "données/events.csv", *options)
        return list(csv.DictReader((tmp_path / "données/events.csv").read_text("utf-8-sig").splitlines()))

    attack, bombing = events()
    assert (attack["doc_id"], text[int(attack["start"]) : int(attack["end"])]) == ("k1", "attacked")
    assert (attack["Attacker"], bombing["Target"], bombing["Attacker"]) == ("Rebels", "bridge", "They (Rebels)")
    assert len(events("--min-confidence", max(float(event["confidence"]) for event in (attack, bombing)))) == 1
    assert events("--where", "modality!=Asserted") == []


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["a.txt", "--out", "mine.csv"], "mine.csv: not written by igi"),
        (["a.txt", "--out", "x.ods"], "unknown output format 'ods'"),
        (["missing.txt", "--out", "x.csv"], "missing.txt: no such file"),
    ],
)
def test_bad_input_gets_one_message_before_any_work(tmp_path, model, options, message):
    write(tmp_path, {"a.txt": "Tom left.", "mine.csv": "mine"})
    (line,) = refusal(tmp_path, "igi", "extract", "--model", model, *options).splitlines()
    assert message in line
    assert sorted(path.name for path in tmp_path.iterdir()) == ["a.txt", "mine.csv"]


def test_text_from_a_pdf_gives_the_events_of_the_clean_text(tmp_path, model):
    clean = "Planes bombed a bridge in Tarvin. Two farmers were killed.\n\nTroops fired on the rebels."
    write(case("texts", tmp_path), {"clean.txt": clean})
    run(tmp_path, "igi", "extract", "pdf.txt", "clean.txt", "--model", model, "--out", "o.csv")
    found = {"pdf": [], "clean": []}
    for row in csv_rows(tmp_path / "o.csv"):
        found[row.pop("doc_id")].append(row | {"start": None, "end": None})
    assert found["pdf"] == found["clean"]
    assert [row["trigger"] for row in found["pdf"]][:2] == ["bombed", "killed"]
