import hashlib
import threading
from dataclasses import replace
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest

from core.data import download
from core.data.sources import Source, data_folder
from core.errors import DataError

BODY = b"smiles,value\n" * 5000


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.asked.append(self.path)
        self.send_response(404 if self.path == "/gone" else 200)
        self.send_header("Content-Length", str(len(BODY)))
        self.end_headers()
        self.wfile.write({"/cut": BODY[:999], "/corrupt": BODY.upper()}.get(self.path, BODY))

    def log_message(self, *args):
        pass


@pytest.fixture
def server(monkeypatch):
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with HTTPServer(("127.0.0.1", 0), Handler) as running:
        running.asked = []
        threading.Thread(target=running.serve_forever, args=(0.01,), daemon=True).start()
        yield running
        running.shutdown()


def source(server, path, file="table.csv"):
    url = f"http://127.0.0.1:{server.server_port}{path}"
    return Source(file, "", "", "", "", len(BODY), hashlib.sha256(BODY).hexdigest(), url)


@pytest.mark.parametrize(("path", "cause"), [("/cut", "cut off"), ("/corrupt", "damaged"), ("/gone", "404")])
def test_a_failed_download_says_why_and_leaves_nothing(server, tmp_path, path, cause):
    with pytest.raises(DataError, match=rf"table\.csv.*{cause}.*ilscreen data"):
        download.fetch(source(server, path), tmp_path)
    assert not list(tmp_path.iterdir())


def test_an_unreachable_server(server, tmp_path):
    server.shutdown()
    server.server_close()
    with pytest.raises(DataError, match="Check the connection"):
        download.fetch(source(server, "/whole"), tmp_path)


def test_a_folder_that_cannot_be_written(server, tmp_path):
    (tmp_path / "file").touch()
    with pytest.raises(DataError, match="ILSCREEN_CACHE"):
        download.fetch(source(server, "/whole"), tmp_path / "file" / "folder")


def test_a_damaged_copy_is_replaced(server, tmp_path):
    (tmp_path / "table.csv").write_bytes(BODY[:10])
    download.fetch(source(server, "/whole"), tmp_path)
    assert (tmp_path / "table.csv").read_bytes() == BODY


def test_a_second_try_fetches_only_what_failed(server, tmp_path, monkeypatch):
    table = {"a.csv": source(server, "/a", "a.csv"), "b.csv": source(server, "/cut", "b.csv")}
    monkeypatch.delenv("ILSCREEN_DATA", raising=False)
    monkeypatch.setenv("ILSCREEN_CACHE", str(tmp_path))
    monkeypatch.setattr(download, "sources", lambda: table)
    monkeypatch.setattr(download, "PROPERTIES", {})
    with pytest.raises(DataError):
        download.install()
    table["b.csv"] = replace(table["b.csv"], url=source(server, "/b").url)
    shares = []
    download.install(lambda done, step: shares.append(done))
    assert server.asked == ["/a", "/cut", "/b"]
    assert {path.name: path.read_bytes() for path in data_folder().iterdir()} == dict.fromkeys(table, BODY)
    assert shares == sorted(shares)
    assert (shares[0], shares[-1]) == (0, 1)


def test_the_users_own_folder_is_checked_and_never_downloaded_into(server, tmp_path, monkeypatch):
    monkeypatch.setenv("ILSCREEN_DATA", str(tmp_path))
    monkeypatch.setattr(download, "sources", lambda: {"cmc.csv": source(server, "/a", "cmc.csv")})
    with pytest.raises(DataError, match=r"cmc\.csv cannot be read.*ILSCREEN_DATA"):
        download.install()
    (tmp_path / "cmc.csv").write_text("edited")
    with pytest.raises(DataError, match=r"cmc\.csv is damaged"):
        download.install()
    assert not server.asked
