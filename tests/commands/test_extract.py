import csv
import re
import resource

import pandas
import pytest

from pipeline.corpora.catalogue import SAMPLE_FOLDER
from pipeline.documents import Document
from pipeline.formats import read_corpus
from pipeline.parsing.parser import text_shards
from pipeline.parsing.readable import readable
from pipeline.tables import read_annotations, read_documents
from tests.running import case, csv_rows, json_lines, refusal, run, start, write
from tests.slow.test_crashes import interrupt
from tests.toy import facts

STORIES = [readable(document, False).text for document in read_corpus([SAMPLE_FOLDER], "ace").documents]


def many_shards():
    """Records that fill several shards, and are quick to parse: padding counts towards a shard's size."""
    return [{"id": number, "text": story + " " * 5000} for number, story in enumerate(STORIES)]


def shards_computed(output):
    return tuple(map(int, re.search(r"(\d+) of (\d+) shards", output).groups()))


def test_extracting_the_raw_test_documents_gives_exactly_the_experiments_table(tmp_path, results, model):
    paths = [SAMPLE_FOLDER / "nw" / f"{name}.sgm" for name in (SAMPLE_FOLDER / "splits/test").read_text().split()]
    for out in ("found.parquet", "brat"):
        run(tmp_path, "igi", "extract", *paths, "--model", model, "--out", out)
    expected = results / "igi" / "test.parquet"
    pandas.testing.assert_frame_equal(pandas.read_parquet(tmp_path / "found.parquet"), pandas.read_parquet(expected))
    for document in read_corpus([tmp_path / "brat"], "brat").documents:
        assert facts(document.annotations) == facts(read_annotations(expected)[document.doc_id])


def test_a_killed_extraction_resumes_and_an_edit_recomputes_its_own_shard(tmp_path, model):
    records = many_shards()
    write(tmp_path, {"news.jsonl": json_lines(*records)})
    command = ("igi", "extract", "news.jsonl", "--model", model, "--jobs", 2, "--out", "found.parquet")
    with start(tmp_path, *command) as process:
        interrupt(process, lambda: any((tmp_path / "work" / "extract").glob("*/[!.]*.parquet")), process.kill)
    assert not (tmp_path / "found.parquet").exists()
    computed, total = shards_computed(run(tmp_path, *command))
    assert 0 < computed < total
    before = read_documents(tmp_path / "found.parquet")
    records[20]["text"] = "Rebels attacked Tarvin."
    write(tmp_path, {"news.jsonl": json_lines(*records)})
    assert shards_computed(run(tmp_path, *command))[0] in (1, 2)
    after = read_documents(tmp_path / "found.parquet")
    assert [number for number, pair in enumerate(zip(before, after, strict=True)) if pair[0] != pair[1]] == [20]
    assert [row.text for row in after[20].of_kind("trigger")] == ["attacked"]


def test_a_document_added_at_the_start_moves_no_later_shard():
    documents = [Document(str(number), f"{number} " * 300) for number in range(500)]
    before, after = (list(text_shards(found)) for found in (documents[1:], documents))
    assert len(before) > 10
    assert before[1:] == after[1 - len(before) :]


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


def test_awkward_text_is_handled_under_a_cap_on_memory_and_time(tmp_path, model):
    def cap():
        resource.setrlimit(resource.RLIMIT_DATA, (3 << 30, 3 << 30))
        resource.setrlimit(resource.RLIMIT_CPU, (150, 150))

    ending = "\n\nRebels attacked Tarvin."
    texts = {
        "transcript.txt": "and then the troops shelled the town you know " * 350 + ending,
        "numbers.txt": "12.5 7 3,400 19 0.25 88 1 64 902 11\n" * 150 + ending,
        "url.txt": "http://example.org/" + "a1b2/c3" * 3000 + ending,
    }
    command = ("igi", "extract", "in", "--model", model, "--out", "found.parquet", "--jobs", 1)
    write(tmp_path / "in", texts)
    run(tmp_path, *command, preexec_fn=cap)
    for document in read_documents(tmp_path / "found.parquet"):
        assert document.of_kind("trigger")[-1].start == document.text.rindex("attacked")
    write(tmp_path / "in", {"huge.txt": "word " * 500_000})
    assert "huge.txt: past the limit of 2,000,000 characters" in refusal(tmp_path, *command, preexec_fn=cap)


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
