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
from model.explanation.overview import top_feature_groups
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
from pipeline.runtime.files import write_json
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


def _encoded(model: Model, item: _Item) -> Prepared:
    return model.encoder.read(item.prepared, item.encoded) if model.encoder else item.prepared


def _decode(folder: Path, item: _Item) -> tuple[Document, list[SearchFields]]:
    prepared, earlier = _encoded(model := _model(folder), item), item.earlier
    decisions = decode_pass(model.decoder, prepared.input(), earlier)
    result = model.annotate(prepared, decisions)
    return result.as_document(), search_fields(result, decisions)


def _explain(folder: Path, item: _Item) -> tuple[str, Reasons]:
    return item.prepared.document.doc_id, top_feature_groups(_model(folder).decoder, _encoded(_model(folder), item))


class _TestStage(SystemStage, EncoderStage):
    """Runs the model over the test documents."""

    def requires(self) -> dict[str, Any]:
        return {"model": self.clone(SelectModel), "test": preparation(self.job, TEST), **encoder_stages(self.job, TEST)}

    @property
    def model_folder(self) -> Path:
        """The folder of the selected model."""
        return self.input()["model"].folder / "model"

    def map_documents(self, work: Callable[[Path, _Item], Result], maps: Sequence[Path] = ()) -> Iterator[Result]:
        """Yield `work` of the model's folder and each test document. `maps` are the earlier passes' tables."""
        documents = load_prepared(self.input()["test"], self.settings.given)
        labels = read_description(self.model_folder).labels
        passes = [read_decision_maps(path, documents, labels) for path in maps]
        encoded = self.input()["encoded"].load() if self.job.encoder else [None] * len(documents)
        items = [_Item(prepared, scores, earlier) for prepared, scores, *earlier in zip(documents, encoded, *passes)]
        workers = workers_for(bool(self.job.encoder), self.job.workers)
        function = partial(work, self.model_folder)
        results = workers.map_in_shards(function, items, lambda item: len(item.prepared.parse), _SHARD_TOKENS)
        return self.progress(results, len(items), f"{self.title}, documents")


class ExplainDecisions(_TestStage):
    """Collects the strongest features behind each test decision, for the report's viewer."""

    NAME, CODE = "reasons", ("model.storage.saving", "model.explanation.overview")
    JSON_FILE = "reasons.json"

    def build(self, folder: Path) -> None:
        write_json(folder / self.JSON_FILE, dict(self.map_documents(_explain)))


class DecodePass(_TestStage):
    """Decodes the test set once. The last pass is the final decoding, and those before it are collection passes."""

    NAME, CODE = "pass", ("model.storage.saving", "model.decision_maps")
    number = luigi.IntParameter()

    def requires(self) -> dict[str, Any]:
        return {**super().requires(), "earlier": [self.clone(number=number) for number in range(1, self.number)]}

    def build(self, folder: Path) -> None:
        earlier = [artifact.folder / DECISIONS for artifact in self.input()["earlier"]]
        documents, fields = zip(*self.map_documents(_decode, earlier))
        attributes = attribute_names(documents, read_description(self.model_folder).schema.attributes)
        write_documents(folder / DECISIONS, documents, attributes, given=",".join(self.settings.given))
        if self.number <= self.settings.passes:  # the final table is published, and no pass reads it
            add_search_columns(folder / DECISIONS, list(chain.from_iterable(fields)))

    @staticmethod
    def read(folder: Path) -> Annotations:
        return read_annotations(folder / DECISIONS)


class Score(SystemStage):
    """Scores one system's passes over the test set."""

    NAME, CODE = "score", ("pipeline.evaluation.measures",)
    JSON_FILE = "scores.json"

    def requires(self) -> dict[str, Any]:
        passes = [self.clone(DecodePass, number=number) for number in range(1, self.settings.passes + 2)]
        test = {"gold": ReadCorpus(self.job, TEST), "parses": Parse(self.job, TEST)}
        return {**test, "model": self.clone(SelectModel), "passes": passes}

    def build(self, folder: Path) -> None:
        documents, parses, training = self.loaded("gold", "parses", "model")
        gold = by_id(map(with_sentences, documents, parses))
        passes = [artifact.load() for artifact in self.input()["passes"]]
        write_json(folder / self.JSON_FILE, measures.of_system(gold, passes) | {"training": training})


class Report(Stage):
    """Writes an experiment's metrics, tables and HTML report."""

    NAME = "report"
    CODE = (
        "pipeline.report.experiment", "pipeline.evaluation.measures", "pipeline.alignment", "features.labels",
        "pipeline/report/templates/*",
    )  # fmt: skip
    systems = luigi.Parameter()
    seeds = luigi.IntParameter()
    paper_table = luigi.IntParameter()

    @property
    def title(self) -> str:
        return "Report"

    def requires(self) -> dict[str, Any]:
        # Reversed, since Luigi starts the tasks that come first, and the last system trains longest.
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
        """Return the run's corpus, recipe, parser and settings, for `metrics.json`."""
        job = self.job
        names = {"corpus": job.corpus.name, "recipe": job.recipe, "parser": job.package.name}
        return {**names, "settings": job.settings.to_json(), **job.facts}

    def build(self, folder: Path) -> None:
        inputs, systems = self.input(), self.systems.split(",")
        reach, parts = inputs["labels"].load().narrowed(self.job.settings.reach), {}
        for part, (corpus, parses) in inputs["parts"].items():
            documents, parsed = corpus.load(), parses.load()
            alignments = list(map(partial(align, reach=reach), documents, parsed))
            parts[part] = list(map(with_sentences, documents, parsed)), alignments
        gold, _ = parts[TEST]
        finals = {system: inputs["passes"][system][-1].load() for system in systems}
        results = {system: [seed.load() for seed in inputs["scores"][system]] for system in systems}
        metrics = self.description() | measures.experiment_metrics(by_id(gold), finals, results, parts)
        write_json(folder / "metrics.json", metrics)
        passes = [artifact.load() for artifact in inputs["passes"][systems[-1]]]
        write_report(
            folder,
            metrics,
            self.paper_table,
            gold,
            measures.reachable(*parts[TEST]),
            finals,
            passes,
            inputs["reasons"].load(),
        )
