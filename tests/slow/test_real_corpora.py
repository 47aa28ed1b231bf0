"""The readers, the pinned checksums and the model on the open corpora."""

import json

import pytest

from benchmarks.general import m2e2_part, on_news
from model.extractor import Extractor
from model.predicates.event_types import event_types
from model.storage.saving import GENERAL_FOLDER
from pipeline.corpora.adaptation import Adaptation
from pipeline.corpora.catalogue import CORPORA
from pipeline.corpora.loading import CorpusRequest, load
from pipeline.corpora.splits import DEV
from pipeline.documents import TRIGGER
from pipeline.evaluation.scoring import total
from pipeline.runtime.archives import as_folder
from pipeline.runtime.files import files_digest
from tests.running import EXPERIMENT, run, write

SOURCES = {name: f"{name}/{name}.tar.gz" for name in ("casie", "mlee", "genia2011", "wlp", "phee", "rams")}
SOURCES["m2e2"] = "m2e2/m2e2_annotations.zip"


@pytest.mark.parametrize(
    ("name", "splits", "sizes", "triggers"),
    [
        ("casie", "textee-splits/casie/split1", [701, 149, 149], 8485),
        ("mlee", "", [131, 44, 87], 6678),
        ("genia2011", "", [772, 136, 255], 13560),
        ("wlp", "", [374, 121, 115], 17485),
        ("phee", "", [2898, 961, 968], 5019),
        ("rams", "", [785, 139, 871], 1795),
        ("m2e2", "", [156, 34, 34], 1105),
    ],
)
def test_each_corpus_reads_whole_and_matches_its_checksum(tmp_path, corpora, name, splits, sizes, triggers):
    source = corpora / SOURCES[name]
    loaded = load(CorpusRequest(name, (str(source),), splits and str(corpora / splits)), Adaptation(), tmp_path)
    found = sum(len(document.of_kind("trigger")) for document in loaded.whole.documents)
    assert ([len(part) for part in loaded.parts.values()], found) == (sizes, triggers)
    remote, folder = CORPORA[name].remote, as_folder(source, tmp_path)
    assert remote.checksum in {
        files_digest(root, [path for pattern in remote.members for path in root.glob(pattern)])
        for root in (folder, *folder.glob("**/"))
    }


def test_a_slice_of_mlee_learns_nested_events(tmp_path, corpora):
    names = (corpora / "textee-splits/mlee/split1/train.txt").read_text().split()
    write(
        tmp_path / "lists",
        {"train": "\n".join(names[:40]), "dev": "\n".join(names[40:45]), "test": "\n".join(names[45:55])},
    )
    options = ("--corpus", "mlee", "--source", corpora / SOURCES["mlee"], "--splits", "lists", "--systems", "igi")
    run(tmp_path, *EXPERIMENT, *options, "--set", "epochs=4", "--jobs", 1)
    scores = json.loads((tmp_path / "results/mlee/metrics.json").read_text())["systems"]["igi"]["test"]
    assert scores["trigger_classification"]["f1"] > 55
    assert scores["argument_classification"]["f1"] > 20
    assert scores["event_argument"]["f1"] > 20


def test_the_general_model_finds_the_events_of_real_news_and_their_arguments(tmp_path, corpora):
    """M2E2 marks only some of its events, so precision is low. Its floor stops recall from being bought with it."""
    documents = m2e2_part(corpora / SOURCES["m2e2"], DEV, tmp_path)[::3]
    types = {row.label for document in documents for row in document.of_kind(TRIGGER)}
    extractor, named = Extractor.load(GENERAL_FOLDER), event_types("")
    predictions = zip(documents, map(extractor.predict, documents))
    results = [on_news(gold, words, named(words), types) for gold, words in predictions]
    triggers, arguments = (total([each[name] for each in results]) for name in ("triggers", "their arguments, by head"))
    assert triggers.gold == 262
    assert triggers.recall > 67  # it is 70.2
    assert triggers.precision > 26  # 28.9
    assert arguments.recall > 44  # 47.3
    assert arguments.precision > 38  # 41.3
