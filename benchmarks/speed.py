"""igi's cost on CASIE beside a transformer's, as ratios from one run: `make benchmark`. Keep the machine idle."""

import argparse
import subprocess
from itertools import islice
from pathlib import Path
from statistics import median

from benchmarks.whole_command import IGI, time_commands
from model.bundled import open_model
from pipeline.corpora.adaptation import Adaptation
from pipeline.corpora.loading import CorpusRequest, load
from pipeline.report.table import Table
from pipeline.runtime.startup import start_process

_ROUNDS, _ARTICLES_A_ROUND, _EPOCH_DOCUMENTS, _COMMAND_DOCUMENTS = 3, 20, 200, 500
Round = dict[str, dict[str, float]]  # for articles and for rows, each step's seconds for a token


def _options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--source", help="A copy of CASIE (default: download it)")
    parser.add_argument("--splits", default="", help="A folder of split lists")
    parser.add_argument("--workdir", type=Path, default=Path("work"))
    parser.add_argument("--model", type=Path, help="A standard model for CASIE (default: train one)")
    parser.add_argument("--encoder-model", type=Path, help="An encoder model for CASIE (default: train one)")
    return parser.parse_args()


def _train(options: argparse.Namespace, recipe: str) -> Path:
    out = Path("results", f"benchmark-{recipe}")
    command = [IGI, "train", *filter(None, [options.source]), "--corpus", "casie", "--splits", options.splits]
    command += ["--recipe", recipe, "--workdir", options.workdir, "--out", out]
    subprocess.run(list(map(str, command)), check=True)
    return out


def _ratio(rounds: list[Round], step: str, other: str, texts: str = "articles") -> float:
    return median(seconds[texts][step] / seconds[texts][other] for seconds in rounds)


def speed_table(rounds: list[Round]) -> Table:
    """Return a table of each step's speed, beside the peer's."""
    rows = [
        [
            f"{step}, {texts}",
            round(1 / median(seconds[texts][step] for seconds in rounds)),
            *(_ratio(rounds, peer, step, texts) for peer in ("peer", "peer in int8")),
        ]
        for texts, steps in rounds[0].items()
        for step in ("standard", "general", "general, fast", "encoder", "parsing", "one pass", "peer", "peer in int8")
        if step in steps
    ]
    header = ["", "Tokens a CPU second", "Times the peer's speed", "Times the int8 peer's"]
    return Table("Speed", header, rows, f"The median of {_ROUNDS} rounds. The peer is a roberta-base forward pass.")


def main() -> None:
    """Run the benchmark, and print its tables."""
    options = _options()
    start_process()
    model = (options.model or _train(options, "standard")).resolve()
    encoder_model = options.encoder_model or _train(options, "encoder")
    request = CorpusRequest("casie", tuple(filter(None, [options.source])), options.splits)
    corpus = load(request, Adaptation(), options.workdir)
    commands = time_commands(model, corpus.whole.documents[:_COMMAND_DOCUMENTS])

    # Imported late: a child's peak memory starts from its parent's.
    from benchmarks.in_process import Stopwatch, epoch_over_pass

    stopwatch, unread, rounds = Stopwatch({"standard": model, "encoder": encoder_model}), iter(corpus.parts["dev"]), []
    for _ in range(_ROUNDS):
        articles, for_rows = (list(islice(unread, _ARTICLES_A_ROUND)) for _ in range(2))
        rounds.append({"articles": stopwatch.articles(articles), "rows": stopwatch.rows(for_rows)})
    training = map(open_model(model, work=options.workdir).prepare, corpus.parts["train"][:_EPOCH_DOCUMENTS])
    whole, tenth, edited = commands["all"], commands["a tenth"], commands["after the edits"]
    ratios = {
        "All passes, against one pass": _ratio(rounds, "all passes", "one pass"),
        "One pass in plain Python, against the compiled one": _ratio(rounds, "one pass in Python", "one pass"),
        "Precomputing features, against parsing": _ratio(rounds, "precomputation", "parsing"),
        "A training epoch, against one pass": epoch_over_pass(list(training)),
        "Ten articles joined, against the same ten apart": _ratio(
            rounds, "standard, ten articles joined", "standard, read again"
        ),
        "One worker, against two": whole.seconds / commands["two workers"].seconds,
        "All documents, against a tenth of them": whole.seconds / tenth.seconds,
        "The same, in memory": whole.memory / tenth.memory,
        "A run after editing 1% of the documents, against the first": edited.seconds / whole.seconds,
    }
    print(speed_table(rounds).markdown())
    print(Table("Time", ["", "Ratio"], [[name, f"{ratio:.3g}"] for name, ratio in ratios.items()]).markdown())
    print(Table("Whole commands", ["", "Seconds"], [[run, cost.seconds] for run, cost in commands.items()]).markdown())


if __name__ == "__main__":
    main()
