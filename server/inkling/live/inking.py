"""A connection's ink: taking more in, guessing at it, and saving it for the player."""

from inkling.live import payloads
from inkling.live.connection import Connection, Look
from inkling.live.guesser import Guesser
from inkling.services import Services
from inkling_models.errors import InputError
from inkling_models.sketch.ink import to_strokes
from inkling_models.sketch.recogniser import Recogniser
from inkling_models.sketch.simplify import extent, thin

GUESSES = 5
KEPT_TOLERANCE = 0.7  # Canvas units.
KEPT_POINTS = 1000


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
    if connection.pad.write(message.keep, message.rows()):
        connection.look = None


def look(connection: Connection, recogniser: Recogniser, guesser: Guesser) -> Look:
    """Guess at the ink, unless it is as it was. A guess waits, so the round may end meanwhile."""
    last, pad = connection.look, connection.pad
    if last and last.pad is pad and last.recogniser is recogniser:
        return last
    ink = pad.ink()
    reading = guesser.read(recogniser, ink)
    ranked = recogniser.rank(reading.probabilities, GUESSES)
    connection.look = Look(pad, recogniser, extent(ink) if len(ink) else 0, reading, ranked)
    return connection.look


def save(connection: Connection, services: Services) -> None:
    """Queue the save. Wiping the canvas afterwards does not wipe the drawing that was kept."""
    subject, connection.unsaved = connection.unsaved, None
    if subject and connection.player and len(connection.pad):
        strokes = to_strokes(thin(connection.pad.ink(), KEPT_TOLERANCE, KEPT_POINTS).round())
        services.database.submit(services.drawings.keep, connection.player, *subject, strokes)
