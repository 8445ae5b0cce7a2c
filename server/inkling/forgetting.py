"""The one way to delete a player's data, and the way that a process hears of a deletion."""

import time
from collections.abc import Callable
from contextlib import suppress
from typing import TypeVar

from sqlalchemy import Engine

from inkling.schedule import every
from inkling.store.database import truncate_log
from inkling.store.deletions import DeletionStore, Tombstone
from inkling.store.rooms import RoomStore
from inkling.store.thread import DatabaseThread
from inkling.workers.lane import BusyError
from inkling_models.sketch.vocabulary import plain

Result = TypeVar("Result")

POLL = 1.0  # Seconds between looks for other processes' deletions.
OVERLAP = 30  # Seconds. A tombstone is dated before its commit, and by another machine's clock.


class Forgetting:
    """Each method returns once the data has left the database, and SQLite's log too."""

    def __init__(self, engine: Engine, database: DatabaseThread, rooms: RoomStore) -> None:
        self.store = DeletionStore(engine)
        self._engine, self._database, self._rooms = engine, database, rooms
        self._listeners: list[Callable[[Tombstone], None]] = []
        self._heard: set[Tombstone] = set()
        self._heard_until = time.time()
        self._log_is_empty = True
        every(POLL, self._poll)

    def listen(self, listener: Callable[[Tombstone], None]) -> None:
        """Hear of each deletion: at once if this process made it, and else within a second."""
        self._listeners.append(listener)

    def everything(self, player: str) -> None:
        def delete() -> None:
            self.store.everything(player)
            self._rooms.forget(player)

        self._delete(delete)

    def drawing(self, player: str, drawing: str) -> str | None:
        """Return its round, if there was such a drawing."""

        def delete() -> str | None:
            if round_id := self.store.drawing(player, drawing):
                self._rooms.forget_drawing(player, round_id)
            return round_id

        return self._delete(delete)

    def word(self, player: str, word: str) -> None:
        def delete() -> None:
            self.store.word(player, word, plain(word))
            self._rooms.forget_word(player, word)

        self._delete(delete)

    def empty_log(self) -> None:
        """Blocks. A reader in another process can prevent it, and then the poll tries again."""
        self._log_is_empty = False
        self._log_is_empty = truncate_log(self._engine)

    def _delete(self, delete: Callable[[], Result]) -> Result:
        def thoroughly() -> Result:
            result = delete()
            self.empty_log()
            return result

        result = self._database.run(thoroughly)
        self._hear()
        return result

    def _poll(self) -> None:
        if self._database.reachable:
            self._hear()
            if not self._log_is_empty:
                self._database.submit(self.empty_log).result()

    def _hear(self) -> None:
        now = time.time()
        with suppress(BusyError):  # The next poll will find them.
            recent = self._database.run(self.store.after, self._heard_until - OVERLAP)
            news, self._heard, self._heard_until = recent - self._heard, recent, now
            for tombstone in news:
                for listener in self._listeners:
                    listener(tombstone)
