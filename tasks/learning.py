"""What is collected from the training set before the perceptron starts."""

from dataclasses import asdict
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq

from features.keyed import Clues, clue_table
from features.labels import Labels, collect_labels
from features.local.tables import learn_tables
from pipeline.corpora.splits import TRAIN
from pipeline.documents import collapse
from pipeline.errors import IgiError
from pipeline.runtime.files import read_json, write_json
from tasks.preparation import Align, Parse, PrecomputeFeatures
from tasks.stage import Stage

_MOST_LABELS = 1000


class CollectLabels(Stage):
    NAME, CODE = "labels", ("features.labels",)

    def requires(self) -> list[Stage]:
        return [Align(self.job, TRAIN), PrecomputeFeatures(self.job, TRAIN)]

    def build(self, folder: Path) -> None:
        labels = collect_labels(zip(*(stage.load() for stage in self.requires())))
        if len(labels.nodes) == 1:
            raise IgiError(
                "no training annotation starts and ends on token edges within one sentence: nothing to learn"
            )
        if (count := max(len(labels.nodes) - 1, len(labels.arcs))) > _MOST_LABELS:
            raise IgiError(f"the training set has {count} types or roles, and the limit is {_MOST_LABELS}")
        write_json(folder / "labels.json", asdict(labels))

    def load(self) -> Labels:
        return Labels(**read_json(self.folder / "labels.json"))


class LearnTables(Stage):
    NAME, CODE = "tables", ("features.local.tables", "features/tokens/data/relations.parquet")

    def requires(self) -> Stage:
        return CollectLabels(self.job)

    def owners(self) -> list[int]:
        """A number from 1 for each training document. Copies share theirs, or each would vouch for the other."""
        numbers: dict[str, int] = {}
        return [
            numbers.setdefault(collapse(found.text), len(numbers) + 1) for found in Parse(self.job, TRAIN).documents()
        ]

    def build(self, folder: Path) -> None:
        documents = list(zip(*(stage(self.job, TRAIN).load() for stage in (Parse, PrecomputeFeatures, Align))))
        keys, rows = learn_tables(documents, self.owners(), CollectLabels(self.job).load())
        columns = {"key": keys, "relation": rows[:, 1], "unit": rows[:, 2], "restriction": rows[:, 3]}
        pq.write_table(pa.table(columns), folder / "clues.parquet")

    def load(self) -> Clues:
        columns = pq.ParquetFile(self.folder / "clues.parquet").read(use_threads=False).to_pydict().values()
        return clue_table([(key, 0, *values, 0, 0, 0, 0) for key, *values in zip(*columns)])
