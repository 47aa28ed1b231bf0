import gzip
import io
import json
import logging
import re
from pathlib import Path

import openpyxl
import pytest

from pipeline.documents import MAX_DOCUMENT_CHARACTERS
from pipeline.errors import IgiError
from pipeline.formats.texts import TextSource
from tests.running import DATA, json_lines, write

CASES = DATA / "cases" / "texts"


def workbook(**sheets):
    book, file = openpyxl.Workbook(), io.BytesIO()
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    book.save(file)
    return file.getvalue()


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
        {"a.tsv": 'id\ttext\n7\t"Zoë left, fast."\n8\t""\n'},
        {"a.csv": 'id,text\r\n7,"Zoë left, fast."\r\n8,\r\n'.encode("utf-16")},
        {"a.txt": '\ufeffid\ttext\r\n7\t"Zoë left, fast."\r\n8\t\r\n'.encode("utf-16-be")},
        {"a.txt": "Export of May\t\r\nid\ttext\r\n7\tZoë left, fast.\r\n8\t\r\n".encode("utf-16")},
        {"a.txt": "id\ttext\r\n7\tZoë left, fast.\r\n8\t\r\n"},
        {"7.txt.gz": gzip.compress("Zoë left, fast.".encode("utf-16")), "8.txt": "".encode("utf-16")},
        {"a.csv.gz": gzip.compress('id,text\n7,"Zoë left, fast."\n8,\n'.encode())},
        {"a.json": json.dumps([{"id": 7, "text": "Zoë left, fast."}, {"id": 8, "text": ""}], indent=1), "b.json": "{}"},
        {
            "a.xlsx": workbook(News=[["Export of May"], ["ID", "Text"], [7, "Zoë left, fast."], [], [8]]),
            "~$a.xlsx": "x",
        },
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
        ({"a.jsonl": '{"text": "x", "a": [{"b": "\\ud83d"}]}'}, r"line 1: the column 'a' holds half of a surrogate"),
        ({"a.jsonl": '{"text": "x", "\\ud83d": 1}'}, r"line 1: the column '\\ud83d' holds half of a surrogate"),
        ({"a.jsonl": '{"text": "x", "a": ' + "9" * 5000 + "}"}, r"a\.jsonl, line 1: a number is too long"),
        ({"a.csv": "text\n" + "x" * 4_100_000}, r"a\.csv, line 2: a cell is past the limit"),
        ({"a.txt": "x" * (MAX_DOCUMENT_CHARACTERS + 1)}, r"a\.txt: past the limit"),
        ({"a.odt": "x"}, r"no documents found.*a\.odt"),
        ({"a.txt.gz": gzip.compress(b"Tom left.")[:-9]}, r"a\.txt\.gz: cut short or damaged"),
        ({"a.txt.gz": "Tom left."}, r"a\.txt\.gz: Not a gzipped file"),
        ({"a.tsv": 'id\ttext\n1\t"Go\n2\t12"\n3\t"a\tb"\n'}, r"a\.tsv, line 2: a quote joins lines"),
        ({"a.csv": "id,text\n1,x\n".encode("utf-16-le")}, r"a\.csv: not utf-8 text.*utf-16-le"),
    ],
)
def test_bad_input_names_the_file_the_place_and_the_cause(tmp_path, files, message):
    with pytest.raises(IgiError, match=message):
        read(tmp_path, files)


@pytest.mark.parametrize("encoding", ["utf-16", "utf-16-le", "utf-32", "cp1252"])
def test_a_named_encoding_reads_the_file(tmp_path, encoding):
    assert read(tmp_path, {"a.txt": "Zoë".encode(encoding)}, encoding=encoding) == [("a", "Zoë")]


def test_a_byte_order_mark_overrules_the_named_encoding(tmp_path):
    files = {"a.txt": "Zoë".encode("cp1252"), "b.txt": "Zoë".encode("utf-8-sig"), "c.txt": "Zoë".encode("utf-16")}
    assert [text for _, text in read(tmp_path, files, encoding="cp1252")] == ["Zoë"] * 3


@pytest.mark.parametrize(
    "files",
    [
        {"a.csv": 'text\r\nTom left,"fast", at 5;\r\n"One,\ntwo"\r\n'},
        {"a.txt": 'text\r\n"Tom left,""fast"", at 5;"\r\n"One,\ntwo"\r\n'.encode("utf-16")},
    ],
)
def test_each_line_of_a_table_with_one_column_is_one_text(tmp_path, files):
    assert read(tmp_path, files) == [("a-1", 'Tom left,"fast", at 5;'), ("a-2", "One,\ntwo")]


def test_a_story_that_starts_with_the_word_text_is_no_table(tmp_path):
    assert read(tmp_path, {"a.txt": "Text\nTom left.\n"}) == [("a", "Text\nTom left.\n")]


@pytest.mark.parametrize(
    ("name", "beginnings"),
    [
        ("rows.csv", {"rows-1": "Rebels", "rows-3": "Two"}),
        ("quote.tsv", {"1": '"Never', "2": "Two", "3": "Police", "4": "The", "5": "Planes"}),
        ("quote2.tsv", {"1": '"Never', "2": "Two"}),
        ("arr.json", {"arr-1": "Planes", "arr-2": "Two"}),
        ("a.txt.gz", {"a": "Planes"}),
        ("xml/c.tab", {"1": "Police"}),
        ("sub", {"2023/01": "Planes", "2024/01": "Two"}),
        ("two", {"feb/1": "Two", "jan/1": "Planes"}),
        ("ownwork", {"a": "Planes", "b": "Planes"}),
    ],
)
def test_each_document_can_be_joined_back_to_its_row_or_file(name, beginnings):
    assert {found.doc_id: found.text.split()[0] for found in TextSource((str(CASES / name),))} == beginnings


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("typecol.csv", "no column 'text' in 'id,type,body'"),
        ("u16le.txt", "not utf-8 text.*utf-16-le"),
        ("a.xlsx", "not a readable Excel workbook"),
    ],
)
def test_what_is_not_text_is_refused_by_name(name, message):
    with pytest.raises(IgiError, match=f"{name}: {message}"):
        TextSource((str(CASES / name),)).check()


def test_every_sheet_is_read_and_whatever_is_skipped_is_named(tmp_path, caplog, monkeypatch):
    sheets = {"Jan": [["id", "text"], [1, "One"]], "Feb": [["id", "text"], [1, "Two"]], "Notes": [["to do"]]}
    files = {"news.xlsx": workbook(**sheets), "b.xml": "<a/>", ".draft.txt": "Three", "b.ann": ""}
    (tmp_path / "loop").symlink_to(tmp_path)
    monkeypatch.setattr(logging.getLogger("igi"), "propagate", True)
    assert read(tmp_path, files) == [("Jan/1", "One"), ("Feb/1", "Two")]
    assert re.search(r"Skipping 3 .*\.draft\.txt, .*b\.xml, .*news\.xlsx, sheet Notes", caplog.text)


def test_a_folder_that_cannot_be_read_is_an_error(tmp_path, monkeypatch):
    def iterdir(folder, allowed=Path.iterdir):
        if folder.name == "locked":  # no folder is locked to root, who may be running the tests
            raise PermissionError(13, "Permission denied")
        return allowed(folder)

    monkeypatch.setattr(Path, "iterdir", iterdir)
    with pytest.raises(IgiError, match="locked: Permission denied"):
        read(tmp_path, {"a.txt": "One", "locked/b.txt": "Two"})


def test_a_work_folder_is_passed_over_but_not_the_users_files_in_it(tmp_path):
    files = {"work/.igi/cleaning": "", f"work/unpacked/{'0' * 20}/cached.txt": "One", "work/mine.txt": "Two"}
    assert read(tmp_path, files) == [("mine", "Two")]
