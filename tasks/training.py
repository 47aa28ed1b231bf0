"""One task for each epoch, and the choice among them."""

import logging
from collections.abc import Iterator
from pathlib import Path
from typing import Any
from zipfile import is_zipfile

import luigi
from filelock import FileLock

from model.recipes import Settings
from model.storage.saving import save_model
from model.training.data import TrainingSet
from model.training.finishing import Fitted, finish
from model.training.fit import fit_by_folds
from model.training.held_out import HeldOut, scores_of, scores_to_show
from model.training.perceptron import Perceptron, examples_of
from model.training.selection import best_epoch, is_finished
from model.training.unlearned import unlearned_table
from pipeline.corpora.splits import DEV
from pipeline.evaluation.measures import Scores
from pipeline.evaluation.scoring import selection_score
from pipeline.report.summary import score_line
from pipeline.runtime.files import UTF8, atomic, digest, read_json, remove, write_json
from tasks.encoding import encoder_stages, load_encoder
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


class _PerceptronStage(SystemStage):
    """The perceptron's checkpoints are a cache of its own. They are large, so only the latest and the best are kept."""

    def requires(self) -> dict[str, Any]:
        return {**training_stages(self.job), DEV: preparation(self.job, DEV), "tables": LearnTables(self.job)}

    @property
    def checkpoints(self) -> Path:
        return Path(self.job.workdir, "checkpoints", digest(self.clone(TrainEpoch, epoch=1).key))

    def lock(self) -> FileLock:
        return FileLock(self.checkpoints.with_name(f".{self.checkpoints.name}.lock"))

    def restore(self, epoch: int) -> Perceptron:
        """The perceptron after an epoch, trained on from the nearest checkpoint. Hold the lock."""
        saved = next((done for done in range(epoch, 0, -1) if is_zipfile(self.checkpoints / f"{done}.npz")), 0)
        checkpoint = self.checkpoints / f"{saved}.npz" if saved else None
        labels, tables = self.loaded("labels", "tables")
        perceptron = Perceptron(self.settings, labels, tables, checkpoint, self.job.workers.cores)
        if saved < epoch:
            examples = examples_of(load_training_set(self.input(), self.settings.given))
            for number in range(saved + 1, epoch + 1):
                perceptron.train_epoch(examples, number, self.progress)
            with atomic(self.checkpoints / f"{epoch}.npz") as draft:
                perceptron.save(draft)
        return perceptron

    def prune(self, keep: set[int]) -> None:
        for path in self.checkpoints.iterdir():
            if path.name not in {f"{epoch}.npz" for epoch in keep}:
                remove(path)


class TrainEpoch(_PerceptronStage):
    """Its lasting output is its dev scores."""

    NAME, CODE = "epoch", ("model.training.perceptron", "model.training.selection")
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
        history = [artifact.load()["selection"] for artifact in self.input()["earlier"]]
        with self.lock():
            dev = load_prepared(self.input()[DEV], self.settings.given)
            documents = HeldOut([(self.restore(self.epoch).averaged(), dev)]).decoded()
            best = best_epoch([*history, selection := selection_score(scores_of(documents))])
            # Until this epoch is recorded, a crash must still find the best of the earlier ones.
            self.prune({self.epoch, best, best_epoch(history) if history else best})
        log.info("  %s epoch %d, dev: %s", self.system, self.epoch, score_line(scores := scores_to_show(documents)))
        write_json(folder / "metrics.json", {"epoch": self.epoch, "selection": selection, "dev": scores})

    @staticmethod
    def read(folder: Path) -> dict[str, Any]:
        return read_json(folder / "metrics.json")


class SelectModel(_PerceptronStage):
    """Yields epochs until their scores say to stop. Its key covers all that theirs do."""

    NAME, CODE = "model", (*TrainEpoch.CODE, "model.training.finishing", "model.storage.saving")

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
        inputs, best = self.input(), best_epoch([found["selection"] for found in self.history])
        with self.lock():
            decoder = self.restore(best).averaged()
            self.prune({best, len(self.history)})
        training, dev = load_training_set(inputs), load_prepared(inputs[DEV], self.settings.given)
        encoder = load_encoder(self.job.encoder, inputs["network"].folder) if self.job.encoder else None
        if encoder:
            dev = list(map(encoder.read, dev, inputs["readings"].load()))
        fitted = finish(decoder, training, HeldOut([(decoder, dev)]), self.job.package.record, encoder, self.progress)
        log.info("  %s keeps epoch %d, dev: %s", self.system, best, score_line(fitted.dev_scores))
        _write_model(folder, fitted, training, {"best_epoch": best, "epochs": self.history})

    @staticmethod
    def read(folder: Path) -> dict[str, Any]:
        return read_json(folder / "selection.json")


class SelectByFolds(SystemStage):
    """For a corpus too small to spare a dev set. Its epochs are short, so it keeps no checkpoints."""

    NAME, CODE = (
        SelectModel.NAME,
        ("model.training.fit", "model.storage.saving", "features/tokens/data/relations.parquet"),
    )
    read = staticmethod(SelectModel.read)

    def requires(self) -> dict[str, Any]:
        return training_stages(self.job)

    def significant(self) -> object:
        return {**self.settings.to_json(), "parser": self.job.package.record}

    def build(self, folder: Path) -> None:
        def on_epoch(epoch: int, scores: Scores) -> None:
            log.info("  %s epoch %d, across the folds: %s", self.system, epoch, score_line(scores))

        training = load_training_set(self.input(), self.settings.given)
        fitted = fit_by_folds(
            training, self.settings, self.job.package.record, self.progress, on_epoch, self.job.workers.cores
        )
        _write_model(folder, fitted, training, {})


def _write_model(folder: Path, fitted: Fitted, training: TrainingSet, selection: dict[str, Any]) -> None:
    model, scores = fitted
    save_model(model, folder / "model")
    losses = unlearned_table(model.unlearned, (found.document for found in training.documents))
    (folder / "unlearned.md").write_text(losses.markdown() if model.unlearned else "", UTF8)
    write_json(folder / "selection.json", selection | {"bias": model.bias, "dev": scores})
