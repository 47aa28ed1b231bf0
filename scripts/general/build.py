"""Rebuild the general model: `python -m scripts.general.build`. See model/general/data/CREDITS.md."""

import argparse
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

from model.bundled import open_model
from model.steps.coreference.events import EventCoreference
from model.steps.step import TrainingData
from model.storage.saving import GENERAL_FOLDER, PREDICATES_FOLDER
from model.trained import Model
from model.training.fit import prepare
from pipeline.corpora.loading import CorpusRequest, read_parts
from pipeline.corpora.splits import DEV, TRAIN
from pipeline.documents import Document, text_digest
from pipeline.runtime.files import atomic
from pipeline.runtime.parallel import Workers
from pipeline.runtime.progress import in_the_log
from pipeline.tables import attribute_names, read_documents, write_documents
from scripts.general.bundle import bundle
from scripts.general.mentions import with_mention_types

_SETTINGS = "encoder=sentence-transformers/all-MiniLM-L12-v2 tuned_layers=6 encoder_epochs=4"
_SETTINGS += " epochs=6 across_sentences=false"
_REPEATS = "repeats"  # the genre of like events side by side. Only coreference learns from it.
_MERGING_THRESHOLD = 0.6  # as good on dev as 0.5, and it joins fewer different events


def write_examples(corpus: list[Document], folder: Path, work: Path) -> None:
    """Write the news corpus's training and dev documents, with typed mentions, as two annotation tables."""
    labeller, corpus = open_model(PREDICATES_FOLDER, work=work), [doc for doc in corpus if doc.genre != _REPEATS]
    parts = {part: [document for document in corpus if document.part == part] for part in (TRAIN, DEV)}
    parses = [parse for part in parts.values() for parse in labeller.parser.parse_all(part, Workers(), in_the_log)]
    documents = with_mention_types([*parts[TRAIN], *parts[DEV]], parses, labeller)
    folder.mkdir(parents=True, exist_ok=True)
    for part in parts:
        of_part = [document for document in documents if document.part == part]
        write_documents(folder / f"{part}.parquet", of_part, attribute_names(of_part))


def with_repeats_learned(trained: Path, examples: Path, corpus: list[Document], work: Path) -> Model:
    """Return the trained model, with its event coreference learned again from the repeats too."""
    extractor, repeats = open_model(trained, work=work), [doc for doc in corpus if doc.genre == _REPEATS]
    parts = (read_documents(examples / f"{TRAIN}.parquet"), repeats, repeats)  # they are few, so they count twice
    training = [prepared for part in parts for prepared in prepare(part, extractor.parser)]
    model = extractor.model
    refitted = EventCoreference.fit(TrainingData(extractor.settings, model.decoder.labels, training, dev=[]))
    assert refitted and refitted.clustering
    refitted.clustering.threshold = _MERGING_THRESHOLD
    steps = [refitted if isinstance(step, EventCoreference) else step for step in model.steps]
    return replace(model, steps=steps, trained_on=sorted({*model.trained_on, *map(text_digest, repeats)}))


def main() -> None:
    """Write the examples, train on them with `igi train`, and bundle the result. A stopped run resumes."""
    arguments = argparse.ArgumentParser(description=__doc__)
    arguments.add_argument("--source", default="", help="A copy of the news texts' repositories (default: download)")
    arguments.add_argument("--workdir", type=Path, default=Path("work"))
    arguments.add_argument("--jobs", default="0", help="As for igi train")
    options = arguments.parse_args()
    examples, trained = Path("results/general/examples"), Path("results/general/trained")
    corpus = read_parts(CorpusRequest("news", (options.source,) if options.source else ()), options.workdir).documents
    if not examples.exists():
        with atomic(examples) as draft:
            write_examples(corpus, draft, options.workdir)
    recipe = ["--format", "parquet", "--recipe", "encoder", "--set", _SETTINGS]
    running = ["--workdir", options.workdir, "--workers", "2", "--jobs", options.jobs]
    subprocess.run(
        [Path(sys.executable).with_name("igi"), "train", examples, *recipe, *running, "--out", trained], check=True
    )
    bundle(with_repeats_learned(trained, examples, corpus, options.workdir), GENERAL_FOLDER)


if __name__ == "__main__":
    main()
