import shutil

import pytest

from core.data import apart, cache, cleaning, measurements
from core.data.sources import cache_folder, data_folder, sources
from core.errors import DataError


@pytest.mark.measurements
def test_another_process_cleans_what_the_cache_lacks(tmp_path, monkeypatch):
    apart.clean_apart(lambda done, step: None)
    shutil.copytree(cache_folder() / "cleaned", tmp_path / "cleaned")
    monkeypatch.setenv("ILSCREEN_CACHE", str(tmp_path))
    assert not apart.needs_cleaning()
    cache.table_path("cytotoxicity", measurements.data_hashes("cytotoxicity")).unlink()
    assert apart.needs_cleaning()

    monkeypatch.setattr(measurements, "clean", lambda key: pytest.fail("cleaned in this process"))
    shares = []
    apart.clean_apart(lambda done, step: shares.append(done))
    assert (shares[0], shares[-1]) == (0, 1)
    assert measurements.cleaned("cytotoxicity")["dropped"].tolist() == (
        cleaning.clean("cytotoxicity")["dropped"].tolist()
    )


@pytest.mark.parametrize("writable", [True, False])
def test_a_cleaning_that_fails_is_tried_once_and_the_reader_says_why(tmp_path, monkeypatch, writable):
    monkeypatch.setenv("ILSCREEN_DATA", str(tmp_path))
    monkeypatch.setenv("ILSCREEN_CACHE", str(tmp_path / "cache"))
    for file in [*sources(), *["cache"] * (not writable)]:
        (data_folder() / file).write_text("damaged")
    assert apart.needs_cleaning()
    apart.clean_apart(lambda done, step: None)
    assert not apart.needs_cleaning()
    with pytest.raises(DataError, match="is damaged"):
        measurements.cleaned("cmc")
