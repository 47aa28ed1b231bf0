"""Extraction, shard by shard, so that it resumes where it stopped and a corpus need not fit in memory."""

import logging
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path

import luigi
import pyarrow.parquet as pq

from features.labels import Labels
from model.extractor import recorded_parser, shared_extractor
from model.recipes import Settings
from model.storage.saving import DESCRIPTION, Description, read_description, read_files, write_copy
from model.training.unlearned import Unlearned, unlearned_warnings
from pipeline.documents import Document
from pipeline.errors import IgiError, some
from pipeline.export import EXTRACTION, Export
from pipeline.filtering import Filter
from pipeline.formats.texts import TextSource
from pipeline.parsing.parser import Parser
from pipeline.runtime.files import atomic, digest, is_whole, sealed_folder
from pipeline.runtime.versioning import code_version
from pipeline.schema import Schema
from pipeline.tables import from_table, is_whole_parquet, to_table
from tasks import options, workdir
from tasks.command import Command, user_paths
from tasks.parameters import parameter
from tasks.preparation import LEXICONS, PARSE_CODE
from tasks.processes import exit_on_bad_input

log = logging.getLogger("igi")

_CODE = ("tasks/extraction.py", "model.extractor", "pipeline.tables", *PARSE_CODE, *LEXICONS)
_MEAN_SHARD_CHARACTERS = 20_000


def _content(document: Document) -> str:
    return digest(document.text, document.regions, document.hidden, document.escaped)


def content_shards(documents: Iterable[Document]) -> Iterator[list[Document]]:
    """Each text decides whether a shard ends with it, so adding or editing a document changes only its own shard."""
    shard, size = [], 0
    for document in documents:
        shard.append(document)
        size += (weight := len(document.text) + 100)
        if int(_content(document), 16) % _MEAN_SHARD_CHARACTERS < weight or size > 8 * _MEAN_SHARD_CHARACTERS:
            yield shard
            shard, size = [], 0
    if shard:
        yield shard


@dataclass(frozen=True)
class ShardCache:
    """Predictions by the texts of a shard, whatever their ids and files."""

    key: str
    model: Path  # a copy in the work folder, since the user's may be retrained at any moment
    parser: str
    newlines: str
    workdir: Path

    def path(self, shard: list[Document]) -> Path:
        return self.workdir / "extract" / self.key / f"{digest(list(map(_content, shard)))}.parquet"

    def has(self, shard: list[Document]) -> bool:
        return is_whole_parquet(self.path(shard))

    def fill(self, shard: list[Document]) -> None:
        if not self.has(shard):
            extractor = shared_extractor(self.model, self.parser, self.newlines, self.workdir)
            found = [replace(extractor.extract(document), doc_id=str(at)) for at, document in enumerate(shard)]
            with atomic(self.path(shard)) as draft:
                pq.write_table(to_table(found, extractor.model.attributes), draft)

    def read(self, shard: list[Document]) -> Iterator[Document]:
        self.fill(shard)
        path = self.path(shard)
        annotations = from_table(pq.ParquetFile(path).read(use_threads=False), str(path))
        return (replace(document, annotations=annotations.get(str(at), [])) for at, document in enumerate(shard))


@dataclass
class _Plan:
    texts: TextSource
    sources: workdir.Stamps
    cache: ShardCache
    parser: Parser
    export: Export
    schema: Schema
    keep: Filter
    result_key: str


class Extract(Command):
    """Run a model on text, as `igi extract` does."""

    source = parameter(options.TEXT_SOURCE)
    model = parameter(options.MODEL)
    out = parameter(options.EXTRACTION_OUT)
    to = parameter(options.TO)
    format = parameter(options.TEXT_FORMAT)
    text_column = parameter(options.TEXT_COLUMN)
    id_column = parameter(options.ID_COLUMN)
    parser = parameter(options.MOVED_PARSER)
    newlines = parameter(options.NEWLINES)
    min_confidence = parameter(options.MIN_CONFIDENCE)
    where = parameter(options.WHERE)

    @property
    def texts(self) -> TextSource:
        return TextSource(user_paths(self.source), self.format, self.text_column, self.id_column, self.encoding)

    @property
    def model_folder(self) -> Path:
        return Path(self.model).expanduser().resolve()

    @cached_property
    def plan(self) -> _Plan:
        """Everything that can be refused is refused here, before any work."""
        with exit_on_bad_input():
            needed = {"the texts (with luigi: --source)": self.source, "--model": self.model, "--out": self.out}
            if missing := [name for name, value in needed.items() if not value]:
                raise IgiError(f"name {some(missing)}")
            folder, work = self.model_folder, self.work_folder
            description = read_description(folder)
            files = read_files(folder, description)
            changes = {"newlines": self.newlines} if self.newlines else {}
            newlines = Settings.from_json(description["settings"]).changed(changes).newlines
            keep = Filter.parse(self.min_confidence, self.where, description["attributes"])
            export = Export(Path(self.out).expanduser().absolute(), EXTRACTION, self.to)
            texts = self._checked_texts(export, [folder / name for name in (DESCRIPTION, *files)])
            package = recorded_parser(folder, description["parser"], description["encoder"], self.parser)
            workdir.enter(work)
            key = digest(description, newlines, package.key, code_version(*_CODE))
            cache = ShardCache(key, _private_copy(description, files, work), package.name, newlines, work)
            schema = Labels(**description["labels"]).schema(description["attributes"])
            _warn_of_gaps(description, schema)
            documents = [(digest(found.doc_id, _content(found), found.layout), found.path) for found in texts]
            sources = workdir.stamps({path for _, path in documents if path})
            result = (self.min_confidence, self.where, export.format, folder, work, code_version("pipeline.export"))
            result_key = digest(key, [content for content, _ in documents], result)
            return _Plan(
                texts, sources, cache, Parser(package, newlines == "sentence", work), export, schema, keep, result_key
            )

    def _checked_texts(self, export: Export, model_files: list[Path]) -> TextSource:
        named = [self.model_folder, *model_files, *map(Path, self.texts.paths)]
        export.check([], named)
        texts = replace(self.texts, not_input=export.output.own_files() | set(model_files))
        texts.check()
        export.check(texts, named)
        return texts

    def output(self) -> luigi.LocalTarget:
        return luigi.LocalTarget(Path(self.out).expanduser().absolute())

    def complete(self) -> bool:
        return self.plan.export.output.holds(self.plan.result_key)

    def run(self) -> None:
        plan, cache = self.plan, self.plan.cache
        is_cached = [cache.has(shard) for shard in content_shards(plan.texts)]
        missing = (shard for shard in content_shards(plan.texts) if not cache.has(shard))
        log.info("Extract: %d of %d shards to compute", is_cached.count(False), len(is_cached))
        for _ in self.progress(self.workers.map(cache.fill, missing), is_cached.count(False) or 1, "Extract, shards"):
            pass
        totals: Counter[str] = Counter()
        facts = {"newlines": cache.newlines, "model": str(self.model_folder), "parser": self.parser}
        plan.export.write(self._results(totals), plan.schema, plan.result_key, facts)
        self.record_uses()
        found = "{trigger} events" if plan.schema.events else "{entity} mentions and {relation} relations"
        log.info("Wrote %s from %d documents to %s", found.format_map(totals), totals["document"], self.out)

    def _results(self, totals: Counter[str]) -> Iterator[Document]:
        plan = self.plan
        for shard in content_shards(plan.texts):
            for document in map(plan.keep, plan.cache.read(shard)):
                totals.update(["document", *(row.kind for row in document.annotations)])
                yield document
        if changed := [
            name for name, now in workdir.stamps(map(Path, plan.sources)).items() if now != plan.sources[name]
        ]:
            raise IgiError(f"{some(changed)} changed during the extraction. The same command redoes only what is new.")

    def record_uses(self) -> None:
        plan = self.plan
        uses = []
        for shard in content_shards(plan.texts):
            names = {str(document.path.absolute()) for document in shard if document.path}
            artifacts = [plan.cache.model, plan.cache.path(shard), *map(plan.parser.cached_file, shard)]
            uses.append(workdir.Use({name: plan.sources.get(name, "") for name in names}, artifacts))
        workdir.record_uses(self.work_folder, plan.export.path, uses)


@Extract.event_handler(luigi.Event.DEPENDENCY_PRESENT)
def _say_that_it_is_done(task: Extract) -> None:
    log.info("Nothing to recompute: %s is up to date", task.out)
    task.record_uses()


def _private_copy(description: Description, files: dict[str, bytes], work: Path) -> Path:
    if not is_whole(folder := work / "model-copy" / digest(description)):
        with sealed_folder(folder) as draft:
            write_copy(description, files, draft)
    return folder


def _warn_of_gaps(description: Description, schema: Schema) -> None:
    if not schema.events:
        log.warning("The model has no event types, so the output holds its mentions and relations.")
    for warning in unlearned_warnings([Unlearned(**label) for label in description["unlearned"]]):
        log.warning("%s", warning)
