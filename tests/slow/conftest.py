"""What only the slow tests need."""

import os
import shutil
from pathlib import Path

import pytest
from playwright.sync_api import sync_playwright


@pytest.fixture(scope="session")
def corpora():
    if not os.environ.get("IGI_CORPORA"):
        pytest.skip("set IGI_CORPORA to a folder of the open corpora (see docs/architecture.md)")
    return Path(os.environ["IGI_CORPORA"]).resolve()


@pytest.fixture(scope="module")
def downloads(tmp_path_factory):
    return tmp_path_factory.mktemp("downloads")


@pytest.fixture(scope="module")
def browser(request, downloads):
    """Chromium, or with the parameter "firefox" that."""
    is_firefox = getattr(request, "param", "") == "firefox"
    names = ("firefox-esr", "firefox") if is_firefox else ("chromium", "chromium-browser", "google-chrome")
    if not (program := next(filter(None, map(shutil.which, names)), None)):
        pytest.skip(f"needs {names[0]} on PATH")
    with sync_playwright() as playwright:
        if is_firefox:
            opened = playwright.firefox.launch(channel="moz-firefox", executable_path=program, downloads_path=downloads)
        else:
            opened = playwright.chromium.launch(executable_path=program)
        yield opened
        opened.close()


@pytest.fixture
def page(browser, downloads):
    """A page that must raise no error, and ask for nothing but files. What it downloads goes to `downloads`."""
    problems, page = [], browser.new_page(viewport={"width": 1366, "height": 768})
    page.set_default_timeout(20_000)
    page.on("pageerror", lambda error: problems.append(error))
    page.on(
        "request", lambda request: request.url.startswith(("file:", "blob:", "about:")) or problems.append(request.url)
    )
    if browser.browser_type.name == "chromium":  # Firefox saves them itself, and reports nothing
        page.on("download", lambda download: download.save_as(downloads / download.suggested_filename))
    yield page
    page.close()
    assert problems == []
