"""The readers, the pinned checksums and the model on the open corpora."""

import json
from collections import Counter
from pathlib import Path

import pytest

from model.bundled import open_model
from model.storage.saving import GENERAL_FOLDER
from pipeline.corpora.adaptation import Adaptation
from pipeline.corpora.catalogue import CORPORA
from pipeline.corpora.loading import CorpusRequest, load, read_parts
from pipeline.corpora.splits import DEV
from pipeline.evaluation.scoring import OVERLAP_METRICS, score
from pipeline.runtime.archives import as_folder
from pipeline.runtime.files import digest, file_digest, files_digest
from pipeline.tables import by_id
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


def test_the_news_corpus_has_all_its_texts_and_the_general_model_keeps_its_score_on_them(tmp_path, corpora):
    request = CorpusRequest("news", (str(corpora / "news-events/upstream.tar.gz"),))
    documents = read_parts(request, tmp_path).documents
    assert Counter(document.part for document in documents) == {"train": 20882, "dev": 726, "test": 466}
    folder = as_folder(Path(request.sources[0]), tmp_path)
    members = [path for pattern in CORPORA["news"].remote.members for path in folder.rglob(pattern) if path.is_file()]
    assert digest(sorted((path.name, file_digest(path)) for path in members)) == CORPORA["news"].remote.checksum
    gold = [document for document in documents if (document.part, document.genre) == (DEV, "articles")]
    extractor = open_model(GENERAL_FOLDER)
    predicted = by_id(extractor.extract(extractor.inputs(gold, ())))
    triggers, arguments = score(by_id(gold), predicted, OVERLAP_METRICS).values()
    assert triggers.f1 > 84
    assert arguments.f1 > 72
