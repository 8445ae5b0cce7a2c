"""Deleting a player's data, and stopping the writes that would bring it back.

Each deletion leaves a tombstone: a hash of whose it was, a hash of what it was, and the time. Each
write names when the work behind it began, and is refused if a tombstone that covers it is later.
"""

import hashlib
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Literal, NamedTuple, TypeAlias

from sqlalchemy import Connection, Engine, Executable, delete, false, func, select, update

from inkling.store.database import read_only, upsert
from inkling.store.tables import drawings, games, lessons, tombstones
from inkling_models.errors import InputError

Kind: TypeAlias = Literal["everything", "drawing", "word"]

TOMBSTONE_LIFETIME = 400 * 24 * 3600  # Seconds: as long as a cookie lasts.


class Tombstone(NamedTuple):
    owner: str
    kind: Kind
    thing: str
    at: float

    def is_of(self, player: str | None) -> bool:
        return player is not None and self.owner == _hash(player)


class DeletedError(InputError):
    def __init__(self) -> None:
        super().__init__("that was deleted meanwhile", "deleted")


@contextmanager
def writing(engine: Engine, player: str | None, since: float) -> Iterator[Connection]:
    """Begin a transaction that writes a player's data, for work that began at `since`."""
    with engine.begin() as connection:
        if player is not None:
            _lock(connection, player)
            refuse_if_deleted(connection, player, "everything", "", since)
        yield connection


def refuse_if_deleted(
    connection: Connection, player: str, kind: Kind, name: str, since: float
) -> None:
    at = _deleted_at(connection, player, kind, name)
    if at is not None and at >= since:
        raise DeletedError


class DeletionStore:
    def __init__(self, engine: Engine) -> None:
        self._engine = engine

    def everything(self, player: str) -> None:
        queries = [delete(x).where(x.c.player == player) for x in (games, drawings, lessons)]
        superseded = delete(tombstones).where(tombstones.c.owner == _hash(player))
        self._delete(player, "everything", "", *queries, superseded)

    def drawing(self, player: str, drawing: str) -> str | None:
        """Return its round, if there was such a drawing."""
        own = (drawings.c.player == player) & (drawings.c.id == drawing)
        with self._engine.begin() as connection:
            round_id: str | None = connection.scalar(select(drawings.c.round).where(own))
        if round_id is not None:
            self._delete(player, "drawing", round_id, delete(drawings).where(own))
        return round_id

    def word(self, player: str, word: str, name: str) -> None:
        """`name` is the same for every spelling of the word."""
        own = (lessons.c.player == player) & (lessons.c.word == word)
        self._delete(player, "word", name, delete(lessons).where(own))

    @read_only
    def forgotten_at(self, player: str) -> float | None:
        """Return when the player last deleted everything."""
        with self._engine.begin() as connection:
            return _deleted_at(connection, player, "everything", "")

    @read_only
    def rounds_among(self, player: str, round_ids: Iterable[str]) -> list[str]:
        """Return those whose drawing the player has deleted."""
        named = {_hash(player, each): each for each in round_ids}
        query = select(tombstones.c.thing).where(
            tombstones.c.owner == _hash(player),
            tombstones.c.kind == "drawing",
            tombstones.c.thing.in_(named),
        )
        with self._engine.begin() as connection:
            return [named[each] for each in connection.scalars(query)]

    @read_only
    def after(self, moment: float) -> set[Tombstone]:
        with self._engine.begin() as connection:
            found = connection.execute(select(tombstones).where(tombstones.c.at > moment))
            return {Tombstone(*row) for row in found}

    def prune(self, now: float) -> None:
        with self._engine.begin() as connection:
            connection.execute(delete(tombstones).where(tombstones.c.at < now - TOMBSTONE_LIFETIME))

    def _delete(self, player: str, kind: Kind, name: str, *queries: Executable) -> None:
        key = {"owner": _hash(player), "kind": kind, "thing": _hash(player, name)}
        with self._engine.begin() as connection:
            _lock(connection, player)
            for query in queries:
                connection.execute(query)
            when = {"at": time.time()}
            mark = upsert(self._engine, tombstones).values(**key, **when)
            connection.execute(mark.on_conflict_do_update(index_elements=list(key), set_=when))


def _deleted_at(connection: Connection, player: str, kind: Kind, name: str) -> float | None:
    query = select(tombstones.c.at).filter_by(
        owner=_hash(player), kind=kind, thing=_hash(player, name)
    )
    at: float | None = connection.scalar(query)
    return at


def _lock(connection: Connection, player: str) -> None:
    """Keep other processes from writing or deleting this player's data until the commit."""
    if connection.dialect.name == "sqlite":
        connection.execute(update(tombstones).where(false()).values(at=0))  # Any write locks it.
    else:
        connection.execute(select(func.pg_advisory_xact_lock(int(_hash(player)[:15], 16))))


def _hash(*parts: str) -> str:
    return hashlib.sha256(" ".join(parts).encode()).hexdigest()[:32]
