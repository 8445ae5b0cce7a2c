"""Whatever a player does, in however many tabs, wins are kept and deletions hold."""

import json
import sqlite3

import pytest
import requests
from hypothesis import HealthCheck, Phase, seed, settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    invariant,
    precondition,
    rule,
    run_state_machine_as_test,
)

from client import Client, eventually, new_player
from running import Server
from shapes import SHAPES, line, wire

SLIP = line((20, 20), (20, 60))
MOST_TABS = 3
tabs = st.integers(0, MOST_TABS - 1)


class Tab:
    """The worst of pages: it sends its ink again after every reconnect, even deleted ink."""

    def __init__(self, url, browser, words, game=None):
        self.url, self.browser, self.words = url, browser, words
        self.game, self.strokes = game, []
        self.connect()

    def connect(self):
        self.client = Client(self.url, self.browser)
        self.join()

    def join(self):
        before = self.game
        self.game = self.client.play(words=self.words, game=before and before["id"])
        if before and before["round"] != self.game["round"] and before["id"] == self.game["id"]:
            self.strokes = []

    def send(self):
        return self.client.ink(wire(self.strokes), round=self.game["round"])


class Player(RuleBasedStateMachine):
    def __init__(self, server, other, faults):
        super().__init__()
        self.server, self.other = server, other
        self.folder = server.settings["INKLING_DATA"]
        self.database = sqlite3.connect(self.folder / "inkling.db", timeout=20)
        self.browser = new_player(server.url)
        self.tabs, self.faults = [], faults
        self.wins = {}  # By round: the strokes that must be kept.
        self.deleted_rounds, self.deleted_games, self.games = set(), set(), set()
        self.daily = None
        self.open_tab("daily")
        self.draw_the_word(0, details=0)

    def teardown(self):
        for tab in self.tabs:
            tab.client.close()
        self.database.close()

    def tab(self, number):
        return self.tabs[number % len(self.tabs)]

    def rows(self, query, *values):
        return self.database.execute(query, values).fetchall()

    def stored(self, round_id):
        rows = self.rows("SELECT won, strokes, id FROM drawings WHERE round = ?", round_id)
        return rows and (rows[0][0], json.loads(rows[0][1]), rows[0][2])

    def send(self, tab, in_outage=False):
        ack = tab.send()
        if ack.get("reason") == "noRound":
            tab.join()
            ack = tab.send()
        round_id = tab.game["round"]
        if ack.get("won") and round_id not in self.wins.keys() | self.deleted_rounds:
            self.wins[round_id] = list(tab.strokes)
            if not in_outage:  # Read from the file at once, past the server's queue.
                game, number = round_id.rsplit(".", 1)
                query = "SELECT outcome FROM rounds WHERE game = ? AND number = ?"
                assert self.rows(query, game, number) == [("won",)]
                assert self.stored(round_id)[0]

    @rule(words=st.sampled_from(["daily", None]))
    @precondition(lambda self: len(self.tabs) < MOST_TABS)
    def open_tab(self, words):
        self.tabs.append(Tab(self.server.url, self.browser, words))

    @rule(number=tabs)
    @precondition(lambda self: len(self.tabs) < MOST_TABS)
    def duplicate_tab(self, number):
        old = self.tab(number)
        self.tabs.append(new := Tab(self.server.url, self.browser, old.words, old.game))
        new.strokes = list(old.strokes) if new.game["round"] == old.game["round"] else []
        self.send(new)

    @rule(number=tabs)
    @precondition(lambda self: len(self.tabs) > 1)
    def leave(self, number):
        self.tabs.pop(number % len(self.tabs)).client.close()

    @rule(number=tabs)
    def reload(self, number):
        tab = self.tab(number)
        tab.client.close()
        tab.connect()
        self.send(tab)

    @rule(number=tabs, details=st.integers(0, 2))
    def draw_the_word(self, number, details, in_outage=False):
        tab = self.tab(number)
        tab.join()
        if (round_id := tab.game["round"]) in self.wins:  # To the server this may be an undo.
            self.wins[round_id] = [each for each in self.wins[round_id] if each is not SLIP]
        tab.strokes = list(SHAPES[tab.game["rounds"][-1]["word"]])
        self.send(tab, in_outage)
        for _ in range(details):
            self.add_a_stroke(number)

    @rule(number=tabs)
    def add_a_stroke(self, number):
        tab = self.tab(number)
        round_id, before = tab.game["round"], list(tab.strokes)
        tab.strokes.append(SLIP)
        self.send(tab)
        if tab.game["round"] == round_id and self.wins.get(round_id) == before:
            self.wins[round_id] = list(tab.strokes)

    @rule(number=tabs)
    def clear_and_slip(self, number):
        tab = self.tab(number)
        for tab.strokes in ([], [SLIP]):
            self.send(tab)

    @rule(number=tabs)
    def press_next(self, number):
        tab = self.tab(number)
        tab.client.call("next", round=tab.game["round"])
        tab.join()

    @rule(choice=st.integers(0, 9), elsewhere=st.booleans())
    def delete_a_drawing(self, choice, elsewhere):
        if not self.wins:
            return
        round_id = list(self.wins)[choice % len(self.wins)]
        drawing = self.stored(round_id)[2]
        self.post(f"/me/drawings/{drawing}", elsewhere, act="delete")
        del self.wins[round_id]
        self.deleted_rounds.add(round_id)
        assert drawing.encode() not in self.files()

    @rule(elsewhere=st.booleans())
    def delete_everything(self, elsewhere):
        self.post("/me/forget", elsewhere)
        self.deleted_games |= self.games
        self.wins, self.games, self.daily = {}, set(), None
        held = self.files()
        assert not [game for game in self.deleted_games if game.encode() in held]
        for tab in self.tabs:  # They may not have heard yet.
            tab.send()
            tab.client.call("next", round=tab.game["round"])
            tab.client.wait_for("deleted", lambda deleted: deleted["everything"])
            tab.strokes = []
            tab.join()

    @rule(number=tabs)
    def win_in_an_outage(self, number):
        if not self.spend("outage"):
            return
        self.press_next(number)
        self.database.execute("BEGIN EXCLUSIVE")
        self.draw_the_word(number, details=0, in_outage=True)
        self.database.rollback()
        eventually(lambda: requests.get(f"{self.server.url}/readyz").ok)

    @rule(number=tabs)
    def win_as_the_server_is_killed(self, number):
        if not self.spend("kill"):
            return
        self.press_next(number)
        self.draw_the_word(number, details=0)
        self.server.kill()
        self.server.start()
        self.wins_are_kept_whole()
        for each in range(len(self.tabs)):
            self.reload(each)

    def spend(self, fault):
        """A fault takes seconds, so the whole run has only a few."""
        self.faults[fault] -= 1
        return self.faults[fault] >= 0

    def post(self, path, elsewhere, **form):
        url = (self.other if elsewhere else self.server).url + path
        assert self.browser.post(url, form, allow_redirects=False).status_code == 303

    def files(self):
        return b"".join(each.read_bytes() for each in self.folder.glob("inkling.db*"))

    @invariant()
    def wins_are_kept_whole(self):
        self.browser.get(f"{self.server.url}/me/drawings.ndjson")  # It waits for queued writes.
        for round_id, strokes in self.wins.items():
            won, kept, _ = self.stored(round_id)
            assert won
            shape = [each for each in strokes if each is not SLIP]
            assert starts(kept[: len(shape)]) == pytest.approx(starts(shape), abs=1)
            assert len(kept) >= len(strokes)

    @invariant()
    def what_was_deleted_stays_deleted(self):
        rounds = {round_id for (round_id,) in self.rows("SELECT round FROM drawings")}
        games = {game for (game,) in self.rows("SELECT id FROM games")}
        games |= {round_id.rsplit(".", 1)[0] for round_id in rounds}
        assert not rounds & self.deleted_rounds
        assert not games & self.deleted_games

    @invariant()
    def there_is_one_daily(self):
        self.games |= {tab.game["id"] for tab in self.tabs}
        for game in (tab.game for tab in self.tabs if tab.words == "daily"):
            self.daily = self.daily or game
            assert game["id"] == self.daily["id"] or game["day"] != self.daily["day"]


def starts(strokes):
    return [axis[0] for stroke in strokes for axis in stroke]


def test_wins_are_kept_and_deletions_hold(shapes_model, tmp_path):
    shared = {"INKLING_MODEL": shapes_model}
    with Server(tmp_path, **shared) as server, Server(tmp_path, **shared) as other:
        quick = settings(
            max_examples=12,
            stateful_step_count=12,
            phases=[Phase.generate],  # Real servers are too slow to shrink against.
            suppress_health_check=list(HealthCheck),
        )
        faults = {"outage": 2, "kill": 1}
        run_state_machine_as_test(seed(1)(lambda: Player(server, other, faults)), settings=quick)
