"""The one way that a request's body is read: in pieces, within a deadline, and never to a file."""

import io
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

import gevent
from flask import Flask, current_app, request
from gevent.event import AsyncResult
from werkzeug.exceptions import RequestEntityTooLarge

from inkling.http import connections, parsing, visitors
from inkling.settings import Settings
from inkling.workers.lane import BusyError
from inkling.workers.sharing import Client, FairQueue
from inkling_models.errors import CodedError

MAX_JSON_BYTES = 8 << 20
PIECE = 1 << 14  # Bytes.
STALL_SECONDS = 10  # For each piece.
ORDINARY_JSON = 1 << 17  # Bytes. Up to this, a request never waits for room.
TURN_SECONDS = 20  # For the rest of a body, while others wait for it.
MOST_WAITING = 64  # Each holds a few buffers of its own.
LONGEST_WAIT = 90  # Seconds.


class StalledError(CodedError):
    def __init__(self) -> None:
        super().__init__("the upload stopped arriving; try again", "stalled")


@dataclass(eq=False)
class Body:
    client: Client
    size: int = 0
    is_json: bool = False
    admitted: AsyncResult = field(default_factory=AsyncResult)  # Whether it may stop waiting.


class Memory:
    """Room for bodies, which are counted as they arrive and until they are answered.

    When it is full, the rest wait unread, and take turns to go over the limit one at a time. So a
    class that sends its photos at once is slowed down rather than refused.
    """

    def __init__(self, most_bytes: int) -> None:
        self._free = most_bytes
        self._bodies: set[Body] = set()
        self._waiting: FairQueue[Body] = FairQueue()
        self._turn: Body | None = None
        self._turn_began = 0.0

    def __len__(self) -> int:
        return len(self._bodies)

    @contextmanager
    def holding(self, client: Client) -> Iterator[Body]:
        body = Body(client)
        self._bodies.add(body)
        try:
            yield body
        finally:
            self._bodies.remove(body)
            self._free += body.size
            if self._turn is body or self._free > 0:
                self._turn = None
            while self._waiting and self._free > 0:
                self._waiting.take().admitted.set(True)
            if self._waiting and not self._turn:
                self._give_turn(self._waiting.take())

    def count(self, body: Body, size: int) -> None:
        """Count bytes that have come, and return when more may be read."""
        body.size += size
        self._free -= size
        if self._turn is body:
            if self._waiting and time.monotonic() - self._turn_began > TURN_SECONDS:
                raise BusyError
        elif self._free < 0 and not (body.is_json and body.size <= ORDINARY_JSON):
            self._wait_for_a_turn(body)

    def _wait_for_a_turn(self, body: Body) -> None:
        if not self._turn:
            self._give_turn(body)
            return
        body.admitted = AsyncResult()
        self._waiting.add(body.client, body)
        if len(self._waiting) > MOST_WAITING:
            refused = self._waiting.surplus()
            self._waiting.discard(refused.client, refused)
            refused.admitted.set(False)
        if not body.admitted.wait(LONGEST_WAIT):
            self._waiting.discard(body.client, body)
            raise BusyError

    def _give_turn(self, body: Body) -> None:
        self._turn, self._turn_began = body, time.monotonic()
        body.admitted.set(True)


def register(app: Flask, settings: Settings) -> None:
    app.extensions["inkling.bodies"] = Memory(settings.upload_bytes)


def memory() -> Memory:
    found: Memory = current_app.extensions["inkling.bodies"]
    return found


@contextmanager
def received(most_bytes: int = MAX_JSON_BYTES) -> Iterator[bytes]:
    """Give the request's body. One that turns out to be JSON is held to the limit for that."""
    request.max_content_length = most_bytes + 1  # Werkzeug refuses the read that finds the end.
    request.environ[connections.BODY_READ] = False
    with memory().holding(visitors.client()) as body, io.BytesIO() as content:
        while piece := _next_piece():
            if not body.size and parsing.is_json(piece):
                body.is_json = True
                most_bytes = min(most_bytes, MAX_JSON_BYTES)
                request.max_content_length = most_bytes  # For the refusal to quote.
            if max(request.content_length or 0, body.size + len(piece)) > most_bytes:
                raise RequestEntityTooLarge
            content.write(piece)
            memory().count(body, len(piece))
            gevent.sleep(0)  # Reading yields only when nothing has arrived.
        request.environ[connections.BODY_READ] = True
        yield content.getvalue()


def _next_piece() -> bytes:
    with gevent.Timeout(STALL_SECONDS, StalledError()):
        return request.stream.read(PIECE)
