"""Extractions that are killed, capped, forked, or whose model changes under them."""

import re
import resource
import shutil
import signal

from pipeline.corpora.catalogue import SAMPLE_FOLDER
from pipeline.formats import read_corpus
from pipeline.tables import read_documents
from pipeline.text.readable import readable
from tests.igi.test_api import TEXT
from tests.running import json_lines, refusal, run, start, wait_until, write
from tests.slow.interrupting import interrupt

STORIES = [readable(document, False).text for document in read_corpus([SAMPLE_FOLDER], "ace").documents]


def many_shards():
    """Records that fill several shards, and are quick to parse: padding counts towards a shard's size."""
    return [{"id": number, "text": story + " " * 5000} for number, story in enumerate(STORIES)]


def shards_computed(output):
    return tuple(map(int, re.search(r"(\d+) of (\d+) shards", output).groups()))


def test_a_killed_extraction_resumes_and_an_edit_recomputes_its_own_shard(tmp_path, model):
    records = many_shards()
    write(tmp_path, {"news.jsonl": json_lines(*records)})
    command = ("igi", "extract", "news.jsonl", "--model", model, "--out", "found.parquet")
    with start(tmp_path, *command, "--jobs", 2) as process:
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


def test_a_model_that_is_replaced_during_an_extraction_is_not_used_by_it(tmp_path, results):
    write(tmp_path, {f"news/{name}.txt": f"Rebels attacked {name}." + " " * 200_000 for name in ("Tarvin", "Ostrel")})
    shutil.copytree(results / "igi/model", tmp_path / "model")
    command = ("igi", "extract", "news", "--model", "model", "--out")
    with start(tmp_path, *command, "first.parquet", "--jobs", 2) as process:
        wait_until(lambda: "shards to compute" in process.stdout.readline())
        process.send_signal(signal.SIGSTOP)
        shutil.copytree(results / "baseline/model", tmp_path / "model", dirs_exist_ok=True)
        process.send_signal(signal.SIGCONT)
        process.communicate()
    run(
        tmp_path,
        "igi",
        "extract",
        "news",
        "--model",
        results / "igi/model",
        "--out",
        "fresh.parquet",
        "--workdir",
        "new",
    )
    assert read_documents(tmp_path / "first.parquet") == read_documents(tmp_path / "fresh.parquet")


def test_a_child_forked_during_another_threads_extraction_can_extract(tmp_path, model):
    script = f"""
import os, signal, threading, time, igi
model = igi.load({str(model)!r})
model.extract({TEXT!r})
threading.Thread(target=model.extract, args=[[{TEXT!r} * 40] * 1000], daemon=True).start()
time.sleep(0.3)
if not os.fork():
    signal.alarm(60)
    print(model.extract({TEXT!r}), flush=True)
    os._exit(0)
os.wait()
os._exit(0)
"""
    assert "2 events" in run(tmp_path, "python", "-c", script)
