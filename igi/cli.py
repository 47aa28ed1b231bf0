"""The `igi` command. Each subcommand imports what it needs when it runs, so that `--help` answers at once."""

import os
import sys
from pathlib import Path
from typing import Annotated, Any

import typer
from typer import Argument, Option

from igi.startup import start_command

start_command()

from tasks import options  # noqa: E402
from tasks.options import FORMATS  # noqa: E402

app = typer.Typer(
    help="Document-level event extraction on a CPU.",
    add_completion=False,
    no_args_is_help=True,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"]},
)


def flag(option: options.Option, *names: str) -> Any:
    """Its default is None here, so that what was not typed is left to the task: see `igi.running`."""
    return Option(*names, help=option.description)


def once(option: str, values: list[str] | None) -> str | None:
    """Return an option's value. A second one, which a user may mean as an addition, must not replace the first."""
    if values and len(values) > 1:
        raise typer.BadParameter("it can be given only once", param_hint=option)
    return values[0] if values else None


Encoding = Annotated[str | None, flag(options.ENCODING)]
Workdir = Annotated[str | None, flag(options.WORKDIR)]
Jobs = Annotated[int | None, flag(options.JOBS)]
Dask = Annotated[str | None, flag(options.DASK)]
TextColumn = Annotated[str | None, flag(options.TEXT_COLUMN)]
IdColumn = Annotated[str | None, flag(options.ID_COLUMN)]
MovedParser = Annotated[str | None, flag(options.MOVED_PARSER)]
Newlines = Annotated[str | None, flag(options.NEWLINES)]
Given = Annotated[str | None, flag(options.GIVEN)]
Types = Annotated[list[str] | None, flag(options.TYPES)]
Model = Annotated[list[str] | None, flag(options.MODEL)]
Changes = Annotated[list[str] | None, flag(options.SET, "--set")]
ByType = Annotated[bool, Option("--by-type", help="Also score each type and role.")]
AsJson = Annotated[bool, Option("--json", help="Print JSON instead of tables.")]
Anyway = Annotated[
    bool, Option("--score-anyway", help="Also score texts that the model trained on, and igi's unedited predictions.")
]
CorpusFormat = Annotated[
    str | None, Option("--format", "--corpus", help=f"{FORMATS} or a known corpus (default: brat).")
]
CorpusPaths = Annotated[list[str] | None, Argument(help=options.CORPUS_SOURCE.description)]


@app.command()
def train(
    paths: CorpusPaths = None,
    out: Annotated[str | None, flag(options.MODEL_OUT)] = None,
    format: Annotated[str | None, Option(help=f"Their format: {FORMATS} (default: brat).")] = None,
    corpus: Annotated[str | None, flag(options.CORPUS)] = None,
    source: Annotated[list[str] | None, Option(help="The same as a path.")] = None,
    splits: Annotated[str | None, flag(options.SPLITS)] = None,
    recipe: Annotated[str | None, flag(options.RECIPE)] = None,
    parser: Annotated[str | None, flag(options.PARSER)] = None,
    given: Annotated[str | None, flag(options.TRAINING_GIVEN)] = None,
    changes: Changes = None,
    seed: Annotated[int | None, flag(options.SEED)] = None,
    encoding: Encoding = None,
    workdir: Workdir = None,
    jobs: Jobs = None,
    dask: Dask = None,
    workers: Annotated[int | None, Option(min=1, help="Stages to run side by side (default: 1).")] = None,
) -> None:
    """Train a model on your own annotations, or on an open corpus."""
    from igi.running import run, task

    command = task(
        "Train", corpus=corpus or format, source=[*(paths or ()), *(source or ())] or None, out=out, splits=splits,
        recipe=recipe, parser=parser, set=changes and " ".join(changes), seed=seed, encoding=encoding, workdir=workdir,
        jobs=jobs, dask=dask, given=given,
    )  # fmt: skip
    run(command, workers)


@app.command()
def extract(
    paths: Annotated[list[str] | None, Argument(help=options.TEXT_SOURCE.description)] = None,
    model: Model = None,
    types: Types = None,
    out: Annotated[str | None, flag(options.EXTRACTION_OUT)] = None,
    to: Annotated[str | None, flag(options.TO)] = None,
    format: Annotated[str | None, flag(options.TEXT_FORMAT)] = None,
    text_column: TextColumn = None,
    id_column: IdColumn = None,
    given: Given = None,
    min_confidence: Annotated[float | None, flag(options.MIN_CONFIDENCE)] = None,
    where: Annotated[list[str] | None, flag(options.WHERE)] = None,
    merge: Annotated[bool | None, flag(options.MERGE, "--merge")] = None,
    newlines: Newlines = None,
    parser: MovedParser = None,
    encoding: Encoding = None,
    workdir: Workdir = None,
    jobs: Jobs = None,
    dask: Dask = None,
) -> None:
    """Find the events in your own text, with the bundled model or with yours."""
    from igi.running import run, task

    command = task(
        "Extract", source=paths or None, model=once("--model", model), out=out, to=to, format=format,
        text_column=text_column, id_column=id_column, min_confidence=min_confidence, where=where, newlines=newlines,
        parser=parser, given=given, merge=merge, types=once("--types", types), encoding=encoding, workdir=workdir,
        jobs=jobs, dask=dask,
    )  # fmt: skip
    run(command)


@app.command()
def suggest(
    paths: Annotated[list[str] | None, Argument(help=options.TEXT_SOURCE.description)] = None,
    model: Model = None,
    count: Annotated[int, Option(min=1, help="How many texts to choose.")] = 20,
    out: Annotated[str | None, Option(help="A folder for brat, or with --to a file for another tool.")] = None,
    to: Annotated[str | None, flag(options.TO)] = None,
    types: Types = None,
    format: Annotated[str | None, flag(options.TEXT_FORMAT)] = None,
    text_column: TextColumn = None,
    id_column: IdColumn = None,
    given: Given = None,
    newlines: Newlines = None,
    parser: MovedParser = None,
    encoding: Encoding = None,
    workdir: Workdir = None,
    jobs: Jobs = None,
    dask: Dask = None,
) -> None:
    """Choose the texts most worth labelling next, and write them with the model's predictions."""
    from igi.commands import loop
    from igi.running import task

    extraction = task(
        "Extract", source=paths or (), model=once("--model", model), out=out or "", to=to or "",
        types=once("--types", types), format=format, text_column=text_column, id_column=id_column, given=given,
        newlines=newlines, parser=parser, encoding=encoding, workdir=workdir, jobs=jobs, dask=dask,
    )  # fmt: skip
    loop.suggest(extraction, count)


@app.command()
def curve(
    paths: CorpusPaths = None,
    format: CorpusFormat = None,
    out: Annotated[Path | None, Option(help="Also draw the curve into this HTML file.")] = None,
    splits: Annotated[str | None, flag(options.SPLITS)] = None,
    given: Annotated[str | None, flag(options.TRAINING_GIVEN)] = None,
    changes: Changes = None,
    encoding: Encoding = None,
    workdir: Workdir = None,
    jobs: Jobs = None,
) -> None:
    """Show the score against the amount of training data, and whether more labels are likely to help."""
    from igi.commands import loop
    from igi.running import task

    typed = {"set": changes and " ".join(changes), "encoding": encoding, "workdir": workdir, "jobs": jobs}
    loop.curve(task("Train", corpus=format, source=paths or None, splits=splits, given=given, **typed), out)


@app.command()
def convert(
    format: Annotated[str, Option("--format", "--corpus", help=f"A format ({FORMATS}), or a known corpus.")],
    out: Annotated[Path, Option(help="A .parquet annotation table, or any other output of `igi extract`.")],
    paths: CorpusPaths = None,
    to: Annotated[str, flag(options.TO)] = "",
    changes: Annotated[list[str] | None, Option("--set", help="drop=Label,Label or triggers=Type,Type.")] = None,
    merge: Annotated[bool, flag(options.MERGE, "--merge")] = False,
    encoding: Encoding = None,
) -> None:
    """Read a corpus, and write it in another format."""
    from igi.commands import tools
    from igi.running import task

    tools.convert(
        task("Train", corpus=format, source=paths or (), encoding=encoding).request,
        out,
        to,
        " ".join(changes or ()),
        merge,
    )


@app.command()
def score(
    gold: Annotated[Path, Argument(help="An annotation table.")],
    predicted: Annotated[Path, Argument(help="Another, of the same texts.")],
    by_type: ByType = False,
    as_json: AsJson = False,
    anyway: Anyway = False,
) -> None:
    """Score one annotation table against another."""
    from igi.commands import score as scoring

    scoring.score_tables(gold, predicted, by_type, as_json, anyway)


@app.command()
def evaluate(
    paths: CorpusPaths = None,
    model: Model = None,
    types: Types = None,
    format: CorpusFormat = None,
    splits: Annotated[str | None, flag(options.SPLITS)] = None,
    part: Annotated[
        str | None, Option(help="train, dev or test (default: test with --splits or no path; else all).")
    ] = None,
    by_type: ByType = False,
    as_json: AsJson = False,
    anyway: Anyway = False,
    given: Given = None,
    newlines: Newlines = None,
    parser: MovedParser = None,
    encoding: Encoding = None,
    workdir: Workdir = None,
    jobs: Jobs = None,
    dask: Dask = None,
) -> None:
    """Score a model on annotated files, with intervals."""
    from igi.commands import score as scoring
    from igi.running import task

    corpus = task("Train", corpus=format, source=paths or None, splits=splits, encoding=encoding)
    extraction = task(
        "Extract", model=once("--model", model), types=once("--types", types), given=given, newlines=newlines,
        parser=parser, workdir=workdir, jobs=jobs, dask=dask,
    )  # fmt: skip
    scoring.evaluate(extraction, corpus.request, part, by_type, as_json, anyway)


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
    from igi.commands import score as scoring

    scoring.compare(first, second, gold, anyway)


@app.command()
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
    changes: Changes = None,
    encoding: Encoding = None,
    workdir: Workdir = None,
) -> None:
    """Look into a run, a model, an artifact or a corpus."""
    from igi.commands import inspect as inspection

    if format or model:
        from igi.running import task

        typed = {"set": changes and " ".join(changes), "encoding": encoding, "workdir": workdir}
        training = task("Train", corpus=format, source=[path], **typed)
        if model:
            from igi.commands import loop

            loop.list_suspects(training, model, count)
        else:
            inspection.summarise_corpus(training, doc)
    else:
        inspection.inspect(path, doc, stage, passes)


@app.command()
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
    model: Annotated[
        str | None, Option(help="A model folder (default: the one that made the run or the table, or general).")
    ] = None,
    types: Types = None,
    top: Annotated[int, Option(min=0, help="How many features to list; 0 lists all.")] = 15,
    given: Given = None,
    format: Annotated[str | None, flag(options.TEXT_FORMAT)] = None,
    text_column: TextColumn = None,
    id_column: IdColumn = None,
    newlines: Newlines = None,
    parser: MovedParser = None,
    encoding: Encoding = None,
) -> None:
    """Show why a trigger, an argument, an entity or a relation was chosen or missed."""
    from igi.commands import explain as explaining
    from igi.running import task

    typed = {"model": model, "types": once("--types", types), "parser": parser, "newlines": newlines, "given": given}
    reading = {"format": format, "text_column": text_column, "id_column": id_column, "encoding": encoding}
    extraction = task("Extract", source=[path], **reading, **explaining.settings_behind(path, typed))
    explaining.explain(extraction, doc, explaining.Question(trigger, argument, entity, relation, label, role), top)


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
def clean(
    workdir: Workdir = None,
    dry_run: Annotated[bool, Option("--dry-run", help="Only report the sizes.")] = False,
) -> None:
    """Report the work folder's size, and remove the artifacts that no result uses."""
    from igi.commands import tools
    from igi.running import all_tasks

    tools.clean({command.work_folder for command in all_tasks(workdir=workdir)}, dry_run)


def main() -> None:
    from pipeline.errors import IgiError, describe

    try:
        app()
    except (IgiError, OSError) as error:
        print(describe(error), file=sys.stderr)
        sys.exit(2)
