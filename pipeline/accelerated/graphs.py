"""Building a graph of ONNX operators, and running it with ONNX Runtime on one thread.

It multiplies matrices with the best instructions of any processor, and with weights that it has laid out once.
"""

import os
from collections.abc import Callable
from functools import cache
from typing import Any

os.environ["ORT_DISABLE_TELEMETRY"] = "1"  # read on import. Without it, the library reports its use to its makers.

import numpy as np
import onnx
import onnxruntime
from llvmlite.binding import get_host_cpu_features
from onnx import helper, numpy_helper

onnxruntime.disable_telemetry_events()  # in case the caller's program imported it first

Compiled = Callable[..., list[np.ndarray]]
_OPERATOR_SETS = {"": 20, "com.microsoft": 1}  # ONNX's own operators, and ONNX Runtime's fused ones
_IR_VERSION, _ERRORS_ONLY = 10, 3
_MIDDLE = np.array(128, np.uint8)  # the unsigned byte that stands for zero


class Graph:
    """A computation, built operator by operator. Each value in it is known by a name."""

    def __init__(self) -> None:
        operator_sets = [helper.make_opsetid(*pair) for pair in _OPERATOR_SETS.items()]
        self._model = onnx.ModelProto(ir_version=_IR_VERSION, opset_import=operator_sets, graph={"name": "igi"})

    def input(self, dtype: type = np.float32) -> str:
        """Add the next argument of the compiled function, which may have any shape."""
        name = f"input {len(self._model.graph.input)}"
        kind = helper.np_dtype_to_tensor_dtype(np.dtype(dtype))
        self._model.graph.input.append(helper.make_tensor_value_info(name, kind, None))
        return name

    def add(self, operator: str, *inputs: str | np.ndarray, outputs: int = 1, **attributes: Any) -> Any:
        """Add an operator, and return its output, or a list of several. An array is a constant, and "" is left out."""
        domain, _, operator = operator.rpartition(".")
        names = [value if isinstance(value, str) else self._constant(value) for value in inputs]
        results = [f"{operator} {len(self._model.graph.node)}.{number}" for number in range(outputs)]
        self._model.graph.node.append(helper.make_node(operator, names, results, domain=domain, **attributes))
        return results if outputs > 1 else results[0]

    def int8_product(self, values: str, weights: np.ndarray, scales: np.ndarray, bias: str | np.ndarray = "") -> str:
        """Multiply by int8 `weights` [outputs, inputs], with a scale for each output. All `values` share one scale."""
        zero: str | np.ndarray = ""
        if _overflows_with_signed_bytes():
            weights, zero = weights.view(np.uint8) ^ _MIDDLE, _MIDDLE
        return self.add("com.microsoft.DynamicQuantizeMatMul", values, weights.T, scales.ravel(), zero, bias)

    def int8_product_by_row(self, values: str, weights: np.ndarray, scales: np.ndarray, bias: np.ndarray) -> str:
        """Multiply as `int8_product` does, but scale each row of `values` first, so that none coarsens another."""
        largest = self.add("ReduceMax", self.add("Abs", values), np.array([-1]))
        largest = self.add("Max", largest, np.array(1e-30, np.float32))
        product = self.int8_product(self.add("Mul", values, self.add("Reciprocal", largest)), weights, scales)
        return self.add("Add", self.add("Mul", product, largest), bias)

    def _constant(self, array: np.ndarray) -> str:
        name = f"constant {len(self._model.graph.initializer)}"
        self._model.graph.initializer.append(numpy_helper.from_array(array, name))
        return name

    def compiled(self, *outputs: str) -> Compiled:
        """Return a function from an array for each input to these float32 outputs."""
        self._model.graph.output.extend(
            helper.make_tensor_value_info(name, onnx.TensorProto.FLOAT, None) for name in outputs
        )
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads, options.log_severity_level = 1, _ERRORS_ONLY
        options.enable_mem_pattern = False  # it would keep a plan for each shape of input
        # Its fused layer normalisation is slower than the plain one, and optimising takes time at each start.
        options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_DISABLE_ALL
        session = onnxruntime.InferenceSession(self._model.SerializeToString(), options, ["CPUExecutionProvider"])
        names = [value.name for value in self._model.graph.input]
        return lambda *arrays: session.run(outputs, dict(zip(names, arrays)))


@cache
def _overflows_with_signed_bytes() -> bool:
    """Tell whether this is an x86 processor without VNNI. Unsigned bytes give it the same sums, at half the speed."""
    features = get_host_cpu_features()
    return "sse2" in features and not (features.get("avxvnni") or features.get("avx512vnni"))
