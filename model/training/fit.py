"""Training a model in memory. The Luigi tasks call the same steps, and so give the same model."""

from collections.abc import Sequence

from features.labels import collect_labels
from features.tokens.precompute import precompute_all
from model.encoder import describe_encoder, encoder_downloads
from model.encoder.tuned import TunedEncoder
from model.prepared import Prepared
from model.recipes import Settings
from model.training.data import TrainingSet
from model.training.epochs import EpochListener, Split, at_the_best_epoch, folds_of, trained_for
from model.training.finishing import Fitted, finish
from model.training.held_out import HeldOut
from pipeline.alignment import align_corpus
from pipeline.documents import Document
from pipeline.parsing.packages import ParserRecord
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
    on_epoch: EpochListener | None = None,
) -> Fitted:
    """Learn from `train`. `dev` chooses the epoch and the bias, and fits the confidences. Without it, folds do."""
    ensure(encoder_downloads(settings.encoder))
    training = training_set(prepare(train, parser, settings.given, workers, progress), settings)
    if not dev:
        return fit_by_folds(training, settings, parser.package.record, progress, on_epoch, workers.cores)
    held_out = prepare(dev, parser, settings.given, workers, progress)
    encoder = _tuned_encoder(training, settings, workers, progress) if settings.encoder else None
    best, _ = at_the_best_epoch([Split(training, held_out)], settings, progress, on_epoch, workers.cores)
    (decoder,) = best.decoders
    if encoder:
        held_out = list(progress(map(encoder.read, held_out), len(held_out), "Reading with the encoder, documents"))
    return finish(decoder, training, HeldOut([(decoder, held_out)]), parser.package.record, encoder, progress)


def fit_by_folds(
    training: TrainingSet,
    settings: Settings,
    parser: ParserRecord,
    progress: Progress,
    on_epoch: EpochListener | None,
    threads: int,
) -> Fitted:
    """Cross-validation chooses and scores, and the model then trains on all documents."""
    folds, epochs = at_the_best_epoch(folds_of(training), settings, progress, on_epoch, threads)
    decoder = trained_for(epochs, training, settings, progress, threads)
    return finish(decoder, training, folds, parser, progress=progress)


def prepare(
    documents: Sequence[Document],
    parser: Parser,
    given: tuple[str, ...] = (),
    workers: Workers = ONE_PROCESS,
    progress: Progress = silently,
) -> list[Prepared]:
    """Parse the documents, and compute their token tables."""
    parses = list(progress(parser.parse_all(documents, workers), len(documents), "Parsing, documents"))
    tables = list(precompute_all(parses, workers))
    return [Prepared(*found, given=given) for found in zip(documents, parses, tables)]


def training_set(documents: list[Prepared], settings: Settings) -> TrainingSet:
    """Align the documents' gold with their tokens, and collect its labels."""
    alignments = align_corpus(
        [found.document for found in documents], [found.parse for found in documents], settings.reach
    )
    return TrainingSet(documents, alignments, collect_labels(zip(alignments, (found.tokens for found in documents))))


def _tuned_encoder(training: TrainingSet, settings: Settings, workers: Workers, progress: Progress) -> TunedEncoder:
    from model.encoder.training import design_for, tune

    source, design = describe_encoder(settings.encoder), design_for(training, settings)
    return TunedEncoder(source, design, training.labels, tune(training, settings, design, workers.cores, progress))
