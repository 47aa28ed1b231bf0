"""Parsing documents, through a cache that finds a parse by its text."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

import pyarrow.parquet as pq

from pipeline.documents import Document
from pipeline.errors import IgiError
from pipeline.parsing.packages import ParserPackage
from pipeline.parsing.parse import Parse
from pipeline.parsing.readable import readable
from pipeline.runtime.files import atomic, digest
from pipeline.runtime.parallel import Workers
from pipeline.runtime.versioning import code_version
from pipeline.tables import is_whole_parquet

if TYPE_CHECKING:
    from pipeline.parsing.stanza_parser import StanzaParser

CACHE_FOLDER = "parse-cache"
_SHARD_CHARACTERS = 30_000
# How text becomes words and sentences: `readable`, `words`, and the way Stanza is driven. Models record the version. A
# later one serves the models of an earlier one only if a test shows that their decisions hold.
READING_VERSION = 2
SERVES_READING_VERSIONS = (1, 2)


@dataclass(frozen=True)
class Parser:
    package: ParserPackage
    newline_ends_sentence: bool = False
    fine_tokens: bool = True  # see `pipeline.parsing.words`
    workdir: Path | None = None  # without one, nothing is cached

    def parse(self, document: Document) -> Parse:
        view = readable(document, self.newline_ends_sentence)
        return self._parse_text(view.text).in_source_offsets(view)

    def parse_all(self, documents: Sequence[Document], workers: Workers) -> Iterator[Parse]:
        """Each document's parse. Only those that are not cached go to the workers."""
        is_cached = [bool(self.workdir) and is_whole_parquet(self.cached_file(document)) for document in documents]
        missing = [document for document, cached in zip(documents, is_cached) if not cached]
        new = workers.map_in_shards(self.parse, missing, lambda document: len(document.text), _SHARD_CHARACTERS)
        for document, cached in zip(documents, is_cached):
            yield self.parse(document) if cached else next(new)
        next(new, None)  # lets the workers end

    def cached_file(self, document: Document) -> Path:
        """Where the work folder keeps this document's parse."""
        return self._path(readable(document, self.newline_ends_sentence).text)

    def _path(self, text: str) -> Path:
        version = digest(self.package.key, self.fine_tokens, code_version("pipeline.parsing.stanza_parser"))
        key = digest(text)
        return Path(self.workdir or "", CACHE_FOLDER, version, key[:2], f"{key}.parquet")

    def _parse_text(self, text: str) -> Parse:
        if self.workdir is None:
            return _load(self.package).parse(text, self.fine_tokens)
        if is_whole_parquet(path := self._path(text)):
            return Parse.from_table(pq.ParquetFile(path).read(use_threads=False))
        parse = _load(self.package).parse(text, self.fine_tokens)
        with atomic(path) as draft:
            pq.write_table(parse.to_table(), draft)
        return parse


@cache
def _load(package: ParserPackage) -> "StanzaParser":
    # Imported late: torch takes seconds to load, and a process that has used it must not fork.
    from pipeline.parsing.stanza_parser import StanzaParser

    try:
        return StanzaParser(package.folder, package.package, list(package.processors))
    except Exception as error:  # Stanza and torch report damaged models with errors of many kinds
        raise IgiError(f"{package.folder}: Stanza cannot load these models ({error})") from error
