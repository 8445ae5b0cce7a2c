import re
import stat

import pytest
import requests

from inkling_models import sketch
from running import Server
from shapes import SHAPES

HANDSHAKE = "/socket.io/?EIO=4&transport=polling"


def test_guess_is_the_librarys(server):
    asked = {"strokes": SHAPES["sun"], "top": 2, "words": ["sun", "moon", "cat"]}
    answer = requests.post(f"{server.url}/api/guess", json=asked).json()
    assert answer == {"guesses": [guess._asdict() for guess in sketch.guess(**asked)]}
    assert requests.get(f"{server.url}/api/words").json()["words"] == sketch.words()


@pytest.mark.parametrize(
    ("body", "status", "cause"),
    [
        (b"", 400, "not JSON"),
        (b'{"strokes": [', 400, "not valid JSON"),
        (b"strokes=1", 400, "not JSON"),
        (b"{}", 400, "strokes"),
        (b'{"strokes": [[[1, 2], [1]]]}', 400, "stroke 1"),
        (b'{"strokes": [], "top": 0}', 400, "top"),
        (b'{"strokes": [], "word": "cat"}', 400, "unknown field"),
        (b'{"strokes": [], "words": ["kat"]}', 400, "cat"),
        (b'{"strokes": [], "words": ["\xff"]}', 400, "UTF-8"),
        (b" " * (9 << 20), 413, "8 MB"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_request_names_its_cause(server, body, status, cause):
    answer = requests.post(f"{server.url}/api/guess", data=body)
    assert answer.status_code == status
    assert cause in answer.json()["error"]


def test_private_by_default(server):
    page = requests.get(server.url)
    assert server.url.startswith("http://127.0.0.1:")
    assert "default-src 'self'" in page.headers["Content-Security-Policy"]
    assert re.search("HttpOnly.*SameSite=Lax", page.headers["Set-Cookie"])
    key = server.settings["INKLING_DATA"] / "secret-key"
    assert stat.S_IMODE(key.stat().st_mode) == 0o600
    for path in ("/api/words", HANDSHAKE):
        assert requests.get(server.url + path, headers={"Origin": server.url}).ok
        assert not requests.get(server.url + path, headers={"Origin": "https://other.test"}).ok


def test_the_operator_can_let_other_sites_in(tmp_path):
    sites = {"INKLING_ORIGINS": "https://A.test/, https://b.test:443"}
    with Server(tmp_path, INKLING_PUBLIC_URL="https://play.test/", **sites) as server:
        assert "Secure" in requests.get(server.url).headers["Set-Cookie"]
        for path in ("/api/words", HANDSHAKE):
            for origin in ("https://a.test", "https://b.test", "https://play.test"):
                answer = requests.get(server.url + path, headers={"Origin": origin})
                assert answer.headers["Access-Control-Allow-Origin"] == origin
            assert not requests.get(server.url + path, headers={"Origin": "https://a.test.x"}).ok


def test_a_missing_page_leads_back_to_the_game(server):
    answer = requests.get(f"{server.url}/nowhere")
    assert answer.status_code == 404
    assert "Back to the game" in answer.text
