"""synthetic_v1.ilmodel was fitted to made-up values for [Cnmim] halides: n + T / 100, plus 10 if bromide.

It stands for the files that users have saved. Never regenerate it: add another for a new version."""

import io
import json
import pickle
import tracemalloc
import zipfile
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.analysis.fitting.model_file import model_bytes, open_user_model, read_user_model
from core.errors import InputError
from core.features.tabular.sets import FeatureSet
from core.learners.tabular.onnx_check import check_graph

FIXTURE = Path(__file__).with_name("synthetic_v1.ilmodel")
SAVED = FIXTURE.read_bytes()
NEW = pd.DataFrame(
    {"salt": ["[C5mim]Br", "1-octyl-3-methylimidazolium chloride"], "temperature_K": [300, 350]}
)


def rewritten(manifest=None, **changed):
    arrays = dict(np.load(io.BytesIO(SAVED)))
    content = json.loads(arrays["manifest"].tobytes()) | (manifest or {})
    arrays["manifest"] = np.frombuffer(json.dumps(content).encode(), np.uint8)
    file = io.BytesIO()
    np.savez(file, **arrays | {name: change(arrays[name]) for name, change in changed.items()})
    return file.getvalue()


def with_member(content, compression=zipfile.ZIP_DEFLATED):
    file = io.BytesIO(SAVED)
    with zipfile.ZipFile(file, "a", compression, compresslevel=1) as archive:
        archive.writestr("extra.more.npy", content)
    return file.getvalue()


def header(shape, dtype="<f8"):
    file = io.BytesIO()
    np.lib.format.write_array_header_1_0(file, {"descr": dtype, "fortran_order": False, "shape": shape})
    return file.getvalue()


def test_a_model_saved_by_the_first_version_opens_and_predicts():
    result = read_user_model(FIXTURE).predict(NEW)
    assert list(result["y_predicted"]) == pytest.approx([5 + 10 + 3, 8 + 3.5], abs=0.25)
    assert list(result["y_domain"]) == ["inside", "in training data"]
    assert open_user_model(rewritten()).predict(NEW).equals(result)
    assert open_user_model(model_bytes(open_user_model(SAVED))).predict(NEW).equals(result)


@pytest.mark.parametrize(
    "content",
    [
        b"",
        b"salt,y\nCCO,1\n",
        SAVED[: len(SAVED) // 2],
        rewritten({"format": "another"}),
        rewritten({"predictor": "os:system"}),
        rewritten({"columns": ["one"]}),
        rewritten({"about": {}}),
        rewritten({"target": [0, float("nan")]}),
        rewritten(**{"predictor.children.value": lambda children: children + 10**6}),
        rewritten(**{"predictor.column.value": lambda column: -1 - column}),
        rewritten(**{"extra.axes": lambda axes: axes[:-1]}),
        with_member(header((10**12,))),
        with_member(header((10**12,), "S0")),
        with_member(header((1,)) + bytes(8), zipfile.ZIP_BZIP2),
    ],
    ids=lambda content: str(len(content)),
)
def test_a_foreign_or_damaged_file_is_refused(content):
    with pytest.raises(InputError, match="not a model that IL Screen saved"):
        open_user_model(content)


def test_a_pickle_never_runs(tmp_path):
    class Touch:
        def __reduce__(self):
            return Path.touch, (tmp_path / "ran",)

    for content in (pickle.dumps(Touch()), rewritten(columns=lambda _: np.array([Touch()]))):
        with pytest.raises(InputError):
            open_user_model(content)
    assert not (tmp_path / "ran").exists()


def test_a_file_that_unpacks_hugely_is_refused_unread(monkeypatch):
    monkeypatch.setattr("core.models.tabular_file.MAX_BYTES", 2**22)
    content = with_member(header((2**22,)) + bytes(2**25))
    tracemalloc.start()
    with pytest.raises(InputError, match="damaged"):
        open_user_model(content)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 2**20


@given(st.integers(0, len(SAVED) - 1), st.integers(1, 255))
def test_one_changed_byte_is_refused_or_harmless(position, flip):
    content = bytearray(SAVED)
    content[position] ^= flip
    try:
        opened = open_user_model(bytes(content))
    except InputError:
        return
    assert model_bytes(opened) == model_bytes(open_user_model(SAVED))


def test_a_newer_file_asks_for_an_update():
    with pytest.raises(InputError, match="newer IL Screen"):
        open_user_model(rewritten({"version": 2}))


@pytest.mark.parametrize("change", [lambda table: table + 5, lambda table: table.add_prefix("new ")])
def test_redefined_descriptors_are_noticed(change, monkeypatch):
    real = FeatureSet.compute
    monkeypatch.setattr(FeatureSet, "compute", lambda self, smiles: change(real(self, smiles)))
    with pytest.raises(InputError, match="compute this model's descriptors differently"):
        open_user_model(SAVED)


def graph(nodes, *tensors):
    from onnx import TensorProto, helper

    given, answer = (helper.make_tensor_value_info(name, TensorProto.FLOAT, ["n", 4]) for name in "xy")
    steps = [helper.make_node(kind, inputs, [output], **more) for kind, inputs, output, more in nodes]
    return helper.make_model(helper.make_graph(steps, "g", [given], [answer], tensors)).SerializeToString()


def test_only_plain_networks_of_bounded_size_pass():
    from onnx import TensorProto, numpy_helper

    check_graph(graph([("Relu", ["x"], "y", {})]), 64, 4)
    doubling = [("Concat", [f"x{'x' * n}"] * 2, f"xx{'x' * n}", {"axis": 1}) for n in range(30)]
    elsewhere = TensorProto(
        name="w", dims=[4], data_type=TensorProto.FLOAT, data_location=TensorProto.EXTERNAL
    )
    size = numpy_helper.from_array(np.array([10**6, 10**6]), "size")
    for content, reason in (
        (graph([*doubling, ("Relu", ["x"], "y", {})]), "too large"),
        (graph([("Add", ["x", "w"], "y", {})], elsewhere), "reads a file"),
        (graph([("ConstantOfShape", ["size"], "y", {})], size), "another operator"),
    ):
        with pytest.raises(ValueError, match=reason):
            check_graph(content, 64, 4)
