import pytest

from pipeline.documents import MAX_DOCUMENT_CHARACTERS
from pipeline.errors import IgiError
from pipeline.formats.texts import TextSource
from tests.commands import json_lines, write


def read(folder, files, **options):
    source = TextSource((str(write(folder, files)),), **options)
    source.check()
    return [(document.doc_id, document.text) for document in source]


@pytest.mark.parametrize(
    "files",
    [
        {"a.csv": 'id,text\n7,"Zoë left, fast."\n8,\n'},
        {"a.csv": '\ufeffid,text\r\n7,"Zoë left, fast."\r\n\r\n8,\r\n,\r\n'},
        {"a.csv": "Export of May\n\nID; Text \n7;Zoë left, fast.\n8;\n"},
        {"a.tsv": "id\ttext\n7\tZoë left, fast.\n8\t\n"},
        {"a.jsonl": "\ufeff" + json_lines({"id": 7, "text": "Zoë left, fast."}, {"id": "8", "text": None}) + "\r\n"},
        {"x y/7.txt": "\ufeffZoë left, fast.", "é/8.TXT": "", ".hidden.txt": "no"},
    ],
)
def test_every_kind_of_file_gives_the_same_documents(tmp_path, files):
    assert sorted(read(tmp_path, files)) == [("7", "Zoë left, fast."), ("8", "")]


def test_named_columns_and_default_ids(tmp_path):
    files = {"news.csv": 'key,body\nk,"One.\r\nTwo."\n'}
    assert read(tmp_path, files, text_column="body", id_column="key") == [("k", "One.\r\nTwo.")]
    assert read(tmp_path, files, text_column="body") == [("news-1", "One.\r\nTwo.")]


@pytest.mark.parametrize(
    ("files", "message"),
    [
        ({"a.csv": "id,body\n1,x\n"}, r"a\.csv: no column 'text'.*--text-column"),
        ({"a.csv": "id,text\n1,Tom left, fast.\n"}, r"a\.csv, line 2: 3 cells under a header of 2"),
        ({"a.csv": 'id,text\n1,"Tom left\n2,x\n'}, r"a\.csv, line 2: broken CSV"),
        ({"a.csv": "id,text\n1,x\n1,y\n"}, r"a\.csv, line 3: duplicate document id '1', also in .*line 2"),
        ({"a.jsonl": '{"text": 3}'}, r"a\.jsonl, line 1: 'text' is not text"),
        ({"a.jsonl": '{"text": "\\ud83d"}'}, r"a\.jsonl, line 1: character 0 is half of a surrogate pair"),
        ({"a.txt": "Zoë".encode("cp1252")}, r"a\.txt: not utf-8 text.*--encoding"),
        ({"a.txt": "Zoë".encode("utf-16")}, r"a\.txt: not utf-8 text.*--encoding"),
        ({"a.txt": "x" * (MAX_DOCUMENT_CHARACTERS + 1)}, r"a\.txt: .* past the limit"),
        ({"a.pdf": "x"}, "no documents found"),
    ],
)
def test_bad_input_names_the_file_the_place_and_the_cause(tmp_path, files, message):
    with pytest.raises(IgiError, match=message):
        read(tmp_path, files)


def test_a_named_encoding_reads_the_file(tmp_path):
    assert read(tmp_path, {"a.txt": "Zoë".encode("utf-16")}, encoding="utf-16") == [("a", "Zoë")]
