"""Which folder is the cache, and what an extraction leaves behind."""

import pytest

import igi
from pipeline.cache import workdir
from pipeline.errors import IgiError
from tests.running import refusal, run, write


@pytest.fixture
def cache(tmp_path, monkeypatch):
    monkeypatch.setattr(workdir, "user_cache_path", lambda name: tmp_path / "cache" / name)
    return tmp_path / "cache"


def test_a_users_own_folder_is_never_the_cache(tmp_path, cache):
    write(tmp_path, {"work/thesis.txt": "mine", "scratch/notes.txt": "mine"})
    assert workdir.choose("work", tmp_path).is_relative_to(cache)
    assert workdir.choose("scratch", tmp_path) == tmp_path / "scratch" / "igi-work"


def test_igis_own_folder_stays_its_cache_and_is_private(tmp_path):
    workdir.enter(folder := workdir.choose("work", tmp_path))
    write(folder, {"notes.txt": "mine"})
    assert workdir.choose.__wrapped__("work", tmp_path) == folder == tmp_path / "work"
    assert folder.stat().st_mode & 0o077 == 0


def test_in_a_read_only_folder_the_cache_is_the_users(tmp_path, cache, monkeypatch):
    def refuse(folder):
        raise IgiError(f"{folder}: cannot write there")

    monkeypatch.setattr(workdir, "check_writable", refuse)  # no folder is read-only for root
    assert workdir.choose("work", tmp_path).is_relative_to(cache)


def test_an_extraction_names_all_that_it_leaves(tmp_path):
    write(tmp_path, {"a.txt": "Rebels attacked Tarvin."})
    output = run(tmp_path, "igi", "extract", "a.txt", "--out", "o.parquet")
    left = [path.name for path in tmp_path.iterdir() if path.name != "a.txt"]
    assert len(left) > 2
    assert [name for name in left if name not in output] == []


def test_types_are_one_file(tmp_path):
    command = ("igi", "extract", "a.txt", "--out", "o.csv", "--types", "a.toml", "--types", "b.toml")
    assert "only once" in refusal(tmp_path, *command)
    with pytest.raises(igi.IgiError, match="takes a path for types, not a dict"):
        igi.load(types={"Recall": ["recall"]})
