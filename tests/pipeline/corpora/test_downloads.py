"""The real download code, against a server on loopback."""

import io
import shutil
import tarfile
import threading
import zipfile
from dataclasses import replace
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest

from pipeline.corpora import catalogue
from pipeline.corpora.loading import CorpusRequest, read_sources
from pipeline.errors import IgiError
from pipeline.runtime.archives import as_folder
from pipeline.runtime.files import files_digest
from pipeline.runtime.folders import find_files
from tests.pipeline.formats.test_ace_tac import ACE
from tests.running import refusal, write


@pytest.fixture
def server(tmp_path):
    (tmp_path / "served").mkdir()
    handler = partial(SimpleHTTPRequestHandler, directory=tmp_path / "served")
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as httpd:
        threading.Thread(target=httpd.serve_forever, args=[0.01], daemon=True).start()
        yield f"http://127.0.0.1:{httpd.server_port}"
        httpd.shutdown()


@pytest.fixture
def serve_corpus(tmp_path, server, monkeypatch):
    files = write(tmp_path / "repository" / "main", {"train/a.txt": "Tom", "train/a.ann": "T1\tPER 0 3\tTom"})
    remote = catalogue.Remote(
        {"corpus.tar.gz": f"{server}/a.tar.gz"}, ("train/*",), files_digest(files, find_files(files)), "*"
    )
    monkeypatch.setitem(catalogue.CORPORA, "wlp", replace(catalogue.CORPORA["wlp"], remote=remote))
    monkeypatch.setenv("IGI_HOME", str(tmp_path / "home"))
    monkeypatch.delenv("IGI_OFFLINE", raising=False)
    return lambda changes: shutil.make_archive(tmp_path / "served" / "a", "gztar", write(files, changes).parent)


def test_a_corpus_downloads_once_into_a_movable_folder(tmp_path, serve_corpus, monkeypatch):
    serve_corpus({"README": "files outside the checksum may change"})
    first = read_sources(CorpusRequest("wlp"), tmp_path)
    monkeypatch.setenv("IGI_HOME", str((tmp_path / "home").rename(tmp_path / "moved")))
    monkeypatch.setenv("IGI_OFFLINE", "1")
    assert read_sources(CorpusRequest("wlp"), tmp_path) == first
    assert [document.text for document in first.documents] == ["Tom"]


def test_a_failed_or_altered_download_leaves_nothing(tmp_path, serve_corpus):
    with pytest.raises(IgiError, match=r"(?s)a download failed \(404.*licence: MIT.*igi fetch --corpus wlp"):
        read_sources(CorpusRequest("wlp"), tmp_path)
    serve_corpus({"train/a.txt": "Tim"})
    with pytest.raises(IgiError, match="does not match its checksum"):
        read_sources(CorpusRequest("wlp"), tmp_path)
    assert not list((tmp_path / "home" / "corpora").iterdir())


def test_a_file_that_is_checked_by_its_git_blob(tmp_path, serve_corpus, monkeypatch):
    known = catalogue.CORPORA["wlp"]
    blobs = {"hello": "ce013625030ba8dba906f756967f9e9ca394464a"}  # `echo hello | git hash-object --stdin`
    monkeypatch.setitem(catalogue.CORPORA, "wlp", replace(known, remote=replace(known.remote, git_blobs=blobs)))
    serve_corpus({"hello": "hallo\n"})
    with pytest.raises(IgiError, match="does not match its checksum"):
        read_sources(CorpusRequest("wlp"), tmp_path)
    serve_corpus({"hello": "hello\n"})
    assert read_sources(CorpusRequest("wlp"), tmp_path).documents


def test_an_offline_run_lists_all_that_it_lacks(tmp_path):
    command = ("luigi", "--module", "workflows", "Table3", "--source", ACE / "ace_2005_td_v7")
    output = refusal(tmp_path, *command, env={"IGI_HOME": str(tmp_path / "home")})
    assert "igi fetch --splits 351-80-80 --parser default --to DIR" in output


def test_an_archive_cannot_write_outside_its_folder(tmp_path):
    with tarfile.open(tmp_path / "a.tar", "w") as archive:
        archive.addfile(tarfile.TarInfo("../../../escaped"), io.BytesIO())
    with zipfile.ZipFile(tmp_path / "a.zip", "w") as archive:
        archive.writestr("../../../escaped", "")
    with pytest.raises(IgiError, match=r"a\.tar: cannot unpack it"):
        as_folder(tmp_path / "a.tar", tmp_path / "work")
    folder = as_folder(tmp_path / "a.zip", tmp_path / "work")
    assert list(tmp_path.rglob("escaped")) == [folder / "escaped"]
