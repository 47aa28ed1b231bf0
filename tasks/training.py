"""One task for each epoch, and the choice among them."""

import logging
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any
from zipfile import is_zipfile

import luigi
import numpy as np
from filelock import FileLock

from features.keyed import NO_CLUES
from model.encoder import FOLDS
from model.prepared import Prepared
from model.recipes import Settings
from model.search.decoder import Input
from model.steps.attributes import train_attributes
from model.storage.saving import save_model
from model.trained import Model
from model.training.perceptron import Example, Perceptron
from model.training.selection import best_epoch, calibrate_on, evaluate, is_finished, tune_bias
from model.training.unlearned import find_unlearned, unlearned_table
from pipeline.corpora.splits import DEV, TRAIN
from pipeline.evaluation.scoring import selection_score
from pipeline.report.summary import score_line
from pipeline.runtime.files import UTF8, atomic, digest, read_json, remove, write_json
from tasks.encoding import ScoreWithNetworks, TrainNetwork
from tasks.job import Job
from tasks.learning import CollectLabels, LearnTables
from tasks.preparation import Align, Parse, PrecomputeFeatures
from tasks.stage import Stage

log = logging.getLogger("igi")

CHECKPOINTS = "checkpoints"


def preparation(job: Job, part: str) -> list[Any]:
    return [PrecomputeFeatures(job, part), *([ScoreWithNetworks(job, part)] if job.encoder else [])]


def _hints(job: Job, part: str, count: int) -> list:
    return ScoreWithNetworks(job, part).load() if job.encoder else [NO_CLUES] * count


def load_prepared(job: Job, part: str) -> list[Prepared]:
    parses, texts = Parse(job, part), PrecomputeFeatures(job, part).load()
    return list(map(Prepared, parses.documents(), parses.load(), texts, _hints(job, part, len(texts))))


class SystemStage(Stage):
    system = luigi.Parameter()

    @property
    def settings(self) -> Settings:
        return self.job.settings.for_system(self.system)

    def data(self) -> list[Stage]:
        return [LearnTables(self.job), *preparation(self.job, TRAIN), *preparation(self.job, DEV)]


class TrainEpoch(SystemStage):
    """Its lasting output is its dev scores. Checkpoints are large, so only the latest and the best are kept."""

    NAME, CODE = "epoch", ("model.training.perceptron", "model.training.selection")
    epoch = luigi.IntParameter()

    def requires(self) -> list[Stage]:
        return self.data() if self.epoch == 1 else [self.clone(epoch=self.epoch - 1)]

    def significant(self) -> object:
        """Without what only decides when to stop, or what happens afterwards."""
        settings = replace(self.settings, epochs=1, patience=1, tune_bias=False, attributes=False).to_json()
        return {"epoch": self.epoch, **settings}

    @property
    def checkpoints(self) -> Path:
        return Path(self.job.workdir, CHECKPOINTS, digest(self.clone(epoch=1).key))

    def lock(self) -> FileLock:
        return FileLock(self.checkpoints.with_name(f".{self.checkpoints.name}.lock"))

    def metrics(self) -> dict[str, Any]:
        return read_json(self.folder / "metrics.json")

    def build(self, folder: Path) -> None:
        with self.lock():
            perceptron = self.restore()
            scores = evaluate(perceptron.averaged(), load_prepared(self.job, DEV))
            history = [self.clone(epoch=epoch).metrics()["selection"] for epoch in range(1, self.epoch)]
            best = best_epoch([*history, selection_score(scores)])
            # Until this epoch is recorded, a crash must still find the best of the earlier ones.
            self.prune({self.epoch, best, best_epoch(history) if history else best})
        log.info("  %s epoch %d, dev: %s", self.system, self.epoch, score_line(scores))
        dev = {name: counts.to_json() for name, counts in scores.items()}
        write_json(folder / "metrics.json", {"epoch": self.epoch, "selection": selection_score(scores), "dev": dev})

    def prune(self, keep: set[int]) -> None:
        for path in self.checkpoints.iterdir():
            if path.name not in {f"{epoch}.npz" for epoch in keep}:
                remove(path)

    def restore(self) -> Perceptron:
        """The perceptron after this epoch, trained on from the nearest checkpoint. Hold the lock."""
        saved = [epoch for epoch in range(self.epoch, 0, -1) if is_zipfile(self.checkpoints / f"{epoch}.npz")]
        labels, tables = CollectLabels(self.job).load(), LearnTables(self.job)
        perceptron = Perceptron(
            self.settings, labels, tables.load(), self.checkpoints / f"{saved[0]}.npz" if saved else None
        )
        if self.epoch in saved:
            return perceptron
        texts = PrecomputeFeatures(self.job, TRAIN).load()
        columns = zip(texts, _hints(self.job, TRAIN, len(texts)), tables.owners(), Align(self.job, TRAIN).load())
        examples = [
            Example(Input(text, hints, owner), *labels.encode(gold, text)) for text, hints, owner, gold in columns
        ]
        for epoch in range(max(saved, default=0) + 1, self.epoch + 1):
            random = np.random.default_rng([self.settings.seed, epoch])
            shuffled = [examples[index] for index in random.permutation(len(examples))]
            perceptron.train(self.progress(shuffled, len(shuffled), f"{self.system} epoch {epoch}, documents"), random)
        with atomic(self.checkpoints / f"{self.epoch}.npz") as draft:
            perceptron.save(draft)
        return perceptron


class SelectModel(SystemStage):
    NAME, CODE = "model", ("model.training.perceptron", "model.training.selection", "model.storage.saving")

    def requires(self) -> list[Stage]:
        return self.data()

    def significant(self) -> object:
        return {**self.settings.to_json(), "parser": self.job.package.record, "encoder": self.job.encoder}

    def epochs(self) -> Iterator[TrainEpoch]:
        """Each must be complete before the next is asked for, since the scores so far decide whether there is one."""
        scores: list[float] = []
        while not is_finished(scores, self.settings.epochs, self.settings.patience):
            yield (epoch := self.clone(TrainEpoch, epoch=len(scores) + 1))
            scores.append(epoch.metrics()["selection"])

    def made_from(self) -> list[Stage]:
        if not self.complete():
            return [*self.inputs, *self.epochs()]
        epochs = read_json(self.folder / "selection.json")["epochs"]
        return [*self.inputs, *(self.clone(TrainEpoch, epoch=metrics["epoch"]) for metrics in epochs)]

    def run(self) -> Iterator[Stage]:
        for epoch in self.epochs():  # noqa: UP028 (Luigi sends each task's output back, which `epochs` does not want)
            yield epoch
        super().run()

    def build(self, folder: Path) -> None:
        epochs = list(self.epochs())
        history = [epoch.metrics() for epoch in epochs]
        best = epochs[best_epoch([metrics["selection"] for metrics in history]) - 1]
        with best.lock():
            decoder = best.restore().averaged()
            best.prune({best.epoch, len(epochs)})
        dev = load_prepared(self.job, DEV)
        bias = tune_bias(decoder, dev) if self.settings.tune_bias else {}
        calibration, scores = calibrate_on(decoder, dev)
        training = Parse(self.job, TRAIN)
        attributes = train_attributes(zip(training.documents(), training.load())) if self.settings.attributes else {}
        networks = [TrainNetwork(self.job, fold).load() for fold in range(FOLDS if self.job.encoder else 0)]
        unlearned = find_unlearned(zip(training.documents(), Align(self.job, TRAIN).load()), attributes)
        parser, encoder = self.job.package.record, self.job.encoder
        model = Model(decoder, parser, bias, calibration, attributes, encoder, networks, unlearned)
        save_model(model, folder / "model")
        losses = unlearned_table(unlearned, training.documents()).markdown() if unlearned else ""
        (folder / "unlearned.md").write_text(losses, UTF8)
        log.info("  %s keeps epoch %d, dev: %s", self.system, best.epoch, score_line(scores))
        dev_scores = {name: counts.to_json() for name, counts in scores.items()}
        write_json(
            folder / "selection.json", {"best_epoch": best.epoch, "bias": bias, "dev": dev_scores, "epochs": history}
        )
