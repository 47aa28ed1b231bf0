import os
import subprocess
import sys

import numpy as np
import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st
from torch import nn

from pipeline.accelerated import graphs
from pipeline.accelerated.graphs import Graph
from pipeline.accelerated.quick_layers import QuickBilinear, QuickLinear, QuickLstm, quicken
from tests.running import ROOT


@given(st.lists(st.integers(1, 9), min_size=1, max_size=6), st.booleans(), st.booleans(), st.sampled_from([0.1, 30]))
def test_the_lstm_equals_torchs(lengths, is_bidirectional, has_start, scale):
    torch.manual_seed(len(lengths))
    plain = nn.LSTM(5, 16, batch_first=True, bidirectional=is_bidirectional)
    packed = nn.utils.rnn.pack_sequence([scale * torch.randn(length, 5) for length in sorted(lengths)[::-1]])
    start = tuple(torch.randn(2, 1 + is_bidirectional, len(lengths), 16)) if has_start else None
    for steps in (packed, scale * torch.randn(len(lengths), lengths[0], 5)):
        with torch.inference_mode():
            (ours, our_state), (theirs, their_state) = QuickLstm(plain)(steps, start), plain(steps, start)
        torch.testing.assert_close((ours.data, our_state), (theirs.data, their_state), atol=2e-5, rtol=1e-4)


@pytest.mark.parametrize("shape", [(), (0,), (1,), (3, 7), (301,)])
@pytest.mark.parametrize("has_bias", [False, True])
def test_the_linear_layer_equals_torchs(shape, has_bias):
    plain, values = nn.Linear(5, 70, has_bias), torch.randn(*shape, 5)
    torch.testing.assert_close(QuickLinear(plain)(values), plain(values))


def test_large_layers_are_replaced_at_any_depth_and_compute_the_same():
    inner = nn.ModuleList([nn.Linear(5, 7000), nn.Bilinear(3, 4, 5), nn.LSTM(5, 16, num_layers=2)])
    first, second = torch.randn(6, 3), torch.randn(6, 4)
    expected = inner[1](first, second)
    quicken(network := nn.ModuleList([nn.LSTM(5, 16), nn.Linear(5, 5), inner]))
    assert list(map(type, [*network[:2], *inner])) == [QuickLstm, nn.Linear, QuickLinear, QuickBilinear, nn.LSTM]
    torch.testing.assert_close(inner[1](first, second), expected)


@pytest.mark.parametrize("is_unsigned", {True, graphs._overflows_with_signed_bytes()})
def test_int8_products_do_not_overflow(is_unsigned, monkeypatch):
    monkeypatch.setattr(graphs, "_overflows_with_signed_bytes", lambda: is_unsigned)
    graph, weights = Graph(), np.array([[127] * 64, [-127] * 64], np.int8)
    run = graph.compiled(graph.int8_product(graph.input(), weights, np.float32([[1], [2]]), np.float32([0, 1])))
    assert run(np.ones((1, 64), np.float32))[0].tolist() == [pytest.approx([127 * 64, 1 - 2 * 127 * 64], rel=1e-5)]


def test_by_row_a_large_row_does_not_coarsen_a_small_one():
    graph, rows = Graph(), np.float32([[1000, -1000], [0.5, 0.25], [0, 0]])
    product = graph.int8_product_by_row(graph.input(), np.eye(2, dtype=np.int8), np.ones(2, np.float32), rows[2] + 1)
    assert graph.compiled(product)(rows)[0] == pytest.approx(rows + 1, rel=0.01)


def test_onnx_runtime_keeps_no_record_of_its_use(tmp_path):
    """By default it stores a device id and a queue of reports in the user's cache, and uploads them."""
    environment = {"HOME": str(tmp_path), "PYTHONPATH": str(ROOT), "SYSTEMROOT": os.environ.get("SYSTEMROOT", "")}
    script = "from pipeline.accelerated.graphs import Graph; g = Graph(); g.compiled(g.add('Relu', g.input()))"
    subprocess.run([sys.executable, "-c", script], env=environment, check=True)
    assert list(tmp_path.iterdir()) == []
