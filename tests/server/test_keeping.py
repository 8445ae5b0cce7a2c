"""Which copy of a drawing is kept, and which writes a deletion stops, on both databases."""

import threading
import time
from itertools import count

import pytest

from inkling.game.keeping import Copy
from inkling.game.rules import Game, Mode, Outcome, Round
from inkling.store import database, deletions
from inkling.store.deletions import DeletedError, DeletionStore
from inkling.store.drawings import DrawingStore
from inkling.store.games import GameStore
from inkling.store.lessons import LessonStore, Stored
from shapes import line

WALLS = line((300, 500), (300, 800), (700, 800), (700, 500), (300, 500))
ROOF = line((300, 500), (500, 250), (700, 500))
OTHER_ROOF = line((300, 500), (400, 200), (600, 200), (700, 500))
DOOR, SLIP = line((450, 800), (450, 650), (550, 650)), line((20, 20), (20, 90))
SCRIBBLE = line(*[(x, y) for x in range(100, 900, 90) for y in (100, 900)])
HOUSE = [WALLS, ROOF]
clock = count(1)


def game(player, length=1, since=0):
    rounds = [Round("cat", 5.0, Outcome.WON, 3.5, 100)]
    return Game(player, player, Mode.CLASSIC, length, rounds, since=since)


def copy(strokes, state="over", author="tab"):
    return Copy(strokes, state == "won", author, next(clock), None if state == "open" else strokes)


# The copies as they arrive, and the strokes that are kept at the end.
STORIES = {
    "the newest of an open round": ([copy(HOUSE, "open"), copy([SLIP], "open", "new")], [SLIP]),
    "not an older one that is late": ([copy([SLIP], "open"), copy(HOUSE, "open")][::-1], HOUSE),
    "a win, over anything": ([copy([SCRIBBLE]), copy(HOUSE, "won")], HOUSE),
    "completed": ([copy(HOUSE, "won"), copy([*HOUSE, DOOR])], [*HOUSE, DOOR]),
    "a slip undone": ([copy(HOUSE, "won"), copy([*HOUSE, SLIP]), copy(HOUSE)], HOUSE),
    "not undone past the win": ([copy(HOUSE, "won"), copy([WALLS], "won")], HOUSE),
    "not a longer scribble": ([copy(HOUSE, "won"), copy([SCRIBBLE], "won")], HOUSE),
    "not a timer's old slip": ([copy(HOUSE, "won"), copy([SLIP], "open", "other")], HOUSE),
    "retouched": ([copy(HOUSE, "won"), copy([WALLS, OTHER_ROOF], "won")], [WALLS, OTHER_ROOF]),
    "not spoilt": ([copy(HOUSE, "won"), copy([WALLS, SCRIBBLE])], HOUSE),
    "not a lost round's afterthought": ([copy(HOUSE, "open"), copy([SCRIBBLE])], HOUSE),
    "not a tab that is behind": (
        [copy(HOUSE, "won"), copy([*HOUSE, DOOR]), copy(HOUSE, "won", "other")],
        [*HOUSE, DOOR],
    ),
}


def test_the_copy_that_is_kept(url):
    store = DrawingStore(database.connect(url))
    for name, (copies, _) in STORIES.items():
        for each in copies:
            store.keep("ada", 0, name, "house", each)
    kept = {each.round: (each.strokes, each.won) for each in store.of("ada", 0, None)}
    assert kept == {
        name: (strokes, any(each.won for each in copies))
        for name, (copies, strokes) in STORIES.items()
    }


def test_a_shared_drawing_is_still_completed_but_an_offered_one_is_not(url):
    store = DrawingStore(database.connect(url))
    for name, act in {"shared": store.share, "offered": store.offer}.items():
        store.keep("ada", 0, name, "house", copy(HOUSE, "won"))
        act("ada", store.in_rounds("ada", [name])[name].id, True)
        store.keep("ada", 0, name, "house", copy([*HOUSE, DOOR]))
    assert {x.round: len(x.strokes) for x in store.of("ada", 0, 9)} == {"shared": 3, "offered": 2}


def test_a_deletion_stops_the_writes_that_began_before_it_and_no_others(url):
    engine = database.connect(url)
    forget, lessons, drawings = DeletionStore(engine), LessonStore(engine), DrawingStore(engine)

    def save_game(player, since):
        GameStore(engine).save(game(player, since=since))

    def draw(player, since):
        drawings.keep(player, since, "a.1", "house", copy(HOUSE, "won"))

    def teach(player, since):
        lessons.save(player, Stored("Kite", [], "model", b""), since)

    before = time.time()
    forget.everything("ada")
    for write in (save_game, draw, teach):
        with pytest.raises(DeletedError):
            write("ada", before)
        write("bo", before)
        write("ada", time.time() + 1)

    forget.word("bo", "kite", "kite")
    with pytest.raises(DeletedError):
        teach("bo", before)
    teach("bo", time.time() + 1)

    assert forget.drawing("bo", drawings.of("bo", 0, 1)[0].id) == "a.1"
    with pytest.raises(DeletedError):
        draw("bo", time.time() + 1)
    assert (drawings.count("ada"), drawings.count("bo")) == (1, 0)
    assert forget.rounds_among("bo", ["a.1", "a.2"]) == ["a.1"]


def test_a_deletion_waits_for_another_processs_write_and_takes_it_too(url):
    writer, deleter = database.connect(url), database.connect(url)
    deleting = threading.Thread(target=DeletionStore(deleter).everything, args=["ada"])
    with deletions.writing(writer, "ada", time.time()) as connection:
        deleting.start()
        deleting.join(0.2)
        connection.exec_driver_sql("INSERT INTO lessons VALUES ('ada', 'kite', '[]', 'm', '')")
    deleting.join()
    assert LessonStore(writer).of("ada") == []


def test_rivals_see_each_other_once_finished_and_until_deleted(url):
    engine = database.connect(url)
    store = GameStore(engine)
    for each in (game("ada"), game("bo"), game("cy", length=2)):
        store.save(each)
    for pair in [("bo", "ada"), ("bo", "ada"), ("cy", "ada"), ("bo", "gone")]:
        store.challenge(*pair)
    assert [[x.id for x in store.rivals(each)] for each in ("ada", "bo")] == [["bo"], ["ada"]]
    DeletionStore(engine).everything("ada")
    assert store.rivals("bo") == []
