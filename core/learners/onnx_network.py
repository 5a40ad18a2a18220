"""A network that torch trained, served by onnxruntime."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .contract import Array, require, require_array

_ROWS_AT_ONCE = 256


@dataclass(frozen=True)
class OnnxNetwork:
    """One float32 input of rows × columns, and one output whose first column is the answer."""

    graph: NDArray[np.uint8]  # np.frombuffer(the ONNX file's bytes, np.uint8)

    @cached_property
    def _session(self) -> Any:
        import onnxruntime

        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1
        return onnxruntime.InferenceSession(self.graph.tobytes(), options, ["CPUExecutionProvider"])

    def outputs(self, x: Array) -> Array:
        """rows × outputs"""
        name = self._session.get_inputs()[0].name
        blocks = np.array_split(x.astype(np.float32), 1 + len(x) // _ROWS_AT_ONCE)
        return np.vstack([self._session.run(None, {name: b})[0].reshape(len(b), -1) for b in blocks])

    def predict(self, x: Array) -> Array:
        return self.outputs(x)[:, 0].astype(float)

    def check(self, columns: int) -> None:
        require_array(self.graph, (self.graph.size,), "u")
        require(self._session.get_inputs()[0].shape[1:] == [columns], "the network reads other columns")
