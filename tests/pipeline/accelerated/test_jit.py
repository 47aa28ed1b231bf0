import numba
import numpy as np
import pytest

from pipeline.accelerated import jit


@pytest.mark.parametrize("is_known", [True, False], ids=["the pinned Numba", "another Numba"])
def test_kernels_use_numbas_private_parts_only_where_those_are_known(is_known, monkeypatch):
    if not is_known:
        monkeypatch.setattr(numba, "__version__", "0.99.0")
        monkeypatch.setattr(jit, "DefaultOptions", object)

    @jit.kernel
    def last(values):
        jit.prefetch(values, 0)
        return values[-1]

    assert numba.njit(lambda values: 2 * last(values))(np.arange(4)) == 6
    is_compiled_alone = last.overloads[last.signatures[0]].entry_point.__name__ != "__sizeof__"
    assert ("_nrt" in last.targetoptions, is_compiled_alone) == (is_known, not is_known)
