"""The cost of values and of incidents: `python -m benchmarks.incidents_speed TEXTS...`, on texts with dates."""

import sys
import time
from collections.abc import Iterator
from dataclasses import replace
from datetime import date, timedelta
from functools import partial
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.whole_command import cost_of
from model.bundled import open_model
from model.storage.saving import GENERAL_FOLDER
from pipeline.documents import TRIGGER, Document
from pipeline.formats.texts import TextSource
from pipeline.report.table import Table
from pipeline.runtime.parallel import in_own_process
from pipeline.tables import write_documents

_SIZES = (10_000, 100_000)  # events
_KILOBYTES = 1024 if sys.platform == "darwin" else 1  # in the system's unit of memory


def _write_tables(folder: Path, paths: tuple[str, ...]) -> float:
    """Write a table of each size, and return the share of the extraction's time that went to values.

    The tables repeat the texts' events, each time 400 days later.
    """
    extractor, texts = open_model(GENERAL_FOLDER), list(TextSource(paths))
    extractor.predict(Document("warm-up", "Hackers stole the data."))
    start = time.process_time()
    predicted = [extractor.predict(text) for text in texts]
    middle = time.process_time()
    list(map(extractor.add_values, predicted))
    share = (time.process_time() - middle) / (middle - start)

    def copies(events: int) -> Iterator[Document]:
        for number, document in ((number, document) for number in count() for document in predicted):
            if (events := events - len(document.of_kind(TRIGGER))) < 0:
                return
            day = (document.date or date(2000, 1, 1)) + timedelta(400 * number)
            yield extractor.add_values(replace(document, doc_id=f"{document.doc_id}-{number}", date=day))

    for size in _SIZES:
        write_documents(folder / f"{size}.parquet", copies(size), list(extractor.schema.attributes))
    return share


if __name__ == "__main__":
    with TemporaryDirectory() as name:
        share = in_own_process(
            partial(_write_tables, paths=tuple(sys.argv[1:])), Path(name)
        )  # or its memory would count
        costs = {size: cost_of(Path(name), "incidents", f"{size}.parquet", "--out", f"{size}.csv") for size in _SIZES}
    print(f"Values add {share:.1%} to the general model's time.\n")
    rows = [[f"{size:,}", cost.seconds, round(cost.memory / _KILOBYTES / 1024)] for size, cost in costs.items()]
    print(Table("igi incidents", ["Events", "Seconds", "Megabytes"], rows).markdown())
