"""BIO columns."""

import pytest

from pipeline.errors import IgiError
from pipeline.formats import read_corpus
from tests.running import write
from tests.toy import PARSER


def read(tmp_path, content):
    return read_corpus([write(tmp_path, {"train.conll": content, "README.txt": "About it."})], "conll").documents


@pytest.mark.parametrize("separator", [" ", "\t", " NNP B-NP "])
@pytest.mark.parametrize(
    "tags",
    [
        "I-PER I-PER B-PER O I-Geo-Area I-ORG",
        "B-PER I-PER B-PER O B-Geo-Area B-ORG",
        "B-PER E-PER S-PER O S-Geo-Area S-ORG",
        "B-PER L-PER U-PER O U-Geo-Area U-ORG",
    ],
)
def test_every_scheme_gives_the_same_spans(tmp_path, tags, separator):
    lines = map(separator.join, zip(["Ann", "Berg", "Bo", "#", "Rome", "#Acme"], tags.split()))
    (document,) = read(tmp_path, "\r\n".join(lines))
    assert (document.text, document.part) == ("Ann Berg Bo # Rome #Acme", "train")
    assert [(row.label, row.text) for row in document.annotations] == [
        ("PER", "Ann Berg"),
        ("PER", "Bo"),
        ("Geo-Area", "Rome"),
        ("ORG", "#Acme"),
    ]


SENTENCES = "# text = blood type O\nWe O\nmet O\nAnn I-PER\n\n\n# a comment\nBo I-PER\nleft O\n"


def test_marks_divide_documents_whose_sentences_stay_sentences(tmp_path):
    first, second = read(tmp_path, f"-DOCSTART- -X- O\n\n{SENTENCES}\n-DOCSTART-\nRain O\n")
    assert ([row.text for row in first.annotations], second.text) == (["Ann", "Bo"], "Rain")
    assert PARSER.parse(first).sentence == [0, 0, 0, 1, 1]


def test_without_marks_each_sentence_is_a_document(tmp_path):
    assert [document.text for document in read(tmp_path, SENTENCES)] == ["We met Ann", "Bo left"]


@pytest.mark.parametrize("line", ["Ann", "Ann PER", "B-PER Ann"])
def test_a_line_without_a_tag_is_named(tmp_path, line):
    with pytest.raises(IgiError, match=r"train\.conll, line 2: expected a token first"):
        read(tmp_path, f"We O\n{line}\n")
