"""What the pages and the socket handlers share."""

from dataclasses import dataclass

from flask import current_app

from inkling.jobs import Jobs
from inkling.settings import Settings
from inkling.store import database
from inkling.store.games import GameStore
from inkling.store.thread import DatabaseThread
from inkling_models import sketch
from inkling_models.sketch.recogniser import Recogniser


@dataclass(frozen=True)
class Services:
    settings: Settings
    recogniser: Recogniser
    games: GameStore
    database: DatabaseThread
    jobs: Jobs

    @classmethod
    def start(cls, settings: Settings) -> "Services":
        games = GameStore(database.connect(settings.database_url))
        sketch.guess([[[0, 1], [0, 1]]])  # Compiles the hot loops before a player can meet them.
        return cls(settings, sketch.load(), games, DatabaseThread(), Jobs())


def services() -> Services:
    found: Services = current_app.extensions["inkling"]
    return found
