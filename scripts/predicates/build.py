"""Rebuild the predicates model: `python -m scripts.predicates.build CORPORA`. See model/predicates/data/CREDITS.md."""

import argparse
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from model.recipes import Settings, parse_changes, settings_for
from model.storage.saving import PREDICATES_FOLDER, StoredModel
from model.trained import Model
from model.training.fit import fit, prepare
from pipeline.corpora.splits import DEV, TRAIN
from pipeline.documents import Document
from pipeline.evaluation.measures import Scores
from pipeline.parsing.packages import COMPACT, find_parser
from pipeline.parsing.parser import Parser
from pipeline.report.summary import score_line
from pipeline.runtime.parallel import Workers
from scripts.convert_gum import read_gum
from scripts.predicates.propbank import read_propbank
from scripts.predicates.words import mention_heads, predicate_heads, unmarked_event_nouns

_FLAT = "overlaps=false across_sentences=false coreference=false"
_LEARNING = "batch=1 averaging=plain map_epochs=0 patience=4 least_gain=0"
_FOR_MENTIONS = f"{_FLAT} passes=0 epochs=6"
_FOR_PREDICATES = f"{_FLAT} senses=true with=propbank passes=0 epochs=8"


def _trained(parts: dict[str, list[Document]], settings: Settings, parser: Parser) -> Model:
    def say(epoch: int, scores: Scores) -> None:
        print(f"Epoch {epoch}, dev: {score_line(scores)}", flush=True)

    return fit(parts[TRAIN], parts[DEV], settings, parser, on_epoch=say).model


def build(corpora: Path, parser: Parser, changes: str = "") -> Model:
    """Train the predicates model on the Web Treebank, whose mentions are labelled by a first model trained on GUM."""

    def prepared(documents: Sequence[Document]) -> list:
        return prepare(documents, parser, workers=Workers())

    gum, propbank = read_gum(corpora), read_propbank(corpora)
    heads = {part: list(map(mention_heads, prepared(gum[part]))) for part in (TRAIN, DEV)}
    labeller = _trained(heads, settings_for("standard", parse_changes(f"{_LEARNING} {_FOR_MENTIONS}")), parser)
    texts = {part: prepared([text.document for text in propbank[part]]) for part in (TRAIN, DEV)}
    nouns = unmarked_event_nouns(texts[TRAIN])
    parts = {part: [predicate_heads(text, labeller.predict(text), nouns) for text in texts[part]] for part in texts}
    model = _trained(parts, settings_for("standard", parse_changes(f"{_LEARNING} {_FOR_PREDICATES} {changes}")), parser)
    return replace(model, unlearned=[], trained_on=[], tuned_on=[])  # its users have no training set to mend


if __name__ == "__main__":
    arguments = argparse.ArgumentParser(description=__doc__)
    contents = "Holds propbank-release, UD_English-EWT and GUM's dep and splits.md"
    arguments.add_argument("corpora", type=Path, help=contents)
    arguments.add_argument("--out", type=Path, default=PREDICATES_FOLDER)
    arguments.add_argument("--workdir", type=Path, default=Path("work"))
    arguments.add_argument("--set", default="", help="Changes to the settings")
    options = arguments.parse_args()
    model = build(options.corpora, Parser(find_parser(COMPACT), workdir=options.workdir), options.set)
    StoredModel.of(model).write(options.out)
