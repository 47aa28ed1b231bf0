"""The general model's scores: `python -m benchmarks.general CORPORA --m2e2 ZIP --wikievents FILE... --part dev`.

An argument counts by its head word. On PropBank that is the head in the gold tree, of the gold and of the predicted
phrase. News has no gold trees, and marks short mentions, so there the model's own head word must lie in the mention.
"""

import argparse
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from pathlib import Path

from model.extractor import Extractor
from model.predicates.event_types import ALL, event_types
from model.predicates.labels import OTHER
from model.storage.saving import GENERAL_FOLDER
from pipeline.corpora.loading import CorpusRequest, read_sources
from pipeline.corpora.splits import DEV, PARTS, TEST, TRAIN, own_split
from pipeline.documents import ARGUMENT, ENTITY, TRIGGER, Annotation, Document
from pipeline.evaluation.scoring import Counts, total
from scripts.conllu import Word
from scripts.convert_gum import read_gum
from scripts.general.propbank import Annotated, read_propbank
from scripts.general.words import mention_heads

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
Results = dict[str, Counts]


def on_propbank(gold: Annotated, predicted: Document) -> Results:
    """Score one document's predicates, senses and arguments against PropBank."""

    def head(row: Annotation) -> int:
        inside = [
            (_depth(words, word), word.start)
            for words in gold.sentences
            if words[0].start < row.end and row.start < words[-1].end
            for word in words
            if word.start < row.end and row.start < word.end
        ]
        return min(inside, default=(0, -1))[1]

    def both(kind: str, key: Callable[[Annotation], object]) -> Counts:
        return Counts.of(*({key(row) for row in document.of_kind(kind)} for document in (gold.document, predicted)))

    predicates, senses = both(TRIGGER, lambda row: row.start), both(TRIGGER, lambda row: (row.start, row.label))
    return {
        "predicates": predicates,
        "senses of those found": Counts(correct=senses.correct, predicted=predicates.correct, gold=predicates.correct),
        "arguments by head": both(ARGUMENT, lambda row: (row.parent_start, row.label, head(row))),
        "arguments as whole phrases": both(ARGUMENT, lambda row: (row.parent_start, row.label, row.start, row.end)),
    }


def _depth(words: list[Word], word: Word) -> int:
    return 0 if word.head < 0 else 1 + _depth(words, words[word.head])


def on_news(gold: Document, words: Document, predicted: Document, types: set[str]) -> Results:
    """Score a news document on the corpus's own types and roles. `words` is the result before types and phrases."""
    events = [row for row in predicted.of_kind(TRIGGER) if row.label in types]
    heads = {(row.parent_start, row.extent_start, row.extent_end): row for row in words.of_kind(ARGUMENT)}
    matches = {
        wanted.id: event.id
        for wanted in gold.of_kind(TRIGGER)
        for event in events
        if event.label == wanted.label and wanted.start <= event.start < wanted.end
    }
    arguments = [arc for arc in gold.of_kind(ARGUMENT) if arc.parent_id in matches]
    offered = [arc for arc in predicted.of_kind(ARGUMENT) if arc.parent_id in matches.values() and arc.label != "Time"]

    def right(is_there: Callable[[Annotation, Annotation], bool]) -> Counts:
        pairs = [
            (id(wanted), id(arc))
            for wanted in arguments
            for arc in offered
            if (matches[wanted.parent_id], wanted.label) == (arc.parent_id, arc.label) and is_there(wanted, arc)
        ]
        return Counts(correct=len(dict(pairs)), predicted=len(offered), gold=len(arguments))

    return {
        "triggers": Counts(correct=len(set(matches.values())), predicted=len(events), gold=len(gold.of_kind(TRIGGER))),
        "their arguments, by head": right(
            lambda wanted, arc: wanted.start <= heads[arc.parent_start, arc.start, arc.end].start < wanted.end
        ),
        "their arguments, inside the phrase": right(lambda wanted, arc: arc.start < wanted.end <= arc.end),
    }


def m2e2_part(path: Path, part: str, workdir: Path) -> list[Document]:
    """Return M2E2's dev or test documents. Dev is the training articles, against which the types file was written."""
    request = CorpusRequest("m2e2", (str(path),))
    parts = own_split(read_sources(request, workdir).documents, PARTS, request.known.dev_share)
    documents = parts[TRAIN] if part == DEV else parts[DEV] + parts[TEST]
    for row in (row for document in documents for row in document.of_kind(TRIGGER)):
        row.label = row.label.partition(":")[2]
    return documents


def _wikievents(paths: Iterable[Path]) -> Iterator[Document]:
    for document in read_sources(CorpusRequest("jsonl", tuple(map(str, paths)))).documents:
        rows = []
        for row in (*document.of_kind(TRIGGER), *document.of_kind(ARGUMENT)):
            name, roles = _WIKIEVENTS.get((row.parent_label or row.label).split(".")[1], ("", {}))
            if name:
                rows.append(replace(row, label=name if row.is_node else roles.get(row.label, row.label)))
        yield replace(document, annotations=rows)


def _show(corpus: str, results: Iterable[Results]) -> None:
    results = list(results)
    for name in results[0]:
        counts = total(result[name] for result in results)
        print(f"{corpus}, {name}: P {counts.precision:.1f}, R {counts.recall:.1f}, F1 {counts.f1:.1f} ({counts.gold})")


def main() -> None:
    """Print the scores on each corpus that the command line names."""
    arguments = argparse.ArgumentParser(description=__doc__)
    arguments.add_argument("corpora", type=Path, nargs="?", help="As for scripts.general.build")
    arguments.add_argument("--m2e2", type=Path)
    arguments.add_argument("--wikievents", type=Path, nargs="+")
    arguments.add_argument("--part", choices=(DEV, TEST), default=DEV)
    arguments.add_argument("--model", type=Path, default=GENERAL_FOLDER)
    arguments.add_argument("--workdir", type=Path, default=Path("work"))
    options = arguments.parse_args()
    extractor = Extractor.load(options.model, work=options.workdir)
    every, named = event_types(ALL), event_types("")

    def on_mentions(gum: Document) -> Results:
        prepared = extractor.prepare(gum)
        sides = (mention_heads(prepared).annotations, extractor.model.predict(prepared).of_kind(ENTITY))
        gold, predicted = ({(row.start, row.label) for row in rows if row.label != OTHER} for rows in sides)
        return {"mentions by head": Counts.of(gold, predicted)}

    def show_news(corpus: str, documents: list[Document]) -> None:
        types = {row.label for document in documents for row in document.of_kind(TRIGGER)}
        results = zip(documents, map(extractor.predict, documents))
        _show(corpus, (on_news(gold, words, named(words), types) for gold, words in results))

    if options.corpora:
        propbank = read_propbank(options.corpora)[options.part]
        _show("PropBank", (on_propbank(gold, every(extractor.predict(gold.document))) for gold in propbank))
        _show("GUM", map(on_mentions, read_gum(options.corpora)[options.part]))
    if options.m2e2:
        show_news("M2E2", m2e2_part(options.m2e2, options.part, options.workdir))
    if options.wikievents:
        show_news("WikiEvents", list(_wikievents(options.wikievents)))


if __name__ == "__main__":
    main()
