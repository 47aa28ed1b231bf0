"""doccano, Label Studio, Prodigy and DyGIE++. The records have the shapes that their documentation gives."""

import json
from xml.etree import ElementTree

import pytest

from pipeline.corpora.catalogue import SAMPLE_FOLDER
from pipeline.errors import IgiError
from pipeline.export import EXTRACTION, Export
from pipeline.formats import read_corpus
from pipeline.formats.tools import TOOLS
from pipeline.schema import Schema
from tests.pipeline.export.test_round_trips import content, written
from tests.running import json_lines, write
from tests.toy import annotated

TEXT = "😀 Ann left Rome."


def read(tmp_path, format, *files, **options):
    write(tmp_path, {f"{number}.jsonl": json_lines(*records) for number, records in enumerate(files)})
    return read_corpus([tmp_path], format, **options)


def rows(corpus):
    return [[(row.label, row.text) for row in document.annotations] for document in corpus.documents]


@pytest.mark.parametrize("format", TOOLS)
def test_the_sample_survives_a_round_trip(tmp_path, format):
    before = read_corpus([SAMPLE_FOLDER], "ace").documents
    for row in (row for document in before for row in document.annotations if not row.is_node):
        row.attributes = {}
    before[0].metadata, before[1].part = {"date": "2024-05-01", "stars": 3}, "test"
    written(before, tmp_path / "out.json", format)
    after = read_corpus([tmp_path], format).documents
    assert list(map(content, after)) == list(map(content, before))
    assert [(found.doc_id, found.part, found.metadata) for found in after] == [
        (found.doc_id, found.part, found.metadata) for found in before
    ]


def test_doccano_with_relations_and_without_in_utf_16_units(tmp_path):
    entities = [
        {"id": 7, "label": "P", "start_offset": 3, "end_offset": 6},
        {"id": 9, "label": "G", "start_offset": 12, "end_offset": 16},
    ]
    relations = [{"id": 2, "from_id": 7, "to_id": 9, "type": "In"}]
    corpus = read(tmp_path, "doccano", [
        {"id": 1, "text": TEXT, "entities": entities, "relations": relations, "Comments": [], "source": "x"},
        {"id": 2, "text": TEXT, "label": [[2, 5, "P"], [11, 15, "G"]]},  # as a Python script imported it
        {"id": 3, "text": "Nobody has looked.", "entities": [], "relations": [], "Comments": []},
        {"id": 4, "text": "Nothing to find.", "label": [], "Comments": ["Done"]},
    ])  # fmt: skip
    assert rows(corpus) == [[("P", "Ann"), ("G", "Rome"), ("In", "Rome")], [("P", "Ann"), ("G", "Rome")], []]
    assert corpus.documents[0].metadata == {"source": "x"}
    assert sum("nobody has finished" in note for note in corpus.notes) == 1


def test_most_annotators_decide_and_one_who_has_not_begun_has_no_vote(tmp_path):
    ann, rome, left = [3, 6, "P"], [12, 16, "G"], [7, 11, "Go"]
    files = ([{"id": 1, "text": TEXT, "label": spans}] for spans in ([ann, rome], [ann, rome], [ann, left], [], []))
    assert rows(read(tmp_path, "doccano", *files)) == [[("P", "Ann"), ("G", "Rome")]]


def region(name, start, end, label, text):
    return {
        "id": name,
        "from_name": "label",
        "to_name": "body",
        "type": "labels",
        "value": {"start": start, "end": end, "text": text, "labels": [label]},
    }


def test_label_studio(tmp_path):
    ann, rome = region("a", 3, 6, "P", "Ann"), region("r", 12, 16, "G", "Rome")  # old versions count UTF-16 units
    relation = {"type": "relation", "from_id": "r", "to_id": "a", "direction": "left", "labels": ["In"]}
    choice = {
        "id": "a",
        "from_name": "sure",
        "to_name": "body",
        "type": "choices",
        "value": {"start": 3, "end": 6, "choices": ["yes"]},
    }
    works = [
        [
            {"completed_by": 1, "result": [ann, choice, rome, relation], "ground_truth": True},
            {"completed_by": 2, "result": [ann]},
        ],
        [
            {"completed_by": 1, "result": [ann], "updated_at": "2024-02"},
            {"completed_by": 2, "result": [rome], "updated_at": "2024-01"},
        ],
        [{"completed_by": 1, "result": [], "was_cancelled": True}],
        [],
        [{"completed_by": 1, "result": []}],
    ]
    tasks = [
        {
            "id": at,
            "data": {"text": TEXT},
            "annotations": work,
            "predictions": [{"result": [ann]}],
            "drafts": [{"result": [ann]}],
        }
        for at, work in enumerate(works)
    ]
    tasks[0]["data"] = {"source": "wire", "body": TEXT}
    corpus = read_corpus([write(tmp_path, {"export.json": json.dumps(tasks, indent=1)})], "labelstudio")
    assert rows(corpus) == [[("P", "Ann"), ("G", "Rome"), ("In", "Rome")], [("P", "Ann")], []]
    assert (corpus.documents[0].annotations[0].attributes, corpus.documents[0].metadata) == (
        {"sure": "yes"},
        {"source": "wire"},
    )
    assert {"items that the annotator skipped, left out", "items that nobody has finished, left out"} < set(
        corpus.notes
    )


def test_prodigy(tmp_path):
    ann = {"start": 2, "end": 5, "token_start": 1, "token_end": 1, "label": "P"}
    verb = {"start": 6, "end": 10, "token_start": 2, "token_end": 2, "label": None}
    relation = {"head": 2, "child": 1, "head_span": verb, "child_span": ann, "label": "By"}
    task = {"text": TEXT, "spans": [ann], "relations": [relation], "_view_id": "relations", "_annotator_id": "a"}
    records = [
        task | {"_input_hash": 1, "answer": "accept", "_timestamp": 10, "meta": {"source": "x"}},
        task | {"_input_hash": 1, "answer": "accept", "_timestamp": 9, "spans": [], "relations": []},
        task | {"_input_hash": 2, "answer": "reject"},
        task | {"_input_hash": 3, "answer": "ignore"},
        task | {"_input_hash": 4},
        task | {"_input_hash": 5, "answer": "accept", "_view_id": "ner"},
    ]
    corpus = read(tmp_path, "prodigy", records)
    assert rows(corpus) == [[("P", "Ann"), ("Entity", "left"), ("By", "Ann")]]
    assert sum(count for note, count in corpus.notes.items() if note.endswith("left out")) == 4
    assert len(read_corpus([tmp_path], "prodigy", as_input=True).documents) == 5


@pytest.mark.parametrize(
    ("format", "record", "message"),
    [
        ("doccano", {"text": "Ann", "label": [[0, 9, "P"]]}, "0:9 does not fit the text"),
        (
            "doccano",
            {"text": "Ann", "label": [[0, 3, "P"]], "relations": [{"from_id": 0, "to_id": 5, "type": "R"}]},
            "span 5",
        ),
        *(
            ("doccano", {"text": "Ann", "label": [[0, end, "P"]]}, "is no whole number")
            for end in (float("inf"), float("nan"), 2.5, "n/a", None)
        ),
        ("doccano", {"text": None, "label": [[0, 1, "P"]]}, "no string"),
        ("doccano", {"body": "Ann"}, "'text' is missing"),
        (
            "prodigy",
            {"text": "Ann", "spans": [{"start": 0, "end": 2, "label": "P", "text": "Bo"}], "answer": "accept"},
            "says 'Bo'",
        ),
        ("labelstudio", {"text": "Ann", "annotation_id": 1}, "JSON-MIN"),
        ("jsonl", {"text": "Ann", "spans": []}, "--format prodigy"),
    ],
)
def test_a_bad_item_is_named(tmp_path, format, record, message):
    with pytest.raises(IgiError, match=f"0.jsonl, line 1.*{message}"):
        read(tmp_path, format, [record])


@pytest.mark.parametrize("end", [3.0, "3"])
def test_an_offset_that_went_through_a_spreadsheet(tmp_path, end):
    (document,) = read(tmp_path, "doccano", [{"text": "Ann left.", "label": [[0, end, "P"]]}]).documents
    assert [(row.end, row.text) for row in document.annotations] == [(3, "Ann")]


def suggested(tmp_path, format):
    document = annotated("😀 [Ann|P|By<1] un[did|!<Go>] it.")
    for row in document.annotations:
        row.confidence, row.attributes = 0.75, {"sure": "no"} if row.kind == "trigger" else {}
    Export(tmp_path / "out.json", EXTRACTION, format).write([document], Schema.of([document]))
    return json.loads((tmp_path / "out.json").read_text())


def test_suggestions_for_doccano(tmp_path):
    record = suggested(tmp_path, "doccano")
    assert record["entities"][0] == {"id": 0, "label": "P", "start_offset": 3, "end_offset": 6, "confidence": 0.75}
    assert [label["text"] for label in json.loads((tmp_path / "out.span-labels.json").read_text())] == ["<Go>", "P"]
    assert read_corpus([tmp_path], "doccano-approved").documents[0].annotations[1].attributes == {}  # nobody saw them


def test_suggestions_for_label_studio(tmp_path):
    ((prediction,),) = (task["predictions"] for task in suggested(tmp_path, "labelstudio"))
    tags = {
        tag.get("name"): [option.get("value") for option in tag]
        for tag in ElementTree.parse(tmp_path / "out.config.xml").getroot()
    }
    assert tags == {None: ["By"], "label": ["<Go>", "P"], "text": [], "attribute_sure": ["no"]}
    assert {result.get("from_name") for result in prediction["result"]} == {None, "label", "attribute_sure"}
    assert prediction["score"] == prediction["result"][0]["score"] == 0.75
    with pytest.raises(IgiError, match="no item is annotated"):
        read_corpus([tmp_path], "labelstudio")


def test_suggestions_for_prodigy(tmp_path):
    record = suggested(tmp_path, "prodigy")
    assert [token["text"] for token in record["tokens"]] == ["😀", "Ann", "un", "did", "it", "."]
    assert [(link["head"], link["child"], link["score"]) for link in record["relations"]] == [(3, 1, 0.75)]
    assert "answer" not in record


def test_dygie(tmp_path):
    record = {
        "doc_key": "d", "sentences": [["Ann", "Berg", "left", "."], ["She", "won", "in", "Rome"]],
        "ner": [[[0, 1, "P"]], [[4, 4, "P"], [7, 7, "G"]]], "relations": [[], [[4, 4, 7, 7, "In"]]],
        "events": [[[[2, "Go"], [0, 1, "By"]]], []], "clusters": [[[0, 1], [4, 4]]],
    }  # fmt: skip
    corpus = read(tmp_path, "jsonl", [record])
    assert rows(corpus) == [
        [("P", "Ann Berg"), ("P", "She"), ("G", "Rome"), ("Go", "left"), ("By", "Ann Berg"), ("In", "Rome")]
    ]
    assert [row.cluster for row in corpus.documents[0].of_kind("entity")] == ["C0", "C0", None]
