"""The encoder recipe's stages. They import torch only when they run."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path

import luigi
import numpy as np

from features.keyed import Clues
from model.encoder import FOLDS, encoder_folder
from model.storage.arrays import Arrays, read_arrays
from pipeline.corpora.splits import TRAIN
from pipeline.errors import IgiError
from pipeline.parsing import parse
from tasks import storage
from tasks.learning import CollectLabels, LearnTables
from tasks.preparation import Align, Parse, PartStage, PrecomputeFeatures
from tasks.stage import Stage


def _vectors(encoder: dict, tokens: parse.Parse) -> dict:
    from model.encoder.vectors import word_vectors

    folder = str(encoder_folder(encoder["name"]))
    return {"vectors": word_vectors(folder, encoder["digest"], encoder["word_prefix"])(tokens)}


class EncodeText(PartStage):
    NAME, CODE = "vectors", ("model.encoder.vectors",)

    def requires(self) -> Stage:
        return self.clone(Parse)

    def significant(self) -> object:
        return {**self.job.encoder, "name": None, "revision": None}  # its files, wherever they came from

    def build(self, folder: Path) -> None:
        encode = partial(_vectors, self.job.encoder)
        vectors = self.in_shards(encode, self.clone(Parse).load(), len, 8_000)
        storage.write_arrays(folder / "vectors.parquet", self.doc_ids(), vectors)

    def load(self) -> Iterator[np.ndarray]:
        return (arrays["vectors"] for arrays in storage.read_arrays(self.folder / "vectors.parquet"))


class TrainNetwork(Stage):
    """Trains on all folds but one."""

    NAME, CODE = "network", ("model.encoder.training",)
    fold = luigi.IntParameter()

    def requires(self) -> list[Stage]:
        return [EncodeText(self.job, TRAIN), CollectLabels(self.job)]

    def significant(self) -> object:
        return {"fold": self.fold, "folds": FOLDS, "seed": self.job.settings.seed}

    def build(self, folder: Path) -> None:
        from model.encoder.training import train_network

        documents = zip(*(stage(self.job, TRAIN).load() for stage in (EncodeText, PrecomputeFeatures, Align)))
        owners = LearnTables(self.job).owners()
        kept = [found for owner, found in zip(owners, documents) if owner % FOLDS != self.fold and len(found[0])]
        if not kept:
            raise IgiError(
                "the encoder recipe needs more training documents, since each is scored by the others' network"
            )
        seed = FOLDS * self.job.settings.seed + self.fold
        network = train_network(
            kept, CollectLabels(self.job).load(), seed, partial(self.progress, doing=f"{self.title}, steps")
        )
        network.save(folder / "network.npz")

    def load(self) -> Arrays:
        return read_arrays(self.folder / "network.npz")


class ScoreWithNetworks(PartStage):
    """A training document is scored by the network that never saw it, and any other by all of them."""

    NAME, CODE = "hints", ("model.encoder.scoring",)

    def requires(self) -> list[Stage]:
        return [
            self.clone(EncodeText),
            self.clone(PrecomputeFeatures),
            *(TrainNetwork(self.job, fold) for fold in range(FOLDS)),
        ]

    def significant(self) -> object:
        return {"out of fold": self.part == TRAIN}

    def build(self, folder: Path) -> None:
        from model.encoder.network import Network
        from model.encoder.scoring import hints_for

        vectors, texts, *trained = self.requires()
        labels, doc_ids = CollectLabels(self.job).load(), self.doc_ids()
        networks = [Network.from_arrays(stage.load(), labels) for stage in trained]
        judges = [networks] * len(doc_ids)
        if self.part == TRAIN:
            judges = [[networks[owner % FOLDS]] for owner in LearnTables(self.job).owners()]
        hints = (found._asdict() for found in map(hints_for, judges, vectors.load(), texts.load()))
        storage.write_arrays(
            folder / "hints.parquet", doc_ids, self.progress(hints, len(doc_ids), f"{self.title}, documents")
        )

    def load(self) -> list[Clues]:
        return [Clues(**arrays) for arrays in storage.read_arrays(self.folder / "hints.parquet")]
