import shutil
from pathlib import Path

import pytest

from pipeline.corpora.adaptation import Adaptation
from pipeline.corpora.catalogue import SAMPLE
from pipeline.corpora.loading import CorpusRequest, load
from pipeline.corpora.splits import PARTS, own_split
from pipeline.documents import Document
from pipeline.errors import IgiError
from pipeline.formats import read_corpus
from pipeline.report.published import compare_with_published
from tests.pipeline.formats.test_ace_tac import ACE, COMBINED, TAC
from tests.pipeline.formats.test_json_corpora import window
from tests.running import case, json_lines, write

LISTS = {"lists/train": "a\nb\n", "lists/dev": "c\n", "lists/test": "d\n"}


def split(folder, lists, annotation="T1\tPER 0 3\tTom"):
    files = {
        f"corpus/{name}.{suffix}": text for name in "abcd" for suffix, text in (("txt", "Tom"), ("ann", annotation))
    }
    write(folder, files | lists)
    loaded = load(CorpusRequest("brat", (str(folder / "corpus"),), str(folder / "lists")), Adaptation(), folder)
    return {part: [document.doc_id for document in documents] for part, documents in loaded.parts.items()}


def test_lists_as_people_save_them(tmp_path):
    lists = {"lists/train.txt": "\ufeffb.txt\r\n\r\n a\xa0\r\n", "lists/dev.txt": "c", "lists/test": "d\nd\n"}
    assert split(tmp_path, lists) == {"train": ["a", "b"], "dev": ["c"], "test": ["d"]}


@pytest.mark.parametrize(
    ("lists", "message"),
    [
        ({"lists/test": "d\na\n"}, "test: a is in both train and test"),
        ({"lists/dev": "c\nz\n"}, "dev: the corpus lacks 1 of the documents listed: z"),
        ({"lists/dev": "\n"}, "dev: the list is empty"),
        ({"lists/dev.txt": "c"}, "expected one list named dev or dev.txt, and found 2"),
    ],
)
def test_bad_lists_are_refused(tmp_path, lists, message):
    with pytest.raises(IgiError, match=message):
        split(tmp_path, LISTS | lists)


def test_a_training_set_with_no_annotations_is_refused(tmp_path):
    with pytest.raises(IgiError, match="the train documents have no annotations"):
        split(tmp_path, LISTS, annotation="")


def test_the_fixed_split_ignores_the_order_and_gives_tac_132_and_26():
    documents = [Document(f"d{number}", "", part="train") for number in range(158)] + [Document("e", "", part="test")]
    share = CorpusRequest("tac2015").known.dev_share
    parts = own_split(documents, PARTS, share)
    assert [len(parts[part]) for part in PARTS] == [132, 26, 1]
    assert own_split(documents[::-1], PARTS, share) == parts


def test_what_is_left_out_is_counted_and_a_copy_is_compared_with_the_published_counts(tmp_path):
    request = CorpusRequest("ace2005", (str(ACE / "ace_2005_td_v7"),), str(ACE / "split"))
    whole, less = (load(request, Adaptation(left_out), tmp_path) for left_out in ((), ("values", "times", "headlines")))
    before, after = (
        [row for part in loaded.parts.values() for document in part for row in document.annotations]
        for loaded in (whole, less)
    )
    assert {row.category for row in before} - {row.category for row in after} == {"value", "time"}
    assert "HEADLINE" in {row.region for row in before} - {row.region for row in after}
    assert less.notes["annotations left out as values,times,headlines"] == len(before) - len(after)
    assert ["documents", 599, 6, "-593"] in compare_with_published(request, less).rows


def test_the_sample_has_its_stories_types_and_relations(tmp_path):
    documents = load(CorpusRequest(SAMPLE), Adaptation(), tmp_path).whole.documents
    rows = [row for document in documents for row in document.annotations]
    assert len({document.text.split("STORY")[1] for document in documents}) >= 40
    assert {row.label for row in rows if row.text == "strikes"} >= {"Attack", "Demonstrate"}
    assert len({row.label for row in rows if row.kind == "relation"}) > 1


@pytest.mark.parametrize(
    ("folder", "paths"),
    [
        (".", ["."]),
        (".", ["train", "dev", "test"]),
        (".", ["./test/", "dev", "train", "."]),
        (".", ["*/*.ann"]),
        (".", ["train/*", "dev/*.txt", "test/*"]),
        ("train", [".", "../dev", "../test"]),
        ("../packed", ["*.zip"]),
        ("../linked", ["*"]),
    ],
)
def test_a_part_is_recognised_however_its_files_are_named(tmp_path, monkeypatch, folder, paths):
    data = case("annotations/split-named-paths", tmp_path / "dev" / "test" / "data")  # names above it say nothing
    (data.parent / "linked").mkdir()
    for part, name in (("train", "ge_train_data"), ("dev", "ge_devel_data"), ("test", "GE-test")):
        shutil.make_archive(data.parent / "packed" / part, "zip", data / part)
        (data.parent / "linked" / name).symlink_to(data / part)
    monkeypatch.chdir(data / folder)
    sources = tuple(str(path) for name in paths for path in (Path().glob(name) if "*" in name else [name]))
    parts = load(CorpusRequest("brat", sources, parts=("train", "dev")), Adaptation()).parts
    for part, documents in parts.items():
        assert [document.doc_id for document in documents] == sorted(path.stem for path in data.glob(f"{part}/*.txt"))


def test_json_lines_files_name_their_parts_and_a_lone_folder_does_not(tmp_path):
    records = {f"test/{part}.jsonl": json_lines(window(0, ["Tom", "left"], doc_id=f"in-{part}")) for part in PARTS}
    paths = [write(tmp_path, records) / name for name in records]
    assert [found.part for found in read_corpus(paths, "jsonl").documents] == ["dev", "test", "train"]
    lone = case("annotations/split-named-paths", tmp_path / "data") / "test"
    assert {found.part for found in read_corpus([lone], "brat").documents} == {""}


def test_tac_documents_of_no_known_part_are_not_trained_on(tmp_path):
    package = shutil.copytree(TAC / COMBINED / "data/2015", tmp_path / "copy")
    shutil.rmtree(package / "eval/tbf")
    (package / "eval/hopper").rename(package / "eval/answers")
    request = CorpusRequest("tac2015", (str(package),))
    assert len(load(request, Adaptation()).parts["test"]) == 1
    (package / "eval").rename(package / "more")
    with pytest.raises(IgiError, match="no folder's name says whether these are training or test"):
        load(request, Adaptation())
