"""The `igi` command. Each subcommand imports what it needs when it runs, so that `--help` answers at once."""

import os
import sys
from pathlib import Path
from typing import Annotated, Any

import typer
from typer import Argument, Option

from igi.startup import start_command

start_command()

from igi.commands.flags import commands, configured, run_task, with_flags  # noqa: E402
from tasks.options import FORMATS, ExtractOptions, IncidentOptions, OneModelOptions, TrainOptions  # noqa: E402

app = typer.Typer(
    help="Document-level event extraction on a CPU.",
    add_completion=False,
    no_args_is_help=True,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"]},
)


ByType = Annotated[bool, Option("--by-type", help="Also score each type and role.")]
AsJson = Annotated[bool, Option("--json", help="Print JSON instead of tables.")]
Anyway = Annotated[
    bool, Option("--score-anyway", help="Also score texts that the model trained on, and igi's unedited predictions.")
]
CorpusFormat = Annotated[
    str | None, Option("--format", "--corpus", help=f"{FORMATS} or a known corpus (default: brat).")
]
CorpusPaths = Annotated[
    list[str] | None, Argument(help="Annotated files, folders or archives; without any, an open corpus is downloaded.")
]
TextPaths = Annotated[list[str] | None, Argument(help="Folders, or files: text, HTML, PDF, Word, CSV, Excel or JSON.")]
_READING = "format text_column id_column title_column encoding"
_VALUES = "date_column date date_order values"
_MODEL = "model types fast given newlines parser"
_RUNNING = "workdir jobs dask"


def _print_version(is_asked: bool) -> None:
    if is_asked:
        from importlib.metadata import version

        print(f"igi {version('igi')}")
        raise typer.Exit


@app.callback()
def _options(
    _: Annotated[bool, Option("--version", help="Print the version.", callback=_print_version, is_eager=True)] = False,
) -> None:
    """Take the options that stand before any subcommand."""


@app.command()
@with_flags(OneModelOptions, f"out corpus splits types recipe parser given set seed encoding {_RUNNING}")
def train(
    paths: CorpusPaths = None,
    format: Annotated[str | None, Option(help=f"Their format: {FORMATS} (default: brat).")] = None,
    source: Annotated[list[str] | None, Option(help="The same as a path.")] = None,
    workers: Annotated[int | None, Option(min=1, help="Stages to run side by side (default: 1).")] = None,
    **typed: Any,
) -> None:
    """Train a model on your own annotations, or on an open corpus."""
    typed |= {"corpus": typed["corpus"] or format, "source": [*(paths or ()), *(source or ())] or None}
    options = configured("Train", **typed)
    if options.types:
        from igi.commands.loop import save_types_alone

        if save_types_alone(options):
            return
    run_task("Train", workers, **typed)


@app.command()
@with_flags(ExtractOptions, f"out to {_MODEL} min_confidence where merge {_READING} {_VALUES} {_RUNNING}")
def extract(paths: TextPaths = None, **typed: Any) -> None:
    """Find the events in your own text, with the bundled model or with yours."""
    run_task("Extract", source=paths or None, **typed)


@app.command()
@with_flags(IncidentOptions, "out min_confidence where workdir")
def incidents(
    tables: Annotated[
        list[str] | None, Argument(help="Annotation tables from `igi extract --out NAME.parquet`.")
    ] = None,
    **typed: Any,
) -> None:
    """Join the reports of many texts into one row for each real event, with its date, place and toll."""
    run_task("Incidents", source=tables or None, **typed)


@app.command()
@with_flags(ExtractOptions, f"{_MODEL} {_READING} {_RUNNING}")
def suggest(
    paths: TextPaths = None,
    count: Annotated[int, Option(min=1, help="How many texts to choose.")] = 20,
    out: Annotated[str, Option(help="A folder for brat, or with --to a file for another tool.")] = "",
    to: Annotated[str, Option(help="doccano, labelstudio or prodigy.")] = "",
    **typed: Any,
) -> None:
    """Choose the texts most worth labelling next, and write them with the model's predictions."""
    from igi.commands import loop

    loop.suggest(configured("Extract", source=paths or (), out=out, to=to, merge=False, **typed), count)


@app.command()
@with_flags(TrainOptions, "splits given set encoding workdir jobs")
def curve(
    paths: CorpusPaths = None,
    format: CorpusFormat = None,
    out: Annotated[Path | None, Option(help="Also draw the curve into this HTML file.")] = None,
    **typed: Any,
) -> None:
    """Show the score against the amount of training data, and whether more labels are likely to help."""
    from igi.commands import loop

    loop.curve(configured("Train", corpus=format, source=paths or None, **typed), out)


@app.command()
@with_flags(ExtractOptions, "to merge encoding")
def convert(
    format: Annotated[str, Option("--format", "--corpus", help=f"A format ({FORMATS}), or a known corpus.")],
    out: Annotated[Path, Option(help="A .parquet annotation table, or any other output of `igi extract`.")],
    paths: CorpusPaths = None,
    changes: Annotated[list[str] | None, Option("--set", help="drop=Label,Label or triggers=Type,Type.")] = None,
    **typed: Any,
) -> None:
    """Read a corpus, and write it in another format."""
    from igi.commands import tools
    from tasks.inputs import corpus_request

    request = corpus_request(configured("Train", corpus=format, source=paths or (), encoding=typed["encoding"]))
    tools.convert(request, out, typed["to"] or "", " ".join(changes or ()), bool(typed["merge"]))


@app.command()
def score(
    gold: Annotated[Path, Argument(help="An annotation table.")],
    predicted: Annotated[Path, Argument(help="Another, of the same texts.")],
    by_type: ByType = False,
    as_json: AsJson = False,
    anyway: Anyway = False,
) -> None:
    """Score one annotation table against another."""
    from igi.commands.score import score_tables

    score_tables(gold, predicted, by_type, as_json, anyway)


@app.command()
@with_flags(ExtractOptions, f"{_MODEL} encoding {_RUNNING}")
def evaluate(
    paths: CorpusPaths = None,
    format: CorpusFormat = None,
    splits: Annotated[str | None, Option(help="A folder with the id lists train, dev and test.")] = None,
    part: Annotated[
        str | None, Option(help="train, dev or test (default: test with --splits or no path; else all).")
    ] = None,
    by_type: ByType = False,
    as_json: AsJson = False,
    anyway: Anyway = False,
    **typed: Any,
) -> None:
    """Score a model on annotated files, with intervals."""
    from igi.commands.score import evaluate

    corpus = configured("Train", corpus=format, source=paths or None, splits=splits, encoding=typed["encoding"])
    evaluate(corpus, configured("Extract", **typed), part, by_type, as_json, anyway)


@app.command()
def compare(
    first: Annotated[
        Path, Argument(help="A table of predictions, a run's --out folder, or a system such as RUN/local.")
    ],
    second: Annotated[Path, Argument(help="Another, of the same texts.")],
    gold: Annotated[Path | None, Option(help="The gold table (default: that of the run).")] = None,
    anyway: Anyway = False,
) -> None:
    """The difference between two sets of predictions, with a paired bootstrap interval."""
    from igi.commands.score import compare

    compare(first, second, gold, anyway)


@app.command()
@with_flags(TrainOptions, "set encoding workdir")
def inspect(
    path: Annotated[Path, Argument(help="A run's --out folder, a model, a Parquet file, or with --format a corpus.")],
    doc: Annotated[str | None, Option(help="Show this document.")] = None,
    stage: Annotated[str | None, Option(help="Of a run: show this stage, such as parse, align or pass.")] = None,
    passes: Annotated[tuple[int, int] | None, Option(help="Of a run: show what changed between two passes.")] = None,
    format: Annotated[str | None, Option(help=f"Summarise a corpus in this format: {FORMATS}.")] = None,
    model: Annotated[
        str | None, Option(help="Of a corpus: list the annotations that may have misled this model.")
    ] = None,
    count: Annotated[int, Option(min=1, help="With --model: how many to list.")] = 50,
    **typed: Any,
) -> None:
    """Look into a run, a model, an artifact or a corpus."""
    from igi.commands.inspect import inspect, summarise_corpus

    if model:
        from igi.commands.loop import list_suspects

        list_suspects(configured("Train", corpus=format, source=[path], **typed), model, count)
    elif format:
        summarise_corpus(configured("Train", corpus=format, source=[path], **typed), doc)
    else:
        inspect(path, doc, stage, passes)


@app.command()
@with_flags(ExtractOptions, f"{_MODEL} {_READING}")
def explain(
    path: Annotated[
        Path, Argument(help="A run's --out folder, an extraction's .parquet, or text as for `igi extract`.")
    ],
    trigger: Annotated[str | None, Option(help="Its words, or START:END (default: all that were found).")] = None,
    argument: Annotated[str | None, Option(help="An argument of that trigger: its words, or START:END.")] = None,
    entity: Annotated[str | None, Option(help="An entity mention: its words, or START:END.")] = None,
    relation: Annotated[tuple[str, str] | None, Option(help="A relation's two ends, each given in that way.")] = None,
    label: Annotated[str, Option(help="Its type (default: the one chosen, or else the best).")] = "",
    role: Annotated[str, Option(help="The argument's role (default: the one chosen, or else the best).")] = "",
    doc: Annotated[str | None, Option(help="The document's id, where there are several.")] = None,
    top: Annotated[int, Option(min=0, help="How many features to list; 0 lists all.")] = 15,
    **typed: Any,
) -> None:
    """Show why a trigger, an argument, an entity or a relation was chosen or missed.

    A run or a table is explained with the model and the options that made it, unless you name others.
    """
    from igi.commands.explain import Question, explain, recorded_options

    typed |= {name: value for name, value in recorded_options(path).items() if not typed[name]}
    question = Question(trigger, argument, entity, relation, label, role)
    explain(configured("Extract", source=[path], **typed), doc, question, top)


@app.command()
def view(
    table: Annotated[Path, Argument(help="A .parquet annotation table, from `igi extract` or `igi convert`.")],
    out: Annotated[Path | None, Option(help="The HTML file to write (default: beside the table).")] = None,
    gold: Annotated[Path | None, Option(help="An annotation table to compare with.")] = None,
) -> None:
    """Write the document viewer for an annotation table."""
    from igi.commands import tools

    tools.view(table, out or table.absolute().with_suffix(".html"), gold)


@app.command()
def fetch(
    corpus: Annotated[list[str] | None, Option(help="An open corpus; ace2005 gets its split lists.")] = None,
    parser: Annotated[list[str] | None, Option(help="An official Stanza package, such as default.")] = None,
    splits: Annotated[list[str] | None, Option(help="ACE's 351-80-80 or 529-30-40.")] = None,
    recipe: Annotated[str | None, Option(help="encoder gets that recipe's default encoder.")] = None,
    encoder: Annotated[list[str] | None, Option(help="A Hugging Face encoder.")] = None,
    model: Annotated[Path | None, Option(help="Whatever this model folder needs.")] = None,
    to: Annotated[Path | None, Option(help="The folder to fill (default: IGI_HOME, or the user's cache).")] = None,
) -> None:
    """Download into a movable folder, for offline use. With no choice: all that the paper's tables need."""
    from igi.commands import tools

    if to:
        os.environ["IGI_HOME"] = str(to)
    tools.fetch(corpus or [], parser or [], splits or [], recipe, encoder or [], model)


@app.command()
@with_flags(TrainOptions, "workdir")
def clean(dry_run: Annotated[bool, Option("--dry-run", help="Only report the sizes.")] = False, **typed: Any) -> None:
    """Report the work folder's size, and remove the artifacts that no result uses."""
    from igi.commands import tools
    from tasks.inputs import work_folder

    tools.clean({work_folder(configured(task, **typed)) for task in commands()}, dry_run)


def main() -> None:
    """Run the command. Bad input ends it with one message and exit status 2."""
    from pipeline.errors import IgiError, describe

    try:
        app()
    except (IgiError, OSError) as error:
        print(describe(error), file=sys.stderr)
        sys.exit(2)
