"""Parsing documents, through a cache that finds a parse by its text."""

import json
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import accumulate, pairwise
from pathlib import Path
from typing import TYPE_CHECKING

import pyarrow as pa
import pyarrow.parquet as pq

from model.predicates.clauses import with_mended_clauses
from pipeline.cache.versioning import code_version
from pipeline.documents import Document
from pipeline.errors import IgiError
from pipeline.parsing.packages import ParserPackage
from pipeline.parsing.parse import Parse
from pipeline.parsing.readable import readable
from pipeline.runtime.files import atomic, digest
from pipeline.runtime.parallel import Workers
from pipeline.runtime.startup import keep_for_good, seemingly_without
from pipeline.tables import is_whole_parquet

if TYPE_CHECKING:
    from pipeline.parsing.stanza_parser import StanzaParser

CACHE_FOLDER = "parse-cache"
_MEAN_SHARD_CHARACTERS, _SHORT_CHARACTERS = 20_000, 1_500
_EDGES = b"edges"  # in a file of several parses, the row at which each starts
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
    mends_clauses: bool = False  # see `model.predicates.clauses`

    def parse(self, document: Document) -> Parse:
        return self.parse_shard([document])[0]

    def parse_shard(self, documents: Sequence[Document]) -> list[Parse]:
        """The short ones share a file in the cache, so that a million rows do not make a million files."""
        views = [readable(document, self.newline_ends_sentence) for document in documents]
        groups = _groups([view.text for view in views])
        parses = {text: parse for texts in groups for text, parse in zip(texts, self._parse_texts(texts))}
        if self.mends_clauses:
            parses = {text: with_mended_clauses(parse) for text, parse in parses.items()}
        return [parses[view.text].in_source_offsets(view) for view in views]

    def parse_all(self, documents: Sequence[Document], workers: Workers) -> Iterator[Parse]:
        """Each document's parse, shard by shard. Only the shards that are not cached go to the workers."""
        shards = list(text_shards(documents))
        is_cached = [bool(self.workdir) and all(map(is_whole_parquet, self.cached_files(shard))) for shard in shards]
        new = workers.map(self.parse_shard, (shard for shard, cached in zip(shards, is_cached) if not cached))
        for shard, cached in zip(shards, is_cached):
            yield from self.parse_shard(shard) if cached else next(new)
        next(new, None)  # lets the workers end

    def cached_files(self, shard: Sequence[Document]) -> list[Path]:
        """Where the work folder keeps these documents' parses."""
        return list(map(self._path, _groups([readable(found, self.newline_ends_sentence).text for found in shard])))

    def _path(self, texts: list[str]) -> Path:
        version = digest(self.package.key, self.fine_tokens, code_version("pipeline.parsing.stanza_parser"))
        key = digest(*texts)
        return Path(self.workdir or "", CACHE_FOLDER, version, key[:2], f"{key}.parquet")

    def _parse_texts(self, texts: list[str]) -> list[Parse]:
        if self.workdir and is_whole_parquet(self._path(texts)):
            table = pq.ParquetFile(self._path(texts)).read(use_threads=False)
            edges = json.loads((table.schema.metadata or {}).get(_EDGES, f"[0, {len(table)}]"))
            return [Parse.from_table(table[start:end]) for start, end in pairwise(edges)]
        parses = _load(self.package).parse(texts, self.fine_tokens)
        if self.workdir:
            table = pa.concat_tables(parse.to_table() for parse in parses)
            edges = json.dumps([0, *accumulate(map(len, parses))])
            with atomic(self._path(texts)) as draft:
                pq.write_table(table.replace_schema_metadata({_EDGES: edges} if texts[1:] else None), draft)
        return parses


def text_shards(documents: Iterable[Document]) -> Iterator[list[Document]]:
    """Each text decides whether a shard ends with it, so adding or editing a document changes only its own shard."""
    shard, size = [], 0
    for document in documents:
        shard.append(document)
        size += (weight := len(document.text) + 100)
        if int(digest(document.text), 16) % _MEAN_SHARD_CHARACTERS < weight or size > 8 * _MEAN_SHARD_CHARACTERS:
            yield shard
            shard, size = [], 0
    if shard:
        yield shard


def _groups(texts: list[str]) -> list[list[str]]:
    """Each is one file in the cache."""
    distinct = list(dict.fromkeys(texts))
    short = [text for text in distinct if len(text) < _SHORT_CHARACTERS]
    return [[text] for text in distinct if len(text) >= _SHORT_CHARACTERS] + [short] * bool(short)


@cache
def _load(package: ParserPackage) -> "StanzaParser":
    # Imported late: torch takes seconds to load, and a process that has used it must not fork.
    with seemingly_without("transformers"):  # Stanza imports it for training, which takes half a second
        from pipeline.parsing.stanza_parser import StanzaParser

    try:
        parser = StanzaParser(package.folder, package.package, list(package.processors))
    except Exception as error:  # Stanza and torch report damaged models with errors of many kinds
        raise IgiError(f"{package.folder}: Stanza cannot load these models ({error})") from error
    keep_for_good()
    return parser
