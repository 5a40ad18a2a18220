from unittest.mock import Mock

import pandas as pd
import pytest

from core.data import cache


@pytest.fixture
def build(tmp_path, monkeypatch):
    monkeypatch.setenv("ILSCREEN_DATA", str(tmp_path))
    monkeypatch.setenv("ILSCREEN_CACHE", str(tmp_path / "cache"))
    (tmp_path / "a.csv").write_text("1")
    return Mock(return_value=pd.DataFrame({"value": [1.5]}))


def builds_after_reading(build):
    assert cache.cached_table("table", ["a.csv"], build).equals(build.return_value)
    return build.call_count


def test_a_table_is_rebuilt_only_when_its_file_or_the_code_changes(build, tmp_path, monkeypatch):
    assert builds_after_reading(build) == builds_after_reading(build) == 1
    (tmp_path / "a.csv").write_text("22")
    assert builds_after_reading(build) == 2
    monkeypatch.setattr(cache, "_code_hash", lambda: "a new rule")
    assert builds_after_reading(build) == 3
    assert len(list(tmp_path.rglob("*.parquet"))) == 1


def test_a_damaged_table_is_rebuilt(build, tmp_path):
    builds_after_reading(build)
    next(tmp_path.rglob("*.parquet")).write_bytes(b"PAR1 cut")
    assert builds_after_reading(build) == builds_after_reading(build) == 2


def test_an_unwritable_cache_only_costs_time(build, tmp_path):
    (tmp_path / "cache").touch()
    assert [builds_after_reading(build), builds_after_reading(build)] == [1, 2]
