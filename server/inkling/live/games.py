"""Runs games against the real clock, and tells the database and the players of each change."""

import time
from collections.abc import Callable, Iterator
from concurrent.futures import Future
from contextlib import contextmanager
from dataclasses import replace
from weakref import WeakValueDictionary

import gevent

from inkling.game.rules import Game
from inkling.store.deletions import DeletedError
from inkling.store.games import GameStore
from inkling.store.thread import DatabaseThread

GRACE = 0.02  # Seconds. A timer that fired a hair early would find nothing to end.


class RunningGames:
    def __init__(
        self,
        store: GameStore,
        database: DatabaseThread,
        announce: Callable[[Game], None],
        abandon: Callable[[Game], None],
        await_verdicts: Callable[[str], None],
    ) -> None:
        """`abandon` is called for a game that turns out to have been deleted."""
        self._store, self._database = store, database
        self._announce, self._abandon = announce, abandon
        self._await_verdicts = await_verdicts
        # A reconnect can overlap its old connection, and the two must share one game.
        self._games: WeakValueDictionary[str, Game] = WeakValueDictionary()
        self._unstored_wins: dict[str, Future[None]] = {}

    def add(self, game: Game) -> Game:
        """Two tabs may begin the same daily at once, and then both get the first one's."""
        game = self._games.setdefault(game.id, game)
        self._save(game)
        return game

    def find(self, game_id: str, player: str | None, forgotten_at: float | None) -> Game | None:
        # While saves are held, the stored game is an old one, or there is none yet.
        held = self._games.get(game_id)
        if held and forgotten_at and held.since <= forgotten_at:
            held = None
        game = self._database.run(self._store.load, game_id) or held
        return game if game and game.player == player else None

    def resume(self, found: Game) -> Game:
        game = self._games.setdefault(found.id, found)
        both = game.merged(found)  # It may have been played on at another server.
        game.rounds, game.version = both.rounds, both.version
        self._tick(game)
        self._watch_clock(game)
        return game

    def stored(self, game: Game) -> bool:
        """Wait until its wins are stored. In an outage, say that they are not, and play on."""
        saving = self._unstored_wins.get(game.id)
        return saving is None or self._database.wait(saving)

    def score_to_beat(self, game: Game) -> int:
        return self._database.run(self._store.score_to_beat, game)

    @contextmanager
    def changing(self, game: Game) -> Iterator[float]:
        """Give the time to apply a rule with, then see to whatever the rule changed."""
        version, wins = game.version, game.wins
        yield time.time()
        if game.version != version:
            saving = self._save(game)
            self._watch_clock(game)
            if game.wins > wins:
                self._follow_win(game, saving)
            self._announce(game)

    def _follow_win(self, game: Game, saving: Future[None]) -> None:
        """The winning drawing was queued first, so it is stored by the time that the game is."""
        late = False

        def done(_: object) -> None:
            if self._unstored_wins.get(game.id) is saving:
                del self._unstored_wins[game.id]
                if late:
                    self._announce(game)

        self._unstored_wins[game.id] = saving
        saving.add_done_callback(done)
        late = not self._database.wait(saving)

    def _watch_clock(self, game: Game) -> None:
        if game.round.running:
            gevent.spawn_later(game.round.remaining(time.time()) + GRACE, self._tick, game)

    def _tick(self, game: Game) -> None:
        round_id = game.round_id
        if game.awaits_verdict and game.round.running and not game.in_time(time.time()):
            self._await_verdicts(round_id)
            if game.round_id == round_id:
                game.awaits_verdict = False
        with self.changing(game) as now:
            game.tick(now)

    def _save(self, game: Game) -> Future[None]:
        def done(saved: Future[None]) -> None:  # It also keeps the game in `_games` until then.
            if isinstance(saved.exception(), DeletedError):
                self._abandon(game)

        snapshot = replace(game, rounds=[replace(each) for each in game.rounds])
        saving = self._database.submit(self._store.save, snapshot)
        saving.add_done_callback(done)
        return saving
