"""From the best epoch's weights to a whole model."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from model.encoder.tuned import TunedEncoder
from model.prepared import Prepared
from model.search import Decoder
from model.steps.confidence import Confidence
from model.steps.links.linker import Linker
from model.steps.step import TrainingData
from model.trained import STEPS, Model
from model.training.data import TrainingSet
from model.training.held_out import HeldOut, scores_to_show
from model.training.mixing import tune_mixing_weights
from model.training.pruning import best_pruning
from model.training.trainer import Trainer
from model.training.tuning import tune_bias
from model.unlearned import Unlearned, find_unlearned
from pipeline.alignment import align
from pipeline.documents import Document, text_digest
from pipeline.evaluation.measures import Scores
from pipeline.parsing.packages import ParserRecord
from pipeline.runtime.progress import Progress, silently
from pipeline.schema import required_roles


class Fitted(NamedTuple):
    """A trained model, and its scores on the documents that chose it."""

    model: Model
    dev_scores: Scores
    held_out: list[Document]  # those documents, with the predictions that were scored


def finish_best_epoch(
    trainer: Trainer,
    parser: ParserRecord,
    encoder: TunedEncoder | None,
    encoded_dev: Sequence[Prepared],
    progress: Progress,
) -> Fitted:
    """Build the model from a trainer's best epoch. `encoded_dev` is the dev set with the encoder's scores, if any."""
    decoder, held_out = trainer.best()
    if encoder and encoded_dev:
        held_out = HeldOut([(decoder, encoded_dev)])
    elif encoder:
        folds = enumerate(held_out.parts)
        held_out = HeldOut([(own, list(map(encoder.of_fold(number).read, texts))) for number, (own, texts) in folds])
    return finish(decoder, trainer.training, held_out, parser, encoder, progress)


def finish(
    decoder: Decoder,
    training: TrainingSet,
    dev: HeldOut,
    parser: ParserRecord,
    encoder: TunedEncoder | None = None,
    progress: Progress = silently,
) -> Fitted:
    """Build a whole model: prune the weights, tune on `dev`, and fit each step that follows the search.

    With an encoder, `dev` must already have its scores. Each step is fitted on what the earlier ones leave.
    """
    prune, settings = best_pruning(dev.without_encoder()), decoder.settings
    dev = dev.with_decoders(prune)
    fast = _tuned_alone(training, dev.without_encoder(), progress) if encoder else {}
    mixing_weights = tune_mixing_weights(dev, bool(encoder.design.rereading_layers), progress) if encoder else {}
    # A fold has one of the encoder's heads and the model has all, so the folds' balance is not the model's.
    is_balanced_alike = not encoder or len(dev.parts) == 1
    bias = tune_bias(dev, progress) if settings.tune_bias and is_balanced_alike else {}
    model = Model(prune(decoder), parser, bias, [], encoder, mixing_weights, fast)
    data = TrainingData(settings, decoder.labels, training.documents, dev.decoded())
    # In cross-validation the steps learn from the very documents that are scored, so they stay out of the scores.
    scored = dev.decoded() if len(dev.parts) > 1 else data.dev
    for kind in progress(STEPS, len(STEPS), "Learning what follows the search, steps"):
        if step := kind.fit(data):
            model.steps.append(step)
            for document in data.dev:
                step.annotate(document)
    model.unlearned = _unlearned(model, training)
    model.trained_on = sorted({text_digest(prepared.document) for prepared in training.documents})
    model.tuned_on = sorted({text_digest(prepared.document) for prepared in dev.documents} - {*model.trained_on})
    model.required_roles = required_roles(prepared.document for prepared in training.documents)
    return Fitted(model, scores_to_show(scored), [document.as_document() for document in scored])


def _tuned_alone(training: TrainingSet, dev: HeldOut, progress: Progress) -> dict[str, Any]:
    """Return the bias and the confidence curves with which the perceptron runs without its encoder."""
    decoder = dev.decoders[0]
    bias = tune_bias(dev, progress) if decoder.settings.tune_bias else {}
    confidence = Confidence.fit(TrainingData(decoder.settings, decoder.labels, training.documents, dev.decoded()))
    for own in dev.decoders:
        own.set_bias({})
    return {"bias": bias, Confidence.NAME: confidence.curves}


def _unlearned(model: Model, training: TrainingSet) -> list[Unlearned]:
    alignments, settings = training.alignments, model.decoder.settings
    if settings.across_sentences and not any(isinstance(step, Linker) for step in model.steps):
        reach = replace(training.labels.narrowed(settings.reach), across_sentences=False)
        alignments = [
            replace(old, losses=align(prepared.document, prepared.parse, reach).losses | old.losses)
            for prepared, old in zip(training.documents, alignments)
        ]
    documents = (prepared.document for prepared in training.documents)
    return find_unlearned(zip(documents, alignments), model.schema.attributes)
