"""igi's cost on CASIE beside a transformer's, as ratios from one run: `make benchmark`. Keep the machine idle."""

import argparse
import subprocess
from pathlib import Path

from benchmarks.whole_command import IGI, time_commands
from pipeline.corpora.adaptation import Adaptation
from pipeline.corpora.loading import CorpusRequest, load
from pipeline.report.table import Table

_STEP_DOCUMENTS, _EPOCH_DOCUMENTS, _COMMAND_DOCUMENTS = 40, 200, 500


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


def _row(measure: str, ratio: float, low: float | None = None, high: float | None = None) -> list[str]:
    target = f"at least {low}" if low else f"at most {high}" if high else ""
    verdict = "met" if (low or 0) <= ratio <= (high or ratio) else "MISSED"
    return [measure, f"{ratio:.3g}", target, verdict if target else ""]


def main() -> None:
    options = _options()
    model = (options.model or _train(options, "standard")).resolve()
    encoder_model = options.encoder_model or _train(options, "encoder")
    corpus = load(
        CorpusRequest("casie", tuple(filter(None, [options.source])), options.splits), Adaptation(), options.workdir
    )
    commands = time_commands(model, corpus.whole.documents[:_COMMAND_DOCUMENTS])

    # Imported late: a child's peak memory starts from its parent's.
    from benchmarks.in_process import epoch_over_pass, time_steps
    from model.extractor import Extractor

    steps, tokens = time_steps(model, encoder_model, corpus.parts["dev"][:_STEP_DOCUMENTS])
    training = map(Extractor.load(model, workdir=options.workdir).prepare, corpus.parts["train"][:_EPOCH_DOCUMENTS])
    peer, one_pass, whole, tenth = steps["forward pass"], steps["one pass"], commands["all"], commands["a tenth"]
    ratios = [
        _row("Speed of one pass, over the forward pass's", peer / one_pass, low=60),
        _row("Speed of one pass, over the plain Python decoder's", steps["one pass in Python"] / one_pass, low=50),
        _row("Time of all passes, over one's", steps["all passes"] / one_pass, high=2.5),
        _row("Speed from raw text to events, over the forward pass's", peer / steps["raw text"], low=5),
        _row("The same with the encoder recipe", peer / steps["raw text, encoder recipe"]),
        _row("Time of precomputation, over parsing's", steps["precomputation"] / steps["parsing"], high=0.2),
        _row("Time of an IGI epoch, over one pass's", epoch_over_pass(list(training)), high=3),
        _row("Speed of two workers, over one's", whole.seconds / commands["two workers"].seconds, low=1.7),
        _row("Time for ten times the documents", whole.seconds / tenth.seconds, high=11),
        _row("Memory for ten times the documents", whole.memory / tenth.memory, high=1.2),
        _row("Time after editing 1% of the documents", commands["after the edits"].seconds / whole.seconds, high=0.1),
        _row(
            "Time for ten times the length", 10 * steps["raw text, ten documents joined"] / steps["raw text"], high=12
        ),
    ]
    speeds = [[step, round(tokens / seconds)] for step, seconds in steps.items()]
    print(Table("Ratios", ["Measure", "Ratio", "Target", ""], ratios).markdown())
    print(
        Table(
            "Tokens per CPU second", ["Step", ""], speeds, f"{tokens} tokens in {_STEP_DOCUMENTS} documents."
        ).markdown()
    )
    print(
        Table(
            "Seconds of a whole command", ["Run", ""], [[run, cost.seconds] for run, cost in commands.items()]
        ).markdown()
    )


if __name__ == "__main__":
    main()
