"""The corpora that `--corpus` knows by name. Everything particular to one corpus is here or in its reader."""

from dataclasses import dataclass, field
from pathlib import Path

from pipeline.errors import unknown
from pipeline.formats import READERS

SAMPLE = "sample"
SAMPLE_FOLDER = Path(__file__).parent / "data" / SAMPLE
ACE_SPLIT, ACE_FULL_SPLIT = "351-80-80", "529-30-40"
_ARCHIVE = "https://github.com/{}/archive/{}.tar.gz"
_RAW = "https://raw.githubusercontent.com/{}/{}/{}"


@dataclass(frozen=True)
class Remote:
    """Files at pinned URLs. Archives are repacked by their hosts, so the checksum covers members, not archives."""

    urls: dict[str, str]  # by the name to save under
    members: tuple[str, ...]  # patterns below the root
    checksum: str  # `files_digest` of the members
    root: str = ""  # a pattern for the folder that holds the members
    git_blobs: dict[str, str] = field(default_factory=dict)  # further files, by git's own checksums at that commit


@dataclass(frozen=True)
class KnownCorpus:
    """A corpus's format, credit, download, split and default settings."""

    format: str
    credit: str = ""
    licence: str = ""
    remote: Remote | None = None
    catalogue_number: str = ""  # at the LDC
    folder: str = ""  # where a source holds the documents once, if it also holds copies
    own_split: dict[str, str] = field(default_factory=dict)  # folders whose file names list each part
    needs_parts: bool = False  # a document of no known part may be a test document, and so is not trained on
    dev_is_test: bool = False  # the test answers are not public
    dev_is_train: bool = False  # if the copy has no training part
    dev_share: float = 0.15  # of the training documents, where there is no dev set
    splits: str = ""
    settings: dict[str, str] = field(default_factory=dict)


def _archive(repository: str, commit: str, members: tuple[str, ...], checksum: str, root: str = "*") -> Remote:
    return Remote({"corpus.tar.gz": _ARCHIVE.format(repository, commit)}, members, checksum, root)


def _files(repository: str, commit: str, folder: str, *names: str) -> dict[str, str]:
    return {name: _RAW.format(repository, commit, folder + name) for name in names}


_PARTS = ("train", "dev", "test")
_BRIEFS_COMMIT = "4ff6f7d243c81c1df4a919fb4280d9d7e9559bd8"
CORPORA = {
    SAMPLE: KnownCorpus("ace", splits=str(SAMPLE_FOLDER / "splits")),
    "ace2005": KnownCorpus("ace", catalogue_number="LDC2006T06", splits=ACE_SPLIT),
    "tac2015": KnownCorpus(
        "tac",
        catalogue_number="LDC2020T13 (or LDC2015E73 with LDC2015R26)",
        needs_parts=True,
        dev_share=26 / 158,
        settings={"barred_triggers": "it,say"},
    ),
    "casie": KnownCorpus(
        "casie",
        "Satyapanich, Ferraro and Finin, AAAI 2020",
        "none stated; the authors ask for a citation",
        _archive(
            "Ebiquity/CASIE", "2c8beef56d48e8de6599891c6a5e0e5f0d82e20c",
            ("data/annotation/*.json", "data/source/*.txt"), "2e731223328ab0894d5e",
        ),
    ),
    "news": KnownCorpus(
        "news",
        "texts by the contributors of Wikinews and Wikipedia; igi's own labels, which are model-labelled",
        "CC BY 2.5 and CC BY-SA",
        Remote(
            {"briefs.tar.gz": _ARCHIVE.format("ianrastall/current-events-context", _BRIEFS_COMMIT)}
            | _files(
                "vanatteveldt/wikinews", "347254178bf343f3801aac1d03c41cc09c35decb", "data/",
                "wikinews_2019.csv", "wikinews_2020.csv",
            )
            | _files(
                "dexter/dexter-datasets", "8a933bfce43ba0238d3b9e2ca065d41c22205cf5", "entity-saliency/",
                "saliency-dataset.json",
            )
            | _files(
                "gmftbyGMFTBY/MomentumDecoding", "84f3d8ba9c30880675e854c5a6e619cecbc964e1", "data/wikinews/",
                "wikinews.jsonl",
            ),
            ("wikinews*", "saliency-dataset.json"), "738e569c674a3de2ed99",  # the reader checks each brief
        ),
    ),
    "mlee": KnownCorpus(
        "brat",
        "Pyysalo et al., Bioinformatics 2012",
        "annotations CC BY-NC-SA 3.0; texts under PubMed's terms",
        _archive(
            "P-KB-O/bio-ee-baseline", "b380919e092e40be3c81dfabd171cc8d9f2bb094",
            ("standoff/full/*",), "181ade91319fdc9a0084", root="*/data/MLEE-1.0.2-rev1",
        ),
        folder="standoff/full",
        own_split={"train": "../development/train", "dev": "../development/test", "test": "../test/test"},
    ),
    "genia2011": KnownCorpus(
        "brat",
        "Kim et al., BioNLP Shared Task 2011",
        "non-profit research only; public commercial use needs permission",
        _archive(
            "openbiocorpora/bionlp-st-2011-ge", "8d588346aecbaff4d3400e095ba969d697cdb8a7",
            ("original-data/train/PM*", "original-data/devel/PM*"), "947f028c485fb5f1718d",
        ),
        folder="original-data",
        dev_is_test=True,
    ),
    "wlp": KnownCorpus(
        "brat",
        "Kulkarni, Xu, Ritter and Machiraju, NAACL 2018",
        "MIT",
        _archive(
            "chaitanya2334/WLP-Dataset", "1f51ae6e620a5aa3590acf725713f430783f56d7",
            tuple(f"{part}/protocol_*" for part in _PARTS), "a88d25dbd4d23723262d",
        ),
        settings={"newlines": "sentence"},
    ),
    "phee": KnownCorpus(
        "phee",
        "Sun et al., EMNLP 2022",
        "MIT",
        _archive(
            "ZhaoyueSun/PHEE", "41489b08675d0b63a1eb7cd4f2d1946952833eb1",
            ("data/eeqa/*.json",), "eb0cbe8bdf90f134c01c",
        ),
    ),
    "rams": KnownCorpus(
        "rams",
        "Ebner et al., ACL 2020",
        "none stated",
        Remote(
            _files(
                "GJZhang2866/HMPEAE", "cb45b13a12efafb2cc5e87f05c1a30c8f60a3d81", "data/RAMS_1.0/data/",
                "dev.jsonlines", "test.jsonlines",
            ),
            ("*.jsonlines",), "9d2c746229b4607d74da",
        ),
        dev_is_train=True,
        settings={"given": "triggers"},  # a window marks only one of its events
    ),
    "wikievents": KnownCorpus(
        "jsonl",
        "Li, Ji and Han, NAACL 2021",
        "MIT for the repository; none stated for the data or its news texts",
        Remote(
            _files(
                "raspberryice/gen-arg", "16d8f908ecf6a9ff5d50042597ac6139157c3edb", "data/wikievents/",
                *(f"{part}.jsonl" for part in _PARTS), *(f"coref/{part}.jsonlines" for part in _PARTS),
            ),
            ("dev.jsonl", "test.jsonl", "coref/*.jsonlines"),
            "1042189aa4d49b8ff103",
            git_blobs={"train.jsonl": "c6f2322ce24606b7c63f9b5f4e2dd79753b0299e"},
        ),
    ),
    "m2e2": KnownCorpus(
        "m2e2",
        "Li et al., ACL 2020",
        "none stated",
        Remote(
            _files("limanling/m2e2", "5d44972c8a713aa4d103ced986ade6df4bda28da", "data/", "m2e2_annotations.zip"),
            ("m2e2_annotations/text_only_event.json",), "797a8a54ff5a6a1ddba2",
        ),
    ),
}  # fmt: skip

NAMED_SPLITS = {
    ACE_SPLIT: Remote(
        _files("tticoin/LSTM-ER", "bd57d06f09ee309c6007d01b842e12db9f65bec0", "data/ace2005/split/", *_PARTS),
        _PARTS,
        "2fcea4f25ff58280380c",
    ),
    ACE_FULL_SPLIT: Remote(
        _files("nlpcl-lab/ace2005-preprocessing", "96c8fd4b5a8c87dd6a265d5c14f4d8b8eb9b7fbe", "", "data_list.csv"),
        ("data_list.csv",),
        "a3ef32b2040866d462a7",
    ),
}


def known_corpus(name: str) -> KnownCorpus:
    """Return the catalogue's entry for a corpus's name, or a bare entry for a format's name."""
    if name not in CORPORA and name not in READERS:
        raise unknown("corpus", name, CORPORA | READERS)
    return CORPORA.get(name) or KnownCorpus(name)
