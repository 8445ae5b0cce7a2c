"""Open the database and bring its tables up to date."""

import sqlite3

import alembic.command
import alembic.config
import alembic.util
import sqlalchemy
from sqlalchemy import Engine, event

from inkling_models.errors import InputError


def connect(url: str) -> Engine:
    config = alembic.config.Config()
    config.set_main_option("script_location", "inkling.store:migrations")
    try:
        engine = sqlalchemy.create_engine(url)
        if engine.dialect.name == "sqlite":
            event.listen(engine, "connect", _prepare_sqlite)
            event.listen(engine, "begin", lambda link: link.exec_driver_sql("BEGIN"))
        with engine.begin() as connection:
            config.attributes["connection"] = connection
            alembic.command.upgrade(config, "head")
    except alembic.util.CommandError as error:
        raise InputError(f"the database was written by a newer Inkling ({error})") from error
    except (sqlalchemy.exc.SQLAlchemyError, ImportError) as error:
        cause = str(getattr(error, "orig", error)).splitlines()[0]
        raise InputError(f"cannot open the database: {cause}") from error
    return engine


def _prepare_sqlite(connection: sqlite3.Connection, _: object) -> None:
    # The driver would leave a migration's statements outside any transaction.
    connection.isolation_level = None
    connection.execute("PRAGMA journal_mode = WAL")
    connection.execute("PRAGMA synchronous = NORMAL")
    connection.execute("PRAGMA foreign_keys = ON")
