"""igi's predictions are known as such in every format, until a person edits or accepts them."""

import json
import shutil
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest
from hypothesis import given

from pipeline.errors import IgiError
from pipeline.export import CONVERSION, EXTRACTION, Export
from pipeline.export.brat import write_brat
from pipeline.formats import read_corpus
from pipeline.formats.prediction_notes import LEDGER_NOTES
from pipeline.runtime.outputs import Output
from pipeline.schema import Schema
from tests.pipeline.export.test_round_trips import documents
from tests.running import DATA, json_lines, write
from tests.toy import annotated

EXPORTS = DATA / "tools"  # doccano 1.8.4's, of suggestions with no checksum
TEXTS = {"a": "😀 [Ann|P|By<1] [left|!Go].", "b": "[Bo|P|By<1] [ran|!Go] to [[New|A] York|G].", "c": "Nothing."}


def predictions(**changes):
    return [replace(annotated(text, name), is_model_labelled=True, **changes) for name, text in TEXTS.items()]


def export(path, format, documents, kind=EXTRACTION):
    Export(path, kind, format).write(documents, Schema.of(documents))
    return path


def flags(path, format):
    return {document.doc_id: document.is_model_labelled for document in read_corpus([path], format).documents}


def records(path):
    return [json.loads(line) for line in path.read_text(encoding="utf-8").splitlines()]


@pytest.fixture
def imported(tmp_path):
    """The records as doccano exports them, before anyone has worked on them."""
    written = records(export(tmp_path / "out.jsonl", "doccano", predictions()))
    return [record | {"id": number, "Comments": []} for number, record in enumerate(written, 1)]


def from_doccano(tmp_path, format="doccano", **files):
    write(tmp_path / "export", {f"{name}.jsonl": json_lines(*lines) for name, lines in files.items()})
    corpus = read_corpus([tmp_path / "export"], format)
    assert not any(document.is_model_labelled for document in corpus.documents)
    return {document.doc_id: len(document.annotations) for document in corpus.documents}


def blank(record):
    return record | {"entities": [], "relations": []}


def test_untouched_suggestions_in_doccano_are_no_annotations(tmp_path, imported):
    with pytest.raises(IgiError, match=r"only igi's suggestions.*: 2"):
        from_doccano(tmp_path, admin=imported)


def test_any_change_or_a_comment_makes_a_text_in_doccano_gold(tmp_path, imported):
    imported[0]["relations"][0]["type"] = "With"
    imported[2]["Comments"] = ["done"]
    assert from_doccano(tmp_path, all=imported) == {"a": 3, "c": 0}


def test_deleting_all_suggestions_is_work_and_never_seeing_them_is_not(tmp_path, imported):
    admin, anna = [blank(imported[0]), *imported[1:]], list(map(blank, imported))
    assert from_doccano(tmp_path, admin=admin, anna=anna) == {"a": 0}


def test_approved_texts_are_gold_even_if_untouched_or_empty(tmp_path, imported):
    assert from_doccano(tmp_path / "1", "doccano-approved", all=imported) == {"a": 3, "b": 5, "c": 0}
    assert from_doccano(tmp_path / "2", admin=[], anna=imported[1:]) == {"b": 5, "c": 0}
    assert from_doccano(tmp_path / "3", admin=imported[::2], anna=imported[1:]) == {"a": 3, "b": 5, "c": 0}


def test_an_earlier_export_beside_a_later_one_approves_nothing(tmp_path, imported):
    with pytest.raises(IgiError, match="no item is annotated"):
        from_doccano(tmp_path, monday=imported[:2], tuesday=imported)


def test_what_a_failed_import_leaves_is_no_work(tmp_path, imported):
    del imported[1]["entities"][3]  # "New York", which overlaps "New"
    copies = [record | {"id": 10 * turn + record["id"], "relations": []} for turn in range(4) for record in imported]
    with pytest.raises(IgiError, match="only igi's suggestions"):
        from_doccano(tmp_path, admin=copies)


def test_a_project_without_relations_shows_no_suggestions(tmp_path, imported):
    exported = [record | {"label": [[0, 2, "P"]] * (record["doc_id"] == "b")} for record in imported]
    for record in exported:
        del record["entities"]
    assert from_doccano(tmp_path, all=exported) == {"b": 1}


def test_switching_relations_off_after_the_import_is_no_work(tmp_path, imported):
    for record in imported:
        record["label"] = [[span["start_offset"], span["end_offset"], span["label"]] for span in record.pop("entities")]
        del record["relations"]
    with pytest.raises(IgiError, match="only igi's suggestions"):
        from_doccano(tmp_path, all=imported)


def test_an_annotator_who_never_saw_converted_gold_does_not_erase_it(tmp_path):
    gold = records(export(tmp_path / "out.jsonl", "doccano", [annotated(TEXTS["a"], "a")], CONVERSION))
    assert from_doccano(tmp_path, admin=gold, zoe=map(blank, gold)) == {"a": 3}


@pytest.mark.parametrize("folder", ["doccano-export-team", "doccano-export-team-approved"])
def test_of_an_earlier_releases_suggestions_only_the_labelled_text_is_read(folder):
    (document,) = read_corpus([EXPORTS / folder], "doccano").documents
    assert [(row.kind, row.text) for row in document.annotations] == [("trigger", "attacked")]


def test_an_earlier_releases_suggestions_count_once_a_span_is_added_or_a_relation_deleted(tmp_path):
    admin = records(EXPORTS / "doccano-export-team" / "admin.jsonl")
    admin[3]["entities"].append({"id": 200, "label": "Location", "start_offset": 42, "end_offset": 47})
    del admin[0]["relations"][2]
    assert from_doccano(tmp_path, admin=admin) == {"007": 6, "plain": 17}


def test_work_on_one_of_an_earlier_releases_texts_does_not_make_its_neighbour_gold(tmp_path):
    admin = records(EXPORTS / "doccano-export-team" / "admin.jsonl")
    admin[1]["entities"][0] |= {"id": 200, "label": "Other"}  # deleted, and marked again
    assert from_doccano(tmp_path, admin=admin).keys() == {"emoji"}


def test_every_doccano_record_has_every_key_and_the_metadata_comes_back(tmp_path, caplog):
    gold = [annotated(text, name) for name, text in TEXTS.items()]
    gold[0].metadata, gold[1].metadata, gold[2].part = {"stars": 3, "note": ""}, {"stars": None}, "dev"
    gold[0].annotations[1].attributes = {"sure": "no"}
    written = records(export(tmp_path / "out.jsonl", "doccano", gold, CONVERSION))
    assert written[0].keys() == written[1].keys() == written[2].keys()
    assert None not in written[1].values()
    after = read_corpus([tmp_path / "out.jsonl"], "doccano").documents
    assert [document.metadata for document in after] == [document.metadata for document in gold]
    assert all(name in caplog.text for name in ("Allow overlapping", "Use relation labeling", "Share annotations"))


@pytest.mark.parametrize("format", ["doccano", "labelstudio", "prodigy"])
def test_converted_predictions_are_suggestions(tmp_path, format):
    path = export(tmp_path / "out.json", format, [*predictions(), annotated("[Cy|P] sat.", "gold")], CONVERSION)
    assert flags(path, format) == {"gold": False}


def test_accepted_predictions_are_gold(tmp_path):
    accepted = [record | {"answer": "accept"} for record in records(export(tmp_path / "p", "prodigy", predictions()))]
    tasks = json.loads(export(tmp_path / "l", "labelstudio", predictions()).read_text())
    submitted = [task | {"annotations": task["predictions"]} for task in tasks]
    write(tmp_path, {"prodigy.jsonl": json_lines(*accepted), "labelstudio.jsonl": json_lines(*submitted)})
    for format in ("prodigy", "labelstudio"):
        assert flags(tmp_path / f"{format}.jsonl", format) == dict.fromkeys(TEXTS, False)


@given(documents().filter(lambda document: document.annotations))
def test_brat_files_are_known_as_predictions_without_their_ledger(document):
    document = replace(document, is_model_labelled=True, was_trained_on=True)
    with TemporaryDirectory() as folder:
        write_brat(Path(folder), [document], Schema.of([document]), False, False)
        corpus = read_corpus([Path(folder)], "brat")
    assert (corpus.documents[0].is_model_labelled, corpus.documents[0].was_trained_on) == (True, True)
    assert not any("comments" in note for note in corpus.notes)


def test_an_edit_or_deleting_the_note_makes_a_brat_file_gold(tmp_path):
    folder = export(tmp_path / "out", "brat", predictions())
    assert flags(folder, "brat") == dict.fromkeys(TEXTS, True)
    (folder / "a.ann").write_text((folder / "a.ann").read_text().replace("By:", "With:"))
    (folder / "b.ann").write_text((folder / "b.ann").read_text().partition("#1")[0])
    assert flags(folder, "brat") == {"a": False, "b": False, "c": True}


@pytest.mark.parametrize("format", ["brat", "a2"])
def test_the_ledger_tells_where_there_is_no_note(tmp_path, format):
    unmarked = [replace(document, is_model_labelled=False) for document in predictions()]
    folder = shutil.copytree(export(tmp_path / "out", format, unmarked), tmp_path / "copy")
    assert flags(folder, "brat") == dict.fromkeys(TEXTS, True)
    assert flags(export(tmp_path / "gold", format, unmarked, CONVERSION), "brat") == dict.fromkeys(TEXTS, False)


def test_a_ledger_keeps_the_notes_that_a_shared_tasks_files_have_no_place_for(tmp_path):
    documents, facts = predictions(part="dev", was_trained_on=True), {}
    with Output(tmp_path, CONVERSION).replace(facts=facts) as draft:
        facts[LEDGER_NOTES] = write_brat(draft, documents, Schema.of(documents), True, True)
    assert "#" not in (tmp_path / "dev" / "a.a2").read_text()
    after = read_corpus([tmp_path], "brat").documents
    assert [(document.is_model_labelled, document.was_trained_on) for document in after] == [(True, True)] * 3


@pytest.mark.parametrize("format", ["a2", "brat"])
def test_converted_predictions_stay_predictions_where_a_file_has_no_place_for_a_note(tmp_path, format):
    predicted = replace(annotated("[Ann|P|By<1] [left|!Go]." if format == "a2" else "Nothing."), is_model_labelled=True)
    Export(tmp_path / "out", CONVERSION, format).write([predicted], Schema.of([predicted]))
    assert [each.is_model_labelled for each in read_corpus([tmp_path / "out"], "brat").documents] == [True]
