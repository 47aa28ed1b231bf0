import os
import signal

import hypothesis
import pytest
from filelock import FileLock

from model.encoder import encoder_downloads, encoder_folder
from pipeline.errors import IgiError
from pipeline.runtime.home import ensure
from tests.running import EXPERIMENT, copy_cache, run

SMALL_ENCODER = "sentence-transformers/all-MiniLM-L6-v2"

hypothesis.settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=60,
    suppress_health_check=[hypothesis.HealthCheck.too_slow],
)
hypothesis.settings.load_profile("seeded")
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # or each command would compile all that it imports
signal.signal(signal.SIGINT, signal.default_int_handler)  # or commands would ignore Ctrl-C where pytest does


@pytest.fixture(scope="session")
def experiment(tmp_path_factory):
    """The folder in which FullExperiment ran as typed, once for all test processes."""
    base = tmp_path_factory.getbasetemp()
    folder = (base.parent if "PYTEST_XDIST_WORKER" in os.environ else base) / "experiment"
    folder.mkdir(exist_ok=True)
    with FileLock(folder / "lock"):
        if not (folder / "log").exists():
            (folder / "log").write_text(run(folder, *EXPERIMENT))
    return folder


@pytest.fixture(scope="session")
def results(experiment):
    return experiment / "results" / "sample"


@pytest.fixture(scope="session")
def model(results):
    return results / "igi" / "model"


@pytest.fixture(scope="session")
def encoder():
    try:
        ensure(encoder_downloads(SMALL_ENCODER))
    except IgiError as error:
        pytest.skip(f"needs {SMALL_ENCODER}: {error}")
    return encoder_folder(SMALL_ENCODER)


@pytest.fixture
def parsed(tmp_path, experiment):
    """A folder whose cache holds the sample's parses, and nothing else."""
    return copy_cache(experiment, tmp_path)
