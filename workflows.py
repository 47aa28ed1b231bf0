"""The Luigi tasks that users name, as in `luigi --module workflows FullExperiment`."""

from igi.startup import start_command

start_command()

import luigi  # noqa: E402

from tasks.commands import Experiment, Training  # noqa: E402
from tasks.configuration import configure  # noqa: E402
from tasks.extraction import Extraction  # noqa: E402


class FullExperiment(Experiment):
    """Train and score the Baseline, the local-features system and IGI on one corpus."""


class _PaperTable(Experiment):
    recipe = luigi.Parameter("paper", description="paper, standard or encoder")
    parser = luigi.Parameter("default", description="compact, default, default_accurate or a folder of Stanza models")


class Table3(_PaperTable):
    """The paper's Tables 3a, 3b and 3c."""

    PAPER_TABLE = 3
    corpus = luigi.Parameter("ace2005", description="Another corpus gives the tables without the paper's columns")


class Table4(_PaperTable):
    """The paper's Tables 4a and 4b."""

    PAPER_TABLE = 4
    corpus = luigi.Parameter("tac2015", description="Another corpus gives the tables without the paper's columns")


class Train(Training):
    """Train one model, as `igi train` does."""


class Extract(Extraction):
    """Run a model on text, as `igi extract` does."""


configure({task.__name__: task for task in (FullExperiment, Table3, Table4, Train, Extract)})
