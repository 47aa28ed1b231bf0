"""What is collected from the training set before the perceptron starts."""

from dataclasses import asdict
from pathlib import Path
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq

from features.labels import Labels, collect_labels
from features.local.tables import HIDDEN_UNIT, KNOWN_GRAPH, TrainingTables
from model.training.data import TrainingSet
from pipeline.accelerated.jit import rows_of
from pipeline.corpora.splits import TRAIN
from pipeline.runtime.files import read_json, write_json
from tasks.job import Job
from tasks.preparation import Align, PrecomputeFeatures, load_prepared, preparation
from tasks.stage import Stage


class CollectLabels(Stage):
    """Collects the training set's types and roles, and which of them may be linked."""

    NAME, CODE = "labels", ("features.labels",)

    def requires(self) -> dict[str, Any]:
        return {"alignments": Align(self.job, TRAIN), "tokens": PrecomputeFeatures(self.job, TRAIN)}

    def build(self, folder: Path) -> None:
        write_json(folder / "labels.json", asdict(collect_labels(zip(*self.loaded("alignments", "tokens")))))

    @staticmethod
    def read(folder: Path) -> Labels:
        return Labels.from_json(read_json(folder / "labels.json"))


def training_stages(job: Job) -> dict[str, Any]:
    """Return the stages that `load_training_set` needs."""
    return {"train": preparation(job, TRAIN), "alignments": Align(job, TRAIN), "labels": CollectLabels(job)}


def load_training_set(inputs: dict[str, Any], given: tuple[str, ...] = ()) -> TrainingSet:
    """Load the training set from the outputs of `training_stages`."""
    return TrainingSet(load_prepared(inputs["train"], given), inputs["alignments"].load(), inputs["labels"].load())


class LearnTables(Stage):
    """Collects the training set's hidden units and known graphs."""

    NAME, CODE = "tables", ("model.training.data", "features/tokens/data/relations.parquet")

    def requires(self) -> dict[str, Any]:
        return training_stages(self.job)

    def build(self, folder: Path) -> None:
        for name, rows in load_training_set(self.input()).tables._asdict().items():
            pq.write_table(pa.table({field: rows[field] for field in rows.dtype.names}), folder / f"{name}.parquet")

    @staticmethod
    def read(folder: Path) -> TrainingTables:
        def rows(name: str) -> np.ndarray:
            columns = pq.ParquetFile(folder / f"{name}.parquet").read(use_threads=False).columns
            return np.column_stack([column.to_numpy() for column in columns])

        return TrainingTables(rows_of(rows("hidden_units"), HIDDEN_UNIT), rows_of(rows("known_graphs"), KNOWN_GRAPH))
