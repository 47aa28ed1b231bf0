"""What only the slow tests need."""

import os
import shutil
from pathlib import Path

import pytest


@pytest.fixture(scope="session")
def corpora():
    if not os.environ.get("IGI_CORPORA"):
        pytest.skip("set IGI_CORPORA to a folder of the open corpora (see docs/architecture.md)")
    return Path(os.environ["IGI_CORPORA"]).resolve()


@pytest.fixture
def parsed(tmp_path, experiment):
    """A folder whose cache holds the sample's parses, and nothing else."""
    shutil.copytree(experiment / "work" / "parse-cache", tmp_path / "work" / "parse-cache")
    return tmp_path
