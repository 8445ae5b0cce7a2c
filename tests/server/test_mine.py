import json
import re

import requests

from client import eventually, new_player
from shapes import SHAPES, SPECK, wire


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
