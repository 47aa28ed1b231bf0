"""One task for each epoch, and the choice among them."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import luigi
from filelock import FileLock

from model.recipes import Settings
from model.storage.saving import StoredModel
from model.training.finishing import finish_best_epoch
from model.training.selection import best_epoch, is_finished
from model.training.trainer import Trainer
from model.unlearned import unlearned_table
from pipeline.corpora.splits import DEV
from pipeline.report.summary import score_line
from pipeline.runtime.files import UTF8, digest, read_json, write_json
from tasks.encoding import EncoderStage, encoder_stages, load_encoder
from tasks.learning import LearnTables, load_training_set, training_stages
from tasks.preparation import load_prepared, preparation
from tasks.stage import Stage

log = logging.getLogger("igi")

_NOT_IN_AN_EPOCH = (
    "epochs", "patience", "tune_bias", "attributes", "coreference", "senses",
    "encoder", "tuned_layers", "encoder_epochs", "encoder_weight",
)  # fmt: skip


class SystemStage(Stage):
    """A stage of the `baseline`, `local` or `igi` system."""

    system = luigi.Parameter()

    @property
    def settings(self) -> Settings:
        return self.job.settings.for_system(self.system)


class _TrainerStage(SystemStage):
    """Calls the trainer. Its checkpoints are a cache of their own, beside the stages."""

    def requires(self) -> dict[str, Any]:
        dev = preparation(self.job, DEV) if self.job.has_dev else {}
        return {**training_stages(self.job), DEV: dev, "tables": LearnTables(self.job)}

    @property
    def checkpoints(self) -> Path:
        return Path(self.job.workdir, "checkpoints", digest(self.clone(TrainEpoch, epoch=1).key))

    @contextmanager
    def trainer(self, earlier: list[dict[str, Any]]) -> Iterator[Trainer]:
        """Yield a trainer that goes on after the earlier epochs, and keep other runs away from its checkpoints."""
        inputs, settings = self.input(), self.settings
        training, dev = load_training_set(inputs, settings.given), load_prepared(inputs[DEV], settings.given)
        training.tables = inputs["tables"].load()
        history = [epoch["selection"] for epoch in earlier]
        with FileLock(self.checkpoints.with_name(f".{self.checkpoints.name}.lock")):
            yield Trainer(settings, training, dev, self.job.workers.cores, self.progress, self.checkpoints, history)


class TrainEpoch(_TrainerStage):
    """Its lasting output is its dev scores."""

    NAME, CODE = "epoch", ("model.training.trainer",)
    epoch = luigi.IntParameter()

    def requires(self) -> dict[str, Any]:
        return {**super().requires(), "earlier": [self.clone(epoch=epoch) for epoch in range(1, self.epoch)]}

    def significant(self) -> object:
        """Without what only decides when to stop, or what happens afterwards or in the encoder."""
        settings = self.settings.to_json()
        return {
            "epoch": self.epoch,
            **{name: value for name, value in settings.items() if name not in _NOT_IN_AN_EPOCH},
        }

    def build(self, folder: Path) -> None:
        with self.trainer([artifact.load() for artifact in self.input()["earlier"]]) as trainer:
            result = trainer.train_epoch()
        judges = "dev" if self.job.has_dev else "across the folds"
        log.info("  %s epoch %d, %s: %s", self.system, self.epoch, judges, score_line(result.dev))
        write_json(folder / "metrics.json", result._asdict())

    @staticmethod
    def read(folder: Path) -> dict[str, Any]:
        return read_json(folder / "metrics.json")


class SelectModel(_TrainerStage, EncoderStage):
    """Yields epochs until their scores say to stop. Its key covers all that theirs do."""

    NAME, CODE = "model", ("model.training.finishing", "model.storage.saving")

    def requires(self) -> dict[str, Any]:
        return {**super().requires(), **encoder_stages(self.job, DEV)}

    def significant(self) -> object:
        return {**self.settings.to_json(), "parser": self.job.package.record, "encoder": self.job.encoder}

    def run(self) -> Iterator[Stage]:
        self.history: list[dict[str, Any]] = []
        while not is_finished(
            [found["selection"] for found in self.history], self.settings.epochs, self.settings.patience
        ):
            yield (epoch := self.clone(TrainEpoch, epoch=len(self.history) + 1))
            self.history.append(epoch.output().load())
        super().run()

    def made_from(self) -> list[Stage]:
        history = self.read(self.folder)["epochs"] if self.complete() else self.history
        return [*self.required, *(self.clone(TrainEpoch, epoch=found["epoch"]) for found in history)]

    def build(self, folder: Path) -> None:
        inputs, encoder, dev = self.input(), None, []
        if self.job.encoder:
            encoder = load_encoder(self.job.encoder, inputs["network"].folder)
            dev = list(map(encoder.read, load_prepared(inputs[DEV], self.settings.given), inputs["readings"].load()))
        with self.trainer(self.history) as trainer:
            model, scores = finish_best_epoch(trainer, self.job.package.record, encoder, dev, self.progress)
        best = best_epoch(trainer.history)
        log.info("  %s keeps epoch %d, dev: %s", self.system, best, score_line(scores))
        StoredModel.of(model).write(folder / "model")
        losses = unlearned_table(model.unlearned, inputs["train"]["document"].load())
        (folder / "unlearned.md").write_text(losses.markdown() if model.unlearned else "", UTF8)
        selection = {"best_epoch": best, "epochs": self.history, "bias": model.bias, "dev": scores}
        write_json(folder / "selection.json", selection)

    @staticmethod
    def read(folder: Path) -> dict[str, Any]:
        return read_json(folder / "selection.json")
