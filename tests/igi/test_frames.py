"""The Python API takes the tables that the command takes, and its results can be joined back to them."""

import html
from dataclasses import replace
from datetime import date

import pandas
import pytest

import igi
from igi.documents import named_texts
from pipeline.schema import Schema
from tests.toy import annotated

EVENT = annotated("[Go|!Act] now.")


def results(texts):
    """Return what a model would that finds one event in each text that is not empty."""
    inputs = [replace(each, annotations=EVENT.annotations * bool(each.text)) for each in named_texts(texts)]
    schema = Schema.of([EVENT, *inputs])
    return igi.Documents((igi.Document(each, schema) for each in inputs), schema)


@pytest.mark.parametrize("dtype", [object, "string", "category"])
def test_a_missing_text_is_an_empty_one(dtype):
    frame = pandas.DataFrame({"text": [EVENT.text, None, float("nan")]}, dtype=dtype)
    for texts in (frame, frame.text):
        assert [document.text for document in results(texts)] == [EVENT.text, "", ""]


@pytest.mark.parametrize("index", [[5, 3], ["b", "a"], pandas.to_datetime(["2024-03-05", "2024-03-04"])])
def test_results_join_on_the_index(index):
    frame = pandas.DataFrame({"text": ["", EVENT.text], "row": [1, 2]}, index=index)
    for table in (results(frame.text).events_to_pandas(), results(frame).to_pandas()):
        assert table.merge(frame, left_on="doc_id", right_index=True).row.tolist() == [2]


def test_an_id_column_names_the_documents_as_it_does_for_the_command():
    frame = pandas.DataFrame({"ID": [7, None, 9], "text": [EVENT.text, None, EVENT.text]}, index=[0, 0, 1])
    documents = results(frame)
    assert [(document.doc_id, document.metadata) for document in documents] == [("7", {}), ("9", {})]
    assert documents.events_to_pandas().merge(frame, left_on="doc_id", right_on="ID").ID.tolist() == [7, 9]


def test_carried_columns_come_back_unchanged():
    carried = pandas.DataFrame(
        {
            "tweet": pandas.array([1234567890123456789, None], "Int64"), "share": [0.1 + 0.2, None], "count": [1, 2],
            "at": pandas.to_datetime(["2024-03-05 10:30:00.123456789", None], utc=True), "is_new": [True, False],
            "day": [date(2024, 3, 5), None], "code": ["007", ""], "tags": [["a"], []], "mixed": [1, "x"],
        }
    )  # fmt: skip
    table = results(carried.assign(text=EVENT.text)).events_to_pandas()
    pandas.testing.assert_frame_equal(table[carried.columns], carried, check_exact=True)


def test_twin_columns_are_both_carried():
    (document,) = results(pandas.DataFrame([[EVENT.text, 1, 2, 3]], columns=["text", "a", "a", 0]))
    assert document.metadata == {"a": 1, "a (3)": 2, "0": 3}


def test_lone_texts_have_ids_of_their_own():
    assert results("Go now.")[0].doc_id != results("Go home.")[0].doc_id


def test_the_notebook_view_shows_the_events_of_results_that_share_an_id():
    assert "Act" in html.unescape((results([EVENT.text]) + results([""]))._repr_html_()).split('"documents"')[1]
    assert "0 (2)" in (results([EVENT.text]) + results([""]))._repr_html_()


def test_results_without_events_have_their_columns():
    for texts in ([], pandas.DataFrame({"text": [""], "stars": [4]})):
        table = results(texts).events_to_pandas()
        assert (len(table), table.columns[0], len(results(texts).to_pandas())) == (0, "doc_id", 0)
