"""Save and load games. Every call blocks, so the server makes them on the database thread."""

import time
from dataclasses import asdict, fields

from sqlalchemy import Engine, delete, func, insert, select

from inkling.game.rules import Game, Mode, Outcome, Round
from inkling.store.database import read_only, upsert, wrote_a_row
from inkling.store.tables import games, rounds

ABANDONED_LIFETIME = 24 * 3600  # Seconds that a game is kept if it is nobody's, or was never begun.


class GameStore:
    def __init__(self, engine: Engine) -> None:
        self._engine = engine

    def save(self, game: Game) -> None:
        """Write the whole game, so that a save that failed is made good by the next.

        A server that the player has left may still time their round out. Its copy is no newer.
        """
        state = {"version": game.version, "score": game.score, "saved_at": time.time()}
        fixed = {name: getattr(game, name) for name in ("id", "player", "mode", "length", "script")}
        query = upsert(self._engine, games).values(**fixed, **state)
        older = games.c.version < game.version
        query = query.on_conflict_do_update(index_elements=["id"], set_=state, where=older)
        played = [
            {"game": game.id, "number": number, **asdict(each)}
            for number, each in enumerate(game.rounds, 1)
        ]
        with self._engine.begin() as connection:
            if wrote_a_row(connection, query):
                connection.execute(delete(rounds).where(rounds.c.game == game.id))
                connection.execute(insert(rounds), played)

    @read_only
    def load(self, game_id: str) -> Game | None:
        columns = [rounds.c[each.name] for each in fields(Round)]
        query = select(*columns).where(rounds.c.game == game_id).order_by(rounds.c.number)
        with self._engine.begin() as connection:
            row = connection.execute(select(games).where(games.c.id == game_id)).first()
            played = [
                Round(**{**each, "outcome": each["outcome"] and Outcome(each["outcome"])})
                for each in connection.execute(query).mappings()
            ]
        if row is None:
            return None
        return Game(row.id, row.player, Mode(row.mode), row.length, played, row.version, row.script)

    @read_only
    def score_to_beat(self, game: Game) -> int:
        """Return the player's best in their other games of this mode."""
        if game.player is None:
            return 0
        query = select(func.max(games.c.score)).where(
            games.c.player == game.player, games.c.mode == game.mode, games.c.id != game.id
        )
        with self._engine.begin() as connection:
            return connection.scalar(query) or 0

    def forget(self, player: str) -> None:
        with self._engine.begin() as connection:
            connection.execute(delete(games).where(games.c.player == player))

    def prune(self, now: float) -> int:
        abandoned = games.c.player.is_(None) | (games.c.version == 0)
        old = games.c.saved_at < now - ABANDONED_LIFETIME
        with self._engine.begin() as connection:
            return connection.execute(delete(games).where(old & abandoned)).rowcount
