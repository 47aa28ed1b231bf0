"""What becomes of a result that stays among the texts, is renamed, or is written again."""

import logging
import shutil
from dataclasses import replace

import pytest

from pipeline.errors import IgiError
from pipeline.export import CONVERSION, EXTRACTION, FORMATS, Export
from pipeline.formats.texts import TextSource
from pipeline.runtime.outputs import recorded_facts
from pipeline.schema import Schema
from pipeline.tables import read_documents, texts_path
from tests.running import DATA, write
from tests.toy import annotated

STORY = {"a.txt": "Rebels hit Tarvin."}


def export(path, text="[Rebels|PER] [hit|!Attack] Tarvin.", format="", kind=EXTRACTION, doc_id="old", **facts):
    document = replace(annotated(text, doc_id), is_model_labelled=kind == EXTRACTION)
    Export(path, kind, format).write([document], Schema.of([document]), facts=facts)
    return path


def ids_in(*paths):
    source = TextSource(tuple(map(str, paths)))
    source.check()
    return [document.doc_id for document in source]


@pytest.mark.parametrize("name", ["events.txt", "events.json", "below/events"])
@pytest.mark.parametrize("format", [format for format in FORMATS if format != "event-rows"])  # which needs its suffix
def test_a_result_among_the_texts_is_skipped_and_named(tmp_path, caplog, monkeypatch, format, name):
    monkeypatch.setattr(logging.getLogger("igi"), "propagate", True)
    export(write(tmp_path, STORY) / name, format=format)
    assert ids_in(tmp_path) == ["a"]
    assert name in caplog.text


@pytest.mark.parametrize(
    ("format", "suffix"),
    [("csv", "csv"), ("xlsx", "xlsx"), ("jsonl", "jsonl"), ("doccano", "jsonl"), ("prodigy", "jsonl")],
)
def test_a_result_that_was_copied_in_is_known_by_its_content(tmp_path, format, suffix):
    export(tmp_path / "elsewhere" / f"events.{suffix}", format=format)
    shutil.copytree(
        tmp_path / "elsewhere", write(tmp_path / "news", STORY) / "old", ignore=shutil.ignore_patterns(".*")
    )
    assert ids_in(tmp_path / "news") == ["a"]


def test_a_result_is_read_when_it_is_named_and_so_is_a_file_that_took_its_place(tmp_path):
    assert ids_in(export(tmp_path / "events.jsonl")) == ["old"]
    with pytest.raises(IgiError, match=r"no documents found.*events\.jsonl"):
        ids_in(tmp_path)
    assert ids_in(write(tmp_path, {"events.jsonl": '{"text": "Mine."}'})) == ["events-1"]


def test_a_converted_corpus_is_read_when_it_is_what_the_folder_holds(tmp_path):
    corpus = export(tmp_path / "corpus", kind=CONVERSION)
    assert ids_in(tmp_path) == ["old"]
    assert ids_in(write(corpus, STORY)) == ["a", "old"]
    assert ids_in(tmp_path) == ["a"]


def test_a_brat_result_is_read_alone_but_not_beside_its_source(tmp_path):
    assert ids_in(export(tmp_path)) == ["old"]
    assert ids_in(write(tmp_path, {"rows.csv": "text\nRebels hit Tarvin."})) == ["rows-1"]


@pytest.mark.parametrize("keep", [shutil.move, shutil.copy])
@pytest.mark.parametrize("name", ["jan.parquet", "archive/t.parquet"])
def test_a_renamed_table_keeps_its_texts_and_its_facts(tmp_path, keep, name):
    (tmp_path / "archive").mkdir()
    for text in ("[January|X].", "[May|X].", "[May|Y]."):  # each in turn takes the place of the one before
        keep(export(tmp_path / "t.parquet", text, model=text), tmp_path / name)
        (before,) = read_documents(tmp_path / name)
        export(tmp_path / "t.parquet", "[May|Z].", model="later")
        assert read_documents(tmp_path / name) == [before]
        assert (before.text, before.is_model_labelled) == (annotated(text).text, True)
        assert recorded_facts(tmp_path / name) == {"model": text}


def test_the_texts_of_a_table_that_was_moved_far_away_are_kept(tmp_path):
    moved = export(tmp_path / "a/b/t.parquet", "[January|X].").rename(tmp_path / "jan.parquet")
    export(tmp_path / "a/b/t.parquet")
    with pytest.raises(IgiError, match="If you moved the table"):
        read_documents(moved)
    (spare,) = (tmp_path / "a/b").glob("t.*.texts.parquet")
    spare.rename(texts_path(moved))
    assert read_documents(moved)[0].text == "January."


def test_writing_a_table_again_leaves_none_of_its_old_texts(tmp_path):
    export(export(tmp_path / "t.parquet", "[January|X]."))
    assert sorted(path.name for path in tmp_path.glob("*.parquet")) == ["t.parquet", "t.texts.parquet"]


def test_a_renamed_table_of_an_earlier_release_finds_its_texts(tmp_path):
    stored = DATA / "stored/format-2/decisions.parquet"
    shutil.copy(stored, tmp_path / "jan.parquet")
    shutil.copy(texts_path(stored), tmp_path)
    assert read_documents(tmp_path / "jan.parquet") == read_documents(stored)


def modes(folder):
    return {path.name: path.stat().st_mode & 0o777 for path in folder.iterdir()}


def test_a_private_file_stays_private_and_so_are_its_companions(tmp_path):
    export(tmp_path / "t.parquet").chmod(0o600)
    (tmp_path / "t.texts.parquet").unlink()
    export(tmp_path / "t.parquet", "[May|X].")
    assert modes(tmp_path) == dict.fromkeys(["t.parquet", "t.texts.parquet", ".t.parquet.igi-files"], 0o600)


def test_the_files_of_a_folder_keep_their_permissions(tmp_path):
    for path in export(tmp_path).iterdir():
        path.chmod(0o640 if path.suffix == ".ann" else 0o600)
    before = modes(tmp_path)
    export(tmp_path)
    export(tmp_path, doc_id="new")
    assert modes(tmp_path) == before | {"new.txt": 0o640, "new.ann": 0o640}


def test_predictions_below_a_corpus_are_not_part_of_it(tmp_path):
    export(export(tmp_path, kind=CONVERSION) / "predicted")
    assert [document.doc_id for document in TextSource((str(tmp_path),), given=("entities",))] == ["old"]
