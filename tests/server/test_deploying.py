import subprocess
from contextlib import contextmanager
from http.client import HTTPConnection
from pathlib import Path
from types import SimpleNamespace

import pytest
import requests
import websocket

from backends import Postgres, free_port, listening, program
from client import eventually, new_player
from running import INKLING, Server, environment, inkling
from shapes import wire

ROOT = Path(__file__).parents[2]


@pytest.fixture
def proxied(shapes_model, tmp_path):
    """The documented nginx configuration, with only its addresses and files changed."""
    port, certificate, key = free_port(), tmp_path / "certificate.pem", tmp_path / "key.pem"
    subject = ["-subj", "/CN=inkling", "-addext", "subjectAltName=IP:127.0.0.1"]
    request = [program("openssl"), "req", "-x509", "-newkey", "rsa:2048", "-nodes", *subject]
    subprocess.run([*request, "-out", certificate, "-keyout", key], check=True, capture_output=True)
    url = f"https://127.0.0.1:{port}"
    settings = {"INKLING_PUBLIC_URL": url, "INKLING_PROXIES": 1, "INKLING_MODEL": shapes_model}
    with Server(tmp_path, **settings) as server:
        site = (ROOT / "deploy/nginx.conf").read_text().replace("/etc/ssl/inkling", str(tmp_path))
        site = site.replace(":8000", f":{server.settings['PORT']}").replace(
            "443", f"127.0.0.1:{port}"
        )
        kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
        spools = "".join(f"{kind}_temp_path {tmp_path};" for kind in kinds)
        main = f"daemon off; master_process off; pid {tmp_path}/pid; events {{}}"
        (tmp_path / "nginx.conf").write_text(f"{main} http {{ access_log off; {spools}\n{site} }}")
        with subprocess.Popen(
            [program("nginx"), "-e", "stderr", "-c", tmp_path / "nginx.conf"]
        ) as nginx:
            eventually(lambda: listening(port))
            yield SimpleNamespace(url=url, certificate=str(certificate), behind=server)
            nginx.terminate()


def test_behind_nginx_with_tls(proxied, connect):
    def visitor():
        browser = requests.Session()
        browser.verify, browser.trust_env = proxied.certificate, False
        browser.get(proxied.url).raise_for_status()
        return browser

    browser = visitor()
    assert {(each.name, each.secure) for each in browser.cookies} == {
        ("inkling", True),
        ("inkling_seat", True),
    }
    address = proxied.url.replace("https", "wss") + "/socket.io/?EIO=4&transport=websocket"
    opened = websocket.create_connection(address, sslopt={"ca_certs": proxied.certificate})
    assert "sid" in opened.recv()
    opened.shutdown()
    # By polling, since the Python client's two threads cannot safely share one TLS socket.
    host, player = connect(proxied, browser, "polling"), connect(proxied, visitor(), "polling")
    code = host.call("open")["code"]
    host.enter(code), player.enter(code, name="Ada")
    host.host("start")
    player.until(phase="drawing")
    assert player.draw_in_room()["won"]
    assert f'data-join-url="{proxied.url}/r"' in requests.get(f"{proxied.behind.url}/r/{code}").text
    assert browser.get(f"{proxied.url}/metrics").status_code == 404
    # nginx adds the true address last, so what a client claims before it earns no more tries.
    reasons = []
    for number in range(13):
        guesser = connect(
            proxied, visitor(), "polling", headers={"X-Forwarded-For": f"10.0.0.{number}"}
        )
        reasons += [guesser.enter("BBBBBB")["reason"] for _ in range(10)]
    assert reasons.count("noRoom") == 120
    cookie = {"Cookie": f"inkling={visitor().cookies['inkling']}", "X-Forwarded-For": "10.0.0.99"}
    assert connect(proxied.behind, headers=cookie).enter("BBBBBB")["reason"] == "noRoom"


@contextmanager
def procfile(port, **settings):
    line = (ROOT / "Procfile").read_text().removeprefix("web:")
    command = ["bash", "-c", line.replace(" gunicorn ", " exec gunicorn ")]
    settings = environment(PORT=port, WEB_CONCURRENCY=4, **settings)
    settings["PATH"] = f"{Path(INKLING[0]).parent}:{settings['PATH']}"
    with subprocess.Popen(command, env=settings) as process:
        try:
            eventually(lambda: listening(port))
            url = f"http://127.0.0.1:{port}"
            requests.get(f"{url}/readyz").raise_for_status()  # It listens before it can answer.
            yield SimpleNamespace(url=url, process=process)
        finally:
            process.terminate()


def test_the_procfile_keeps_everything_though_its_disk_is_wiped(shapes_model, tmp_path, connect):
    port, browser, scores = free_port(), None, []
    with Postgres() as postgres:
        settings = {"DATABASE_URL": postgres.url, "SECRET_KEY": "x", "INKLING_MODEL": shapes_model}
        for disk, transport in [("first", "websocket"), ("second", "polling")]:
            with procfile(port, INKLING_DATA=tmp_path / disk, **settings) as site:
                client = connect(site, browser := browser or new_player(site.url), transport)
                client.play()
                client.draw_the_word()
                scores.append((client.best, client.move_on()["score"]))
    assert scores[1][0] == scores[0][1] > 0


def test_gunicorn_stops_in_order(shapes_model, tmp_path, connect):
    """An upload that is under way is answered, and ink that had not been saved is."""
    port, settings = free_port(), {"INKLING_DATA": tmp_path, "INKLING_MODEL": shapes_model}
    with procfile(port, **settings) as site:
        client = connect(site, new_player(site.url))
        client.ink(wire([[[5, 6], [5, 6]]]), round=client.play()["round"])
        upload = HTTPConnection("127.0.0.1", port)
        upload.request("POST", "/api/guess", b'{"strokes":', {"Content-Length": "14"})
        assert "gunicorn" in requests.get(f"{site.url}/healthz").headers["Server"]
        site.process.terminate()
        eventually(lambda: not client.socket.connected)
        upload.send(b"[]}")
        assert upload.getresponse().status == 200
        assert site.process.wait(timeout=40) == 0
    with Server(tmp_path, INKLING_MODEL=shapes_model) as server:
        assert len(client.browser.get(f"{server.url}/me/drawings.ndjson").text.splitlines()) == 1


def test_metrics_count_without_naming_anybody(shapes_server, party):
    host, _ = party(shapes_server, shapes_server)
    text = requests.get(f"{shapes_server.url}/metrics").text
    figures = dict(row.rsplit(" ", 1) for row in text.splitlines() if not row.startswith("#"))
    assert float(figures["inkling_connections"]) >= 2
    assert float(figures['inkling_message_seconds_count{event="enter"}']) >= 2
    assert host.room["code"] not in text


def test_a_socket_that_offers_compression_is_not_given_it(server):
    address = server.url.replace("http", "ws") + "/socket.io/?EIO=4&transport=websocket"
    opened = websocket.create_connection(
        address, header=["Sec-WebSocket-Extensions: permessage-deflate"]
    )
    assert "sec-websocket-extensions" not in opened.getheaders()
    opened.shutdown()


def test_side_pages_can_be_switched_off(tmp_path):
    with Server(tmp_path, INKLING_PAGES_OFF="all") as server:
        for path in ("/palette", "/makeup", "/studio", "/teach"):
            assert requests.get(server.url + path).status_code == 404
            assert f'href="{path}"' not in requests.get(server.url).text
        assert requests.post(f"{server.url}/api/balance", b"photo").status_code == 404
        assert all(requests.get(server.url + path).ok for path in ("/", "/r/X", "/me", "/draw"))


@pytest.mark.parametrize(
    ("setting", "value"),
    [("INKLING_PAGES_OFF", "pallete"), ("INKLING_PROXIES", "yes"), ("INKLING_WORKERS", "0")],
)
def test_a_bad_setting_is_named(tmp_path, setting, value):
    done = inkling("serve", INKLING_DATA=tmp_path, **{setting: value})
    assert (done.returncode, setting in done.stderr) == (1, True)
