"""The quicker training that is enough where only differences matter."""

from collections.abc import Sequence
from dataclasses import replace

from model.annotate import Decoded
from model.recipes import Settings
from model.training.epochs import PerceptronRun, Split
from model.training.held_out import HeldOut
from pipeline.errors import IgiError
from pipeline.runtime.progress import Progress

QUICK_EPOCHS = 5


def out_of_fold(splits: Sequence[Split], settings: Settings, progress: Progress) -> list[Decoded]:
    """Each held-out document, as decoded in one pass by a linear model that trained briefly on its split."""
    if not all(split.training.documents for split in splits):
        raise IgiError("too few documents to hold some of them out")
    quick = replace(settings.for_system("local"), encoder="")
    decoders = (
        PerceptronRun(split.training, quick, progress=progress).averaged_after(QUICK_EPOCHS) for split in splits
    )
    return [
        found for decoder, split in zip(decoders, splits) for found in HeldOut([(decoder, split.held_out)]).decoded()
    ]
