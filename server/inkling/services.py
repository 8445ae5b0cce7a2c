"""What the pages and the socket handlers share."""

import logging
import time
from dataclasses import dataclass

from flask import current_app

from inkling.forgetting import Forgetting
from inkling.gallery import PlayersShelf
from inkling.schedule import every
from inkling.settings import Settings
from inkling.store import database
from inkling.store.drawings import DrawingStore
from inkling.store.games import GameStore
from inkling.store.lessons import LessonStore
from inkling.store.rooms import RoomStore
from inkling.store.thread import DatabaseThread
from inkling.taught import TaughtWords
from inkling.workers.memory import skip_blas
from inkling.workers.pool import Pool
from inkling_models import sketch
from inkling_models.sketch.recogniser import Recogniser

log = logging.getLogger(__name__)

PRUNE_EVERY = 600  # Seconds.
SHELVE_EVERY = 3


@dataclass(frozen=True)
class Services:
    """The stores block, so they are called through `database`."""

    settings: Settings
    recogniser: Recogniser
    database: DatabaseThread
    games: GameStore
    rooms: RoomStore
    drawings: DrawingStore
    lessons: LessonStore
    pool: Pool
    taught: TaughtWords
    forgetting: Forgetting

    @classmethod
    def start(cls, settings: Settings) -> "Services":
        engine = database.connect(settings.database_url)
        sketch.load()  # A bad model is reported here, and not by each worker.
        thread, lessons = DatabaseThread(), LessonStore(engine)
        pool = Pool(settings.workers, settings.worker_bytes)
        skip_blas()
        pool.play.compiled.wait()  # Compiling here would keep 40 MB for as long as the server runs.
        sketch.guess([[[0, 1], [0, 1]]])  # Loads the hot loops before a player can meet them.
        taught = TaughtWords(sketch.load(), lessons, thread, pool)
        rooms = RoomStore(engine)
        stores = GameStore(engine), rooms, DrawingStore(engine), lessons
        forgetting = Forgetting(engine, thread, rooms)
        started = cls(settings, sketch.load(), thread, *stores, pool, taught, forgetting)
        every(PRUNE_EVERY, lambda: thread.submit(started._prune).result())
        shelf = PlayersShelf(settings.folder, started.drawings)
        every(SHELVE_EVERY, lambda: thread.submit(shelf.update).result())
        return started

    def _prune(self) -> None:
        rooms, games = self.rooms.prune(time.time()), self.games.prune(time.time())
        self.forgetting.store.prune(time.time())
        if rooms or games:
            self.forgetting.empty_log()
            log.info("Deleted %d idle rooms and %d games that nobody can go back to", rooms, games)


def services() -> Services:
    found: Services = current_app.extensions["inkling"]
    return found
