import pytest
import torch

from pipeline.accelerated.packed_linear import PackedLinear, can_pack

pytestmark = pytest.mark.skipif(not torch.backends.mkldnn.is_available(), reason="this torch has no oneDNN")


@pytest.mark.parametrize("shape", [(1,), (8,), (3, 7), (301,)])
@pytest.mark.parametrize("has_bias", [False, True])
def test_the_packed_linear_layer_equals_torchs(shape, has_bias):
    """It is built directly, so that it runs even on a processor where igi would not choose it."""
    plain, values = torch.nn.Linear(5, 70, has_bias), torch.randn(*shape, 5)
    with torch.inference_mode():
        torch.testing.assert_close(PackedLinear(plain)(values), plain(values))


@pytest.mark.parametrize(
    ("operator", "expected"),
    [
        (lambda: torch.ops.mkldnn._linear_pointwise, True),
        (lambda: None, False),
        (lambda: torch.ops.aten.relu, False),
        (lambda: lambda rows, *_: rows, False),
    ],
    ids=["as it is", "gone", "other arguments", "other results"],
)
def test_linear_layers_are_packed_only_if_torchs_private_operator_works(operator, expected, monkeypatch, request):
    monkeypatch.setattr(torch.backends.cpu, "get_cpu_capability", lambda: "AVX512")
    monkeypatch.setattr(torch.ops.mkldnn, "_linear_pointwise", operator())
    can_pack.cache_clear()
    request.addfinalizer(can_pack.cache_clear)
    assert can_pack(torch.float32) == expected
