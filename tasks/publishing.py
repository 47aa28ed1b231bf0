"""The commands that train: an experiment, and one model. Each copies its final stage's artifact into `--out`."""

import logging
import shutil
from dataclasses import replace
from functools import cached_property, partial
from pathlib import Path
from typing import Any, ClassVar, NamedTuple

import luigi

from model.own_types import checked_types
from model.recipes import SYSTEMS
from model.storage.saving import ARRAYS, DESCRIPTION, MODEL_KIND
from pipeline.cache import workdir
from pipeline.cache.shards import text_shards
from pipeline.corpora.catalogue import SAMPLE
from pipeline.corpora.loading import CorpusRequest
from pipeline.corpora.splits import DEV, FOLDS, PARTS, TEST, TRAIN
from pipeline.errors import IgiError, unknown
from pipeline.report.summary import NOTHING_TO_SCORE, overlap_table, scores_table
from pipeline.runtime.files import UTF8, digest, write_json
from pipeline.runtime.outputs import Output
from pipeline.runtime.parallel import in_own_process
from pipeline.tables import texts_path
from tasks import inputs
from tasks.command import Command
from tasks.evaluation import DECISIONS, Report
from tasks.job import Job, plan_job
from tasks.options import ExperimentOptions, OneModelOptions
from tasks.preparation import ANNOTATIONS, ReadCorpus
from tasks.processes import exit_on_bad_input
from tasks.stage import PROVENANCE, Stage
from tasks.training import AddTypes, SelectModel, TrainEpoch

log = logging.getLogger("igi")


class _Plan(NamedTuple):
    stage: Any  # the final one
    sources: workdir.Stamps  # of the corpus's files, as they were read
    parses: list[Path]  # their files in the parse cache


class TrainingCommand(Command):
    """A command that plans a job, requires its final stage, and copies the result into `--out`."""

    KIND: ClassVar[str]  # of its result, for the output's ledger
    OUT_SUFFIX: ClassVar[str] = ""  # of the default `--out` folder
    PARTS: ClassVar[tuple[str, ...]] = PARTS

    def final_stage(self, job: Job) -> Stage:
        """Return the stage whose artifact is the result."""
        raise NotImplementedError

    def file_names(self) -> list[str]:
        """Return the files that the command will write into `--out`."""
        raise NotImplementedError

    def copy_results(self, draft: Path) -> None:
        """Copy the results from the work folder into a draft of `--out`."""
        raise NotImplementedError

    def summary(self) -> str:
        """Return what to print at the end."""
        raise NotImplementedError

    @property
    def out_folder(self) -> Path:
        """The resolved `--out` folder."""
        return Path(self.out or f"results/{self.request.name}{self.OUT_SUFFIX}").expanduser().resolve()

    @property
    def request(self) -> CorpusRequest:
        """The corpus that the options name, with the parts that this command needs."""
        return replace(inputs.corpus_request(self.options), parts=self.PARTS)

    @property
    def work_folder(self) -> Path:
        """The folder of cached artifacts."""
        return inputs.work_folder(self.options)

    @property
    def destination(self) -> Output:
        """The `--out` folder, guarded by its ledger."""
        return Output(self.out_folder, self.KIND)

    @cached_property
    def plan(self) -> _Plan:
        """The final stage and the files that it uses. Planning refuses all bad input, before any work."""
        with exit_on_bad_input():
            request, settings = self.request, inputs.training_settings(self.options)
            request = replace(request, may_fold=TEST not in self.PARTS and settings.may_fold)
            request.downloads()  # a missing corpus is the first thing to hear of
            named = [*map(Path, request.sources), *map(Path, filter(None, [request.splits]))]
            self.destination.check(self.file_names(), named)
            workdir.enter(self.work_folder)
            workers = inputs.workers(self.options)
            job, parts = plan_job(request, self.recipe, settings, self.parser, self.work_folder, workers)
            files = {document.path for part in parts.values() for document in part if document.path}
            self.destination.check(self.file_names(), files)
            workdir.announce(self.work_folder)
            shards = (shard for part in parts.values() for shard in text_shards(part))
            parses = [path for shard in shards for path in job.parser.cached_files(shard)]
            return _Plan(self.final_stage(job), workdir.stamps(files), parses)

    @property
    def stage(self) -> Any:
        """The final stage."""
        return self.plan.stage

    @property
    def result_key(self) -> str:
        """The key under which the ledger records this result."""
        return digest(self.stage.key, self.work_folder)

    def requires(self) -> dict[str, Any]:
        return {"result": self.stage}

    def output(self) -> luigi.LocalTarget:
        return luigi.LocalTarget(self.out_folder)

    def complete(self) -> bool:
        return self.stage.complete() and self.destination.holds(self.result_key)

    def run(self) -> None:
        with self.destination.replace(self.result_key) as draft:
            self.copy_results(draft)
        self.finish()

    def finish(self) -> None:
        """Record which artifacts the result uses, so that `igi clean` keeps them, and print the summary."""
        stages = self.stage.lineage()
        checkpoints = [stage.checkpoints for stage in stages if isinstance(stage, TrainEpoch)]
        use = workdir.Use(self.plan.sources, [*(stage.folder for stage in stages), *checkpoints, *self.plan.parses])
        workdir.record_uses(self.work_folder, self.destination.ledger_path, [use])
        print(self.summary(), flush=True)


@TrainingCommand.event_handler(luigi.Event.DEPENDENCY_PRESENT)
def _show_finished_result(task: TrainingCommand) -> None:
    log.info("Nothing to recompute: %s is up to date", task.out_folder)
    task.finish()


class Experiment(TrainingCommand):
    """A command that trains several systems on one corpus, and scores and compares them on its test set."""

    KIND = "an experiment"
    PAPER_TABLE: ClassVar[int] = 0
    OPTIONS, DEFAULTS = ExperimentOptions, {"corpus": SAMPLE}

    def system_names(self) -> list[str]:
        """Return the systems that `--systems` names, in their standard order. It also checks `--seeds`."""
        names = [name.strip() for name in self.systems.split(",")]
        if wrong := [name for name in names if name not in SYSTEMS]:
            raise unknown("system", wrong[0], SYSTEMS)
        if self.seeds < 1:
            raise IgiError(f"--seeds must be 1 or more, not {self.seeds}")
        return [name for name in SYSTEMS if name in names]

    def final_stage(self, job: Job) -> Report:
        return Report(job, ",".join(self.system_names()), self.seeds, self.PAPER_TABLE)

    def file_names(self) -> list[str]:
        of_system = ("test.parquet", "test.texts.parquet", f"model/{DESCRIPTION}", f"model/{ARRAYS}")
        shared = ["metrics.json", "tables.md", "report.html", "gold.parquet", "gold.texts.parquet", "manifest.json"]
        return shared + [f"{system}/{name}" for system in self.system_names() for name in of_system]

    def requires(self) -> dict[str, Any]:
        job, passes = self.stage.job, self.stage.requires()["passes"]
        systems = {system: [SelectModel(job, system), passes[system][-1]] for system in passes}
        return {"result": self.stage, "gold": ReadCorpus(job, TEST), "systems": systems}

    def copy_results(self, draft: Path) -> None:
        def copy_table(source: Path, target: Path) -> None:
            shutil.copy(source, target)
            shutil.copy(texts_path(source), texts_path(target))

        results = self.input()
        internal = shutil.ignore_patterns(PROVENANCE, ".*")
        shutil.copytree(results["result"].folder, draft, dirs_exist_ok=True, ignore=internal)
        copy_table(results["gold"].folder / ANNOTATIONS, draft / "gold.parquet")
        for system, (model, final) in results["systems"].items():
            shutil.copytree(model.folder / "model", draft / system / "model")
            copy_table(final.folder / DECISIONS, draft / system / "test.parquet")
        stages = self.stage.lineage()
        artifacts = [{"task": stage.title, "stage": stage.NAME, "path": str(stage.folder)} for stage in stages]
        write_json(draft / "manifest.json", {"format": 1, "workdir": str(self.work_folder), "artifacts": artifacts})

    def summary(self) -> str:
        return f"{(self.out_folder / 'tables.md').read_text(UTF8)}\nThe results are in {self.out_folder}"


class Train(TrainingCommand):
    """Train one model, as `igi train` does."""

    KIND, PARTS, OPTIONS, OUT_SUFFIX = MODEL_KIND, (TRAIN, DEV), OneModelOptions, "-model"

    def final_stage(self, job: Job) -> Stage:
        if not self.types:
            return SelectModel(job, "igi")
        file = in_own_process(
            partial(checked_types, given=job.settings.given), self.types
        )  # Luigi forks after planning
        return AddTypes(job, str(file.path), file.text)

    def file_names(self) -> list[str]:
        return [DESCRIPTION, ARRAYS]

    def copy_results(self, draft: Path) -> None:
        shutil.copytree(self.input()["result"].folder / "model", draft, dirs_exist_ok=True)

    def summary(self) -> str:
        result = self.input()["result"]
        table = scores_table("Dev scores", result.load()["dev"])
        table.note = "Each document is scored by a model that did not train on it. Yours has trained on all of them."
        if self.stage.job.has_dev:
            table.note = "These documents also chose the epoch and the bias, so expect a little less on new text."
        else:
            table.title = f"Dev scores, by {FOLDS}-fold cross-validation"
        table.note += " The intervals are 95%, from a bootstrap over the documents."
        if given := self.stage.job.settings.given:
            table.note += f" The model was given the {' and '.join(given)}, and will need them in extraction."
        losses = (result.folder / "unlearned.md").read_text(UTF8)
        scores = table.markdown() if table.rows else NOTHING_TO_SCORE
        if by_overlap := result.load().get("by_overlap"):
            scores += f"\n{overlap_table(by_overlap).markdown()}"
        return f"{losses}\n{scores}\nThe model is in {self.out_folder}"
