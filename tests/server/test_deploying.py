import subprocess
from contextlib import ExitStack
from http.client import HTTPConnection
from types import SimpleNamespace

import pytest
import requests
import websocket

from backends import Postgres, free_port, listening, program
from client import eventually, new_player
from deployed import ROOT, procfile, waiting
from running import INKLING, Server, environment, inkling
from shapes import wire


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
        eventually(lambda: waiting(site, "uploads"))
        site.process.terminate()
        eventually(lambda: not client.socket.connected)
        upload.send(b"[]}")
        assert upload.getresponse().status == 200
        assert site.process.wait(timeout=40) == 0
    with Server(tmp_path, INKLING_MODEL=shapes_model) as server:
        assert len(client.browser.get(f"{server.url}/me/drawings.ndjson").text.splitlines()) == 1


@pytest.mark.parametrize("fault", ["a file for a folder", "no database"])
def test_gunicorn_says_in_one_line_why_it_cannot_start(tmp_path, fault):
    (tmp_path / "inkling.db").mkdir()
    (tmp_path / "file").touch()
    folder = tmp_path if fault == "no database" else tmp_path / "file"
    command = [INKLING[0], "-m", "gunicorn", "--config", "python:inkling.gunicorn"]
    done = subprocess.run(
        [*command, "--bind", "127.0.0.1:0"],
        env=environment(INKLING_DATA=folder),
        capture_output=True,
        text=True,
        timeout=120,
    )
    assert done.returncode
    assert "Traceback" not in done.stderr
    assert done.stderr.count("cannot use the database" if folder == tmp_path else "exists") == 1


def test_processes_that_start_together_keep_one_key(tmp_path):
    script = (
        "import sys; from inkling.settings import Settings, os\n"
        "for folder in sys.stdin:\n"
        "    os.environ['INKLING_DATA'] = folder.strip()\n"
        "    print(Settings.from_environment().secret_key, flush=True)"
    )
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "bufsize": 0}
    with ExitStack() as stack:
        starting = [
            stack.enter_context(
                subprocess.Popen([INKLING[0], "-c", script], env=environment(), **pipes)
            )
            for _ in range(3)
        ]
        for number in range(100):
            for each in starting:
                each.stdin.write(f"{tmp_path / str(number)}\n".encode())
            (key,) = {each.stdout.readline().strip() for each in starting}
            assert len(key) == 64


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
