import pytest
from alembic import command
from alembic.autogenerate import compare_metadata
from alembic.config import Config
from alembic.migration import MigrationContext
from sqlalchemy import create_engine

from inkling.game.rules import Game, Mode, Outcome, Round
from inkling.store import database, tables
from inkling.store.games import GameStore
from inkling_models.errors import InputError


@pytest.fixture
def url(tmp_path):
    return f"sqlite:///{tmp_path / 'inkling.db'}"


def game(game_id, player, points, mode=Mode.CLASSIC):
    rounds = [Round("cat", 5.0, Outcome.WON, 3.5, points), Round("o'clock", 9.0)]
    return Game(game_id, player, mode, 6, rounds, version=3)


def test_the_migrations_make_the_tables(url):
    with database.connect(url).connect() as link:
        assert compare_metadata(MigrationContext.configure(link), tables.metadata) == []


def test_a_game_comes_back_whole(url):
    store = GameStore(database.connect(url))
    store.save(game("a", "ada", 100))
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
    with database.connect(url).begin() as link:
        link.exec_driver_sql("UPDATE alembic_version SET version_num = '9999'")
    with pytest.raises(InputError, match="newer Inkling"):
        database.connect(url)
    (tmp_path / "notes.db").write_text("my notes" * 99)
    with pytest.raises(InputError, match="not a database"):
        database.connect(f"sqlite:///{tmp_path / 'notes.db'}")
    assert (tmp_path / "notes.db").read_text() == "my notes" * 99


def test_games_stored_under_the_first_tables_open_whole(url):
    config = Config()
    config.set_main_option("script_location", "inkling.store:migrations")
    with create_engine(url).begin() as link:
        config.attributes["connection"] = link
        command.upgrade(config, "0001")
        link.exec_driver_sql("INSERT INTO games VALUES ('a', 'ada', 'classic', 6, 1, 150)")
        link.exec_driver_sql("INSERT INTO rounds VALUES ('a', 1, 'cat', 5, 'won', 3.5, 150)")
    loaded = GameStore(database.connect(url)).load("a")
    assert loaded.rounds == [Round("cat", 5.0, Outcome.WON, 3.5, 150, hints=0)]
