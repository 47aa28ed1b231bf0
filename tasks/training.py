"""One task for each epoch, and the choice among them."""

import logging
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import luigi
from filelock import FileLock

from model.own_types import with_labels
from model.predicates.types_file import TypesFile
from model.recipes import Settings
from model.storage.saving import StoredModel
from model.training.finishing import finish_best_epoch
from model.training.selection import best_epoch, is_finished
from model.training.trainer import Trainer
from model.unlearned import unlearned_table
from pipeline.corpora.splits import DEV, TRAIN
from pipeline.report.summary import score_line
from pipeline.runtime.files import UTF8, digest, write_json
from pipeline.tables import attribute_names, read_documents, write_documents
from tasks.encoding import EncoderStage, encoder_stages, load_encoder
from tasks.learning import LearnTables, load_training_set, training_stages
from tasks.preparation import ReadCorpus, load_prepared, preparation
from tasks.stage import Stage

log = logging.getLogger("igi")

HELD_OUT = "held-out.parquet"
# These only decide when to stop, what happens afterwards, or what the encoder does.
_NOT_IN_AN_EPOCH = (
    "epochs", "patience", "least_gain", "tune_bias", "attributes", "coreference", "senses",
    "encoder", "tuned_layers", "encoder_epochs", "encoder_weight",
)  # fmt: skip


class SystemStage(Stage):
    """A stage of the `baseline`, `local` or `igi` system."""

    system = luigi.Parameter()

    @property
    def settings(self) -> Settings:
        """The job's settings, as this system changes them."""
        return self.job.settings.for_system(self.system)


class _TrainerStage(SystemStage):
    """Calls the trainer. Its checkpoints are a cache of their own, beside the stages."""

    def requires(self) -> dict[str, Any]:
        dev = preparation(self.job, DEV) if self.job.has_dev else {}
        return {**training_stages(self.job), DEV: dev, "tables": LearnTables(self.job)}

    @property
    def checkpoints(self) -> Path:
        """The folder of this system's checkpoints, which all its epochs share."""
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
    """Trains one epoch, and stores its dev scores. The weights stay among the checkpoints."""

    NAME, CODE = "epoch", ("model.training.trainer",)
    JSON_FILE = "metrics.json"
    epoch = luigi.IntParameter()

    def requires(self) -> dict[str, Any]:
        return {**super().requires(), "earlier": [self.clone(epoch=epoch) for epoch in range(1, self.epoch)]}

    def significant(self) -> object:
        settings = {name: value for name, value in self.settings.to_json().items() if name not in _NOT_IN_AN_EPOCH}
        return {"epoch": self.epoch, **settings}

    def build(self, folder: Path) -> None:
        with self.trainer([artifact.load() for artifact in self.input()["earlier"]]) as trainer:
            result = trainer.train_epoch()
        judges = "dev" if self.job.has_dev else "across the folds"
        log.info("  %s epoch %d, %s: %s", self.system, self.epoch, judges, score_line(result.dev))
        write_json(folder / self.JSON_FILE, result._asdict())


class SelectModel(_TrainerStage, EncoderStage):
    """Yields epochs until their scores say to stop, and builds the model. Its key covers all that theirs do."""

    NAME, CODE = "model", ("model.training.finishing", "model.storage.saving")
    JSON_FILE = "selection.json"

    def requires(self) -> dict[str, Any]:
        return {**super().requires(), **encoder_stages(self.job, DEV)}

    def significant(self) -> object:
        return {**self.settings.to_json(), "parser": self.job.package.record, "encoder": self.job.encoder}

    def run(self) -> Iterator[Stage]:
        self.history: list[dict[str, Any]] = []
        sentences = 0
        while not is_finished([result["selection"] for result in self.history], self.settings, sentences):
            yield (epoch := self.clone(TrainEpoch, epoch=len(self.history) + 1))
            self.history.append(epoch.output().load())
            sentences = self.history[-1]["sentences"]
        super().run()

    def made_from(self) -> list[Stage]:
        history = self.read(self.folder)["epochs"] if self.complete() else self.history
        return [*self.required, *(self.clone(TrainEpoch, epoch=result["epoch"]) for result in history)]

    def build(self, folder: Path) -> None:
        inputs, encoder, dev = self.input(), None, []
        if self.job.encoder:
            encoder = load_encoder(self.job.encoder, inputs["network"].folder)
        if encoder and self.job.has_dev:
            dev = list(map(encoder.read, load_prepared(inputs[DEV], self.settings.given), inputs["encoded"].load()))
        with self.trainer(self.history) as trainer:
            model, scores, held_out = finish_best_epoch(trainer, self.job.package.record, encoder, dev, self.progress)
        best = best_epoch(trainer.history)
        log.info("  %s keeps epoch %d, dev: %s", self.system, best, score_line(scores))
        StoredModel.of(model).write(folder / "model")
        write_documents(folder / HELD_OUT, held_out, attribute_names(held_out))
        losses = unlearned_table(model.unlearned, inputs["train"]["document"].load())
        (folder / "unlearned.md").write_text(losses.markdown() if model.unlearned else "", UTF8)
        selection = {"best_epoch": best, "epochs": self.history, "bias": model.bias, "dev": scores}
        write_json(folder / self.JSON_FILE, selection)


class AddTypes(Stage):
    """Blends the chosen model with a types file."""

    NAME, CODE = "blend", ("model.own_types", "model/predicates/data/model/model.json")
    JSON_FILE = "blend.json"
    path = luigi.Parameter()
    text = luigi.Parameter()

    @property
    def title(self) -> str:
        return "AddTypes"

    def requires(self) -> dict[str, Any]:
        return {"model": SelectModel(self.job, "igi"), **{part: ReadCorpus(self.job, part) for part in (TRAIN, DEV)}}

    def significant(self) -> object:
        return digest(self.text)

    def build(self, folder: Path) -> None:
        trained, (train, dev) = self.input()["model"].folder, self.loaded(TRAIN, DEV)
        stored, held_out = StoredModel.read(trained / "model"), read_documents(trained / HELD_OUT)
        blended = with_labels(
            stored, TypesFile(Path(self.path), self.text), train, dev, held_out, Path(self.job.workdir)
        )
        blended.stored.write(folder / "model")
        shutil.copy(trained / "unlearned.md", folder)
        write_json(folder / self.JSON_FILE, {"dev": blended.dev_scores, "by_overlap": blended.by_overlap})
