"""What the pages and the socket handlers share."""

from dataclasses import dataclass

from flask import current_app

from inkling.jobs import Worker
from inkling.settings import Settings
from inkling.store import database
from inkling.store.games import GameStore
from inkling_models import sketch
from inkling_models.sketch.recogniser import Recogniser

JOB_BACKLOG = 128


@dataclass(frozen=True)
class Services:
    settings: Settings
    recogniser: Recogniser
    games: GameStore
    database: Worker
    jobs: Worker

    @classmethod
    def start(cls, settings: Settings) -> "Services":
        games = GameStore(database.connect(settings.database_url))
        # These compile the hot loops before a player can meet them.
        sketch.guess([[[0, 1], [0, 1]]])
        sketch.finish([], candidates=1)
        return cls(settings, sketch.load(), games, Worker(), Worker(JOB_BACKLOG))


def services() -> Services:
    found: Services = current_app.extensions["inkling"]
    return found
