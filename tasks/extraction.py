"""The task that runs a model on text."""

import logging
from functools import cached_property
from pathlib import Path

import luigi

from model.batch import Batch
from pipeline.filtering import Filter
from tasks import inputs
from tasks.command import Command
from tasks.options import ExtractOptions
from tasks.processes import exit_on_bad_input

log = logging.getLogger("igi")


class Extract(Command):
    """Run a model on text, as `igi extract` does."""

    OPTIONS = ExtractOptions

    @cached_property
    def batch(self) -> Batch:
        """The extraction, checked and ready to run."""
        with exit_on_bad_input():
            options = self.options
            export, extractor = inputs.export(options), inputs.extractor(options)
            keep = Filter.parse(options.min_confidence, options.where, extractor.schema)
            return Batch(extractor, inputs.texts(options, extractor), keep, export, inputs.work_folder(options))

    def output(self) -> luigi.LocalTarget:
        return luigi.LocalTarget(Path(self.out).expanduser().absolute())

    def complete(self) -> bool:
        return self.batch.is_up_to_date

    def run(self) -> None:
        self.batch.run(inputs.workers(self.options), self.progress)


@Extract.event_handler(luigi.Event.DEPENDENCY_PRESENT)
def _say_that_it_is_done(task: Extract) -> None:
    log.info("Nothing to recompute: %s is up to date", task.out)
    task.batch.record_uses()
