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
    """The first documents, as many as come nearest to so many tokens."""
    kept: list[Prepared] = []
    for found in in_order:
        if len(found.parse) > 2 * tokens:
            break
        kept.append(found)
        tokens -= len(found.parse)
    return kept


def _trained(documents: list[Prepared], dev: list[Prepared], settings: Settings) -> tuple[Model, float]:
    decoder = PerceptronRun(training_set(documents, settings), settings).averaged_after(QUICK_EPOCHS)
    decoded = HeldOut([(decoder, dev)]).decoded()
    model = Model(decoder, {}, {}, [Confidence.fit(TrainingData(settings, decoder.labels, [], decoded))])
    return model, selection_score(scores_of(decoded))


def suggest(train: list[Prepared], dev: list[Prepared], settings: Settings) -> None:
    """Both ways start from the same random tenth."""
    total, scores = sum(len(found.parse) for found in train), defaultdict(list)
    for seed in range(_SEEDS):
        shuffled, seeded = (
            random.Random(seed).sample(train, len(train)),
            replace(settings.for_system("local"), seed=seed),
        )
        model, _ = _trained(labelled := _within(_FIRST * total, shuffled), dev, seeded)
        for share in _SUGGESTED:
            pool = {found.document.doc_id: found for found in train if not any(found is known for known in labelled)}
            knows = vocabulary(model.decoder.weights)
            ranked = most_useful_first([candidate(model.predict(found), found.parse, knows) for found in pool.values()])
            labelled = _within(share * total, [*labelled, *(pool[found.document.doc_id] for found in ranked)])
            model, score = _trained(labelled, dev, seeded)
            scores["suggested", share].append(score)
        for share in _RANDOM:
            scores["random", share].append(_trained(_within(share * total, shuffled), dev, seeded)[1])
    for (way, share), found in scores.items():
        print(f"{way}, {share:.0%} of the tokens: {mean(found):.1f}, from {', '.join(f'{each:.1f}' for each in found)}")


def suspects(train: list[Prepared], settings: Settings) -> None:
    """A corrupted annotation gets another label of its kind."""
    chance, names, corrupted = random.Random(0), defaultdict(set), set()
    rows = [row for found in train for row in found.document.annotations]
    for row in rows:
        names[row.kind].add(row.label)
    for row in chance.sample([row for row in rows if len(names[row.kind]) > 1], round(_CORRUPTED * len(rows))):
        row.label = chance.choice(sorted(names[row.kind] - {row.label}))
        corrupted.add(id(row))
    for found in train:
        nodes = {row.id: row for row in found.document.annotations if row.is_node}
        for arc in (row for row in found.document.annotations if not row.is_node):
            arc.parent_label = nodes[arc.parent_id].label
    first = find_suspects(training_set(train, settings), settings, silently)[:_SUSPECTS]
    print(f"{sum(id(found.annotated) in corrupted for found in first)} of the first {_SUSPECTS} suspects are corrupted")


def main() -> None:
    arguments = argparse.ArgumentParser(description=__doc__)
    arguments.add_argument("what", choices=("suggest", "suspects"))
    arguments.add_argument("corpus")
    arguments.add_argument("--source", nargs="*", default=())
    arguments.add_argument("--splits", default="")
    arguments.add_argument("--workdir", type=Path, default=Path("work"))
    options = arguments.parse_args()
    request = CorpusRequest(options.corpus, tuple(options.source), options.splits)
    settings = settings_for("standard", request.known.settings)
    parts, parser = (
        load(request, settings.adaptation, options.workdir).parts,
        settings.parser(find_parser(COMPACT), options.workdir),
    )
    train = prepare(parts[TRAIN], parser)
    if options.what == "suggest":
        suggest(train, prepare(parts[DEV], parser), settings)
    else:
        suspects(train, settings)


if __name__ == "__main__":
    main()
