"""The test set: one task for each pass, then scores and the report."""

from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache, partial
from itertools import chain
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

import luigi

from features.decisions import DecisionMap
from model.decision_maps import SearchFields, add_search_columns, read_decision_maps, search_fields
from model.encoder import workers_for
from model.explanation.overview import reasons_of
from model.inference import decode_pass
from model.prepared import Prepared
from model.storage.saving import StoredModel, read_description
from model.trained import Model
from pipeline.alignment import align
from pipeline.corpora.splits import PARTS, TEST
from pipeline.documents import Document
from pipeline.evaluation import measures
from pipeline.evaluation.scoring import Annotations, with_sentences
from pipeline.report.experiment import write_report
from pipeline.report.viewer_data import Reasons
from pipeline.runtime.arrays import Arrays
from pipeline.runtime.files import read_json, write_json
from pipeline.tables import attribute_names, by_id, read_annotations, write_documents
from tasks.encoding import EncoderStage, encoder_stages
from tasks.learning import CollectLabels
from tasks.preparation import Parse, ReadCorpus, load_prepared, preparation
from tasks.stage import Stage
from tasks.training import SelectModel, SystemStage

DECISIONS = "decisions.parquet"
_SHARD_TOKENS = 100_000
Result = TypeVar("Result")


@lru_cache(maxsize=1)
def _model(folder: Path) -> Model:
    """Load a model once in each worker. An artifact's folder never changes."""
    return StoredModel.read(folder).load()


class _Item(NamedTuple):
    prepared: Prepared
    encoded: Arrays | None  # from `TunedEncoder.encode`
    earlier: list[DecisionMap]


def _read_by(model: Model, item: _Item) -> Prepared:
    return model.encoder.read(item.prepared, item.encoded) if model.encoder else item.prepared


def _decode(folder: Path, item: _Item) -> tuple[Document, list[SearchFields]]:
    prepared, earlier = _read_by(model := _model(folder), item), item.earlier
    decisions = decode_pass(model.decoder, prepared.input(), earlier)
    result = model.annotate(prepared, decisions)
    return result.as_document(), search_fields(result, decisions)


def _explain(folder: Path, item: _Item) -> tuple[str, Reasons]:
    return item.prepared.document.doc_id, reasons_of(_model(folder).decoder, _read_by(_model(folder), item))


class _TestStage(SystemStage, EncoderStage):
    """Runs the model over the test documents."""

    def requires(self) -> dict[str, Any]:
        return {"model": self.clone(SelectModel), "test": preparation(self.job, TEST), **encoder_stages(self.job, TEST)}

    @property
    def model_folder(self) -> Path:
        return self.input()["model"].folder / "model"

    def each(self, work: Callable[[Path, _Item], Result], earlier_passes: Sequence[Path] = ()) -> Iterator[Result]:
        documents = load_prepared(self.input()["test"], self.settings.given)
        labels = read_description(self.model_folder).labels
        passes = [read_decision_maps(path, documents, labels) for path in earlier_passes]
        readings = self.input()["readings"].load() if self.job.encoder else [None] * len(documents)
        items = [_Item(prepared, encoded, earlier) for prepared, encoded, *earlier in zip(documents, readings, *passes)]
        workers = workers_for(bool(self.job.encoder), self.job.workers)
        results = workers.map_in_shards(partial(work, self.model_folder), items, _tokens_in, _SHARD_TOKENS)
        return self.progress(results, len(items), f"{self.title}, documents")


class ExplainDecisions(_TestStage):
    NAME, CODE = "reasons", ("model.storage.saving", "model.explanation.overview")

    def build(self, folder: Path) -> None:
        write_json(folder / "reasons.json", dict(self.each(_explain)))

    @staticmethod
    def read(folder: Path) -> dict[str, Reasons]:
        return read_json(folder / "reasons.json")


class DecodePass(_TestStage):
    """The last pass is the final decoding, and those before it are the collection passes."""

    NAME, CODE = "pass", ("model.storage.saving", "model.decision_maps")
    number = luigi.IntParameter()

    def requires(self) -> dict[str, Any]:
        return {**super().requires(), "earlier": [self.clone(number=number) for number in range(1, self.number)]}

    def build(self, folder: Path) -> None:
        documents, fields = zip(
            *self.each(_decode, [earlier.folder / DECISIONS for earlier in self.input()["earlier"]])
        )
        attributes = attribute_names(documents, read_description(self.model_folder).schema.attributes)
        write_documents(folder / DECISIONS, documents, attributes, given=",".join(self.settings.given))
        if self.number <= self.settings.passes:  # the final table is published, and no pass reads it
            add_search_columns(folder / DECISIONS, list(chain.from_iterable(fields)))

    @staticmethod
    def read(folder: Path) -> Annotations:
        return read_annotations(folder / DECISIONS)


def _tokens_in(item: _Item) -> int:
    return len(item.prepared.parse)


class Score(SystemStage):
    NAME, CODE = "score", ("pipeline.evaluation.measures",)

    def requires(self) -> dict[str, Any]:
        passes = [self.clone(DecodePass, number=number) for number in range(1, self.settings.passes + 2)]
        return {
            "gold": ReadCorpus(self.job, TEST),
            "parses": Parse(self.job, TEST),
            "model": self.clone(SelectModel),
            "passes": passes,
        }

    def build(self, folder: Path) -> None:
        documents, parses, training = self.loaded("gold", "parses", "model")
        gold, passes = by_id(map(with_sentences, documents, parses)), [found.load() for found in self.input()["passes"]]
        write_json(folder / "scores.json", measures.of_system(gold, passes) | {"training": training})

    @staticmethod
    def read(folder: Path) -> dict[str, Any]:
        return read_json(folder / "scores.json")


class Report(Stage):
    NAME = "report"
    CODE = (
        "pipeline.report.experiment",
        "pipeline.evaluation.measures",
        "pipeline.alignment",
        "features.labels",
        "pipeline/report/templates/*",
    )
    systems = luigi.Parameter()
    seeds = luigi.IntParameter()
    paper_table = luigi.IntParameter()

    @property
    def title(self) -> str:
        return "Report"

    def requires(self) -> dict[str, Any]:
        """Luigi starts the tasks that come first, and the last system trains longest."""
        job, systems = self.job, self.systems.split(",")[::-1]
        seeds = [job.with_seed(job.settings.seed + offset) for offset in range(self.seeds)]
        return {
            "scores": {system: [Score(seed, system) for seed in seeds] for system in systems},
            "passes": {system: Score(job, system).requires()["passes"] for system in systems},  # of the first seed
            "parts": {part: [ReadCorpus(job, part), Parse(job, part)] for part in PARTS},
            "labels": CollectLabels(job),
            "reasons": ExplainDecisions(job, systems[0]),
        }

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
        inputs, systems = self.input(), self.systems.split(",")
        reach, parts = inputs["labels"].load().narrowed(self.job.settings.reach), {}
        for part, (corpus, parses) in inputs["parts"].items():
            documents, parsed = corpus.load(), parses.load()
            parts[part] = (
                list(map(with_sentences, documents, parsed)),
                list(map(partial(align, reach=reach), documents, parsed)),
            )
        gold, _ = parts[TEST]
        finals = {system: inputs["passes"][system][-1].load() for system in systems}
        results = {system: [seed.load() for seed in inputs["scores"][system]] for system in systems}
        metrics = self.description() | measures.of_experiment(by_id(gold), finals, results, parts)
        write_json(folder / "metrics.json", metrics)
        passes = [found.load() for found in inputs["passes"][systems[-1]]]
        write_report(folder, metrics, self.paper_table, gold, finals, passes, inputs["reasons"].load())
