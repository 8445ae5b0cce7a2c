import random
import time

import pytest
from alembic import command
from alembic.autogenerate import compare_metadata
from alembic.config import Config
from alembic.migration import MigrationContext
from sqlalchemy import create_engine, event
from sqlalchemy.exc import DBAPIError

from inkling.game.keeping import Copy
from inkling.game.room import Room
from inkling.game.rules import Game, Mode, Outcome, Round
from inkling.store import database, tables
from inkling.store.deletions import DeletionStore
from inkling.store.drawings import DrawingStore
from inkling.store.errors import UnavailableError
from inkling.store.games import GameStore
from inkling.store.rooms import RoomStore
from inkling_models.errors import InputError


def game(game_id, player, points, mode=Mode.CLASSIC):
    rounds = [Round("cat", 5.0, Outcome.WON, 3.5, points), Round("o'clock", 9.0)]
    return Game(game_id, player, mode, 6, rounds, version=3)


def test_the_migrations_make_the_tables(url):
    with database.connect(url).connect() as connection:
        assert compare_metadata(MigrationContext.configure(connection), tables.metadata) == []


def test_a_game_comes_back_whole(url):
    store = GameStore(database.connect(url))
    store.save(Game("a", "ada", Mode.CLASSIC, 6, [Round("cat")]))
    store.save(game("a", "ada", 150))
    reopened = GameStore(database.connect(url))
    assert reopened.load("a") == game("a", "ada", 150)
    assert reopened.load("b") is None


def test_the_score_to_beat_is_the_players_own_in_that_mode(url):
    store = GameStore(database.connect(url))
    games = [game("a", "ada", 120), game("b", "ada", 190), game("c", "bo", 200)]
    games += [game("d", "ada", 199, Mode.STREAK), game("e", None, 150), game("f", None, 100)]
    for each in games:
        store.save(each)
    assert [store.score_to_beat(each) for each in games] == [190, 120, 0, 0, 0, 0]


def test_a_newer_or_broken_database_is_refused_and_left_alone(url, tmp_path):
    with database.connect(url).begin() as connection:
        connection.exec_driver_sql("UPDATE alembic_version SET version_num = '9999'")
    with pytest.raises(InputError, match="newer Inkling"):
        database.connect(url)
    (tmp_path / "notes.db").write_text("my notes" * 99)
    with pytest.raises(InputError, match="not a database"):
        database.connect(f"sqlite:///{tmp_path / 'notes.db'}")
    assert (tmp_path / "notes.db").read_text() == "my notes" * 99


def test_games_stored_under_the_first_tables_open_whole(url):
    config = Config()
    config.set_main_option("script_location", "inkling.store:migrations")
    with create_engine(url.replace("postgres:", "postgresql+psycopg:")).begin() as connection:
        config.attributes["connection"] = connection
        command.upgrade(config, "0001")
        connection.exec_driver_sql("INSERT INTO games VALUES ('a', 'ada', 'classic', 6, 1, 150)")
        connection.exec_driver_sql("INSERT INTO rounds VALUES ('a', 1, 'cat', 5, 'won', 3.5, 150)")
    loaded = GameStore(database.connect(url)).load("a")
    assert loaded.rounds == [Round("cat", 5.0, Outcome.WON, 3.5, 150, hints=0)]


def test_a_stale_copy_of_a_game_is_not_saved_over_a_newer(url):
    store = GameStore(database.connect(url))
    store.save(game("a", "ada", 150))
    store.save(game("a", "ada", 0))
    assert store.load("a").score == 150


def test_idle_rooms_and_abandoned_games_are_pruned_and_no_others(url):
    engine = database.connect(url)
    games, rooms = GameStore(engine), RoomStore(engine)
    games.save(game("kept", "ada", 100))
    games.save(game("nobodys", None, 100))
    rooms.add(Room("CODE"))
    assert (games.prune(time.time()), rooms.prune(time.time())) == (0, 0)
    next_year = time.time() + 365 * 24 * 3600
    assert (games.prune(next_year), rooms.prune(next_year)) == (1, 1)
    assert games.load("kept")


def test_two_changes_to_one_room_both_count(url):
    store = RoomStore(database.connect(url))
    store.add(Room("CODE"))

    def slow_rule(room):
        store.change("CODE", lambda other: setattr(other, "game", 7))
        room.party.locked = True

    room = store.change("CODE", slow_rule)
    assert (room.game, room.party.locked, room.version) == (7, True, 2)


def test_a_code_that_is_taken_is_refused(url):
    store = RoomStore(database.connect(url))
    assert (store.add(Room("CODE", classroom=True)), store.add(Room("CODE"))) == (True, False)
    assert store.load("CODE").classroom


def test_no_upsert_needs_returning_which_sqlite_3_34_lacks(sqlite_url):
    engine, statements = database.connect(sqlite_url), []
    event.listen(engine, "before_cursor_execute", lambda *sent: statements.append(sent[2]))
    GameStore(engine).save(game("a", "ada", 150))
    DeletionStore(engine).everything("ada")
    RoomStore(engine).add(Room("CODE"))
    RoomStore(engine).heartbeat("one")
    assert sum("ON CONFLICT" in each for each in statements) == 4
    assert not any("RETURNING" in each for each in statements)


@pytest.mark.parametrize("statement", ["SELECT gone FROM games", "SELECT * FROM gone", "SELEKT"])
def test_a_wrong_query_is_not_an_outage(url, statement):
    with pytest.raises(DBAPIError), database.connect(url).begin() as connection:
        connection.exec_driver_sql(statement)


def test_a_value_past_postgresqls_limits_is_not_an_outage(postgres_url):
    too_long_to_index = random.Random(0).randbytes(10_000).hex()
    with pytest.raises(DBAPIError, match="index row"):
        RoomStore(database.connect(postgres_url)).add(Room(too_long_to_index))


@pytest.mark.parametrize("condition", ["disk_full", "deadlock_detected", "lock_not_available"])
def test_what_may_pass_in_postgresql_is_an_outage(postgres_url, condition):
    with pytest.raises(UnavailableError), database.connect(postgres_url).begin() as connection:
        connection.exec_driver_sql(f"DO 'BEGIN RAISE {condition}; END'")


def test_a_full_sqlite_file_is_an_outage_and_can_be_read(sqlite_url):
    engine = database.connect(sqlite_url)
    store = DrawingStore(engine)
    store.keep("ada", 0, "a.1", "cat", Copy([], True, "tab", 0))
    with engine.begin() as connection:
        connection.exec_driver_sql("PRAGMA max_page_count = 1")  # That is, no more than it has.
    with pytest.raises(UnavailableError, match="disk is full"):
        store.keep("ada", 0, "a.2", "dog", Copy([[[0] * 9999, [0] * 9999]], True, "tab", 0))
    assert [each.word for each in store.of("ada", 0, None)] == ["cat"]
