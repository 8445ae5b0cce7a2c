"""What users stored with release fa5c5dc opens whole. released/README.md describes the data."""

import base64
import hmac
import json
import re
import sqlite3
import time
from contextlib import closing
from pathlib import Path

import numpy as np
import psycopg
import pytest
import requests

from backends import Postgres
from client import eventually
from running import Server
from shapes import SPECK, wire

RELEASED = Path(__file__).with_name("released")


def read(name):
    return (RELEASED / name).read_text(encoding="utf-8")


STORED = json.loads(read("stored.json"))
ANSWERS = json.loads(read("answers.json"))
# Rooms and cookies expire, so every time is moved as if the server had stopped an hour ago.
SHIFT = int(time.time()) - 3600 - STORED["recorded_at"]


def moved_if_a_time(text):
    return float(text) + SHIFT if float(text) > 1e9 else float(text)


def moved_cookie(cookie, shift):
    """The same cookie with a later date, signed as the release signed it."""
    payload, date, _ = cookie.split(".")
    seconds = int.from_bytes(base64.urlsafe_b64decode(f"{date}==")) + shift
    signed = f"{payload}.{unpadded(seconds.to_bytes(4))}"
    key = hmac.digest(STORED["secret_key"].encode(), b"cookie-session", "sha1")
    return f"{signed}.{unpadded(hmac.digest(key, signed.encode(), 'sha1'))}"


def unpadded(content):
    return base64.urlsafe_b64encode(content).decode().rstrip("=")


def insert_rows(database, placeholder):
    def cell(column, value):
        if column == "weights":
            return base64.b64decode(value)
        return json.dumps(value) if isinstance(value, list | dict) else value

    tables = json.loads(read("stored.json"), parse_float=moved_if_a_time)["tables"]
    for table, rows in tables.items():
        for row in rows:
            columns, values = ", ".join(row), ", ".join([placeholder] * len(row))
            statement = f"INSERT INTO {table} ({columns}) VALUES ({values})"
            database.execute(statement, [cell(*each) for each in row.items()])
    database.commit()


@pytest.fixture(scope="module", params=["sqlite", "postgresql"])
def upgraded(request, tmp_path_factory):
    folder = tmp_path_factory.mktemp("released")
    (folder / "gallery").mkdir()
    for name, saved in STORED["gallery"].items():
        arrays = {key: np.array(each["values"], each["dtype"]) for key, each in saved.items()}
        np.savez_compressed(folder / "gallery" / name, **arrays)
    if request.param == "sqlite":
        (folder / "secret-key").write_text(STORED["secret_key"])
        with closing(sqlite3.connect(folder / "inkling.db")) as database:
            database.executescript(read("sqlite.sql"))
            insert_rows(database, "?")
        with Server(folder) as server:
            yield server
    else:
        with Postgres() as postgres:
            with psycopg.connect(postgres.url) as database:
                database.execute(read("postgresql.sql"))
                insert_rows(database, "%s")
            settings = {"DATABASE_URL": postgres.url, "SECRET_KEY": STORED["secret_key"]}
            with Server(folder, **settings) as server:
                yield server


def browser(who):
    session = requests.Session()
    cookie = moved_cookie(ANSWERS["cookies"][who], SHIFT)
    session.cookies.set("inkling", cookie, domain="127.0.0.1")
    return session


def assert_includes(answer, recorded):
    """An answer may have gained fields since."""
    if isinstance(recorded, dict):
        for key, value in recorded.items():
            assert_includes(answer[key], value)
    elif isinstance(recorded, list):
        for pair in zip(answer, recorded, strict=True):
            assert_includes(*pair)
    else:
        assert answer == (pytest.approx(recorded) if isinstance(recorded, float) else recorded)


def reenter(server, connect, name):
    """Return the host and the guest, back in a room that is as they left it."""
    recorded = ANSWERS["rooms"][name]
    host, guest = (connect(server, browser(who)) for who in ("owner", "guest"))
    host.enter(recorded["room"]["code"])
    answer = guest.enter(recorded["room"]["code"])
    assert answer["room"]["version"] > recorded["room"]["version"]
    answer["room"] = {**answer["room"], "version": recorded["room"]["version"]}
    assert_includes(answer, recorded)
    return host, guest


def test_the_cookies_here_differ_from_the_recorded_only_in_date():
    for cookie in ANSWERS["cookies"].values():
        assert moved_cookie(cookie, 0) == cookie


def test_a_won_drawing_opens_in_its_game_and_is_not_replaced_by_a_slip(upgraded, connect):
    owner = connect(upgraded, browser("owner"))
    game = owner.play(game=ANSWERS["games"]["unfinished"]["game"]["id"])
    [kept] = owner.call("review")["drawings"]
    assert kept["strokes"] in [each["drawing"] for each in ANSWERS["drawings"]]
    assert kept["pens"] == []
    assert owner.ink(wire(SPECK), round=game["round"])["won"]
    assert owner.call("review")["drawings"] == [kept]


def test_games_keep_their_rounds_and_scores_and_play_on(upgraded, connect):
    owner = connect(upgraded, browser("owner"))
    for recorded in ANSWERS["games"].values():
        game = recorded["game"]
        assert_includes(owner.call("play", game=game["id"], mode=game["mode"]), recorded)
    finished, challenge = (ANSWERS["games"][name]["game"] for name in ("finished", "unfinished"))
    owner.play(game=challenge["id"])
    assert owner.move_on()["rounds"][1]["word"] == finished["rounds"][1]["word"]
    assert requests.get(f"{upgraded.url}/challenge/{finished['id']}").ok
    friend = connect(upgraded)
    assert friend.play(words=finished["id"])["rounds"][0]["word"] == finished["rounds"][0]["word"]
    assert friend.best == finished["score"]


def test_drawings_keep_their_strokes_links_and_offers(upgraded):
    owner, link = browser("owner"), ANSWERS["link"]
    exported = owner.get(f"{upgraded.url}/me/drawings.ndjson").text.splitlines()
    assert_includes([json.loads(each) for each in exported], ANSWERS["drawings"])
    page = owner.get(f"{upgraded.url}/me").text
    assert all(each in page for each in [*ANSWERS["drawing_ids"], link["path"]])
    assert page.count('value="withdraw"') == 2  # One offer is waiting, and one is approved.
    shared = requests.get(upgraded.url + link["path"])
    assert shared.ok
    assert link["word"] in shared.text
    assert not any("pens" in each for each in exported)
    assert not re.search("<svg class=.doodle[^>]*><path[^>]* stroke=", page + shared.text)


def test_taught_words_are_kept_and_learned_again(upgraded, connect):
    owner = connect(upgraded, browser("owner"))
    assert_includes(owner.browser.get(f"{upgraded.url}/api/taught").json(), ANSWERS["taught"])
    recalled = owner.socket.call("recall", {}, timeout=120)  # It waits for the learning.
    assert sorted(recalled["words"]) == sorted(ANSWERS["taught"]["words"])
    assert_includes(owner.browser.get(f"{upgraded.url}/api/taught").json(), ANSWERS["taught"])


def test_a_paused_duel_plays_on(upgraded, connect):
    host, guest = reenter(upgraded, connect, "duel")
    removed = connect(upgraded, browser("removed"))
    assert removed.enter(host.room["code"], name="Back")["reason"] == "removed"
    assert host.room["word"] is None
    assert host.host("pause", paused=False) == {}
    host.until(paused=False)
    assert host.call("answer", round=host.room["round"], text=guest.room["word"])["right"]
    guest.until(lambda _: guest.member(host)["points"])


def test_a_classroom_plays_on_with_its_teachers_words(upgraded, connect):
    teacher, pupil = reenter(upgraded, connect, "classroom")
    taught, word = ANSWERS["taught"]["words"], pupil.room["word"]

    def guessed():
        time.sleep(0.1)  # Within the limit on messages.
        ink = {"from": 0, "points": wire(taught[word][0]), "round": pupil.room["round"]}
        ack = pupil.socket.call("ink", ink, timeout=180)  # It waits for the words to be relearned.
        return word in [each["word"] for each in ack["guesses"]]

    eventually(guessed)
    assert teacher.move_room_on() == {}
    assert {word, pupil.until(number=2)["word"]} == taught.keys()


@pytest.mark.parametrize("recorded", ANSWERS["lookalikes"], ids=lambda each: each["word"])
def test_the_gallery_keeps_its_imports_and_approved_offers(upgraded, recorded):
    asked = {"strokes": recorded["strokes"], "word": recorded["word"], "count": 100}

    def found():
        answer = requests.post(f"{upgraded.url}/api/lookalikes", json=asked).json()
        return any(recorded.items() <= each.items() for each in answer["lookalikes"])

    eventually(found)  # Each search indexes only a part of the gallery.
