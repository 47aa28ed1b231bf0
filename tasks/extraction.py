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
from model.saving import read_description
from pipeline.documents import TRIGGER, Document
from pipeline.export import Export
from pipeline.export.writers import Columns
from pipeline.files import atomic, digest
from pipeline.filtering import Filter
from pipeline.formats.texts import TextSource
from pipeline.parsing.parser import Parser
from pipeline.tables import from_table, to_table
from pipeline.versioning import code_version
from tasks import workdir
from tasks.commands import Command, PathsParameter
from tasks.configuration import exit_on_bad_input
from tasks.preparation import LEXICONS, PARSE_CODE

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
    model: Path
    parser: str
    newlines: str
    workdir: Path

    def path(self, shard: list[Document]) -> Path:
        return self.workdir / "extract" / self.key / f"{digest(list(map(_content, shard)))}.parquet"

    def fill(self, shard: list[Document]) -> int:
        if not (path := self.path(shard)).exists():
            extractor = shared_extractor(self.key, self.model, self.parser, self.newlines, self.workdir)
            found = [replace(extractor.extract(document), doc_id=str(at)) for at, document in enumerate(shard)]
            with atomic(path) as draft:
                pq.write_table(to_table(found, extractor.model.attributes), draft)
        return len(shard)

    def read(self, shard: list[Document]) -> Iterator[Document]:
        self.fill(shard)  # the input may have changed since the workers saw it
        path = self.path(shard)
        annotations = from_table(pq.ParquetFile(path).read(use_threads=False), str(path))
        return (replace(document, annotations=annotations.get(str(at), [])) for at, document in enumerate(shard))


@dataclass
class _Plan:
    texts: TextSource
    cache: ShardCache
    parser: Parser
    export: Export
    columns: Columns
    keep: Filter


class Extraction(Command):
    source = PathsParameter(description="A text file, a folder, or a JSON Lines or CSV file")
    model = luigi.Parameter(description="A model folder")
    out = luigi.Parameter(description="A .parquet, .jsonl, .csv or .tbf file, or a folder for brat")
    to = luigi.Parameter("", description="The output format, where the suffix does not say it")
    format = luigi.Parameter("", description="Read the texts of a corpus in this format")
    text_column = luigi.Parameter("text", description="The CSV column or JSON field with the text")
    id_column = luigi.Parameter("", description="The CSV column or JSON field with the id")
    parser = luigi.Parameter("", description="Where the model's own parser is now, if it has moved")
    newlines = luigi.Parameter("", description="wrap or sentence (default: as in training)")
    min_confidence = luigi.FloatParameter(0.0, description="Drop predictions that are less likely than this")
    where = luigi.ListParameter((), description='Keep events by attribute, such as ["realis=Actual"]')

    @cached_property
    def plan(self) -> _Plan:
        with exit_on_bad_input():
            folder, work = Path(self.model).expanduser().resolve(), self.work_folder
            description = read_description(folder)
            settings = Settings.from_json(description["settings"]).changed(
                {"newlines": self.newlines} if self.newlines else {}
            )
            keep = Filter.parse(self.min_confidence, self.where, description["attributes"])
            export = Export(Path(self.out).expanduser().absolute(), self.to)
            texts = TextSource(
                self.source, self.format, self.text_column, self.id_column, self.encoding, (export.path, work, folder)
            )
            texts.check()
            export.check(texts)
            package = recorded_parser(folder, description["parser"], description["encoder"], self.parser)
            key = digest(description, settings.newlines, code_version(*_CODE))
            workdir.enter(work)
            cache = ShardCache(key, folder, package.name, settings.newlines, work)
            columns = Columns(Labels(**description["labels"]).roles, list(description["attributes"]))
            return _Plan(texts, cache, Parser(package), export, columns, keep)

    def complete(self) -> bool:
        """Never: the output is cheap to write again from its shards. Bad input is refused here, before any work."""
        return not self.plan

    def run(self) -> None:
        plan, cache = self.plan, self.plan.cache
        paths = [cache.path(shard) for shard in content_shards(plan.texts)]
        missing = (shard for shard in content_shards(plan.texts) if not cache.path(shard).exists())
        count = sum(not path.exists() for path in paths)
        log.info("Extract: %d of %d shards to compute", count, len(paths))
        for _ in self.progress(self.workers.map(cache.fill, missing), max(count, 1), "Extract, shards"):
            pass
        totals: Counter[str] = Counter()

        def results() -> Iterator[Document]:
            for shard in content_shards(plan.texts):
                for document in map(plan.keep, cache.read(shard)):
                    totals.update(documents=1, events=len(document.of_kind(TRIGGER)))
                    yield document

        plan.export.write(results(), plan.columns)
        workdir.record_use(cache.workdir, plan.export.path, [*paths, plan.parser.cache_folder(cache.workdir)])
        log.info("Wrote %d events from %d documents to %s", totals["events"], totals["documents"], self.out)
