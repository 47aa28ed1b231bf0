"""A model's scores on news, by overlap: `python -m benchmarks.news [--wikievents FILE...] [--model MODEL]`."""

import argparse
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import groupby
from pathlib import Path
from typing import Any

from model.bundled import open_model
from model.storage.saving import model_folder
from pipeline.corpora.loading import CorpusRequest, read_parts, read_sources
from pipeline.corpora.splits import DEV, TEST
from pipeline.documents import ARGUMENT, ENTITY, TRIGGER, Document
from pipeline.evaluation.measures import calibration, of_model
from pipeline.evaluation.overlap import moved_onto_gold
from pipeline.evaluation.scoring import OVERLAP_METRICS, Annotations, Counts, score
from pipeline.report.summary import scores_table
from pipeline.report.table import Table
from pipeline.tables import by_id

# WikiEvents' types, by the middle part of their names, with the roles that ACE calls otherwise.
_WIKIEVENTS = {
    "Attack": ("Attack", {"ExplosiveDevice": "Instrument"}),
    "Die": ("Die", {"Killer": "Agent"}),
    "Injure": ("Injure", {"Injurer": "Agent"}),
    "Demonstrate": ("Demonstrate", {"Demonstrator": "Entity"}),
    "Transportation": ("Transport", {"Transporter": "Agent", "PassengerArtifact": "Artifact"}),
    "ArrestJailDetain": ("Arrest-Jail", {"Jailer": "Agent", "Detainee": "Person"}),
    "ChargeIndict": ("Charge-Indict", {"JudgeCourt": "Adjudicator"}),
    "TrialHearing": ("Trial-Hearing", {"JudgeCourt": "Adjudicator"}),
    "Convict": ("Convict", {"JudgeCourt": "Adjudicator"}),
    "Sentence": ("Sentence", {"JudgeCourt": "Adjudicator"}),
    "ReleaseParole": ("Release-Parole", {"JudgeCourt": "Entity", "Defendant": "Person"}),
}
_RARE_VALUES = ("Negative", "Possible", "Planned", "Generic")


def wikievents(paths: Iterable[Path]) -> Iterator[Document]:
    """Yield WikiEvents' documents with only the events of our types, under our names."""
    for document in read_sources(CorpusRequest("jsonl", tuple(map(str, paths)))).documents:
        rows = []
        for row in (*document.of_kind(TRIGGER), *document.of_kind(ARGUMENT)):
            name, roles = _WIKIEVENTS.get((row.parent_label or row.label).split(".")[1], ("", {}))
            if name:
                renamed: dict[str, Any] = (
                    {"label": name} if row.is_node else {"label": roles.get(row.label, row.label), "parent_label": name}
                )
                rows.append(replace(row, **renamed))
        yield replace(document, annotations=rows)


def _row(name: str, gold: list[Document], predicted: Annotations) -> list[object]:
    scores = score(by_id(gold), {document.doc_id: predicted[document.doc_id] for document in gold}, OVERLAP_METRICS)
    return [name, *(getattr(counts, part) for counts in scores.values() for part in ("precision", "recall", "f1"))]


def attribute_scores(gold: list[Document], predicted: Annotations) -> dict[str, Counts]:
    """Score each rare polarity and modality, among the events that were found."""
    pairs: Counter[tuple[str, bool, bool]] = Counter()
    for document in gold:
        wanted = {(row.start, row.end, row.label): row for row in document.of_kind(TRIGGER)}
        for row in moved_onto_gold(document.annotations, predicted[document.doc_id]):
            if row.kind == TRIGGER and (match := wanted.get((row.start, row.end, row.label))):
                pairs.update((v, v in row.attributes.values(), v in match.attributes.values()) for v in _RARE_VALUES)
    return {
        value: Counts(
            both := pairs[value, True, True], both + pairs[value, True, False], both + pairs[value, False, True]
        )
        for value in _RARE_VALUES
    }


def _calibration_table(gold: list[Document], predicted: Annotations) -> Table:
    rows = []
    for kind in (TRIGGER, ARGUMENT):
        of_kind = {name: [row for row in own if row.kind == kind] for name, own in predicted.items()}
        rows += [
            [kind, band["predictions"], band["confidence"], band["right"]] for band in calibration(by_id(gold), of_kind)
        ]
    return Table("Confidence", ["", "Predictions", "Mean confidence, %", "Exactly right, %"], rows)


def main() -> None:
    """Print the scores of each kind of text, of the attributes and of the confidences."""
    arguments = argparse.ArgumentParser(description=__doc__)
    arguments.add_argument("--source", default="", help="A copy of the news texts' repositories")
    arguments.add_argument("--wikievents", type=Path, nargs="+", default=[])
    arguments.add_argument("--part", choices=(DEV, TEST), default=DEV)
    arguments.add_argument("--model", default="")
    arguments.add_argument("--fast", action="store_true")
    arguments.add_argument("--passes", type=int, help="Stop after so many passes")
    arguments.add_argument("--workdir", type=Path, default=Path("work"))
    options = arguments.parse_args()
    extractor = open_model(model_folder(options.model), fast=options.fast)
    if options.passes:
        extractor.model.decoder.settings = replace(extractor.settings, passes=options.passes - 1)

    def predict(gold: list[Document]) -> Annotations:
        return by_id(extractor.extract(extractor.inputs(gold, ())))

    corpus = read_parts(CorpusRequest("news", (options.source,) if options.source else ()), options.workdir)
    news = sorted((doc for doc in corpus.documents if doc.part == options.part), key=lambda doc: doc.genre)
    predicted = predict(news)
    rows = [_row(genre, list(documents), predicted) for genre, documents in groupby(news, lambda doc: doc.genre)]
    if people := list(wikievents(options.wikievents)) if options.wikievents else []:
        types = {row.label for document in people for row in document.of_kind(TRIGGER)}
        of_those = {
            name: [row for row in rows if (row.parent_label or row.label) in types and row.label != "Time"]
            for name, rows in predict(people).items()
        }
        rows.append(_row(f"WikiEvents, {len(types)} types", people, of_those))
    print(Table("By overlap", ["", "Triggers: P", "R", "F1", "Arguments: P", "R", "F1"], rows).markdown())
    values = [[name, c.precision, c.recall, c.f1, c.gold] for name, c in attribute_scores(news, predicted).items()]
    print(Table("Among the events found", ["", "P", "R", "F1", "Gold"], values).markdown())
    print(_calibration_table(news, predicted).markdown())
    exact = {name: scores for name, scores in of_model(by_id(news), predicted).items() if name != ENTITY}
    print(scores_table("Exact spans, and coreference", exact).markdown())  # the labels have no mention types


if __name__ == "__main__":
    main()
