"""The words that each player has taught, and a recogniser that knows them."""

import time
from contextlib import suppress
from functools import partial

import numpy as np

from inkling.features.teach import jobs
from inkling.store.deletions import DeletedError
from inkling.store.lessons import LessonStore, Stored
from inkling.store.thread import DatabaseThread
from inkling.workers.pool import Pool
from inkling.workers.sharing import Client
from inkling_models.errors import InputError
from inkling_models.sketch import teaching
from inkling_models.sketch.recogniser import Recogniser
from inkling_models.sketch.vocabulary import plain


class TaughtWords:
    def __init__(
        self, base: Recogniser, store: LessonStore, database: DatabaseThread, pool: Pool
    ) -> None:
        self._base, self._store, self._database, self._pool = base, store, database, pool
        self._known = set(map(plain, base.words))

    def keep(self, player: str, learned: list[jobs.Learned], since: float) -> None:
        """Each lesson has all of its word's drawings. `since` is when the learning began."""
        spelt = {plain(each.word): each.word for each in self._database.run(self._store.of, player)}
        if len(spelt.keys() | {plain(each.word) for each in learned}) > teaching.MOST_WORDS:
            raise InputError(
                "a player may teach at most {most} words", "tooManyTaught", most=teaching.MOST_WORDS
            )
        refused = None
        for lesson in learned:
            word = spelt.get(plain(lesson.word), lesson.word)
            stored = Stored(word, lesson.drawings, self._base.digest, lesson.weights)
            try:
                self._database.run(self._store.save, player, stored, since)
            except DeletedError as error:  # The other words are still wanted.
                refused = error
        if refused:
            raise refused

    def recogniser_for(self, player: str | None) -> Recogniser:
        since = time.time()
        lessons = self._lessons(player) if player else []
        stale = {each.word: each.drawings for each in lessons if each.model != self._base.digest}
        if player and stale:  # The server has new weights.
            job = partial(jobs.learn, stale)
            learned = self._pool.bulk.submit(job, Client("", player), "teach").result()
            with suppress(DeletedError):
                self.keep(player, learned, since)
            lessons = self._lessons(player)
        weights = {each.word: np.frombuffer(each.weights, "<f4") for each in lessons}
        return self._base.with_words(weights) if weights else self._base

    def _lessons(self, player: str) -> list[Stored]:
        """A new model may know one of the words by itself. The drawings are kept all the same."""
        stored = self._database.run(self._store.of, player)
        return [each for each in stored if plain(each.word) not in self._known]
