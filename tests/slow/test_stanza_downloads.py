"""Stanza's official packages, from a stand-in for Hugging Face on loopback. The compact models stand in for them."""

import hashlib
import json
import re
import shutil
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
import torch
import transformers
from stanza.models.common.pretrain import Pretrain
from stanza.models.pos.trainer import Trainer

from pipeline.parsing.packages import COMPACT, COMPACT_FOLDER, find_parser
from tests.running import TRAIN_LINEAR, refusal, run, write

MODELS, OLD, NEW = "stanfordnlp/stanza-en", "a" * 40, "b" * 40


class Hub(ThreadingHTTPServer):
    def __init__(self, folder):
        super().__init__(("127.0.0.1", 0), Handler)
        self.folder, self.latest, self.fault = folder, OLD, None
        address = f"http://127.0.0.1:{self.server_port}"
        self.env = {"HF_ENDPOINT": address, "STANZA_RESOURCES_URL": address, "IGI_OFFLINE": "0"}
        self.env["HF_HOME"] = str(folder.parent / "users-cache")
        self.publish(OLD)

    def publish(self, commit):
        self.latest = commit
        return shutil.copytree(COMPACT_FOLDER / "en", self.folder / MODELS / commit / "models")

    def resources(self):
        resources = json.loads((COMPACT_FOLDER / "resources.json").read_text())
        english = resources["en"]
        english["packages"] = dict.fromkeys(("default", "default_accurate"), english["packages"][COMPACT])
        for path in (self.folder / MODELS / self.latest).rglob("*.pt"):
            english[path.parent.name][COMPACT]["md5"] = hashlib.md5(path.read_bytes()).hexdigest()
        url = "https://huggingface.co/stanfordnlp/stanza-{lang}/resolve/v{resources_version}/models/{filename}"
        return json.dumps(resources | {"url": url}).encode()


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        hub, content, commit = self.server, None, self.server.latest
        if self.path.startswith("/resources_"):
            content = hub.resources()
        elif match := re.fullmatch(r"/([^/]+/[^/]+)/resolve/([^/]+)/(.+)", self.path):
            commit = match[2] if len(match[2]) == 40 else commit
            path = hub.folder / match[1] / commit / match[3]
            content = path.read_bytes() if path.exists() else None
        self.send_response(404 if content is None else 200)
        self.send_header("X-Repo-Commit", commit)
        if content is None:
            self.send_header("X-Error-Code", "EntryNotFound")
        self.send_header("ETag", hashlib.sha1(content := content or b"").hexdigest())
        self.send_header("Content-Length", str(len(content)))
        self.end_headers()
        if self.command == "GET":
            self.wfile.write(hub.fault(content) if hub.fault and self.path.endswith(".pt") else content)

    do_HEAD = do_GET

    def log_message(self, *arguments):
        pass


@pytest.fixture
def hub(tmp_path):
    with Hub(tmp_path / "served") as server:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield server
        server.shutdown()


@pytest.mark.parametrize("fault", [lambda content: b"", lambda content: content[::-1]], ids=["cut", "altered"])
def test_a_failed_download_gives_one_message_and_is_not_kept(tmp_path, hub, fault):
    command, hub.fault = ("igi", "fetch", "--parser", "default", "--to", "home"), fault
    assert "igi: a download failed" in refusal(tmp_path, *command, env=hub.env)
    hub.fault = None
    run(tmp_path, *command, env=hub.env)
    assert find_parser(str(tmp_path / "home/stanza/default")).digest == find_parser(COMPACT).digest


def test_a_colleague_gets_the_models_own_parser_after_stanza_has_replaced_it(tmp_path, hub):
    write(tmp_path, {f"data/{name}.txt": "Tom left." for name in "ab"})
    write(tmp_path, {f"data/{name}.ann": "T1\tPER 0 3\tTom" for name in "ab"})
    options = ("--parser", "default", "--set", "epochs=2", "--out", "model")
    run(tmp_path, *TRAIN_LINEAR, "data", *options, env=hub.env | {"IGI_HOME": "mine"})
    lemmatiser = hub.publish(NEW) / "lemma" / "compact.pt"
    torch.save(torch.load(lemmatiser) | {"edition": 2}, lemmatiser)
    colleague = hub.env | {"IGI_HOME": "theirs"}
    run(tmp_path, "igi", "fetch", "--parser", "default", env=colleague)
    assert find_parser(str(tmp_path / "theirs/stanza/default")).revision == NEW
    run(tmp_path, "igi", "extract", "data", "--model", "model", "--out", "found.jsonl", env=colleague)
    assert '"PER"' in (tmp_path / "found.jsonl").read_text()


def publish_transformer(hub, commit):
    """Its weights are random, so each commit has others."""
    encoder = write(hub.folder / "tiny/bert" / commit, {"vocab.txt": "[PAD]\n[UNK]\n[CLS]\n[SEP]\n[MASK]\n"})
    sizes = {"hidden_size": 4, "num_hidden_layers": 4, "num_attention_heads": 1, "intermediate_size": 4}
    transformers.BertModel(transformers.BertConfig(vocab_size=5, **sizes)).save_pretrained(encoder)
    return encoder


def build_the_tagger_on(encoder, hub, **options):
    tagger = hub.folder / MODELS / OLD / "models/pos/compact.pt"
    vectors = Pretrain(str(COMPACT_FOLDER / "en/pretrain/compact.pt"))
    compact = Trainer(pretrain=vectors, model_file=str(tagger), device="cpu")
    with_encoder = Trainer(compact.args | {"bert_model": str(encoder)} | options, compact.vocab, vectors, device="cpu")
    with_encoder.args["bert_model"] = "tiny/bert"
    with_encoder.save(str(tagger))


def test_a_package_that_is_built_on_a_transformer_loads_offline_once_fetched(tmp_path, hub):
    build_the_tagger_on(publish_transformer(hub, OLD), hub)
    run(tmp_path, "igi", "fetch", "--parser", "default_accurate", "--to", "fetched", env=hub.env)
    shutil.rmtree(hub.folder)
    shutil.rmtree(hub.env["HF_HOME"], ignore_errors=True)
    script = (
        "from pipeline.documents import Document\n"
        "from pipeline.parsing.packages import find_parser\n"
        "from pipeline.parsing.parser import Parser\n"
        "print(Parser(find_parser('default_accurate')).parse(Document('d', 'Tom left.')).word)"
    )
    offline = hub.env | {"IGI_OFFLINE": "1", "IGI_HOME": str((tmp_path / "fetched").rename(tmp_path / "moved"))}
    assert "['Tom', 'left', '.']" in run(tmp_path, "python", "-c", script, env=offline)


def test_a_colleague_gets_the_models_own_transformer_after_it_was_replaced(tmp_path, hub):
    def parse_with(home, recorded):
        script = (
            "import json\n"
            "from pipeline.documents import Document\n"
            "from pipeline.parsing.packages import find_parser\n"
            "from pipeline.parsing.parser import Parser\n"
            f"Parser(find_parser('default_accurate', {recorded})).parse(Document('d', 'Tom left.'))\n"
            f"print(json.dumps(find_parser('default_accurate', {recorded}).record))"
        )
        return json.loads(run(tmp_path, "python", "-c", script, env=hub.env | {"IGI_HOME": home}).splitlines()[-1])

    build_the_tagger_on(publish_transformer(hub, OLD), hub, bert_finetune=True)
    mine = parse_with("mine", None)
    assert mine["transformers"]["tiny/bert"]["revision"] == OLD
    shutil.copytree(hub.folder / MODELS / OLD, hub.folder / MODELS / NEW)
    publish_transformer(hub, NEW)
    hub.latest = NEW
    assert parse_with("theirs", None)["digest"] != mine["digest"]
    assert parse_with("theirs", mine) == mine
    assert len(list((tmp_path / "theirs/stanza").glob("default_accurate*"))) == 2
