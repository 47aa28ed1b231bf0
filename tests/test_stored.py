"""What users stored with an earlier release opens whole. A new format gets a new folder; old ones never change."""

from dataclasses import replace

import pytest

from model.extractor import Extractor
from model.saving import FORMAT_VERSION
from pipeline.tables import read_documents
from tests.commands import DATA

STORED = DATA / "stored"


def test_a_decision_map_of_format_1():
    documents = read_documents(STORED / "format-1" / "decisions.parquet")
    assert [len(document.annotations) for document in documents] == [17, 13, 14]
    trigger = documents[0].of_kind("trigger")[0]
    assert (trigger.label, documents[0].text[trigger.start : trigger.end]) == ("Attack", "bombed")
    assert (trigger.confidence, trigger.attributes["tense"]) == (0.948, "Past")


@pytest.mark.parametrize("version", range(1, FORMAT_VERSION + 1))
def test_a_stored_model_still_makes_its_stored_decisions(version):
    extractor = Extractor(STORED / f"format-{version}" / "model")
    for document in read_documents(STORED / f"format-{version}" / "decisions.parquet"):
        found = extractor.extract(replace(document, annotations=[])).annotations
        assert found == [
            replace(row, score=pytest.approx(row.score, abs=0.01), confidence=pytest.approx(row.confidence, abs=0.001))
            for row in document.annotations
        ]
