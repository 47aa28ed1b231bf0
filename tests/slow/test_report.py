"""The report and the view of sentences, in headless Chromium."""

import json
import re

import pytest

from pipeline.report.page import render_page
from pipeline.tables import by_id, write_documents
from tests.running import run
from tests.toy import annotated

LABELS, ARCS = "#text button.node", "#text button.arc"
# For each linked figure: its text, what the view then says, and the labels that it marks on all of its pages.
CLICK_EVERY_FIGURE = """() => [...document.querySelectorAll("td a")].map((link) => {
  link.click();
  const [summary, marked] = [document.getElementById("count").textContent, new Set()];
  for (let later = link; later; later?.click()) {
    for (const hit of document.querySelectorAll("#text button.hit")) marked.add(hit.dataset.item);
    later = [...document.querySelectorAll("#Sentences .pages a")].find((turn) => turn.text.startsWith("Later"));
  }
  return {shown: link.textContent, summary, marked: marked.size};
})"""
# Labels or words that stick out of the column of sentences, and pairs of labels that cover each other.
OUT_OF_PLACE = """() => {
  const edge = document.getElementById("text").getBoundingClientRect(), box = (found) => found.getBoundingClientRect();
  const labels = [...document.querySelectorAll("#text button")].map(box);
  const all = [...labels, ...[...document.querySelectorAll(".words > *")].map(box)];
  const cover = (a, b) =>
    a !== b && a.left < b.right - 1 && b.left < a.right - 1 && a.top < b.bottom && b.top < a.bottom;
  return [all.filter((a) => a.right > edge.right + 1 || a.left < edge.left - 1).length,
          labels.filter((a) => labels.some((b) => cover(a, b))).length];
}"""


@pytest.fixture
def show(page, tmp_path):
    def opened(documents, readings=None, address="#view=Sentences"):
        html = render_page("test", documents, readings or {"Final": by_id(documents)}, has_gold=bool(readings))
        (tmp_path / "page.html").write_text(html)
        page.goto("about:blank")  # or a new address of the same file would not load it again
        page.goto((tmp_path / "page.html").as_uri() + address)

    return opened


def control(page, name):
    return page.locator(f"#filters [name={name}]")


def test_every_linked_figure_opens_as_many_annotations_as_it_counts(page, results):
    page.goto((results / "report.html").as_uri())
    opened = page.evaluate(CLICK_EVERY_FIGURE)
    assert len(opened) > 200 and {0, 1, 2} < {figure["marked"] for figure in opened}
    for figure in opened:
        count, total = re.search(r": (\d+)(?: of (\d+))? ", figure["summary"]).groups()
        labels = re.search(r", at (\d+) label", figure["summary"])
        assert figure["marked"] == int(labels[1] if labels else count), figure
        if figure["shown"].isdigit():
            assert figure["shown"] == count, figure
        elif total and "reach" not in figure["summary"]:  # a precision, a recall or an F1
            share = 100 * (1 - int(count) / int(total)) if int(total) else 0
            assert float(figure["shown"].split()[0]) == pytest.approx(share, abs=0.051), figure


def test_the_main_scores_open_the_errors_that_the_metrics_count(page, results):
    page.goto((results / "report.html").as_uri())
    metrics = json.loads((results / "metrics.json").read_text())["systems"]
    assert {"Scores", "Dev score by epoch", "Test F1 gained since the first pass"} <= set(
        page.locator("figcaption").all_inner_texts()
    )
    for column, system in ((0, "baseline"), (6, "igi")):
        counts = metrics[system]["test"]["argument_classification"]
        for cell, total in enumerate((counts["predicted"], counts["gold"]), column):
            row = page.locator("#Results table").first.locator("tr", has_text="Argument classification")
            row.locator("a").nth(cell).click()
            assert f": {total - counts['correct']} of {total} " in page.inner_text("#count")
            page.go_back()
    assert metrics["baseline"]["test"]["argument_classification"]["f1"] < 100


def test_finding_selecting_linking_reloading_and_going_back(page, results):
    page.goto((results / "report.html").as_uri() + "#view=Sentences")
    everything = page.inner_text("#count")
    control(page, "changed").check()
    control(page, "q").fill("the  STRIKES")
    found = page.inner_text("#count")
    page.locator(f"{LABELS}.hit.right").first.focus()
    page.keyboard.press("Enter")
    panel = page.inner_text("#panel")
    assert all(
        part in panel for part in ("strikes", "Confidence", "In the first pass", "Events elsewhere in the document")
    )
    assert page.locator(f"{LABELS}.removed, {LABELS}.missed").count()
    page.reload()
    assert (page.inner_text("#count"), page.inner_text("#panel")) == (found, panel)
    page.locator("#text h3 a").first.click()
    assert (control(page, "q").input_value(), page.locator("#text h3").count()) == ("", 1)
    page.go_back()
    assert (control(page, "q").input_value(), page.inner_text("#count")) == ("the  STRIKES", found)
    page.keyboard.press("Escape")
    assert page.is_hidden("#panel")
    page.go_back(), page.go_back()
    assert (control(page, "changed").is_checked(), page.inner_text("#count")) == (False, everything)


def test_a_table_sorts(page, results):
    page.goto((results / "report.html").as_uri() + "#view=Errors")
    table = page.locator("#Errors table").first
    table.get_by_role("button", name="Gold").dblclick()
    counts = list(map(int, table.locator("td:nth-child(2)").all_inner_texts()))
    assert counts == sorted(counts) != sorted(counts, reverse=True)


def test_an_argument_on_another_trigger_is_right_as_the_scores_count_it(page, show):
    text = "[Ann|P|By<{}] [left|!Go] and [fled|!{}]."
    show([annotated(text.format(1, "Go"))], {"Final": by_id([annotated(text.format(2, "Go"))])})
    assert page.locator(ARCS).all_inner_texts() == ["✓ By"]
    show(
        [annotated(text.format(1, "Go"))],
        {"Final": by_id([annotated(text.format(1, "Die"))])},
        "#view=Sentences&type=Go&status=missed",
    )
    assert sorted(page.locator(LABELS).all_inner_texts()) == ["○ Go", "✓ Go", "✓ P", "✗ Die"]
    assert page.locator(f"{LABELS}.hit").all_inner_texts() == ["○ Go"]


def test_text_stays_text_with_its_line_ends_and_its_emoji(page, tmp_path):
    markup = "👩‍🚒 </script><img src=x onerror=alert(1)>\n-  [Tom|<b>|Agent<1] [left|!Go]."
    write_documents(tmp_path / "found.parquet", [annotated(markup, "<i>it's</i>")], [])
    run(tmp_path, "igi", "view", "found.parquet")
    page.goto((tmp_path / "found.html").as_uri() + "#view=Sentences")
    assert page.locator("#text mark").all_inner_texts() == ["Tom", "left"]
    assert page.locator(".words").all_inner_texts() == ["👩‍🚒 </script><img src=x onerror=alert(1)>", "-  Tom left."]
    page.locator(LABELS).first.click()
    assert page.inner_text("#panel code") == "igi explain TABLE --doc='<i>it'\\''s</i>' --entity 45:48 --label='<b>'"
    assert page.locator("img, #text b, i").count() == 0
    assert "first pass" not in page.inner_text("body")


def test_nested_spans_two_events_on_one_trigger_links_and_clusters(page, show):
    sales = annotated("[Ann|P|By<1] [sold|!Sale+Sale] [3 [kg|Unit] of tea|Goods|Item<1] and [oil|Goods|Item<2].", "2")
    theft = annotated(
        "[Acme|Firm|Victim<1] is a bank in the north. It was [robbed|!Theft]. The [theft|!Theft] hurt.", "10"
    )
    for row, sentence in zip(theft.annotations, (0, 1, 2, 0)):
        row.sentence, row.cluster = sentence, "one" if row.kind == "trigger" else None
    show([theft, sales, annotated("Nothing here.", "11")])
    assert page.locator("#text h3").all_inner_texts() == ["2", "10", "11 Nothing was found in this document."]
    assert {"Sale (1)", "Sale (2)", "Unit", "Theft #1"} < set(page.locator(LABELS).all_inner_texts())
    assert sorted(page.locator(ARCS).all_inner_texts()) == ["By (1)", "Item (1)", "Item (2)", "Victim ↑ Acme"]
    page.get_by_role("button", name="robbed").click()
    assert page.locator("#text .lit").count() == 2


@pytest.mark.parametrize("width", [1366, 390])
def test_a_sentence_of_120_words_wraps_with_its_arcs(page, show, width):
    page.set_viewport_size({"width": width, "height": 800})
    fillers = " ".join(f"and then the [number{at} people|Person|Role{at}<0]" for at in range(23))
    show([annotated(f"They [listed|!List] {fillers} {'x' * 90} too.")])
    assert page.locator(".sentence").count() == 1
    assert page.locator(".words").count() > 4
    assert len(set(page.locator(ARCS).all_inner_texts())) == 23
    assert page.evaluate(OUT_OF_PLACE) == [0, 0]
    assert page.evaluate("document.documentElement.scrollWidth") == width


def test_a_filter_searches_2000_documents_and_draws_one_page_of_them(page, show):
    stories = "".join(f"[Ann|P|By<{2 * at + 1}] [left|!Go] home. " for at in range(9))
    show(
        [
            annotated(f"{stories}[Bo|P|By<19] [won|!{'Win' if at % 1000 == 500 else 'Go'}].", str(at))
            for at in range(2001)
        ]
    )
    assert page.inner_text("#count") == "20,010 sentences of 2,001 documents"
    assert page.locator(".sentence").count() == 30
    control(page, "type").select_option("Win")
    assert page.locator("#text h3").all_inner_texts() == ["500", "1500"]
    page.get_by_role("link", name="Clear").click()
    page.get_by_role("link", name="Later").first.click()
    assert page.locator("#text h3").first.inner_text() == "3"
