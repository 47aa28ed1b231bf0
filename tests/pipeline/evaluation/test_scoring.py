from dataclasses import replace

import pandas
import pytest
from hypothesis import given
from hypothesis import strategies as st

from benchmarks import splits
from pipeline.documents import Annotation
from pipeline.errors import IgiError
from pipeline.evaluation import measures
from pipeline.evaluation.correspondence import read_corresponding
from pipeline.evaluation.scoring import METRICS, TEXTEE_METRICS, Counts, score, score_by_type, total
from pipeline.evaluation.significance import paired_interval
from pipeline.tables import by_id, write_documents
from tests.toy import annotated

GOLD = annotated("[Tom|PER|Agent<1] [shot|!Attack|Cause<3] [Al|PER|Target<1|Knows<0], who [died|!Die|After<2].")
_labels, _offsets = st.sampled_from("AB"), st.integers(0, 3)
_rows = st.builds(
    Annotation, st.sampled_from(["entity", "trigger", "argument", "relation"]), _labels, _offsets, _offsets,
    parent_label=_labels, parent_start=_offsets, parent_end=_offsets,
)  # fmt: skip
tables = st.dictionaries(st.sampled_from("xyz"), st.lists(_rows, max_size=12))


def test_a_worked_example():
    found = annotated("[Tom|PER|Target<1] [shot|!Attack] [Al|GPE|Target<1], who [died|!Injure].")
    assert score({"d": GOLD.annotations}, {"d": found.annotations}) == {
        "entity": Counts(1, 2, 2),
        "relation": Counts(0, 0, 1),
        "trigger_identification": Counts(2, 2, 2),
        "trigger_classification": Counts(1, 2, 2),
        "argument_identification": Counts(2, 2, 2),
        "argument_classification": Counts(1, 2, 2),
        "whole_event": Counts(0, 2, 2),
        "event_argument": Counts(0, 0, 1),
        "trigger_relation": Counts(0, 0, 1),
    }
    assert (Counts(1, 4, 2).precision, Counts(1, 4, 2).recall, Counts(1, 3, 2).f1) == (25, 50, 40)


def test_only_textees_plus_metrics_need_the_right_trigger():
    gold, found = (
        annotated("[Tom|PER|Agent<1] [shot|!Attack] and hit."),
        annotated("[Tom|PER|Agent<1] shot and [hit|!Attack]."),
    )
    scores = score({"d": gold.annotations}, {"d": found.annotations}, TEXTEE_METRICS)
    assert [name for name, counts in scores.items() if counts.correct] == ["AI", "AC"]


@given(tables, tables)
def test_scores_are_symmetric_ignore_repeats_and_add_up_over_types(gold, found):
    scores = score(gold, found)
    assert score(found, gold) == {name: Counts(right, wanted, given) for name, (right, given, wanted) in scores.items()}
    assert score(gold, {doc_id: rows[::-1] * 2 for doc_id, rows in found.items()}) == scores
    assert all(counts.f1 == 100 for counts in score(gold, gold).values())
    for name, counts in scores.items():
        assert counts.correct <= min(counts.predicted, counts.gold)
        assert not METRICS[name].by_type or total(score_by_type(gold, found, METRICS[name]).values()) == counts


def test_the_interval_holds_zero_unless_the_gain_is_spread_over_documents():
    gold = {str(number): GOLD.annotations for number in range(40)}
    half, one_more = ({doc_id: gold[doc_id] for doc_id in list(gold)[:count]} for count in (20, 21))
    clear, slight = (paired_interval(gold, half, other, METRICS["entity"]) for other in (gold, one_more))
    assert clear.difference == pytest.approx(100 - 200 / 3)
    assert 15 < clear.low < clear.difference < clear.high < 55
    assert slight.low == 0 < slight.difference


def test_splits_that_test_on_the_same_documents_do_not_narrow_the_interval(tmp_path):
    gold = [replace(GOLD, doc_id=f"{number:02}") for number in range(40)]
    for name, found in {"better": gold[:30], "worse": gold[:20]}.items():
        (tmp_path / name / "igi").mkdir(parents=True)
        write_documents(tmp_path / name / "gold.parquet", gold, [])
        write_documents(tmp_path / name / "igi" / "test.parquet", found, [])
    once = paired_interval(by_id(gold), by_id(gold[:20]), by_id(gold[:30]), METRICS["trigger_classification"])
    triggers, *_ = splits.measure([tmp_path / "better"] * 3, [tmp_path / "worse"] * 3).rows
    assert triggers[1] == "85.7 85.7 85.7"
    assert triggers[-1] == "{:+.2f} [{:+.2f}, {:+.2f}]".format(*once)


@pytest.mark.parametrize(
    ("other", "message"),
    [
        (replace(GOLD, doc_id="else"), "only one of them has the documents else, toy"),
        (replace(GOLD, text=GOLD.text + " More."), "the texts differ in toy"),
    ],
)
def test_tables_of_other_texts_are_refused(tmp_path, other, message):
    write_documents(tmp_path / "gold.parquet", [GOLD], [])
    write_documents(tmp_path / "other.parquet", [other], [])
    with pytest.raises(IgiError, match=message):
        read_corresponding(tmp_path / "gold.parquet", tmp_path / "other.parquet")


def test_a_table_from_another_program_needs_only_the_fixed_columns(tmp_path):
    gold, other = tmp_path / "gold.parquet", tmp_path / "other.parquet"
    write_documents(gold, [GOLD], [])
    table = pandas.read_parquet(gold).iloc[:, :9]
    table.to_parquet(other)
    assert {counts.f1 for counts in score(*read_corresponding(gold, other)).values()} == {100}
    table.assign(start=table.start + 1, end=table.end + 1).to_parquet(other)
    with pytest.raises(IgiError, match="do not correspond: in toy, characters"):
        read_corresponding(gold, other)


def test_a_whole_event_needs_all_its_arguments_and_no_others():
    two = annotated("[Ann|P|By<1] [sold|!Sale+Sale] [mills|T|Item<1] and [Bo|P|By<2] [farms|T|Item<2], and [left|!Go].")
    one = annotated("[Ann|P|By<1] [sold|!Sale] [mills|T|Item<1] and [Bo|P|By<1] [farms|T|Item<1], and [left|!Go].")
    scores = score({"d": two.annotations}, {"d": one.annotations})
    assert (scores["argument_classification"].f1, scores["whole_event"]) == (100, (1, 2, 3))
    without_ids = [replace(row, id=None, parent_id=None, filler_id=None) for row in one.annotations]
    assert score({"d": one.annotations}, {"d": without_ids})["whole_event"] == (2, 2, 2)


def test_a_resample_without_the_type_does_not_count_as_a_score_of_zero():
    gold = {"a": annotated("[Ann|P] [left|!Go].").annotations} | {str(number): [] for number in range(9)}
    scores = measures.with_intervals(gold, gold)["entity"]
    assert (scores["f1_low"], scores["f1_high"]) == (100, 100)
    assert measures.intervals(gold, {}, gold)["entity"] == {"difference": 100, "low": 100, "high": 100}
