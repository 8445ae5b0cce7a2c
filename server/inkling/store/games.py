"""Save and load games. Every call blocks, so the server makes them on the database thread."""

from dataclasses import asdict, fields

from sqlalchemy import Engine, delete, func, insert, select, update

from inkling.game.rules import Game, Mode, Outcome, Round
from inkling.store.tables import games, rounds


class GameStore:
    def __init__(self, engine: Engine) -> None:
        self._engine = engine

    def save(self, game: Game) -> None:
        """Write the whole game, so that a save that failed is made good by the next."""
        state = {"version": game.version, "score": game.score}
        played = [
            {"game": game.id, "number": number, **asdict(each)}
            for number, each in enumerate(game.rounds, 1)
        ]
        with self._engine.begin() as link:
            if not link.execute(update(games).where(games.c.id == game.id), state).rowcount:
                fixed = {"id": game.id, "player": game.player, "mode": game.mode}
                link.execute(insert(games), {**fixed, "length": game.length, **state})
            link.execute(delete(rounds).where(rounds.c.game == game.id))
            link.execute(insert(rounds), played)

    def load(self, game_id: str) -> Game | None:
        columns = [rounds.c[each.name] for each in fields(Round)]
        query = select(*columns).where(rounds.c.game == game_id).order_by(rounds.c.number)
        with self._engine.begin() as link:
            row = link.execute(select(games).where(games.c.id == game_id)).first()
            played = [
                Round(**{**each, "outcome": each["outcome"] and Outcome(each["outcome"])})
                for each in link.execute(query).mappings()
            ]
        if row is None:
            return None
        return Game(row.id, row.player, Mode(row.mode), row.length, played, row.version)

    def score_to_beat(self, game: Game) -> int:
        """Return the player's best in their other games of this mode."""
        if game.player is None:
            return 0
        query = select(func.max(games.c.score)).where(
            games.c.player == game.player, games.c.mode == game.mode, games.c.id != game.id
        )
        with self._engine.begin() as link:
            return link.scalar(query) or 0
