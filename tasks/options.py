"""Each option's default and description, declared once for both the `igi` command and Luigi.

The `igi` command passes on only what was typed. Luigi fills in the rest, from `workflows.cfg` or from these defaults.
This module imports nothing heavy, so that `igi --help` answers at once.
"""

from typing import NamedTuple

from pipeline.cache import DEFAULT_WORKDIR

FORMATS = (
    "brat, doccano, doccano-approved, labelstudio, prodigy, conll, jsonl, parquet, ace, tac, casie, m2e2, phee or rams"
)


class Option(NamedTuple):
    default: str | bool | int | float | tuple[str, ...] | None
    help: str

    @property
    def description(self) -> str:
        return f"{self.help} (default: {self.default})." if self.default else f"{self.help}."


WORKDIR = Option(DEFAULT_WORKDIR, "The folder of cached artifacts")
JOBS = Option(0, "Processes for parsing and decoding (default: one for each core)")
DASK = Option("", "A Dask scheduler's address, to parse and decode on that cluster")
ENCODING = Option("utf-8", "The encoding of the input files")

CORPUS = Option("", "A known corpus, such as casie or ace2005, or a format (default for your own files: brat)")
CORPUS_SOURCE = Option((), "Annotated files, folders or archives; without any, an open corpus is downloaded")
SPLITS = Option("", "A folder with the id lists train, dev and test, or an ACE split's name")
RECIPE = Option("standard", "paper, standard or encoder")
PARSER = Option("compact", "compact, default, default_fast, default_accurate or a folder of Stanza models")
SEED = Option(None, "The seed of the training order and of dropout (default: 0)")
TRAINING_GIVEN = Option(
    "", "entities, triggers or entities,triggers: the spans that the model is given and need not find"
)
SET = Option("", 'Changes to the recipe\'s settings, such as "beam=4 without=brown,frames"')
RESULTS_OUT = Option("", "Where the results go (default: results/CORPUS)")
MODEL_OUT = Option("", "The model folder to write (default: results/CORPUS-model)")
SYSTEMS = Option("baseline,local,igi", "Which systems to train")
SEEDS = Option(1, "Train with this many seeds, and report their mean and spread")

TEXT_SOURCE = Option((), "Text files, folders, CSV, Excel workbooks or JSON")
MODEL = Option("", "A model folder (default: general, the bundled model for any English text)")
TYPES = Option("", "The general model's event types: a TOML file, or all for every predicate (default: those of news)")
EXTRACTION_OUT = Option("", "A .csv, .xlsx, .jsonl, .parquet or .tbf file, or a folder for brat")
TO = Option(
    "",
    "An output format with no suffix of its own: doccano, labelstudio, prodigy, or a2 for a BioNLP shared task",
)
TEXT_FORMAT = Option("", f"Read the texts of a corpus in this format: {FORMATS}")
TEXT_COLUMN = Option("text", "The column or JSON field that holds the text")
ID_COLUMN = Option("", "The column or JSON field that holds the id (default: doc_id or id)")
MOVED_PARSER = Option("", "Where the model's own parser is now, if it has moved")
NEWLINES = Option("", "wrap or sentence (default: as in training)")
GIVEN = Option("", "entities, triggers or entities,triggers: take these spans from the input (default: as in training)")
MIN_CONFIDENCE = Option(0.0, "Drop predictions that are less likely than this")
MERGE = Option(False, "One row for each real event, with the arguments of all its mentions")
WHERE = Option((), "Keep events by attribute, as in realis=Actual or Negation!=true")
