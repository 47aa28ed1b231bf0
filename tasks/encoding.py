"""The encoder recipe's stages. They import torch only when they run."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

import luigi
import numpy as np

from features.encoder_scores import OPINION, EncoderScores
from features.jit import rows_of
from model.encoder import FOLDS
from model.storage.arrays import Arrays, read_arrays, write_arrays
from model.training.data import document_numbers
from pipeline.corpora.splits import TRAIN
from tasks import storage
from tasks.job import Job
from tasks.learning import CollectLabels, load_training_set, training_stages
from tasks.preparation import PartStage, load_prepared, preparation
from tasks.stage import Stage


class EncodeText(PartStage):
    NAME, CODE = "vectors", ("model.encoder.vectors",)

    def significant(self) -> object:
        return {**self.job.encoder, "name": None, "revision": None}  # its files, wherever they came from

    def build(self, folder: Path) -> None:
        from model.encoder.vectors import encode_all

        documents, parses = self.loaded("documents", "parses")
        vectors = self.progress(
            encode_all(parses, self.job.encoder, self.job.workers), len(parses), f"{self.title}, documents"
        )
        storage.write_arrays(folder / "vectors.parquet", documents, ({"vectors": found} for found in vectors))

    @staticmethod
    def read(folder: Path) -> Iterator[np.ndarray]:
        return (arrays["vectors"] for arrays in storage.read_arrays(folder / "vectors.parquet"))


class TrainNetwork(Stage):
    """Trains on all folds but one."""

    NAME, CODE = "network", ("model.encoder.training",)
    fold = luigi.IntParameter()

    def requires(self) -> dict[str, Any]:
        return {"vectors": EncodeText(self.job, TRAIN), **training_stages(self.job)}

    def significant(self) -> object:
        return {"fold": self.fold, "seed": self.job.settings.seed}

    def build(self, folder: Path) -> None:
        from model.encoder.training import train_fold

        training, (vectors,) = load_training_set(self.input()), self.loaded("vectors")
        write_arrays(
            folder / "network.npz", train_fold(training, vectors, self.fold, self.job.settings.seed, self.progress)
        )

    @staticmethod
    def read(folder: Path) -> Arrays:
        return read_arrays(folder / "network.npz")


def networks(job: Job) -> list[Stage]:
    """Empty outside the encoder recipe."""
    return [TrainNetwork(job, fold) for fold in range(FOLDS if job.encoder else 0)]


class ScoreWithNetworks(PartStage):
    NAME, CODE = "opinions", ("model.encoder.scoring", "model.training.data")

    def requires(self) -> dict[str, Any]:
        return {
            "prepared": preparation(self.job, self.part),
            "vectors": self.clone(EncodeText),
            "labels": CollectLabels(self.job),
            "networks": networks(self.job),
        }

    def significant(self) -> object:
        return {"out of fold": self.part == TRAIN, "given": self.job.settings.given}

    def build(self, folder: Path) -> None:
        from model.encoder.scoring import score_documents

        prepared = load_prepared(self.input()["prepared"], self.job.settings.given)
        documents, inputs = [found.document for found in prepared], [found.input() for found in prepared]
        labels, vectors = self.loaded("labels", "vectors")
        weights, numbers = [found.load() for found in self.input()["networks"]], document_numbers(documents)
        scores = score_documents(weights, labels, vectors, inputs, numbers if self.part == TRAIN else None)
        arrays = ({name: rows.view(np.int64) for name, rows in found._asdict().items()} for found in scores)
        storage.write_arrays(
            folder / "opinions.parquet", documents, self.progress(arrays, len(documents), f"{self.title}, documents")
        )

    @staticmethod
    def read(folder: Path) -> list[EncoderScores]:
        documents = storage.read_arrays(folder / "opinions.parquet")
        return [EncoderScores(**{name: rows_of(rows, OPINION) for name, rows in found.items()}) for found in documents]


def decoding_stages(job: Job, part: str) -> dict[str, Stage]:
    """`preparation`, and in the encoder recipe the networks' scores."""
    return preparation(job, part) | ({"encoder_scores": ScoreWithNetworks(job, part)} if job.encoder else {})
