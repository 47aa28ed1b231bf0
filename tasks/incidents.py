"""The tasks that find incidents in extracted tables."""

import logging
from functools import cached_property
from pathlib import Path
from typing import Any

import luigi

from model.storage.saving import GENERAL_FOLDER, read_description
from pipeline.cache import workdir
from pipeline.errors import IgiError
from pipeline.filtering import Filter
from pipeline.incidents.files import IncidentsFile, input_files, with_texts, write_incidents
from pipeline.runtime.files import digest, file_digest
from pipeline.schema import Schema
from pipeline.values.gazetteer import DATA_FILES
from tasks import inputs
from tasks.command import Command
from tasks.options import IncidentOptions
from tasks.processes import exit_on_bad_input
from tasks.stage import Stage

log = logging.getLogger("igi")
_TABLE = "incidents.parquet"


class FindIncidents(Stage):
    """Join the events of annotation tables into incidents."""

    NAME, CODE = "incidents", ("pipeline.incidents.files", DATA_FILES, "pipeline/english/data/*")
    job: Any = None  # it trains nothing
    tables = luigi.ListParameter()
    contents = luigi.ListParameter()  # the checksums of the tables and of their texts
    min_confidence = luigi.FloatParameter()
    out = luigi.Parameter()  # whose earlier ids are kept
    workdir = luigi.Parameter()

    @property
    def work_folder(self) -> str:
        return self.workdir

    @property
    def title(self) -> str:
        return "FindIncidents"

    @cached_property
    def earlier_ids(self) -> list[str]:
        """The ids that the output has now."""
        return IncidentsFile(Path(self.out)).earlier_ids()

    def significant(self) -> object:
        return [list(self.tables), list(self.contents), self.min_confidence, digest(self.earlier_ids)]

    def build(self, folder: Path) -> None:
        write_incidents(folder / _TABLE, list(map(Path, self.tables)), self.min_confidence, set(self.earlier_ids))


class Incidents(Command):
    """Write one row for each real event in extracted tables, as `igi incidents` does."""

    OPTIONS = IncidentOptions

    @cached_property
    def file(self) -> IncidentsFile:
        """The output."""
        if not self.out:
            raise IgiError("name --out")
        return IncidentsFile(Path(self.out).expanduser().absolute())

    @cached_property
    def stage(self) -> FindIncidents:
        """The stage that finds the incidents, once the input and the output are checked."""
        with exit_on_bad_input():
            tables = input_files(Path(name).expanduser() for name in self.source)
            Filter.parse(self.min_confidence, (), Schema())
            self.file.output.check([self.file.path.name], files := with_texts(tables))
            work = inputs.work_folder(self.options)
            workdir.enter(work)
            self.sources = workdir.stamps(files)
            checksums = list(map(file_digest, files))
            return FindIncidents(list(map(str, tables)), checksums, self.min_confidence, str(self.file.path), str(work))

    @property
    def key(self) -> str:
        """The digest of all that the output depends on, but for its own earlier ids."""
        return digest(self.stage.code, self.stage.tables, self.stage.contents, self.min_confidence, self.where)

    def requires(self) -> FindIncidents:
        return self.stage

    def output(self) -> luigi.LocalTarget:
        return luigi.LocalTarget(self.file.path)

    def complete(self) -> bool:
        key = self.key
        return self.file.output.holds(key)

    def run(self) -> None:
        bundled = read_description(GENERAL_FOLDER).schema.events if self.where else {}
        count = self.file.write(self.input().load() / _TABLE, self.where, bundled, self.key)
        workdir.record_uses(Path(self.stage.workdir), self.file.path, [workdir.Use(self.sources, [self.stage.folder])])
        log.info("Wrote %d incidents to %s", count, self.file.path)


@Incidents.event_handler(luigi.Event.DEPENDENCY_PRESENT)
def _say_that_it_is_done(task: Incidents) -> None:
    log.info("Nothing to recompute: %s is up to date", task.out)
