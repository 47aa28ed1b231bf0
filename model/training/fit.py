"""Training a model in memory. The Luigi tasks call the same steps, and so give the same model."""

from collections.abc import Callable, Sequence

from features.labels import collect_labels
from features.tokens.precompute import precompute_all
from model.encoder import check_encoder, describe_encoder, encoder_downloads
from model.encoder.tuned import TunedEncoder
from model.prepared import Prepared
from model.recipes import Settings
from model.training.data import TrainingSet
from model.training.finishing import Fitted, finish_best_epoch
from model.training.trainer import Trainer
from pipeline.alignment import align_corpus
from pipeline.documents import Document
from pipeline.evaluation.measures import Scores
from pipeline.parsing.parser import Parser
from pipeline.runtime.home import ensure
from pipeline.runtime.parallel import ONE_PROCESS, Workers
from pipeline.runtime.progress import Progress, silently


def fit(
    train: Sequence[Document],
    dev: Sequence[Document],
    settings: Settings,
    parser: Parser,
    workers: Workers = ONE_PROCESS,
    progress: Progress = silently,
    on_epoch: Callable[[int, Scores], None] | None = None,
) -> Fitted:
    """Train a model. `dev` chooses the epoch and the bias, and fits the confidences; if it is empty, folds do."""
    ensure(encoder_downloads(settings.encoder))
    check_encoder(settings)
    training = training_set(prepare(train, parser, settings.given, workers, progress), settings)
    held_out = prepare(dev, parser, settings.given, workers, progress)
    encoder = _tuned_encoder(training, settings, bool(dev), workers, progress) if settings.encoder else None
    trainer = Trainer(settings, training, held_out, workers.cores, progress)
    while not trainer.is_finished:
        result = trainer.train_epoch()
        if on_epoch:
            on_epoch(result.epoch, result.dev)
    if encoder:
        held_out = list(progress(map(encoder.read, held_out), len(held_out), "Reading with the encoder, documents"))
    return finish_best_epoch(trainer, parser.package.record, encoder, held_out, progress)


def prepare(
    documents: Sequence[Document],
    parser: Parser,
    given: tuple[str, ...] = (),
    workers: Workers = ONE_PROCESS,
    progress: Progress = silently,
) -> list[Prepared]:
    """Parse the documents, and compute their token tables."""
    parses = parser.parse_all(documents, workers, progress)
    tables = list(precompute_all(parses, workers))
    return [Prepared(*parts, given=given) for parts in zip(documents, parses, tables)]


def training_set(documents: list[Prepared], settings: Settings) -> TrainingSet:
    """Align the documents' gold with their tokens, and collect its labels."""
    parses, tables = [prepared.parse for prepared in documents], [prepared.tokens for prepared in documents]
    alignments = align_corpus([prepared.document for prepared in documents], parses, settings.reach)
    return TrainingSet(documents, alignments, collect_labels(zip(alignments, tables)))


def _tuned_encoder(
    training: TrainingSet, settings: Settings, has_dev: bool, workers: Workers, progress: Progress
) -> TunedEncoder:
    from model.training.encoder import design_for, tune

    source, design = describe_encoder(settings.encoder), design_for(training, settings, has_dev)
    weights = tune(training, settings, design, workers.cores, progress, has_dev=has_dev)
    return TunedEncoder(source, design, training.labels, weights)
