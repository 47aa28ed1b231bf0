"""The key of each stage of the sample's experiment.

As a program, this prints the keys anew for each line of its input, so that a test can edit the source in between. Its
arguments name the files that may change. It reads all other source only once, which is most of the work.
"""

import json
import os
import sys
from dataclasses import replace

from pipeline.cache.versioning import ROOT, code_version

PACKAGES = ("igi", "tasks", "model", "features", "pipeline")


def stage_keys(settings=""):
    """Return the keys by the stages' titles. Under "kernels" is that of the compiled code."""
    import workflows
    from pipeline.accelerated.jit import CACHE_FOLDER
    from tasks.encoding import TuneEncoder
    from tasks.training import TrainEpoch

    report = workflows.FullExperiment(systems="igi", set=settings).stage
    network = TuneEncoder(replace(report.job, encoder={"digest": "any"}))
    keys, pending = {"kernels": CACHE_FOLDER.name}, [report, TrainEpoch(report.job, "igi", 2), network]
    while pending:
        stage = pending.pop()
        if stage.title not in keys:
            keys[stage.title] = stage.key
            pending += stage.required
    return keys


def _serve(may_change):
    import luigi, numba, pandas  # noqa: E401, F401, I001

    sources = {path.relative_to(ROOT).as_posix() for package in PACKAGES for path in (ROOT / package).rglob("*.py")}
    code_version(*sources - may_change)
    for _ in sys.stdin:
        if os.fork():
            os.wait()
            continue
        try:
            print(json.dumps(stage_keys()), flush=True)
        except Exception as error:
            print(repr(error), flush=True)
        os._exit(0)


if __name__ == "__main__":
    _serve(set(sys.argv[1:]))
