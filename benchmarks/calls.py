"""The time of everything that users call, by the command and from Python, on few texts and on thousands."""

import json
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from benchmarks.whole_command import cost_of
from pipeline.documents import Document
from pipeline.report.table import Table
from pipeline.runtime.parallel import in_own_process
from pipeline.tables import attribute_names, write_documents

_SIZES = {1: 20, 2000: 400}  # the sentences to read, and those to train on
SENTENCES_NEEDED = max(map(sum, _SIZES.items()))
_DATE = "2019-03-04"
_COMMANDS = {
    "extract": f"extract texts.jsonl --date {_DATE} --out events.parquet --jobs 1",
    "incidents": "incidents events.parquet --out incidents.csv",
    "view": "view events.parquet",
    "explain": "explain events.parquet --doc 0",
    "suggest": "suggest texts.jsonl --out batch --jobs 1 --workdir suggest",
    "train": "train train.parquet --format parquet --out model --jobs 1 --workdir train",
    "evaluate": "evaluate gold.parquet --format parquet --model model --jobs 1 --workdir evaluate",
    "convert": "convert gold.parquet --format parquet --out gold.jsonl",
}


def calls_table(sentences: list[Document]) -> Table:
    """Time each call on annotated sentences, of which some train and others are the input."""
    columns = []
    for count, to_train in _SIZES.items():
        with TemporaryDirectory() as name:
            folder = Path(name)
            _write_inputs(folder, sentences[:count], sentences[-to_train:])
            columns.append({call: cost_of(folder, *words.split()).seconds for call, words in _COMMANDS.items()})
            columns.append(in_own_process(_from_python, folder))
    rows = [[call, *(f"{own[call]:.2f}" if call in own else "" for own in columns)] for call in _COMMANDS]
    header = ["", *(f"{how}, {count:,}" for count in _SIZES for how in ("Command", "Python"))]
    sizes = " and ".join(map(str, _SIZES.values()))
    note = f"Seconds on one core, for so many sentences. Training has {sizes}. Python has its model loaded."
    return Table("Every call", header, rows, note)


def _write_inputs(folder: Path, gold: list[Document], training: list[Document]) -> None:
    records = (json.dumps({"id": str(number), "text": document.text}) for number, document in enumerate(gold))
    (folder / "texts.jsonl").write_text("\n".join(records))
    for name, documents in (("gold", gold), ("train", training)):
        write_documents(folder / f"{name}.parquet", documents, attribute_names(documents))


def _from_python(folder: Path) -> dict[str, float]:
    """Return the seconds of each call that Python has, once the libraries and the general model are loaded."""
    import igi

    seconds: dict[str, float] = {}

    def timed(call: str, work: Callable[[], Any]) -> Any:
        start = time.monotonic()
        result = work()
        seconds[call] = time.monotonic() - start
        return result

    general = igi.load()
    example = general("Hackers stole the data in Oslo.")
    example.events_to_pandas()
    timed("convert", lambda: igi.read(folder / "gold.parquet", format="parquet").to_pandas())
    gold, training = (igi.read(folder / f"{name}.parquet", format="parquet") for name in ("gold", "train"))
    results = timed("extract", partial(general.extract, [document.text for document in gold], date=_DATE))
    timed("incidents", results.incidents)
    timed("view", results._repr_html_)  # as a notebook calls it
    timed("explain", partial(general.explain, example, example.events[0]))
    timed("evaluate", partial(timed("train", partial(igi.train, training, jobs=1)).evaluate, gold))
    return seconds
