"""Open the database and bring its tables up to date."""

import sqlite3
from contextlib import closing

import alembic.command
import alembic.config
import alembic.util
import sqlalchemy
from sqlalchemy import Engine, Table, event, func, select
from sqlalchemy.dialects import postgresql, sqlite

from inkling_models.errors import InputError

MIGRATION_LOCK = 0x1A7C11A6
READ_ONLY = "25006"  # PostgreSQL's code for a write during a failover or maintenance.
# Without these, a database that vanishes without a word would be waited on for many minutes.
PATIENCE = {"connect_timeout": 5, "tcp_user_timeout": 10_000, "keepalives_idle": 10}


def connect(url: str) -> Engine:
    config = alembic.config.Config()
    config.set_main_option("script_location", "inkling.store:migrations")
    try:
        engine = _engine(sqlalchemy.make_url(url))
        with engine.begin() as connection:
            if engine.dialect.name == "postgresql":  # Servers that start together take turns.
                connection.execute(select(func.pg_advisory_xact_lock(MIGRATION_LOCK)))
            config.attributes["connection"] = connection
            alembic.command.upgrade(config, "head")
    except alembic.util.CommandError as error:
        raise InputError(f"the database was written by a newer Inkling ({error})") from error
    except (sqlalchemy.exc.SQLAlchemyError, ValueError) as error:
        raise InputError(f"cannot open the database: {cause(error)}") from error
    return engine


def cause(error: Exception) -> str:
    """The driver's own first line, without the statement and the players' data in it."""
    return str(getattr(error, "orig", None) or error).partition("\n")[0]


def is_away(error: Exception) -> bool:
    """Say whether the same call may work later."""
    if isinstance(error, sqlalchemy.exc.OperationalError | sqlalchemy.exc.InterfaceError):
        return True
    return getattr(getattr(error, "orig", None), "sqlstate", None) == READ_ONLY


def scrub(engine: Engine) -> None:
    """Empty SQLite's log, which would go on holding what has been deleted."""
    if engine.dialect.name == "sqlite":
        with closing(engine.raw_connection()) as connection:  # Outside any transaction.
            connection.cursor().execute("PRAGMA wal_checkpoint(TRUNCATE)")


def upsert(engine: Engine, table: Table) -> postgresql.Insert | sqlite.Insert:
    return sqlite.insert(table) if engine.dialect.name == "sqlite" else postgresql.insert(table)


def _engine(url: sqlalchemy.URL) -> Engine:
    if url.get_backend_name() in ("postgres", "postgresql"):  # Hosts hand out the shorter name.
        url = url.set(drivername="postgresql+psycopg")
        return sqlalchemy.create_engine(url, connect_args=PATIENCE, hide_parameters=True)
    if url.get_backend_name() != "sqlite":
        raise ValueError("DATABASE_URL must be for PostgreSQL or SQLite")
    engine = sqlalchemy.create_engine(url, hide_parameters=True)
    event.listen(engine, "connect", _prepare_sqlite)
    event.listen(engine, "begin", lambda link: link.exec_driver_sql("BEGIN"))
    return engine


def _prepare_sqlite(connection: sqlite3.Connection, _: object) -> None:
    # The driver would leave a migration's statements outside any transaction.
    connection.isolation_level = None
    connection.execute("PRAGMA journal_mode = WAL")
    connection.execute("PRAGMA synchronous = NORMAL")
    connection.execute("PRAGMA foreign_keys = ON")
    connection.execute("PRAGMA secure_delete = ON")  # What a player deletes leaves the file too.
