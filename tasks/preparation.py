"""The stages that each part of a corpus goes through before a model sees it."""

from collections.abc import Callable, Iterator
from dataclasses import asdict
from functools import partial
from itertools import chain
from pathlib import Path
from typing import Any

import luigi

from features.tokens.lexicons import TOKEN_LEXICONS
from features.tokens.precompute import precompute
from features.tokens.table import Atoms
from pipeline.alignment import Alignment, align
from pipeline.corpora.loading import load
from pipeline.documents import Document
from pipeline.errors import IgiError
from pipeline.parsing import parse
from pipeline.runtime.parallel import each, shards
from pipeline.tables import attribute_names, is_whole_parquet, read_documents, write_documents
from tasks import storage
from tasks.stage import Stage

PARSE_CODE = ("pipeline.parsing.parser", "pipeline/parsing/data/words.parquet")
LEXICONS = tuple(f"features/tokens/data/{name}.parquet" for name in TOKEN_LEXICONS)


class PartStage(Stage):
    part = luigi.Parameter()

    def documents(self) -> list[Document]:
        return read_documents(self.clone(ReadCorpus).folder / "annotations.parquet")

    def doc_ids(self) -> list[str]:
        return [document.doc_id for document in self.documents()]

    def in_shards(self, function: Callable, items: list, size_of: Callable[[Any], int], limit: int) -> Iterator:
        results = self.job.workers.map(partial(each, function), shards(items, size_of, limit))
        return self.progress(chain.from_iterable(results), len(items), f"{self.title}, documents")


class ReadCorpus(PartStage):
    """Its key is the digest of what the reader returned when the job was planned, so it covers the reader too."""

    NAME, CODE = "corpus", ("pipeline.tables",)

    def significant(self) -> object:
        return self.job.digests[self.part]

    def build(self, folder: Path) -> None:
        loaded = load(self.job.corpus, self.job.settings.leave_out, Path(self.job.workdir))
        if loaded.digests() != self.job.digests:
            raise IgiError(f"the corpus {self.job.corpus.name} changed while it was being read. Run the command again.")
        documents = loaded.parts[self.part]
        write_documents(folder / "annotations.parquet", documents, attribute_names(documents))


class Parse(PartStage):
    NAME, CODE = "parse", PARSE_CODE

    def requires(self) -> Stage:
        return self.clone(ReadCorpus)

    def significant(self) -> object:
        return {"parser": self.job.package.key, "newlines": self.job.settings.newlines}

    def build(self, folder: Path) -> None:
        parser, documents = self.job.parser, self.documents()
        missing = [document for document in documents if not is_whole_parquet(parser.cached_file(document))]
        for _ in self.in_shards(parser.parse, missing, lambda document: len(document.text), 30_000):
            pass
        storage.write_parses(folder / "tokens.parquet", self.doc_ids(), map(parser.parse, documents))

    def load(self) -> list[parse.Parse]:
        return storage.read_parses(self.folder / "tokens.parquet", self.doc_ids())


class Align(PartStage):
    NAME, CODE = "align", ("pipeline.alignment",)

    def requires(self) -> Stage:
        return self.clone(Parse)

    def significant(self) -> object:
        return asdict(self.job.settings.reach)

    def build(self, folder: Path) -> None:
        pairs = zip(self.documents(), self.clone(Parse).load())
        alignments = [align(document, tokens, self.job.settings.reach) for document, tokens in pairs]
        storage.write_alignments(folder / "alignment.parquet", self.doc_ids(), alignments)

    def load(self) -> list[Alignment]:
        return storage.read_alignments(self.folder / "alignment.parquet")


def _atoms(tokens: parse.Parse) -> dict:
    return precompute(tokens)._asdict()


class PrecomputeFeatures(PartStage):
    NAME, CODE = "features", ("features.tokens.precompute", *LEXICONS)

    def requires(self) -> Stage:
        return self.clone(Parse)

    def build(self, folder: Path) -> None:
        arrays = self.in_shards(_atoms, self.clone(Parse).load(), len, 150_000)
        storage.write_arrays(folder / "atoms.parquet", self.doc_ids(), arrays)

    def load(self) -> list[Atoms]:
        return [Atoms(**arrays) for arrays in storage.read_arrays(self.folder / "atoms.parquet")]
