"""Coming back to a game: in another tab, at another server, or after an outage."""

import requests

from client import new_player
from inkling.game.rules import Game, Mode, Outcome, Round


def test_the_drawings_of_reverse_mode_are_there_for_another_tab(server, connect):
    browser = new_player(server.url)
    first, second = connect(server, browser), connect(server, browser)
    game = first.play(mode="reverse")
    first.call("watch", round=game["round"])
    drawn = first.wait_for("ending")["strokes"]
    first.move_on()
    second.play(mode="reverse", game=game["id"])
    assert second.call("review")["drawings"] == [{"strokes": drawn, "pens": []}, None]


def test_a_friend_keeps_their_game_when_its_challenge_is_deleted(server, connect):
    sender, friend = new_player(server.url), new_player(server.url)
    first = connect(server, sender)
    sent = first.play(words=["star"])["id"]
    first.draw_the_word()
    own = connect(server, friend).play(words=sent)["id"]
    sender.post(f"{server.url}/me/forget")
    link = f"{server.url}/challenge/{sent}?own={own}"
    assert f'data-words="{own}"' in friend.get(link).text
    assert connect(server, friend).play(words=own)["id"] == own
    stranger = requests.get(link, timeout=20)
    assert (stranger.status_code, "here any more" in stranger.text) == (404, True)


def test_a_word_that_is_asked_for_after_an_outage_waits_for_ink(server, connect):
    client = connect(server)
    game = client.call("next", round=client.play()["round"], wait=True)["game"]
    assert (len(game["rounds"]), game["running"]) == (2, False)


def test_two_copies_of_a_game_keep_the_wins_of_both():
    won, lost = Round("a", 0, Outcome.WON, 3, 185), Round("a", 0, Outcome.TIMED_OUT, 20)
    first = Game("g", "p", Mode.CLASSIC, 6, [won], version=2)
    second = Game("g", "p", Mode.CLASSIC, 6, [lost, Round("b", 0, Outcome.WON, 9, 155)], version=4)
    tied = Game("g", "p", Mode.CLASSIC, 6, [lost], version=2)
    for one, other, score in ((first, second, 340), (first, tied, 185)):
        for both in (one.merged(other), other.merged(one)):
            assert both.score == score
    assert first.merged(tied).version > tied.version
