import json
import sqlite3
from contextlib import closing

import pytest

from client import eventually, new_player
from running import Server
from shapes import SHAPES, SPECK, kites, line, wire

SCRAWL = wire(SPECK)


def test_a_race_from_the_lobby_to_playing_again(shapes_server, party):
    host, quick, slow = party(*[shapes_server] * 3, rounds=2)
    host.host("start")
    for number in (1, 2):
        for player in (quick, slow):
            player.until(phase="drawing", number=number)
        assert quick.draw_in_room()["won"]
        slow.ink(SCRAWL, round=slow.room["round"])
        eventually(lambda: host.canvas(quick).get("guess") == host.room["word"])
        assert eventually(lambda: host.canvas(slow))["path"] == "M100 100 104 110h0"
        assert not quick.canvas(slow)  # Nobody copies while the round is open.
        assert slow.draw_in_room()["won"]
        host.until(phase="review")
        eventually(lambda: quick.canvas(slow))
        host.move_room_on()
    host.until(phase="podium")
    assert host.member(quick)["score"] >= host.member(slow)["score"] > 200
    host.move_room_on()
    assert [each["score"] for each in slow.until(phase="lobby")["members"]] == [0, 0, 0]


def test_the_server_ends_a_round_and_late_ink_scores_nothing(shapes_server, party):
    host, player = party(shapes_server, shapes_server, seconds=5)
    host.host("start")
    player.until(phase="review")
    assert player.draw_in_room()["won"] is False


def test_only_the_drawer_is_sent_the_secret_word(shapes_server, party, connect):
    host, drawer, first, second = party(*[shapes_server] * 4, mode="duel")
    screen = connect(shapes_server, drawer.browser)
    screen.enter(host.room["code"], screen=True)
    host.host("start")
    word, round_id = drawer.until(phase="drawing")["word"], drawer.room["round"]
    assert "error" in first.ink(wire(SHAPES[word]), round=round_id)
    assert "error" in drawer.call("answer", round=round_id, text=word)
    assert first.call("answer", round=round_id, text="<i>no</i>") == {"right": False}
    assert first.call("answer", round=round_id, text=word.upper()) == {"right": True}
    first.call("answer", round=round_id, text=f"psst, it is {word}")
    drawer.draw_in_room()
    for other in (host, second, screen):
        other.until(lambda room: room["ai"]["seconds"] is not None)
        eventually(lambda other=other: other.canvas(drawer))
        assert word not in json.dumps(other.heard)
    assert ("remark", {"round": round_id, "member": first.id, "text": "<i>no</i>"}) in second.heard
    second.call("answer", round=round_id, text=word)
    assert second.until(phase="review")["word"] == word
    assert second.member(first)["points"] >= second.member()["points"] + 100


def test_only_the_host_can_do_the_hosts_things(shapes_server, party):
    host, player, other = party(*[shapes_server] * 3)
    before = host.until(lambda room: len(room["members"]) == 3)
    commands = {
        "start": {},
        "configure": {"options": {}},
        "move_on": {"round": before["round"], "phase": "lobby"},
        "pause": {"paused": True},
        "lock": {"locked": True},
        "show": {"round": before["round"], "member": other.id, "shown": False},
        "remove": {"member": other.id},
    }
    for do, payload in commands.items():
        assert player.host(do, **payload)["reason"] == "notAllowed"
    assert host.enter(before["code"])["room"] == before


def test_membership_goes_with_the_cookie_which_is_never_sent_out(shapes_server, party, connect):
    host, player = party(shapes_server, shapes_server)
    code = host.room["code"]
    stranger = connect(shapes_server, new_player(shapes_server.url))
    assert stranger.enter(code)["reason"] == "needsName"
    assert stranger.enter(code, name="player 0")["reason"] == "takenName"
    assert connect(shapes_server).enter(code, name="Nobody")["reason"] == "noCookie"
    assert connect(shapes_server, player.browser).enter(f" {code.lower()}")["you"] == player.id
    assert all("player" not in each for each in host.room["members"])


def test_locking_removing_and_leaving(shapes_server, party, connect):
    host, rude, polite = party(*[shapes_server] * 3)
    code = host.room["code"]
    host.host("remove", member=rude.id)
    assert rude.wait_for("out") == {"reason": "removed"}
    assert rude.enter(code, name="Somebody else")["reason"] == "removed"
    host.host("lock", locked=True)
    newcomer = connect(shapes_server, new_player(shapes_server.url))
    assert newcomer.enter(code, watch=True, key=host.key)["reason"] == "locked"
    assert "room" in connect(shapes_server, polite.browser).enter(code)
    host.call("leave")
    polite.until(host=polite.id)
    assert polite.host("lock", locked=False) == {}


def test_late_joiners_play_and_spectators_see_what_is_drawn_already(shapes_server, party, connect):
    host, early = party(shapes_server, shapes_server)
    host.host("start")
    early.ink(SCRAWL, round=early.until(phase="drawing")["round"])
    late, watcher = (connect(shapes_server, new_player(shapes_server.url)) for _ in range(2))
    late.enter(host.room["code"], name="Late")
    watcher.enter(host.room["code"], watch=True)
    assert late.draw_in_room()["won"]
    assert "error" in watcher.draw_in_room()
    assert eventually(lambda: watcher.canvas(early))["path"]
    host.host("show", round=host.room["round"], member=early.id, shown=False)
    eventually(lambda: watcher.canvas(early)["path"] == "")


def test_a_classroom_shows_a_drawing_only_once_recognised_or_approved(
    shapes_server, party, connect
):
    teacher, pupil, other = party(*[shapes_server] * 3, classroom=True)
    assert "Player" not in json.dumps(other.room)
    screen = connect(shapes_server, teacher.browser)
    screen.enter(teacher.room["code"], screen=True)
    teacher.host("start")
    round_id = pupil.until(phase="drawing")["round"]
    other.ink(SCRAWL, round=round_id)
    assert eventually(lambda: teacher.canvas(other))["path"]
    assert eventually(lambda: screen.canvas(other))["path"] == ""
    count = pupil.draw_in_room()["count"]
    recognised = eventually(lambda: screen.canvas(pupil).get("path"))
    pupil.ink(SCRAWL, count, round=round_id)
    teacher.host("show", round=round_id, member=other.id, shown=True)
    eventually(lambda: screen.canvas(other)["path"])
    assert screen.canvas(pupil)["path"] == recognised


def test_a_class_guesses_at_the_whole_drawing_with_no_help_from_the_teacher(shapes_server, party):
    teacher, drawer, guesser = party(*[shapes_server] * 3, classroom=True, mode="duel")
    teacher.host("start")
    word, round_id = drawer.until(phase="drawing")["word"], drawer.room["round"]
    guesser.until(phase="drawing")
    count = drawer.draw_in_room()["count"]
    first = eventually(lambda: guesser.canvas(drawer).get("path"))
    drawer.ink(wire(SHAPES[word][-1:]), count, round=round_id)
    eventually(lambda: guesser.canvas(drawer)["path"].count("M") == first.count("M") + 1)
    assert guesser.canvas(drawer)["guess"] is None


def test_a_near_miss_is_told_only_to_its_sender(shapes_server, party):
    host, drawer, guesser = party(*[shapes_server] * 3, mode="duel")
    host.host("start")
    word, round_id = drawer.until(phase="drawing")["word"], drawer.room["round"]
    said = [f"not a {word}", "pi\0g\u202e\x1b", f"it's a {word}"]
    acks = [guesser.call("answer", round=round_id, text=text) for text in said]
    assert acks == [{"right": False, "close": True}, {"right": False}, {"right": True}]
    host.until(phase="review")
    [remark] = (view["text"] for event, view in host.heard if event == "remark")
    assert remark.replace(" ", "") == "pig"


def test_a_class_plays_its_teachers_words_until_they_are_deleted(server, party):
    teacher, pupil = party(server, server, classroom=True, theme="taught")
    for who, word in [(teacher, "kite"), (pupil, "something rude")]:
        lesson = {"format": 1, "words": {word: kites(3)}}
        who.browser.post(f"{server.url}/api/taught", json=lesson).raise_for_status()
    teacher.call("leave")
    pupil.until(host=pupil.id)
    assert pupil.host("start", options={"theme": "food"})["reason"] == "notAllowed"
    assert pupil.host("start") == {}
    assert pupil.until(phase="drawing")["word"] == "kite"
    teacher.browser.post(f"{server.url}/me/forget").raise_for_status()
    assert pupil.wait_for("out") == {"reason": "closed"}
    with closing(sqlite3.connect(server.settings["INKLING_DATA"] / "inkling.db")) as database:
        query = "SELECT state FROM rooms WHERE code = ?"
        [(state,)] = database.execute(query, [pupil.room["code"]])
    assert "kite" not in state
    assert teacher.id not in state
    assert json.loads(state)["teacher"] is None


def test_forgetting_the_word_that_is_being_played_ends_the_game(server, party):
    host, player = party(server, server, theme="taught")
    lesson = {"format": 1, "words": {"kite": kites(3)}}
    host.browser.post(f"{server.url}/api/taught", json=lesson).raise_for_status()
    host.host("start")
    player.until(phase="drawing")
    host.browser.post(f"{server.url}/api/taught/forget", json={"word": "kite"}).raise_for_status()
    assert player.until(phase="podium")["word"] is None


def test_a_win_its_drawing_and_its_approval_outlast_kill_9(shapes_model, tmp_path, party, connect):
    with Server(tmp_path, INKLING_MODEL=shapes_model) as server:
        teacher, pupil, _ = party(server, server, server, classroom=True)
        teacher.host("start")
        word, round_id = pupil.until(phase="drawing")["word"], pupil.room["round"]
        assert pupil.ink(wire(SHAPES[word]), round=round_id, pens=[[0, "#ff8800", 20]])["won"]
        server.kill()
        server.start()
        pupil, screen = connect(server, pupil.browser), connect(server, teacher.browser)
        pupil.enter(teacher.room["code"])
        assert pupil.ink(SCRAWL, round=round_id)["won"]
        screen.enter(teacher.room["code"], screen=True)
        canvas = eventually(lambda: screen.canvas(pupil))
        assert canvas["path"].count("M") == len(SHAPES[word])
        kept = json.loads(pupil.browser.get(f"{server.url}/me/drawings.ndjson").text)
        assert (kept["recognized"], len(kept["drawing"])) == (True, len(SHAPES[word]))
        assert canvas["pens"] == kept["pens"] == [[0, "#ff8800", 20]]


def test_a_classroom_hears_only_safe_words(server, party):
    teacher, drawer, guesser = party(
        server, server, server, classroom=True, mode="duel", theme="food"
    )
    teacher.host("start")
    round_id = drawer.until(phase="drawing")["round"]
    sword = [line((480, 700), (480, 200), (512, 120), (544, 200), (544, 700))]
    sword += [line((380, 700), (640, 700)), line((490, 700), (490, 860), (534, 860), (534, 700))]
    assert drawer.ink(wire(sword))["error"]
    assert "sword" not in json.dumps(drawer.ink(wire(sword), round=round_id))
    for text in ("something rude", "rifle", "a hedgehgo"):
        guesser.call("answer", round=round_id, text=text)
    assert teacher.wait_for("remark")["text"] == "hedgehog"


def test_fifty_behind_one_address_get_in_and_guessing_codes_does_not(
    shapes_model, tmp_path, party, connect
):
    with Server(tmp_path, INKLING_MODEL=shapes_model) as server:
        host, *_ = party(*[server] * 51)
        code, reasons = host.room["code"], []
        for _ in range(13):
            guesser = connect(server, new_player(server.url))
            reasons += [guesser.enter(f"BBBB{n:02}", watch=True)["reason"] for n in range(11)]
        assert reasons.count("noRoom") == 120
        pupil = connect(server, new_player(server.url))
        assert pupil.enter(code, name="By code")["reason"] == "tooOften"
        assert "room" in pupil.enter(code, name="By link", key=host.key)


@pytest.mark.parametrize(
    ("event", "payload"),
    [
        ("enter", {}),
        ("enter", {"code": "\0", "key": "é"}),
        ("host", {"do": "configure", "options": {"rounds": 0}}),
        ("host", {"do": "explode"}),
        ("ink", {"from": 0, "points": [], "round": "X.Y.Z"}),
        ("finish", {}),
        ("play", {}),
    ],
)
def test_bad_messages_in_a_room_are_refused_clearly(shapes_server, party, event, payload):
    [host] = party(shapes_server)
    assert "failed to handle" not in host.call(event, **payload)["error"]
