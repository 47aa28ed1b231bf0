"""The encoder recipe's stages. They import torch only when they run."""

from dataclasses import asdict
from functools import partial
from itertools import chain
from pathlib import Path
from typing import Any

from features.labels import Labels
from model.encoder import workers_for
from model.encoder.design import Design
from model.encoder.tuned import TunedEncoder
from model.prepared import Prepared
from pipeline.runtime.arrays import Arrays, npz_bytes, read_arrays
from pipeline.runtime.files import read_json, remove, write_json
from pipeline.runtime.memory import freeing_memory
from pipeline.runtime.parallel import shards
from tasks import storage
from tasks.job import Job
from tasks.learning import load_training_set, training_stages
from tasks.preparation import PartStage, load_prepared, preparation
from tasks.stage import Stage

_SETTINGS = ("seed", "tuned_layers", "encoder_epochs", "across_sentences", "attributes")
_SHARD_TOKENS = 20_000


class EncoderStage(Stage):
    """A stage that runs the job's encoder, if it has one. On a GPU, Luigi runs one such stage at a time."""

    def process_resources(self) -> dict[str, int]:
        return {"gpu": 1} if self.job.uses_gpu else {}


class TuneEncoder(EncoderStage):
    """Fine-tunes the encoder, once for all systems. A stopped run resumes from its last whole epoch."""

    NAME, CODE = "network", ("model.training.encoder", "model/general/data/model/model.json")

    def requires(self) -> dict[str, Any]:
        return training_stages(self.job)

    def significant(self) -> object:
        settings = self.job.settings
        values = {name: getattr(settings, name) for name in _SETTINGS}
        return values | {
            "rereads": bool(settings.passes),
            "encoder": self.job.encoder["digest"],
            "dev": self.job.has_dev,
        }

    def build(self, folder: Path) -> None:
        from model.training.encoder import design_for, tune

        training, settings = load_training_set(self.input()), self.job.settings
        design = design_for(training, settings, self.job.has_dev)
        checkpoint = Path(self.job.workdir, "checkpoints", self.key, "tuning.pt")
        weights = tune(training, settings, design, self.job.workers.cores, self.progress, checkpoint, self.job.has_dev)
        (folder / "network.npz").write_bytes(npz_bytes(weights))
        write_json(folder / "design.json", {"design": design._asdict(), "labels": asdict(training.labels)})
        remove(checkpoint.parent)


def load_encoder(source: dict[str, Any], folder: Path) -> TunedEncoder:
    """Load the encoder from the folder of `TuneEncoder`. `source` says where the pretrained encoder is now."""
    stored, weights = read_json(folder / "design.json"), read_arrays(folder / "network.npz")
    return TunedEncoder(source, Design(**stored["design"]), Labels.from_json(stored["labels"]), weights)


@freeing_memory()
def _encode_shard(source: dict[str, Any], folder: Path, shard: list[Prepared]) -> list[Arrays]:
    return list(map(load_encoder(source, folder).encode, shard))


class EncodeDocuments(PartStage, EncoderStage):
    """Computes and stores the encoder's scores for one part's documents."""

    NAME, CODE = "opinions", ("model.encoder.tuned",)

    def requires(self) -> dict[str, Any]:
        return {"prepared": preparation(self.job, self.part), "network": TuneEncoder(self.job)}

    def significant(self) -> object:
        return {"given": self.job.settings.given}

    def build(self, folder: Path) -> None:
        prepared = load_prepared(self.input()["prepared"], self.job.settings.given)
        encode = partial(_encode_shard, self.job.encoder, self.input()["network"].folder)
        batches = shards(prepared, lambda text: len(text.parse), _SHARD_TOKENS)
        encoded = chain.from_iterable(workers_for(True, self.job.workers).map(encode, batches))
        scores = self.progress(encoded, len(prepared), f"{self.title}, documents")
        storage.write_arrays(folder / "opinions.parquet", [text.document for text in prepared], scores)

    @staticmethod
    def read(folder: Path) -> list[Arrays]:
        return list(storage.read_arrays(folder / "opinions.parquet"))


def encoder_stages(job: Job, part: str) -> dict[str, Stage]:
    """Return the stages that tune the encoder and encode one part, or none outside the encoder recipe."""
    if not job.encoder:
        return {}
    return {"network": TuneEncoder(job)} | (
        {"encoded": EncodeDocuments(job, part)} if job.facts["documents"][part] else {}
    )
