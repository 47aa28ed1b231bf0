"""Wall time and peak memory of `igi` as a whole process, start-up included."""

import json
import os
import subprocess
import sys
import time
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from model.storage.saving import GENERAL_FOLDER
from pipeline.documents import Document

IGI = Path(sys.executable).with_name("igi")


class Cost(NamedTuple):
    """The wall time and peak memory of one command."""

    seconds: float
    memory: int  # of the largest process, in the system's own unit


def cost_of(folder: Path, *arguments: object) -> Cost:
    """Run `igi` with these arguments in a folder."""
    start = time.monotonic()
    process = subprocess.Popen([IGI, *map(str, arguments)], cwd=folder, stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        raise SystemExit(f"igi {arguments[0]} failed")
    return Cost(time.monotonic() - start, usage.ru_maxrss)


def time_commands(model: Path, documents: list[Document]) -> dict[str, Cost]:
    """Time several runs of `igi extract` on one JSON Lines file. Only the run after the edits reuses a work folder."""
    edited = [
        replace(document, text=f"{document.text} Hackers stole it.") if number % 100 == 50 else document
        for number, document in enumerate(documents)
    ]
    with TemporaryDirectory() as name:
        folder = Path(name)

        def extract(chosen: list[Document], workdir: str, jobs: int = 1, model: Path = model) -> Cost:
            records = (json.dumps({"id": document.doc_id, "text": document.text}) for document in chosen)
            (folder / "texts.jsonl").write_text("\n".join(records))
            options = ("--model", model, "--out", "events.parquet", "--workdir", workdir, "--jobs", jobs)
            return cost_of(folder, "extract", "texts.jsonl", *options)

        return {
            "a tenth": extract(documents[::10], "tenth"),
            "all": extract(documents, "all"),
            "after the edits": extract(edited, "all"),
            "two workers": extract(documents, "two", jobs=2),
            "one page": extract(documents[:1], "page"),
            "one page, general model": extract(documents[:1], "general", model=GENERAL_FOLDER),
            "help": cost_of(folder, "--help"),
        }
