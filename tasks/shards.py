"""Predictions, cached shard by shard, so that a run resumes where it stopped and a corpus need not fit in memory."""

import logging
from collections.abc import Iterable, Iterator
from dataclasses import astuple, dataclass, replace
from functools import lru_cache
from itertools import chain
from pathlib import Path
from typing import NamedTuple

import pyarrow.parquet as pq

from model.encoder import workers_for
from model.extractor import Extractor
from model.recipes import Settings
from model.storage.saving import DESCRIPTION, Description
from pipeline.cache.sealed import is_whole, sealed_folder
from pipeline.cache.versioning import code_version
from pipeline.documents import Document, text_digest
from pipeline.parsing.packages import ParserPackage
from pipeline.parsing.parse import Parse
from pipeline.parsing.parser import Parser, text_shards
from pipeline.runtime.files import atomic, digest
from pipeline.runtime.parallel import Workers
from pipeline.runtime.progress import Progress
from pipeline.tables import attribute_names, from_table, is_whole_parquet, to_table
from tasks.preparation import LEXICONS, PARSE_CODE

log = logging.getLogger("igi")

_CODE = ("tasks/shards.py", "model.extractor", "pipeline.tables", *PARSE_CODE, *LEXICONS)
_shared_extractor = lru_cache(maxsize=1)(Extractor.load)  # once in each worker; the model's copy never changes


def content_of(document: Document) -> str:
    """A key of all that decides its predictions. Its annotations are only the given spans."""
    given = [astuple(row) for row in document.annotations]
    return digest(document.text, document.regions, document.hidden, document.escaped, given)


class CheckedModel(NamedTuple):
    """A model as it was read, with the settings and the parser to run it with."""

    description: Description
    files: dict[str, bytes]
    settings: Settings
    package: ParserPackage
    given: tuple[str, ...]


@dataclass(frozen=True)
class ShardCache:
    """One model's predictions, by the texts of a shard, whatever their ids and files."""

    key: str
    model: Path  # a copy in the work folder, since the user's may be retrained at any moment
    parser: Parser
    newlines: str
    given: tuple[str, ...]
    workdir: Path
    has_encoder: bool
    seen: frozenset[str]  # the checksums of the model's training and dev texts

    @classmethod
    def open(cls, model: CheckedModel, workdir: Path) -> "ShardCache":
        identity, newlines = digest(model.files[DESCRIPTION]), model.settings.newlines
        if not is_whole(copy := workdir / "model-copy" / identity):
            with sealed_folder(copy) as draft:
                for name, content in model.files.items():
                    (draft / name).parent.mkdir(exist_ok=True)
                    (draft / name).write_bytes(content)
        key = digest(identity, newlines, model.given, model.package.key, code_version(*_CODE))
        return cls(
            key,
            copy,
            model.settings.parser(model.package, workdir),
            newlines,
            model.given,
            workdir,
            bool(model.description.encoder),
            frozenset((*model.description.trained_on, *model.description.tuned_on)),
        )

    def fill_all(self, documents: Iterable[Document], workers: Workers, progress: Progress) -> None:
        """Compute the missing shards. `documents` is read twice."""
        is_cached = [is_whole_parquet(self._path(shard)) for shard in text_shards(documents)]
        missing = (shard for shard, cached in zip(text_shards(documents), is_cached) if not cached)
        log.info("Extract: %d of %d shards to compute", is_cached.count(False), len(is_cached))
        workers = workers_for(self.has_encoder and not all(is_cached), workers)
        for _ in progress(workers.map(self._fill, missing), is_cached.count(False) or 1, "Extract, shards"):
            pass

    def predictions(self, documents: Iterable[Document]) -> Iterator[Document]:
        for shard in text_shards(documents):
            path = self._fill(shard)
            annotations = from_table(pq.ParquetFile(path).read(use_threads=False), str(path))
            for at, document in enumerate(shard):
                rows, is_seen = annotations.get(str(at), []), text_digest(document) in self.seen
                yield replace(document, annotations=rows, is_model_labelled=True, was_trained_on=is_seen)

    def parses(self, documents: Iterable[Document]) -> Iterator[Parse]:
        return chain.from_iterable(map(self.parser.parse_shard, text_shards(documents)))

    def artifacts(self, shard: list[Document]) -> list[Path]:
        """What the work folder holds for a shard."""
        return [self.model, self._path(shard), *self.parser.cached_files(shard)]

    def _path(self, shard: list[Document]) -> Path:
        return self.workdir / "extract" / self.key / f"{digest(list(map(content_of, shard)))}.parquet"

    def _fill(self, shard: list[Document]) -> Path:
        if not is_whole_parquet(path := self._path(shard)):
            extractor = _shared_extractor(self.model, self.parser.package.name, self.newlines)
            found = [
                replace(extractor.extract(document, self.given, parse), doc_id=str(at))
                for at, (document, parse) in enumerate(zip(shard, self.parser.parse_shard(shard)))
            ]
            with atomic(path) as draft:
                pq.write_table(to_table(found, attribute_names(found)), draft)
        return path
