"""The report and the viewer, in headless Chromium."""

import shutil

import pytest
from playwright.sync_api import sync_playwright

from pipeline.tables import read_annotations, write_documents
from tests.running import run
from tests.toy import annotated


@pytest.fixture
def page():
    if not (chromium := shutil.which("chromium") or shutil.which("chromium-browser") or shutil.which("google-chrome")):
        pytest.skip("needs Chromium on PATH")
    problems = []
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=chromium).new_page(offline=True)
        page.on("pageerror", lambda error: problems.append(error))
        page.on("request", lambda request: request.url.startswith("file:") or problems.append(request.url))
        yield page
    assert problems == []


def test_the_report_shows_tables_curves_and_each_pass_against_the_gold(page, results):
    page.goto((results / "report.html").as_uri())
    captions = page.locator("figcaption").all_inner_texts()
    assert {"Scores", "Dev score by epoch", "Test F1 by pass", "Trigger classification by type"} <= set(captions)
    wrong = {0: 0, 2: 0}
    for doc_id, rows in read_annotations(results / "igi" / "test.parquet").items():
        page.select_option("#document", doc_id)
        for number in wrong:
            page.fill("#pass", str(number))
            wrong[number] += page.locator("#text .tag.wrong").count()
        assert page.inner_text("#pass-name") == "Final"
        assert page.locator("#text .tag:not(.missed)").count() == sum(row.is_node for row in rows)
        assert page.locator("#text svg g:not(.missed)").count() == sum(not row.is_node for row in rows)
    assert wrong[2] < wrong[0]


def test_the_viewer_keeps_text_as_text_and_counts_emoji_as_one(page, tmp_path):
    markup = "😀 </script><img src=x onerror=alert(1)> [Tom|<b>|Agent<1] [left|!Go]."
    document = annotated(markup, "<i>id</i>")
    write_documents(tmp_path / "found.parquet", [document], [])
    run(tmp_path, "igi", "view", "found.parquet")
    page.goto((tmp_path / "found.html").as_uri())
    assert page.locator("#text mark").all_inner_texts() == ["Tom", "left"]
    assert "</script><img src=x onerror=alert(1)>" in page.inner_text("#text")
    assert page.locator("img, b, i").count() == 0


def test_the_viewer_nests_spans_and_tells_two_events_on_one_trigger_apart(page, tmp_path):
    markup = (
        "[Ann|P|By<1] [sold|!Sale+Sale] [3 [kg|Unit] of tea|Goods|Item<1] and [[Bo|P|By<2]|Shop] [oil|Goods|Item<2]."
    )
    write_documents(tmp_path / "found.parquet", [annotated(markup)], [])
    run(tmp_path, "igi", "view", "found.parquet")
    page.goto((tmp_path / "found.html").as_uri())
    assert page.locator("#text mark mark").all_inner_texts() == ["kg"]
    assert {"Sale (1)", "Sale (2)", "Unit", "Shop"} < set(page.locator("#text .tag").all_inner_texts())
    assert sorted(page.locator("#text svg text").all_text_contents()) == ["By (1)", "By (2)", "Item (1)", "Item (2)"]


def test_the_viewer_shows_links_and_clusters(page, tmp_path):
    document = annotated(
        "[Acme|Firm|Victim<1] is a bank in the north. It was [robbed|!Theft]. The [theft|!Theft] hurt."
    )
    for row, sentence in zip(document.annotations, (0, 1, 2, 0)):
        row.sentence, row.cluster = sentence, "one" if row.kind == "trigger" else None
    write_documents(tmp_path / "found.parquet", [document], [])
    run(tmp_path, "igi", "view", "found.parquet")
    page.goto((tmp_path / "found.html").as_uri())
    assert page.locator("#text .link").all_inner_texts() == ["Victim ↑ Acme"]
    page.locator("#text .cluster").first.hover()
    assert page.locator("#text .lit > mark").all_inner_texts() == ["robbed", "theft"]
