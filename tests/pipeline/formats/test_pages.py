"""Web pages, PDFs, Word files, services' responses and tables with titles."""

import gzip
import json
import zipfile

import pytest

from pipeline.errors import IgiError
from pipeline.formats import pages
from pipeline.formats.texts import TextSource
from pipeline.tables import read_documents
from pipeline.text.readable import readable
from tests.running import run

LEAD = "Rebels attacked a depot near Zoë's café on Monday."
ARTICLE = f"Depot raid\n\n{LEAD}\n\nPolice didn't arrest the driver."
BODY = f"<h1>Depot raid</h1><p>{LEAD.replace('a depot', 'a <b>depot</b>')}</p>\n"
BODY += "<p>Police didn&#39;t\n arrest the driver.</p>"
MENU = '<nav><ul><li><a href="/">Home</a></li><li><a href="/a">Police arrested a banker</a></li></ul></nav>'
FOOT = "<aside><p>Troops bombed a bridge.</p></aside><footer><p>Copyright 2019 Daily Ledger</p></footer>"
HEAD = (
    '<!doctype html><html><head><meta charset="{}"><title>Depot raid - Daily Ledger</title>'
    '<meta property="article:published_time" content="2021-03-05T10:00:00Z"><script>var a = "Troops died";</script>'
    "</head><body>"
)
RECORDS = [{"title": "Depot raid", "text": LEAD}, {"title": None, "text": "Two died."}]


def documents(path, **options):
    return list(TextSource((str(path),), **options))


def saved(path, content):
    path.parent.mkdir(exist_ok=True)
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return path


def pdf(*pages_of_lines):
    """The smallest PDF that a reader accepts."""
    objects = ["<</Type/Catalog/Pages 2 0 R>>", "", "<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>"]
    for lines in pages_of_lines:
        stream = "BT /F1 12 Tf 14 TL 50 750 Td " + " ".join(f"({line}) Tj T*" for line in lines) + " ET"
        objects.append(f"<</Length {len(stream)}>>stream\n{stream}\nendstream")
        page = "/Type/Page/Parent 2 0 R/MediaBox[0 0 612 792]/Resources<</Font<</F1 3 0 R>>>>"
        objects.append(f"<<{page}/Contents {len(objects)} 0 R>>")
    kids = " ".join(f"{number} 0 R" for number in range(5, len(objects) + 1, 2))
    objects[1] = f"<</Type/Pages/Kids[{kids}]/Count {len(pages_of_lines)}>>"
    body = "".join(f"{number} 0 obj\n{content}\nendobj\n" for number, content in enumerate(objects, 1))
    return f"%PDF-1.4\n{body}trailer\n<</Root 1 0 R>>\n%%EOF".encode()


def docx(path, body):
    namespace = "http://schemas.openxmlformats.org/wordprocessingml/2006/main"
    xml = f'<w:document xmlns:w="{namespace}"><w:body>{body}</w:body></w:document>'
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("word/document.xml", xml)
    return path


@pytest.mark.parametrize("holder", ["article", "main", "div"])
@pytest.mark.parametrize(
    ("name", "encode"),
    [
        ("a.html", lambda page: page.format("utf-8").encode()),
        ("a.HTM", lambda page: page.format("utf-8").replace("\n", "\r\n").encode("utf-8-sig")),
        ("a.html", lambda page: page.format("utf-8").encode("utf-16")),
        ("a.html", lambda page: page.format("windows-1252").encode("cp1252")),
        ("a.xhtml", lambda page: b'<?xml version="1.0" encoding="utf-8"?>' + page.format("utf-8").encode()),
        ("a.html.gz", lambda page: gzip.compress(page.format("utf-8").encode())),
    ],
)
def test_a_web_page_gives_its_article_title_and_date_however_it_was_saved(tmp_path, name, encode, holder):
    (document,) = documents(saved(tmp_path / name, encode(f"{HEAD}{MENU}<{holder}>{BODY}</{holder}>{FOOT}")))
    assert (document.doc_id, document.text) == ("a", ARTICLE)
    assert document.metadata == {"title": "Depot raid", "date": "2021-03-05"}


@pytest.mark.parametrize("holder", ["article", "div"])
@pytest.mark.parametrize(
    ("markup", "paragraphs"),
    [
        (
            "<p>Police held\nTom Berg and the<br>driver <time>today</time>.</p>",
            ["Police held Tom Berg and the driver today."],
        ),
        ("<h2>Toll</h2><ul><li>Two died</li><li>Six fled</li></ul>", ["Toll", "Two died", "Six fled"]),
        ('<ul><li>Two died</li><li><a href="/a">Six</a> fled the town</li></ul>', ["Two died", "Six fled the town"]),
        ("<table><tr><th>Who</th></tr><tr><td>Police</td><td>left</td></tr></table>", ["Who", "Police", "left"]),
        (f"<div>{LEAD.upper()}</div>", [LEAD.upper()]),
        ("<ul><li>Two\x08died<ul><li>Six fled</li></ul></li></ul>", ["Two died", "Six fled"]),
        ("<h1>Depot raid</h1>", []),
        ('<div role="dialog"><p>We store cookies.</p></div><div hidden><p>Troops fled.</p></div>', []),
        ('<ul><li><a href="/a">Troops bombed a bridge</a></li></ul>', []),
    ],
)
def test_an_article_keeps_its_own_parts_as_paragraphs_and_no_others(tmp_path, holder, markup, paragraphs):
    page = f"{HEAD.format('utf-8')}<{holder}>{BODY}{markup}<p>Talks ended.</p></{holder}>"
    assert documents(saved(tmp_path / "a.html", page))[0].text == "\n\n".join([ARTICLE, *paragraphs, "Talks ended."])


def test_the_only_page_number_of_a_pdf_is_dropped(tmp_path):
    content = pdf(["Rebels fired at"], ["four soldiers.", "- 2 -"])
    assert documents(saved(tmp_path / "a.pdf", content))[0].text == "Rebels fired at\nfour soldiers."


def test_a_line_break_in_a_word_file_parts_its_words(tmp_path):
    body = "<w:p><w:r><w:t>A raid</w:t><w:br/><w:t>Police left.</w:t></w:r></w:p>"
    assert documents(docx(tmp_path / "a.docx", body))[0].text == "A raid\n\nPolice left."


@pytest.mark.parametrize(
    ("content", "column"),
    [
        ({"data": [{"id": "x", "text": LEAD}], "includes": {"posts": [{"text": "Quoted."}]}}, "text"),
        ({"data": {"children": [{"kind": "t3", "data": {"id": "x", "selftext": LEAD}}]}}, "selftext"),
        ({"response": {"results": [{"id": "x", "fields": {"body": LEAD}}]}}, "fields.body"),
        ([{"id": "x", "content": {"rendered": LEAD}}], "content.rendered"),
    ],
)
def test_a_services_texts_are_found_inside_its_records(tmp_path, content, column):
    (document,) = documents(saved(tmp_path / "a.json", json.dumps(content)), text_column=column)
    assert (document.doc_id, document.text) == ("x", LEAD)


def test_a_piece_of_html_is_a_page_and_no_date_is_guessed(tmp_path):
    (document,) = documents(saved(tmp_path / "a.html", "<p>On 3 March 2015, rebels attacked.</p>"))
    assert (document.text, document.metadata["date"]) == ("On 3 March 2015, rebels attacked.", None)


def test_a_sentence_of_a_pdf_runs_over_hyphens_and_running_heads(tmp_path):
    lines = ["Rebels attacked a depot on Monday and kil-", "led four soldiers before they fled to the"]
    content = pdf(["Daily Ledger", "Depot raid", *lines, "Page 1"], ["Daily Ledger", "Ostrian border.", "Page 2"])
    (document,) = documents(saved(tmp_path / "a.pdf", content))
    assert readable(document).text.split("\n\n") == [
        "Depot raid",
        "Rebels attacked a depot on Monday and killed four soldiers before they fled to the Ostrian border.",
    ]


def test_a_word_file_gives_its_paragraphs_and_tables_with_changes_accepted(tmp_path):
    def run_of(text):
        return f'<w:r><w:t xml:space="preserve">{text}</w:t></w:r>'

    changes = f"<w:del><w:r><w:delText>never </w:delText></w:r></w:del><w:ins>{run_of('left.')}</w:ins>"
    table = f"<w:tbl><w:tr><w:tc><w:p>{run_of('Two died.')}</w:p></w:tc></w:tr></w:tbl>"
    body = f"<w:p>{run_of('A raid')}</w:p><w:p>{run_of('Police ')}{changes}</w:p>{table}"
    assert documents(docx(tmp_path / "a.docx", body))[0].text == "A raid\n\nPolice left.\n\nTwo died."


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.pdf", pdf([]), "has no text. If it is a scan"),
        ("a.pdf", b"%PDF-1.4 cut short", "not a readable PDF"),
        ("a.docx", b"plain words", "not a readable Word file"),
        ("a.html", "", "has no text"),
        ("a.html", MENU, "has no text"),
        ("a.html", "<p>First.</p>" + "<div>" * 5000 + "Second.", "limit of 250 levels"),
        ("a.html", "<p>a</p>" * 50_001, "limit of 50,000 elements"),
        ("a.html.gz", gzip.compress(b" " * 20_000_001), "limit of 20,000,000 bytes"),
        ("a.json", json.dumps({"new": RECORDS, "old": RECORDS}), "several lists hold texts .*new.*old"),
        ("a.json", json.dumps({"articles": [{"content": "A."}]}), "articles item 1: no 'text' among .*content"),
        ("a.json", json.dumps({"body": "Two men died.", "tags": []}), "no 'text' among .*body"),
    ],
    ids=lambda value: value[:30] if isinstance(value, str) else "",
)
def test_a_file_that_cannot_be_read_is_refused_with_the_cause(tmp_path, name, content, cause):
    with pytest.raises(IgiError, match=f"{name}.*{cause}"):
        documents(saved(tmp_path / name, content))


def test_a_word_file_is_measured_unpacked(tmp_path):
    with pytest.raises(IgiError, match="unpacked, it is past the limit"):
        documents(docx(tmp_path / "a.docx", " " * pages.MAX_MARKUP_BYTES))


def test_a_folders_scans_frames_and_originals_of_text_files_are_named_and_skipped(tmp_path, caplog):
    for name in ("a.html", "a_files/advert.html", "b.html"):
        saved(tmp_path / name, BODY)
    saved(tmp_path / "b.txt", ARTICLE)
    saved(tmp_path / "scan.pdf", pdf([]))
    TextSource((str(tmp_path),)).check()
    assert [document.path.name for document in documents(tmp_path)] == ["a.html", "b.txt"]
    assert all(name in caplog.text for name in ("advert.html", "b.html", "scan.pdf"))


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.json", json.dumps(RECORDS)),
        ("a.json", json.dumps({"status": "ok", "errors": [], "articles": RECORDS})),
        ("a.json", json.dumps({"status": "ok", "articles": RECORDS}, indent=2).encode("utf-16")),
        ("a.json", json.dumps({"status": "ok", "articles": RECORDS}, indent=2).replace("{\n", "{", 1)),
        ("a.json", json.dumps({"note": "All rights reserved.", "response": {"docs": RECORDS, "facets": [{"a": 1}]}})),
        ("a.jsonl", "\n".join(json.dumps({"page": 1, "data": page}) for page in (RECORDS[:1], RECORDS[1:], []))),
        ("a.csv", f"Title,text\nDepot raid,{LEAD}\n,Two died.\n"),
        ("a.csv", f'title;text\r\nDepot raid;"Depot raid\n\n{LEAD}"\r\n;Two died.\r\n'.encode("utf-8-sig")),
    ],
)
@pytest.mark.parametrize("is_in_folder", [False, True])
def test_records_and_their_titles_are_read_in_each_form(tmp_path, name, content, is_in_folder):
    path = saved(tmp_path / name, content)
    read = documents(tmp_path if is_in_folder else path, title_column="title")
    assert [(each.doc_id, each.text) for each in read] == [("a-1", f"Depot raid\n\n{LEAD}"), ("a-2", "Two died.")]


def test_a_title_is_read_only_if_asked_for(tmp_path):
    path = saved(tmp_path / "a.json", json.dumps(RECORDS))
    assert documents(path)[0].text == LEAD
    with pytest.raises(IgiError, match=r"no 'headline' among .*--title-column"):
        documents(path, title_column="headline")


def test_a_pages_text_is_stored_with_its_events_and_igis_own_page_is_no_input(tmp_path):
    saved(tmp_path / "pages" / "a.html", HEAD.format("utf-8") + MENU + BODY)
    run(tmp_path, "igi", "extract", "pages", "--out", "events.parquet")
    (result,) = read_documents(tmp_path / "events.parquet")
    assert (result.text, result.metadata["date"]) == (ARTICLE, "2021-03-05")
    assert "attacked" in [result.text[row.start : row.end] for row in result.of_kind("trigger")]
    run(tmp_path, "igi", "view", "events.parquet", "--out", "view.html")
    (tmp_path / "view.html").rename(tmp_path / "pages" / "view.html")
    assert [document.doc_id for document in documents(tmp_path / "pages")] == ["a"]
