"""What the process from which the tests fork their commands has loaded, so that each command need not load it again.

That is the libraries, the parser, the lexicons, the kernels and the digests of the source. Luigi, the tasks and the
command line are left out, since they read the folder and the arguments of the command.
"""

import importlib

import igi
from pipeline.cache.versioning import code_version
from tests.toy import STORIES, Toy

for library in ("pandas", "pydantic", "sklearn.linear_model", "typer"):
    importlib.import_module(library)
code_version("model.batch", "model.training.fit", "pipeline.report.experiment")
igi.load()("Rebels attacked Tarvin on Monday.")
Toy(STORIES).train(1)
