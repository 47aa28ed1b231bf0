"""Wall time and peak memory of `igi` as a whole process, start-up included."""

import json
import os
import subprocess
import sys
import time
from dataclasses import replace
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from typing import NamedTuple

from pipeline.documents import Document

IGI = Path(sys.executable).with_name("igi")
_TURNS = 7


class Cost(NamedTuple):
    """What one command took."""

    seconds: float
    cpu_seconds: float  # of all its processes
    memory: int  # of the largest process, in the system's own unit


def cost_of(folder: Path, *arguments: object, program: Path = IGI) -> Cost:
    """Run `igi`, or another program, with these arguments in a folder."""
    start = time.monotonic()
    process = subprocess.Popen([program, *map(str, arguments)], cwd=folder, stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        raise SystemExit(f"{program.name} {arguments[0]} failed")
    return Cost(time.monotonic() - start, usage.ru_utime + usage.ru_stime, usage.ru_maxrss)


def page_over_import(text: str) -> float:
    """Return the time that `igi extract` takes for one page, over that of importing torch, as a median of turns."""
    ratios = []
    for _ in range(_TURNS):
        with TemporaryDirectory() as name:
            Path(name, "page.txt").write_text(text, "utf-8")
            page = cost_of(Path(name), "extract", "page.txt", "--out", "events.csv")
            ratios.append(
                page.seconds / cost_of(Path(name), "-c", "import torch", program=Path(sys.executable)).seconds
            )
    return median(ratios)


def time_training(corpus_options: list[object], out: Path) -> dict[int, Cost]:
    """Train a `standard` model on one core and on two, each from an empty work folder. Both give the same model."""
    with TemporaryDirectory() as work:  # or the first timed run would pay for compiling the kernels
        cost_of(
            Path(work), "train", "--corpus", "sample", "--recipe", "standard", "--set", "epochs=2", "--out", "model"
        )
    costs = {}
    for jobs in (1, 2):
        with TemporaryDirectory() as work:
            options = ("--recipe", "standard", "--out", out, "--workdir", work, "--jobs", jobs)
            costs[jobs] = cost_of(Path.cwd(), "train", *corpus_options, *options)
    return costs


def time_commands(model: Path, documents: list[Document]) -> dict[str, Cost]:
    """Time several runs of `igi extract` on one JSON Lines file. Only the run after the edits reuses a work folder."""
    edited = [
        replace(document, text=f"{document.text} Hackers stole it.") if number % 100 == 50 else document
        for number, document in enumerate(documents)
    ]
    with TemporaryDirectory() as name:
        folder = Path(name)

        def extract(chosen: list[Document], workdir: str, jobs: int = 1) -> Cost:
            records = (json.dumps({"id": document.doc_id, "text": document.text}) for document in chosen)
            (folder / "texts.jsonl").write_text("\n".join(records))
            options = ("--model", model, "--out", "events.parquet", "--workdir", workdir, "--jobs", jobs)
            return cost_of(folder, "extract", "texts.jsonl", *options)

        return {
            "a tenth": extract(documents[::10], "tenth"),
            "all": extract(documents, "all"),
            "after the edits": extract(edited, "all"),
            "two workers": extract(documents, "two", jobs=2),
        }
