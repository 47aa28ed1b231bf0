"""One process at a time uses the GPU. Only the answer that there is one is faked."""

import os
from dataclasses import replace

import luigi
import pytest

from model.encoder import workers_for
from model.encoder.tuned import TunedEncoder
from pipeline.runtime.parallel import ONE_PROCESS, Workers
from tasks.encoding import EncodeDocuments, TuneEncoder
from tests.encoders import tiny_encoder, tiny_job
from tests.running import run

CLUSTER = Workers(dask="tcp://127.0.0.1:8786")


@pytest.mark.parametrize(
    ("device", "has_encoder", "workers", "expected"),
    [
        ("cuda", True, Workers(4), ONE_PROCESS),
        ("cuda", False, Workers(4), Workers(4)),
        ("cuda", True, CLUSTER, CLUSTER),
        ("cpu", True, Workers(4), Workers(4)),
    ],
)
def test_only_an_encoder_on_this_machines_gpu_is_kept_to_one_process(
    monkeypatch, device, has_encoder, workers, expected
):
    monkeypatch.setattr("model.encoder.precision.DEVICE", device)
    assert workers_for(has_encoder, workers) == expected


def test_neither_a_model_without_an_encoder_nor_planning_with_one_loads_torch(tmp_path):
    script = (
        "import sys, workflows\n"
        "from model.encoder import workers_for\n"
        f"job = workflows.FullExperiment(recipe='encoder', set='encoder={tiny_encoder(tmp_path / 'tiny')}').stage.job\n"
        "workers_for(False, job.workers)\n"
        "print('torch' in sys.modules)"
    )
    assert run(tmp_path, "python", "-c", script).split()[-1] == "False"


def test_the_encoders_stages_take_the_gpu_in_turn_and_read_in_their_own_process(tmp_path, monkeypatch):
    job = tiny_job(tmp_path)
    stage = EncodeDocuments(replace(job, workers=Workers(2), uses_gpu=True), "train")
    assert stage.process_resources() == TuneEncoder(stage.job).process_resources() == {"gpu": 1}
    assert TuneEncoder(replace(job, uses_gpu=False)).process_resources() == {}
    readers, read = [], TunedEncoder.encode
    monkeypatch.setattr(TunedEncoder, "encode", lambda *given: readers.append(os.getpid()) or read(*given))
    monkeypatch.setattr("model.encoder.uses_gpu", lambda: True)
    monkeypatch.setattr("tasks.encoding._SHARD_TOKENS", 1)
    assert luigi.build([stage], local_scheduler=True)
    assert readers == [os.getpid()] * job.facts["documents"]["train"]
