"""A model that starts from a types file. Its folder holds that file, and the counts by which the two are blended."""

import json
from collections.abc import Iterable, Sequence
from dataclasses import asdict
from itertools import compress
from pathlib import Path
from typing import NamedTuple

from model.blending import Blend, words_to_keep_to
from model.combined import Combined
from model.extractor import Extractor
from model.predicates.event_types import OwnTypes
from model.predicates.types_file import TypesFile
from model.storage.saving import PREDICATES_FOLDER, StoredModel
from pipeline.corpora.splits import FOLDS, TEST, fold_of
from pipeline.documents import TRIGGER, Document
from pipeline.errors import IgiError
from pipeline.evaluation.measures import Scores, with_intervals
from pipeline.evaluation.scoring import OVERLAP_METRICS, with_sentences
from pipeline.runtime.files import UTF8
from pipeline.runtime.parallel import ONE_PROCESS
from pipeline.runtime.progress import silently
from pipeline.tables import by_id

TYPES, BLEND = "types.toml", "blend.json"


class Blended(NamedTuple):
    """A model with a types file, and its scores on held-out documents."""

    stored: StoredModel
    dev_scores: Scores
    by_overlap: dict[str, Scores]  # of the file alone, and with the labels


def types_extractor(
    files: Sequence[TypesFile], newlines: str = "", work: Path | None = None, parser: str = ""
) -> Extractor:
    """Return the predicates model, with the types of some files."""
    extractor = Extractor(StoredModel.read(PREDICATES_FOLDER), None, parser, newlines, work)
    return extractor.rename(OwnTypes(files, extractor.parser))


def with_own_types(extractor: Extractor) -> Extractor:
    """Return a model together with the types file in its folder, if it has one."""
    stored = extractor.stored
    if TYPES not in stored.files:
        return extractor
    file = TypesFile(stored.folder / TYPES, stored.files[TYPES].decode(UTF8))
    if BLEND not in stored.files:  # it has learned from no labels, and is a copy of the predicates model
        return extractor.rename(OwnTypes([file], extractor.parser, is_stored=True))
    listed = types_extractor([], extractor.settings.newlines, extractor.work)
    listed.rename(OwnTypes([file], listed.parser, is_stored=True))
    return Combined(extractor, listed, Blend(**json.loads(stored.files[BLEND])))


def checked_types(name: str, given: Sequence[str] = ()) -> TypesFile:
    """Read and check the types file that training starts from."""
    if given:
        raise IgiError("a model that starts from --types cannot be given spans")
    types_extractor([file := TypesFile.read(name)]).naming.check()
    return file


def has_labels(documents: Iterable[Document]) -> bool:
    """Tell whether there are labelled documents both to learn from and to hold out."""
    return sum(bool(document.annotations) and document.part != TEST for document in documents) > 1


def without_labels(file: TypesFile) -> StoredModel:
    """Return the model that a types file is before any label."""
    return StoredModel.read(PREDICATES_FOLDER).with_files({TYPES: file.text.encode()})


def with_labels(
    stored: StoredModel,
    file: TypesFile,
    training: Sequence[Document],
    dev: Sequence[Document],
    learned: Sequence[Document],
    work: Path | None = None,
) -> Blended:
    """Blend a trained model with a types file. `learned` are the held-out predictions for dev, or for the folds."""
    extractor = types_extractor([file], stored.description.settings.newlines, work)
    gold_of = {document.doc_id: document for document in dev or training}
    golds = [gold_of[document.doc_id] for document in learned]
    listed, parses = zip(*extractor.extract_with_parses(extractor.inputs(golds, ()), (), ONE_PROCESS, silently))
    rows = list(map(with_sentences, golds, parses))
    with_events = sum(len({row.sentence for row in gold.of_kind(TRIGGER)}) for gold in rows)
    share = with_events / max(sum(len(parse.sentence_edges()) - 1 for parse in parses), 1)

    def blend_without(fold: int | None) -> Blend:
        blend = Blend(words=words_to_keep_to((gold for gold in training if fold_of(gold) != fold), share))
        for three in zip(golds, learned, listed):
            if fold_of(three[0]) != fold:
                blend.count(*three)
        return blend

    blends = list(map(blend_without, range(FOLDS)))
    scorable = [gold.can_be_scored for gold in golds]
    gold = by_id(compress(rows, scorable))
    blended = by_id(compress((blends[fold_of(own)](*pair) for own, *pair in zip(golds, learned, listed)), scorable))
    sides = {"The types file alone": by_id(compress(listed, scorable)), "With the labels": blended}
    files = {
        TYPES: file.text.encode(),
        BLEND: json.dumps(asdict(blend_without(None)), indent=1, sort_keys=True).encode(),
    }
    by_overlap = {name: with_intervals(gold, predicted, OVERLAP_METRICS) for name, predicted in sides.items()}
    return Blended(stored.with_files(files), with_intervals(gold, blended), by_overlap)
