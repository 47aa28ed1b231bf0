"""A real Dask cluster and a real luigid, on loopback."""

import json
import socket
from contextlib import ExitStack
from subprocess import DEVNULL
from urllib.request import ProxyHandler, build_opener

import pytest
from distributed import Client

from tests.commands import EXPERIMENT, json_lines, run, start, wait_until, write
from tests.test_extract import many_shards

HOST = "127.0.0.1"


@pytest.fixture
def port():
    with socket.create_server((HOST, 0)) as server:
        return server.getsockname()[1]


@pytest.fixture
def serve(tmp_path):
    with ExitStack() as stack:

        def begin(*command):
            process = stack.enter_context(start(tmp_path, *command, stdout=DEVNULL))
            stack.callback(process.kill)
            return process

        yield begin


def test_extraction_on_dask_survives_a_killed_worker(tmp_path, model, serve, port):
    address = f"tcp://{HOST}:{port}"
    serve("dask", "scheduler", "--host", HOST, "--port", port, "--no-dashboard", "--dashboard-address", f"{HOST}:0")
    options = ("--host", HOST, "--nthreads", 1, "--no-nanny", "--no-dashboard", "--dashboard-address", f"{HOST}:0")
    workers = [serve("dask", "worker", address, *options, "--name", name) for name in ("doomed", "survivor")]
    write(tmp_path, {"news.jsonl": json_lines(*many_shards())})
    command = ("igi", "extract", "news.jsonl", "--model", model)
    with Client(address, timeout=120, set_as_default=False) as client:
        client.wait_for_workers(2, timeout=120)
        doomed = next(at for at, worker in client.scheduler_info()["workers"].items() if worker["name"] == "doomed")
        with start(tmp_path, *command, "--dask", address, "--out", "cluster.parquet") as process:
            wait_until(lambda: client.processing()[doomed] or process.poll() is not None)
            assert process.poll() is None
            workers[0].kill()
            output = process.communicate(timeout=300)[0]
    assert process.returncode == 0, output
    run(tmp_path, *command, "--workdir", "local", "--jobs", 1, "--out", "local.parquet")
    assert (tmp_path / "cluster.parquet").read_bytes() == (tmp_path / "local.parquet").read_bytes()


def test_the_sample_runs_under_luigid_and_reports_its_progress(tmp_path, experiment, serve, port):
    def is_listening():
        with socket.socket() as probe:
            return probe.connect_ex((HOST, port)) == 0

    serve("luigid", "--address", HOST, "--port", port, "--state-path", tmp_path / "state")
    wait_until(is_listening)
    options = ("--systems", "igi", "--set", "epochs=2", "--seed", 5, "--workdir", experiment / "work")
    run(tmp_path, *EXPERIMENT, *options, "--scheduler-host", HOST, "--scheduler-port", port)
    with build_opener(ProxyHandler({})).open(f"http://{HOST}:{port}/api/task_list") as response:
        tasks = json.load(response)["response"].values()
    assert {task["status"] for task in tasks} == {"DONE"}
    progress = {(task["status_message"], task["progress_percentage"]) for task in tasks}
    assert ("igi epoch 2, documents: 30 of 30", 100) in progress
