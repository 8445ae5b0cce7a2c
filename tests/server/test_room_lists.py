"""A host's list in a room, with each kind of judge."""

import json

import pytest

import large_model
from client import eventually
from large_model import HEART, VOLCANO, written
from running import Server
from shapes import SHAPES, kites, wire


def draw(player, strokes):
    return player.ink(wire(strokes), round=player.until(phase="drawing")["round"])


def say(player, text):
    return player.call("answer", round=player.until(phase="drawing")["round"], text=text)


def test_rounds_fit_the_list_which_only_its_author_is_sent(server, party, connect):
    lines = ["casa = house", "<b>sol</b> = sun"]
    host, player = party(server, server, words=lines)
    screen = connect(server, host.browser)
    screen.enter(host.room["code"], screen=True)
    assert host.until(listed=2)["options"]["words"] == lines
    assert host.host("configure", options={"seconds": None, "words": "\n".join(lines)}) == {}
    host.host("start")
    shown = []
    for number in (1, 2):
        shown.append(player.until(phase="drawing", number=number, length=2)["word"])
        unplayed = {"casa", "<b>sol</b>"} - set(shown)
        assert not [x for x in unplayed if x in json.dumps([player.heard, screen.heard])]
        assert draw(player, SHAPES[player.room["sought"]])["won"]
        host.until(phase="review", number=number)
        host.move_room_on()
    assert sorted(shown) == ["<b>sol</b>", "casa"]
    host.until(phase="podium")


@pytest.mark.parametrize(("words", "reason"), [("---", "emptyList"), ("x" * 61, "longEntry")])
def test_a_refused_list_leaves_the_last_one(server, party, words, reason):
    [host] = party(server, words=["cat"])
    assert host.host("configure", options={"words": words})["reason"] == reason
    assert host.enter(host.room["code"])["room"]["options"]["words"] == ["cat"]


def test_a_stand_in_plays_the_teachers_list_and_can_neither_see_nor_change_it(server, party):
    teacher, pupil = party(server, server, classroom=True, words=["casa = house", "sol = sun"])
    teacher.call("leave")
    options = pupil.until(host=pupil.id)["options"]
    assert options["words"] is None
    for words in ([], ["rude"]):
        for do in ("configure", "start"):
            assert pupil.host(do, options={**options, "words": words})["reason"] == "notAllowed"
    assert pupil.host("start", options=options) == {}
    assert pupil.until(phase="drawing")["word"] in ("casa", "sol")


def test_a_list_outlasts_a_restart_and_goes_with_its_authors_data(tmp_path, party, connect):
    with Server(tmp_path) as server:
        host, player = party(server, server, words=["casita = house", "solecito = sun"])
        code = host.room["code"]
        host.host("start")
        word = player.until(phase="drawing")["word"]
        server.stop()
        server.start()
        player = connect(server, player.browser)
        assert player.enter(code)["room"]["word"] == word
        host.browser.post(f"{server.url}/me/forget").raise_for_status()
        assert player.until(phase="podium", listed=0)["options"]["words"] == []
        stored = b"".join(each.read_bytes() for each in tmp_path.glob("*.db*"))
        assert code.encode() in stored
        assert b"casita" not in stored


def test_a_class_closes_when_its_teacher_deletes_their_data(server, party):
    teacher, pupil = party(server, server, classroom=True)
    teacher.host("start")
    teacher.browser.post(f"{server.url}/me/forget").raise_for_status()
    assert pupil.wait_for("out") == {"reason": "closed"}
    assert pupil.enter(pupil.room["code"])["reason"] == "closed"


def test_a_big_screen_goes_on_when_whoever_opened_it_leaves(server, party, connect):
    teacher, pupil = party(server, server, classroom=True)
    screen, code = connect(server, teacher.browser), teacher.room["code"]
    screen.enter(code, screen=True)
    teacher.call("leave")
    pupil.until(host=pupil.id)
    pupil.host("start")
    screen.until(phase="drawing")
    assert len(screen.enter(code, screen=True, you=screen.id)["room"]["members"]) == 1


@pytest.mark.parametrize("mode", ["race", "duel"])
def test_a_taught_word_is_played_from_a_list(server, party, mode):
    host, drawer, _ = party(server, server, server, mode=mode, words=["cometa = kite"])
    *lesson, drawing = kites(11)
    taught = {"format": 1, "words": {"kite": lesson}}
    host.browser.post(f"{server.url}/api/taught", json=taught).raise_for_status()
    host.host("start")
    assert drawer.until(phase="drawing")["judge"] == "taught"
    assert draw(drawer, drawing)["won"]


@pytest.mark.parametrize("typed", ["Perro", "it's a dog"])
def test_a_guess_may_be_the_label_or_its_word(server, party, typed):
    host, _, guesser = party(server, server, server, mode="duel", words=["el perro 🐕 = dog"])
    host.host("start")
    assert set(guesser.until(phase="drawing")["blanks"].values()) == {"__ _____ _"}
    assert say(guesser, typed) == {"right": True}


def test_what_only_looks_alike_is_a_wrong_guess(server, party):
    host, _, guesser = party(server, server, server, mode="duel", words=["broccoli"])
    host.host("start")
    assert say(guesser, "tree") == {"right": False}


def test_without_the_large_model_people_guess_and_inkling_sits_out(server, party):
    host, drawer, guesser = party(server, server, server, mode="duel", words=["volcano"])
    host.host("start")
    guesser.until(judge="people", needs_large=True)
    assert draw(drawer, VOLCANO)["guesses"] == []
    assert say(guesser, "volcano") == {"right": True}
    assert guesser.until(phase="review")["ai"]["points"] == 0
    assert guesser.member()["points"] == guesser.member(drawer)["points"] > 0


@pytest.mark.parametrize("classroom", [False, True])
def test_the_host_ticks_the_drawings_that_no_model_can_judge(server, party, classroom):
    host, right, wrong = party(server, server, server, classroom=classroom, words=["Oma's 生日"])
    host.host("start")
    round_id = host.until(phase="drawing", judge="people")["round"]
    assert host.host("accept", round=round_id, member=right.id)["reason"] == "drawingChanged"
    for player in (right, wrong):
        assert draw(player, SHAPES["star"])["won"] is False
        eventually(lambda player=player: host.canvas(player))
    assert wrong.host("accept", round=round_id, member=wrong.id)["reason"] == "notAllowed"
    host.move_room_on()
    for player, accepted in [(wrong, True), (wrong, False), (right, True)]:
        assert host.host("accept", round=round_id, member=player.id, accepted=accepted) == {}
    eventually(lambda: wrong.member(right)["points"] == 100 and wrong.canvas(right).get("path"))
    assert wrong.member()["points"] == 0


def test_a_new_word_is_won_by_drawing_it_and_not_by_writing_it(large_server, party):
    host, first, writer = party(*[large_server] * 3, words=["volcán = volcano"])
    host.host("start")
    draw(writer, written("volcano"))
    assert draw(first, VOLCANO)["won"] is False
    assert not writer.wait_for("seen")["won"]
    assert first.wait_for("seen")["won"]
    eventually(lambda: host.member(first)["seconds"])
    assert host.member(writer)["seconds"] is None
    eventually(lambda: host.canvas(first)["path"].count("M") == len(VOLCANO))
    assert "volcán" in first.browser.get(f"{large_server.url}/me").text


def test_a_known_word_gets_a_second_look_too(large_server, party):
    host, player = party(large_server, large_server, words=["mountain"])
    host.host("start")
    assert player.until(phase="drawing")["judge"] == "small"
    assert draw(player, VOLCANO)["won"] or player.wait_for("seen")["won"]
    eventually(lambda: host.member(player)["points"])


def test_a_win_counts_from_its_ink_though_the_round_ends_first(large_server, party):
    host, first, second = party(*[large_server] * 3, words=["heart"], rounds=1)
    host.host("start")
    for player in (first, second):
        draw(player, HEART)
    host.host("move_on", round=first.room["round"], phase="drawing")
    eventually(lambda: host.member(first)["seconds"] and host.member(second)["seconds"])
    assert host.member(first)["seconds"] < host.member(second)["seconds"]


def test_the_large_model_plays_against_a_class_and_keeps_the_secret(large_server, party):
    host, drawer, guesser = party(
        *[large_server] * 3, classroom=True, mode="duel", words=["volcano"]
    )
    host.host("start")
    draw(drawer, written("volcano"))
    assert not drawer.wait_for("seen")["won"]
    assert not guesser.canvas(drawer).get("path")
    draw(drawer, VOLCANO)
    guesser.until(lambda room: room["ai"]["seconds"] is not None)
    eventually(lambda: guesser.canvas(drawer).get("path"))
    assert "volcano" not in json.dumps(guesser.heard)


def test_a_model_that_goes_leaves_the_word_to_people(tmp_path, party):
    model = tmp_path / "model"
    model.symlink_to(large_model.folder())
    with Server(tmp_path, INKLING_LARGE_MODEL=model) as server:
        host, player = party(server, server, words=["volcano"])
        host.host("start")
        player.until(judge="large")
        model.unlink()
        player.until(judge="people", needs_large=True)
