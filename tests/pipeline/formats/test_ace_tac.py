import json
import re
import shutil

import pandas
import pytest

from pipeline.documents import collapse, unescape
from pipeline.errors import IgiError
from pipeline.formats import read_corpus
from pipeline.tables import read_documents
from tests.running import DATA, run

ACE, TAC = DATA / "cases" / "ace", DATA / "cases" / "tac"
STORY = ACE / "ace_2005_td_v7/data/English/nw/timex2norm/VRW_ENG_20030411.0207"
TRAINING = "LDC2015E73_TAC_KBP_2015_Event_Nugget_Training_Data_Annotation"
COMBINED = "tac_kbp_eng_event_nugget_detect_coref_2014-2015"


def same(found, expected):
    """Equal in any order, in the fields that are expected."""
    fields = list(expected[0]) if expected else []
    one, other = (
        sorted(json.dumps([row[name] for name in fields], sort_keys=True) for row in rows) for rows in (found, expected)
    )
    assert one == other


def test_convert_reproduces_the_ace_cases(tmp_path):
    run(tmp_path, "igi", "convert", ACE / "ace_2005_td_v7", "--format", "ace", "--out", "ace.parquet")
    expected = json.loads((ACE / "expected.json").read_text())["documents"]
    documents = read_documents(tmp_path / "ace.parquet")
    assert {found.doc_id: found.genre for found in documents} == {name: at["genre"] for name, at in expected.items()}
    for document in documents:
        wanted, rows = expected[document.doc_id], {row.id: row for row in document.annotations if row.is_node}

        def fields(row, **further):
            return {name: getattr(row, name) for name in row.__slots__} | further

        def end(node_id, rows=rows):
            return {name: getattr(rows[node_id], name) for name in ("id", "text", "start", "end")}

        mentions = {category: [] for category in ("entity", "value", "time")}
        for row in document.of_kind("entity"):
            extent = collapse(unescape(document.text[row.extent_start : row.extent_end]))
            mentions[row.category].append(fields(row, type=row.label, entity=row.cluster, extent=extent))
        for layer, found in zip(("entities", "values", "times"), mentions.values()):
            same(found, wanted[layer])
        triggers = [fields(row, type=row.supertype, subtype=row.label) for row in document.of_kind("trigger")]
        same(triggers, wanted["triggers"])
        arguments = [
            fields(
                row, trigger_id=row.parent_id, trigger=rows[row.parent_id].text, event_subtype=row.parent_label,
                role=row.label, kind=row.category, id=row.filler_id,
            )
            for row in document.of_kind("argument")
        ]  # fmt: skip
        same(arguments, wanted["arguments"])
        relations = [
            fields(
                row,
                type=row.label,
                arg1=end(row.parent_id),
                arg2=end(row.filler_id),
                times=json.loads(row.times or "[]"),
            )
            for row in document.of_kind("relation")
        ]
        same(relations, wanted["relations"])
    triggers = pandas.read_parquet(tmp_path / "ace.parquet").query("kind == 'trigger'")
    assert triggers[["modality", "polarity", "genericity", "tense"]].notna().all(axis=None)


@pytest.mark.parametrize("packages", [[COMBINED], [TRAINING, "LDC2015R26"], [f"{TRAINING}_V2", "LDC2015R26"], ["."]])
def test_convert_reproduces_the_tac_cases_in_every_layout(tmp_path, packages):
    run(tmp_path, "igi", "convert", *(TAC / name for name in packages), "--format", "tac", "--out", "tac.parquet")
    expected = json.loads((TAC / "expected.json").read_text())["documents"]
    table = pandas.read_parquet(tmp_path / "tac.parquet").rename(columns={"supertype": "type", "cluster": "hopper"})
    for document in read_documents(tmp_path / "tac.parquet"):
        wanted = expected.pop(document.doc_id)
        same(table[table.doc_id == document.doc_id].to_dict("records"), wanted["triggers"])
        assert (document.part == "train", document.genre) == (wanted["part"] == "training", wanted["genre"])
    assert not expected


def test_tbf_alone_gives_the_nuggets_of_the_xml(tmp_path):
    shutil.copytree(TAC / "LDC2015R26", tmp_path / "copy", ignore=shutil.ignore_patterns("*.xml"))
    from_xml, from_tbf = (
        {(row.start, row.end, row.label, row.attributes["realis"]) for row in corpus.documents[0].annotations}
        for corpus in (read_corpus([path], "tac") for path in (TAC / "LDC2015R26", tmp_path / "copy"))
    )
    assert from_tbf == from_xml != set()


def edited(folder, apf=str, sgm=str):
    for suffix, edit in ((".apf.xml", apf), (".sgm", sgm)):
        text = STORY.with_name(STORY.name + suffix).read_text()
        (folder / (STORY.name + suffix)).write_bytes(edit(text).encode())
    return read_corpus([folder], "ace").documents[0]


@pytest.mark.parametrize("edit", [lambda text: "\ufeff" + text, lambda text: text.replace("\n", "\r\n")])
def test_a_copy_saved_on_windows_reads_the_same(tmp_path, edit):
    assert edited(tmp_path, edit, edit) == edited(tmp_path)


@pytest.mark.parametrize(
    ("edit", "message"),
    [
        (lambda text: text[:2000], r"apf.xml, line \d+: broken XML"),
        (lambda text: text.replace(">buys<", ">sells<"), r"apf.xml, line \d+: the annotation says 'sells'"),
        (lambda text: re.sub(r'(REFID="\S+E1-1)"', r'\g<1>9"', text), r"line \d+: REFID \S+ names no mention"),
        (
            lambda text: text.replace(' ID="VRW_ENG_20030411.0207-E1-2"', ' ID="VRW_ENG_20030411.0207-E1-1"'),
            "duplicate",
        ),
        (lambda text: text.replace('START="70"', 'START="x"'), "not a whole number"),
    ],
)
def test_bad_apf_is_refused_by_file_and_line(tmp_path, edit, message):
    with pytest.raises(IgiError, match=message):
        edited(tmp_path, edit)


def test_xml_resolves_no_external_entity(tmp_path):
    (tmp_path / "secret").write_text("buys")
    declaration = f'<!DOCTYPE source_file [<!ENTITY leak SYSTEM "{(tmp_path / "secret").as_uri()}">]>'
    with pytest.raises(IgiError, match="the annotation says ''"):  # resolved, it would have matched the text
        edited(tmp_path, lambda text: re.sub("<!DOCTYPE[^>]*>", declaration, text).replace(">buys<", ">&leak;<"))
