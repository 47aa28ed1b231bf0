"""The test set: one task for each pass, then scores and the report."""

import shutil
from functools import lru_cache, partial
from itertools import chain
from pathlib import Path
from typing import Any

import luigi

from model.annotate import to_decisions
from model.inference import decode_pass
from model.prepared import Prepared
from model.storage.saving import load_model
from model.trained import Model
from pipeline.corpora.splits import PARTS, TEST
from pipeline.documents import Document
from pipeline.evaluation import measures
from pipeline.report.experiment import write_report
from pipeline.runtime.files import read_json, write_json
from pipeline.runtime.parallel import each, shards
from pipeline.tables import by_id, read_annotations, read_documents, texts_path, write_documents
from tasks.preparation import Align, ReadCorpus
from tasks.stage import Stage
from tasks.training import SelectModel, SystemStage, load_prepared, preparation

DECISIONS = "decisions.parquet"
_model = lru_cache(maxsize=1)(load_model)  # an artifact's folder never changes


def _decode(folder: Path, item: tuple[Prepared, Document | None]) -> Document:
    model: Model = _model(folder)
    prepared, earlier = item
    labels = model.decoder.labels
    previous = to_decisions(earlier.annotations, labels, prepared.parse, prepared.text) if earlier else None
    return model.describe(prepared, decode_pass(model.decoder, prepared.input(), previous))


class DecodePass(SystemStage):
    """The last pass is the final decoding, and those before it are the collection passes."""

    NAME, CODE = "pass", ("model.storage.saving", "pipeline.tables")
    number = luigi.IntParameter()

    def requires(self) -> list[Stage]:
        earlier = [self.clone(number=self.number - 1)] if self.number > 1 else []
        return [self.clone(SelectModel), *preparation(self.job, TEST), *earlier]

    def build(self, folder: Path) -> None:
        model, documents = self.clone(SelectModel).folder / "model", load_prepared(self.job, TEST)
        earlier: list[Any] = [None] * len(documents)
        if self.number > 1:
            earlier = read_documents(self.clone(number=self.number - 1).folder / DECISIONS)
        batches = shards(zip(documents, earlier), lambda item: len(item[0].parse), 100_000)
        decoded = chain.from_iterable(self.job.workers.map(partial(each, partial(_decode, model)), batches))
        attributes = list(read_json(model / "model.json")["attributes"])
        write_documents(
            folder / DECISIONS, self.progress(decoded, len(documents), f"{self.title}, documents"), attributes
        )


class Score(SystemStage):
    NAME, CODE = "score", ("pipeline.evaluation.measures",)

    def requires(self) -> list[DecodePass]:
        return [self.clone(DecodePass, number=number) for number in range(1, self.settings.passes + 2)]

    def predictions(self) -> Path:
        return self.requires()[-1].folder / DECISIONS

    def build(self, folder: Path) -> None:
        gold = by_id(ReadCorpus(self.job, TEST).documents())
        passes = [read_annotations(stage.folder / DECISIONS) for stage in self.requires()]
        training = read_json(self.clone(SelectModel).folder / "selection.json")
        write_json(folder / "scores.json", measures.of_system(gold, passes) | {"training": training})


class Report(Stage):
    NAME, CODE = "report", ("pipeline.report.experiment", "pipeline.evaluation.measures", "pipeline/report/templates/*")
    systems = luigi.Parameter()
    seeds = luigi.IntParameter()
    paper_table = luigi.IntParameter()

    @property
    def title(self) -> str:
        return "Report"

    def scores(self) -> dict[str, list[Score]]:
        """For each system, its seeds."""
        jobs = [self.job.with_seed(self.job.settings.seed + offset) for offset in range(self.seeds)]
        return {system: [Score(job, system) for job in jobs] for system in self.systems.split(",")}

    def requires(self) -> list[Any]:
        # Luigi starts the tasks that come first, and the last system trains longest.
        return [list(self.scores().values())[::-1], [Align(self.job, part) for part in PARTS]]

    def significant(self) -> object:
        return {"run": self.description(), "systems": self.systems, "paper_table": self.paper_table}

    def description(self) -> dict[str, Any]:
        job = self.job
        return {
            "corpus": job.corpus.name,
            "recipe": job.recipe,
            "parser": job.package.name,
            "settings": job.settings.to_json(),
            **job.facts,
        }

    def build(self, folder: Path) -> None:
        gold, scores = ReadCorpus(self.job, TEST).documents(), self.scores()
        parts = {part: (Align(self.job, part).documents(), Align(self.job, part).load()) for part in PARTS}
        finals = {system: read_annotations(seeds[0].predictions()) for system, seeds in scores.items()}
        results = {
            system: [read_json(seed.folder / "scores.json") for seed in seeds] for system, seeds in scores.items()
        }
        metrics = self.description() | measures.of_experiment(by_id(gold), finals, results, parts)
        write_json(folder / "metrics.json", metrics)
        last = list(scores.values())[-1][0]
        passes = [read_annotations(stage.folder / DECISIONS) for stage in last.requires()]
        write_report(folder, metrics, self.paper_table, gold, passes)

    def copy_results(self, out: Path) -> None:
        def copy_table(source: Path, target: Path) -> None:
            shutil.copy(source, target)
            shutil.copy(texts_path(source), texts_path(target))

        shutil.copytree(self.folder, out, dirs_exist_ok=True, ignore=shutil.ignore_patterns("provenance.json", ".*"))
        copy_table(ReadCorpus(self.job, TEST).folder / "annotations.parquet", out / "gold.parquet")
        for system, (score, *_) in self.scores().items():
            shutil.copytree(score.clone(SelectModel).folder / "model", out / system / "model")
            copy_table(score.predictions(), out / system / "test.parquet")
