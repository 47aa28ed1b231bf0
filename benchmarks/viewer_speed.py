"""How fast a page of 50,000 events answers: `python -m benchmarks.viewer_speed TABLE`. It needs Chromium."""

import shutil
import sys
import time
from dataclasses import replace
from itertools import count
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from playwright.sync_api import sync_playwright

from pipeline.documents import TRIGGER, Document
from pipeline.report.page import render_page
from pipeline.report.table import Table
from pipeline.schema import Schema
from pipeline.tables import by_id, read_documents, table_metadata

_EVENTS, _ROUNDS = 50_000, 5
# Milliseconds from using a control until the page has been drawn again.
_ANSWER = """async ([selector, typed]) => {
  const [control, start] = [document.querySelector(selector), performance.now()];
  if (typed) control.value = typed;
  control.dispatchEvent(new MouseEvent(typed ? "input" : "click", {bubbles: true, cancelable: true}));
  await new Promise((drawn) => requestAnimationFrame(() => setTimeout(drawn)));
  return performance.now() - start;
}"""
_CLEAR = ["#choices a", ""]
_FILTERS = {
    "A type": ["#by-type a", ""],
    "A participant": ["#by-who a", ""],
    "A bar of the timeline": ["#timeline rect", ""],
    "A search": ["#choices [name=q]", "police"],
    "Clearing": _CLEAR,
}


def repeated(documents: list[Document]) -> list[Document]:
    """Repeat the documents under new ids until they have `_EVENTS` events."""
    copies: list[Document] = []
    events = 0
    for number, document in ((number, document) for number in count() for document in documents):
        if events >= _EVENTS:
            break
        copies.append(replace(document, doc_id=f"{document.doc_id}-{number}"))
        events += len(document.of_kind(TRIGGER))
    return copies


def main(table: Path) -> None:
    """Print the time that the page takes to open, and the median that each filter takes."""
    documents = repeated(read_documents(table))
    schema = Schema(**table_metadata(table).get("schema", {})) | Schema.of(documents)
    with TemporaryDirectory() as folder, sync_playwright() as playwright:
        path = Path(folder, "page.html")
        path.write_text(render_page("", documents, {"Final": by_id(documents)}, False, schema=schema), "utf-8")
        page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        start = time.perf_counter()
        page.goto(path.as_uri())
        rows: list[list[object]] = [
            [f"Opening {page.inner_text('#total')}", round(1000 * (time.perf_counter() - start))]
        ]
        for name, control in _FILTERS.items():
            before = _FILTERS["A type"] if control is _CLEAR else _CLEAR
            times = [[page.evaluate(_ANSWER, own) for own in (before, control)][1] for _ in range(_ROUNDS)]
            rows.append([name, round(median(times))])
    print(Table("The viewer", ["", "Milliseconds"], rows).markdown())


if __name__ == "__main__":
    main(Path(sys.argv[1]))
