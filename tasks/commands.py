"""The tasks that users name. Each publishes a result into `--out`."""

from typing import ClassVar

from tasks.extraction import Extract
from tasks.incidents import Incidents
from tasks.publishing import Experiment, Train

__all__ = ["COMMANDS", "Extract", "FullExperiment", "Incidents", "Table3", "Table4", "Train"]


class FullExperiment(Experiment):
    """Train and score the Baseline, the local-features system and IGI on one corpus."""


class _PaperTable(Experiment):
    """An experiment that reproduces one of the paper's tables. On another corpus, the paper's columns are left out."""

    DEFAULTS: ClassVar = {"recipe": "paper", "parser": "default"}


class Table3(_PaperTable):
    """The paper's Tables 3a, 3b and 3c."""

    PAPER_TABLE, DEFAULTS = 3, _PaperTable.DEFAULTS | {"corpus": "ace2005"}


class Table4(_PaperTable):
    """The paper's Tables 4a and 4b."""

    PAPER_TABLE, DEFAULTS = 4, _PaperTable.DEFAULTS | {"corpus": "tac2015"}


COMMANDS = {task.__name__: task for task in (FullExperiment, Table3, Table4, Train, Extract, Incidents)}
