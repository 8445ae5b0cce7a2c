"""Runs games against the real clock, and tells the database and the players of each change."""

import copy
import secrets
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from weakref import WeakValueDictionary

import gevent

from inkling.game.deck import Deck
from inkling.game.rules import Game, Mode
from inkling.store.games import GameStore
from inkling.store.thread import DatabaseThread

GRACE = 0.02  # Seconds. A timer that fired a hair early would find nothing to end.


class Referee:
    def __init__(
        self,
        deck: Deck,
        store: GameStore,
        database: DatabaseThread,
        announce: Callable[[Game], None],
    ) -> None:
        self.deck = deck
        self._store = store
        self._database = database
        self._announce = announce
        # A reconnect can overlap its old connection, and the two must share one game.
        self._games: WeakValueDictionary[str, Game] = WeakValueDictionary()

    def begin(self, player: str | None, mode: Mode) -> Game:
        game = Game.begin(secrets.token_urlsafe(16), player, mode, self.deck)
        self._games[game.id] = game
        self._save(game)
        return game

    def resume(self, game_id: str, player: str | None, mode: Mode) -> Game | None:
        game = (
            self._games.get(game_id)
            or self._database.submit(partial(self._store.load, game_id)).result()
        )
        if game is None or game.player != player or game.mode is not mode:
            return None
        if not all(each.word in self.deck for each in game.rounds):
            return None  # It was begun under a model with other words.
        if game.id not in self._games:
            self._games[game.id] = game
            self._watch_clock(game)
        game = self._games[game.id]
        self._tick(game)
        return game

    def score_to_beat(self, game: Game) -> int:
        return self._database.submit(partial(self._store.score_to_beat, game)).result()

    @contextmanager
    def changing(self, game: Game) -> Iterator[float]:
        """Give the time to apply a rule with, then see to whatever the rule changed."""
        version = game.version
        yield time.time()
        if game.version != version:
            self._save(game)
            self._watch_clock(game)
            self._announce(game)

    def _watch_clock(self, game: Game) -> None:
        if game.round.running:
            gevent.spawn_later(game.round.remaining(time.time()) + GRACE, self._tick, game)

    def _tick(self, game: Game) -> None:
        with self.changing(game) as now:
            game.tick(now)

    def _save(self, game: Game) -> None:
        """Queue the write: ink never waits on the database."""
        self._database.submit(partial(self._store.save, copy.deepcopy(game)))
