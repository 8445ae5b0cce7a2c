"""Save and load games. Every call blocks, so the server makes them on the database thread."""

import time
from dataclasses import asdict, fields

from sqlalchemy import Connection, Engine, delete, func, insert, select

from inkling.game.rules import Entry, Game, Mode, Outcome, Round
from inkling.store.database import read_only, upsert, wrote_a_row
from inkling.store.deletions import writing
from inkling.store.tables import challenges, games, rounds

ABANDONED_LIFETIME = 24 * 3600  # Seconds that a game is kept if it is nobody's, or was never begun.
MOST_RIVALS = 8
FIXED = ("id", "player", "mode", "length", "script", "day", "origin", "entries")


class GameStore:
    def __init__(self, engine: Engine) -> None:
        self._engine = engine

    def save(self, game: Game) -> None:
        """Write the whole game, so that a save that failed is made good by the next.

        A server that the player has left may still time their round out. Its copy is no newer.
        Two tabs may play it at two servers, and then the wins of both are kept.
        """
        with writing(self._engine, game.player, game.since) as connection:
            stored = _load(connection, game.id)
            self._write(connection, game.merged(stored) if stored else game)

    def _write(self, connection: Connection, game: Game) -> None:
        state = {"version": game.version, "score": game.score, "saved_at": time.time()}
        fixed = {name: getattr(game, name) for name in FIXED}
        query = upsert(self._engine, games).values(**fixed, **state)
        older = games.c.version < game.version
        query = query.on_conflict_do_update(index_elements=["id"], set_=state, where=older)
        played = [
            {"game": game.id, "number": number, **asdict(each)}
            for number, each in enumerate(game.rounds, 1)
        ]
        if wrote_a_row(connection, query):
            connection.execute(delete(rounds).where(rounds.c.game == game.id))
            connection.execute(insert(rounds), played)

    @read_only
    def load(self, game_id: str) -> Game | None:
        with self._engine.begin() as connection:
            return _load(connection, game_id)

    def challenge(self, game_id: str, rival: str) -> None:
        """Note that a game was opened from the link to another, if both are still here."""
        other = games.alias()
        both = select(games.c.id, other.c.id).join(other, other.c.id == rival)
        query = upsert(self._engine, challenges).from_select(
            ["game", "rival"], both.where(games.c.id == game_id)
        )
        with self._engine.begin() as connection:
            connection.execute(query.on_conflict_do_nothing())

    @read_only
    def rivals(self, game_id: str) -> list[Game]:
        """Return the finished games whose links led to this one, then the best that it led to."""
        followed = games.c.id.in_(select(challenges.c.rival).where(challenges.c.game == game_id))
        following = games.c.id.in_(select(challenges.c.game).where(challenges.c.rival == game_id))
        query = select(games.c.id).where(followed | following)
        query = query.order_by(followed.desc(), games.c.score.desc(), games.c.id)
        with self._engine.begin() as connection:
            ids = connection.scalars(query.limit(4 * MOST_RIVALS)).all()
            found = [_load(connection, each) for each in ids]
        return [each for each in found if each and each.over][:MOST_RIVALS]

    @read_only
    def score_to_beat(self, game: Game) -> int:
        """Return the player's best in their other games of this mode."""
        if game.player is None:
            return 0
        query = select(func.max(games.c.score)).where(
            games.c.player == game.player, games.c.mode == game.mode, games.c.id != game.id
        )
        # A list may be shorter or easier than the usual words, so its scores stand apart.
        listed = games.c.entries.is_not(None) & (games.c.length == game.length)
        query = query.where(listed if game.entries else games.c.entries.is_(None))
        with self._engine.begin() as connection:
            return connection.scalar(query) or 0

    def prune(self, now: float) -> int:
        abandoned = games.c.player.is_(None) | (games.c.version == 0)
        old = games.c.saved_at < now - ABANDONED_LIFETIME
        with self._engine.begin() as connection:
            return connection.execute(delete(games).where(old & abandoned)).rowcount


def _load(connection: Connection, game_id: str) -> Game | None:
    since = time.time()
    row = connection.execute(select(games).where(games.c.id == game_id)).mappings().first()
    columns = [rounds.c[each.name] for each in fields(Round)]
    query = select(*columns).where(rounds.c.game == game_id).order_by(rounds.c.number)
    played = [
        Round(**{**each, "outcome": each["outcome"] and Outcome(each["outcome"])})
        for each in connection.execute(query).mappings()
    ]
    if row is None or not played:  # It may have been deleted between the two queries.
        return None
    fixed = {name: row[name] for name in FIXED}
    fixed["mode"] = Mode(row["mode"])
    if row["entries"]:
        fixed["entries"] = {word: Entry(*each) for word, each in row["entries"].items()}
    return Game(**fixed, rounds=played, version=row["version"], since=since)
