"""Runs games against the real clock, and tells the database and the players of each change."""

import secrets
import time
from collections.abc import Callable, Iterator, Set
from contextlib import contextmanager
from dataclasses import replace
from weakref import WeakValueDictionary

import gevent

from inkling.game.deck import Deck
from inkling.game.rules import Game, Mode
from inkling.store.games import GameStore
from inkling.store.thread import DatabaseThread

GRACE = 0.02  # Seconds. A timer that fired a hair early would find nothing to end.


class RunningGames:
    def __init__(
        self, store: GameStore, database: DatabaseThread, announce: Callable[[Game], None]
    ) -> None:
        self._store = store
        self._database = database
        self._announce = announce
        # A reconnect can overlap its old connection, and the two must share one game.
        self._games: WeakValueDictionary[str, Game] = WeakValueDictionary()

    def begin(
        self, game_id: str | None, player: str | None, mode: Mode, deck: Deck, script: list[str]
    ) -> Game:
        game = Game.begin(game_id or secrets.token_urlsafe(16), player, mode, deck, script)
        self._games[game.id] = game
        self._save(game)
        return game

    def resume(self, game_id: str, player: str | None, mode: Mode, known: Set[str]) -> Game | None:
        # While saves are held, the stored game is an old one, or there is none yet.
        held = self._games.get(game_id)
        stored = self._database.run(self._store.load, game_id) or held
        if stored is None or stored.player != player or stored.mode is not mode:
            return None
        if not known >= {*stored.script, *(each.word for each in stored.rounds)}:
            return None  # It was begun under a model with other words.
        game = self._games.setdefault(game_id, stored)
        if stored.version >= game.version:  # It may have been played on at another server.
            game.rounds, game.version = stored.rounds, stored.version
        self._tick(game)
        self._watch_clock(game)
        return game

    def score_to_beat(self, game: Game) -> int:
        return self._database.run(self._store.score_to_beat, game)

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
        snapshot = replace(game, rounds=[replace(each) for each in game.rounds])
        saved = self._database.submit(self._store.save, snapshot)
        saved.add_done_callback(lambda _: game)  # This reference keeps it in `_games` until then.
