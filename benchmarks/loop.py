"""The annotation loop, simulated on a corpus's training set: `python -m benchmarks.loop suggest|suspects CORPUS`."""

import argparse
import random
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path
from statistics import mean

from model.loop.quick import QUICK_EPOCHS
from model.loop.suggestions import candidate, most_useful_first, vocabulary
from model.loop.suspects import find_suspects
from model.prepared import Prepared
from model.recipes import Settings, settings_for
from model.steps.confidence import Confidence
from model.steps.step import TrainingData
from model.trained import Model
from model.training.epochs import PerceptronRun
from model.training.fit import prepare, training_set
from model.training.held_out import HeldOut, scores_of
from pipeline.corpora.loading import CorpusRequest, load
from pipeline.corpora.splits import DEV, TRAIN
from pipeline.evaluation.scoring import selection_score
from pipeline.parsing.packages import COMPACT, find_parser
from pipeline.runtime.progress import silently

_SEEDS = 3
_FIRST, _SUGGESTED, _RANDOM = 0.1, (0.2, 0.3, 0.4), (0.25, 0.4, 0.5)  # shares of the training set's tokens
_CORRUPTED, _SUSPECTS = 0.05, 50


def _within(tokens: float, in_order: Iterable[Prepared]) -> list[Prepared]:
    """Return the first documents, as many as come nearest to `tokens` tokens."""
    kept: list[Prepared] = []
    for prepared in in_order:
        if len(prepared.parse) > 2 * tokens:
            break
        kept.append(prepared)
        tokens -= len(prepared.parse)
    return kept


def _trained(documents: list[Prepared], dev: list[Prepared], settings: Settings) -> tuple[Model, float]:
    decoder = PerceptronRun(training_set(documents, settings), settings).averaged_after(QUICK_EPOCHS)
    decoded = HeldOut([(decoder, dev)]).decoded()
    model = Model(decoder, {}, {}, [Confidence.fit(TrainingData(settings, decoder.labels, [], decoded))])
    return model, selection_score(scores_of(decoded))


def suggest(train: list[Prepared], dev: list[Prepared], settings: Settings) -> None:
    """Print the dev scores of training on suggested and on random documents, starting from the same random tenth."""
    total, scores = sum(len(prepared.parse) for prepared in train), defaultdict(list)
    for seed in range(_SEEDS):
        shuffled = random.Random(seed).sample(train, len(train))
        seeded = replace(settings.for_system("local"), seed=seed)
        model, _ = _trained(labelled := _within(_FIRST * total, shuffled), dev, seeded)
        for share in _SUGGESTED:
            done = set(map(id, labelled))
            pool = {prepared.document.doc_id: prepared for prepared in train if id(prepared) not in done}
            knows = vocabulary(model.decoder.weights)
            ranked = most_useful_first([candidate(model.predict(text), text.parse, knows) for text in pool.values()])
            labelled = _within(share * total, [*labelled, *(pool[text.document.doc_id] for text in ranked)])
            model, score = _trained(labelled, dev, seeded)
            scores["suggested", share].append(score)
        for share in _RANDOM:
            scores["random", share].append(_trained(_within(share * total, shuffled), dev, seeded)[1])
    for (way, share), runs in scores.items():
        print(f"{way}, {share:.0%} of the tokens: {mean(runs):.1f}, from {', '.join(f'{f1:.1f}' for f1 in runs)}")


def suspects(train: list[Prepared], settings: Settings) -> None:
    """Give some annotations another label of their kind, and print how many of the top suspects are among them."""
    chance, names, corrupted = random.Random(0), defaultdict(set), set()
    rows = [row for prepared in train for row in prepared.document.annotations]
    for row in rows:
        names[row.kind].add(row.label)
    for row in chance.sample([row for row in rows if len(names[row.kind]) > 1], round(_CORRUPTED * len(rows))):
        row.label = chance.choice(sorted(names[row.kind] - {row.label}))
        corrupted.add(id(row))
    for prepared in train:
        nodes = {row.id: row for row in prepared.document.annotations if row.is_node}
        for arc in (row for row in prepared.document.annotations if not row.is_node):
            arc.parent_label = nodes[arc.parent_id].label
    first = find_suspects(training_set(train, settings), settings, silently)[:_SUSPECTS]
    print(f"{sum(id(top.annotated) in corrupted for top in first)} of the first {_SUSPECTS} suspects are corrupted")


def main() -> None:
    """Run the simulation that the command line names."""
    arguments = argparse.ArgumentParser(description=__doc__)
    arguments.add_argument("what", choices=("suggest", "suspects"))
    arguments.add_argument("corpus")
    arguments.add_argument("--source", nargs="*", default=())
    arguments.add_argument("--splits", default="")
    arguments.add_argument("--workdir", type=Path, default=Path("work"))
    options = arguments.parse_args()
    request = CorpusRequest(options.corpus, tuple(options.source), options.splits)
    settings = settings_for("standard", request.known.settings)
    parts = load(request, settings.adaptation, options.workdir).parts
    parser = settings.parser(find_parser(COMPACT), options.workdir)
    train = prepare(parts[TRAIN], parser)
    if options.what == "suggest":
        suggest(train, prepare(parts[DEV], parser), settings)
    else:
        suspects(train, settings)


if __name__ == "__main__":
    main()
