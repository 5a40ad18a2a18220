"""Checks an ONNX graph before it runs. ONNX is a small language, with loops and with tensors in other
files, so a stranger's graph must prove to be a plain network of bounded size."""

import math

import onnx

from .contract import require

# Each has an output shape that follows from its input shapes alone.
_OPERATORS = {"Abs", "Add", "Concat", "Constant", "Conv", "Div", "Flatten", "Gather", "Gemm", "Identity"}
_OPERATORS |= {"Log", "MatMul", "Mul", "ReduceMean", "Relu", "Sigmoid", "Sign", "Sqrt", "Sub", "Tanh"}
_OPERATORS |= {"Unsqueeze"}
_MOST_NODES, _MOST_VALUES, _WIDEST_KERNEL = 2000, 2**27, 16


def check_graph(content: bytes, rows: int, columns: int) -> None:
    """Raises unless a batch of this shape is safe to run."""
    model = onnx.load_model_from_string(content)
    graph = model.graph
    require(not (model.functions or graph.sparse_initializer) and len(graph.node) <= _MOST_NODES, "not plain")
    require(all(node.op_type in _OPERATORS and not node.domain for node in graph.node), "another operator")
    attributes = [attribute for node in graph.node for attribute in node.attribute]
    require(not any(each.HasField("sparse_tensor") or each.tensors for each in attributes), "not plain")
    tensors = [*graph.initializer, *(each.t for each in attributes if each.HasField("t"))]
    require(not any(tensor.data_location or tensor.external_data for tensor in tensors), "it reads a file")

    (given,) = graph.input
    batch, width = given.type.tensor_type.shape.dim
    require(width.dim_value == columns, "the network reads other columns")
    # The shapes that the file states may be false, so they are worked out anew.
    batch.dim_value = rows
    del graph.value_info[:], graph.output[:]
    inferred = onnx.shape_inference.infer_shapes(model, check_type=True, strict_mode=True).graph
    shapes = {tensor.name: list(tensor.dims) for tensor in graph.initializer} | {
        value.name: [side.dim_value for side in value.type.tensor_type.shape.dim]
        for value in inferred.value_info
        if value.type.tensor_type.HasField("shape")
    }
    require(all(name in shapes for node in graph.node for name in node.output), "a shape is unknown")
    require(all(side > 0 for shape in shapes.values() for side in shape), "a shape is unknown")
    require(sum(map(math.prod, shapes.values())) <= _MOST_VALUES, "the network is too large")
    for node in (node for node in graph.node if node.op_type == "Conv"):
        (kernel,) = shapes[node.input[1]][2:]
        reach = [kernel, *(size for attribute in node.attribute for size in attribute.ints)]
        require(max(reach) <= _WIDEST_KERNEL, "a convolution is too wide")
