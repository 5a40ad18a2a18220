"""A network that torch trained, served by onnxruntime."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .contract import Array, require_array

_ROWS_AT_ONCE = 64


@dataclass(frozen=True)
class OnnxNetwork:
    """One float32 input of rows × columns, and one output whose first column is the answer."""

    graph: NDArray[np.uint8]  # np.frombuffer(the ONNX file's bytes, np.uint8)

    @cached_property
    def _session(self) -> Any:
        import onnxruntime

        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1
        options.enable_cpu_mem_arena = False  # an arena keeps the memory of its largest batch for good
        return onnxruntime.InferenceSession(self.graph.tobytes(), options, ["CPUExecutionProvider"])

    def outputs(self, x: Array) -> Array:
        """rows × outputs"""
        name = self._session.get_inputs()[0].name
        blocks = np.array_split(x.astype(np.float32), 1 + len(x) // _ROWS_AT_ONCE)
        return np.vstack([self._session.run(None, {name: b})[0].reshape(len(b), -1) for b in blocks])

    def predict(self, x: Array) -> Array:
        return self.outputs(x)[:, 0].astype(float)

    def check(self, columns: int) -> None:
        from .onnx_check import check_graph

        require_array(self.graph, (self.graph.size,), "u")
        check_graph(self.graph.tobytes(), _ROWS_AT_ONCE, columns)
