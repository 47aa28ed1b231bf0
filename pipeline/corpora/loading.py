"""Reading the corpus that the user asked for into train, dev and test documents. Bad input fails here, early."""

from collections import Counter
from dataclasses import dataclass, replace
from pathlib import Path
from tempfile import TemporaryDirectory

from pipeline.corpora.adaptation import Adaptation
from pipeline.corpora.catalogue import CORPORA, NAMED_SPLITS, SAMPLE, SAMPLE_FOLDER, KnownCorpus, known_corpus
from pipeline.corpora.sources import corpus_downloads, split_downloads
from pipeline.corpora.splits import DEV, PARTS, TEST, TRAIN, Parts, own_split, split_by_lists, without_leaks
from pipeline.documents import Corpus, Document
from pipeline.errors import IgiError, some
from pipeline.formats import read_corpus
from pipeline.runtime.archives import as_folder
from pipeline.runtime.files import UTF8, digest
from pipeline.runtime.home import Download, ensure


@dataclass(frozen=True)
class CorpusRequest:
    """The corpus that the user asked for: its name or format, its files, and how to split it."""

    name: str  # a known corpus, or a format
    sources: tuple[str, ...] = ()
    splits: str = ""
    encoding: str = UTF8
    parts: tuple[str, ...] = PARTS
    may_fold: bool = False  # whether a small corpus may be cross-validated, and so get no dev set

    @property
    def known(self) -> KnownCorpus:
        """The catalogue's entry for this corpus or format."""
        return known_corpus(self.name)

    @property
    def split_lists(self) -> str:
        """The folder or the name of the lists that split the corpus, or "" if it has none."""
        return self.splits or ("" if self.sources and self.name == SAMPLE else self.known.splits)

    def downloads(self) -> list[Download]:
        """Return the downloads of the corpus and its split lists. Fail at once if a source is missing."""
        for source in self.sources:
            if not Path(source).exists():
                raise IgiError(f"{source}: no such file or folder")
        return ([] if self.sources else self.corpus_download()) + split_downloads(self.split_lists)

    def corpus_download(self) -> list[Download]:
        """Return the download of the corpus itself: none for the bundled sample, and an error if it has no URL."""
        if not (self.known.remote or self.name == SAMPLE):
            raise IgiError(self._no_source())
        return corpus_downloads(self.name)

    def _no_source(self) -> str:
        if self.name not in CORPORA:
            return f"{self.name} is a format, so name your files too (with luigi: --source PATH)"
        return (
            f"{self.name} is licensed by the Linguistic Data Consortium as {self.known.catalogue_number} and cannot be "
            "downloaded. Name your copy with --source (with make: ACE=PATH or TAC=PATH). Without one, CORPUS=casie or "
            "CORPUS=sample gives the same tables on other data, without the paper's columns."
        )


@dataclass
class LoadedCorpus:
    """A corpus as it was read, its adapted parts, and counts of what was repaired or left out."""

    whole: Corpus  # as read, before anything is left out
    parts: Parts
    notes: Counter[str]

    def digests(self) -> dict[str, str]:
        """Return a checksum of each part's documents."""
        return {part: digest(list(map(digest, map(repr, documents)))) for part, documents in self.parts.items()}


def read_sources(request: CorpusRequest, workdir: Path | None = None) -> Corpus:
    """Read all documents of a corpus. Archives are unpacked into the work folder, or else into a temporary one."""
    known, paths = request.known, list(map(Path, request.sources))
    if not paths:
        ensure(downloads := request.corpus_download())
        paths = [downloads[0].folder if downloads else SAMPLE_FOLDER]
    with TemporaryDirectory() as scratch:

        def locate(path: Path) -> Path:
            folder = as_folder(path, workdir or Path(scratch))
            return next(folder.glob(f"**/{known.folder}"), folder) if known.folder else folder

        corpus = read_corpus(paths, known.format, request.encoding, locate)
        folders = {part: locate(paths[0]) / folder for part, folder in known.own_split.items()}
        listed = {path.stem: part for part, folder in folders.items() for path in folder.glob("*.txt")}
    trains_on_dev = known.dev_is_train and TRAIN not in {document.part for document in corpus.documents}
    for document in corpus.documents:
        document.part = listed.get(document.doc_id, document.part)
        if known.dev_is_test and document.part == DEV:
            document.part = TEST
        if trains_on_dev and document.part == DEV:
            document.part = TRAIN
    if predicted := sum(document.is_model_labelled for document in corpus.documents):
        corpus.notes["documents with igi's own unedited predictions, which may train but are not scored"] = predicted
    if empty := sum(not document.annotations for document in corpus.documents):
        whole = f"{empty} of the {len(corpus.documents)} documents"
        corpus.notes[f"{whole} have no annotation, and train as having nothing to find"] = empty
    return corpus


def read_parts(request: CorpusRequest, workdir: Path | None = None) -> Corpus:
    """Read a corpus. If it has split lists, keep only the listed documents and set each one's `part`."""
    ensure(request.downloads())
    corpus = read_sources(request, workdir)
    if request.split_lists:
        parts = _by_lists(request, corpus.documents, needed=())
        corpus.documents = [replace(document, part=part) for part, listed in parts.items() for document in listed]
    return corpus


def _by_lists(request: CorpusRequest, documents: list[Document], needed: tuple[str, ...]) -> Parts:
    lists = request.split_lists
    folder = split_downloads(lists)[0].folder if lists in NAMED_SPLITS else Path(lists)
    return split_by_lists(documents, folder, needed, request.encoding)


def _split(request: CorpusRequest, documents: list[Document]) -> Parts:
    if request.split_lists:
        parts = _by_lists(request, documents, request.parts)
        return {part: parts[part] for part in request.parts}
    if request.known.needs_parts and (unplaced := [document.origin for document in documents if not document.part]):
        raise IgiError(
            f"{some(unplaced, 2)}: no folder's name says whether these are training or test documents. "
            "Keep the package's own folders, or name the lists with --splits."
        )
    return own_split(documents, request.parts, request.known.dev_share, request.may_fold)


def training_parts(parts: Parts, adaptation: Adaptation, corpus_name: str) -> Parts:
    """Return the parts with their labels adapted, and without dev or test texts that would flatter the model.

    Raise an error that names the corpus if train or dev has no annotations.
    """
    adaptation.check(document for documents in parts.values() for document in documents)
    kept = {part: list(map(adaptation, documents)) for part, documents in without_leaks(parts).items()}
    for part in (TRAIN, DEV) if kept[DEV] else (TRAIN,):
        if not any(document.annotations for document in kept[part]):
            raise IgiError(f"{corpus_name}: the {part} documents have no annotations")
    return kept


def load(request: CorpusRequest, adaptation: Adaptation, workdir: Path | None = None) -> LoadedCorpus:
    """Download, read, split and adapt a corpus, and count what is left out on the way."""
    ensure(request.downloads())
    whole = read_sources(request, workdir)
    split = _split(request, whole.documents)
    parts = training_parts(split, adaptation, some(request.sources) or request.name)

    def annotation_count(counted: Parts) -> int:
        return sum(len(document.annotations) for documents in counted.values() for document in documents)

    left_out = annotation_count(without_leaks(split)) - annotation_count(parts)
    held_out = request.parts[1:]
    unscored = sum(len(split[part]) - sum(document.can_be_scored for document in parts[part]) for part in held_out)
    notes = {
        "documents outside the split": len(whole.documents) - sum(map(len, split.values())),
        f"annotations left out as {','.join(adaptation.leave_out + adaptation.drop)}": left_out,
        "held-out documents that are copies of training texts, or unedited predictions, and are not scored": unscored,
    }
    return LoadedCorpus(whole, parts, whole.notes + Counter(notes))
