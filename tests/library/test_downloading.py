import hashlib
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import filelock
import numpy as np
import pytest

from inkling_models.errors import InputError
from inkling_models.sketch import large
from inkling_models.sketch.large import download
from running import inkling

CONTENT = np.random.default_rng(0).bytes(3_500_000)
FILE = download.Published("weights", len(CONTENT), hashlib.sha256(CONTENT).hexdigest())


class Hub(BaseHTTPRequestHandler):
    def do_GET(self):
        hub = self.server
        hub.asked.append((self.path, self.headers["Range"]))
        start = int(self.headers["Range"][6:-1]) if hub.ranges else 0
        self.send_response(206 if hub.ranges else 200)
        self.send_header("Content-Length", str(len(hub.content) - start))
        self.end_headers()
        self.wfile.write(hub.content[start : hub.cut])

    def log_message(self, *_):
        pass


@pytest.fixture
def hub(monkeypatch):
    with ThreadingHTTPServer(("127.0.0.1", 0), Hub) as server:
        server.asked, server.content, server.cut, server.ranges = [], CONTENT, None, True
        monkeypatch.setenv("HF_ENDPOINT", f"http://127.0.0.1:{server.server_port}")
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        yield server
        server.shutdown()


@pytest.mark.parametrize("ranges", [True, False])
def test_a_download_that_was_cut_goes_on_from_there(hub, tmp_path, ranges):
    hub.cut = 1_500_000
    with pytest.raises(InputError, match="start it again"):
        list(download.fetch(FILE, tmp_path))
    hub.cut, hub.ranges = None, ranges
    held = list(download.fetch(FILE, tmp_path))
    assert (held[0], held[-1]) == (1_500_000, len(CONTENT))
    assert (tmp_path / FILE.name).read_bytes() == CONTENT
    path = f"/{download.REPOSITORY}/resolve/{download.REVISION}/weights"
    assert hub.asked == [(path, "bytes=0-"), (path, "bytes=1500000-")]


def test_a_damaged_download_is_not_kept(hub, tmp_path):
    hub.content = CONTENT[::-1]
    with pytest.raises(InputError, match="damaged"):
        list(download.fetch(FILE, tmp_path))
    hub.content = CONTENT
    assert list(download.fetch(FILE, tmp_path))[-1] == len(CONTENT)


def test_two_downloads_do_not_write_one_file(hub, monkeypatch, tmp_path):
    monkeypatch.setenv("INKLING_LARGE_MODEL", str(tmp_path))
    with filelock.FileLock(tmp_path / "lock"), pytest.raises(InputError, match="already"):
        list(download.install())
    assert not hub.asked
    assert not large.installed()


def test_a_folder_with_other_files_is_refused_and_left_alone(tmp_path):
    arguments = "download", "large-model", "--from", tmp_path
    assert "has no spiece.model" in inkling(*arguments, INKLING_DATA=tmp_path / "data").stderr
    (tmp_path / "spiece.model").write_text("version https://git-lfs.github.com/spec/v1")
    assert "is cut short" in inkling(*arguments, INKLING_DATA=tmp_path / "data").stderr
    assert (tmp_path / "spiece.model").exists()
