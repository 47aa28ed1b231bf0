"""igi's cost on CASIE, as ratios from one run: `make benchmark`. Keep the machine idle."""

import argparse
import os
import platform
import shutil
import subprocess
import sys
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from itertools import islice
from multiprocessing import get_context
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from unittest.mock import patch

from benchmarks.calls import SENTENCES_NEEDED, calls_table
from benchmarks.few_labels import sentences_with_events
from benchmarks.whole_command import page_over_import, time_commands, time_training
from model.recipes import Settings
from pipeline.corpora.adaptation import Adaptation
from pipeline.corpora.loading import CorpusRequest, load
from pipeline.corpora.splits import DEV, TRAIN
from pipeline.documents import Document
from pipeline.parsing.packages import COMPACT, find_parser
from pipeline.report.table import Table
from pipeline.runtime.parallel import in_own_process
from pipeline.runtime.startup import start_process

_PARTS = ("training", "models", "avx2", "commands", "calls")
_TRAINED = Path("results", "benchmark")
_ROUNDS, _ARTICLES_A_ROUND, _COMMAND_DOCUMENTS = 3, 20, 500
Round = dict[str, dict[str, float]]  # for articles and for rows, each step's seconds for a token


def _options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", nargs="+", choices=_PARTS, default=_PARTS)
    parser.add_argument("--source", help="A copy of CASIE (default: download it)")
    parser.add_argument("--splits", default="", help="A folder of split lists")
    parser.add_argument("--workdir", type=Path, default=Path("work"))
    parser.add_argument("--model", type=Path, default=_TRAINED, help="A standard model to time (default: training's)")
    parser.add_argument("--encoder-model", type=Path, help="A model of the encoder recipe, to time too")
    return parser.parse_args()


def _ratio(rounds: list[Round], step: str, other: str, texts: str = "articles") -> float:
    return median(seconds[texts][step] / seconds[texts][other] for seconds in rounds)


def _ratios_table(title: str, ratios: dict[str, float]) -> Table:
    return Table(title, ["", "Ratio"], [[name, f"{ratio:.3g}"] for name, ratio in ratios.items()])


def _speed_table(title: str, rounds: list[Round]) -> Table:
    rows = [
        [
            f"{step}, {texts}",
            round(1 / median(seconds[texts][step] for seconds in rounds)),
            *(_ratio(rounds, peer, step, texts) for peer in ("peer", "peer in int8")),
        ]
        for texts, steps in rounds[0].items()
        for step in ("general", "general, fast", "standard", "encoder", "parsing", "one pass", "peer", "peer in int8")
        if step in steps
    ]
    header = ["", "Tokens a CPU second", "Times the peer's speed", "Times the int8 peer's"]
    return Table(title, header, rows, f"The median of {_ROUNDS} rounds. The peer is a roberta-base forward pass.")


def _rounds(articles: list[Document], trained: dict[str, Path]) -> list[Round]:
    """Time the general model and these beside the peers. Only with a standard model are rows and single steps timed."""
    from benchmarks.in_process import Stopwatch  # which loads torch

    stopwatch = Stopwatch(trained)
    timers = (
        {"articles": stopwatch.articles, "rows": stopwatch.rows} if trained else {"articles": stopwatch.from_raw_text}
    )
    shares = (articles[at : at + _ARTICLES_A_ROUND] for at in range(0, len(articles), _ARTICLES_A_ROUND))
    return [{texts: timer(next(shares)) for texts, timer in timers.items()} for _ in range(_ROUNDS)]


def _model_tables(articles: list[Document], trained: dict[str, Path]) -> Iterator[Table]:
    rounds = in_own_process(partial(_rounds, articles), trained)  # a child's peak memory starts from its parent's
    yield _speed_table("Speed", rounds)
    pairs = {
        "All passes, against one pass": ("all passes", "one pass"),
        "One pass in plain Python, against the compiled one": ("one pass in Python", "one pass"),
        "Precomputing features, against parsing": ("precomputation", "parsing"),
        "Ten articles joined, against the same ten apart": ("standard, ten articles joined", "standard, read again"),
    }
    yield _ratios_table("Within the standard recipe", {name: _ratio(rounds, *pair) for name, pair in pairs.items()})


def _rounds_with_avx2(articles: list[Document]) -> list[Round] | None:
    import torch

    return _rounds(articles, {}) if torch.backends.cpu.get_cpu_capability() == "AVX2" else None


def _avx2_table(articles: list[Document]) -> Table:
    """Time the general model in a process that sees no instructions later than AVX2."""
    with TemporaryDirectory() as name, patch.dict(os.environ):
        if sys.platform == "linux" and platform.machine() == "x86_64" and shutil.which("cc"):
            library, source = Path(name, "avx2_only.so"), Path(__file__).with_name("avx2_only.c")
            subprocess.run(["cc", "-shared", "-fPIC", "-o", library, source], check=True)
            os.environ["LD_PRELOAD"] = str(library)
        with ProcessPoolExecutor(1, get_context("spawn"), start_process) as executor:  # joblib's would take the trap
            rounds = executor.submit(_rounds_with_avx2, articles).result()
    title = "Speed, with the processor held to AVX2"
    return _speed_table(title, rounds) if rounds else Table(title, [""], [["This machine cannot be held to it."]])


def _commands_table(model: Path, articles: list[Document]) -> Table:
    costs = time_commands(model, articles)
    whole, tenth = costs["all"], costs["a tenth"]
    ratios = {
        "One page with the general model, against importing torch": page_over_import(articles[0].text),
        "Two workers, against one": costs["two workers"].seconds / whole.seconds,
        "All documents, against a tenth of them": whole.seconds / tenth.seconds,
        "The same, in memory": whole.memory / tenth.memory,
        "A run after editing 1% of the documents, against the first": costs["after the edits"].seconds / whole.seconds,
    }
    return _ratios_table(f"igi extract, which takes {whole.seconds:.0f} seconds for {len(articles)} articles", ratios)


def _sentences(articles: list[Document]) -> list[Document]:
    return list(islice(sentences_with_events(articles, Settings().parser(find_parser(COMPACT))), SENTENCES_NEEDED))


def _tables(options: argparse.Namespace) -> Iterator[Table]:
    sources = tuple(filter(None, [options.source]))
    parts = load(CorpusRequest("casie", sources, options.splits), Adaptation(), options.workdir).parts
    if "training" in options.only:
        costs = time_training([*sources, "--corpus", "casie", "--splits", options.splits], _TRAINED)
        title = f"Training the standard recipe, which takes {costs[1].cpu_seconds:.0f} CPU seconds on one core"
        yield _ratios_table(title, {"Two cores, against one": costs[2].seconds / costs[1].seconds})
    if "models" in options.only:
        trained = {"standard": options.model} | ({"encoder": options.encoder_model} if options.encoder_model else {})
        yield from _model_tables(parts[DEV], trained)
    if "avx2" in options.only:
        yield _avx2_table(parts[DEV])
    if "commands" in options.only:
        yield _commands_table(options.model.resolve(), parts[TRAIN][:_COMMAND_DOCUMENTS])
    if "calls" in options.only:
        yield calls_table(in_own_process(_sentences, [*parts[DEV], *parts[TRAIN]]))


if __name__ == "__main__":
    start_process()
    for table in _tables(_options()):
        print(table.markdown(), flush=True)
