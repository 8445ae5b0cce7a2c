"""Open the database and bring its tables up to date."""

import sqlite3
import time
from collections.abc import Callable
from typing import TypeVar

import alembic.command
import alembic.config
import alembic.util
import sqlalchemy
from sqlalchemy import Connection, Engine, Executable, Table, event, func, select
from sqlalchemy.dialects import postgresql, sqlite

from inkling.store import errors
from inkling_models.errors import InputError

Method = TypeVar("Method", bound=Callable[..., object])

MIGRATION_LOCK = 0x1A7C11A6
MIGRATION_TIMEOUT = 10  # Seconds to wait for another process that is migrating the SQLite file.
# Seconds to wait for a lock. Reads queue behind a write for this long, so it is well under the
# time that their callers wait.
SQLITE_TIMEOUTS = {"timeout": 2}
# Without these, a database that stops answering would be waited on for many minutes.
POSTGRES_TIMEOUTS = {"connect_timeout": 5, "tcp_user_timeout": 10_000, "keepalives_idle": 10}


def connect(url: str) -> Engine:
    """A database that takes no writes is refused now, before anything else has been started."""
    try:
        engine = _engine(sqlalchemy.make_url(url))
        _migrate_when_unlocked(engine)
        with engine.begin() as connection:
            connection.exec_driver_sql("UPDATE alembic_version SET version_num = version_num")
    except errors.UnavailableError:
        raise
    except alembic.util.CommandError as error:
        raise InputError(f"the database was written by a newer Inkling ({error})") from error
    except (sqlalchemy.exc.SQLAlchemyError, ValueError) as error:
        raise InputError(f"cannot open the database: {errors.first_line(error)}") from error
    return engine


def read_only(method: Method) -> Method:
    """Mark a store's method as one that may run ahead of writes that the database is refusing."""
    vars(method)["read_only"] = True
    return method


def is_read_only(function: Callable[..., object]) -> bool:
    return hasattr(function, "read_only")


def truncate_log(engine: Engine) -> bool:
    """Empty SQLite's log, which would go on holding what has been deleted. Say if it is empty."""
    if engine.dialect.name != "sqlite":
        return True
    with engine.connect() as connection:
        connection.exec_driver_sql("COMMIT")  # A checkpoint cannot be inside a transaction.
        blocked = connection.exec_driver_sql("PRAGMA wal_checkpoint(TRUNCATE)").scalar()
    return not blocked


def upsert(engine: Engine, table: Table) -> postgresql.Insert | sqlite.Insert:
    return sqlite.insert(table) if engine.dialect.name == "sqlite" else postgresql.insert(table)


def wrote_a_row(connection: Connection, query: Executable) -> bool:
    """Run an upsert. It counts rows, since SQLite has RETURNING only from 3.35."""
    return connection.execute(query, execution_options={"preserve_rowcount": True}).rowcount > 0


def _migrate_when_unlocked(engine: Engine) -> None:
    """When two processes prepare one SQLite file, it refuses one of them without waiting."""
    deadline = time.monotonic() + MIGRATION_TIMEOUT
    while True:
        try:
            return _migrate(engine)
        except errors.UnavailableError as error:
            if not error.locked or time.monotonic() > deadline:
                raise
        time.sleep(0.05)


def _migrate(engine: Engine) -> None:
    config = alembic.config.Config()
    config.set_main_option("script_location", "inkling.store:migrations")
    with engine.begin() as connection:
        if engine.dialect.name == "postgresql":  # Servers that start together take turns.
            connection.execute(select(func.pg_advisory_xact_lock(MIGRATION_LOCK)))
        config.attributes["connection"] = connection
        alembic.command.upgrade(config, "head")


def _engine(url: sqlalchemy.URL) -> Engine:
    if url.get_backend_name() in ("postgres", "postgresql"):  # Hosts hand out the shorter name.
        url = url.set(drivername="postgresql+psycopg")
        engine = sqlalchemy.create_engine(url, connect_args=POSTGRES_TIMEOUTS, hide_parameters=True)
        event.listen(engine, "handle_error", errors.from_postgres, retval=True)
        return engine
    if url.get_backend_name() != "sqlite":
        raise ValueError("DATABASE_URL must be for PostgreSQL or SQLite")
    engine = sqlalchemy.create_engine(url, connect_args=SQLITE_TIMEOUTS, hide_parameters=True)
    event.listen(engine, "handle_error", errors.from_sqlite, retval=True)
    event.listen(engine, "connect", _prepare_sqlite)
    event.listen(engine, "begin", lambda connection: connection.exec_driver_sql("BEGIN"))
    return engine


def _prepare_sqlite(connection: sqlite3.Connection, _: object) -> None:
    # The driver would leave a migration's statements outside any transaction.
    connection.isolation_level = None
    connection.execute("PRAGMA journal_mode = WAL")
    connection.execute("PRAGMA synchronous = NORMAL")
    connection.execute("PRAGMA foreign_keys = ON")
    connection.execute("PRAGMA secure_delete = ON")  # What a player deletes leaves the file too.
    connection.execute("PRAGMA temp_store = MEMORY")  # A large sort works on a full disk too.
