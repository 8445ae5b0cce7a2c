"""The large model's look at a drawing, when the pen lifts or pauses. Ink never waits for it."""

import logging
import time
from collections import deque
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from functools import partial
from typing import NamedTuple

import gevent
from gevent.event import Event

from inkling import metrics
from inkling.game.rules import SMALLEST_DRAWING
from inkling.live import inking, payloads, views
from inkling.live.connection import Connection, Look
from inkling.live.events import Emit
from inkling.refusals import refusal
from inkling.views import guesses, names
from inkling.workers import looking
from inkling.workers.lane import Job, Lane
from inkling.workers.process import CrashError
from inkling.workers.sharing import Client
from inkling_models.errors import CodedError
from inkling_models.sketch import large
from inkling_models.sketch.ink import LIFT
from inkling_models.sketch.recogniser import Guess

log = logging.getLogger(__name__)

# In seconds.
PAUSE = 0.3  # Without ink, while the pen is down.
LONGEST_WAIT = 15  # In the queue.
OVERTIME = 5  # For which the end of a round waits for its looks.
SPARE_OVERTIME = 1  # The same, if the small model can judge the word too.
RECHECK = 1  # Between checks that the model is installed, or that a look has waited too long.

BUSY = 600  # Ink messages a second. Past this, ink needs the core that spare looks would take.


class Verdict(NamedTuple):
    drawing: inking.Snapshot  # What was looked at, and when it was sent.
    accepted: bool
    ranked: list[Guess]  # Made without knowing the word.
    with_word: list[Guess]
    written: bool = False


class _Question(NamedTuple):
    look: Look
    drawing: inking.Snapshot
    word: str | None
    spare: bool
    answer: Callable[[Verdict], None]

    def call(self) -> Callable[[], looking.Sight]:
        return partial(looking.look, self.look.ink, self.word)


@dataclass
class _Place:
    """One connection's place in the queue, in one round."""

    latest: _Question
    moving: bool = False  # The pen was down in `latest`, which nobody has been asked about.
    due: _Question | None = None  # The newest drawing at which the pen lifted or paused.
    job: Job[looking.Sight] | None = None
    asked: _Question | None = None  # What `job` is about.
    news: Event = field(default_factory=Event)
    done: Event = field(default_factory=Event)


class SecondLooks:
    def __init__(self, lane: Lane, emit: Emit) -> None:
        self._lane, self._emit = lane, emit
        self._places: dict[tuple[str | None, Connection], _Place] = {}
        self._installed, self._checked_at = False, -float("inf")
        self._asked_at = deque([-float("inf")] * BUSY, BUSY)

    @property
    def available(self) -> bool:
        """The model may be installed while the server runs."""
        if time.monotonic() - self._checked_at > RECHECK:
            self._installed, self._checked_at = large.installed(), time.monotonic()
        return self._installed

    def prepare(self, words: Iterable[str]) -> None:
        """Start every worker, and have it learn these words, which only the large model knows."""
        for word in words if self.available else ():
            self._lane.tell_all(partial(looking.learn, word))

    def ask(
        self,
        connection: Connection,
        look: Look,
        message: payloads.Ink,
        word: str | None,
        answer: Callable[[Verdict], None],
    ) -> bool:
        """Call for each ink that may still win, or with no `word` for guesses. Say if it will look.

        `answer` is called later, perhaps after the round or the connection has ended. A drawing
        that a newer one replaces in the queue gets none.
        """
        key = message.round, connection
        place = self._places.get(key)
        if look.size < SMALLEST_DRAWING or word in look.recogniser.taught or not self.available:
            return False
        spare = word is None or word in look.recogniser.vocabulary
        self._asked_at.append(time.monotonic())
        if spare and self._asked_at[-1] - self._asked_at[0] < 1:
            return place is not None
        if connection.looked_at is look and not (place and place.moving):
            return place is not None  # The pen rested, or lifted where it had paused.
        connection.looked_at = look
        question = _Question(look, inking.snapshot(connection), word, spare, answer)
        if place is None:
            place = self._places[key] = _Place(question)
            gevent.spawn(self._serve, key, place)
        if not place.moving:
            place.news.set()  # A pause is to be watched for.
        place.latest, place.moving = question, True
        if message.settles and question.drawing.picture.rows[-1, LIFT]:
            _fall_due(place)
        return True

    def pending(self, round_id: str) -> bool:
        return any(asked == round_id for asked, _ in self._places)

    def wait(self, round_id: str) -> None:
        """Wait, for a few seconds at most, until the round's looks have had their answers."""
        places = [place for (asked, _), place in self._places.items() if asked == round_id]
        spare = all(place.latest.spare for place in places)
        gevent.wait([place.done for place in places], SPARE_OVERTIME if spare else OVERTIME)

    def drop(self, round_id: str | None, connection: Connection | None = None) -> None:
        """Spare the workers the looks of a round that is decided, or of one player in it."""
        for (asked, whose), place in self._places.items():
            if asked == round_id and connection in (None, whose):
                place.moving, place.due = False, None
                if place.job:
                    place.job.cancel()
                place.news.set()

    def tell(
        self,
        connection: Connection,
        round_id: str | None,
        verdict: Verdict,
        ranked: list[Guess],
        won: bool = False,
    ) -> None:
        """Send the drawer the guesses that they may see."""
        shown, count = ranked[: inking.GUESSES], verdict.drawing.points
        named = names((each.word for each in shown), connection.locale)
        seen = views.Seen(round_id, count, guesses(shown), named, won, verdict.written)
        self._emit(seen, connection.sid)

    def _serve(self, key: tuple[str | None, Connection], place: _Place) -> None:
        round_id, connection = key
        try:
            while place.moving or place.due:
                if place.due:
                    self._look(round_id, connection, place, place.due)
                else:
                    _await_news(place)
        finally:
            del self._places[key]
            place.done.set()

    def _look(
        self,
        round_id: str | None,
        connection: Connection,
        place: _Place,
        question: _Question,
        again: bool = True,
    ) -> None:
        client, began = Client(connection.address, connection.sid), time.monotonic()
        job = place.job = self._lane.submit(question.call(), client, spare=question.spare)
        place.asked = question
        job.add_done_callback(lambda _: place.news.set())
        while not job.done():
            _await_news(place)
            if time.monotonic() - began > LONGEST_WAIT and job.cancel():
                place.due = None
                return self._fail(round_id, connection, question)
        if job.cancelled():
            return None
        # `_fall_due` may have put a newer drawing into the job while it waited.
        question, place.job = place.asked or question, None
        if isinstance(job.exception(), CrashError) and again and place.due:
            return self._look(round_id, connection, place, place.due, again=False)
        if place.due is question:
            place.due = None
        if job.exception():
            return self._fail(round_id, connection, question)
        metrics.LOOKS.observe(time.time() - question.drawing.sent_at)
        sight: looking.Sight = job.result()
        # The workers know nobody's taught words.
        if question.look.ranked and question.look.ranked[0].word in question.look.recogniser.taught:
            sight = sight._replace(ranked=question.look.ranked, with_word=question.look.ranked)
        connection.attempt(partial(question.answer, Verdict(question.drawing, *sight)))
        return None

    def _fail(self, round_id: str | None, connection: Connection, question: _Question) -> None:
        """Where the small model judges too, the player has lost nothing that needs telling."""
        if not question.spare:
            log.warning("The large model gave no verdict on a drawing")
            connection.looked_at = None
            error = CodedError("I missed that; add a line and I will look again", "noLook")
            told = refusal(error, connection.locale)
            self._emit(views.Unseen(round_id, told), connection.sid)


def _fall_due(place: _Place) -> None:
    """A job that still waits keeps its turn, and takes the newer drawing."""
    place.due, place.moving = place.latest, False
    if place.job and not (place.job.running() or place.job.done()):
        place.job.call, place.asked = place.due.call(), place.due
    place.news.set()


def _await_news(place: _Place) -> None:
    """Wait, and meanwhile notice a pen that has paused."""
    place.news.clear()
    left = place.latest.drawing.sent_at + PAUSE - time.time() if place.moving else RECHECK
    if left > 0:
        place.news.wait(left)
    else:
        _fall_due(place)
