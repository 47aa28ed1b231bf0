"""The command that runs a model on text."""

import logging
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property, reduce
from operator import or_
from pathlib import Path
from typing import NamedTuple

import luigi

from model.extractor import recorded_parser
from model.general import model_folder
from model.predicates.event_types import ALL, EventTypes, event_types
from model.recipes import Settings
from model.storage.saving import read_files
from model.unlearned import unlearned_warnings
from pipeline.cache import workdir
from pipeline.cache.versioning import code_version
from pipeline.documents import Document
from pipeline.english.language import naming_other_languages
from pipeline.errors import IgiError, some
from pipeline.export import EXTRACTION, Export
from pipeline.filtering import Filter
from pipeline.formats.texts import TextSource
from pipeline.parsing.parser import text_shards
from pipeline.runtime.files import digest
from pipeline.schema import Schema
from tasks import options
from tasks.command import Command, user_paths
from tasks.parameters import parameter
from tasks.processes import exit_on_bad_input
from tasks.shards import CheckedModel, ShardCache, content_of

log = logging.getLogger("igi")


_OUTPUT_CODE = ("tasks/extraction.py", "model.predicates.event_types", "pipeline.filtering", "pipeline.export")


class _Plan(NamedTuple):
    texts: TextSource
    sources: workdir.Stamps  # of the texts' files, as they were read
    cache: ShardCache
    export: Export
    types: EventTypes
    schema: Schema
    keep: Filter
    result_key: str


class Extract(Command):
    """Run a model on text, as `igi extract` does."""

    source = parameter(options.TEXT_SOURCE)
    model = parameter(options.MODEL)
    types = parameter(options.TYPES)
    out = parameter(options.EXTRACTION_OUT)
    to = parameter(options.TO)
    format = parameter(options.TEXT_FORMAT)
    text_column = parameter(options.TEXT_COLUMN)
    id_column = parameter(options.ID_COLUMN)
    parser = parameter(options.MOVED_PARSER)
    newlines = parameter(options.NEWLINES)
    given = parameter(options.GIVEN)
    min_confidence = parameter(options.MIN_CONFIDENCE)
    where = parameter(options.WHERE)
    merge = parameter(options.MERGE)

    @property
    def texts(self) -> TextSource:
        return TextSource(user_paths(self.source), self.format, self.text_column, self.id_column, self.encoding)

    def texts_for(self, settings: Settings) -> TextSource:
        """The texts with their given spans, for a model with these settings."""
        return replace(self.texts, given=settings.given_in_use(self.given), adaptation=settings.adaptation)

    @property
    def model_folder(self) -> Path:
        return model_folder(self.model)

    def types_for(self, settings: Settings) -> EventTypes:
        return event_types(self.types, settings.senses)

    def checked_model(self) -> CheckedModel:
        description, files = read_files(self.model_folder)
        settings = description.settings.changed({"newlines": self.newlines} if self.newlines else {})
        package = recorded_parser(self.model_folder, description.parser, description.encoder, self.parser)
        return CheckedModel(description, files, settings, package, settings.given_in_use(self.given))

    def cache_for(self, model: CheckedModel) -> ShardCache:
        workdir.enter(self.work_folder)
        return ShardCache.open(model, self.work_folder)

    @cached_property
    def plan(self) -> _Plan:
        """Everything that can be refused is refused here, before any work."""
        with exit_on_bad_input():
            needed = {"the texts (with luigi: --source)": self.source, "--out": self.out}
            if missing := [name for name, value in needed.items() if not value]:
                raise IgiError(f"name {some(missing)}")
            model = self.checked_model()
            types = self.types_for(model.settings)
            schema = types.schema(model.description.schema)
            keep = Filter.parse(self.min_confidence, self.where, schema.attributes)
            export = Export(Path(self.out).expanduser().absolute(), EXTRACTION, self.to, self.merge)
            texts = self.checked_texts(export, model)
            export.check(texts, schema=schema)
            cache = self.cache_for(model)
            schema = _with_the_inputs_own(schema, texts)
            if not schema.events:
                log.warning("The model has no event types, so the output holds its mentions and relations.")
            for warning in unlearned_warnings(model.description.unlearned):
                log.warning("%s", warning)
            contents, paths = zip(
                *((digest(found.doc_id, content_of(found), found.layout), found.path) for found in texts)
            )
            options_key = (
                self.min_confidence,
                self.where,
                self.merge,
                types.key,
                types.source,
                export.format,
                self.model_folder,
                self.work_folder,
            )
            result_key = digest(cache.key, contents, options_key, code_version(*_OUTPUT_CODE))
            return _Plan(
                texts, workdir.stamps(filter(None, set(paths))), cache, export, types, schema, keep, result_key
            )

    def checked_texts(self, export: Export, model: CheckedModel) -> TextSource:
        """They are readable, and the output is nothing that the command names."""
        model_files = [self.model_folder / name for name in model.files]
        named = [
            self.model_folder,
            *model_files,
            *map(Path, self.texts.paths),
            *[Path(self.types)] * (self.types not in ("", ALL)),
        ]
        export.check([], named)
        texts = replace(self.texts_for(model.settings), not_input=export.output.own_files() | set(model_files))
        texts.check()
        return texts

    def output(self) -> luigi.LocalTarget:
        return luigi.LocalTarget(Path(self.out).expanduser().absolute())

    def complete(self) -> bool:
        return self.plan.export.output.holds(self.plan.result_key)

    def run(self) -> None:
        plan, cache = self.plan, self.plan.cache
        cache.fill_all(plan.texts, self.workers, self.progress)
        totals: Counter[str] = Counter()
        facts = {"newlines": cache.newlines, "model": str(self.model_folder), "parser": self.parser}
        facts |= {"given": ",".join(cache.given), "types": plan.types.source}
        schema = plan.schema
        if plan.types.source == ALL:  # only the results say which senses there are
            schema = reduce(or_, (Schema.of([found]) for found in self._results(Counter())), schema)
        results = self._results(totals)
        plan.export.write(
            naming_other_languages(results) if plan.types.key else results, schema, plan.result_key, facts
        )
        self.record_uses()
        found = "{trigger} events" if plan.schema.events else "{entity} mentions and {relation} relations"
        log.info("Wrote %s from %d documents to %s", found.format_map(totals), totals["document"], self.out)
        output = plan.export.output
        beside = [name for name in output.ledger().latest if not output.is_folder and name != output.path.name]
        log.info(
            "  with %s, by which igi knows its own files", ", ".join([*beside, f"the hidden {output.ledger_path.name}"])
        )

    def _results(self, totals: Counter[str]) -> Iterator[Document]:
        plan = self.plan
        for document in map(plan.keep, map(plan.types, plan.cache.predictions(plan.texts))):
            totals.update(["document", *(row.kind for row in document.annotations)])
            yield document
        if changed := [
            name for name, now in workdir.stamps(map(Path, plan.sources)).items() if now != plan.sources[name]
        ]:
            raise IgiError(f"{some(changed)} changed during the extraction. The same command redoes only what is new.")

    def record_uses(self) -> None:
        plan = self.plan
        uses = []
        for shard in text_shards(plan.texts):
            names = {str(document.path.absolute()) for document in shard if document.path}
            uses.append(workdir.Use({name: plan.sources.get(name, "") for name in names}, plan.cache.artifacts(shard)))
        workdir.record_uses(self.work_folder, plan.export.path, uses)


def _with_the_inputs_own(schema: Schema, texts: TextSource) -> Schema:
    """Their columns, and the labels of the spans that they give."""
    given = Schema.of(texts)
    if new := sorted({*given.entities} - {*schema.entities} | given.events.keys() - schema.events.keys()):
        log.warning(
            "The model does not know the types %s. Their spans come back, but are linked to nothing.", some(new)
        )
    return schema | given


@Extract.event_handler(luigi.Event.DEPENDENCY_PRESENT)
def _say_that_it_is_done(task: Extract) -> None:
    log.info("Nothing to recompute: %s is up to date", task.out)
    task.record_uses()
