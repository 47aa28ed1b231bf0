"""The stages that each part of a corpus goes through before a model sees it."""

from dataclasses import asdict
from pathlib import Path
from typing import Any

import luigi

from features.tokens.lexicons import LEXICON_FILES
from features.tokens.precompute import precompute_all
from features.tokens.table import TokenTable
from model.prepared import Prepared
from pipeline.alignment import align_corpus
from pipeline.alignment.gold import Alignment
from pipeline.corpora.loading import load
from pipeline.corpora.splits import TEST
from pipeline.documents import Document
from pipeline.errors import IgiError
from pipeline.parsing import parse
from pipeline.parsing.parser import PARSE_CODE
from pipeline.tables import attribute_names, read_documents, write_documents
from tasks import storage
from tasks.job import Job
from tasks.stage import Artifact, Stage

ANNOTATIONS = "annotations.parquet"


class PartStage(Stage):
    """A stage of the train, dev or test documents. Unless it says otherwise, it reads them and their parses."""

    part = luigi.Parameter()

    def requires(self) -> dict[str, Any]:
        return {"documents": self.clone(ReadCorpus), "parses": self.clone(Parse)}


class ReadCorpus(PartStage):
    """Stores one part's documents. Its key is their digest when the job was planned, so it covers the reader too."""

    NAME, CODE = "corpus", ("pipeline.tables",)

    def requires(self) -> dict[str, Any]:
        return {}

    def significant(self) -> object:
        return self.job.digests[self.part]

    def build(self, folder: Path) -> None:
        loaded = load(self.job.corpus, self.job.settings.adaptation, Path(self.job.workdir))
        if loaded.digests() != self.job.digests:
            raise IgiError(f"the corpus {self.job.corpus.name} changed while it was being read. Run the command again.")
        documents = loaded.parts[self.part]
        if self.part == TEST and not any(document.can_be_scored for document in documents):
            raise IgiError("every test text is also trained on, or has only igi's own unedited predictions")
        write_documents(folder / ANNOTATIONS, documents, attribute_names(documents))

    @staticmethod
    def read(folder: Path) -> list[Document]:
        return read_documents(folder / ANNOTATIONS)


class Parse(PartStage):
    """Tokenizes, tags and parses one part's documents."""

    NAME, CODE = "parse", PARSE_CODE

    def requires(self) -> dict[str, Any]:
        return {"documents": self.clone(ReadCorpus)}

    def significant(self) -> object:
        parser = self.job.parser
        return {**vars(parser), "package": parser.package.key, "workdir": None}

    def build(self, folder: Path) -> None:
        (documents,) = self.loaded("documents")
        parses = self.job.parser.parse_all(documents, self.job.workers, self.progress)
        storage.write_parses(folder / "tokens.parquet", documents, parses)

    @staticmethod
    def read(folder: Path) -> list[parse.Parse]:
        return storage.read_parses(folder / "tokens.parquet")


class Align(PartStage):
    """Aligns one part's gold with its tokens."""

    NAME, CODE = "align", ("pipeline.alignment",)

    def significant(self) -> object:
        return asdict(self.job.settings.reach)

    def build(self, folder: Path) -> None:
        documents, parses = self.loaded("documents", "parses")
        alignments = align_corpus(documents, parses, self.job.settings.reach)
        storage.write_alignments(folder / "alignment.parquet", documents, alignments)

    @staticmethod
    def read(folder: Path) -> list[Alignment]:
        return storage.read_alignments(folder / "alignment.parquet")


class PrecomputeFeatures(PartStage):
    """Computes the token tables of one part's documents."""

    NAME, CODE = "features", ("features.tokens.precompute", *LEXICON_FILES)

    def build(self, folder: Path) -> None:
        documents, parses = self.loaded("documents", "parses")
        tables = (table._asdict() for table in precompute_all(parses, self.job.workers))
        storage.write_arrays(folder / "atoms.parquet", documents, tables)

    @staticmethod
    def read(folder: Path) -> list[TokenTable]:
        return [TokenTable(**arrays) for arrays in storage.read_arrays(folder / "atoms.parquet")]


def preparation(job: Job, part: str) -> dict[str, Stage]:
    """Return the stages that `load_prepared` needs for one part, named after the fields of `Prepared`."""
    return {"document": ReadCorpus(job, part), "parse": Parse(job, part), "tokens": PrecomputeFeatures(job, part)}


def load_prepared(inputs: dict[str, Artifact], given: tuple[str, ...] = ()) -> list[Prepared]:
    """Load a part's documents from the outputs of `preparation`. `given` names the kinds of span that are given."""
    columns = {name: artifact.load() for name, artifact in inputs.items()}
    return [Prepared(**dict(zip(columns, values)), given=given) for values in zip(*columns.values())]
