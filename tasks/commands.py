"""The tasks that users name: an experiment, and training a model."""

import logging
import shutil
from functools import cached_property
from pathlib import Path
from typing import Any, ClassVar

import luigi

from model.recipes import SYSTEMS
from model.saving import ARRAYS, DESCRIPTION
from pipeline.corpora.catalogue import SAMPLE
from pipeline.corpora.loading import CorpusRequest
from pipeline.corpora.splits import DEV, PARTS, TRAIN
from pipeline.errors import IgiError, unknown
from pipeline.files import UTF8, digest, read_json, write_json
from pipeline.outputs import Output
from pipeline.parallel import Workers
from pipeline.parsing.packages import COMPACT
from pipeline.report.summary import scores_table
from tasks import workdir
from tasks.configuration import changed_settings, exit_on_bad_input
from tasks.evaluation import Report
from tasks.job import Job, plan_job
from tasks.stage import Reporting, Stage
from tasks.training import SelectModel, TrainEpoch

log = logging.getLogger("igi")


class PathsParameter(luigi.Parameter):
    """One path, or several on separate lines."""

    def normalize(self, value: Any) -> tuple[str, ...]:
        return tuple(str(path) for path in (value.splitlines() if isinstance(value, str) else value) if path)

    def serialize(self, paths: tuple[str, ...]) -> str:
        return "\n".join(paths)


class Command(Reporting):
    workdir = luigi.Parameter("work", description="The folder of cached artifacts")
    jobs = luigi.IntParameter(0, significant=False, description="Processes for parsing and decoding; 0 is one a core")
    dask = luigi.Parameter("", significant=False, description="A Dask scheduler's address, to parse and decode there")
    encoding = luigi.Parameter(UTF8, description="The encoding of the input files")

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.task_id += f"_{digest(Path.cwd())[:6]}"  # paths are relative, and a central scheduler serves many folders

    @property
    def work_folder(self) -> Path:
        return Path(self.workdir).expanduser().resolve()

    @property
    def workers(self) -> Workers:
        if self.jobs < 0:
            raise IgiError(f"--jobs must be 0 or more, not {self.jobs}")
        return Workers(self.jobs, self.dask)


class TrainingCommand(Command):
    """Publishes the artifact of one final stage into --out."""

    PARTS: ClassVar[tuple[str, ...]] = PARTS
    corpus = luigi.Parameter(SAMPLE, description="A known corpus, such as casie or ace2005, or a format, such as brat")
    source = PathsParameter((), description="A folder or an archive; without it an open corpus is downloaded")
    splits = luigi.Parameter("", description="A folder with the id lists train, dev and test, or an ACE split's name")
    recipe = luigi.Parameter("standard", description="paper, standard or encoder")
    parser = luigi.Parameter(COMPACT, description="compact, default, default_accurate or a folder of Stanza models")
    seed = luigi.OptionalIntParameter(None, description="The seed of the training order and of dropout (default 0)")
    set = luigi.Parameter("", description='Changes to the recipe\'s settings, such as "beam=4 without=brown,frames"')
    out = luigi.Parameter("", description="Where the results go (default results/CORPUS)")

    def final_stage(self, job: Job) -> Stage:
        raise NotImplementedError

    def file_names(self) -> list[str]:
        raise NotImplementedError

    def copy_results(self, draft: Path) -> None:
        raise NotImplementedError

    def summary(self) -> str:
        raise NotImplementedError

    @property
    def out_folder(self) -> Path:
        return Path(self.out or f"results/{self.corpus}").expanduser().resolve()

    @cached_property
    def stage(self) -> Any:
        with exit_on_bad_input():
            request = CorpusRequest(
                self.corpus,
                tuple(map(str, map(Path.expanduser, map(Path, self.source)))),
                self.splits,
                self.encoding,
                self.PARTS,
            )
            changes = changed_settings(self.set) | ({} if self.seed is None else {"seed": str(self.seed)})
            request.downloads()  # a missing corpus is the first thing to hear of
            Output.for_folder(self.out_folder).check(self.file_names())
            workdir.enter(self.work_folder)
            return self.final_stage(
                plan_job(request, self.recipe, changes, self.parser, self.work_folder, self.workers)
            )

    @property
    def result_key(self) -> str:
        return digest(self.stage.key, self.work_folder)

    def requires(self) -> Stage:
        return self.stage

    def complete(self) -> bool:
        return self.stage.complete() and Output.for_folder(self.out_folder).holds(self.result_key)

    def run(self) -> None:
        output, stages = Output.for_folder(self.out_folder), self.stage.lineage()
        with output.replace(self.result_key) as draft:
            self.copy_results(draft)
        kept = [stage.folder for stage in stages] + [
            stage.checkpoints for stage in stages if isinstance(stage, TrainEpoch)
        ]
        workdir.record_use(
            self.work_folder, output.ledger, {*kept, self.stage.job.parser.cache_folder(self.work_folder)}
        )
        print(self.summary(), flush=True)


@TrainingCommand.event_handler(luigi.Event.DEPENDENCY_PRESENT)
def _show_finished_result(task: TrainingCommand) -> None:
    log.info("Nothing to recompute: %s is up to date", task.out_folder)
    print(task.summary(), flush=True)


class Experiment(TrainingCommand):
    PAPER_TABLE: ClassVar[int] = 0
    systems = luigi.Parameter(",".join(SYSTEMS), description="Which to train, of baseline, local and igi")
    seeds = luigi.IntParameter(1, description="Train with this many seeds, and report their mean and spread")

    def system_names(self) -> list[str]:
        names = [name.strip() for name in self.systems.split(",")]
        if wrong := [name for name in names if name not in SYSTEMS]:
            raise unknown("system", wrong[0], SYSTEMS)
        if self.seeds < 1:
            raise IgiError(f"--seeds must be 1 or more, not {self.seeds}")
        return [name for name in SYSTEMS if name in names]

    def final_stage(self, job: Job) -> Report:
        return Report(job, ",".join(self.system_names()), self.seeds, self.PAPER_TABLE)

    def file_names(self) -> list[str]:
        own = ("test.parquet", f"model/{DESCRIPTION}", f"model/{ARRAYS}")
        shared = ["metrics.json", "tables.md", "report.html", "gold.parquet", "manifest.json"]
        return shared + [f"{system}/{name}" for system in self.system_names() for name in own]

    def copy_results(self, draft: Path) -> None:
        self.stage.copy_results(draft)
        artifacts = [
            {"task": stage.title, "stage": stage.NAME, "path": str(stage.folder)} for stage in self.stage.lineage()
        ]
        write_json(draft / "manifest.json", {"format": 1, "workdir": str(self.work_folder), "artifacts": artifacts})

    def summary(self) -> str:
        return f"{(self.out_folder / 'tables.md').read_text(UTF8)}\nThe results are in {self.out_folder}"


class Training(TrainingCommand):
    PARTS = (TRAIN, DEV)

    @property
    def out_folder(self) -> Path:
        return Path(self.out or f"results/{self.corpus}-model").expanduser().resolve()

    def final_stage(self, job: Job) -> SelectModel:
        return SelectModel(job, "igi")

    def file_names(self) -> list[str]:
        return [DESCRIPTION, ARRAYS]

    def copy_results(self, draft: Path) -> None:
        shutil.copytree(self.stage.folder / "model", draft, dirs_exist_ok=True)

    def summary(self) -> str:
        table = scores_table("Dev scores", read_json(self.stage.folder / "selection.json")["dev"])
        table.note = "These documents also chose the epoch and the bias, so expect a little less on new text."
        losses = (self.stage.folder / "unlearned.md").read_text(UTF8)
        return f"{losses}\n{table.markdown()}\nThe model is in {self.out_folder}"
