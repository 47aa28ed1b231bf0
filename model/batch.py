"""Extraction from the user's files into one output, which is written again only if something has changed."""

import logging
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from model.extractor import Extractor, content_key
from model.unlearned import unlearned_warnings
from pipeline.cache import workdir
from pipeline.cache.shards import text_shards
from pipeline.cache.versioning import code_version
from pipeline.documents import Document
from pipeline.errors import IgiError, some
from pipeline.export import Export
from pipeline.filtering import Filter
from pipeline.formats.texts import TextSource
from pipeline.runtime.files import digest
from pipeline.runtime.parallel import Workers
from pipeline.runtime.progress import Progress
from pipeline.schema import Schema
from pipeline.values.gazetteer import DATA_FILES

log = logging.getLogger("igi")


def checked_texts(texts: TextSource, extractor: Extractor, export: Export) -> TextSource:
    """Check the texts and the output path, and return the texts without the model's and the output's own files."""
    members = extractor.members
    types = [Path(name) for member in members for name in member.naming.sources if Path(name).is_absolute()]
    model_files = {member.stored.folder / name for member in members for name in member.stored.files}
    export.check([], [*(member.stored.folder for member in members), *model_files, *map(Path, texts.paths), *types])
    texts = replace(texts, not_input=export.output.own_files() | model_files)
    texts.check()
    return texts


class Batch:
    """One run of `igi extract`. The constructor checks the input and the options, before any work."""

    def __init__(self, extractor: Extractor, texts: TextSource, keep: Filter, export: Export, work: Path) -> None:
        self._extractor, self._keep, self._export, self._work = extractor, keep, export, work
        self._texts = checked_texts(texts, extractor, export)
        self._uses: list[workdir.Use] = []  # one for each shard
        self._contents: list[str] = []
        self._input_schema = Schema()  # the input's columns, and the labels of its given spans
        export.check(self._surveyed(), schema=extractor.schema)
        workdir.enter(work)
        self._warn_of_limits()
        conditions = [(name, wanted, sorted(values)) for name, wanted, values in keep.conditions]
        options = (keep.min_confidence, conditions, export.merge, export.format, extractor.add_values.types.names)
        places = [(own.stored.folder, own.naming.key, own.naming.sources) for own in extractor.members], work
        self._key = digest(
            extractor.cache_key(texts.given),
            self._contents,
            options,
            places,
            code_version(__name__, "model.bundled", DATA_FILES),
        )

    @property
    def is_up_to_date(self) -> bool:
        """Whether the output was already written from the same input, model, options and code."""
        return self._export.output.holds(self._key)

    def run(self, workers: Workers, progress: Progress) -> None:
        """Extract, write the output, and say what was written."""
        extractor, given, output = self._extractor, self._texts.given, self._export.output
        schema = extractor.schema | self._input_schema
        for member in extractor.members:
            member.naming.check()
        if any(member.naming.is_open_ended for member in extractor.members):
            for document in extractor.extract(self._texts, given, workers, progress):
                schema |= Schema.of([document])
        facts: dict[str, object] = {"model": list(map(str, extractor.named_folders))}
        facts["types"] = ",".join(name for member in extractor.members for name in member.naming.sources)
        facts |= {"given": ",".join(given), "newlines": extractor.settings.newlines, "parser": extractor.moved_parser}
        facts |= {"fast": any(member.stored.description.is_fast for member in extractor.members)}
        totals: Counter[str] = Counter()
        results = extractor.extract(self._texts, given, workers, progress)
        self._export.write(self._kept(results, totals), schema, self._key, facts)
        self.record_uses()
        written = "{trigger} events" if schema.events else "{entity} mentions and {relation} relations"
        log.info("Wrote %s from %d documents to %s", written.format_map(totals), totals["document"], output.path)
        beside = [name for name in output.ledger().latest if not output.is_folder and name != output.path.name]
        beside.append(f"the hidden {output.ledger_path.name}")
        log.info("  with %s, by which igi knows its files", ", ".join(beside))

    def record_uses(self) -> None:
        """Tell `igi clean` which cached files this result needs."""
        workdir.record_uses(self._work, self._export.path, self._uses)

    def _surveyed(self) -> Iterator[Document]:
        """Yield the texts, and note what the key, the schema and `igi clean` need of them."""
        for shard in text_shards(self._texts):
            stamps = workdir.stamps({document.path for document in shard if document.path})
            self._uses.append(workdir.Use(stamps, self._extractor.cached_files(shard, self._texts.given)))
            self._contents.append(digest([(text.doc_id, content_key(text), text.layout) for text in shard]))
            self._input_schema |= Schema.of(shard)
            yield from shard

    def _warn_of_limits(self) -> None:
        known, given = self._extractor.schema, self._input_schema
        if new := sorted({*given.entities} - {*known.entities} | given.events.keys() - known.events.keys()):
            log.warning("The model does not know the types %s. Their spans are linked to nothing.", some(new))
        if not (known.events or given.events):
            log.warning("The model has no event types, so the output holds its mentions and relations.")
        for warning in unlearned_warnings(
            [label for own in self._extractor.members for label in own.stored.description.unlearned]
        ):
            log.warning("%s", warning)

    def _kept(self, results: Iterator[Document], totals: Counter[str]) -> Iterator[Document]:
        """Filter each document's annotations, count them and yield it. At the end, fail if an input has changed."""
        for document in map(self._keep, results):
            totals.update(["document", *(row.kind for row in document.annotations)])
            yield document
        if changed := {name for use in self._uses for name in use.changed_sources()}:
            raise IgiError(f"{some(sorted(changed))} changed during the extraction. The same command redoes only that.")
