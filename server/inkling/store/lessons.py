"""The words that players have taught."""

from typing import NamedTuple

from sqlalchemy import Engine, select

from inkling.store.database import read_only, upsert
from inkling.store.deletions import refuse_if_deleted, writing
from inkling.store.tables import lessons
from inkling_models.sketch.ink import Listed
from inkling_models.sketch.vocabulary import plain


class Stored(NamedTuple):
    word: str
    drawings: list[Listed]
    model: str
    weights: bytes


class LessonStore:
    def __init__(self, engine: Engine) -> None:
        self._engine = engine

    def save(self, player: str, lesson: Stored, since: float) -> None:
        """`since` is when the learning began."""
        row = lesson._asdict()
        query = upsert(self._engine, lessons).values(player=player, **row)
        with writing(self._engine, player, since) as connection:
            refuse_if_deleted(connection, player, "word", plain(lesson.word), since)
            connection.execute(
                query.on_conflict_do_update(index_elements=["player", "word"], set_=row)
            )

    @read_only
    def of(self, player: str) -> list[Stored]:
        query = select(*(lessons.c[name] for name in Stored._fields))
        with self._engine.begin() as connection:
            found = connection.execute(
                query.where(lessons.c.player == player).order_by(lessons.c.word)
            )
            return [Stored(*row) for row in found]
