"""A seat's ink: taking more in, guessing at it, and keeping it among the player's drawings."""

from inkling.live import events
from inkling.live.events import Ack
from inkling.live.seat import Seat
from inkling.services import Services
from inkling_models.errors import InputError
from inkling_models.sketch.ink import Ink, to_strokes
from inkling_models.sketch.recogniser import Guess
from inkling_models.sketch.simplify import thin

GUESSES = 5
KEPT_TOLERANCE = 0.7  # Canvas units.
KEPT_POINTS = 1000


def write(seat: Seat, message: events.Ink) -> Ink:
    """Apply the message, and return all the ink so far."""
    if message.keep > len(seat.pad):
        raise InputError(f"from is past the {len(seat.pad)} points held: resend from there")
    if message.keep + len(message.points) > events.MAX_DRAWING_POINTS:
        raise InputError(f"a drawing may have at most {events.MAX_DRAWING_POINTS:,} points")
    seat.pad.write(message.keep, message.rows())
    return seat.pad.ink()


def said(guesses: list[Guess]) -> Ack:
    return {"guesses": [guess._asdict() for guess in guesses]}


def keep(seat: Seat, services: Services) -> None:
    """Queue the save. Wiping the canvas afterwards does not wipe the drawing that was kept."""
    sheet, seat.unsaved = seat.unsaved, None
    if sheet and seat.player and len(seat.pad):
        strokes = to_strokes(thin(seat.pad.ink(), KEPT_TOLERANCE, KEPT_POINTS).round())
        services.database.submit(services.drawings.keep, seat.player, *sheet, strokes)
