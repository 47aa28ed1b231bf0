"""A real Dask cluster and a real luigid, on loopback."""

import json
import socket
import time
from contextlib import ExitStack
from subprocess import DEVNULL
from urllib.request import ProxyHandler, build_opener

import pytest
from distributed import Client, LocalCluster

from pipeline.runtime.parallel import Workers
from tests.running import EXPERIMENT, json_lines, run, start, wait_until, write
from tests.slow.test_extraction import many_shards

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


def test_extraction_on_threaded_dask_workers_survives_the_death_of_one(tmp_path, model, serve, port):
    address = f"tcp://{HOST}:{port}"
    serve("dask", "scheduler", "--host", HOST, "--port", port, "--no-dashboard", "--dashboard-address", f"{HOST}:0")
    options = ("--host", HOST, "--nthreads", 3, "--no-nanny", "--no-dashboard", "--dashboard-address", f"{HOST}:0")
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


def start_and_end(item):
    start = time.monotonic()
    time.sleep(0.2)
    return start, time.monotonic()


def test_a_workers_threads_never_share_its_decoder():
    options = {"n_workers": 1, "threads_per_worker": 4, "processes": False, "protocol": "tcp", "host": HOST}
    with LocalCluster(dashboard_address=f"{HOST}:0", worker_dashboard_address=f"{HOST}:0", **options) as cluster:
        spans = sorted(Workers(dask=cluster.scheduler_address).map(start_and_end, range(6)))
    moments = [moment for span in spans for moment in span]
    assert (len(spans), moments) == (6, sorted(moments))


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
    assert ("Epoch 2, documents: 30 of 30", 100) in progress
    (selecting,) = (task for task in tasks if task["name"] == "SelectModel")
    assert selecting["status_message"].startswith("Learning what follows the search")
