"""A connection's ink: taking more in, guessing at it, and saving it for the player."""

import time
from concurrent.futures import Future
from typing import NamedTuple

from inkling.game.keeping import Copy
from inkling.live import payloads
from inkling.live.connection import Connection, Look, Subject
from inkling.live.guesser import Guesser
from inkling.services import Services
from inkling_models.errors import InputError
from inkling_models.sketch.pens import Picture
from inkling_models.sketch.recogniser import Recogniser
from inkling_models.sketch.simplify import extent

GUESSES = 5
KEPT_TOLERANCE = 0.7  # Canvas units.
KEPT_POINTS = 2000


class Snapshot(NamedTuple):
    """A connection's drawing as it once was."""

    picture: Picture
    points: int
    sent_at: float
    since: float


def snapshot(connection: Connection) -> Snapshot:
    pad = connection.pad
    return Snapshot(pad.picture(), len(pad), connection.inked_at, connection.since)


def write(connection: Connection, message: payloads.Ink) -> None:
    if message.keep > len(connection.pad):
        raise InputError(
            "from is past the {count} points held: resend from there",
            "inkAhead",
            count=len(connection.pad),
        )
    if message.keep + len(message.points) > payloads.MAX_DRAWING_POINTS:
        raise InputError(
            "a drawing may have at most {most:,} points",
            "tooManyPoints",
            most=payloads.MAX_DRAWING_POINTS,
        )
    if connection.pad.write(message.keep, message.rows(), message.pens):
        connection.look = None
    connection.inked_at = time.time()


def look(connection: Connection, recogniser: Recogniser, guesser: Guesser) -> Look:
    """Guess at the ink, unless it is as it was. A guess waits, so the round may end meanwhile."""
    last, pad = connection.look, connection.pad
    if last and last.pad is pad and last.recogniser is recogniser:
        return last
    ink = pad.ink()
    reading = guesser.read(recogniser, ink)
    ranked = recogniser.rank(reading.probabilities, GUESSES)
    connection.look = Look(pad, recogniser, ink, extent(ink) if len(ink) else 0, reading, ranked)
    return connection.look


def keep(
    connection: Connection, services: Services, subject: Subject, message: payloads.Ink
) -> Future[None] | None:
    """Note what the ink is for. Queue it at a win, and after each stroke or undo from then on."""
    connection.unsaved = subject
    newly_won = subject.won and not (connection.saved and connection.saved[:3] == subject[:3])
    if newly_won or ((subject.won or subject.over) and message.settles):
        return save(connection, services)
    return None


def save(connection: Connection, services: Services) -> Future[None] | None:
    """Queue whatever ink is unsaved. `game.keeping` decides whether it replaces what is stored."""
    subject, connection.unsaved = connection.unsaved, None
    if not (subject and len(connection.pad)):
        return None
    return store(connection, services, subject, snapshot(connection))


def store(
    connection: Connection, services: Services, subject: Subject, drawing: Snapshot
) -> Future[None] | None:
    """Queue a drawing that the connection may have drawn on from."""
    if not connection.player:
        return None
    picture = drawing.picture.thinned(KEPT_TOLERANCE, KEPT_POINTS)
    strokes = picture.strokes
    core = strokes if subject.won or subject.over else None
    copy = Copy(strokes, subject.won, connection.sid, drawing.sent_at, core, picture.pens)
    whose = connection.player, drawing.since, subject.round, subject.word
    connection.saved = subject
    return services.database.submit(services.drawings.keep, *whose, copy, subject.label)
