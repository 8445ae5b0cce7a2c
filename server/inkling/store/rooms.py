"""Rooms, which belong to no process, and the processes that serve them."""

import time
from collections.abc import Callable, Mapping

import msgspec
from sqlalchemy import Engine, delete, select, update

from inkling.game.room import Room
from inkling.store.database import read_only, upsert, wrote_a_row
from inkling.store.tables import rooms, servers
from inkling_models.errors import InputError

IDLE_TIMEOUT = 12 * 3600  # Seconds without a change, after which a room is deleted.
HEARTBEAT_TIMEOUT = 5  # Seconds without a heartbeat, after which a server is taken for dead.


class NoRoomError(InputError):
    def __init__(self) -> None:
        super().__init__("there is no room with that code", "noRoom")


class RoomStore:
    def __init__(self, engine: Engine) -> None:
        self._engine = engine

    def add(self, room: Room) -> bool:
        """Say whether its code was free."""
        query = upsert(self._engine, rooms).values(code=room.code, **_row(room))
        with self._engine.begin() as connection:
            return wrote_a_row(connection, query.on_conflict_do_nothing())

    @read_only
    def load(self, code: str) -> Room:
        with self._engine.begin() as connection:
            state = connection.scalar(select(rooms.c.state).where(rooms.c.code == code))
        if state is None:
            raise NoRoomError
        return msgspec.json.decode(state, type=Room)

    def change(self, code: str, rule: Callable[[Room], object]) -> Room:
        """Apply a rule to the latest state. If another process got in first, apply it to theirs."""
        while True:
            room = self.load(code)
            before = msgspec.json.encode(room)
            rule(room)
            if msgspec.json.encode(room) == before:
                return room
            unchanged = (rooms.c.code == code) & (rooms.c.version == room.version)
            room.version += 1
            with self._engine.begin() as connection:
                if connection.execute(update(rooms).where(unchanged), _row(room)).rowcount:
                    return room

    @read_only
    def newer(self, known: Mapping[str, int]) -> dict[str, Room | None]:
        """Return the rooms that are past these versions, and nothing for those that are gone."""
        query = select(rooms.c.code, rooms.c.version).where(rooms.c.code.in_(known))
        with self._engine.begin() as connection:
            stored = dict(connection.execute(query).all())
        changed = {code: self.load(code) for code in stored if stored[code] > known[code]}
        return {**changed, **dict.fromkeys(known.keys() - stored.keys())}

    def forget(self, player: str) -> None:
        self._change_all(player, lambda room: room.forget(player, time.time()))

    def forget_drawing(self, player: str, round_id: str) -> None:
        self._change_all(player, lambda room: room.forget_drawing(player, round_id))

    def forget_word(self, player: str, word: str) -> None:
        self._change_all(player, lambda room: room.forget_word(player, word, time.time()))

    def heartbeat(self, server: str, alive: bool = True) -> dict[str, float]:
        """Say that this server is running, or has stopped. Return when the dead were last seen."""
        now = time.time()
        seen = {"seen_at": now if alive else now - HEARTBEAT_TIMEOUT}
        query = upsert(self._engine, servers).values(id=server, **seen)
        with self._engine.begin() as connection:
            connection.execute(query.on_conflict_do_update(index_elements=["id"], set_=seen))
            dead = select(servers).where(servers.c.seen_at <= now - HEARTBEAT_TIMEOUT)
            return dict(connection.execute(dead).all())

    def prune(self, now: float) -> int:
        """Delete the idle rooms, and return how many there were."""
        with self._engine.begin() as connection:
            # Later than the rooms, which may still list a dead server.
            connection.execute(delete(servers).where(servers.c.seen_at < now - 2 * IDLE_TIMEOUT))
            return connection.execute(
                delete(rooms).where(rooms.c.saved_at < now - IDLE_TIMEOUT)
            ).rowcount

    def _change_all(self, player: str, rule: Callable[[Room], object]) -> None:
        """Apply a rule to each room that names a player."""
        query = select(rooms.c.code).where(rooms.c.state.contains(player, autoescape=True))
        with self._engine.begin() as connection:
            codes = connection.scalars(query).all()
        for code in codes:
            self.change(code, rule)


def _row(room: Room) -> dict[str, object]:
    state = msgspec.json.encode(room).decode()
    return {"version": room.version, "state": state, "saved_at": time.time()}
