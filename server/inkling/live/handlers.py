"""Which event goes to which handler, and what every message goes through on its way."""

import time
from collections.abc import Callable
from typing import Any

import msgspec
from flask import request, session
from flask_socketio import SocketIO
from msgspec import Struct

from inkling import metrics
from inkling.http import languages, limits
from inkling.live import events, views
from inkling.live.connection import Connection
from inkling.live.events import Ack, Event
from inkling.live.guesser import Guesser
from inkling.live.rooms import events as room_events
from inkling.live.rooms.handlers import Rooms
from inkling.live.second_look import SecondLooks
from inkling.live.sketching import Sketching
from inkling.live.solo import Solo
from inkling.services import Services
from inkling.views import Refusal
from inkling.workers.sharing import Client

Handler = Callable[[Connection, Any], Ack]
SENT = events.SENT | room_events.SENT


class Handlers:
    def __init__(self, socketio: SocketIO, services: Services) -> None:
        self._server, self._services = socketio.server, services
        self._connections: dict[str, Connection] = {}
        guesser = Guesser(services.recogniser)
        looks = SecondLooks(services.pool.large, self._emit)
        solo = Solo(socketio, self._emit, services, guesser, looks, self._connections)
        rooms = Rooms(services, self._emit, guesser, looks)
        self.sync = rooms.sync
        sketching = Sketching(self._emit, services.pool, solo.games)
        metrics.CONNECTIONS.set_function(lambda: len(self._connections))

        socketio.on_event("connect", self._connect)
        # The rest need no Flask context, which would cost as much as a guess.
        self._server.on("disconnect", self._disconnect)
        self._on(events.INK, _by_place(solo.ink, rooms.playing.ink))
        self._on(events.ANSWER, _by_place(solo.answer, rooms.playing.answer))
        self._on(events.PLAY, solo.play)
        self._on(events.NEXT, solo.next)
        self._on(events.REVIEW, solo.review)
        self._on(events.RECALL, solo.recall)
        self._on(events.FINISH, sketching.finish)
        self._on(events.HINT, sketching.hint)
        self._on(events.WATCH, sketching.watch)
        for event, handler in rooms.handlers.items():
            self._on(event, handler)

    def stop(self) -> None:
        """Save every drawing, and close each connection so that its browser will reconnect."""
        self.sync.stop()
        for connection in list(self._connections.values()):
            self.sync.detach(connection)
        for socket in list(self._server.eio.sockets.values()):
            socket.close()

    def _emit(self, view: Struct, to: str | list[str]) -> None:
        self._server.emit(SENT[type(view)], view, to)

    def _on(self, event: Event[Ack], handler: Handler[Ack]) -> None:
        timer = metrics.HANDLING.labels(event.name)

        def answer(sid: str, text: str) -> Struct:
            connection, began = self._connections[sid], time.monotonic()

            def handle() -> Ack:
                connection.admit()
                return handler(connection, event.read(text))

            ack = connection.attempt(handle)
            timer.observe(time.monotonic() - began)
            if isinstance(ack, Refusal):
                metrics.REFUSALS.labels(event.name).inc()
                if event.name == events.INK.name:
                    ack = views.InkRefusal(count=len(connection.pad), **msgspec.structs.asdict(ack))
            if sid not in self._connections:  # It went while its handler waited.
                self.sync.detach(connection)
            return ack

        self._server.on(event.name, answer)

    def _connect(self, _auth: object = None) -> None:
        sid, address = request.sid, limits.subscriber(request.remote_addr)  # type: ignore[attr-defined]
        socket = self._server.eio.sockets[self._server.manager.eio_sid_from_sid(sid, "/")]
        player, locale = session.get("player"), languages.locale()
        self._connections[sid] = Connection(
            sid, player, address, locale, socket.allowance, self._services.recogniser
        )

    def _disconnect(self, sid: str, _reason: object) -> None:
        if connection := self._connections.pop(sid, None):
            self._services.pool.play.drop(Client(connection.address, sid))
            self.sync.detach(connection)


def _by_place(alone: Handler[Ack], in_a_room: Handler[Ack]) -> Handler[Ack]:
    return lambda connection, sent: (in_a_room if connection.room else alone)(connection, sent)
