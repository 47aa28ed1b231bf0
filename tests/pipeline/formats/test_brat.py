import pytest

from pipeline.errors import IgiError
from pipeline.formats import read_corpus
from tests.running import write

TEXT = "VEGF blocks growth.\nIL-2 binds p53 😀 and Ras.\n"
ANN = """T1\tGene 0 4\tVEGF
T2\tRegulation 5 11\tblocks
T3\tGrowth 12 18\tgrowth
T4\tGene 20 24\tIL-2
T5\tBinding 25 30\tbinds
T6\tGene 41 44\tRas
E1\tRegulation:T2 Cause:T1 Theme:E2
E2\tGrowth:T3
E3\tBinding:T5 Theme:T4 Theme2:T6
R1\tNear Arg1:T6 Arg2:T4
A1\tNegation E1
#1\tAnnotatorNotes T1\ta remark
"""
EXPECTED = [
    ("argument", "Cause", "VEGF", "Regulation", "entity"),
    ("argument", "Theme", "IL-2", "Binding", "entity"),
    ("argument", "Theme", "Ras", "Binding", "entity"),
    ("argument", "Theme", "growth", "Regulation", "trigger"),
    ("entity", "Gene", "IL-2", None, None),
    ("entity", "Gene", "Ras", None, None),
    ("entity", "Gene", "VEGF", None, None),
    ("relation", "Near", "IL-2", "Gene", "entity"),
    ("trigger", "Binding", "binds", None, None),
    ("trigger", "Growth", "growth", None, None),
    ("trigger", "Regulation", "blocks", None, None),
]


def read(folder, files, encoding="utf-8"):
    return read_corpus([write(folder, files)], "brat", encoding)


def summary(corpus):
    (document,) = corpus.documents
    assert all(document.text[row.start : row.end] == row.text for row in document.annotations)
    return sorted((row.kind, row.label, row.text, row.parent_label, row.filler_kind) for row in document.annotations)


def test_events_relations_and_attributes(tmp_path):
    corpus = read(tmp_path, {"a.txt": TEXT, "a.ann": ANN})
    assert summary(corpus) == EXPECTED
    assert [row.attributes for row in corpus.documents[0].of_kind("trigger")] == [{"Negation": "true"}, {}, {}]
    assert corpus.notes == {"comments and normalisations, left out": 1}


def test_bionlp_standoff(tmp_path):
    genes = [line for line in ANN.splitlines(True) if "\tGene" in line]
    rest = [line for line in ANN.splitlines(True) if line not in genes]
    assert summary(read(tmp_path, {"a.txt": TEXT, "a.a1": "".join(genes), "a.a2": "".join(rest)})) == EXPECTED


@pytest.mark.parametrize(
    "files",
    [
        {"a.txt": "\ufeff" + TEXT, "a.ann": "\ufeff" + ANN},
        {"a.txt": TEXT.replace("\n", "\r\n"), "a.ann": ANN.replace("\n", "\r\n")},
        {"a.txt": TEXT.replace(" ", "\xa0"), "a.ann": ANN.replace("\n", "\n\n")},
        {"my données/é a.txt": TEXT, "my données/é a.ann": ANN, "my données/._é a.ann": b"\xff\0"},
    ],
)
def test_files_as_people_save_them(tmp_path, files):
    assert summary(read(tmp_path, files)) == EXPECTED


def test_an_annotation_file_with_decomposed_accents_and_non_breaking_spaces(tmp_path):
    files = {"a.txt": "Zoë left", "a.ann": "T1\tPER\xa00\xa03\tZoe\u0308"}
    assert summary(read(tmp_path, files)) == [("entity", "PER", "Zoë", None, None)]


def test_text_that_is_not_utf8_is_refused_by_name_until_its_encoding_is_given(tmp_path):
    files = {"a.txt": "Zoë left".encode("latin-1"), "a.ann": "T1\tPER 0 3\tZoë".encode("latin-1")}
    with pytest.raises(IgiError, match=r"a\.txt: not utf-8 text.*--encoding"):
        read(tmp_path, files)
    assert summary(read(tmp_path, files, "latin-1")) == [("entity", "PER", "Zoë", None, None)]


def test_a_text_without_an_annotation_file_is_no_negative_example(tmp_path):
    corpus = read(tmp_path, {"a.txt": TEXT, "a.ann": "", "b.txt": TEXT})
    assert [document.doc_id for document in corpus.documents] == ["a"]
    assert corpus.notes == {"texts with no annotation file, left out": 1}


@pytest.mark.parametrize(
    ("files", "message"),
    [
        ({"a.ann": ANN.replace("0 4\tVEGF", "0 4\tEGFR")}, r"a\.ann, line 1: T1 says 'EGFR'"),
        ({"a.ann": ANN.replace("Cause:T1", "Cause:T9")}, r"a\.ann, line 7: E1 refers to T9"),
        ({"a.ann": ANN + "T1\tGene 0 4\tVEGF"}, r"a\.ann, line 13: duplicate id T1"),
        ({"a.ann": ANN + "T7 Gene 0 4 VEGF"}, r"a\.ann, line 13: expected an id, a tab"),
        ({"a.ann": ANN, "b.ann": ANN}, r"b\.ann: its text b\.txt is missing"),
        ({"a.ann": ANN, "x/a.txt": TEXT, "x/a.ann": ANN}, "duplicate document id 'a'"),
    ],
)
def test_bad_input_names_the_file_the_place_and_the_cause(tmp_path, files, message):
    with pytest.raises(IgiError, match=message):
        read(tmp_path, {"a.txt": TEXT} | files)
