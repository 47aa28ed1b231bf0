"""Parsing documents, through a cache that finds a parse by its text."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING

from pipeline.cache.shards import cached, cached_map
from pipeline.cache.versioning import code_version
from pipeline.documents import Document
from pipeline.errors import IgiError
from pipeline.parsing.packages import ParserPackage
from pipeline.parsing.parse import Parse, parses_from_table, parses_to_table
from pipeline.runtime.files import digest
from pipeline.runtime.parallel import Workers
from pipeline.runtime.progress import Progress, silently
from pipeline.runtime.startup import freeze_objects, hiding_import
from pipeline.text.edits import EditedText
from pipeline.text.readable import readable

if TYPE_CHECKING:
    from pipeline.parsing.stanza_parser import StanzaParser

CACHE_FOLDER = "parse-cache"
PARSE_CODE = (
    "pipeline.parsing.parser",
    "pipeline/english/data/words.parquet",
    "pipeline/english/data/spellings.parquet",
)  # for the keys of cached results
_SHORT_CHARACTERS = 1_500
# How text becomes words and sentences: `readable`, `words`, and the way Stanza is driven. Models record the version. A
# later one serves the models of an earlier one only if a test shows that their decisions hold.
TOKENISATION_VERSION = 2
SERVED_TOKENISATION_VERSIONS = (1, 2)


@dataclass(frozen=True)
class Parser:
    """A Stanza package, with the settings for cutting text and the folder that caches parses."""

    package: ParserPackage
    newline_ends_sentence: bool = False
    fine_tokens: bool = True  # see `pipeline.parsing.words`
    clean_text: bool = True  # see `pipeline.text.readable`
    workdir: Path | None = None  # without one, nothing is cached

    def parse(self, document: Document) -> Parse:
        """Parse one document."""
        return self.parse_shard([document])[0]

    def parse_shard(self, documents: Sequence[Document]) -> list[Parse]:
        """Parse some documents. The short ones share a file in the cache, which would otherwise have millions."""
        views = list(map(self._readable, documents))
        groups = _groups([view.text for view in views])
        parses = {text: parse for texts in groups for text, parse in zip(texts, self._parse_texts(texts))}
        return [parses[view.text].in_source_offsets(view) for view in views]

    def parse_all(self, documents: Sequence[Document], workers: Workers, progress: Progress = silently) -> list[Parse]:
        """Parse the documents shard by shard, in the workers."""
        files_of = self.cached_files if self.workdir else None
        return list(chain.from_iterable(cached_map(self.parse_shard, documents, files_of, workers, progress, "Parse")))

    def cached_files(self, shard: Sequence[Document]) -> list[Path]:
        """Return the files in which the work folder keeps these documents' parses."""
        return list(map(self._path, _groups([self._readable(document).text for document in shard])))

    def _readable(self, document: Document) -> EditedText:
        return readable(document, self.newline_ends_sentence, self.clean_text)

    def _path(self, texts: list[str]) -> Path:
        version = digest(self.package.key, self.fine_tokens, code_version("pipeline.parsing.stanza_parser"))
        key = digest(*texts)
        return Path(self.workdir or "", CACHE_FOLDER, version, key[:2], f"{key}.parquet")

    def _parse_texts(self, texts: list[str]) -> list[Parse]:
        def parse() -> list[Parse]:
            return _load(self.package).parse(texts, self.fine_tokens)

        return cached(self.workdir and self._path(texts), parse, parses_to_table, parses_from_table)


def _groups(texts: list[str]) -> list[list[str]]:
    """Group the distinct texts by their file in the cache: each long one alone, and the short ones together."""
    distinct = list(dict.fromkeys(texts))
    short = [text for text in distinct if len(text) < _SHORT_CHARACTERS]
    return [[text] for text in distinct if len(text) >= _SHORT_CHARACTERS] + ([short] if short else [])


@cache
def _load(package: ParserPackage) -> "StanzaParser":
    # Imported late: torch takes seconds to load, and a process that has used it must not fork.
    with hiding_import("transformers"):  # Stanza imports it for training, which takes half a second
        from pipeline.parsing.stanza_parser import StanzaParser

    try:
        parser = StanzaParser(package)
    except Exception as error:  # Stanza and torch report damaged models with errors of many kinds
        raise IgiError(f"{package.folder}: Stanza cannot load these models ({error})") from error
    freeze_objects()
    return parser
