"""Quick training, which is enough where only the differences between models matter."""

from collections.abc import Sequence
from dataclasses import replace

from model.annotate import Decoded
from model.recipes import Settings
from model.training.data import Split
from model.training.epochs import PerceptronRun
from model.training.held_out import HeldOut
from pipeline.errors import IgiError
from pipeline.runtime.progress import Progress

QUICK_EPOCHS = 5


def out_of_fold(splits: Sequence[Split], settings: Settings, progress: Progress) -> list[Decoded]:
    """Train a linear model briefly on each split, and decode the split's held-out documents in one pass."""
    if not all(split.training.documents for split in splits):
        raise IgiError("too few documents to hold some of them out")
    quick = replace(settings.for_system("local"), encoder="")
    decoded = []
    for split in splits:
        decoder = PerceptronRun(split.training, quick, progress=progress).averaged_after(QUICK_EPOCHS)
        decoded += HeldOut([(decoder, split.held_out)]).decoded()
    return decoded
