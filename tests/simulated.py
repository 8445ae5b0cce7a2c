"""The rooms' real handlers, stores and recogniser, with a clock and faults that a test controls.

Only the sockets, Redis, the workers and the database's thread are stood in for, so a step takes
milliseconds.
"""

from collections import namedtuple
from concurrent.futures import Future
from contextlib import ExitStack
from itertools import count
from random import Random
from types import SimpleNamespace
from unittest import mock

import msgspec
from sqlalchemy import create_engine, select

from inkling.forgetting import Forgetting
from inkling.game import wordlist
from inkling.game.judges import Judged
from inkling.live import events, inking
from inkling.live.connection import Connection
from inkling.live.rooms import events as room_events
from inkling.live.rooms.handlers import Rooms
from inkling.live.second_look import Verdict
from inkling.locales import ENGLISH
from inkling.store import tables
from inkling.store.database import is_read_only
from inkling.store.drawings import DrawingStore
from inkling.store.rooms import RoomStore
from inkling_models import sketch
from inkling_models.errors import InputError
from shapes import SHAPES

Question = namedtuple("Question", "connection round verdict answer")


class Database:
    """Makes each call at once, or in an outage holds the writes."""

    def __init__(self):
        self.reachable, self.held = True, []

    def run(self, function, *arguments):
        return function(*arguments)

    def submit(self, function, *arguments):
        call = Future(), function, arguments
        if self.reachable or is_read_only(function):
            self._make(*call)
        else:
            self.held.append(call)
        return call[0]

    def wait(self, future):
        return future.done()

    def recover(self, only=None):
        held, self.held, self.reachable = self.held[:only], [], True
        for call in held:
            self._make(*call)

    def _make(self, future, function, arguments):
        try:
            future.set_result(function(*arguments))
        except InputError as error:
            future.set_exception(error)


class Looks:
    """Second looks that wait until a test lets them come. The small model plays the large one."""

    def __init__(self):
        self.available, self.waiting = True, []

    def ask(self, connection, look, message, word, answer):
        if len(look.pad) and self.available:
            accepted = look.recogniser.accepts(look.reading, word)
            verdict = Verdict(inking.snapshot(connection), accepted, look.ranked, look.ranked)
            self.waiting.append(Question(connection, message.round, verdict, answer))

    def drop(self, round_id, connection):
        self.waiting = [x for x in self.waiting if x[:2] != (connection, round_id)]

    def prepare(self, words):
        pass

    def tell(self, connection, round_id, verdict, ranked, won):
        pass


class Process:
    def __init__(self, world):
        self.world, self.database, self.looks = world, Database(), Looks()
        self.forgetting = Forgetting(world.engine, self.database, world.rooms)
        services = SimpleNamespace(
            settings=SimpleNamespace(redis_url=None, room_key=lambda _: "key"),
            recogniser=sketch.load(),
            database=self.database,
            rooms=world.rooms,
            drawings=world.drawings,
            forgetting=self.forgetting,
            taught=SimpleNamespace(recogniser_for=lambda _: sketch.load()),
            pool=SimpleNamespace(
                play=SimpleNamespace(submit=lambda job, _: Database().submit(job))
            ),
        )
        rooms = Rooms(services, self._emit, SimpleNamespace(read=read), self.looks)
        self.sync, self.sync.bus = rooms.sync, self
        handlers = {events.INK: rooms.playing.ink, events.ANSWER: rooms.playing.answer}
        self.handlers = {x.name: (x, handler) for x, handler in (handlers | rooms.handlers).items()}

    def publish(self, code, message):
        for process in self.world.processes:
            process.sync._receive(code, message)

    def _emit(self, view, sids):
        for tab in [each for each in self.world.tabs if each.connection.sid in sids]:
            tab.hear(room_events.SENT[type(view)], msgspec.to_builtins(view))


class Tab:
    """It keeps what a page would."""

    def __init__(self, world, player, screen=False):
        self.world, self.player, self.screen = world, player, screen
        self.id = self.room = self.process = None
        self.points, self.canvases, self.heard = [], {}, []

    def connect(self, process):
        self.process, sid = process, f"tab {next(self.world.serials)}"
        self.connection = Connection(sid, self.player, "here", ENGLISH, None, sketch.load())

    def disconnect(self):
        if self.process:
            self.process.sync.detach(self.connection)
        self.process = None

    def call(self, event, **payload):
        event, handler = self.process.handlers[event]
        sent = event.read(msgspec.json.encode([event.name, payload]).decode())
        try:
            return msgspec.to_builtins(handler(self.connection, sent))
        except InputError as error:
            return {"reason": error.reason}

    def hear(self, event, view):
        self.heard.append((event, view))
        if event == "room":
            if self.room and self.room["round"] != view["round"]:
                self.points = []
            self.room = view
        elif event == "canvases":
            self.canvases |= {(view["round"], each["member"]): each for each in view["canvases"]}
        elif event == "out":
            self.world.tabs.remove(self)


class World:
    def __init__(self):
        self.now, self.serials, self.tabs = 1e9, count(), []
        self.patches = ExitStack()
        for name, replacement in {
            "time.time": self._time,
            "inkling.forgetting.every": lambda *_: None,
            "inkling.forgetting.truncate_log": lambda _: True,
            "inkling.live.rooms.sync.every": lambda *_: None,
            "inkling.live.rooms.sync.SystemRandom": lambda: Random(0),
            "inkling.live.rooms.membership.SystemRandom": lambda: Random(next(self.serials)),
            "inkling.live.rooms.hosting.SystemRandom": lambda: Random(next(self.serials)),
            "inkling.features.lists.jobs.judged": _judged,
            "inkling.game.packs.pack": lambda *_: dict.fromkeys(SHAPES, 1.0),
            "inkling.http.limits.Limit.spend": lambda *_: None,
        }.items():
            self.patches.enter_context(mock.patch(name, replacement))
        self.engine = create_engine("sqlite://")
        tables.metadata.create_all(self.engine)
        self.rooms, self.drawings = RoomStore(self.engine), DrawingStore(self.engine)
        self.processes = [Process(self), Process(self)]

    def close(self):
        self.patches.close()
        self.engine.dispose()

    def wait(self, seconds):
        """Let time pass, in steps that are too short for a running process to be taken for dead."""
        for step in [*[4] * (seconds // 4), seconds % 4]:
            self.now += step
            for process in self.processes:
                process.sync._poll()
            for process in self.processes * 2:
                process.sync._frame()

    def kill(self, number):
        """As `kill -9` and a restart. Return the tabs that lost their connection."""
        lost = [each for each in self.tabs if each.process is self.processes[number]]
        for tab in lost:
            tab.process = None
        self.processes[number] = Process(self)
        return lost

    def stored(self):
        with self.engine.begin() as connection:
            return str([connection.execute(select(x)).all() for x in tables.metadata.sorted_tables])

    def _time(self):
        self.now += 1e-4
        return self.now


def _judged(taught, large, language, typed):
    """Each label begins with the name of its judge."""
    return [Judged(x.label, x.word, x.label.split("_")[0]) for x in wordlist.parse(typed)]


def read(recogniser, ink):
    return recogniser.read_many([ink], [recogniser])[0]
