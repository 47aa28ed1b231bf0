"""The Luigi tasks that users name, as in `luigi --module workflows FullExperiment`.

Importing this changes nothing in the process, so another project's task can require these. Only when Luigi's command
line names this module does it read `workflows.cfg` and behave as a command.
"""

import sys
from itertools import pairwise

from igi.startup import check_shadowing, start_command

_IS_LUIGIS_MODULE = ("--module", __name__) in pairwise(sys.argv) or f"--module={__name__}" in sys.argv
(start_command if _IS_LUIGIS_MODULE else check_shadowing)()

from tasks.commands import COMMANDS, Extract, FullExperiment, Incidents, Table3, Table4, Train  # noqa: E402
from tasks.processes import become_command  # noqa: E402

__all__ = ["Extract", "FullExperiment", "Incidents", "Table3", "Table4", "Train"]

if _IS_LUIGIS_MODULE:
    become_command(COMMANDS)
