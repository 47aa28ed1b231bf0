"""The page's view of events, in Chromium and in Firefox."""

import pytest

from tests.running import csv_rows, json_lines, run, write

pytestmark = pytest.mark.parametrize("browser", ["chromium", "firefox"], indirect=True)
NEWS = {
    "deal": (
        "2021-03-10",
        "Microsoft Corp. laid off 900 workers on Monday. It also sued Motorola in Seattle.",
    ),
    "=1+1": ("2021-04-02", "Google sued Microsoft in London on Thursday."),
    "named": ("2021-04-05", "Police arrested Jan Müller in Berlin. He had used Microsoft software."),
    "bomb": ("2021-05-04", "A bomb killed 12 people in Kabul on Monday. Nobody was arrested."),
    "again": ("2021-05-05", "The UN said that a bomb killed 14 people in Kabul on Monday."),
    "unrest": ("2021-05-20", "Gunmen may attack the O’Neil family in Lima."),
}


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("news")
    records = ({"id": name, "date": date, "text": text} for name, (date, text) in NEWS.items())
    write(folder, {"news.jsonl": json_lines(*records)})
    for name in ("events.parquet", "events.csv"):
        run(folder, "igi", "extract", "news.jsonl", "--out", name)
    run(folder, "igi", "incidents", "events.parquet", "--out", "incidents.csv")
    run(folder, "igi", "view", "events.parquet")
    return folder


@pytest.fixture
def view(page, folder):
    page.goto((folder / "events.html").as_uri())
    return page


def control(page, name):
    return page.locator(f"#choices [name={name}]")


def types(page):
    return page.locator("#rows .row a").all_text_contents()


def downloaded(page, path):
    path.unlink(missing_ok=True)
    page.click("#download")
    for _ in range(200):
        page.wait_for_timeout(100)
        if path.exists() and path.stat().st_size:
            return path
    raise AssertionError("nothing was downloaded")


def test_one_organisations_events_are_found_through_its_pronoun_and_downloaded(view, folder, downloads):
    view.locator("#by-who a", has_text="Microsoft").click()
    wanted = [row for row in csv_rows(folder / "events.csv") if row["doc_id"] in ("deal", "'=1+1")]
    assert types(view) == [row["event_type"] for row in wanted] and len(wanted) == 3
    assert csv_rows(downloaded(view, downloads / "events.csv")) == wanted
    control(view, "part").select_option("Plaintiff")
    assert [row["doc_id"] for row in csv_rows(downloaded(view, downloads / "events.csv"))] == ["deal"]


def test_without_a_filter_the_download_is_the_commands_file(view, folder, downloads):
    assert downloaded(view, downloads / "events.csv").read_bytes() == (folder / "events.csv").read_bytes()
    control(view, "rows").select_option("incidents")
    assert downloaded(view, downloads / "incidents.csv").read_bytes() == (folder / "incidents.csv").read_bytes()


def test_counts_the_timeline_and_the_map_filter_together(view):
    view.locator("#map circle[data-value^=Kabul]").click()
    assert types(view) == ["Die", "Die"]
    view.get_by_role("link", name="Clear").first.click()
    view.locator("#by-date a", has_text="2021-04").click()
    assert types(view) == ["Sue", "Arrest-Jail"]
    view.locator("#by-type a", has_text="Sue").click()
    assert types(view) == ["Sue"] and view.locator("#by-country a").all_text_contents() == ["United Kingdom 1"]
    view.get_by_role("link", name="Clear").first.click()
    view.locator("#timeline rect").first.click()
    assert len(types(view)) == 2 and "900 workers" in view.inner_text("#rows")


def test_events_that_did_not_happen_look_different_and_can_be_left_out(view):
    assert view.locator(".row.unreal .mark").all_text_contents() == ["negated", "possible"]
    before = len(types(view))
    control(view, "negated").check()
    control(view, "possible").check()
    assert (len(types(view)), view.locator(".row.unreal").count()) == (before - 2, 0)


def test_search_forgives_accents_and_quotes_and_can_match_whole_words(view):
    for words, found in (("muller", ["Arrest-Jail"]), ("O'Neil", ["Attack"])):
        control(view, "q").fill(words)
        assert types(view) == found
    control(view, "q").fill("UN")
    assert "O’Neil" in view.inner_text("#rows")  # through "Gunmen"
    control(view, "whole").check()
    assert "O’Neil" not in view.inner_text("#rows") and "14 people" in view.inner_text("#rows")


def test_an_incident_shows_all_its_reports_with_their_arcs(view):
    control(view, "rows").select_option("incidents")
    view.locator("#rows .row", has_text="Kabul").locator("a").first.click()
    assert view.locator("#evidence h3 a").all_text_contents() == ["bomb", "again"]
    assert view.locator("#evidence button.arc.hit", has_text="Victim").count() == 2
