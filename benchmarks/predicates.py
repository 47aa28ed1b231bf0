"""The predicates model's scores: `python -m benchmarks.predicates CORPORA --part dev`.

An argument counts by its head word in the gold tree, of the gold and of the predicted phrase.
"""

import argparse
from collections.abc import Callable, Iterable
from pathlib import Path

from model.bundled import open_model
from model.predicates.labels import OTHER
from model.storage.saving import PREDICATES_FOLDER
from pipeline.corpora.splits import DEV, TEST
from pipeline.documents import ARGUMENT, ENTITY, TRIGGER, Annotation, Document
from pipeline.evaluation.scoring import Counts, total
from scripts.conllu import Word
from scripts.convert_gum import read_gum
from scripts.predicates.propbank import Annotated, read_propbank
from scripts.predicates.words import mention_heads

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


def _show(corpus: str, results: Iterable[Results]) -> None:
    results = list(results)
    for name in results[0]:
        counts = total(result[name] for result in results)
        print(f"{corpus}, {name}: P {counts.precision:.1f}, R {counts.recall:.1f}, F1 {counts.f1:.1f} ({counts.gold})")


def main() -> None:
    """Print the scores on PropBank and on GUM."""
    arguments = argparse.ArgumentParser(description=__doc__)
    arguments.add_argument("corpora", type=Path, help="As for scripts.predicates.build")
    arguments.add_argument("--part", choices=(DEV, TEST), default=DEV)
    arguments.add_argument("--model", type=Path, default=PREDICATES_FOLDER)
    arguments.add_argument("--workdir", type=Path, default=Path("work"))
    options = arguments.parse_args()
    extractor = open_model(options.model, work=options.workdir)

    def on_mentions(gum: Document) -> Results:
        prepared = extractor.prepare(gum)
        sides = (mention_heads(prepared).annotations, extractor.model.predict(prepared).of_kind(ENTITY))
        gold, predicted = ({(row.start, row.label) for row in rows if row.label != OTHER} for rows in sides)
        return {"mentions by head": Counts.of(gold, predicted)}

    propbank = read_propbank(options.corpora)[options.part]
    _show(
        "PropBank", (on_propbank(gold, extractor.naming(extractor.predict(gold.document), None)) for gold in propbank)
    )
    _show("GUM", map(on_mentions, read_gum(options.corpora)[options.part]))


if __name__ == "__main__":
    main()
