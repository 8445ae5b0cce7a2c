import time

from client import new_player
from running import Server
from shapes import SHAPES, wire


def test_a_whole_game_sets_the_score_to_beat(shapes_server, connect):
    client = connect(shapes_server, new_player(shapes_server.url))
    assert not client.play()["running"]
    for _ in range(6):
        assert client.draw_the_word()["won"]
        game = client.move_on()
    assert game["over"]
    assert len({each["word"] for each in game["rounds"]}) == 6
    assert game["score"] == sum(each["points"] for each in game["rounds"]) > 600
    client.play()
    assert client.best == game["score"]


def test_only_ink_for_the_present_round_can_win_it(shapes_server, connect):
    client = connect(shapes_server)
    first = client.play()
    word = client.move_on()["rounds"][-1]["word"]
    assert "error" in client.ink(wire(SHAPES[word]), round=first["round"])
    assert "error" in client.call("next", round=first["round"])
    assert "won" not in client.ink(wire(SHAPES[word]))
    assert not client.ink([[5, 5, 0, 1, 0]], round=client.game["round"])["won"]
    assert client.move_on()["score"] == 0


def test_a_game_is_its_players_alone(shapes_server, connect):
    owner = connect(shapes_server, new_player(shapes_server.url))
    game = owner.play()
    for browser in (new_player(shapes_server.url), None):
        stranger = connect(shapes_server, browser)
        assert stranger.play(game=game["id"])["id"] != game["id"]
        assert "error" in stranger.call("next", round=game["round"])
    assert connect(shapes_server, owner.browser).play(game=game["id"]) == game


def test_a_restart_loses_nothing_and_the_server_ends_the_round(shapes_model, tmp_path, connect):
    with Server(tmp_path, INKLING_MODEL=shapes_model) as server:
        client = connect(server, new_player(server.url))
        client.play(mode="streak")
        client.draw_the_word()
        began = time.monotonic()
        before = client.move_on()
        server.stop()
        server.start()
        client = connect(server, client.browser)
        game = client.play(mode="streak", game=before["id"])
        assert (game["round"], game["rounds"][0]) == (before["round"], before["rounds"][0])
        if not game["over"]:
            game = client.wait_for("game", lambda game: game["over"])
        assert time.monotonic() - began >= 20
        assert game["rounds"][-1]["outcome"] == "timed_out"
        assert not client.draw_the_word()["won"]
        assert client.move_on()["score"] == 1
