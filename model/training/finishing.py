"""From the best epoch's weights to a whole model."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from model.encoder.reading import NO_READING
from model.encoder.tuned import TunedEncoder
from model.prepared import Prepared
from model.search import Decoder
from model.steps import STEPS
from model.steps.linker import Linker
from model.steps.step import Lessons
from model.trained import Model
from model.training.data import TrainingSet
from model.training.pruning import pruned
from model.training.selection import decode_all, scores_of, tune_bias
from model.training.trust import tune_trust
from model.training.unlearned import find_unlearned
from pipeline.alignment import align
from pipeline.evaluation.scoring import Counts
from pipeline.parsing.packages import ParserRecord


class Fitted(NamedTuple):
    """A trained model, and its scores on the dev set that chose it."""

    model: Model
    dev_scores: dict[str, Counts]


def finish(
    decoder: Decoder,
    training: TrainingSet,
    dev: Sequence[Prepared],
    parser: ParserRecord,
    encoder: TunedEncoder | None = None,
) -> Fitted:
    """Prune, tune, and fit each step after the search on what the earlier ones leave. The encoder has read `dev`."""
    decoder = pruned(decoder, [found._replace(reading=NO_READING) for found in dev])
    trust = tune_trust(decoder, dev) if encoder else {}
    bias = tune_bias(decoder, dev) if decoder.settings.tune_bias else {}
    model = Model(decoder, parser, bias, [], encoder, trust)
    lessons = Lessons(decoder.settings, decoder.labels, training.documents, decode_all(decoder, dev))
    for kind in STEPS:
        if step := kind.fit(lessons):
            model.steps.append(step)
            for document in lessons.dev:
                step.annotate(document)
    alignments = training.alignments
    if decoder.settings.across_sentences and not any(isinstance(step, Linker) for step in model.steps):
        reach = replace(training.labels.narrowed(decoder.settings.reach), across_sentences=False)
        alignments = [
            replace(old, losses=align(found.document, found.parse, reach).losses | old.losses)
            for found, old in zip(training.documents, alignments)
        ]
    documents = (found.document for found in training.documents)
    model.unlearned = find_unlearned(zip(documents, alignments), model.schema.attributes)
    return Fitted(model, scores_of(lessons.dev))
