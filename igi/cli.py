"""The `igi` command. Each subcommand imports what it needs when it runs, so that `--help` answers at once."""

import os
import sys
from pathlib import Path
from typing import Annotated

import typer
from typer import Argument, Option

from igi.startup import start_command

app = typer.Typer(
    help="Document-level event extraction on a CPU.",
    add_completion=False,
    no_args_is_help=True,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"]},
)

Encoding = Annotated[str, Option(help="The encoding of the input files.")]
Workdir = Annotated[str | None, Option(help="The folder of cached artifacts (default: work).")]
Jobs = Annotated[int | None, Option(help="Processes for parsing and decoding (default: one for each core).")]
Dask = Annotated[str | None, Option(help="A Dask scheduler's address, to parse and decode on that cluster.")]
TextColumn = Annotated[str, Option(help="The CSV column or JSON field that holds the text.")]
IdColumn = Annotated[str, Option(help="The CSV column or JSON field that holds the id (default: doc_id or id).")]
MovedParser = Annotated[str, Option(help="Where the model's own parser is now, if it has moved.")]
_FORMATS = "brat, jsonl, ace, tac, casie or m2e2"


@app.command()
def train(
    out: Annotated[str, Option(help="The model folder to write.")],
    paths: Annotated[list[str] | None, Argument(help="Annotated files, folders or archives.")] = None,
    format: Annotated[str, Option(help=f"Their format: {_FORMATS}.")] = "brat",
    corpus: Annotated[str | None, Option(help="A known corpus, such as casie; downloaded if no path is given.")] = None,
    source: Annotated[list[str] | None, Option(help="The same as a path.")] = None,
    splits: Annotated[str | None, Option(help="A folder with the id lists train and dev.")] = None,
    recipe: Annotated[str | None, Option(help="standard (the default), paper or encoder.")] = None,
    parser: Annotated[str | None, Option(help="compact (the default), default, default_accurate or a folder.")] = None,
    changes: Annotated[list[str] | None, Option("--set", help="A setting, such as newlines=sentence.")] = None,
    seed: Annotated[int | None, Option(help="The seed of the training order and of dropout.")] = None,
    encoding: Encoding = "utf-8",
    workdir: Workdir = None,
    jobs: Jobs = None,
    dask: Dask = None,
    workers: Annotated[int, Option(min=1, help="Stages to run side by side.")] = 1,
) -> None:
    """Train a model on your own annotations, or on an open corpus."""
    from igi.running import run_task

    if not (paths or source or corpus):
        raise typer.BadParameter("name your annotated files, or an open corpus such as --corpus casie")
    run_task(
        "Train", workers, corpus=corpus or format, source=[*(paths or ()), *(source or ())], out=out, splits=splits,
        recipe=recipe, parser=parser, set=changes and " ".join(changes), seed=seed, encoding=encoding, workdir=workdir,
        jobs=jobs, dask=dask,
    )  # fmt: skip


@app.command()
def extract(
    paths: Annotated[list[str], Argument(help="Text files, folders, JSON Lines or CSV.")],
    model: Annotated[str, Option(help="A model folder.")],
    out: Annotated[str, Option(help="A .parquet, .jsonl, .csv or .tbf file, or a folder for brat.")],
    to: Annotated[str, Option(help="The output format, where the suffix does not say it.")] = "",
    format: Annotated[str, Option(help=f"Read the texts of a corpus: {_FORMATS}.")] = "",
    text_column: TextColumn = "text",
    id_column: IdColumn = "",
    min_confidence: Annotated[float | None, Option(help="Drop predictions that are less likely than this.")] = None,
    where: Annotated[list[str] | None, Option(help="Keep events by attribute: realis=Actual, Negation!=true.")] = None,
    newlines: Annotated[str | None, Option(help="wrap or sentence (default: as in training).")] = None,
    parser: MovedParser = "",
    encoding: Encoding = "utf-8",
    workdir: Workdir = None,
    jobs: Jobs = None,
    dask: Dask = None,
) -> None:
    """Run a model on your own text."""
    from igi.running import run_task

    run_task(
        "Extract", 1, source=paths, model=model, out=out, to=to, format=format, text_column=text_column,
        id_column=id_column, min_confidence=min_confidence, where=where, newlines=newlines, parser=parser,
        encoding=encoding, workdir=workdir, jobs=jobs, dask=dask,
    )  # fmt: skip


@app.command()
def convert(
    format: Annotated[str, Option("--format", "--corpus", help=f"A format ({_FORMATS}), or a known corpus.")],
    out: Annotated[Path, Option(help="A .parquet annotation table, or any other output of `igi extract`.")],
    paths: Annotated[list[str] | None, Argument(help="Annotated files, folders or archives.")] = None,
    encoding: Encoding = "utf-8",
) -> None:
    """Read a corpus into the annotation table."""
    from igi import tools

    tools.convert(paths or [], format, out, encoding)


@app.command()
def score(
    gold: Annotated[Path, Argument(help="An annotation table.")],
    predicted: Annotated[Path, Argument(help="Another, of the same texts.")],
    by_type: Annotated[bool, Option("--by-type", help="Also score each type and role.")] = False,
    as_json: Annotated[bool, Option("--json", help="Print JSON instead of tables.")] = False,
) -> None:
    """Score one annotation table against another."""
    from igi import tools

    tools.score_tables(gold, predicted, by_type, as_json)


@app.command()
def compare(
    first: Annotated[Path, Argument(help="A run's --out folder, or one system in it, such as RUN/baseline.")],
    second: Annotated[Path, Argument(help="Another, on the same test set.")],
) -> None:
    """The difference between two runs, with a paired bootstrap interval."""
    from igi import tools

    tools.compare(first, second)


@app.command()
def inspect(
    path: Annotated[Path, Argument(help="A run's --out folder, a model, a Parquet file, or with --format a corpus.")],
    doc: Annotated[str | None, Option(help="Show this document.")] = None,
    stage: Annotated[str | None, Option(help="Of a run: show this stage, such as parse, align or pass.")] = None,
    passes: Annotated[tuple[int, int] | None, Option(help="Of a run: show what changed between two passes.")] = None,
    format: Annotated[str | None, Option(help=f"Summarise a corpus in this format: {_FORMATS}.")] = None,
    changes: Annotated[
        list[str] | None, Option("--set", help="Of a corpus: a setting, such as newlines=sentence.")
    ] = None,
    encoding: Encoding = "utf-8",
    workdir: Workdir = None,
) -> None:
    """Look into a run, a model, an artifact or a corpus."""
    from igi import inspection

    if format:
        inspection.summarise_corpus(path, format, " ".join(changes or ()), encoding, Path(workdir or "work"))
    else:
        inspection.inspect(path, doc, stage, passes)


@app.command()
def explain(
    path: Annotated[
        Path, Argument(help="A run's --out folder, an extraction's .parquet, or text as for `igi extract`.")
    ],
    trigger: Annotated[str | None, Option(help="Its words, or START:END (default: all that were found).")] = None,
    argument: Annotated[str | None, Option(help="An argument of that trigger: its words, or START:END.")] = None,
    label: Annotated[str | None, Option(help="The event type (default: the one chosen, or else the best).")] = None,
    role: Annotated[str | None, Option(help="The argument's role (default: the one chosen, or else the best).")] = None,
    doc: Annotated[str | None, Option(help="The document's id, where there are several.")] = None,
    model: Annotated[Path | None, Option(help="A model folder (default: the run's IGI model).")] = None,
    top: Annotated[int, Option(min=0, help="How many features to list; 0 lists all.")] = 15,
    text_column: TextColumn = "text",
    id_column: IdColumn = "",
    parser: MovedParser = "",
    encoding: Encoding = "utf-8",
) -> None:
    """Show why a trigger or an argument was chosen or missed."""
    from igi import explaining

    texts = explaining.TextSource((str(path),), "", text_column, id_column, encoding)
    explaining.explain(texts, doc, model, parser, explaining.Question(trigger, argument, label, role, top))


@app.command()
def view(
    table: Annotated[Path, Argument(help="A .parquet annotation table, from `igi extract` or `igi convert`.")],
    out: Annotated[Path | None, Option(help="The HTML file to write (default: beside the table).")] = None,
    gold: Annotated[Path | None, Option(help="An annotation table to compare with.")] = None,
) -> None:
    """Write the document viewer for an annotation table."""
    from igi import tools

    tools.view(table, out or table.with_suffix(".html"), gold)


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
    from igi import tools

    if to:
        os.environ["IGI_HOME"] = str(to)
    tools.fetch(corpus or [], parser or [], splits or [], recipe, encoder or [], model)


@app.command()
def clean(
    workdir: Workdir = None,
    dry_run: Annotated[bool, Option("--dry-run", help="Only report the sizes.")] = False,
) -> None:
    """Report the work folder's size, and remove the artifacts that no result uses."""
    from igi import tools

    tools.clean(Path(workdir or "work"), dry_run)


def main() -> None:
    start_command("workflows")
    from pipeline.errors import IgiError, describe

    try:
        app()
    except (IgiError, OSError) as error:
        print(describe(error), file=sys.stderr)
        sys.exit(2)
