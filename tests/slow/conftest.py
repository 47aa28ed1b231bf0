"""What only the slow tests need."""

import os
from pathlib import Path

import pytest


@pytest.fixture(scope="session")
def corpora():
    if not os.environ.get("IGI_CORPORA"):
        pytest.skip("set IGI_CORPORA to a folder of the open corpora (see docs/architecture.md)")
    return Path(os.environ["IGI_CORPORA"]).resolve()
