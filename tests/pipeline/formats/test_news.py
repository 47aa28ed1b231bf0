"""The news corpus's labels, and finding their texts."""

import gzip
import json
import re

import pytest

from pipeline.errors import IgiError
from pipeline.formats import news, read_corpus
from pipeline.formats.news_texts import checksum_of
from pipeline.runtime.files import read_json_records
from tests.running import ROOT, write

BRIEF = "Rebels did not attack Tarvin, and no raid followed."
DAY = (
    f"Intelligence_Payload:\n  Conflicts:\n  - A heading\n  - {BRIEF.replace(', ', f',{chr(10)}    ')} (Daily Ledger)\n"
)


def labels(part="*"):
    return [record.fields for path in news.LABELS_FOLDER.glob(f"{part}.jsonl.gz") for record in read_json_records(path)]


@pytest.fixture
def one_brief(tmp_path, monkeypatch):
    attack = {"type": "Attack", "marks": ["neg", "poss"], "cluster": 1}
    events = [
        attack | {"start": 15, "end": 21, "arguments": [["Target", 22, 28], ["Attacker", 0, 6]]},
        attack | {"start": 37, "end": 41, "arguments": [["Place", 22, 28]]},
    ]
    record = {"id": "wcep-2021-03-05-7", "date": "2021-03-05", "length": len(BRIEF), "checksum": checksum_of(BRIEF)}
    (tmp_path / "dev-briefs.jsonl.gz").write_bytes(gzip.compress(json.dumps(record | {"events": events}).encode()))
    monkeypatch.setattr(news, "LABELS_FOLDER", tmp_path)
    return lambda files: read_corpus([write(tmp_path / "source", files)], "news").documents


def test_a_text_is_found_by_its_checksum_and_gets_its_labels(one_brief):
    (document,) = one_brief({"repository/2021/03/2021-03-05.yaml": DAY})
    assert (document.text, document.part, document.genre) == (BRIEF, "dev", "briefs")
    assert [(row.label, row.text) for row in document.of_kind("entity")] == [
        ("Entity", "Rebels"),
        ("Location", "Tarvin"),
    ]
    first, second = document.of_kind("trigger")
    assert (first.text, second.text, first.cluster) == ("attack", "raid", second.cluster)
    assert first.attributes == {"polarity": "Negative", "modality": "Possible"}


@pytest.mark.parametrize(
    ("files", "cause"),
    [
        ({"2021-03-05.yaml": DAY.replace("Tarvin", "Ostrel")}, "wcep-2021-03-05-7 is missing, or is not the one"),
        ({"other.yaml": DAY}, "it has no 2021-03-05.yaml"),
        ({"2021-03-05.yaml": "Date: today"}, "not the source of the news corpus"),
    ],
)
def test_another_text_is_refused(one_brief, files, cause):
    with pytest.raises(IgiError, match=cause):
        one_brief(files)


def test_the_labels_hold_no_news_text_and_no_document_twice():
    records = labels()
    assert all(("text" in record) != record["id"].startswith(("wn-", "wcep-")) for record in records)
    assert len({record["id"] for record in records}) == len(records) > 100_000


def test_the_labels_keep_to_the_documented_types_and_roles():
    table = (ROOT / "docs/event-types.md").read_text().split("## Types")[1].split("## Attributes")[0]
    rows = [re.sub(r"\(.*?\)", "", line).split("|") for line in table.splitlines()[4:] if line.startswith("| ")]
    roles = {
        name: {"Time", "Place", *re.findall(r"\w+", row[3])}
        for row in rows[1:]
        for name in row[1].replace(",", " ").split()
    }
    events = [event for record in labels("*-*") for event in record["events"]]
    assert {event["type"] for event in events} == roles.keys()
    assert all(role in roles[event["type"]] for event in events for role, _, _ in event["arguments"])
    assert len(roles) == 57
