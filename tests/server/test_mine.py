import json
import re
import sqlite3
from contextlib import closing

import pytest
import requests

from client import eventually, new_player
from shapes import SHAPES, SPECK, kites, wire


def finished_game(server, connect, **play):
    client = connect(server, new_player(server.url))
    client.play(**play)
    client.draw_the_word()
    client.move_on()
    client.ink(wire(SPECK), round=client.game["round"])
    while not client.move_on()["over"]:
        pass
    return client


def words(game):
    return [each["word"] for each in game["rounds"]]


def act(server, browser, drawing, act):
    return browser.post(f"{server.url}/me/drawings/{drawing}", {"act": act}).text


def drawing_ids(server, browser):
    return re.findall(r'/me/drawings/(\w+)"', browser.get(f"{server.url}/me").text)


def test_the_daily_words_are_the_same_for_all_and_for_one_go(shapes_server, connect):
    one, other = (finished_game(shapes_server, connect, words="daily") for _ in range(2))
    assert words(one.game) == words(other.game)
    assert one.game["id"] != other.game["id"]
    assert connect(shapes_server, one.browser).play(words="daily")["over"]


def test_a_challenge_has_the_friends_words_and_score(shapes_server, connect):
    unfinished = connect(shapes_server)
    assert connect(shapes_server).call("play", words=unfinished.play()["id"])["reason"]
    first = finished_game(shapes_server, connect)
    assert requests.get(f"{shapes_server.url}/challenge/{first.game['id']}").ok
    friend = finished_game(shapes_server, connect, words=first.game["id"])
    assert (words(friend.game), friend.best) == (words(first.game), first.game["score"])


def test_every_link_to_a_daily_leads_to_ones_own(shapes_server, connect):
    first = finished_game(shapes_server, connect, words="daily")
    friend = finished_game(shapes_server, connect, words=first.game["id"])
    for player in (first, friend):
        own = player.game["id"]
        for link in ("daily", first.game["id"], friend.game["id"]):
            game = connect(shapes_server, player.browser).play(words=link)
            assert (game["id"], game["over"], game["day"]) == (own, True, first.game["day"])


def test_yesterdays_daily_goes_on_only_if_it_was_begun(shapes_server, connect):
    """Any game of another id stands for yesterday's."""
    client = connect(shapes_server, new_player(shapes_server.url))
    old = client.play()["id"]
    assert client.play(words="daily", game=old)["id"] != old
    client.play(game=old)
    client.move_on()
    assert client.play(words="daily", game=old)["id"] == old


def test_a_challenge_is_played_once_however_its_links_are_passed_round(shapes_server, connect):
    players = [finished_game(shapes_server, connect)]
    for _ in range(2):
        players.append(finished_game(shapes_server, connect, words=players[-1].game["id"]))
    ids, scores = ([each.game[key] for each in players] for key in ("id", "score"))
    assert [each["score"] for each in players[1].call("review")["rivals"]] == scores[::2]
    for player, own in zip(players, ids, strict=True):
        assert {player.play(words=link)["id"] for link in ids} == {own}
        page = player.browser.get(f"{shapes_server.url}/challenge/{own}").text
        assert "Your friend scored" not in page


@pytest.mark.parametrize("page", ["abc", "2", "-1", "", "9" * 30])
def test_a_page_that_is_not_there_gives_the_nearest(shapes_server, connect, page):
    client = connect(shapes_server, new_player(shapes_server.url))
    word = client.play()["rounds"][0]["word"]
    client.draw_the_word()
    assert f"<b>{word}</b>" in client.browser.get(f"{shapes_server.url}/me?page={page}").text


def test_a_pages_bad_request_is_answered_by_a_page(shapes_server):
    answer = requests.post(f"{shapes_server.url}/me/drawings/a", {"act": "eat"})
    assert (answer.status_code, answer.headers["Content-Type"][:9]) == (400, "text/html")


def test_a_win_that_an_outage_holds_says_so_and_is_stored_after_it(shapes_server, connect):
    client = connect(shapes_server, new_player(shapes_server.url))
    client.play()
    with closing(sqlite3.connect(shapes_server.settings["INKLING_DATA"] / "inkling.db")) as file:
        file.execute("BEGIN EXCLUSIVE")
        assert client.draw_the_word()["won"]
        assert not client.wait_for("game", lambda game: game["score"])["stored"]
    client.wait_for("game", lambda game: game["stored"])
    assert len(drawing_ids(shapes_server, client.browser)) == 1


def test_a_forgotten_word_leaves_the_log_and_beats_a_lesson_on_its_way(shapes_server):
    url, browser = shapes_server.url, new_player(shapes_server.url)
    lesson = json.dumps({"format": 1, "words": {"quillwort": kites(3)}}).encode()

    def files():
        folder = shapes_server.settings["INKLING_DATA"]
        return b"".join(each.read_bytes() for each in folder.glob("inkling.db*"))

    def interrupted(path, **payload):
        yield lesson[:10]
        for _ in range(2):  # By the second, the server has surely begun on the lesson.
            requests.post(url + path, cookies=browser.cookies, **payload).raise_for_status()
        yield lesson[10:]

    browser.post(f"{url}/api/taught", lesson).raise_for_status()
    assert b"quillwort" in files()
    word = {"word": "quillwort"}
    for body in (interrupted("/api/taught/forget", json=word), interrupted("/me/forget")):
        assert browser.post(f"{url}/api/taught", body).json()["reason"] == "deleted"
        assert b"quillwort" not in files()
    assert browser.post(f"{url}/api/taught", lesson).ok


def test_past_drawings_are_private_until_shared(shapes_server, connect):
    owner, stranger = finished_game(shapes_server, connect), new_player(shapes_server.url)
    exported = owner.browser.get(f"{shapes_server.url}/me/drawings.ndjson").text.splitlines()
    lost, won = map(json.loads, exported)
    assert (won["word"], won["recognized"], lost["recognized"]) == (
        words(owner.game)[0],
        True,
        False,
    )
    assert len(won["drawing"]) == len(SHAPES[won["word"]])
    drawing = drawing_ids(shapes_server, owner.browser)[1]
    act(shapes_server, stranger, drawing, "share")
    act(shapes_server, stranger, drawing, "delete")
    assert "/d/" not in owner.browser.get(f"{shapes_server.url}/me").text
    [link] = re.findall(
        r'value="(\S+/d/\S{22})"', act(shapes_server, owner.browser, drawing, "share")
    )
    assert won["word"] in stranger.get(link).text
    act(shapes_server, owner.browser, drawing, "unshare")
    assert stranger.get(link).status_code == 404


def test_deleting_everything_leaves_no_trace(shapes_server, connect, party):
    [host] = party(shapes_server)
    owner = finished_game(shapes_server, connect)
    guest = connect(shapes_server, owner.browser)
    guest.enter(host.room["code"], name="Forget me")
    host.until(lambda room: len(room["members"]) == 2)
    page = act(shapes_server, owner.browser, drawing_ids(shapes_server, owner.browser)[0], "share")
    assert "Everything is deleted" in owner.browser.post(f"{shapes_server.url}/me/forget").text
    assert requests.get(re.findall(r'value="(\S+/d/\S+)"', page)[0]).status_code == 404
    assert requests.get(f"{shapes_server.url}/challenge/{owner.game['id']}").status_code == 404
    eventually(lambda: "Forget me" not in json.dumps(host.room))
    files = shapes_server.settings["INKLING_DATA"].glob("inkling.db*")
    held = b"".join(each.read_bytes() for each in files)
    assert host.room["code"].encode() in held
    assert b"Forget me" not in held
    assert owner.game["id"].encode() not in held
    owner.play()
    assert (owner.best, drawing_ids(shapes_server, owner.browser)) == (0, [])
