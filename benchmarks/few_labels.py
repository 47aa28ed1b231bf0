"""What a few labels give, on dev documents: `python -m benchmarks.few_labels CORPUS COUNT --splits FOLDER`."""

import argparse
import random
import time
from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise
from pathlib import Path
from statistics import mean

from model.extractor import Extractor
from model.own_types import checked_types, with_labels, with_own_types, without_labels
from model.recipes import settings_for
from model.storage.saving import StoredModel
from model.training.fit import fit
from pipeline.corpora.loading import CorpusRequest, load
from pipeline.corpora.splits import DEV, TRAIN, own_split
from pipeline.documents import TRIGGER, Document
from pipeline.evaluation.scoring import OVERLAP_METRICS, TEXTEE_METRICS, score
from pipeline.parsing.packages import COMPACT, find_parser
from pipeline.parsing.parser import Parser
from pipeline.report.table import Table
from pipeline.runtime.startup import start_process

_METRICS = {name: TEXTEE_METRICS[name] for name in ("TC", "AC")} | OVERLAP_METRICS


def sentences_with_events(documents: list[Document], parser: Parser) -> Iterator[Document]:
    """Yield each sentence that has a trigger as a document, with the annotations that lie wholly inside it."""
    for document, parse in zip(documents, parser.parse_shard(documents)):
        for start, end in (parse.characters_of(*edges) for edges in pairwise(parse.sentence_edges())):
            nodes = {row.id for row in document.annotations if row.is_node and start <= row.start and row.end <= end}
            rows = [
                row
                for row in document.annotations
                if ({row.id} if row.is_node else {row.parent_id, row.filler_id}) <= nodes
            ]
            offsets = ("start", "end", "parent_start", "parent_end")
            moved = [
                replace(row, **{name: at - start for name in offsets if (at := getattr(row, name)) is not None})
                for row in rows
            ]
            if any(row.kind == TRIGGER for row in moved):
                yield Document(f"{document.doc_id}-{start}", document.text[start:end], moved)


def main() -> None:
    """Print the mean scores of models that are trained on random draws from the training set."""
    arguments = argparse.ArgumentParser(description=__doc__)
    arguments.add_argument("corpus")
    arguments.add_argument("counts", type=int, nargs="+", help="Documents in a draw")
    arguments.add_argument("--sentences", action="store_true", help="Draw sentences with events instead")
    arguments.add_argument("--types", default="", help="A types file to start from")
    arguments.add_argument("--recipe", default="small-encoder")
    arguments.add_argument("--draws", type=int, default=3)
    arguments.add_argument("--dev", type=int, help="Score only so many dev documents")
    arguments.add_argument("--source", default="")
    arguments.add_argument("--splits", default="")
    arguments.add_argument("--workdir", type=Path, default=Path("work"))
    options = arguments.parse_args()
    start_process()
    request = CorpusRequest(options.corpus, tuple(filter(None, [options.source])), options.splits)
    settings = settings_for(options.recipe, request.known.settings)
    parts, parser = (
        load(request, settings.adaptation, options.workdir).parts,
        settings.parser(find_parser(COMPACT), options.workdir),
    )
    file = checked_types(options.types) if options.types else None

    def scores_of(stored: StoredModel) -> list[float]:
        extractor = with_own_types(Extractor(stored, work=options.workdir))
        gold, predicted, _ = extractor.evaluate(parts[DEV][: options.dev], (), True, options.corpus)
        return [counts.f1 for counts in score(gold, predicted, _METRICS).values()]

    def of_draw(count: int, seed: int) -> list[float]:
        drawn = random.Random(seed).sample(parts[TRAIN], count)
        if options.sentences:
            drawn = random.Random(seed).sample(list(sentences_with_events(drawn, parser)), count)
        own, start = (
            own_split([replace(text, part="") for text in drawn], (TRAIN, DEV), 0.15, settings.may_fold),
            time.process_time(),
        )
        fitted = fit(own[TRAIN], own[DEV], settings, parser)
        stored = StoredModel.of(fitted.model)
        stored = with_labels(stored, file, own[TRAIN], own[DEV], fitted.held_out).stored if file else stored
        seconds = time.process_time() - start
        return [*scores_of(stored), seconds]

    rows: list[list[object]] = [[0, *scores_of(without_labels(file)), None]] if file else []
    for count in filter(None, options.counts):
        rows.append([count, *map(mean, zip(*(of_draw(count, seed) for seed in range(options.draws))))])
    header = ["Labelled", "TC", "AC", "Triggers by overlap", "Arguments by overlap", "CPU seconds"]
    print(Table(f"{options.corpus}, {options.recipe}", header, rows).markdown())


if __name__ == "__main__":
    main()
