"""Updates between the processes that serve one room, over Redis.

Nothing waits on it, and it may lose messages: each one is a whole state that a later one replaces.
"""

import logging
from collections.abc import Callable, Collection
from contextlib import suppress

import gevent
import redis
from gevent.queue import Full, Queue
from redis.backoff import NoBackoff
from redis.retry import Retry

from inkling_models.errors import InputError

log = logging.getLogger(__name__)

PREFIX = "inkling:"
BACKLOG = 1000
RETRY = 0.5  # Seconds.
RESUBSCRIBE = 0.05  # Seconds between looks at which topics are wanted.


class Bus:
    def __init__(
        self, url: str, topics: Callable[[], Collection[str]], receive: Callable[[str, bytes], None]
    ) -> None:
        self.reachable = True
        try:
            self._redis = redis.Redis.from_url(
                url, socket_timeout=5, health_check_interval=5, retry=Retry(NoBackoff(), 0)
            )
        except ValueError as error:
            raise InputError(f"REDIS_URL: {error}") from error
        self._topics, self._receive = topics, receive
        self._outgoing = Queue(BACKLOG)
        gevent.spawn(self._retry, self._send)
        gevent.spawn(self._retry, self._listen)

    def publish(self, topic: str, message: bytes) -> None:
        with suppress(Full):
            self._outgoing.put_nowait((PREFIX + topic, message))

    def _retry(self, work: Callable[[], None]) -> None:
        while True:
            try:
                work()
            except redis.RedisError as error:
                if self.reachable:
                    log.error("Redis is away, so canvases stay on their own server: %s", error)
                self.reachable = False
            except Exception:
                log.exception("A message from another server could not be used")
            gevent.sleep(RETRY)

    def _send(self) -> None:
        for topic, message in self._outgoing:
            if self.reachable:
                self._redis.publish(topic, message)

    def _listen(self) -> None:
        with self._redis.pubsub(ignore_subscribe_messages=True) as subscription:
            # So that there is a connection to watch, even with no rooms.
            subscription.subscribe(PREFIX)
            subscribed: set[str] = set()
            while True:
                # At every pass, since a send may have failed while this connection held.
                if not self.reachable:
                    log.info("Redis is back")
                self.reachable = True
                wanted = set(self._topics())
                for topic in wanted ^ subscribed:
                    (subscription.subscribe if topic in wanted else subscription.unsubscribe)(
                        PREFIX + topic
                    )
                subscribed = wanted
                if message := subscription.get_message(timeout=RESUBSCRIBE):
                    self._receive(message["channel"].decode().removeprefix(PREFIX), message["data"])
