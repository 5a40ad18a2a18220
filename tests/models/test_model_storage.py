import json
import re
import shutil

import numpy as np
import pytest

from core.errors import ModelFileError
from core.models.model import Model
from core.models.storage import ARRAYS, MANIFEST, load_model, save_model, shipped_model
from core.paths import ASSETS, TRAINED_MODELS


@pytest.fixture
def folder(tmp_path):
    return shutil.copytree(TRAINED_MODELS / "water_affinity", tmp_path / "model")


def test_a_saved_model_predicts_the_same(tmp_path):
    model = shipped_model("water_affinity")
    save_model(tmp_path, model, {}, {})
    again = load_model(tmp_path, Model)
    assert np.array_equal(again.estimate(model.known).coefficients, model.estimate(model.known).coefficients)


@pytest.mark.parametrize("name", [ARRAYS, MANIFEST])
@pytest.mark.parametrize(
    "damage",
    [
        lambda path: path.unlink(),
        lambda path: path.write_bytes(b""),
        lambda path: path.write_bytes(b"[1]"),
        lambda path: path.write_bytes(path.read_bytes()[:900]),
        lambda path: path.write_bytes(path.read_bytes()[:500] + b"\xff" * 40 + path.read_bytes()[540:]),
    ],
)
def test_a_missing_or_damaged_file_is_named(folder, name, damage):
    damage(folder / name)
    with pytest.raises(ModelFileError, match=re.escape(str(folder / name))):
        load_model(folder, Model)


def test_a_save_that_is_interrupted_leaves_the_earlier_model(folder, monkeypatch):
    def interrupt(*_):
        raise KeyboardInterrupt

    monkeypatch.setattr("core.models.storage.write_json", interrupt)
    with pytest.raises(KeyboardInterrupt):
        save_model(folder, shipped_model("cytotoxicity"), {}, {})
    assert load_model(folder, Model).key == "water_affinity"
    assert not list(folder.glob(".*"))


def test_another_models_arrays_are_refused(folder):
    shutil.copy(TRAINED_MODELS / "cytotoxicity" / ARRAYS, folder)
    with pytest.raises(ModelFileError, match="is not the file"):
        load_model(folder, Model)


def test_another_format_is_refused(folder):
    (folder / MANIFEST).write_text(
        json.dumps(json.loads((folder / MANIFEST).read_bytes()) | {"format_version": 99})
    )
    with pytest.raises(ModelFileError, match="another version"):
        load_model(folder, Model)


def test_what_ships_stays_within_its_budget():
    files = [path for root in (TRAINED_MODELS, ASSETS) for path in root.rglob("*") if path.is_file()]
    assert sum(path.stat().st_size for path in files) < 60e6
