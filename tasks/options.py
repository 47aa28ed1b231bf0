"""The options of the commands, declared once for both `igi` and Luigi.

What was not typed comes from `workflows.cfg`, or else from these defaults. This module imports nothing heavy, so that
`igi --help` answers at once.
"""

from dataclasses import Field, dataclass, field
from typing import Any

from pipeline.cache import DEFAULT_WORKDIR

FORMATS = (
    "brat, doccano, doccano-approved, labelstudio, prodigy, conll, jsonl, parquet, ace, tac, casie, m2e2, phee or rams"
)
_RECIPES = "paper, standard, small-encoder or encoder"
_SPANS = "entities, triggers or entities,triggers"


def option(default: Any, help: str) -> Any:
    """Declare an option as a field of a dataclass."""
    return field(default=default, metadata={"help": help})


def help_of(option: Field) -> str:
    """Return an option's line for `--help`."""
    return option.metadata["help"] + (f" (default: {option.default})." if option.default else ".")


@dataclass(frozen=True)
class WorkOptions:
    """What every command that caches takes."""

    workdir: str = option(DEFAULT_WORKDIR, "The folder of cached artifacts")


@dataclass(frozen=True)
class Options(WorkOptions):
    """What every command that parses text takes."""

    jobs: int = option(0, "Processes for parsing and decoding (default: one for each core)")
    dask: str = option("", "A Dask scheduler's address, to parse and decode on that cluster")
    encoding: str = option("utf-8", "The encoding of the input files")


@dataclass(frozen=True)
class TrainOptions(Options):
    """A corpus, and how to train on it."""

    corpus: str = option("", "A known corpus, such as casie or ace2005, or a format (default for your own files: brat)")
    source: tuple[str, ...] = option(
        (), "Annotated files, folders or archives; without any, an open corpus is downloaded"
    )
    splits: str = option("", "A folder with the id lists train, dev and test, or an ACE split's name")
    recipe: str = option("standard", _RECIPES)
    parser: str = option("compact", "compact, default, default_fast, default_accurate or a folder of Stanza models")
    seed: int | None = option(None, "The seed of the training order and of dropout (default: 0)")
    given: str = option("", f"{_SPANS}: the spans that the model is given and need not find")
    set: str = option("", 'Changes to the recipe\'s settings, such as "beam=4 without=brown,frames"')
    out: str = option("", "The model folder to write (default: results/CORPUS-model)")


@dataclass(frozen=True)
class OneModelOptions(TrainOptions):
    """One model to train."""

    recipe: str = option("small-encoder", _RECIPES)
    types: str = option("", "A TOML file of event types to start from, so that a few labels only add to it")


@dataclass(frozen=True)
class ExperimentOptions(TrainOptions):
    """Several systems to train and to score."""

    out: str = option("", "Where the results go (default: results/CORPUS)")
    systems: str = option("baseline,local,igi", "Which systems to train")
    seeds: int = option(1, "Train with this many seeds, and report their mean and spread")


@dataclass(frozen=True)
class ExtractOptions(Options):
    """Texts, a model, and where its predictions go."""

    source: tuple[str, ...] = option((), "Text files, folders, CSV, Excel workbooks or JSON")
    model: tuple[str, ...] = option(
        (), "A model folder, or the bundled general or predicates; repeat it to run several (default: general)"
    )
    types: str = option(
        "", "A list of news, its single types and TOML files; or all for every predicate (default: news)"
    )
    fast: bool = option(False, "Run an encoder model's perceptron alone: faster, and less accurate")
    out: str = option("", "A .csv, .xlsx, .jsonl, .parquet or .tbf file, or a folder for brat")
    to: str = option(
        "",
        "event-rows for a .parquet with the CSV's rows; doccano, labelstudio, prodigy; or a2 for a BioNLP shared task",
    )
    format: str = option("", f"Read the texts of a corpus in this format: {FORMATS}")
    text_column: str = option("text", "The column or JSON field that holds the text")
    id_column: str = option("", "The column or JSON field that holds the id (default: doc_id or id)")
    title_column: str = option("", "A column or JSON field to read before the text, as its headline")
    date_column: str = option("", "The column or JSON field that says when a text was published (default: date)")
    date: str = option("", "The day on which all the texts were published, such as 2021-03-05")
    date_order: str = option("", "day-first or month-first, for dates such as 05/03/2021")
    values: str = option(
        "", 'The roles or mention types that have values, such as "time=When place=Site,Venue people=Hurt money=Cost"'
    )
    parser: str = option("", "Where the model's own parser is now, if it has moved")
    newlines: str = option("", "wrap or sentence (default: as in training)")
    given: str = option("", f"{_SPANS}: take these spans from the input (default: as in training)")
    min_confidence: float = option(0.0, "Drop predictions that are less likely than this")
    where: tuple[str, ...] = option(
        (), "Keep some events, as in event_type=Attack, event_country=AFG or polarity!=Negative"
    )
    merge: bool = option(False, "One row for each real event, with the arguments of all its mentions")


@dataclass(frozen=True)
class IncidentOptions(WorkOptions):
    """Extracted tables, and where their incidents go."""

    source: tuple[str, ...] = option((), "Annotation tables from `igi extract`, in .parquet or .jsonl")
    out: str = option("", "A .csv, .xlsx, .parquet, .jsonl or .geojson file")
    min_confidence: float = option(0.0, "Leave out events and arguments that are less likely than this")
    where: tuple[str, ...] = option((), "Keep some incidents, as in event_type=Attack,Die or event_country=AFG")
