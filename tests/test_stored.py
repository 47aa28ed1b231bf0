"""What users stored with an earlier release opens whole. A new format gets a new folder; old ones never change."""

from dataclasses import replace

import pytest

from model.extractor import Extractor
from pipeline.tables import read_documents
from tests.commands import DATA

STORED = DATA / "stored"


def test_a_decision_map_of_format_1():
    documents = read_documents(STORED / "format-1" / "decisions.parquet")
    assert [len(document.annotations) for document in documents] == [17, 13, 14]
    trigger = documents[0].of_kind("trigger")[0]
    assert (trigger.label, documents[0].text[trigger.start : trigger.end]) == ("Attack", "bombed")
    assert (trigger.confidence, trigger.attributes["tense"]) == (0.948, "Past")


@pytest.mark.parametrize("name", ["format-1", "format-1/paper", "format-1/encoder"])
def test_a_stored_model_still_makes_its_stored_decisions(name, request):
    if name.endswith("encoder"):
        request.getfixturevalue("encoder")
    extractor = Extractor(STORED / name / "model")
    for document in read_documents(STORED / name / "decisions.parquet"):
        found = extractor.extract(replace(document, annotations=[])).annotations
        assert found == [
            replace(row, score=pytest.approx(row.score, abs=0.1), confidence=pytest.approx(row.confidence, abs=0.002))
            for row in document.annotations
        ]
